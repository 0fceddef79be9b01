//! From a file's bytes to text, whatever saved it.

use anyhow::{Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// How much of a file its encoding is guessed from.
const SAMPLE_BYTES: usize = 1 << 16;

/// Decodes UTF-8, UTF-16 or a guessed legacy encoding. Every line end becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let encoding = unicode_encoding(bytes).unwrap_or_else(|| guess_legacy_encoding(bytes));
    let text = decode_as(bytes, encoding);
    ensure!(!text.contains('\0'), "it is not a text file");
    Ok(text)
}

pub(super) fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> String {
    let text = encoding.decode(bytes).0;
    // DOS ends a file with Ctrl-Z, and each of several joined files may bring its own BOM.
    let text = text.trim_end_matches(['\0', '\x1a']).replace('\u{feff}', "");
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// The encoding, if it is beyond doubt.
pub(super) fn unicode_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    // Every format starts with ASCII, which UTF-16 pads with zeros.
    match bytes {
        [1..=u8::MAX, 0, ..] => Some(UTF_16LE),
        [0, 1..=u8::MAX, ..] => Some(UTF_16BE),
        _ => str::from_utf8(bytes).is_ok().then_some(encoding_rs::UTF_8),
    }
}

fn guess_legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&rest[..rest.len().min(SAMPLE_BYTES)], rest.len() <= SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Deny)
}

/// Makes foreign text safe for one line of a file or a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// The start of some bad input, for an error message.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 24;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => one_line(&text[..end]) + "...",
        None => one_line(text),
    }
}
