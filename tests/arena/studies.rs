//! What `shisan convert` keeps of a record, and how it tells of what it cannot.

use crate::records::convert;
use crate::support::{Folder, Run, assert_contains};

const ROOT: &str = "(;FF[4]GM[4]CA[UTF-8]SZ[15]";

#[test]
fn sgf_is_written_back_whole() {
    let folder = Folder::new();
    for rest in [
        "RU[Taraguchi-10]PB[A]RE[W+R]DT[2025-08-10]EV[Cup]RO[3]BR[5d]C[root];B[hh];C[alone]\
         ;W[hg]LB[ig:A:1][zz:off]XY[a][b\\]\\\\]\n(;B[ig]C[main]XT[9])\n(;)\n(;B[gg]TR[hh]SQ[aa:bb]))\n",
        "RE[Void];B[hh];W[aa];B[ih];W[ab];B[jh];W[ac];B[kh];W[ad];B[lh])\n",
        "AB[hh][ih][jh]AW[bb]PL[B];B[];W[cc]C[score +M3 best a1\nand more])\n",
        ";B[hh]C[+5ms];W[ig]C[05ms];B[aa]C[120ms]XC[1])\n",
        "5A[gg];B[hh]5B[aa])\n",
        ";B[hh]\n(;W[ig])\n(;AE[hh]AW[aa];B[bb];B[cc])\n(;W[zz]))\n",
    ] {
        let sgf = format!("{ROOT}{rest}");
        assert_eq!(convert(&folder, &sgf, "sgf").expect_exit(true), (sgf, String::new()));
    }
}

#[test]
fn what_is_repaired_or_in_doubt_gets_a_warning() {
    let folder = Folder::new();
    for (text, games, warning) in [
        ("(;B[hh];W[ig]", ";B[hh];W[ig])", "line 1: the game lacks its last )"),
        (
            "(;GM[4];B[hh]\n(;GM[4];B[aa])",
            ";B[hh])\n(;FF",
            "game 1: line 2: the game lacks its last )",
        ),
        ("(PB[A]\n;B[hh])", "PB[A];B[hh])", "line 1: the root lacks its ;"),
        ("(;PB[a];B[hh]\n(;PB[b];B[aa])", ";B[hh])\n(;FF", "game 1: line 2: the game lacks"),
        ("(C[hi];B[hh])", "C[hi];B[hh])", "line 1: the root lacks its ;"),
        ("(;B[hh];AW[aa][bb])", ";W[aa];B[];W[bb])", "taken as moves, with passes"),
        ("(;KM[6,5];B[hh])", "KM[6,5];B[hh])", "may be a game of go"),
        ("(;B[hh];B[ii])", ";B[hh];W[];B[ii])", "move 2 is missing, and was taken as a pass"),
        ("(;GM[1]KM[6.5];B[hh])", "KM[6.5];B[hh])", "may be a game of go"),
        ("(;GM[1]RU[Japanese];B[hh])", "RU[Japanese];B[hh])", "may be a game of go"),
        ("(;B[hh](;W[hh])(;W[aa]))", "(;W[aa]))", "move 2 (h8) is illegal"),
        ("1. h8 i9\n2. h8 h9", ";W[ig])\n(;FF", "line 2: number 2 does not go on"),
        ("1. h8 i9 2. j7\ng9 h9", ";B[ji])\n(;FF", "line 2: it has no number to go on"),
        ("(;AB[hh]PL[red])", "AB[hh]PL[W])", "line 1: PL[red] names neither B nor W"),
        ("Round 3\nh8i9", ";W[ig])", "line 1: Round 3 is not moves, and was taken as a title"),
        ("Piskvorky 15x15\n8,8,1,250\n", ";B[hh]", "line 2: 1,250 is not a time"),
        ("Piskvorky 15x15\n8,8\n-1\n1,Blitz", ";B[hh]", "line 4: Blitz names no known rule"),
        ("h\x008\x00", ";B[hh])", "UTF-16 without a BOM"),
    ] {
        let (printed, warnings) = convert(&folder, text, "sgf").expect_exit(true);
        assert_contains(&printed, games);
        assert_contains(&warnings, warning);
    }
}

