//! Seeded random records, written and read again.

use fastrand::Rng;

use super::node::{Evaluation, Note, Symbol};
use super::*;
use crate::game::{Rule, Score};

const ROUNDS: u64 = 400;

fn round_trip(record: &Record, format: Format) -> Record {
    let mut writer = Writer::new(format, Some(Encoding::UTF_8));
    let bytes = [writer.write(record).unwrap().into_bytes(), writer.end().unwrap()].concat();
    assert_eq!(writer.warning(), None);
    let defaults = Defaults { rule: Rule::Freestyle, size: Size::square(7).unwrap() };
    let mut games: Vec<_> = open(&bytes[..], None).unwrap().games(defaults).collect();
    assert_eq!(games.len(), 1);
    games.remove(0).unwrap()
}

/// Each node with its depth, which together tell the tree.
fn outline(record: &Record) -> Vec<(usize, Node)> {
    let mut nodes = Vec::new();
    let visit = |id, depth| {
        nodes.push((depth, Node::clone(&record.tree[id])));
        Ok(Some(depth + 1))
    };
    record.tree.descend(0, visit).unwrap();
    nodes
}

/// Text with all that a format might take for its own.
fn text(rng: &mut Rng) -> String {
    let parts = [
        "a", "]", "[", "\\", ":", ";B[aa]", "(;FF[4]", ")", "\n", " ", "能", "é", "#", "12ms",
        "CA[Big5]",
    ];
    let inside: String = (0..rng.usize(..6)).map(|_| rng.choice(parts).unwrap()).collect();
    format!("<{inside}>")
}

fn sometimes<T>(rng: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.u8(..3) == 0).then(|| make(rng))
}

fn point(rng: &mut Rng, size: Size) -> Point {
    Point::new(rng.u8(..size.width()), rng.u8(..size.height()))
}

/// Grows a tree of legal moves and passes, in which siblings differ.
fn grow(record: &mut Record, rng: &mut Rng, mut annotate: impl FnMut(&mut Node, &mut Rng)) {
    let start = record.main_line().start(replay::STRICTEST).unwrap();
    let mut ends = vec![(NodeId::ROOT, start)];
    annotate(&mut record.tree[NodeId::ROOT], rng);
    for _ in 0..rng.usize(..60) {
        let (parent, mut position) =
            ends[if rng.bool() { ends.len() - 1 } else { rng.usize(..ends.len()) }].clone();
        let point = (rng.u8(..10) > 0).then(|| point(rng, position.size()));
        let played = Move { color: position.to_move(), point };
        match point.map(|point| position.play(point)) {
            Some(Err(_)) => continue,
            Some(Ok(())) => {}
            None => position = position.passed(),
        }
        if record.tree.children(parent).all(|id| record.tree[id].played != Some(played)) {
            let mut node = Node::of(played);
            annotate(&mut node, rng);
            ends.push((record.tree.add(parent, node), position));
        }
    }
}

fn any_record(rng: &mut Rng) -> Record {
    let size = Size::new(rng.usize(5..=32), rng.usize(5..=32)).unwrap();
    let mut record = Record { first: Color::BOTH[rng.usize(..2)], ..Record::new(size) };
    let mut points: Vec<Point> = size.points().collect();
    rng.shuffle(&mut points);
    record.set_up = [(); 2].map(|()| points.drain(..rng.usize(..5)).collect());
    let header = &mut record.header;
    header.rule = rng.choice(["", "renju", "Soosyrv-8", "house rules"]).unwrap().to_owned();
    header.result = rng.choice(["B+", "W+R", "0", "Void"]).unwrap().to_owned();
    let [black, white] = &mut header.players;
    for field in [black, white, &mut header.date, &mut header.event, &mut header.round] {
        *field = sometimes(rng, text).unwrap_or_default();
    }
    header.properties.extend(sometimes(rng, |rng| ("GC".to_owned(), text(rng))));
    grow(&mut record, rng, |node, rng| {
        if node.played.is_some() {
            node.time = sometimes(rng, |rng| rng.u32(..));
            node.notes.extend(sometimes(rng, |rng| {
                let scores =
                    [Score::estimate(rng.i32(-6000..6000)), Score::win_in(7), Score::loss_in(2)];
                Note::Evaluation(Evaluation {
                    score: rng.choice(scores).unwrap(),
                    best: point(rng, size),
                })
            }));
        }
        node.notes.extend(sometimes(rng, |rng| Note::Comment(text(rng))));
        for symbol in [Symbol::Circle, Symbol::Square, Symbol::Triangle, Symbol::Cross] {
            node.notes.extend(sometimes(rng, |rng| Note::Label(point(rng, size), text(rng))));
            node.notes.extend(sometimes(rng, |rng| Note::Mark(point(rng, size), symbol)));
        }
        if node.played.is_some() {
            node.notes.extend(sometimes(rng, |rng| Note::Property("ZZ".into(), text(rng).into())));
        }
    });
    // A node that only makes a remark.
    let last = record.tree.main_line().last().unwrap();
    let remark = record.tree.add(last, Node::default());
    record.tree[remark].add_comment(&text(rng));
    record
}

