//! `shisan convert`, on files as people save them and on broken ones.

use std::fs::File;
use std::process::Command;

use crate::support::{Folder, Run, assert_contains};

const POS: &str = "h8i9a1o15\n";
const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,25\n1,15,3\n15,1,0\nann\nbob\n-1\n";
const SGF: &str = "(;FF[4]GM[4]SZ[15]\n;B[hh];W[ig]\n;B[ao];W[oa])\n";

pub fn convert(folder: &Folder, bytes: impl AsRef<[u8]>, to: &str) -> Command {
    folder.write("file", bytes);
    folder.shisan(&format!("convert file --to {to}"))
}

#[test]
fn every_line_end_and_unicode_encoding_reads_alike() {
    let folder = Folder::new();
    for text in [POS, PSQ, SGF] {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let variants: [Vec<u8>; 9] = [
            text.trim_end().into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \t\n\n").into(),
            text.to_uppercase().into(),
            format!("\n{}\x1a", text.to_lowercase()).into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
        ];
        for bytes in variants {
            assert_eq!(convert(&folder, &bytes, "pos").printed(), POS, "{bytes:?}");
        }
        assert_eq!(convert(&folder, marked.repeat(3), "pos").printed(), POS.repeat(3));
    }
}

#[test]
fn loose_spellings_read_as_clean_ones() {
    let folder = Folder::new();
    for text in [
        "# a list\nH8 I9, a1;o15 # a remark",
        "1. h8 2.i9 3. a1 4. o15",
        "h8_i9_a1_o15",
        "1.h8_2.i9__3.a1_4.o15_",
        "h8-i9+a1/o15",
        "h8 -> i9 → a1>o15",
        "1 h8 2 i9 3 a1 4 o15 *",
        "0,0, 1, -1,-7,7, +7,-7",
        "Piskvorky 15x15, 0:3, 0\n8, 8\n9,7,25\n1,15,3\n15,1,0\n-1\n",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n1,15,0\n15,1,0\n7.zip\nb.zip\n-1\n2,Renju\n",
        "From: a friend (by mail)\n( ;GM[1]C[;B[aa\\] (;)];B[hh];C[no move];W[ig];B[ao];W[oa];) bye",
        "(;B[hh](;W[ig](;B[ao];W[oa])(;B[hh]))(;W[aa]))",
        "Round 3\n```\n1) h8 2) i9 3) a1 4) o15\n```",
        "０,0.0, 1E+00, −1,-7,7, +7,-7",
        "Round 3\nPiskvorky 15x15; 11:11; 0\n8;8;0\n9\t7\t25\n\"1,15,3\"\n15，1，0\n;;\n-1;;\n",
        "# from a forum\n(;SZ[15x15];B[hh];W[ig];B[ao];W[oa])",
        "(;GM[Gomoku];B[hh];W[ig](;PB[a];B[ao];W[oa])(;PB[b];B[aa]))",
        "(;GM[1];SZ[15];AB[hh][cc]AW[ig];AE[cc];B[ao];AW[oa])",
        "15\n15\n4\n7 7\n6 8\n14 0\n0 14\n",
        "{[C5][a][b][][][];\nB(H,8)MARK[1]; W（I，9）;b(a,1);W(O,15);}",
        "[\n {\"version\":1,\"width\":15,\"height\":15,\"opening\":\"h8i9a1o15\",\"positions\":[]}\n]",
        "(;5A[gg]SW[NO]X_Y[1];B[hh];W[ig]5b[aa];B[ao];W[oa];)",
        "(;AB[hh]AW[ig]PL[X];B[ao]PL[?];W[oa])",
        "(;SiZe[15]AddBlack[hh][ao]AW[ig];White[oa];B[];W[tt])",
    ] {
        assert_eq!(convert(&folder, text, "pos").printed(), POS, "{text}");
    }
}

