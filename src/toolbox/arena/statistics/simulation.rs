//! Matches between imagined engines of known strength, to see that the statistics keep their word.
//! `cargo test --lib simulation -- --nocapture` prints the rates.

use fastrand::Rng;

use super::{Decision, Elo, OpeningScores, Pairs, Ratings, Sprt, to_elo, to_score};

const RUNS: u32 = 2000;
/// The most Elo that an opening gives to black, and to each engine that it happens to suit.
const COLOR_BIAS: f64 = 200.0;
const ENGINE_BIAS: f64 = 150.0;
/// A game is drawn if its luck falls this near to the expected score.
const DRAW_MARGIN: f64 = 0.05;

/// So many openings, each played as so many pairs, by engines that repeat their games or do not.
#[derive(Clone, Copy, Debug)]
struct Design {
    openings: u64,
    pairs: u32,
    is_deterministic: bool,
}

const DESIGNS: [Design; 8] = {
    const fn design(openings: u64, pairs: u32, is_deterministic: bool) -> Design {
        Design { openings, pairs, is_deterministic }
    }
    [
        design(4, 25, true),
        design(4, 25, false),
        design(10, 10, true),
        design(10, 10, false),
        design(25, 4, true),
        design(25, 4, false),
        design(10, 1, false),
        design(100, 1, false),
    ]
};

struct Opening {
    black_bias: f64,
    /// Each engine's strength here.
    strengths: Vec<f64>,
    luck: u64,
}

impl Opening {
    fn random(rng: &mut Rng, strengths: &[f64]) -> Opening {
        let mut within = |most: f64| most * (2.0 * rng.f64() - 1.0);
        let strengths = strengths.iter().map(|strength| strength + within(ENGINE_BIAS)).collect();
        Opening { strengths, black_bias: within(COLOR_BIAS), luck: rng.u64(..) }
    }

    /// Engine `a`'s half points from a pair. Without `rng`, they are the same every time.
    fn play(&self, [a, b]: [usize; 2], rng: Option<&mut Rng>) -> usize {
        let mut fixed = Rng::with_seed(self.luck ^ Rng::with_seed((8 * a + b) as u64).u64(..));
        let (rng, lead) = (rng.unwrap_or(&mut fixed), self.strengths[a] - self.strengths[b]);
        let game = |bias: f64| {
            let margin = to_score(lead + bias) - rng.f64();
            usize::from(margin > -DRAW_MARGIN) + usize::from(margin > DRAW_MARGIN)
        };
        [self.black_bias, -self.black_bias].map(game).iter().sum()
    }
}

/// A round robin, which ends early once `is_over` for the first engine.
fn play(
    rng: &mut Rng,
    strengths: &[f64],
    design: Design,
    mut is_over: impl FnMut(&OpeningScores) -> bool,
) -> Vec<OpeningScores> {
    let openings: Vec<_> = (0..design.openings).map(|_| Opening::random(rng, strengths)).collect();
    let mut scores = vec![OpeningScores::default(); strengths.len()];
    for (opening, id) in (0..design.pairs).flat_map(|_| openings.iter().zip(0..)) {
        for (a, b) in (0..strengths.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let half_points = opening.play([a, b], (!design.is_deterministic).then_some(rng));
            scores[a].add(id, b, half_points);
            scores[b].add(id, a, 4 - half_points);
        }
        if is_over(&scores[0]) {
            break;
        }
    }
    scores
}

/// What a match over very many openings comes to.
fn endless_match(strengths: &[f64]) -> Vec<OpeningScores> {
    let design = Design { openings: 100_000, pairs: 1, is_deterministic: false };
    play(&mut Rng::with_seed(0), strengths, design, |_| false)
}

fn ratings(scores: &[OpeningScores]) -> Ratings {
    let encounters = scores.iter().enumerate().flat_map(|(own, scores)| scores.encounters(own));
    Ratings::fit(scores.len(), encounters.collect())
}

/// Of the matches that give an interval, about 95% must have the truth in it.
fn assert_covers(strengths: &[f64], estimate: impl Fn(&[OpeningScores]) -> Elo) {
    let (mut rng, truth) = (Rng::with_seed(1), estimate(&endless_match(strengths)).difference);
    let rates = DESIGNS.map(|design| {
        let estimates = (0..RUNS).map(|_| estimate(&play(&mut rng, strengths, design, |_| false)));
        let given: Vec<_> = estimates.filter(|elo| elo.error.is_finite()).collect();
        let covering = given.iter().filter(|elo| (elo.difference - truth).abs() <= elo.error);
        let rate = covering.count() as f64 / given.len() as f64;
        println!("{truth:+.0} Elo, {design:?}: {rate:.3} of {} intervals", given.len());
        assert!(given.len() as f64 > 0.85 * f64::from(RUNS), "{design:?}");
        rate
    });
    for (design, rate) in DESIGNS.iter().zip(rates) {
        // With only five scores to choose from, a few samples give an interval that errs on the wide side.
        let is_coarse = design.openings <= 10 && (design.is_deterministic || design.pairs == 1);
        let most = if is_coarse { 1.0 } else { 0.97 };
        assert!((0.93..=most).contains(&rate), "{design:?}: {rate}");
    }
}

#[test]
fn the_interval_covers_the_true_elo_however_often_openings_repeat() {
    for lead in [-50.0, 200.0] {
        assert_covers(&[lead, 0.0], |scores| scores[0].samples().elo());
    }
}

#[test]
fn the_interval_covers_the_true_rating_however_often_openings_repeat() {
    assert_covers(&[100.0, 0.0, -30.0, -120.0], |scores| ratings(scores).engines[0]);
}

#[test]
fn taking_repeats_for_samples_would_not_cover_it() {
    let (mut rng, strengths) = (Rng::with_seed(1), [-50.0, 0.0]);
    let truth = to_elo(endless_match(&strengths)[0].samples().mean());
    let covers = |_: &u32| {
        let mut pairs = Pairs::default();
        (0..4)
            .for_each(|_| pairs.0[Opening::random(&mut rng, &strengths).play([0, 1], None)] += 25);
        (pairs.elo().difference - truth).abs() <= pairs.elo().error
    };
    let rate = (0..RUNS).filter(covers).count() as f64 / f64::from(RUNS);
    println!("each pair as a sample, 4 openings 25 times: {rate:.3}");
    assert!(rate < 0.5, "{rate}");
}

#[test]
fn the_sprt_passes_equal_engines_no_more_often_than_alpha_when_openings_repeat() {
    let (mut rng, sprt) = (Rng::with_seed(1), Sprt::new(0.0, 60.0));
    for (openings, pairs, is_deterministic) in [(4, 25, true), (60, 2, true), (40, 8, false)] {
        let design = Design { openings, pairs, is_deterministic };
        let decision = |scores: &OpeningScores| sprt.decision(scores.samples());
        let passes = |_: &u32| {
            let scores = play(&mut rng, &[0.0; 2], design, |scores| decision(scores).is_some());
            decision(&scores[0]) == Some(Decision::H1)
        };
        let rate = (0..RUNS / 2).filter(passes).count() as f64 / f64::from(RUNS / 2);
        println!("{design:?}: H1 in {rate:.3}");
        assert!(rate <= sprt.alpha, "{design:?}: {rate}");
    }
}
