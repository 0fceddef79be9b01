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
fn no_report_has_an_engines_words_or_its_command_line() {
    let folder = Folder::with("book", "h8");
    let engines = ["crash key=secret", r"say=C:\secret\x.py", "refuse /home/secret", "weak"];
    let arguments = "--games 2 --openings book --keep-going --info key=secret --out run";
    folder.mock_match(&engines, arguments).printed();
    folder.shisan("results run --html a.html --csv a.csv --pgn a.pgn").printed();
    for name in ["a.html", "a.csv", "a.pgn"] {
        let report = folder.read(name);
        for private in ["cheese", "secret", "x.py", "unsupported size", "mock::engine", "INFO"] {
            assert!(!report.contains(private), "{name} has {private}");
        }
        for public in ["crashed with exit", "printed some text in place of a move", " #4"] {
            assert_contains(&report, public);
        }
    }
    let (_, forfeits) = folder.shisan("results run --forfeits").expect_exit(true);
    for private in ["! out of [cheese]", r"< C:\secret\x.py"] {
        assert_contains(&forfeits, private);
    }
}

#[test]
fn nor_has_the_report_of_an_older_folder() {
    let folder = Folder::new();
    let manifest = include_str!("fixtures/match-v1/match.json")
        .replace("./new", "python3 /home/secret/bot.py --key secret")
        .replace(r#""new""#, r#""python3 bot.py --key secret""#);
    let games = include_str!("fixtures/match-v1/games.sgf")
        .replace("[new]", "[python3 bot.py --key secret]")
        .replace("status: 3", r#"status: 3, after "no "/home/secret" here""#)
        .replace(r#""crash","#, r#""crash","last_lines":["! /home/secret"\],"#);
    folder.write("match.json", manifest);
    folder.write("games.sgf", games);
    folder.shisan("results . --html a.html --csv a.csv --pgn a.pgn").printed();
    for report in ["a.html", "a.csv", "a.pgn"].map(|name| folder.read(name)) {
        assert!(!report.contains("secret"), "{report}");
        assert_contains(&report, "python3 bot.py");
        assert_contains(&report, "white crashed with exit status: 3");
    }
}

#[test]
fn wide_names_keep_the_columns_and_tied_pairs_have_no_interval() {
    let folder = Folder::with("book", "h8");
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
    let folder = Folder::with("gate", "");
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
    let last = std::iter::repeat_with(|| get("/news/1", address))
        .find(|news| news.contains(r#""is_last":true"#));
    assert_contains(&last.unwrap(), r#""played":4,"#);
    assert!(runner.wait().unwrap().success());
}
