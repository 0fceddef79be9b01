//! RenLib's, RenjuNet's, ShowRenju's, GoRenjer's, Yixin-Board's and the contest's files, all made up here.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::records::convert;
use crate::support::{Folder, Run, assert_contains, score};

const ROOT: &str = "(;FF[4]GM[4]CA[UTF-8]SZ[15]";
const DATABASE: &str = r#"<?xml version="1.0"?>
<database>
<rules><rule id="7" name="Soosyrv-8"><info/></rule><rule id="8" name="Gomoku - Swap 2"/></rules>
<players><player id="1" name="Åsa" surname="O&apos;Neil"/><player id="2" surname="Li & Co"/></players>
<tournaments><tournament id="3" name="Cup" start="2024-05-01" rule="8"/></tournaments>
<games>
<game id="1" tournament="3" round="2" rule="7" black="1" white="2" bresult="0" alt="i8">
<move>h8 h9 h7</move><info>a &lt; b</info></game>
<game id="2"><move>h8 h8</move></game>
<game id="3" tournament="3" bresult="0.5"><move/></game>
</games>
</database>
"#;

fn library(minor: u8, nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03", &[minor][..], &[0xff; 10], nodes].concat()
}

#[test]
fn a_library_is_read_and_written_with_its_comments_labels_and_passes() {
    let folder = Folder::new();
    let nodes = b"\x00\x08Book\0\0\x78\x00\
        \x68\x99\x00\x01Title\x08a\r\nb\0\0A\0\x00\x00\x11\x40\
        \x69\xc0\
        \x01\x43\x00\x01xy\0\0";
    let sgf = format!(
        "{ROOT}C[Book];B[hh]LB[hg:A][aa:xy]\n(;W[hg]C[Title\na\nb]HO[1];B[];W[ab])\n(;W[ig]))\n"
    );
    assert_eq!(convert(&folder, library(4, nodes), "sgf").printed(), sgf);
    convert(&folder, sgf, "lib --out out").printed();
    assert_eq!(folder.bytes("out"), library(4, nodes));
}

#[test]
fn old_and_foreign_libraries_are_read() {
    let folder = Folder::new();
    let chinese = b"\x78\x48\xba\xda\xc6\xe5\xb1\xd8\xca\xa4\xa3\xac\xb0\xd7\xc6\xe5\xb5\xc4\xb7\xc0\xca\xd8\0\0";
    for (bytes, rest) in [
        (b"\x78\x20b{s\xf4\x68\x40".to_vec(), ";B[hh]C[bäst];W[hg])\n"),
        (library(0, chinese), ";B[hh]C[黑棋必胜，白棋的防守])\n"),
        (library(0, b"\x78\x80\x68\x40\x78\x00\x69\x40"), ";B[hh]\n(;W[hg])\n(;W[ig]))\n"),
    ] {
        assert_eq!(convert(&folder, bytes, "sgf").printed(), format!("{ROOT}{rest}"));
    }
}

#[test]
fn games_are_merged_into_one_library() {
    let folder = Folder::new();
    convert(&folder, "h8h9\nh8i9\nh8h9a15", "lib --out out").printed();
    assert_eq!(folder.bytes("out"), library(0, b"\x78\x00\x68\x80\x01\x40\x69\x40"));
    convert(&folder, "h8", "lib --size 20").is_refused("a library's board is 15x15, not 20x20");
}

#[test]
fn a_damaged_library_is_named() {
    let folder = Folder::new();
    for (bytes, message) in [
        (library(5, b"\x78\x40"), "format 3.5 is not known"),
        (library(0, b"\x78\x00\xf1\x40"), "node 2: f1 is no point"),
        (library(0, b"\x78\x48no end"), "node 1: it is cut off"),
        (b"\xffRenLib\xff\x03".to_vec(), "cut off in its header"),
    ] {
        convert(&folder, bytes, "sgf").is_refused(message);
    }
    let (_, warning) = convert(&folder, library(0, b"\x78\x00\x68\xc0"), "sgf").expect_exit(true);
    assert_contains(&warning, "cut off after node 2");
}

