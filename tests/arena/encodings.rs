//! Code pages: guessed once and named, overruled by `--encoding`, and kept in a library.

use crate::support::{Folder, Run, assert_contains};

/// 黑棋必胜，白棋的防守 in GBK.
const SENTENCE: &[u8] =
    b"\xba\xda\xc6\xe5\xb1\xd8\xca\xa4\xa3\xac\xb0\xd7\xc6\xe5\xb5\xc4\xb7\xc0\xca\xd8";
/// 必胜 in GBK, which is too short to guess from.
const WORD: &[u8] = b"\xb1\xd8\xca\xa4";

/// A line from h8 upwards, with these comments of an even length.
fn library(comments: &[&[u8]]) -> Vec<u8> {
    let mut bytes = b"\xffRenLib\xff\x03\x00".to_vec();
    bytes.resize(20, 0xff);
    for (index, comment) in comments.iter().enumerate() {
        let flags = if index + 1 == comments.len() { 0x48 } else { 0x08 };
        bytes.extend([&[0x78 - 0x10 * index as u8, flags], *comment, b"\0\0"].concat());
    }
    bytes
}

fn sgf(root: &str, comment: &[u8]) -> Vec<u8> {
    [b"(;SZ[15]", root.as_bytes(), b";B[hh]C[", comment, b"])"].concat()
}

fn convert(folder: &Folder, bytes: impl AsRef<[u8]>, arguments: &str) -> (String, String) {
    folder.write("in", bytes);
    folder.shisan(&format!("convert in --force --to {arguments}")).expect_exit(true)
}

#[test]
fn one_guess_holds_for_a_file_and_is_named() {
    let folder = Folder::new();
    let (text, warnings) = convert(&folder, library(&[WORD, SENTENCE]), "sgf");
    assert_contains(&text, "C[必胜];W[hg]C[黑棋必胜，白棋的防守]");
    assert_contains(&warnings, "in: its encoding was guessed to be GBK;");
    assert_contains(&warnings, "--encoding");
    assert_contains(&convert(&folder, sgf("", SENTENCE), "sgf").1, "guessed to be GBK");
    for sure in [sgf("CA[GBK]", WORD), sgf("", "必胜".as_bytes()), library(&[b"ok"])] {
        assert_eq!(convert(&folder, sure, "sgf").1, "");
    }
}

#[test]
fn a_named_encoding_overrules_a_guess_and_a_wrong_label() {
    let folder = Folder::new();
    assert!(!convert(&folder, library(&[WORD]), "sgf").0.contains("必胜"));
    let rif = [
        b"<database><games><game id=\"1\"><move>h8</move><info>",
        WORD,
        b"</info></game></games></database>",
    ];
    let utf_8 = sgf("", "必胜".as_bytes());
    for bytes in [library(&[WORD]), sgf("", WORD), sgf("CA[Big5]", WORD), rif.concat(), utf_8] {
        let (text, warnings) = convert(&folder, bytes, "sgf --encoding cp936");
        assert_eq!((text.contains("C[必胜]"), &*warnings), (true, ""), "{text}");
    }
    // These two bytes are UTF-8 as well.
    let (text, warnings) = convert(&folder, library(&[b"\xc6\xbd"]), "sgf --encoding gbk");
    assert_contains(&text, "C[平]");
    assert_contains(&warnings, "read as GBK, though it is valid UTF-8");
    let wide = Vec::from_iter("(;B[hh]C[é胜])".encode_utf16().flat_map(u16::to_le_bytes));
    assert_contains(&convert(&folder, wide, "sgf --encoding utf-16le").0, "C[é胜]");
    let (_, warnings) = convert(&folder, library(&[WORD]), "sgf --encoding utf-8");
    assert_contains(&warnings, "bytes that are not UTF-8");
}

#[test]
fn every_command_that_reads_games_takes_an_encoding() {
    let folder = Folder::new();
    folder.write("in", sgf("", WORD));
    let reviewed = folder.shisan("review in --nodes 9 --sgf - --encoding gbk").printed();
    assert_contains(&reviewed, "必胜");
    folder.shisan("book add book in --rule renju --encoding gbk").printed();
    folder.shisan("book export book out.lib --encoding gbk").printed();
    assert!(folder.bytes("out.lib").windows(WORD.len()).any(|bytes| bytes == WORD));
    for command in ["solve", "analyse", "verify", "tournament", "match a b --openings"] {
        let mut run = folder.shisan(&format!("{command} in --encoding chinese-ish"));
        run.is_refused("\"chinese-ish\" is no known encoding");
    }
}

#[test]
fn a_library_is_written_as_it_was_read_or_as_named() {
    let folder = Folder::new();
    let written = |bytes: &[u8], more: &str| {
        let (_, warnings) = convert(&folder, bytes, &format!("lib --out out {more}"));
        (folder.bytes("out"), warnings.contains("RenLib does not show"))
    };
    let (gbk, utf_8) = (library(&[WORD, SENTENCE]), sgf("", "必胜".as_bytes()));
    assert_eq!(written(&gbk, ""), (gbk.clone(), false));
    assert_eq!(written(&sgf("CA[GBK]", WORD), ""), (library(&[WORD]), false));
    assert_eq!(written(&utf_8, "--encoding gbk"), (library(&[WORD]), false));
    assert_eq!(written(&utf_8, ""), (library(&["必胜".as_bytes()]), true));

    let before = folder.bytes("out");
    let mut lossy = folder.shisan("convert in --to lib --out out --force --encoding windows-1251");
    lossy.is_refused("cannot write out: the text \"必胜\": windows-1251 has no 必");
    assert_eq!(folder.bytes("out"), before);
}
