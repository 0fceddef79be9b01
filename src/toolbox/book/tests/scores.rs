//! Which score stays, and what it changes.

use super::super::advice::Search;
use super::*;
use crate::engine::nnue::Network;
use crate::engine::search::{Limits, Line, Report};
use crate::game::Score;

/// Stores a search that gave these moves these scores.
pub(super) fn search(book: &Book, position: &Position, depth: u32, lines: &[(&str, Score)]) {
    let line =
        |&(label, score)| Line { score, moves: vec![position.size().parse_label(label).unwrap()] };
    let (limits, lines) =
        (Limits { lines: lines.len(), ..Limits::default() }, lines.iter().map(line).collect());
    let (nodes, elapsed) = (2u64.pow(depth + 5), std::time::Duration::ZERO);
    let report = Report { depth, selective_depth: depth, nodes, elapsed, lines };
    let network = NetworkId::of(&Network::embedded());
    let search = Search { position, limits: &limits, report: &report, network };
    book.write(|store| store.back_up(store.remember(&search)?)).unwrap();
}

fn shown(book: &Book, moves: &str) -> Option<(String, u32, Source)> {
    let shown = book.facts(&renju(moves)).unwrap()?.evaluation()?;
    Some((shown.score.to_string(), shown.depth, shown.source))
}

fn points(points: i32) -> Score {
    Score::estimate(points)
}

#[test]
fn a_shallow_score_never_replaces_a_deep_one_but_a_like_one_does() {
    let (deep, shallow) = (Book::temporary().unwrap(), Book::temporary().unwrap());
    search(&deep, &renju("h8h9j10"), 13, &[("i9", points(50)), ("i8", points(-20))]);
    search(&shallow, &renju("h8h9j10"), 4, &[("g7", points(300)), ("i9", points(200))]);
    search(&shallow, &renju("h8h9j10i9"), 4, &[("g9", points(400)), ("i8", points(0))]);
    for order in [[&deep, &shallow], [&shallow, &deep]] {
        let book = Book::temporary().unwrap();
        order.into_iter().for_each(|other| merge(other, &book).unwrap());
        assert_eq!(shown(&book, "h8h9j10"), Some(("50".into(), 13, Source::Search)));
        assert_eq!(shown(&book, "h8h9j10i9"), Some(("-50".into(), 12, Source::Search)));
        let best = book.page(&renju("h8h9j10")).unwrap().choice().unwrap().points;
        assert_eq!(best, renju("i9").moves());

        search(&book, &renju("h8h9j10i9"), 12, &[("g9", points(-90)), ("i8", points(-95))]);
        assert_eq!(shown(&book, "h8h9j10"), Some(("90".into(), 11, Source::Search)));
    }
}

#[test]
fn a_result_reaches_every_order_of_moves_and_goes_with_its_position() {
    let book = book_of("(;B[hh](;W[ig];B[ii];W[gj])(;W[gj];B[ii]))");
    search(&book, &renju("h8i9i7g6"), 9, &[("a1", Score::loss_in(6))]);
    for parent in ["h8i9i7", "h8g6i7"] {
        assert_eq!(shown(&book, parent), Some(("+M7".into(), 9, Source::Search)));
    }
    // A position that comes later learns of it too.
    add(&book, "(;RE[0];B[ii];W[gj];B[hh])(;RE[0];B[gg];W[hh];B[aa])");
    book.delete(&renju("h8i9i7")).unwrap();
    add(&book, "(;RE[0];B[ii];W[ig];B[hh])");
    assert_eq!(shown(&book, "h8i9i7").unwrap().0, "+M7");
    book.delete(&renju("h8i9i7g6")).unwrap();
    assert_eq!([shown(&book, "h8i9i7"), shown(&book, "h8g6i7")], [None, None]);
}

