//! The encoding of a file's text: named by the user, stated by the file, or guessed once.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Context, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::EncoderResult;

use crate::error::Error;
use crate::study::problem::Cause;

/// How much of a file its encoding is guessed from, past the ASCII that it starts with.
pub(super) const SAMPLE_BYTES: usize = 1 << 18;

/// An encoding of the WHATWG Encoding Standard, which is parsed from any of its labels.
///
/// ```
/// assert_eq!("cp932".parse::<shisan::record::Encoding>()?.to_string(), "Shift_JIS");
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Encoding = Encoding(encoding_rs::UTF_8);

    /// Whether it is neither UTF-8 nor UTF-16.
    pub(crate) fn is_code_page(self) -> bool {
        self.0.output_encoding() != encoding_rs::UTF_8
    }

    /// Fails at a character that it cannot hold. UTF-16 is written as UTF-8.
    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>> {
        let mut encoder = self.0.new_encoder();
        let room = encoder.max_buffer_length_from_utf8_without_replacement(text.len());
        let mut bytes = Vec::with_capacity(room.context("the text is too long")?);
        match encoder.encode_from_utf8_to_vec_without_replacement(text, &mut bytes, true).0 {
            EncoderResult::InputEmpty => Ok(bytes),
            EncoderResult::OutputFull => unreachable!("there is room for the worst case"),
            EncoderResult::Unmappable(c) => {
                let text =
                    format!("{self} has no {c} (U+{:04X}); name another encoding", u32::from(c));
                Err(Cause::Unencodable { encoding: self.to_string(), letter: c }.saying(text))
            }
        }
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Encoding, Error> {
        // The standard lacks these of Windows' and Python's names.
        let standard = match &*label.to_ascii_lowercase() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "latin-1" => "latin1",
            _ => label,
        };
        let known = encoding_rs::Encoding::for_label_no_replacement(standard.as_bytes());
        Ok(known.map(Encoding).with_context(|| {
            format!(
                "{label:?} is no known encoding; some are utf-8, gbk, big5, shift_jis, euc-kr, \
                 windows-1251 and windows-1252"
            )
        })?)
    }
}

impl Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.name())
    }
}

/// How the text of one file is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decoding {
    pub(crate) encoding: Encoding,
    is_guessed: bool,
    /// Whether a code page was named for text that is valid UTF-8.
    overrules_utf_8: bool,
    /// Whether some of the bytes so far were no text in that encoding.
    has_errors: bool,
}

impl Decoding {
    /// For a text file, which may state its encoding after `key`. A BOM and valid UTF-8 are
    /// trusted, so that one `named` serves old and new files together.
    pub(super) fn of_file(bytes: &[u8], key: &[u8], named: Option<Encoding>) -> Decoding {
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
            return Decoding::known(Encoding(encoding));
        }
        let guess = Decoding::guess(bytes);
        let is_utf_8 = guess.encoding == Encoding::UTF_8 && !bytes.is_ascii();
        let given = named.or_else(|| stated(bytes, key).filter(|stated| stated.is_code_page()));
        given.filter(|_| !is_utf_8).map_or(guess, Decoding::known)
    }

    /// For a binary file with many `texts` in one encoding. It takes only as many as a guess needs.
    /// A few short labels may be valid UTF-8 by chance, so `named` always holds.
    pub(crate) fn of_texts(
        texts: impl IntoIterator<Item = impl AsRef<[u8]>>,
        named: Option<Encoding>,
    ) -> Decoding {
        let mut sample = Vec::new();
        for text in texts.into_iter().filter(|text| !text.as_ref().is_ascii()) {
            sample.extend(text.as_ref().iter().chain(b"\n"));
            if sample.len() >= SAMPLE_BYTES {
                break;
            }
        }
        let guess = Decoding::guess(&sample);
        let Some(named) = named else { return guess };
        // A zero byte ends such a text, so it cannot be UTF-16.
        let encoding = Encoding(named.0.output_encoding());
        let overrules_utf_8 =
            encoding.is_code_page() && guess.encoding == Encoding::UTF_8 && !sample.is_empty();
        Decoding { overrules_utf_8, ..Decoding::known(encoding) }
    }

    fn known(encoding: Encoding) -> Decoding {
        Decoding { encoding, is_guessed: false, overrules_utf_8: false, has_errors: false }
    }

    fn guess(bytes: &[u8]) -> Decoding {
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], end == bytes.len());
        let encoding = Encoding(detector.guess(None, Utf8Detection::Allow));
        Decoding { is_guessed: true, ..Decoding::known(encoding) }
    }

    pub(crate) fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        let (text, has_errors) = self.encoding.0.decode_without_bom_handling(bytes);
        self.has_errors |= has_errors;
        text
    }

    /// What to say if the text may have been misread. `option` is how the user names an encoding.
    pub(crate) fn warning(&self, option: &str) -> Option<String> {
        let encoding = self.encoding;
        if self.overrules_utf_8 {
            return Some(format!(
                "it was read as {encoding}, though it is valid UTF-8; if its text looks wrong, \
                 convert it to SGF without {option} first"
            ));
        }
        let risk = match (self.is_guessed && encoding.is_code_page(), self.has_errors) {
            (false, false) => return None,
            (true, false) => format!("its encoding was guessed to be {encoding}"),
            (true, true) => format!(
                "its encoding was guessed to be {encoding}, and bytes that do not fit became \u{fffd}"
            ),
            (false, true) => format!("bytes that are not {encoding} became \u{fffd}"),
        };
        Some(format!("{risk}; if its text looks wrong, name the encoding with {option}"))
    }
}

/// The encoding whose label follows `key` near the start of a file.
fn stated(bytes: &[u8], key: &[u8]) -> Option<Encoding> {
    let head = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let start = head.windows(key.len()).position(|window| window == key)? + key.len();
    let label = head[start..].split(|byte| b"]\"'".contains(byte)).find(|part| !part.is_empty())?;
    encoding_rs::Encoding::for_label_no_replacement(label).map(Encoding)
}
