//! Yixin-Board's `.sav`, and the binary `.pos` that it shares with RenLib.

use anyhow::{Context, Result, bail, ensure};

use super::Record;
use super::log::cut_off;
use super::renlib::{self, SIDE};
use super::replay::LineBuilder;
use super::text::{excerpt, integer, is_separator, rows, words};
use crate::game::Size;
use crate::study::problem::AtLine;

/// What programs make of a pass: the point after the last, RenLib's point before the first row
/// and column, and -1.
const PASSES: [u8; 3] = [SIDE * SIDE, 0xf0, 0xff];

fn number(line: &str) -> Option<usize> {
    line.trim_matches(is_separator).parse().ok()
}

/// The height, the width and the number of moves stand alone on the first three lines.
pub(super) fn is_sav(text: &str) -> bool {
    let numbers: Vec<_> = rows(text).take(3).map_while(|(line, _)| number(line)).collect();
    matches!(numbers[..], [height, width, _] if Size::new(width, height).is_ok())
}

pub(super) fn read_sav(text: &str) -> Result<Record> {
    let mut rows = rows(text);
    let mut next = || rows.next().and_then(|(line, _)| number(line)).ok_or_else(cut_off);
    let (height, width, count) = (next()?, next()?, next()?);
    let mut builder = LineBuilder::new(Size::new(width, height)?);
    for (line, number) in rows {
        let fields: Vec<_> = words(line).take(3).map(integer).collect();
        let [Some(row), Some(column)] = fields[..] else {
            bail!("line {number}: {} is not a row and a column, such as 7 7", excerpt(line));
        };
        let point = builder.size().point(column, row);
        builder.place(point, || excerpt(line)).context(AtLine(number))?;
    }
    let found = builder.number() - 1;
    ensure!(found == count, "it counts {count} moves, and holds {found}");
    Ok(builder.finish())
}

/// A count, and that many different points or passes. No text has that shape, short of a coincidence.
pub(super) fn is_pos(bytes: &[u8]) -> bool {
    let Some((&count, points)) = bytes.split_first() else { return false };
    let is_move = |(index, byte): (usize, &u8)| {
        PASSES.contains(byte) || (*byte < SIDE * SIDE && !points[..index].contains(byte))
    };
    count > 0 && points.len() == usize::from(count) && points.iter().enumerate().all(is_move)
}

pub(super) fn read_pos(bytes: &[u8]) -> Result<Record> {
    let mut builder = LineBuilder::new(renlib::size());
    for &byte in &bytes[1..] {
        // A pass is off the board.
        let point = builder.size().point((byte / SIDE).into(), (byte % SIDE).into());
        builder.add(point)?;
    }
    Ok(builder.finish())
}
