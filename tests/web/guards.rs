//! What the server refuses, and how it starts and stops.

use std::fs;

use serde_json::json;

use crate::server::{Server, play, position};

fn status(server: &Server, head: &str) -> u16 {
    server.response(head).split(' ').nth(1).unwrap().parse().unwrap()
}

#[test]
fn every_file_of_the_page_is_served_and_nothing_else() {
    let server = Server::start();
    let get = |path: &str| format!("GET {path} HTTP/1.1\r\nHost: {}", server.host);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/toolbox/web/static");
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.is_file()) {
        let name = path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
        let response = server.response(&get(&format!("/{name}")));
        let served = response.ends_with(&fs::read_to_string(&path).unwrap());
        assert_eq!(served, !name.ends_with(".d.ts") && !name.ends_with(".ftl"), "{name}");
        if let Some(stem) = name.strip_suffix(".ftl") {
            assert_eq!(status(&server, &get(&format!("/{stem}.json"))), 200, "{name}");
        }
    }
    assert!(server.response(&get("/?x")).contains("Content-Security-Policy: default-src 'self'"));
    for path in ["/Cargo.toml", "/../Cargo.toml", "/static/main.js", "//main.js"] {
        assert_eq!(status(&server, &get(path)), 404, "{path}");
    }
}

#[test]
fn head_is_answered_and_a_wrong_method_is_told_the_right_ones() {
    let server = Server::start();
    let ask = |start: &str| server.response(&format!("{start} HTTP/1.1\r\nHost: {}", server.host));
    for path in ["/", "/none.js", "/api/quit"] {
        let whole = ask(&format!("GET {path}"));
        let (head, body) = whole.split_once("\r\n\r\n").unwrap();
        assert!(!body.is_empty());
        assert_eq!(ask(&format!("HEAD {path}")), format!("{head}\r\n\r\n"));
    }
    for (start, allowed) in [("GET /api/quit", "POST"), ("POST /", "GET, HEAD")] {
        let response = ask(start);
        assert!(response.starts_with("HTTP/1.1 405"), "{response}");
        assert!(response.contains(&format!("\r\nAllow: {allowed}\r\n")), "{response}");
    }
}

#[test]
fn conflicting_headers_are_refused() {
    let server = Server::start();
    for (more, expected) in [
        ("host: other.example", 400),
        ("Content-Length: 0\r\nContent-Length: 1", 400),
        ("Content-Length: 0\r\nContent-Length: 0", 200),
    ] {
        let head = format!("GET / HTTP/1.1\r\nHost: {}\r\n{more}", server.host);
        assert_eq!(status(&server, &head), expected, "{more}");
    }
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let server = Server::start();
    let host = &server.host;
    for headers in [
        "Accept: */*".to_owned(),
        "Host: other.example".to_owned(),
        "Host: localhost.other.example:80".to_owned(),
        format!("Host: {host}\r\nOrigin: http://other.example"),
        format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"),
        format!("Host: {host}\r\nOrigin: null"),
    ] {
        assert_eq!(
            status(&server, &format!("POST /api/quit HTTP/1.1\r\n{headers}")),
            403,
            "{headers}"
        );
    }
    let own = "GET / HTTP/1.1\r\nHost: localhost:9000\r\nOrigin: http://localhost:9000";
    assert_eq!(status(&server, own), 200);
}

#[test]
fn requests_are_bounded_and_checked() {
    let server = Server::start();
    let post =
        |rest: &str| format!("POST /api/position HTTP/1.1\r\nHost: {}\r\n{rest}", server.host);
    assert_eq!(status(&server, &post("Content-Length: 4194305")), 413);
    assert_eq!(status(&server, &post("Content-Length: 1000000000000000")), 413);
    assert_eq!(status(&server, &post("Transfer-Encoding: chunked")), 411);
    assert_eq!(status(&server, &post(&format!("Cookie: {}", "x".repeat(100_000)))), 431);
    assert_eq!(status(&server, &post("Content-Length: 1\r\n\r\n{")), 400);
    assert_eq!(status(&server, "hello"), 400);
    let long = json!({ "position": position("freestyle", 15, "h8"), "ms": 60_001 });
    assert_eq!(server.ask("search", long)["error"], "a search takes at most 60000 ms");
}

#[test]
fn searches_are_counted_and_end_with_their_connection() {
    let server = Server::start();
    let question =
        |ms| json!({ "position": position("freestyle", 15, "h8 h7"), "ms": ms, "lines": 2 });
    let mut searches: Vec<_> =
        (0..4).map(|_| server.post("search", &question(60_000).to_string())).collect();
    for search in &mut searches {
        assert!(search.next().unwrap()["lines"].is_array());
    }
    assert_eq!(server.ask("search", question(1))["problem"]["cause"]["code"], "busy");
    drop(searches);
    assert!((0..10).any(|_| server.ask("search", question(1))["lines"].is_array()));
}

#[test]
fn a_busy_port_gets_another_unless_it_was_asked_for() {
    let (first, second) = (Server::with(&[]), Server::with(&[]));
    assert_ne!(first.host, second.host);
    let (_, port) = first.host.split_once(':').unwrap();
    let refused = play(&["--port", port]).output().unwrap();
    assert!(!refused.status.success());
    assert!(String::from_utf8_lossy(&refused.stderr).contains(&format!("port {port} is in use")));
}

#[test]
fn quit_ends_the_process() {
    let mut server = Server::start();
    assert_eq!(server.ask("quit", json!({}))["done"], true);
    assert!(server.child.wait().unwrap().success());
}