#[test]
fn a_database_gives_players_dates_and_rules_gzipped_or_not() {
    let folder = Folder::new();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(DATABASE.as_bytes()).unwrap();
    let named = DATABASE.replace("\"1.0\"", "'1.0' encoding='ISO-8859-1'");
    let latin = named.chars().map(|c| c as u8).collect();
    for bytes in [DATABASE.into(), gzip.finish().unwrap(), latin] {
        let (games, errors) = convert(&folder, bytes, "sgf").expect_exit(false);
        assert_eq!(
            games,
            format!(
                "{ROOT}RU[Soosyrv-8]PB[Åsa O'Neil]PW[Li & Co]RE[W+]DT[2024-05-01]EV[Cup]RO[2]\
                 GC[alt: i8]C[a < b];B[hh];W[hg];B[hi])\n\
                 {ROOT}RU[Gomoku - Swap 2 (standard)]RE[0]DT[2024-05-01]EV[Cup])\n"
            )
        );
        assert_contains(&errors, "game 2: move 2 (h8) is illegal");
    }
}

#[test]
fn a_database_s_rule_comes_from_its_category() {
    let folder = Folder::new();
    for (name, category, rule) in [
        ("Free opening", 1, "renju"),
        ("Classic", 1, "renju"),
        ("Standard (old)", 1, "renju"),
        ("Swap 2", 2, "standard"),
        ("Gomoku - Taraguchi", 2, "standard"),
        ("Gomoku - free opening", 2, "standard"),
        ("Gomoku - Free-style", 2, "freestyle"),
    ] {
        let database = format!(
            r#"<database><rules><rule id="1" name="{name}" category="{category}"/></rules>
            <games><game rule="1"><move>h8</move></game></games></database>"#
        );
        let (sgf, warnings) = convert(&folder, &database, "sgf").expect_exit(true);
        assert!(sgf.contains(name) && warnings.is_empty(), "{sgf}{warnings}");
        for file in [database, sgf] {
            assert_eq!(convert(&folder, file, "jsonl").json()["rule"], rule, "{name}");
        }
    }
}

#[test]
fn a_database_warns_once_of_late_bytes_that_do_not_fit() {
    let folder = Folder::new();
    let start = format!("<database>{}<games>", " ".repeat(1 << 18));
    let games = b"<game><move>h8</move><info>Jos\xe9</info></game>".repeat(2);
    let file = [start.as_bytes(), &games, b"</games></database>"].concat();
    let (_, warnings) = convert(&folder, &file, "sgf").expect_exit(true);
    assert_eq!(warnings.matches("name the encoding with --encoding").count(), 1, "{warnings}");
    let (games, warnings) = convert(&folder, &file, "sgf --encoding latin1").expect_exit(true);
    assert_eq!((games.matches("C[José]").count(), &*warnings), (2, ""));
}

#[test]
fn a_bdt_file_has_a_game_on_each_line() {
    let folder = Folder::new();
    let games = "2024,Cup=[ann,bob,-,8889a1001F,J8,R,a [long], hard game]\r\n,=[,,,88,?,,]\r\n";
    assert_eq!(
        convert(&folder, games, "sgf").printed(),
        format!(
            "{ROOT}RU[renju]PB[ann]PW[bob]RE[W+]DT[2024]EV[Cup]GC[5A: J8, swap: R]\
             C[a [long\\], hard game];B[hh];W[hg];B[jo];W[];B[aa])\n{ROOT}RU[renju];B[hh])\n"
        )
    );
    for (line, message) in [
        ("=[a,b,+,8888,,,]", "line 2: move 2 (h8) is illegal"),
        ("=[a,b,+,888,,,]", "line 2: move 2 (8) is not two hexadecimal digits"),
        ("=[a,b,+,8880,,,]", "line 2: move 2 (80) is illegal"),
        ("=[a,b,c,+,88,,,]", "line 2: its result is c"),
        ("=[a,b,+,8889", "line 2: it is cut off"),
        ("=[a,b,+,88,,,]=[a,b,+,89,,,]", "line 2: the line holds more than one game"),
        ("8889,,,]", "line 2: 8889,,,] is not a game"),
    ] {
        let file = format!("=[a,b,=,88,,,]\n{line}\n=[a,b,+,11,,,]");
        let (games, errors) = convert(&folder, file, "pos").expect_exit(false);
        assert_eq!(games, "h8\na1\n");
        assert_contains(&errors, message);
    }
}

