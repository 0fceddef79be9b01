use super::entry::Details;
use super::key::Diagram;
use super::*;
use crate::balance::with_stones;
use crate::game::{Point, Position, Rule, Score, Size, Symmetry};

#[test]
fn a_position_has_one_key_whatever_its_order_and_symmetry() {
    let mut random = fastrand::Rng::with_seed(16);
    for (width, height) in [(15, 15), (20, 20), (32, 7)] {
        let size = Size::new(width, height).unwrap();
        let key = |rule, stones: &[Point]| {
            Diagram::of(&with_stones(&Position::new(rule, size), stones).unwrap()).key()
        };
        for _ in 0..50 {
            let mut stones: Vec<Point> = size.points().collect();
            random.shuffle(&mut stones);
            stones.truncate(7);
            let own = key(Rule::Freestyle, &stones);
            assert_eq!(Diagram::from_key(&own).unwrap().key(), own);
            stones.swap(0, 4);
            for symmetry in Symmetry::of(size) {
                let turned: Vec<_> =
                    stones.iter().map(|&point| symmetry.apply(point, size)).collect();
                assert_eq!(key(Rule::Freestyle, &turned), own);
            }
            assert_ne!(key(Rule::Standard, &stones), own);
            stones.swap(0, 1);
            assert_ne!(key(Rule::Freestyle, &stones), own);
        }
    }
}

#[test]
fn the_weightier_analysis_stays_in_either_order() {
    let estimate = |depth| Analysis::new(Score::estimate(10), depth, 100);
    let claim = Analysis::new(Score::win_in(9), 3, 10);
    let by_weight =
        [estimate(4), estimate(20), claim, Analysis { proven: true, depth: 1, ..claim }];
    for pair in by_weight.windows(2) {
        for order in [[0, 1], [1, 0]] {
            let mut details = Details { comment: "mine".into(), ..Details::default() };
            order.into_iter().for_each(|index| details.learn(pair[index]));
            assert_eq!((details.analysis, &*details.comment), (Some(pair[1]), "mine"));
        }
    }
}