#[test]
fn a_format_names_what_it_leaves_out() {
    let folder = Folder::new();
    let study = "(;RU[renju]PB[A]DT[2025];B[hh]C[x]XT[5]TR[aa](;W[ig]LB[aa:A];B[];W[aa])(;W[aa]))";
    for (format, parts) in [
        (
            "pos",
            "comments, dates and events, labels, marks, names, passes, rules, the moves after a pass, times, variations",
        ),
        (
            "psq",
            "comments, dates and events, labels, marks, passes, the moves after a pass, variations",
        ),
        ("jsonl", "comments, labels, marks, passes, the moves after a pass, times, variations"),
        ("lib --out out", "dates and events, marks, names, rules, times"),
    ] {
        let (_, warning) = convert(&folder, study, format).expect_exit(true);
        assert_contains(&warning, &format!("has no place for them: {parts}\n"));
    }
    assert_eq!(convert(&folder, study, "pos").printed(), "h8i9\n");
    assert_eq!(convert(&folder, "h8i9", "psq").expect_exit(true).1, "");
    for format in ["psq", "jsonl"] {
        let (_, warning) = convert(&folder, "(;RE[Void];B[hh])", format).expect_exit(true);
        assert_contains(&warning, "has no place for them: results\n");
    }
}

#[test]
fn the_games_after_a_broken_one_are_read() {
    let folder = Folder::new();
    for root in ["SZ[15]", "PB[a]SZ[15]"] {
        let games = [";B[hh]", ";B[hh];W ig]", ";B[aa]"].map(|moves| format!("(;{root}{moves})\n"));
        let (printed, errors) = convert(&folder, games.concat(), "pos").expect_exit(false);
        assert_eq!(printed, "h8\na15\n");
        assert_contains(&errors, "game 2: line 2: the property W has no value\n");
    }
}

#[test]
fn psq_keeps_the_rule_and_invents_no_name() {
    let folder = Folder::new();
    for (header, trailer) in [
        ("RU[renju]", "-1\n0,Renju\n"),
        ("RU[caro-exact]PB[Ann]", "Ann\n\n-1\n0,Caro-exact\n"),
        ("PW[7 up]", "\n7 up\n-1\n"),
    ] {
        let sgf = format!("{ROOT}{header};B[hh]C[0ms])\n");
        let psq = convert(&folder, &sgf, "psq").printed();
        assert_eq!(psq, format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{trailer}"));
        assert_eq!(convert(&folder, psq, "sgf").printed(), sgf);
    }
}

#[test]
fn json_lines_hold_any_game_and_self_play_comes_back_as_it_was() {
    let folder = Folder::new();
    let sgf = format!("{ROOT}PB[\"A\"]EV[Cup];B[hh];W[ig])\n");
    let line = convert(&folder, &sgf, "jsonl").printed();
    assert_eq!(
        line.trim(),
        r#"{"version":1,"rule":null,"width":15,"height":15,"opening":"h8i9","positions":[],"result":null,"black":"\"A\"","event":"Cup"}"#
    );
    assert_eq!(convert(&folder, line, "sgf").printed(), sgf);

    for out in ["a.games", "a.sgf", "a.jsonl"] {
        folder.shisan(&format!("selfplay --games 2 --size 9 --nodes 50 --out {out}")).printed();
        assert_eq!(
            folder.shisan(&format!("solve {out} --move 2 --nodes 9")).printed().lines().count(),
            2
        );
    }
    for file in ["a.games", "a.sgf"] {
        let converted = folder.shisan(&format!("convert {file} --to jsonl")).expect_exit(true);
        assert_eq!(converted, (folder.read("a.jsonl"), String::new()));
    }
}