#[test]
fn a_foul_leads_nowhere() {
    let (legal, before_foul) = (renju("a1f1b1a6c1h8a2h9a3o15d1m8a4"), "b1f1c1a6d1h8a2h9a3o15a4m8");
    let book = book_of(
        "(;RE[W+];B[bo];W[fo];B[co];W[aj];B[do];W[hh];B[an];W[hg];B[am];W[oa];B[al];W[mh];B[ao])",
    );
    assert!(book.facts(&legal).unwrap().is_none());
    search(&book, &legal, 5, &[("e1", Score::loss_in(2))]);
    assert_eq!(shown(&book, "a1f1b1a6c1h8a2h9a3o15d1m8").unwrap().0, "+M3");
    assert_eq!(shown(&book, before_foul), None);
    assert!(book.page(&renju(before_foul)).unwrap().moves.is_empty());
}

#[test]
fn nothing_rests_on_a_claim() {
    let book = book_of("(;LB[aa:W11];B[aa])");
    assert_eq!(shown(&book, "a15"), Some(("-M10".into(), 0, Source::Import)));
    assert_eq!(shown(&book, ""), None);
    assert!(book.page(&renju("")).unwrap().choice().unwrap().is_unchecked);
    search(&book, &renju(""), 8, &[("h8", points(200))]);
    assert_eq!(shown(&book, "").unwrap().0, "200");
    // A search that speaks against it is shown in its place, and the mark stays.
    search(&book, &renju("a15"), 8, &[("h8", points(300))]);
    let page = book.page(&renju("")).unwrap();
    assert_eq!(page.choice().unwrap().points, renju("h8").moves());
    assert_eq!(page.moves[1].facts.as_ref().unwrap().mark(), Some('w'));
    assert_eq!(shown(&book, "a15").unwrap().0, "300");
}

#[test]
fn a_move_that_only_leads_to_an_analysed_position_is_not_advised() {
    let book = Book::temporary().unwrap();
    search(&book, &renju("h8a1i9"), 8, &[("g7", points(-300))]);
    assert!(book.page(&renju("h8")).unwrap().choice().is_none());
    add(&book, "(;B[hh];W[ao])");
    assert!(book.page(&renju("h8")).unwrap().choice().is_some());
}

#[test]
fn a_persons_score_outlasts_searches() {
    let book = Book::temporary().unwrap();
    book.set_score(&renju("h8"), points(-10), 0).unwrap();
    search(&book, &renju("h8"), 20, &[("i9", points(-300))]);
    search(&book, &renju("h8i9"), 20, &[("i7", points(-300))]);
    assert_eq!(shown(&book, "h8"), Some(("-10".into(), 0, Source::Person)));
}

#[test]
fn an_imported_score_that_our_search_contradicts_is_set_aside_however_deep() {
    // The corner, worth -5000 to white at depth 40.
    let book =
        super::exchange::from_database(b"\x01\0\0\0\x05\0\x02\x0f\x0f\0\0\x05\0\xff\x78\xec\xa3\0");
    search(&book, &renju(""), 8, &[("h8", points(200))]);
    assert_eq!(shown(&book, "a15"), Some(("-5000".into(), 40, Source::Import)));
    search(&book, &renju("a15"), 8, &[("h8", points(150))]);
    assert_eq!(shown(&book, "a15").unwrap().0, "150");
    assert_eq!(shown(&book, "").unwrap().0, "200");
}

#[test]
fn an_import_that_was_cut_off_is_backed_up_on_opening() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.book");
    let book = Book::open_or_create(&path).unwrap();
    search(&book, &renju("h8i9i7g6"), 9, &[("a1", Score::loss_in(6))]);
    let mut adder = Adder::new(&book);
    adder.add(&record::Record::of(&renju("h8g6i7")), Rule::Renju).unwrap();
    book.write(|store| adder.batch.store(store)).unwrap();
    assert_eq!(shown(&book, "h8g6i7"), None);
    assert_eq!(shown(&Book::open(&path).unwrap(), "h8g6i7").unwrap().0, "+M7");
}

#[test]
fn a_passing_search_does_not_fix_the_books_rule() {
    let (book, freestyle) =
        (Book::temporary().unwrap(), Position::new(Rule::Freestyle, renju("").size()));
    search(&book, &freestyle, 5, &[("h8", points(100))]);
    assert_eq!(book.variant(None, None).unwrap().rule, Rule::Freestyle);
    add(&book, "(;RU[Renju];B[hh])");
    add(&book, "(;RU[Standard];B[hh])");
    assert_eq!(book.variant(None, None).unwrap().rule, Rule::Renju);
}