#[test]
fn numbered_moves_are_one_game_wherever_the_lines_break() {
    let (folder, moves) = (Folder::new(), "h8i9j8i8i7g9\n");
    let mut file = String::new();
    for game in [
        "1. h8 i9 2. j8 i8 3. i7 g9 1-0",
        "1.h8 2.i9 3.j8 4.i8 5.i7 6.g9",
        "1) h8 i9 3) j8 i8 5) i7 g9",
        "1 h8 2 i9 3 j8 4 i8 5 i7 6 g9",
    ] {
        let words: Vec<&str> = game.split(' ').collect();
        for breaks in 0..1 << (words.len() - 1) {
            let gap = |index: usize| if breaks >> index & 1 == 1 { "\n" } else { " " };
            file.extend(words.iter().enumerate().flat_map(|(index, word)| [word, gap(index)]));
            file.push('\n');
        }
    }
    let count = (1 << 9) + (1 << 5) + (1 << 8) + (1 << 11);
    let (games, warnings) = convert(&folder, file, "pos").expect_exit(true);
    assert!(games == moves.repeat(count), "{warnings}");
    assert!(!warnings.contains("line"), "{warnings}");
    for sheet in
        ["Round 3\n1. h8\n2. i9\n3. j8\n4. i8 5. i7\n6. g9", "1. h8 i9 2. j8\n2... i8 3. i7 g9"]
    {
        assert_eq!(convert(&folder, sheet, "pos").printed(), moves, "{sheet}");
    }
    for (end, result) in [("0-1", "RE[W+]"), ("resign", "RE[B+]")] {
        let sgf = convert(&folder, format!("1. h8 i9\n2. j8\n{end}"), "sgf").printed();
        assert_contains(&sgf, result);
    }
}

#[test]
fn a_list_whose_games_are_numbered_stays_a_list() {
    let folder = Folder::new();
    for (list, games) in [
        ("1. h8i9j7\n2. g7h7j9\n3. h8h9", "h8i9j7\ng7h7j9\nh8h9\n"),
        ("1. h8 i9\n2. h8 h9", "h8i9\nh8h9\n"),
        ("1. h8i9\n2. h8h9", "h8i9\nh8h9\n"),
        ("1. h8 i9\n2. g7 h7 j9", "h8i9\ng7h7j9\n"),
        ("1. h8 i9 2. j7\ng7h7j9\n0,0, 1,1", "h8i9j7\ng7h7j9\nh8i7\n"),
    ] {
        assert_eq!(convert(&folder, list, "pos").printed(), games, "{list}");
    }
}