#[test]
fn any_record_survives_sgf() {
    for seed in 0..ROUNDS {
        let record = any_record(&mut Rng::with_seed(seed));
        let facts = |record: &Record| {
            (record.header.clone(), record.set_up.clone(), record.first, outline(record))
        };
        assert_eq!(facts(&round_trip(&record, Format::Sgf)), facts(&record), "seed {seed}");
    }
}

#[test]
fn any_tree_on_15x15_survives_a_library() {
    // A library keeps a label with the move on its point, so the notes come back in another order.
    let sorted = |record: &Record| {
        let mut nodes = outline(record);
        nodes.iter_mut().for_each(|(_, node)| node.notes.sort_by_key(|note| format!("{note:?}")));
        nodes
    };
    for seed in 0..ROUNDS {
        let (mut record, mut rng) = (Record::new(renlib::size()), Rng::with_seed(seed));
        grow(&mut record, &mut rng, |node, rng| {
            let lines = [text(rng), format!("\n{}", text(rng)), format!("{}\n", text(rng))];
            node.notes.extend(sometimes(rng, |rng| Note::Comment(rng.choice(lines).unwrap())));
            node.notes.extend(sometimes(rng, |_| Note::Property("HO".into(), "1".into())));
        });
        let mut ids = Vec::new();
        let visit = |id, ()| {
            ids.push(id);
            Ok(Some(()))
        };
        record.tree.descend((), visit).unwrap();
        for id in ids {
            let next =
                record.tree.children(id).filter_map(|child| record.tree[child].played?.point);
            let mut points: Vec<Point> = next.chain([point(&mut rng, renlib::size())]).collect();
            points.sort();
            points.dedup();
            for point in points {
                record.tree[id]
                    .notes
                    .extend(sometimes(&mut rng, |rng| Note::Label(point, text(rng))));
            }
        }
        assert_eq!(sorted(&round_trip(&record, Format::Lib)), sorted(&record), "seed {seed}");
    }
}

#[test]
fn a_deep_tree_needs_no_stack() {
    const DEPTH: usize = 200_000;
    let mut record = Record::new(renlib::size());
    (0..DEPTH).fold(NodeId::ROOT, |id, ply| {
        record.tree.add(id, Node::of(Move::pass(Color::BOTH[ply % 2])))
    });
    for format in [Format::Sgf, Format::Lib] {
        assert_eq!(round_trip(&record, format).main_line().moves.len(), DEPTH);
    }
}

#[test]
fn rules_are_known_by_their_names() {
    for (rule, names) in [
        (
            Some(Rule::Renju),
            "4|RIF|rif rules|Soosõrv-8|SOOSYRV8|Taraguchi-10|Yamaguchi|Free renju|有禁手|連珠|山口规则|禁じ手あり|四珠交替打ち",
        ),
        (Some(Rule::Freestyle), "0|无禁手|不禁手|禁手なし|禁じ手無し|freestyle gomoku|Fastgame"),
        (Some(Rule::Standard), "1|Standard1"),
        (Some(Rule::CaroExact), "9|Caro-exact"),
        (None, "|2|Gomoku|Swap2|drift|Japanese"),
    ] {
        names.split('|').for_each(|name| assert_eq!(header::rule_named(name), rule, "{name}"));
    }
}

