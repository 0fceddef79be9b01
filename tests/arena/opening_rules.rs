//! Matches and preparation under the opening rules.

use crate::support::{Folder, Run, assert_contains};

const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-shisan");

#[test]
fn the_engine_plays_a_pair_under_every_rule_and_the_record_keeps_the_steps() {
    let folder = Folder::new();
    for rule in
        ["swap", "swap2", "pro", "long-pro", "rif", "yamaguchi", "soosyrv-8", "taraguchi-10"]
    {
        let options = format!(
            "match --opening-rule {rule} --games 2 --nodes 300 --draw-after 12 --out {rule} --json"
        );
        let results =
            folder.shisan(&options).args([ENGINE; 2].map(|path| format!("\"{path}\""))).json();
        assert_eq!((&results["played"], &results["forfeits"]), (&2.into(), &0.into()), "{rule}");
        let games = folder.read(&format!("{rule}/games.sgf"));
        assert_eq!(games.matches(&format!("XO[1 {rule} ")).count(), 2, "{games}");
    }
}

#[test]
fn the_report_says_who_took_each_step() {
    let folder = Folder::new();
    let engines = ["'say=7,7 8,8 9,7/4,4'", "weak 'say=6,6 5,9'"];
    folder.mock_match(&engines, "--opening-rule swap2 --games 1 --out run").printed();
    folder.shisan("results run --html a.html").printed();
    let page = folder.read("a.html");
    let data = page.rsplit_once("json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: serde_json::Value = data.parse().unwrap();
    let steps = data["leagues"][0]["games"][0]["steps"].as_array().unwrap().iter();
    let words = steps.map(|step| ["engine", "kind", "color", "stones"].map(|key| &step[key]));
    assert_eq!(
        serde_json::to_string(&Vec::from_iter(words)).unwrap(),
        r#"[[0,"place",0,3],[1,"add",1,3],[1,"place",1,5],[0,"swap",1,5]]"#
    );
}

#[test]
fn an_illegal_step_loses_and_is_named() {
    let folder = Folder::new();
    let arguments = "--opening-rule pro --games 2 --out run --json";
    assert_eq!(folder.mock_match(&["say=0,0", "say=0,0"], arguments).json()["forfeits"], 2);
    assert_contains(&folder.read("run/games.sgf"), "stone 1 must be on the centre");
}

#[test]
fn preparation_lists_distinct_fifths_in_order() {
    let folder = Folder::new();
    let page =
        folder.shisan("prepare h8h9h7h6 --opening-rule taraguchi-10 --nodes 20000 --json").json();
    let fifths = page["fifths"].as_array().unwrap();
    assert_eq!((fifths.len(), page["opening"].as_str()), (10, Some("Shogetsu")));
    assert!(fifths.is_sorted_by(|a, b| a["win_rate"].as_f64() >= b["win_rate"].as_f64()));
    let kind = |label: &str| (label.as_bytes()[0].abs_diff(b'h'), label[1..].to_owned());
    let kinds = fifths.iter().map(|fifth| kind(fifth["move"].as_str().unwrap()));
    assert_eq!(kinds.collect::<std::collections::HashSet<_>>().len(), 10);
    folder.shisan("prepare h8h9h12 --opening-rule rif").is_refused("inside the central 5x5");
}

#[test]
fn preparation_ranks_the_fourths_by_how_level_they_are() {
    let page = Folder::new().shisan("prepare h8h9h7 --opening-rule rif --nodes 2000 --json").json();
    let fourths = page["fourths"].as_array().unwrap();
    let leads = fourths.iter().map(|fourth| (fourth["win_rate"].as_f64().unwrap() - 0.5).abs());
    assert!(fourths.len() > 20 && leads.is_sorted_by(|a, b| *a <= b + 0.002), "{page}");
}
