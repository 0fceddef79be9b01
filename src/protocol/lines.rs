//! Splits the input into lines, in bounded memory.

use std::io::{BufRead, Read};
use std::mem;

use anyhow::{Result, anyhow};

const MAX_LINE_BYTES: usize = 4096;
/// Its quoted comment may span lines, and the next line follows the closing quote at once.
pub(super) const COMMENT_COMMAND: &str = "yxedittextdatabase";
pub(super) const MAX_COMMENT_BYTES: usize = 1 << 16;

/// The lines that hold anything, trimmed. A line ends at CR, at LF or with the input. One that
/// is too long is an error as soon as it passes the limit, and its rest is dropped.
pub(super) struct Lines<R> {
    pub(super) input: R,
    at_start: bool,
    utf16: bool,
    dropping: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Lines<R> {
        Lines { input, at_start: true, utf16: false, dropping: false }
    }

    /// Input that fails has ended.
    fn byte(&mut self) -> Option<u8> {
        self.input.by_ref().bytes().next()?.ok()
    }

    fn raw_line(&mut self) -> Option<Result<Vec<u8>>> {
        let mut line = Vec::new();
        while let Some(byte) = self.byte() {
            match byte {
                b'\r' | b'\n' => {
                    self.dropping = false;
                    return Some(Ok(line));
                }
                _ if self.dropping => {}
                // Commands are ASCII, which UTF-16 only pads with zeros.
                0 if self.utf16 => {}
                b'"' if line.trim_ascii().eq_ignore_ascii_case(COMMENT_COMMAND.as_bytes()) => {
                    line.push(b' ');
                    line.extend(self.comment().unwrap_or_default());
                    return Some(Ok(line));
                }
                _ if line.len() == MAX_LINE_BYTES => {
                    self.dropping = true;
                    return Some(Err(anyhow!("the line is longer than {MAX_LINE_BYTES} bytes")));
                }
                _ => line.push(byte),
            }
            if line.len() == 2 && mem::take(&mut self.at_start) {
                self.utf16 = matches!(line[..], [0xff, 0xfe] | [0xfe, 0xff]);
                if self.utf16 {
                    line.clear();
                }
            }
        }
        (!line.is_empty()).then_some(Ok(line))
    }

    /// Reads on to the closing quote. Returns the comment in its quotes, unless it is too long.
    fn comment(&mut self) -> Option<Vec<u8>> {
        let (mut comment, mut is_escaped) = (vec![b'"'], false);
        loop {
            let byte = self.byte()?;
            if byte != 0 && comment.len() <= MAX_COMMENT_BYTES + 2 {
                comment.push(byte);
            }
            if byte == b'"' && !is_escaped {
                return (comment.len() <= MAX_COMMENT_BYTES + 2).then_some(comment);
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        // Editors leave a byte-order mark at the start of a file, and DOS a Ctrl-Z at its end.
        let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
        let text = |line: Vec<u8>| String::from_utf8_lossy(&line).trim_matches(is_padding).into();
        loop {
            match self.raw_line()?.map(text) {
                Ok(line) if String::is_empty(&line) => {}
                line => return Some(line),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader};

    use super::*;

    fn read(input: &[u8]) -> Vec<String> {
        Lines::new(input).map(|line| line.unwrap_or_else(|_| "too long".into())).collect()
    }

    #[test]
    fn every_way_of_saving_a_script_reads_alike() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            "\u{feff}START 15\r\nBEGIN\r\n".encode_utf16().flat_map(to_bytes).collect()
        };
        for input in [
            b"START 15\nBEGIN".to_vec(),
            b"START 15\rBEGIN\r\x1a".to_vec(),
            b"\xef\xbb\xbf START 15\t\r\n\r\n \r\nBEGIN\xc2\xa0\r\n".to_vec(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(read(&input), ["START 15", "BEGIN"], "{input:?}");
        }
    }

    #[test]
    fn a_long_line_is_one_error() {
        let longest = "x".repeat(MAX_LINE_BYTES);
        let input = format!("{longest}\n{longest}y\n{}\nEND", longest.repeat(5));
        assert_eq!(read(input.as_bytes()), [&longest, "too long", "too long", "END"]);
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        assert!(Lines::new(BufReader::new(io::repeat(b'x'))).next().unwrap().is_err());
    }
}