/// A Palm database of GoRenjer.
fn pdb(records: &[&[u8]]) -> Vec<u8> {
    let mut bytes = [&[0; 60][..], b"DATA5Ren", &[0; 9], &[records.len() as u8]].concat();
    let mut offset = bytes.len() + 8 * records.len();
    for record in records {
        bytes.extend((offset as u32).to_be_bytes().into_iter().chain([0x40, 0, 0, 0]));
        offset += record.len();
    }
    [bytes, records.concat()].concat()
}

#[test]
fn a_pdb_file_has_a_game_in_each_record() {
    let folder = Folder::new();
    let full = b"\x02\x18\x01\x03\x02\0\x77\x02\x86\x01\x0e\x02Final\0\x8d\x95\0bob\0close\x002001\0\x01\x02";
    let plain = b"\0\x08\x03\x03\x01\0\x77\x02\xff\x01\x00\x02No.2\0\0\0\0\0";
    let file = pdb(&[full, plain]);
    assert_eq!(
        convert(&folder, &file, "sgf --encoding shift_jis").printed(),
        format!(
            "{ROOT}RU[renju]PB[黒]PW[bob]DT[2001]GN[Final]GC[5A: b13]C[close];B[hh];W[ig];B[ao])\n\
             {ROOT}RU[renju]GN[No.2];B[hh];W[];B[aa])\n"
        )
    );
    let problem = b"\x40\0\x01\x01\x01\0\x77\x01\0";
    for (bytes, message) in [
        (&pdb(&[problem, full])[..], "game 1: it is one of GoRenjer's problems"),
        (&file[..file.len() - 12], "game 2: it is cut off"),
    ] {
        let (games, errors) = convert(&folder, bytes, "pos").expect_exit(false);
        assert_eq!(games, "h8i9a1\n");
        assert_contains(&errors, message);
    }
    convert(&folder, &file[..85], "pos").is_refused("cut off in its table of games");
}

#[test]
fn a_database_that_is_cut_off_or_swollen_is_named() {
    let folder = Folder::new();
    let (start, _) = DATABASE.split_once("<game id=\"2\"").unwrap();
    let (games, errors) = convert(&folder, start, "pos").expect_exit(false);
    assert_eq!(games, "h8h9h7\n");
    assert_contains(&errors, "cut off");
    let swollen = format!("{start}<game><info>{}", "x".repeat(1 << 20));
    convert(&folder, swollen, "pos").is_refused("over the limit of 1 MiB");
}

#[test]
fn a_binary_pos_file_is_told_from_text() {
    let folder = Folder::new();
    assert_eq!(convert(&folder, [3, 112, 14, 210], "pos").printed(), "h8a1o15\n");
    for pass in [225, 240, 255] {
        let sgf = convert(&folder, [5, 112, pass, 14, pass, 210], "sgf").printed();
        assert_eq!(sgf, format!("{ROOT};B[hh];W[];B[ao];W[];B[oa])\n"));
    }
    assert_eq!(convert(&folder, "\npqrabcdefg", "pos").printed(), "h8h7h6g8g7g6g5g4g3g2\n");
    assert_eq!(convert(&folder, "\nh8i9j7k6l5", "pos").printed(), "h8i9j7k6l5\n");
}

#[test]
fn a_contest_s_record_gives_its_header() {
    let folder = Folder::new();
    let record = "{[C5][甲][乙][后手胜][2024.08.01 成都][CCGC];B(H,8)MARK[1];W(H,9)}\n";
    let sgf = "RU[renju]PB[甲]PW[乙]RE[W+]DT[2024.08.01 成都]EV[CCGC];B[hh]C[MARK 1];W[hg])\n";
    assert_eq!(
        convert(&folder, record.repeat(2), "sgf").printed(),
        format!("{ROOT}{sgf}").repeat(2)
    );
}

#[test]
fn a_match_takes_its_openings_from_any_format() {
    let folder = Folder::new();
    let run = || folder.mock_match(&["", "weak"], "--games 2 --openings book --out run --json");
    folder.write("book", "(;SZ[20];B[hh])");
    run().is_refused("game 1: the opening is for 20x20, and the board is 15x15");
    folder.write("book", library(0, b"\x78\x00\x69\x40"));
    assert_eq!(score(&run().json()), [2, 0, 0]);
    assert_eq!(folder.read("run/games.sgf").matches(";B[hh]C[opening];W[ig]C[opening]").count(), 2);
}
