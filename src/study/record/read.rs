//! The one way in: which format a file has, and its games one at a time.

use std::io::{BufReader, Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;

use super::encoding::{Decoding, Encoding, SAMPLE_BYTES};
use super::log::{Log, Parser, single};
use super::selfplay::{compact, jsonl};
use super::text::{self, Text};
use super::{Format, Record, bdt, contest, list, pdb, playok, psq, renlib, rif, sgf, yixin};
use crate::error::Error;
use crate::game::{Rule, Size};
use crate::study::input::read_all;
use crate::study::problem::Cause;

/// gzip's two magic bytes, and its only method.
const GZIP: &[u8] = b"\x1f\x8b\x08";

type Stream<'a> = Box<dyn Read + 'a>;

/// What applies where a file does not say. The default is freestyle on 15x15.
///
/// [`open()`] has an example.
#[derive(Clone, Copy, Debug)]
pub struct Defaults {
    /// The rule of a game that names none.
    pub rule: Rule,
    /// The board of a game that names none.
    pub size: Size,
}

impl Default for Defaults {
    fn default() -> Defaults {
        Defaults { rule: Rule::Freestyle, size: Size::default() }
    }
}

/// A file whose format is known.
///
/// [`open()`] has an example.
pub struct Source<'a>(Content<'a>);

enum Content<'a> {
    Compact(Stream<'a>),
    Rif(Stream<'a>, Decoding),
    Library(Vec<u8>, Decoding),
    Pdb(Vec<u8>, Decoding),
    BinaryPos(Vec<u8>),
    Text(Text, Layout),
}

#[derive(Clone, Copy)]
enum Layout {
    List,
    Psq,
    Sgf,
    Jsonl,
    Sav,
    Contest,
    PlayOk,
    Bdt,
}

/// Opens a file of games in any format, gzipped or not. The content alone tells which.
/// `named` is the encoding of a file that is not in UTF-8; without it, that is guessed.
///
/// ```
/// use shisan::record::{self, Defaults, Format};
/// use shisan::{Rule, Size};
///
/// let mut source = record::open("h8i9\nh8h8\ng7\n".as_bytes(), None)?;
/// assert_eq!(source.format(), Some(Format::Pos));
/// let games = Vec::from_iter(source.games(Defaults { rule: Rule::Renju, size: Size::default() }));
/// // A bad game is an error, and the rest still follow.
/// assert!(games[1].is_err() && games[2].as_ref().is_ok_and(|game| game.rule() == Rule::Renju));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn open<'a>(input: impl Read + 'a, named: Option<Encoding>) -> Result<Source<'a>, Error> {
    let (mut head, mut input) = peek(Box::new(input))?;
    if head.starts_with(GZIP) && !yixin::is_pos(&head) {
        (head, input) =
            peek(Box::new(MultiGzDecoder::new(input))).context("its gzip is damaged")?;
    }
    Ok(Source(if compact::is_compact(&head) {
        Content::Compact(input)
    } else if let Some(decoding) = rif::recognise(&head, named) {
        Content::Rif(Box::new(rif::decoded(input, decoding)), decoding)
    } else {
        identify(read_all(input)?, named)?
    }))
}

/// The start of a stream, and the whole of it.
fn peek(mut input: Stream) -> Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    input.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut head)?;
    // A terminal that has given its end of file would wait for another.
    let rest = input.take(if head.len() < SAMPLE_BYTES { 0 } else { u64::MAX });
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

fn identify<'a>(bytes: Vec<u8>, named: Option<Encoding>) -> Result<Content<'a>> {
    if renlib::is_library(&bytes) {
        let decoding = renlib::decoding(&bytes, named);
        return Ok(Content::Library(bytes, decoding));
    }
    if pdb::is_pdb(&bytes) {
        let decoding = pdb::decoding(&bytes, named);
        return Ok(Content::Pdb(bytes, decoding));
    }
    let text = text::decode(&bytes, named);
    let layout = layout(&text.string);
    // A pos file's first byte counts its moves, and may happen to be white space before a text.
    if yixin::is_pos(&bytes) && !(bytes[0].is_ascii_whitespace() && layout.is_ok()) {
        return Ok(Content::BinaryPos(bytes));
    }
    Ok(Content::Text(text, layout?))
}

/// The format that starts first in a text. What stands before it is a title.
fn layout(text: &str) -> Result<Layout> {
    let mut lines = text::lines(text).map(|(line, _)| line).peekable();
    let has_remark = lines.peek().is_some_and(|line| line.starts_with('#'));
    let first = lines.find(|line| !line.starts_with('#')).unwrap_or_default();
    if has_remark && (first.is_empty() || list::starts_with_move(first)) {
        return Ok(Layout::List);
    }
    let starts = [
        (psq::find(text), Layout::Psq),
        (sgf::find(text), Layout::Sgf),
        (contest::find(text), Layout::Contest),
        (jsonl::find(text), Layout::Jsonl),
    ];
    let found = earliest(starts);
    // These are known by less, and another format's comment may well quote them.
    let above = found.map_or(text, |(start, _)| &text[..start]);
    let starts = [(playok::find(above), Layout::PlayOk), (bdt::find(above), Layout::Bdt)];
    let found = earliest(starts).or(found);
    let title = found.map_or(first, |(start, _)| &text[..start]);
    let is_binary = title.contains(|c: char| c.is_ascii_control() && !c.is_whitespace());
    ensure!(
        !is_binary,
        Cause::UnknownFormat
            .saying("it is not a text file, nor a game record in a known binary format")
    );
    Ok(match found {
        Some((_, layout)) => layout,
        None if yixin::is_sav(text) => Layout::Sav,
        None if list::title_lines(text).is_some() => Layout::List,
        None => {
            bail!(Cause::UnknownFormat.saying(format_args!(
                "it is not a game record in a known format; it begins {}",
                text::excerpt(first)
            )))
        }
    })
}

