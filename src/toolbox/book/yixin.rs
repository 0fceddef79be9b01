//! The `.db` files of Yixin and Rapfi.

use std::io::{BufRead, BufReader, Read, Write};

use lz4_flex::frame::{FrameDecoder, FrameEncoder};

use super::entry::Entry;
use super::evaluation::{Bound, checked_score};
use super::key::{Diagram, coded_move};
use super::{Adder, Book, BookError, Evaluation, Result, Scope, Source};
use crate::game::{Color, Point, Rule, Score, Size};
use crate::study::record::{self, Decoding, Encoding};

const LZ4: &[u8] = b"\x04\x22\x4d\x18";
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const PASS: [u8; 2] = [0xff; 2];
/// The key and the record of the entry that names the encoding.
const HEADER: [&[u8]; 2] = [&[0; 3], b"\0\0\0\0\0charset=\"UTF-8\""];
/// The label, the value, and the depth with the bound. The text follows.
const FIGURES: usize = 5;
const LABELS: &str = "@BTXT@";
/// It ends the labels, and stands for a line end in the comment.
const BREAK: char = '\u{8}';
const NO_MARK: u8 = 0xff;
const BOUNDS: [Option<Bound>; 3] = [Some(Bound::Upper), Some(Bound::Lower), None];
const EXACT: i16 = 3;
/// Entries with this much text outside ASCII are held back, to guess the file's code page from.
const SAMPLE_BYTES: usize = 1 << 18;
const CUT_OFF: &str = "the file is cut off or damaged";

/// Whether a file that starts with `head` is one. Without LZ4 it has no magic, so its first entry must fit.
pub(crate) fn is_database(head: &[u8]) -> bool {
    is_compressed(head)
        || head == [0; 4]
        || matches!(*head, [_, _, _, ..4, length, 0, ..3, width @ ..=32, height, ..] if length % 2 == 1 && length > 1 && width == height)
}

pub(crate) fn fits_database(rule: Rule) -> bool {
    RULES.contains(&rule)
}

pub(super) fn is_compressed(head: &[u8]) -> bool {
    head.starts_with(LZ4)
}

/// A position's analysis in Yixin's terms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct YixinRecord {
    /// A mark, or else the result.
    pub(crate) label: Option<char>,
    /// `w` or `l`, for the side that has just moved.
    pub(crate) result: Option<char>,
    /// For the side to move.
    pub(crate) value: i16,
    pub(crate) depth: u32,
    /// 0 if there is no value, 1 if it is an upper bound, 2 if a lower one, and 3 if it is exact.
    pub(crate) bound: i16,
}

impl YixinRecord {
    pub(super) fn of(entry: &Entry, empty_points: usize) -> YixinRecord {
        let (analysis, mark) = (entry.analysis(), entry.notes().mark);
        let shown = analysis.shown(empty_points);
        let forced = shown.filter(|shown| shown.score.is_forced()).or(analysis.open_claim());
        let result = forced.map(|forced| if forced.score.is_loss() { 'w' } else { 'l' });
        // The label alone stands for a result of unknown length.
        let has_figure = |shown: &Evaluation| {
            mark.is_some() || shown.score.plies().is_none_or(|plies| plies < empty_points.max(1))
        };
        let estimate = analysis.value().or(analysis.estimate).filter(|_| !analysis.is_decided());
        let figure = shown.filter(has_figure).or(estimate);
        let bound = |own: Evaluation| BOUNDS.iter().position(|&bound| bound == own.bound);
        YixinRecord {
            label: mark.or(result),
            result,
            value: figure.map_or(0, |figure| figure.score.to_bits()),
            depth: figure.or(shown).map_or(0, |figure| figure.depth),
            bound: figure.and_then(bound).map_or(0, |index| index as i16 + 1),
        }
    }

    /// What the label `w` or `l` says of the side to move.
    pub(super) fn claimed(label: char, empty_points: usize) -> Option<Score> {
        match label {
            'w' => Some(Score::loss_in(empty_points)),
            'l' => Some(Score::win_in(empty_points)),
            _ => None,
        }
    }

