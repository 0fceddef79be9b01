//! A running `shisan play`, and a plain client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

pub fn play(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
    command.args(["play", "--no-open"]).args(arguments);
    // Away from the games of whoever runs the tests.
    command.envs(["HOME", "USERPROFILE"].map(|name| (name, env!("CARGO_TARGET_TMPDIR"))));
    command
}

/// A position in which `moves`, set apart by spaces, were played.
pub fn position(rule: &str, side: usize, moves: &str) -> Value {
    let moves: Vec<&str> = moves.split_whitespace().collect();
    json!({ "rule": rule, "width": side, "height": side, "stones": {}, "first": "black", "moves": moves })
}

pub struct Server {
    pub child: Child,
    /// Such as `127.0.0.1:5555`.
    pub host: String,
}

impl Server {
    pub fn start() -> Server {
        Server::with(&["--port", "0"])
    }

    pub fn with(arguments: &[&str]) -> Server {
        Server::of(&mut play(arguments))
    }

    pub fn of(command: &mut Command) -> Server {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let host = line.split('/').nth(2).expect("an address").to_owned();
        Server { child, host }
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        socket.write_all(request.as_bytes()).unwrap();
        socket
    }

    /// The whole response to a request line and its headers.
    pub fn response(&self, head: &str) -> String {
        let mut response = String::new();
        self.send(&format!("{head}\r\n\r\n")).read_to_string(&mut response).unwrap();
        response
    }

    /// The lines of an answer, as they come.
    pub fn post(&self, route: &str, body: &str) -> impl Iterator<Item = Value> + use<> {
        let (host, length) = (&self.host, body.len());
        let head =
            format!("POST /api/{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}");
        let lines = BufReader::new(self.send(&format!("{head}\r\n\r\n{body}"))).lines();
        (lines.map(Result::unwrap).skip_while(|line| !line.is_empty()).skip(1))
            .map(|line| serde_json::from_str(&line).unwrap())
    }

    /// The first line of an answer.
    pub fn ask(&self, route: &str, question: Value) -> Value {
        self.post(route, &question.to_string()).next().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
