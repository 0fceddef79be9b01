//! The little HTTP that the page needs: one bounded request on each connection.
//!
//! Owning the socket lets a search end the moment its tab closes.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::engine::search::Stop;
use crate::study::requests::Reply;

const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
/// For a whole request to arrive, and for each write.
const PATIENCE: Duration = Duration::from_secs(10);
const LINGER: Duration = Duration::from_secs(1);

const JSON_LINES: &str = "application/x-ndjson";
const COMMON_HEADERS: &str = "Connection: close\r\n\
    Cache-Control: no-store\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Content-Security-Policy: default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'\r\n";

/// Why a request gets no proper answer: a status line and a message.
pub(super) struct Refusal(pub(super) &'static str, pub(super) String);

impl Refusal {
    const METHOD: &str = "405 Method Not Allowed";

    /// Its message is the list of `allowed` methods.
    pub(super) fn method(allowed: &str) -> Refusal {
        Refusal(Refusal::METHOD, allowed.into())
    }

    pub(super) fn bad_request(message: impl ToString) -> Refusal {
        Refusal("400 Bad Request", message.to_string())
    }

    pub(super) fn not_found() -> Refusal {
        Refusal("404 Not Found", "there is no such page".into())
    }
}

pub(super) struct Head {
    pub(super) method: String,
    /// Without its query.
    pub(super) path: String,
    headers: Vec<(String, String)>,
}

impl Head {
    pub(super) fn header(&self, name: &str) -> Option<&str> {
        let (_, value) = self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// Two parties that each believed another of two values would disagree on the request.
    fn check(&self) -> Result<(), Refusal> {
        for name in ["Host", "Origin", "Content-Length"] {
            let mut values = self.headers.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
            if values.any(|(_, value)| Some(&**value) != self.header(name)) {
                return Err(Refusal::bad_request(format!("its {name} headers conflict")));
            }
        }
        Ok(())
    }

    fn of(request: &httparse::Request) -> Head {
        let target = request.path.unwrap_or_default();
        Head {
            method: request.method.unwrap_or_default().to_owned(),
            path: target.split_once('?').map_or(target, |(path, _)| path).to_owned(),
            headers: (request.headers.iter())
                .map(|header| (header.name.into(), String::from_utf8_lossy(header.value).into()))
                .collect(),
        }
    }
}

pub(super) struct Connection {
    socket: TcpStream,
    /// What has been read and not yet used.
    received: Vec<u8>,
    deadline: Instant,
    /// Whether the request is a `HEAD`, whose response has no body.
    is_head: bool,
}

impl Connection {
    pub(super) fn new(socket: TcpStream) -> io::Result<Connection> {
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let deadline = Instant::now() + PATIENCE;
        Ok(Connection { socket, received: Vec::new(), deadline, is_head: false })
    }

    /// `None` if no request comes: browsers open connections ahead of need.
    pub(super) fn read_head(&mut self) -> Result<Option<Head>, Refusal> {
        while self.receive() {
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            let parsed = request.parse(&self.received).map_err(Refusal::bad_request)?;
            if let httparse::Status::Complete(length) = parsed {
                let head = Head::of(&request);
                self.received.drain(..length);
                self.is_head = head.method == "HEAD";
                return head.check().map(|()| Some(head));
            }
            if self.received.len() > MAX_HEAD_BYTES {
                let message = format!("the headers are over {} KiB", MAX_HEAD_BYTES >> 10);
                return Err(Refusal("431 Request Header Fields Too Large", message));
            }
        }
        Ok(None)
    }

    pub(super) fn read_body(&mut self, head: &Head, most: usize) -> Result<Vec<u8>, Refusal> {
        if head.header("Transfer-Encoding").is_some() {
            return Err(Refusal("411 Length Required", "send a Content-Length".into()));
        }
        let length: usize = (head.header("Content-Length").unwrap_or("0").parse())
            .map_err(|_| Refusal::bad_request("the Content-Length is not a length"))?;
        if length > most {
            let message = format!("the request is over {} MiB", most >> 20);
            return Err(Refusal("413 Content Too Large", message));
        }
        while self.received.len() < length {
            if !self.receive() {
                return Err(Refusal::bad_request("the body is shorter than its Content-Length"));
            }
        }
        Ok(self.received.drain(..length).collect())
    }

    /// Whether more bytes came before the deadline.
    fn receive(&mut self) -> bool {
        let left = self.deadline.saturating_duration_since(Instant::now());
        let mut chunk = [0; 8192];
        let count = (self.socket.set_read_timeout(Some(left)))
            .and_then(|()| self.socket.read(&mut chunk))
            .unwrap_or(0);
        self.received.extend_from_slice(&chunk[..count]);
        count > 0
    }

    pub(super) fn respond(&mut self, media_type: &str, body: &str) {
        self.write("200 OK", format!("Content-Type: {media_type}\r\n"), body);
    }

    /// A client that has gone needs no answer, so a failed write is no error here.
    fn write(&mut self, status: &str, mut head: String, body: &str) {
        head += &format!("Content-Length: {}\r\n", body.len());
        let body = if self.is_head { "" } else { body };
        let response = format!("HTTP/1.1 {status}\r\n{head}{COMMON_HEADERS}\r\n{body}");
        let _ = self.socket.write_all(response.as_bytes());
    }

    pub(super) fn refuse(&mut self, Refusal(status, mut message): Refusal) {
        let mut head = format!("Content-Type: {JSON_LINES}\r\n");
        if status == Refusal::METHOD {
            head += &format!("Allow: {message}\r\n");
            message += " is allowed here, and no other method";
        }
        self.write(status, head, &format!("{}\n", json!({ "error": message })));
        // Closing with input unread would reset the connection, and lose the message.
        let _ = self.socket.shutdown(Shutdown::Write);
        self.deadline = Instant::now() + LINGER;
        while self.receive() {
            self.received.clear();
        }
    }

    /// Answers with the lines of JSON that `answer` sends.
    pub(super) fn stream(&mut self, answer: impl FnOnce(&Reply)) {
        let mut socket = &self.socket;
        let head = format!("HTTP/1.1 200 OK\r\nContent-Type: {JSON_LINES}\r\n{COMMON_HEADERS}\r\n");
        if socket.write_all(head.as_bytes()).and(socket.set_read_timeout(None)).is_err() {
            return;
        }
        let stop = Stop::default();
        thread::scope(|scope| {
            scope.spawn(|| {
                let _ = io::copy(&mut socket.take(MAX_HEAD_BYTES as u64), &mut io::sink());
                stop.raise();
            });
            let _hang_up = HangUp(socket);
            answer(&Reply { write: &|bytes| { socket }.write_all(bytes), stop: &stop });
        });
    }
}

/// Ends an answer even if it panics, and with it the thread that watches the client.
struct HangUp<'a>(&'a TcpStream);

impl Drop for HangUp<'_> {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}