    /// How many stones follow, if it is a result of known length.
    pub(crate) fn plies(self) -> Option<usize> {
        Score::from_bits(self.value).plies()
    }

    /// Of the side that has just moved, rounded down as Rapfi does.
    pub(super) fn win_rate(self) -> Option<String> {
        let rate = (-Score::from_bits(self.value)).win_rate();
        (self.bound == EXACT).then(|| format!("{}%", ((100.0 * rate) as u32).min(99)))
    }

    /// What Yixin-Board draws on the move that leads here. A result counts that move too.
    pub(crate) fn caption(self) -> String {
        match self.label {
            Some(result @ ('w' | 'l')) => {
                format!("{result}{}", self.plies().map_or("*".into(), |n| (n + 1).to_string()))
            }
            Some(mark) => mark.to_string(),
            None => self.win_rate().unwrap_or_default(),
        }
    }

    fn read(bytes: &[u8]) -> YixinRecord {
        let number =
            |at: usize| bytes.get(at..at + 2).map_or(0, |two| i16::from_le_bytes([two[0], two[1]]));
        let label = bytes.first().filter(|byte| byte.is_ascii_graphic());
        let label = label.map(|byte| char::from(byte.to_ascii_lowercase()));
        let (depth, bound) = ((number(3) >> 2).max(0) as u32, number(3) & EXACT);
        let result = label.filter(|label| matches!(label, 'w' | 'l'));
        YixinRecord { label, result, value: number(1), depth, bound }
    }

    fn to_entry(self, empty_points: usize) -> Entry {
        let (mut entry, score) = (Entry::default(), checked_score(self.value.into()));
        let imported =
            |score| Evaluation { depth: self.depth, ..Evaluation::new(score, Source::Import) };
        let bound = BOUNDS[(self.bound as usize + 2) % 3];
        let labelled = self.result.and_then(|label| YixinRecord::claimed(label, empty_points));
        // "At most a win" is no result.
        let valued = match score.plies().map(|plies| plies.min(empty_points)) {
            Some(plies) if score.is_win() && bound != Some(Bound::Upper) => {
                Some(Score::win_in(plies))
            }
            Some(plies) if score.is_loss() && bound != Some(Bound::Lower) => {
                Some(Score::loss_in(plies))
            }
            _ => None,
        };
        let agrees = |own: &Score| labelled.is_none_or(|other| other.is_win() == own.is_win());
        if let Some(claimed) = valued.filter(agrees).or(labelled) {
            entry.analysis_mut().learn(imported(claimed));
        }
        if self.bound != 0 && !score.is_forced() {
            entry.analysis_mut().learn(Evaluation { bound, ..imported(score) });
        }
        entry.notes_mut().mark = self.label.filter(|_| self.result.is_none());
        entry
    }
}