#[test]
fn a_psq_that_is_cut_off_anywhere_says_so_and_invents_no_move() {
    let folder = Folder::new();
    let whole = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,12,25\n15,11,3\na.zip\nb.zip\n-1";
    for length in whole.find("8,8,0\n").unwrap() + 5..whole.len() {
        let output = convert(&folder, &whole[..length], "jsonl").output().unwrap();
        let [game, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        if !output.status.success() {
            assert_contains(&errors, "is not a move");
            continue;
        }
        assert_contains(&errors, "cut off");
        let game: serde_json::Value = serde_json::from_str(&game).unwrap();
        assert!("h8i4o5".starts_with(game["opening"].as_str().unwrap()), "{game}");
        assert!(game["result"].is_null(), "{game}");
    }
}

#[test]
fn a_tournament_s_psq_has_a_result_without_a_five() {
    let folder = Folder::new();
    let result = |psq: &str| {
        let sgf = convert(&folder, psq, "sgf").printed();
        sgf.split_once("RE[").map(|(_, rest)| rest.split(']').next().unwrap().to_owned())
    };
    let game = |moves: &str, trailer: &str| format!("Piskvorky 15x15, 11:11, 0\n{moves}{trailer}");
    let three = "8,8,0\n9,7,0\n9,9,50\n";
    // Black's last stone makes two open threes.
    let fork = "6,8\n1,1\n7,8\n1,3\n8,6\n1,5\n8,7\n1,7\n8,8\n";
    // Pairs of one colour in staggered rows make no five.
    let color = |index: &usize| (index % 15 / 2 + index / 15) % 2;
    let [black, white] = [0, 1].map(|own| (0..225).filter(move |index| color(index) == own));
    let pairs = black.zip(white).take(100).flat_map(<[usize; 2]>::from);
    let long: String =
        pairs.map(|index| format!("{},{},9\n", index % 15 + 1, index / 15 + 1)).collect();
    for (moves, trailer, expected) in [
        (three, "a.zip\nB.EXE\n-1\n", Some("B+")),
        (three, "a.zip\nb.zip\n-1\n2,Renju\n", Some("B+")),
        ("8,8,0\n9,7,0\n8,8,5\n", "a.zip\nb.zip\n-1\n", Some("W+")),
        (three, "ann\nbob\n15\n", Some("B+T")),
        (three, "ann\nbob\n-2\n", Some("B+F")),
        (three, "a.zip\nb.zip\n-1\n0,Renju\n", Some("0")),
        (&long, "a.zip\nb.zip\n-1\n", Some("0")),
        (&long, "a.zip\nb.zip\n-1\n1,Standard\n", Some("W+")),
        (fork, "a.zip\nb.zip\n-1\n1,Renju\n", Some("W+")),
        (fork, "a.zip\nb.zip\n-1\n", None),
        (three, "a.zip\nb.zip\n0\n", None),
        ("8,8,0\n9,7,1400000\n", "a.zip\nb.zip\n-1\n", None),
        (three, "ann\nbob\n-1\n0,Renju\n", None),
    ] {
        assert_eq!(result(&game(moves, trailer)).as_deref(), expected, "{trailer}");
    }
    let forfeit = game(three, "a.zip\nb.zip\n-1\n");
    assert_eq!(convert(&folder, &forfeit, "psq").expect_exit(true), (forfeit, String::new()));
    let passed = "(;PB[a.zip]PW[b.zip]RE[W+];B[hh];W[];B[ii];W[aa])";
    assert_eq!(result(&convert(&folder, passed, "psq").printed()), None);
    for (stated, expected) in [("", None), ("W+R", None), ("B+", Some("B+")), ("0", Some("0"))] {
        let sgf = format!("(;RU[renju]PB[a.zip]PW[b.zip]RE[{stated}];B[hh])");
        assert_eq!(
            result(&convert(&folder, sgf, "psq").printed()).as_deref(),
            expected,
            "{stated}"
        );
    }
}

#[test]
fn a_draw_is_no_win_whoever_is_named_with_it() {
    let folder = Folder::new();
    for (stated, result) in [("B+Draw", "\"draw\""), ("W+Void", "null"), ("白胜", "\"white\"")] {
        let game = convert(&folder, format!("(;RE[{stated}];B[hh])"), "jsonl").printed();
        assert_contains(&game, &format!("\"result\":{result}"));
    }
}

#[test]
fn legacy_encodings_keep_names_and_moves() {
    let folder = Folder::new();
    // In all but the last, a character's second byte is `\` or `]`.
    let names: [(&str, &[u8], &str); 4] = [
        ("Shift_JIS", b"\x94\x5c", "能"),
        ("GBK", b"\x81\x5d\xb0\xa1", "乚啊"),
        ("Big5", b"\xa6\xa8\xa5\x5c", "成功"),
        ("ISO-8859-1", b"Jos\xe9", "José"),
    ];
    for (label, name, expected) in names {
        let file = |label: &str| {
            let start = format!("(;CA[{label}]PB[");
            [start.as_bytes(), name, b"];B[hh];W[ig];B[ao]C[", name, b"];W[oa])"].concat()
        };
        assert_contains(
            &convert(&folder, file(label), "sgf").printed(),
            &format!("PB[{expected}]"),
        );
        for wrong_label in ["UTF-8", "GBK", "ISO-8859-1", ""] {
            assert_eq!(convert(&folder, file(wrong_label), "pos").printed(), POS, "{label}");
        }
    }
}

#[test]
fn conversions_keep_what_both_formats_hold() {
    let folder = Folder::new();
    let sgf = convert(&folder, PSQ, "sgf").printed();
    assert_eq!(
        sgf,
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]PB[ann]PW[bob]\
        ;B[hh]C[0ms];W[ig]C[25ms];B[ao]C[3ms];W[oa]C[0ms])\n"
    );
    assert_eq!(convert(&folder, sgf, "psq").printed(), PSQ);
    let second_began = PSQ.replace("11:11, 0", "11:11, 1") + "2,Caro\n";
    assert_contains(&convert(&folder, second_began, "sgf").printed(), "RU[caro]PB[bob]PW[ann]");
    assert_contains(&convert(&folder, "a1h8a2h9a3h10a4h11b1h12", "sgf").printed(), "RE[W+]");

    let wide = convert(&folder, "af1a20", "sgf --size 32x20").printed();
    assert_contains(&wide, "SZ[32:20];B[Ft];W[aa]");
    let wide = convert(&folder, wide, "psq").printed();
    assert_eq!(convert(&folder, wide, "pos").printed(), "af1a20\n");
}