#[test]
fn a_comment_that_looks_like_a_time_or_a_score_stays_a_comment() {
    let evaluation = Evaluation { score: Score::estimate(9), best: Point::new(1, 1) };
    for text in ["120ms", "0ms", "007ms", "score 5 best h8", "score +M3 best a1\n120ms"] {
        for (time, evaluation) in [(None, None), (Some(7), None), (None, Some(evaluation))] {
            let mut node = Node { time, ..Node::of(Move::stone(Color::Black, Point::new(7, 7))) };
            node.notes.extend(evaluation.map(Note::Evaluation));
            node.add_comment(text);
            let mut record = Record::new(renlib::size());
            record.tree.add(NodeId::ROOT, node);
            assert_eq!(outline(&round_trip(&record, Format::Sgf)), outline(&record));
        }
    }
}

#[test]
fn a_person_s_words_are_told_from_a_match_s_and_a_review_s() {
    use crate::study::review::{Annotation, Fault, Mark};
    let mark = |fault| Mark { fault, line: vec![Point::new(1, 1)], better_win_rate: 1.0 };
    let marks = [Fault::MissedWin, Fault::AllowedWin, Fault::Drop].map(|fault| Some(mark(fault)));
    for mark in marks.into_iter().chain([None]) {
        for (text, own) in [
            ("opening", None),
            ("opening\nmine", Some("mine")),
            ("opening trap", Some("opening trap")),
            ("black: win rate about 60%", Some("black: win rate about 60%")),
        ] {
            let mut node = Node::of(Move::stone(Color::Black, Point::new(7, 7)));
            node.add_comment(text);
            Annotation { win_rate: 0.25, mark: mark.clone() }.put(&mut node, renlib::size());
            assert_eq!(node.personal_comment().as_deref(), own);
        }
    }
    let mut node = Node::of(Move::stone(Color::Black, Point::new(7, 7)));
    node.add_comment("black: win rate 25%");
    Annotation { win_rate: 0.25, mark: None }.put(&mut node, renlib::size());
    Annotation::take(&mut node, renlib::size());
    assert_eq!(node.comment(), Some("black: win rate 25%"));
}

#[test]
fn an_opening_is_known_by_its_name_and_its_number() {
    let size = renlib::size();
    let moves = |text: &str| {
        list::write_pos(&list::read_position(text, size).unwrap().main_line().points(), size)
    };
    let direct = "Kansei 寒星 h10|Keigetsu 渓月 溪月 i10|Sosei 疎星 疏星 j10|Kagetsu KAGETSU 花月 i9|\
        Zangetsu 残月 殘月 j9|Ugetsu 雨月 i8|Kinsei 金星 j8|Shōgetsu shougetsu 松月 h7|Kyugetsu 丘月 i7|\
        Shingetsu 新月 j7|Zuisei 瑞星 h6|Sangetsu 山月 i6|Yūsei yuusei 遊星 游星 j6";
    let indirect = "Chosei 長星 长星 j10|Kyogetsu 峡月 峽月 j9|Kosei 恒星 恆星 j8|Suigetsu 水月 j7|\
        Ryusei 流星 j6|Ungetsu 雲月 云月 i8|Hogetsu 浦月 i7|Rangetsu 嵐月 岚月 i6|Gingetsu 銀月 银月 h7|\
        Myōjō 明星 h6|Shagetsu 斜月 g7|Meigetsu 名月 g6|Suisei 彗星 f6";
    for (kind, start, openings) in [('D', "h8h9", direct), ('I', "h8i9", indirect)] {
        for (opening, number) in openings.split('|').zip(1..) {
            let (names, third) = opening.rsplit_once(' ').unwrap();
            for name in names.split(' ').chain([&*format!("{kind}{number}")]) {
                assert_eq!(moves(name), format!("{start}{third}"), "{name}");
            }
        }
    }
    for text in ["kagetsu g7 i8", "Kagetsu,g7i8", "花月g7i8"] {
        assert_eq!(moves(text), "h8h9i9g7i8");
    }
    for text in ["d4", "i7", "D14", "D4E5"] {
        assert_eq!(moves(text), text.to_lowercase());
    }
}
