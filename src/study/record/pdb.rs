//! GoRenjer's `.pdb`, which RenLib reads and writes: a Palm database with a game in each record.
//!
//! After a header and a table of offsets, a record has flags, a count, two bytes for each stone,
//! and texts that each end in a zero byte. Numbers are big-endian.

use anyhow::{Result, bail, ensure};

use super::encoding::{Decoding, Encoding};
use super::log::{Log, Parser, cut_off, single};
use super::replay::LineBuilder;
use super::text::with_unix_line_ends;
use super::{NodeId, Record};
use crate::game::Color;
use crate::study::problem::Cause;

/// Where a Palm database names the program that made it, and GoRenjer's name there.
const CREATOR: (usize, &[u8]) = (64, b"5Ren");
const HEADER_BYTES: usize = 78;
/// The most stones that a record can count, and texts of the lengths that GoRenjer allows, fit.
const MAX_RECORD_BYTES: usize = 4096;
const IS_PROBLEM: u16 = 0x4000;
/// Two fifth moves were offered, and the one that was turned down follows the texts.
const HAS_OFFER: u16 = 0x0210;
/// What RenLib makes of a pass.
const PASS: u8 = 0xff;

struct Stored<'a> {
    flags: u16,
    /// A point, with the column in its high half, and a colour.
    stones: &'a [[u8; 2]],
    /// The title, black, white, a comment and the date.
    texts: [&'a [u8]; 5],
    rest: &'a [u8],
}

pub(super) fn is_pdb(bytes: &[u8]) -> bool {
    // The database's name comes first, and ends in a zero byte, which no text has.
    bytes.get(CREATOR.0..).is_some_and(|rest| rest.starts_with(CREATOR.1))
        && bytes[..32].contains(&0)
}

/// Where each record starts.
fn offsets(bytes: &[u8]) -> Result<Vec<usize>> {
    let (header, rest) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or_else(cut_off)?;
    let [.., high, low] = *header;
    let table = rest.as_chunks::<8>().0.get(..u16::from_be_bytes([high, low]).into());
    let offset = |&[a, b, c, d, ..]: &[u8; 8]| u32::from_be_bytes([a, b, c, d]) as usize;
    let table = table.ok_or_else(|| Cause::CutOff.saying("it is cut off in its table of games"))?;
    Ok(table.iter().map(offset).collect())
}

fn records(bytes: &[u8], offsets: Vec<usize>) -> impl Iterator<Item = Result<Stored<'_>>> {
    (0..offsets.len()).map(move |index| {
        let start = offsets[index];
        let next = offsets.get(index + 1).copied().filter(|&next| next >= start);
        let end = next.unwrap_or(usize::MAX).min(start.saturating_add(MAX_RECORD_BYTES));
        bytes.get(start..end.min(bytes.len())).and_then(stored).ok_or_else(cut_off)
    })
}

fn stored(bytes: &[u8]) -> Option<Stored<'_>> {
    // The third byte is the move that was on show; the count includes those after it.
    let (&[high, low, _, count, _, _], rest) = bytes.split_first_chunk()?;
    let (stones, rest) = rest.split_at_checked(2 * usize::from(count))?;
    let mut parts = rest.splitn(6, |&byte| byte == 0);
    let texts = [(); 5].map(|()| parts.next().unwrap_or_default());
    let (flags, rest) = (u16::from_be_bytes([high, low]), parts.next().unwrap_or_default());
    Some(Stored { flags, stones: stones.as_chunks().0, texts, rest })
}

pub(super) fn decoding(bytes: &[u8], named: Option<Encoding>) -> Decoding {
    let texts = || {
        let records = records(bytes, offsets(bytes).unwrap_or_default());
        records.flatten().flat_map(|record| record.texts)
    };
    let mut decoding = Decoding::of_texts(texts(), named);
    // Its warning comes before the games, and must know of any text that does not fit.
    texts().for_each(|text| drop(decoding.decode(text)));
    decoding
}

pub(super) fn parser(bytes: &[u8], decoding: Decoding) -> Parser<'_> {
    let mut records = match offsets(bytes) {
        Ok(offsets) => records(bytes, offsets),
        Err(error) => return single(|_| Err(error)),
    };
    Box::new(move |log| Some(records.next()?.and_then(|game| read(game, decoding, log))))
}

fn read(game: Stored, mut decoding: Decoding, log: &mut Log) -> Result<Record> {
    ensure!(game.flags & IS_PROBLEM == 0, "it is one of GoRenjer's problems, and not a game");
    let mut builder = LineBuilder::renju();
    let size = builder.size();
    for &[point, color] in game.stones {
        let color = match color {
            1 => Color::White,
            2 => Color::Black,
            _ => bail!("move {} has no colour", builder.number()),
        };
        builder.hand_turn(color, log)?;
        match point {
            PASS => builder.add(None)?,
            _ => builder.place(size.point((point / 16).into(), (point % 16).into()), || {
                format!("{point:02x}")
            })?,
        };
    }
    let [title, black, white, comment, date] =
        game.texts.map(|text| with_unix_line_ends(decoding.decode(text).trim().to_owned()));
    builder.record.tree[NodeId::ROOT].add_comment(&comment);
    let header = &mut builder.record.header;
    (header.players, header.date) = ([black, white], date);
    header.add_property("GN", &title);
    if let ([column, row, ..], HAS_OFFER) = (game.rest, game.flags & HAS_OFFER)
        && let Some(offer) = size.point((*column).into(), (*row).into())
    {
        header.add_details([("5A", &*size.label(offer))]);
    }
    Ok(builder.finish())
}
