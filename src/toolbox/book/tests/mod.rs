mod exchange;
mod random;
mod scores;

use super::companion::merge;
use super::key::{Diagram, key_of};
use super::*;
use crate::game::{Point, Position, Rule, Size, Symmetry};
use crate::study::record::{self, Defaults, list};

fn renju(moves: &str) -> Position {
    let size = Size::square(15).unwrap();
    list::read_position(moves, size).unwrap().main_line().position(Rule::Renju).unwrap()
}

/// Takes in a file of records as `shisan book add` does, but checks no claim.
fn add(book: &Book, bytes: impl AsRef<[u8]>) -> Added {
    let (mut source, mut adder) = (record::open(bytes.as_ref(), None).unwrap(), Adder::new(book));
    let size = Size::default();
    for record in source.games(Defaults { rule: Rule::Renju, size }) {
        let record = record.unwrap();
        adder.add(&record, record.rule()).unwrap();
    }
    adder.finish().unwrap()
}

fn book_of(bytes: impl AsRef<[u8]>) -> Book {
    let book = Book::temporary().unwrap();
    add(&book, bytes);
    book
}

#[test]
fn a_position_has_one_key_whatever_its_order_and_symmetry() {
    let mut random = fastrand::Rng::with_seed(16);
    for (width, height) in [(15, 15), (20, 20), (32, 7)] {
        let size = Size::new(width, height).unwrap();
        let key = |rule, stones: &[Point]| {
            key_of(&Position::new(rule, size).with_stones(stones).unwrap())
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
fn a_game_counts_once_however_it_comes() {
    let named = "(;RU[Renju]PB[Ann Lee]PW[Bo]DT[2020-05-01]RE[0];B[hh];W[ig];B[jj];W[];B[])";
    let others = [
        // Without the passes, mirrored, with fewer facts, and with its opening set up.
        "(;RU[Renju]PB[ann  lee]DT[2020.05.01]RE[Draw];B[hh];W[ig];B[jj])",
        "(;RU[Renju]RE[0];B[hh];W[gg];B[fj])",
        "(;RU[Renju]EV[Cup]RE[0]AB[hh]AW[ig];B[jj])",
    ];
    for other in others {
        for files in [[named, other], [other, named]] {
            let book = book_of(files[0]);
            assert_eq!(add(&book, files[1]).known, 1, "{files:?}");
            assert_eq!(book.facts(&renju("h8i9j6")).unwrap().unwrap().results(), [0, 1, 0]);
            let ids = book.games(&renju("h8"), None).unwrap();
            assert_eq!((ids.len(), &*book.game_summary(ids[0]).unwrap().white), (1, "Bo"));
        }
    }
    // Other players, or one file, make two games of the same moves.
    let book = book_of(named);
    assert_eq!(add(&book, named.replace("Bo", "Cy")).games, 1);
    assert_eq!(add(&book, others[1].repeat(3)), Added { games: 1, known: 2, ..Added::default() });
    let passes = book_of("(;RU[Renju]RE[B+R];B[hh];W[];B[];W[ig])");
    assert_eq!(passes.facts(&renju("h8")).unwrap().unwrap().games(), 1);
}

#[test]
fn a_players_games_are_found_in_any_order_of_moves_and_any_symmetry() {
    let book = book_of(
        "(;RU[Renju]PB[Ann Lee]PW[Bo Lee]DT[2019]RE[B+R];B[hh];W[hg];B[ig];W[jf];B[ii];W[gg])
        (;RU[Renju]PB[Bo Lee]PW[Ann Lee]DT[2021]RE[W+R];B[hh];W[hg];B[gi];W[ff];B[gg];W[ig])
        (;RU[Renju]PB[Cy]PW[Ann Lee]DT[2020]RE[0];B[hh];W[hg];B[ig];W[jf];B[ii];W[aa])",
    );
    let position = renju("h8h9i9j10i7");
    let page = |name: &str, color| {
        let page = book.page_of(&position, Some(&PlayerFilter { name: name.into(), color }))?;
        let row = |next: &page::BookMove| {
            (position.size().label(next.point), next.facts.as_ref().unwrap().results())
        };
        Ok::<_, BookError>(Vec::from_iter(page.moves.iter().map(row)))
    };
    let rows = [("g9".to_owned(), [1, 0, 1]), ("a15".to_owned(), [0, 1, 0])];
    assert_eq!(page("ANN", None).unwrap(), rows);
    assert_eq!(page("lee ann", Some(crate::Color::Black)).unwrap(), [("g9".to_owned(), [0, 0, 1])]);
    assert!(
        matches!(page("Lee", None), Err(BookError::AmbiguousPlayer(_, names)) if names.len() == 2)
    );
    assert!(matches!(page("%", None), Err(BookError::UnknownPlayer(_))));
    let alone = book_of("(;RU[Renju]PB[Cy]PW[cy]RE[0];B[hh])(;RU[Renju]PW[Cy]RE[0];B[hh])");
    let player = PlayerFilter { name: "Cy".into(), color: None };
    assert_eq!(alone.games(&renju(""), Some(&player)).unwrap().len(), 2);
    let ids = book.games(&position, None).unwrap().into_iter();
    let dates = Vec::from_iter(ids.map(|id| book.game_summary(id).unwrap().date));
    assert_eq!(dates, ["2021", "2020", "2019"]);
}

#[test]
fn every_one_of_many_comments_is_kept_once_and_ours_are_not() {
    let notes = Vec::from_iter((0..20_000).map(|number| format!("note {number}\nshared")));
    let file = String::from_iter(notes.iter().map(|note| format!("(;;B[hh]C[{note}])")));
    let book = book_of(&file);
    add(&book, &file);
    add(
        &book,
        "(;;B[hh]C[opening])(;;B[hh]C[black: win rate 57%])(;;B[hh]C[Goes on as after h8.])",
    );
    assert!(book.facts(&renju("h8")).unwrap().unwrap().comment() == notes.join("\n"));
}

#[test]
fn deleting_spares_what_another_line_or_a_game_reaches() {
    let book = book_of(
        "(;B[hh](;W[ig];B[ii]C[gone];W[gj]C[both];B[ef]C[end])(;W[gj];B[ii];W[ig]))
        (;RE[B+R];B[hh];W[ig];B[aa]C[gone too])",
    );
    book.prune(&renju("h8i9"), |_| true, false).unwrap();
    let facts = |moves| book.facts(&renju(moves)).unwrap();
    assert!(facts("h8i9i7").is_none());
    assert_eq!(facts("h8g6i7i9").unwrap().comment(), "both");
    assert_eq!(facts("h8g6i7i9e10").unwrap().comment(), "end");
    let played = facts("h8i9a15").unwrap();
    assert_eq!((played.comment(), played.games()), ("", 1));
}
