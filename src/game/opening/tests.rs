use std::collections::HashSet;

use super::*;

fn size() -> Size {
    Size::square(15).unwrap()
}

fn play(rule: &str, words: &str) -> Result<Opening> {
    let read = |word| Action::read(word, |label| size().parse_label(label)).unwrap();
    let actions: Vec<_> = words.split_whitespace().map(read).collect();
    Opening::new(rule.parse()?, Rule::Renju, size())?.after(&actions)
}

#[test]
fn random_legal_openings_keep_their_rules_and_reach_move_six() {
    let mut random = fastrand::Rng::with_seed(16);
    for rule in OpeningRule::ALL {
        for _ in 0..40 {
            let mut opening = Opening::new(rule, rule.usual_rule(), size()).unwrap();
            while let Some((_, step)) = opening.next() {
                if step == Step::Keep {
                    let twins = Twins::on_board(opening.position());
                    let kinds = HashSet::<Point>::from_iter(
                        opening.offers().iter().map(|&offer| twins.first(offer)),
                    );
                    assert_eq!(Some(kinds.len() as u8), opening.fifths());
                }
                opening.act(random.choice(opening.choices()).unwrap()).unwrap();
            }
            let count =
                |wanted| opening.actions().iter().filter(|&&action| action == wanted).count();
            assert_eq!(opening.is_swapped(), count(Action::Swap) % 2 == 1);
            let mut position = opening.position().clone();
            let stones = if rule.has_offers() || count(Action::Add) > 0 { 5 } else { 3 };
            assert_eq!(position.moves().len(), stones);
            assert!(!rule.has_offers() || opening_name(position.moves(), size()).is_some());
            while position.moves().len() < 6 {
                let _ = position.play(random.choice(Vec::from_iter(size().points())).unwrap());
            }
            let words = opening.transcript().split_off(format!("1 {rule}").len());
            assert_eq!(play(&rule.to_string(), &words).unwrap().actions(), opening.actions());
        }
    }
}

#[test]
fn each_illegal_step_is_refused_by_its_cause() {
    for (rule, words, cause) in [
        ("swap", "h8 h8", "occupied"),
        ("swap", "h8 SWAP", "the step is to place stone 2, a white one, anywhere"),
        ("swap", "h8 a1 a2 ADD", "swap or stay"),
        ("swap", "h8 a1 a2 STAY a3", "the opening is over"),
        ("swap2", "h8 a1 a2 a3", "swap, stay or add two stones"),
        ("swap2", "h8 a1 a2 ADD a3 a4 ADD", "swap or stay"),
        ("pro", "h9", "stone 1 must be on the centre"),
        ("pro", "h8 a1 j10", "outside the central 5x5"),
        ("long-pro", "h8 a1 k11", "outside the central 7x7"),
        ("rif", "h8 h10", "stone 2 must be inside the central 3x3"),
        ("rif", "h8 h9 k8", "stone 3 must be inside the central 5x5"),
        ("rif", "h8 h9 h10 STAY h7 g8 i8", "i8 is symmetric to the offer g8"),
        ("rif", "h8 h9 i8 STAY i9 g7 j7", "j7 is symmetric to the offer g7"),
        ("rif", "h8 h9 h10 STAY h7 g8 g8", "offered already"),
        ("rif", "h8 h9 h10 STAY h7 h8", "occupied"),
        ("rif", "h8 h9 h10 STAY h7 g8 g9 g7", "g7 was not offered"),
        ("yamaguchi", "h8 h9 h10 STAY", "declare 1 to 12"),
        ("yamaguchi", "h8 h9 h10 0", "declare 1 to 12"),
        ("soosyrv-8", "h8 h9 h10 SWAP a1 9", "declare 1 to 8"),
        ("soosyrv-8", "h8 h9 h10 SWAP a1 3 STAY b1 SWAP", "offer fifth move 2 of 3"),
        ("taraguchi-10", "h8 h9", "swap or stay"),
        ("taraguchi-10", "h8 STAY h9 STAY h10 STAY l8", "stone 4 must be inside the central 7x7"),
        ("taraguchi-10", "h8 STAY h9 STAY h10 STAY k8 9", "offer 10 fifth moves"),
        ("taraguchi-10", "h8 STAY h9 STAY h10 STAY k8 SWAP m8", "inside the central 9x9"),
        ("chess", "", "the opening rules are swap, swap2,"),
    ] {
        let error = format!("{:#}", play(rule, words).unwrap_err());
        assert!(error.contains(cause), "{rule} {words}: {error}");
    }
    assert!(Opening::new(OpeningRule::LongPro, Rule::Freestyle, Size::square(7).unwrap()).is_err());
}

#[test]
fn each_step_falls_to_the_right_player() {
    for (rule, words, players) in [
        ("swap2", "h8 a1 a2 ADD a3 a4 SWAP", "ooottto"),
        ("yamaguchi", "h8 h9 h10 1 SWAP a1 b1 b1", "oooototo"),
        ("soosyrv-8", "h8 h9 h10 SWAP a1 2 SWAP b1 b2 b2", "oootootoot"),
        ("taraguchi-10", "h8 SWAP h9 STAY h10 SWAP h7 SWAP h6 STAY", "otottototo"),
    ] {
        let words: Vec<_> = words.split(' ').collect();
        let player = |count| {
            let opening = play(rule, &words[..count].join(" ")).unwrap();
            if (opening.next().unwrap().0 == Color::White) == opening.is_swapped() {
                'o'
            } else {
                't'
            }
        };
        assert_eq!((0..words.len()).map(player).collect::<String>(), players, "{rule}");
    }
}

#[test]
fn a_name_goes_by_the_order_of_play_in_any_direction() {
    let name = |words| opening_name(play("swap", words).unwrap().position().moves(), size());
    let names = ["h8 h9 i9", "h8 g8 g7", "h8 i9 i7", "h8 g7 j10", "h8 h9 j6"].map(name);
    assert_eq!(names.map(Option::unwrap), ["Kagetsu", "Kagetsu", "Hogetsu", "Suisei", "Yusei"]);
    assert_eq!(["i9 h9 h8", "h8 h9 k8"].map(name), [None; 2]);
}
