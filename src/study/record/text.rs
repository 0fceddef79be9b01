//! From a file's bytes to text, whatever saved it.

use super::encoding::{Decoding, Encoding};

pub(crate) struct Text {
    /// Every line ends in `\n`, and there are no zero bytes.
    pub(crate) string: String,
    pub(crate) decoding: Decoding,
    /// Whether there were zero bytes before its end, as in UTF-16 that lacks its BOM.
    pub(super) had_zeros: bool,
}

/// `named` is the encoding that the user has given, if any.
pub(crate) fn decode(bytes: &[u8], named: Option<Encoding>) -> Text {
    let mut decoding = Decoding::of_file(bytes, b"CA[", named);
    let text = decoding.decode(bytes);
    // DOS ends a file with Ctrl-Z, and each of several joined files may bring its own BOM.
    let text = text.trim_end_matches(['\0', '\x1a']);
    Text {
        string: with_unix_line_ends(text.replace(['\u{feff}', '\0'], "")),
        decoding,
        had_zeros: text.contains('\0'),
    }
}

pub(super) fn with_unix_line_ends(text: String) -> String {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// Each line that is neither blank nor the fence of a pasted block, trimmed, with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    text.lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty() && !line.starts_with("```"))
}

/// Those [`lines`] that hold more than separators, as which a spreadsheet saves an empty row.
pub(super) fn rows(text: &str) -> impl Iterator<Item = (&str, usize)> {
    lines(text).filter(|(line, _)| !line.chars().all(is_separator))
}

/// Where the first line that `is_wanted` starts.
pub(super) fn find_line(text: &str, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let before = text.split_inclusive('\n').take_while(|line| !is_wanted(line));
    Some(before.map(str::len).sum()).filter(|&start| start < text.len())
}

pub(super) fn count_lines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

/// What stands between numbers, whichever program or keyboard put it there. Quotes count too:
/// spreadsheets put them around a field or a line.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|' | '，' | '；' | '、')
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// A whole number as people and spreadsheets write one: `−3`, `３`, `3.0`, `3E+00`.
pub(super) fn integer(word: &str) -> Option<i32> {
    word.parse().ok().or_else(|| {
        let narrow = |c: char| match c {
            '\u{2212}' | '－' => '-',
            '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
            _ => c.to_ascii_uppercase(),
        };
        let word: String = word.chars().take(32).map(narrow).collect();
        // `1.000` may be a thousand, and `1.e2` a move with its number.
        if !word.contains("E+") {
            return word.strip_suffix(".0").unwrap_or(&word).parse().ok();
        }
        let number: f64 = word.parse().ok()?;
        (f64::from(number as i32) == number).then_some(number as i32)
    })
}

/// Makes foreign text safe for one line of a file or a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// The start of some bad input, for a message.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 24;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => one_line(&text[..end]) + "...",
        None => one_line(text),
    }
}
