//! The `.db` files of Yixin and Rapfi.

use std::io::{BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use lz4_flex::frame::{FrameDecoder, FrameEncoder};

use super::entry::Details;
use super::key::Diagram;
use super::page::{label_index, labelled_point};
use super::{Adder, Analysis, Book, Entry};
use crate::game::{Color, Point, Rule, Score, Size};
use crate::record;

const LZ4: &[u8] = b"\x04\x22\x4d\x18";
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const PASS: [u8; 2] = [0xff; 2];
/// The key and the record of the entry that names the encoding.
const HEADER: [&[u8]; 2] = [&[0; 3], b"\0\0\0\0\0charset=\"UTF-8\""];
const LABELS: &str = "@BTXT@";
/// It ends the labels, and stands for a line end in the comment.
const BREAK: char = '\u{8}';
const NO_MARK: u8 = 0xff;
const EXACT: i16 = 3;

/// Whether a file that starts with `head` is one. Without LZ4 it has no magic, so its first entry must fit.
pub(crate) fn is_database(head: &[u8]) -> bool {
    head.starts_with(LZ4)
        || matches!(*head, [_, _, _, ..4, length, 0, ..3, width @ ..=32, height, ..] if length % 2 == 1 && length > 1 && width == height)
}

impl Adder<'_> {
    /// Takes in a file that [is one](is_database).
    pub(crate) fn add_database(&mut self, mut input: impl BufRead) -> Result<()> {
        let mut input: Box<dyn Read + '_> = match input.fill_buf()?.starts_with(LZ4) {
            true => Box::new(BufReader::new(FrameDecoder::new(input))),
            false => Box::new(input),
        };
        let count = u32::from_le_bytes(take(&mut input)?);
        for number in 1..=count {
            let mut read = || {
                let key = field(&mut input)?;
                let record = if key.is_empty() { Vec::new() } else { field(&mut input)? };
                if key.is_empty() || key == HEADER[0] {
                    return Ok(None);
                }
                let diagram = read_key(&key)?;
                anyhow::Ok(Some((diagram.key(), read_record(&record, &diagram))))
            };
            if let Some((key, details)) =
                read().with_context(|| format!("entry {number} of {count}"))?
            {
                self.add_position(key, details)?;
            }
        }
        Ok(())
    }
}

fn take<const N: usize>(input: &mut impl Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).context("the file is cut off or damaged")?;
    Ok(bytes)
}

fn field(input: &mut impl Read) -> Result<Vec<u8>> {
    let mut bytes = vec![0; u16::from_le_bytes(take(input)?).into()];
    input.read_exact(&mut bytes).context("the file is cut off or damaged")?;
    Ok(bytes)
}

fn read_key(key: &[u8]) -> Result<Diagram> {
    let &[rule, width, height, ref stones @ ..] = key else { bail!("its key is too short") };
    let rule =
        *RULES.get(usize::from(rule)).with_context(|| format!("rule {rule} is not known"))?;
    let (stones, half) = stones.as_chunks::<2>();
    ensure!(half.is_empty(), "its key ends in half a stone");
    let mut diagram =
        Diagram::new(rule, Size::new(width.into(), height.into())?, Color::BOTH[stones.len() % 2]);
    for (index, &[x, y]) in stones.iter().enumerate().filter(|(_, stone)| **stone != PASS) {
        diagram
            .put(Point::new(x, y), Color::BOTH[usize::from(index >= stones.len().div_ceil(2))])?;
    }
    Ok(diagram)
}

