//! `shisan suite`.

use std::process::Command;

use serde_json::Value;

use crate::mock;
use crate::support::{Folder, Run, assert_contains};

fn suite(folder: &Folder, file: &str, engines: &[&str], options: &str) -> Command {
    folder.write("suite.sgf", file);
    let mut command = folder.shisan(&format!("suite suite.sgf --tolerance-ms 60000 {options}"));
    command.args(engines.iter().map(|habits| mock::command(habits)));
    command
}

fn objects(printed: &str) -> Vec<Value> {
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn right_moves_wrong_moves_and_announcements_each_decide() {
    // One engine plays aa, and the other oo with a win.
    let file = "(;AB[hh]AW[ii]PL[B](;B[aa]TE[1])(;B[bb]))
        (;AB[hh]AW[ii](;B[aa]BM[1]))
        (;AB[hh]AW[ii](;B[aa];W[bb]C[Incorrect])(;B[oo];W[bb]C[Correct!]))
        (;B[hh];W[ii])
        (;B[hh];W[oo]BM[2];B[jj](;W[kk])(;W[aa]TE[1]))";
    let folder = Folder::new();
    let printed = suite(&folder, file, &["", "weak score=+M5"], "--json --jobs 2").printed();
    let mut rows = objects(&printed);
    let totals = rows.pop().unwrap();
    let row = |row: &Value| {
        let [one, other] = [0, 1].map(|engine| &row["engines"][engine]["solved"]);
        format!("{} {one} {other}", row["position"].as_str().unwrap())
    };
    assert_eq!(
        Vec::from_iter(rows.iter().map(row)),
        [
            "1 true false",
            "2 false true",
            "3 false true",
            "4 false true",
            "5/1 true false",
            "5/3 true false"
        ]
    );
    let total = |engine: usize, key| totals["engines"][engine][key].as_u64().unwrap();
    assert_eq!(
        [total(0, "solved"), total(0, "wins_announced"), total(1, "wins_announced")],
        [3, 0, 6]
    );
}

#[test]
fn each_position_goes_out_under_its_own_rule_with_its_stones_by_turns() {
    let file = "(;SZ[9]RU[renju]AB[ee][cc]AW[dd]PL[W])(;SZ[11:7]RU[caro]AB[bb]AW[cc]PL[B])";
    let folder = Folder::new();
    suite(&folder, file, &["log=heard"], "").printed();
    let heard = folder.read("heard");
    let said = |line: &&str| !line.starts_with("INFO") || line.starts_with("INFO rule");
    assert_eq!(
        Vec::from_iter(heard.lines().filter(said)).join(" "),
        "START 9 INFO rule 4 BOARD 4,4,2 3,3,1 2,2,2 DONE END \
        RECTSTART 11,7 INFO rule 8 BOARD 1,1,1 2,2,2 DONE END"
    );
}

#[test]
fn an_engine_that_fails_misses_that_position_alone() {
    let file =
        "(;XZ[1\u{a0}vcf 1400]AB[hh]AW[ii];B[aa]TE[1])(;XZ[1 vct 700]AB[hh]AW[jj];B[aa]TE[1])";
    let folder = Folder::new();
    let options = "--name sound --name frail --name blind";
    let (table, errors) =
        suite(&folder, file, &["", "crash", "say=7,7"], options).expect_exit(true);
    assert_contains(&errors, "position 2: frail crashed");
    assert_contains(&errors, "position 1: blind printed \"7,7\" in place of a legal move");
    let lines =
        Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    for line in [
        "solved, of 2 2 (100%) 0 ( 0%) 0 ( 0%)",
        "grade 3, of 1 1 (100%) 0 ( 0%) 0 ( 0%)",
        "failures 0 2 2",
    ] {
        assert!(lines.iter().any(|own| own == line), "{table}");
    }
}

#[test]
fn a_record_that_asks_nothing_is_named_and_the_rest_are_asked() {
    let file = "(;AB[aa:ea]AW[hh])(;RU[renju]AB[hh]PL[B])(;B[hh])";
    let (table, errors) = suite(&Folder::new(), file, &[""], "").expect_exit(false);
    assert_contains(&errors, "it sets no problem");
    assert_contains(&errors, "says that black is not to move");
    assert_contains(&table, "solved, of 1");
}

#[test]
fn our_engine_solves_a_position_by_announcing_its_win() {
    let folder = Folder::with("list", "j8h12m9h5m7g6\n");
    let mut command = folder.shisan("suite list --rule renju --nodes 100000 --json");
    let rows =
        objects(&command.arg(format!("\"{}\"", env!("CARGO_BIN_EXE_pbrain-shisan"))).printed());
    let result = &rows[0]["engines"][0];
    assert!(result["score"].as_str().unwrap().starts_with("+M"), "{result}");
    assert!(result["solved"] == true && result["solved_ms"] == result["announced_ms"], "{result}");
}