#[test]
fn names_stay_text() {
    let folder = Folder::new();
    let sgf = "(;FF[4]GM[4]CA[UTF-8]SZ[15]PB[a\\];W[aa\\\\]PW[3,3,0\nPiskvorky 9x9];B[hh])\n";
    assert_eq!(convert(&folder, sgf, "sgf").printed(), sgf);
    for name in ["3,3,0\n4,4,0", "3,3", "-1", "", "Piskvorky 9x9"] {
        let psq = convert(&folder, format!("(;PB[{name}]PW[bob];B[hh])"), "psq").printed();
        assert_eq!(psq.lines().count(), 5);
        assert_contains(&convert(&folder, psq, "sgf").printed(), "PW[bob];B[hh]C[0ms])\n");
    }
}

#[test]
fn a_judge_s_losing_move_onto_a_stone_is_left_out_with_a_warning() {
    let folder = Folder::new();
    let (games, warning) =
        convert(&folder, PSQ.replace("ann", "8,8,9\nann"), "pos").expect_exit(true);
    assert_eq!(games, POS);
    assert_contains(&warning, "line 6: move 5 (h8) is illegal");
}

#[test]
fn faults_are_named_with_their_place() {
    let folder = Folder::new();
    for (text, message) in [
        ("", "file: there is no game"),
        ("\u{1}\u{2}\0\0\u{3}", "not a text file"),
        ("h8\nh8i9h8", "file: line 2: move 3 (h8) is illegal: the point is occupied"),
        ("h8p1", "line 1: move 2 (p1) is illegal on 15x15: the point is off the board (a list's"),
        ("h8i9j", "line 1: move 3 (j) cannot be read"),
        ("h8é9", "line 1: move 2 (é9) cannot be read"),
        ("h8a1i8a2j8a3k8a4l8a5", "move 10 (a5) is illegal: the game is over"),
        ("0,0, 1", "line 1: the last offset, 1, has no pair"),
        (&PSQ.replace("9,7", "8,8"), "line 3: move 2 (h8) is illegal"),
        (&PSQ.replace("9,7", "0,7"), "line 3: move 2 (0,7) is illegal"),
        (&PSQ.replace("9,7", "9,x"), "line 3: 9,x,25 is not a move"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,", "line 3: 9, is not a move"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,25\nann\nbob\n-1", "line 3: 9,x,25 is not a move"),
        (&PSQ.replace("15,1,0", "15,x"), "line 5: 15,x is not a move"),
        (&PSQ.replace("15,1,0\nann\nbob", "x,1,0\n7,y"), "line 5: x,1,0 is not a move"),
        (&PSQ.replace("15,1,0\nann\nbob", "15.1.0"), "line 5: 15.1.0 is not a move"),
        (&PSQ.replace("15,1,0", "15.1.0"), "line 5: 15.1.0 is not a move"),
        (&PSQ.replace("ann\nbob", "7:7:0\n6:6:0"), "line 6: 7:7:0 is not a move"),
        (&PSQ.replace("ann\nbob", "n/a,7,0"), "line 6: n/a,7,0 is not a move"),
        (&PSQ.replace("ann\nbob", "?,?,0"), "line 6: ?,?,0 is not a move"),
        (&PSQ.replace("9,7,25", ",7,9"), "line 3: ,7,9 is not a move"),
        (&PSQ.replace("9,7,25", "9,,7"), "line 3: 9,,7 is not a move"),
        (&PSQ.replace("25\n", "25 "), "line 3: 9,7,25 1,15,3 is not a move"),
        (&PSQ.replace("9,7", "0,7"), "psq counts from 1"),
        ("n/a,0, 1,1\n0,0, 1,1", "line 1: move 1 (n/a) cannot be read"),
        ("#N/A,0, 1,1\n0,0, 1,1", "line 1: move 1 (#N/A) cannot be read"),
        ("h8,#REF!,i9", "line 1: move 2 (#REF!) cannot be read"),
        ("8i9j10\nh8i9", "line 1: move 1 (8i9j10) cannot be read"),
        ("%PDF-1.4\nsome text", "not a game record in a known format; it begins %PDF"),
        ("int main() { for(;;) f(a[1]); }", "not a game record"),
        ("{\"name\": \"x\", \"version\": 1}", "not a game record"),
        ("<html><body>h8</body></html>", "not a game record"),
        ("(;GM[2]SZ[8];B[dc])", "GM[2] is another game, Othello"),
        ("(;GM[511];B[jj])", "GM[511] is another game"),
        ("(;GM[Blokus];B[aa])", "GM[Blokus] is another game"),
        ("{[C6][a][b];B(J,10)}", "[C6] is another game"),
        ("{[C5][a][b];B(H,8);W(H}", "line 1: move 2 (W(H}) is not a move"),
        ("15\n15\n3\n7 7\n", "it counts 3 moves, and holds 1"),
        ("h8 -- i9", "move 2 (--) cannot be read"),
        ("1. h8 i9 2 a1", "move 3 (2) cannot be read"),
        ("h8 1-0 i9", "i9 follows the result"),
        ("1. h8 i9 2. a1 o15\n5. b2 b3", "line 1: number 5 follows 4 moves"),
        ("1. h8 i9\n2. a1 o15\n3. b2 h8", "line 1: move 6 (h8) is illegal"),
        ("(;AB[hh][ii][jj])", "no list of moves by turns"),
        ("(;B[hh](;W[hh])(;W[aa]))", "move 2 (h8) is illegal"),
        (&PSQ.replace("15x15", "99x15"), "line 1: each side of the board must be 5 to 32"),
        (&(SGF.to_owned() + &SGF.replace("ao", "hh")), "game 2: line 6: move 3 (h8) is illegal"),
        (&SGF.replace("ig", "pa"), "line 2: move 2: W[pa]: the point is off the 15x15 board"),
        (&SGF.replace("SZ[15]", "SZ[x]"), "line 1: SZ[x]"),
        (&SGF.replace(")", "").replace(";B[ao]", "(;B[ao]"), "line 3: the file ends inside a game"),
        (&SGF.replace("oa])", "oa"), "line 3: the value [oa  never ends"),
        (&SGF.replace("W[ig]", "W[ig])"), "line 3: ;B[ao];W[oa])  is outside any game"),
        (&SGF.replace("W[ig]", "W[ig]?"), "line 2: unexpected ?"),
    ] {
        convert(&folder, text, "pos").is_refused(message);
    }
    folder.shisan("convert missing --to pos").is_refused("missing");
}

#[test]
fn limits_are_far_off_and_firm() {
    let folder = Folder::new();
    let nested = |depth| format!("(;B[hh]{}{})", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(convert(&folder, nested(9_999), "pos").printed(), "h8\n");
    convert(&folder, nested(10_000), "pos").is_refused("limit of 10000 levels");
    convert(&folder, "(".repeat(1_000_000), "pos").is_refused("limit of 10000 levels");
    let items = format!("({})", ";C[]".repeat(4_000_001));
    convert(&folder, items, "pos").is_refused("limit of 8000000 nodes and values");
    let passes = format!("h8{}", " pass".repeat(10_000));
    convert(&folder, passes, "pos").is_refused("limit of 10000 moves");
    File::create(folder.0.join("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    folder.shisan("convert huge --to pos").is_refused("limit of 256 MiB");
}