fn read_record(bytes: &[u8], diagram: &Diagram) -> Details {
    let number =
        |at: usize| bytes.get(at..at + 2).map_or(0, |two| i16::from_le_bytes([two[0], two[1]]));
    let (score, effort) = (Score::from_bits(number(1).clamp(-30_000, 30_000)), number(3));
    let mut details = Details::default();
    if effort & EXACT != 0 || score.is_forced() {
        let bound = (effort & EXACT) as u8 % 3;
        details.analysis =
            Some(Analysis { bound, ..Analysis::new(score, (effort >> 2).max(0) as u32, 0) });
    }
    let mark = bytes
        .first()
        .filter(|byte| byte.is_ascii_graphic())
        .map(|byte| char::from(byte.to_ascii_lowercase()));
    details.mark = mark.filter(|&mark| Some(mark) != forced_mark(score));
    let text = record::decode(bytes.get(5..).unwrap_or_default(), None).string;
    let (labels, comment) = match text.strip_prefix(LABELS) {
        Some(rest) => rest.split_once(BREAK).unwrap_or((rest, "")),
        None => ("", &*text),
    };
    details.comment = comment.replace(BREAK, "\n");
    for line in labels.lines() {
        let mut letters = line.chars();
        let mut coordinate = || letters.next()?.to_digit(36).map(|digit| digit as i32);
        if let Some(point) =
            coordinate().zip(coordinate()).and_then(|(x, y)| diagram.size.point(x, y))
        {
            details.labels.insert(label_index(diagram.stored_point(point)), letters.collect());
        }
    }
    details
}

/// The mark is for the side that has just moved, and the score for the other.
fn forced_mark(score: Score) -> Option<char> {
    score.is_forced().then_some(if score.is_loss() { 'w' } else { 'l' })
}

impl Entry {
    /// Yixin's label, value, depth and bound.
    pub(crate) fn in_yixins_terms(&self) -> (Option<char>, i16, u32, i16) {
        let bounded = self.details.analysis.filter(|_| self.score().is_none());
        let score = self.score().or(bounded.map(|analysis| analysis.score()));
        let bound = bounded
            .map_or(if score.is_some() { EXACT } else { 0 }, |analysis| analysis.bound.into());
        (
            self.details.mark.or(score.and_then(forced_mark)),
            score.map_or(0, Score::to_bits),
            self.depth(),
            bound,
        )
    }
}

impl Book {
    /// The file of all the positions of these rules and sizes.
    pub(crate) fn to_database(&self, variants: &[(Rule, Size)]) -> Result<Vec<u8>> {
        let mut entries = vec![HEADER.map(<[u8]>::to_vec)];
        for &(rule, size) in variants {
            let code = RULES.iter().position(|&known| known == rule);
            let code = code
                .with_context(|| format!("a .db cannot hold {rule}; choose another with --rule"))?;
            self.for_each_exported(rule, size, |diagram, entry| {
                let key = [code as u8, size.width(), size.height()]
                    .into_iter()
                    .chain(write_stones(&diagram));
                entries.push([key.collect(), write_record(&entry)?]);
                Ok(())
            })?;
        }
        entries.sort_by(|[a, _], [b, _]| (&a[..3], a.len(), a).cmp(&(&b[..3], b.len(), b)));
        let mut file = FrameEncoder::new(Vec::new());
        file.write_all(&(entries.len() as u32).to_le_bytes())?;
        for field in entries.iter().flatten() {
            file.write_all(&(field.len() as u16).to_le_bytes())?;
            file.write_all(field)?;
        }
        Ok(file.finish()?)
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

fn write_record(entry: &Entry) -> Result<Vec<u8>> {
    let (mark, value, depth, bound) = entry.in_yixins_terms();
    let digit =
        |number: u8| char::from_digit(number.into(), 36).unwrap_or('0').to_ascii_uppercase();
    let label = |(&index, text): (&u16, &String)| {
        let Point { x, y } = labelled_point(index);
        format!("{}{}{}", digit(x), digit(y), record::one_line(text))
    };
    let labels: Vec<String> = entry.details.labels.iter().map(label).collect();
    let mut text = if labels.is_empty() {
        String::new()
    } else {
        format!("{LABELS}{}{BREAK}", labels.join("\n"))
    };
    text.extend(entry.details.comment.chars().map(|c| if c == '\n' { BREAK } else { c }));
    let effort = (depth.min(8000) as i16) << 2 | bound;
    let bytes = [
        &[mark.map_or(NO_MARK, |mark| mark as u8)][..],
        &value.to_le_bytes(),
        &effort.to_le_bytes(),
        text.as_bytes(),
    ]
    .concat();
    ensure!(bytes.len() <= u16::MAX.into(), "a comment is over the 64 KiB that a .db can hold");
    Ok(bytes)
}