impl Adder<'_> {
    /// Takes in a file that [is one](is_database), and tells how its text was read. All of an old
    /// file is in one code page, which is guessed unless it is `named`.
    pub(crate) fn add_database(
        &mut self,
        mut input: impl BufRead,
        named: Option<Encoding>,
    ) -> Result<Decoding> {
        let mut input: Box<dyn Read + '_> = match is_compressed(input.fill_buf()?) {
            true => Box::new(BufReader::new(FrameDecoder::new(input))),
            false => Box::new(input),
        };
        let bad = |entry, count, fault| BookError::BadDatabase { entry, count, fault };
        let count = u32::from_le_bytes(take(&mut input).map_err(|fault| bad(0, 0, fault))?);
        let known = |encoding| Decoding::of_texts([b""], Some(encoding));
        let (mut decoding, mut fault) = (named.map(known), None);
        let (mut held, mut held_bytes) = (Vec::new(), 0);
        for number in 1..=count {
            match read_entry(&mut input) {
                Ok(Stored::Position(diagram, record))
                    if decoding.is_none() && !text(&record).is_ascii() =>
                {
                    held_bytes += text(&record).len();
                    held.push((diagram, record));
                    decoding = (held_bytes >= SAMPLE_BYTES).then(|| guess(&held));
                }
                Ok(Stored::Position(diagram, record)) => {
                    let mut ascii = known(Encoding::UTF_8);
                    self.add_record(&diagram, &record, decoding.as_mut().unwrap_or(&mut ascii))?;
                }
                Ok(Stored::Utf8) => decoding = Some(known(Encoding::UTF_8)),
                Ok(Stored::Nothing) => {}
                Err(text) => {
                    fault = Some(bad(number, count, text));
                    break;
                }
            }
        }
        let mut decoding = decoding.unwrap_or_else(|| guess(&held));
        for (diagram, record) in held {
            self.add_record(&diagram, &record, &mut decoding)?;
        }
        let code_page = Some(decoding.encoding).filter(|encoding| encoding.is_code_page());
        self.batch.code_page = self.batch.code_page.or(code_page);
        fault.map_or(Ok(decoding), Err)
    }

    fn add_record(
        &mut self,
        diagram: &Diagram,
        bytes: &[u8],
        decoding: &mut Decoding,
    ) -> Result<()> {
        let mut entry = YixinRecord::read(bytes).to_entry(diagram.empty_count());
        let text = decoding.decode(text(bytes)).replace('\0', "").replace("\r\n", "\n");
        let (labels, comment) = match text.strip_prefix(LABELS) {
            Some(rest) => rest.split_once(BREAK).unwrap_or((rest, "")),
            None => ("", &*text),
        };
        entry.notes_mut().comment = comment.replace(BREAK, "\n");
        for line in labels.lines() {
            let mut letters = line.chars();
            let mut coordinate = || letters.next()?.to_digit(36).map(|digit| digit as i32);
            let point = coordinate().zip(coordinate()).and_then(|(x, y)| diagram.size.point(x, y));
            if let Some(point) = point.filter(|_| !letters.as_str().is_empty()) {
                entry.notes_mut().labels.insert(diagram.label_code(point), letters.collect());
            }
        }
        entry.tidy();
        self.add_position(diagram.key(), entry)
    }
}

enum Stored {
    /// With its record.
    Position(Diagram, Vec<u8>),
    /// The entry that says that the file is in UTF-8.
    Utf8,
    Nothing,
}

fn text(record: &[u8]) -> &[u8] {
    record.get(FIGURES..).unwrap_or_default()
}

fn guess(entries: &[(Diagram, Vec<u8>)]) -> Decoding {
    Decoding::of_texts(entries.iter().map(|(_, record)| text(record)), None)
}

fn take<const N: usize>(input: &mut impl Read) -> Result<[u8; N], String> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map_err(|_| CUT_OFF)?;
    Ok(bytes)
}

fn field(input: &mut impl Read) -> Result<Vec<u8>, String> {
    let mut bytes = vec![0; u16::from_le_bytes(take(input)?).into()];
    input.read_exact(&mut bytes).map_err(|_| CUT_OFF)?;
    Ok(bytes)
}

fn read_entry(input: &mut impl Read) -> Result<Stored, String> {
    let key = field(input)?;
    if key.is_empty() {
        return Ok(Stored::Nothing);
    }
    let record = field(input)?;
    let (&[rule, width, height], stones) = key.split_first_chunk().ok_or("its key is too short")?;
    if key == HEADER[0] {
        let is_utf_8 = text(&record).starts_with(text(HEADER[1]));
        return Ok(if is_utf_8 { Stored::Utf8 } else { Stored::Nothing });
    }
    let rule = *RULES.get(usize::from(rule)).ok_or(format!("rule {rule} is not known"))?;
    let (stones, []) = stones.as_chunks::<2>() else {
        return Err("its key ends in half a stone".into());
    };
    let size = Size::new(width.into(), height.into()).map_err(|error| error.to_string())?;
    let mut diagram = Diagram::new(rule, size, Color::BOTH[stones.len() % 2]);
    for (index, &[x, y]) in stones.iter().enumerate().filter(|(_, stone)| **stone != PASS) {
        let color = Color::BOTH[usize::from(index >= stones.len().div_ceil(2))];
        diagram.put(Point::new(x, y), color).map_err(|error| format!("{x},{y}: {error}"))?;
    }
    Ok(Stored::Position(diagram, record))
}