fn earliest<const N: usize>(starts: [(Option<usize>, Layout); N]) -> Option<(usize, Layout)> {
    let found = starts.into_iter().filter_map(|(start, layout)| Some((start?, layout)));
    found.min_by_key(|&(start, _)| start)
}

impl Source<'_> {
    /// Its format, if that is one of those that we write.
    pub fn format(&self) -> Option<Format> {
        match self.0 {
            Content::Library(..) => Some(Format::Lib),
            Content::Text(_, Layout::List) => Some(Format::Pos),
            Content::Text(_, Layout::Psq) => Some(Format::Psq),
            Content::Text(_, Layout::Sgf) => Some(Format::Sgf),
            Content::Text(_, Layout::Jsonl) => Some(Format::Jsonl),
            _ => None,
        }
    }

    #[cfg(feature = "toolbox")]
    pub(crate) fn sgf(&self) -> Option<&Text> {
        if let Content::Text(text, Layout::Sgf) = &self.0 { Some(text) } else { None }
    }

    /// How its text is read, if it has any. The caller shows its [warning](Decoding::warning).
    pub(crate) fn decoding(&self) -> Option<Decoding> {
        match &self.0 {
            Content::Compact(_) | Content::BinaryPos(_) => None,
            Content::Rif(_, decoding)
            | Content::Library(_, decoding)
            | Content::Pdb(_, decoding) => Some(*decoding),
            Content::Text(text, _) => Some(text.decoding),
        }
    }

    /// What to tell the user if its text may have been misread, as when its encoding was guessed.
    pub fn warning(&self) -> Option<String> {
        self.decoding()?.warning("the option `encoding`")
    }

    /// Its games, one at a time.
    pub fn games(&mut self, defaults: Defaults) -> Games<'_> {
        let encoding = self.decoding().map(|decoding| decoding.encoding);
        let code_page = encoding.filter(|encoding| encoding.is_code_page());
        let (format, mut log) = (self.format(), Log::default());
        let parser = match &mut self.0 {
            Content::Compact(input) => compact::parser(BufReader::new(input)),
            Content::Rif(input, _) => rif::parser(BufReader::new(input)),
            Content::Library(bytes, decoding) => single(|log| renlib::read(bytes, *decoding, log)),
            Content::Pdb(bytes, decoding) => pdb::parser(bytes, *decoding),
            Content::BinaryPos(bytes) => single(|_| yixin::read_pos(bytes)),
            Content::Text(text, layout) => {
                if text.had_zeros {
                    let warning = "its zero bytes were skipped; if it is UTF-16 without a BOM, \
                        letters outside ASCII are misread, so name its encoding as utf-16le or utf-16be";
                    log.warnings.push(Cause::Garbled.saying(warning));
                }
                match layout {
                    Layout::List => list::parser(&text.string, defaults.size),
                    Layout::Psq => psq::parser(&text.string),
                    Layout::Sgf => sgf::parser(text, defaults),
                    Layout::Jsonl => jsonl::parser(&text.string),
                    Layout::Sav => single(|_| yixin::read_sav(&text.string)),
                    Layout::Contest => contest::parser(&text.string),
                    Layout::PlayOk => playok::parser(&text.string),
                    Layout::Bdt => bdt::parser(&text.string),
                }
            }
        };
        Games { parser, log, defaults, code_page, format }
    }
}

/// The games of a file. A bad one is an error that names its place, and the others still follow.
///
/// [`open()`] has an example.
pub struct Games<'a> {
    parser: Parser<'a>,
    pub(super) log: Log,
    pub(super) defaults: Defaults,
    code_page: Option<Encoding>,
    format: Option<Format>,
}

impl Games<'_> {
    /// What was repaired, guessed or left out since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.take_coded_warnings().iter().map(|warning| format!("{warning:#}")).collect()
    }

    /// The same warnings, with their causes and places.
    pub(crate) fn take_coded_warnings(&mut self) -> Vec<anyhow::Error> {
        std::mem::take(&mut self.log.warnings)
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.log.game += 1;
        let record = (self.parser)(&mut self.log)?;
        let (code_page, default_rule) = (self.code_page, self.defaults.rule);
        let record =
            record.map(|record| Record { code_page, format: self.format, default_rule, ..record });
        Some(record.map_err(|error| self.log.placed(error).into()))
    }
}
