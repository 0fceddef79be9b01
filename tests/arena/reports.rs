//! The results as tables, as files to publish, and live.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use crate::support::{Folder, Run, assert_contains, wait_until};

#[test]
fn names_stay_text_in_every_report() {
    let folder = Folder::new();
    let names = ["--name", "=1+1", "--name", r#"</script>,"b""#];
    folder.mock_match(&["", "weak"], "--games 2 --jobs 1 --out run").args(names).printed();
    folder.shisan("results run --html a.html --csv a.csv --pgn a.pgn").printed();
    assert_contains(&folder.read("a.csv"), r#",'=1+1,"</script>,""b""",1,0,five,"#);
    assert_contains(
        &folder.read("a.pgn"),
        "[White \"</script>,\\\"b\\\"\"]\n[Black \"=1+1\"]\n[Result \"0-1\"]",
    );
    assert_contains(&folder.read("a.html"), r"\u003c/script>");
    assert_eq!(folder.read("a.html").matches("</script>").count(), 2);

    folder.shisan("results run --html a.html").printed();
    folder.shisan("results run --csv run/games.sgf").is_refused("it is the input");
}

#[test]
fn wide_names_keep_the_columns_and_tied_pairs_have_no_interval() {
    let folder = Folder::new();
    folder.write("book", "h8");
    let arguments = "--games 4 --draw-after 4 --openings book --name 五子棋 --name gomoku";
    let results = folder.mock_match(&["", ""], arguments).printed();
    let rests = ["五子棋", "gomoku"]
        .map(|name| results.lines().find_map(|line| line.strip_prefix(name)).unwrap());
    assert_eq!(rests[0].find('+'), rests[1].find('+'));
    assert_contains(&results, "Elo: +0.0");
    assert!(!results.contains("+/- 0.0"), "{results}");
}

#[test]
fn a_watcher_sees_the_games_under_way() {
    let folder = Folder::new();
    folder.write("gate", "");
    let mut command =
        folder.mock_match(&["gate=gate", "weak"], "--games 4 --jobs 1 --out run --watch");
    let mut runner = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut errors = BufReader::new(runner.stderr.take().unwrap()).lines();
    let url = errors.next().unwrap().unwrap();
    let address = url.split("http://").nth(1).unwrap().trim_end_matches('/');
    let get = |path: &str, host: &str| {
        let (mut socket, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
        write!(socket, "GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        socket.read_to_string(&mut answer).unwrap();
        answer
    };
    assert_contains(&get("/", address), "<h2>Standings</h2>");
    assert_contains(&get("/news/0", "other.example"), "403");
    wait_until(|| {
        let news = get("/news/0", address);
        news.contains(r#""played":2,"#) && news.contains(r#""under_way":[{"players""#)
    });
    std::fs::remove_file(folder.0.join("gate")).unwrap();
    assert!(runner.wait().unwrap().success());
}
