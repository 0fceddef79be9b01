use super::{assert_refused, run};

fn picture(options: &str, game: &str) -> String {
    let ran = run(&format!("convert - --to svg {options}"), game);
    assert!(ran.succeeded, "{}", ran.errors);
    ran.out
}

/// The class, the place and the text of all that stands on the board.
fn groups(picture: &str) -> Vec<String> {
    let describe = |group: &str| {
        let parts: Vec<_> = group.split('"').collect();
        let text = group.split_once("</text>").and_then(|(start, _)| start.rsplit_once('>'));
        let place = parts[2].trim_start_matches("translate");
        let last = if group.contains(r#"class="last""#) { " last" } else { "" };
        format!("{}{place}{}{last}", parts[0], text.map_or("", |(_, text)| text))
    };
    picture.split(r#"<g class=""#).skip(1).map(describe).collect()
}

#[test]
fn a_game_is_numbered_and_a_pass_counts() {
    let game = "(;SZ[9]AW[aa];B[ee];W[];B[fe];W[ff])";
    assert_eq!(
        groups(&picture("", game)),
        ["white(0 0)", "black(4 4)1", "black(5 4)3", "white(5 5)4 last"]
    );
    assert_eq!(groups(&picture("--move 1 --no-numbers", game)), ["white(0 0)", "black(4 4) last"]);
}

#[test]
fn forbidden_points_are_crossed_and_labels_stay_text() {
    let game = "(;RU[renju]AB[gh][hh][if][ig]PL[B]LB[aa:<b>&][gh:A])";
    let drawn = groups(&picture("", game));
    for wanted in ["forbidden(8 7)", "note(0 0)&lt;b&gt;&amp;", "black(6 7)A"] {
        assert!(drawn.iter().any(|group| group == wanted), "{wanted} in {drawn:?}");
    }
}

#[test]
fn a_picture_shows_one_game_of_a_collection() {
    let games = "h8h8\na1\nb1c1\n";
    assert_eq!(groups(&picture("--game 2", games)), ["black(0 14)1 last"]);
    assert_refused("convert - --to svg --game 1", games, "left out");
    assert_refused("convert - --to svg --game 4", games, "ends with game 3");
    assert_refused("convert - --to svg", "a1\nb1c1\n", "pick one with --game");
    assert_refused("convert - --to svg --move 2", "a1", "past the game's 1 moves");
    assert_refused("convert - --to sgf --move 1", "a1", "are for --to svg");
    assert_refused("convert - --to svg --out game.png", "a1", "its name says .png");
}
