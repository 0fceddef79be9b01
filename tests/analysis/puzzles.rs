use super::{assert_refused, json, run};

/// One puzzle of each kind, as version 1 wrote them.
const FIXTURE: &str = include_str!("puzzles-1.sgf");

/// The value of each property of this name, in order.
fn values<'a>(sgf: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!("]{name}[");
    sgf.split(&start).skip(1).filter_map(|rest| rest.split(']').next()).collect()
}

/// What `shisan verify` says of the proofs that the puzzles rest on.
fn assert_verified(puzzles: &str) {
    let checked = run("puzzles --check - --out -", puzzles);
    assert!(checked.succeeded, "{}", checked.errors);
    let count = values(puzzles, "XZ").len();
    assert!(checked.errors.contains(&format!("puzzles proven: {count},")), "{}", checked.errors);
    let verdicts = json("verify -", &checked.out);
    assert!(verdicts.len() >= count && verdicts.iter().all(|one| one["verdict"] == "valid"));
}

#[test]
fn self_play_gives_the_same_proven_puzzles_on_any_number_of_jobs() {
    let made = |jobs| run(&format!("puzzles --count 1 --jobs {jobs}"), "");
    let (one, two) = (made(1), made(2));
    assert!(one.succeeded && one.errors.contains("puzzles: 1 from"), "{}", one.errors);
    assert_eq!(one.out, two.out);
    assert_verified(&one.out);
}

#[test]
fn version_1_is_read_and_its_puzzles_are_found_again() {
    assert_verified(FIXTURE);
    let kinds = |sgf| -> Vec<&str> {
        values(sgf, "XZ").iter().filter_map(|value| value.split(' ').nth(1)).collect()
    };
    assert_eq!(kinds(FIXTURE), ["vcf", "vct", "foul", "defence"]);
    let found = run("puzzles -", &FIXTURE.repeat(2));
    assert_eq!(kinds(&found.out), kinds(FIXTURE), "each once: {}", found.errors);
    assert_eq!(kinds(&run("puzzles - --kind foul,defence --count 1", FIXTURE).out), ["foul"]);
}

#[test]
fn a_false_puzzle_fails_its_check() {
    let puzzle = |kind, moves| format!("(;SZ[15]XZ[1 {kind} 900]AB[gh][hh][ih]AW[aa][ca]{moves})");
    for (kind, moves, cause) in [
        ("vcf", "PL[B](;B[fh]TE[1])(;B[oo]TE[1])", "o1 is not shown to win against"),
        ("vct", "PL[W];W[fh]TE[1]", "no win is found"),
        ("defence", "PL[W];W[fh]TE[1]", "j8 is not shown to lose"),
        ("defence", "PL[W];W[oo]TE[1]", "o1 is not shown to hold"),
        ("vcf", "PL[B]", "it has no right move"),
        ("new-kind", "PL[B];B[fh]TE[1]", "not a puzzle from `shisan puzzles`"),
    ] {
        assert_refused("puzzles --check -", &puzzle(kind, moves), cause);
    }
}

#[test]
fn a_win_that_anyone_sees_is_no_puzzle() {
    let ran = run("puzzles -", "h8a1i8a3j8a5k8a7l8");
    assert!(ran.succeeded && ran.out.is_empty() && ran.errors.contains("no puzzle was found"));
    assert_refused("puzzles --kind foul", "", "only --rule renju has fouls");
    assert_refused("puzzles - --rule renju,caro", "h8", "take one --rule");
}
