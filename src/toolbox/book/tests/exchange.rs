//! What goes out to other programs' files, and comes in from them.

use super::super::board_text::Context;
use super::scores::search;
use super::*;
use crate::game::Score;
use crate::study::record::{Encoding, Format, Writer};

pub(super) fn to_sgf(book: &Book, scope: &Scope) -> String {
    book.to_records(scope, TreeFormat::Sgf).unwrap().iter().map(|own| own.to_sgf()).collect()
}

fn to_library(book: &Book, scope: &Scope) -> Vec<u8> {
    let mut writer = Writer::new(Format::Lib, None);
    for record in book.to_records(scope, TreeFormat::Library).unwrap() {
        writer.write(&record).unwrap();
    }
    writer.end().unwrap()
}

pub(super) fn from_database(bytes: &[u8]) -> Book {
    let book = Book::temporary().unwrap();
    let mut adder = Adder::new(&book);
    adder.add_database(bytes, None).unwrap();
    adder.finish().unwrap();
    book
}

fn whole() -> Scope {
    Scope::Whole(Variant::of(&renju("")))
}

/// The library's tree, without the SGF's header and line ends.
fn tree(book: &Book, scope: &Scope) -> String {
    let sgf = book.to_records(scope, TreeFormat::Library).unwrap()[0].to_sgf();
    sgf.split_once("SZ[15]").unwrap().1.replace('\n', "")
}

#[test]
fn an_export_follows_the_moves_as_they_were_entered() {
    // The second line is mirrored, the third transposes, and the last stands before the centre in no order.
    let book = book_of(
        "(;B[hh];W[hi];B[gi];W[ig];B[gg];W[aa])(;B[hh];W[hg];B[jf])(;B[hh];W[hi];B[gg];W[ig];B[gi];W[bb])",
    );
    let first = ";B[hh];W[hi](;B[gi];W[ig];B[gg](;W[aa])(;W[bb]))";
    let third = "(;B[gg];W[ig];B[gi]C[Goes on as after h8 h7 g7 i9 g9.]))";
    let written = tree(&book, &whole());
    assert!(written.starts_with(first) && written.ends_with(third), "{written}");
    assert_eq!(tree(&book_of(to_library(&book, &whole())), &whole()), written);
    let part = tree(&book, &Scope::From(renju("h8h7g9i9")));
    assert_eq!(part, ";B[hh];W[hi];B[gg];W[ig];B[gi](;W[aa])(;W[bb]))");
}

#[test]
fn a_position_that_came_without_moves_gets_those_of_an_opening() {
    let book = book_of("(;AB[gg][hh]AW[ii][gh]C[alone])");
    assert_eq!(tree(&book, &whole()), ";B[hh];W[hg];B[ig];W[gi]C[alone])");
}

#[test]
fn results_marks_and_labels_come_back_through_a_library() {
    let book = book_of("(;;B[hh]HO[1];W[ig]LB[ii:a][aa:Last][jj:W3 ][bc:X]C[two\nlines];B[ii])");
    search(&book, &renju("h8i9"), 9, &[("i7", Score::win_in(19)), ("j8", Score::estimate(60))]);
    book.set_mark(&renju("h8i9j8"), Some('x')).unwrap();
    book.set_mark(&renju("h8i9f6"), Some('l')).unwrap();
    let written = tree(&book, &whole());
    for text in ["[ii:W21  a]", "[jh:57% X]", "[fj:L*]", ": Last]", ": W3 ]", ": X]", "HO[1]"] {
        assert!(written.contains(text), "no {text} in {written}");
    }
    assert_eq!(tree(&book_of(to_library(&book, &whole())), &whole()), written);
}

#[test]
fn board_texts_are_read_as_rapfi_reads_and_writes_them() {
    let context = Context { stones: 4, empty_points: 221, is_library: true, is_lettered: false };
    let read = |context: Context, text| {
        let read = context.read(text);
        (read.score.map_or(String::new(), |score| (-score.delayed(1)).to_string()), read.label)
    };
    for (text, score, label) in [
        ("W", "+M222", ""),
        ("l*", "-M222", ""),
        ("L21", "-M18", ""),
        ("W5", "+M5", ""),
        ("a", "+M222", "a"),
        ("c", "-M222", "c"),
        ("v-700", "-700", ""),
        ("m-700", "700", ""),
        ("A1W7", "+M7", "A1"),
        ("B50%", "4", "B"),
        ("White", "", "White"),
        ("b", "", "b"),
        ("%", "", "%"),
    ] {
        assert_eq!(read(context, text), (score.to_owned(), label), "{text}");
    }
    assert_eq!(read(Context { is_library: false, ..context }, "a"), (String::new(), "a"));
}

#[test]
fn an_edited_sgf_proves_nothing() {
    let book = Book::temporary().unwrap();
    search(&book, &renju("h8a1i8a3j8a5g8a7"), 3, &[("k8", Score::win_in(1))]);
    let (sgf, position) = (to_sgf(&book, &whole()), renju("h8a1i8a3j8a5g8a7"));
    let is_proven = |sgf: &str, position| {
        book_of(sgf).facts(position).unwrap().unwrap().evaluation().unwrap().is_proven()
    };
    assert!(is_proven(&sgf, &position));
    assert!(!is_proven(&sgf.replace("B[ih]", "B[ia]"), &renju("h8a1i15a3j8a5g8a7")));
}

#[test]
fn an_old_database_has_one_code_page() {
    let gbk: Encoding = "gbk".parse().unwrap();
    let book =
        book_of("(;;B[hh]C[这是黑棋必胜的开局，白棋无法防守。](;W[hg]C[必胜])(;W[ig]C[平衡]))");
    let bytes = book.to_database(&[whole()], gbk).unwrap().bytes;
    assert!(bytes.windows(4).any(|text| text == b"\xb1\xd8\xca\xa4"));
    let back = from_database(&bytes);
    assert_eq!(back.facts(&renju("h8h9")).unwrap().unwrap().comment(), "必胜");
    assert_eq!(back.to_records(&whole(), TreeFormat::Library).unwrap()[0].code_page, Some(gbk));
}

#[test]
fn a_converted_proof_names_the_moves_of_a_transposition() {
    let proof =
        "(;XP[1];B[hh](;W[aa];B[ii]N[7];W[bb])(;W[cc]XR[7]C[Goes on as at the node named 7.]))";
    let defaults = Defaults { rule: Rule::Renju, size: Size::square(15).unwrap() };
    let record = record::open(proof.as_bytes(), None).unwrap().games(defaults).next().unwrap();
    assert!(record.unwrap().to_sgf().contains("C[Goes on as after h8 a15.]"));
}