/// A `.db` file.
pub(crate) struct Database {
    pub(crate) bytes: Vec<u8>,
    /// How many comments were cut to the 64 KiB that an entry holds.
    pub(crate) cut_comments: usize,
}

impl Database {
    /// Rapfi reads this too, but Yixin does not.
    pub(super) fn compressed(&self) -> Result<Vec<u8>> {
        let mut file = FrameEncoder::new(Vec::new());
        file.write_all(&self.bytes)?;
        Ok(file.finish().map_err(std::io::Error::from)?)
    }
}

impl Book {
    /// An uncompressed file, in a code page for Yixin or in UTF-8 for Rapfi.
    pub(crate) fn to_database(&self, scopes: &[Scope], encoding: Encoding) -> Result<Database> {
        let (mut entries, mut cut_comments) = (Vec::new(), 0);
        for scope in scopes {
            let super::Variant { rule, size } = scope.variant();
            let code = RULES.iter().position(|&known| known == rule);
            let code = code.ok_or(BookError::RuleNotInDatabase(rule))?;
            let head = [code as u8, size.width(), size.height()];
            for (key, entry) in self.entries(scope)? {
                let diagram = Diagram::from_key(&key)?;
                let (record, is_cut) = write_record(&entry, diagram.empty_count(), encoding)?;
                entries.push([[&head[..], &write_stones(&diagram)].concat(), record]);
                cut_comments += usize::from(is_cut);
            }
        }
        // Plain ASCII needs no word on its encoding, which only Rapfi would understand.
        if !encoding.is_code_page() && entries.iter().any(|[_, record]| !text(record).is_ascii()) {
            entries.push(HEADER.map(<[u8]>::to_vec));
        }
        entries.sort_by(|[a, _], [b, _]| (&a[..3], a.len(), a).cmp(&(&b[..3], b.len(), b)));
        let mut bytes = (entries.len() as u32).to_le_bytes().to_vec();
        for field in entries.iter().flatten() {
            bytes.extend((field.len() as u16).to_le_bytes().iter().chain(field));
        }
        Ok(Database { bytes, cut_comments })
    }
}

/// Passes fill up each side, so that the counts tell whose turn it is.
fn write_stones(diagram: &Diagram) -> Vec<u8> {
    let [mut black, mut white] =
        Color::BOTH.map(|color| Vec::from_iter(diagram.stones(color).map(|Point { x, y }| [x, y])));
    let lead = usize::from(diagram.to_move == Color::White);
    black.resize(black.len().max(white.len() + lead), PASS);
    white.resize(black.len() - lead, PASS);
    [black, white].concat().concat()
}

/// The record, and whether its text had to be cut.
fn write_record(entry: &Entry, empty_points: usize, encoding: Encoding) -> Result<(Vec<u8>, bool)> {
    let (YixinRecord { label, value, depth, bound, .. }, notes) =
        (YixinRecord::of(entry, empty_points), entry.notes());
    let digit =
        |number: u8| char::from_digit(number.into(), 36).unwrap_or('0').to_ascii_uppercase();
    let labels = Vec::from_iter(notes.labels.iter().filter_map(|(&code, text)| {
        let Point { x, y } = coded_move(code)?;
        Some(format!("{}{}{}", digit(x), digit(y), record::one_line(text)))
    }));
    let mut text = String::new();
    if !labels.is_empty() || notes.comment.starts_with(LABELS) {
        text = format!("{LABELS}{}{BREAK}", labels.join("\n"));
    }
    text.extend(notes.comment.chars().map(|c| if c == '\n' { BREAK } else { c }));
    let encode = |text| encoding.encode(text).map_err(|e| BookError::Unencodable(e.to_string()));
    let (room, mut end) = (usize::from(u16::MAX) - FIGURES, text.len());
    let mut bytes = encode(&text)?;
    while bytes.len() > room {
        end = text.floor_char_boundary(end * room / bytes.len());
        bytes = encode(&text[..end])?;
    }
    let effort = (depth.min(8000) as i16) << 2 | bound;
    let label = [label.map_or(NO_MARK, |label| label as u8)];
    let record = [&label[..], &value.to_le_bytes(), &effort.to_le_bytes(), &bytes].concat();
    Ok((record, end < text.len()))
}
