//! The state of a run after an epoch, from which the same command goes on.
//!
//! A file is the magic bytes with the format version, then little-endian numbers: the run's
//! fingerprint and the epochs done (`u32`), the steps (`u64`), the parameters and the
//! optimizer's two averages (`f32`), and a CRC-32 of all that precedes it. An earlier version lacks
//! the rows that the same version of the network lacks.

use anyhow::{Context, Result, ensure};

use super::optimizer::Optimizer;
use super::vector::Floats;
use crate::engine::nnue::layout::{Row, VERSION_ROWS, WIDTH};

const MAGIC: &[u8; 7] = b"SHISANt";
const VERSION: u8 = VERSION_ROWS.len() as u8;

pub(super) fn encode(run: u32, epochs: u32, optimizer: &Optimizer) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &[VERSION]].concat();
    bytes.extend([run, epochs].into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(optimizer.steps.to_le_bytes());
    let rows = [&optimizer.parameters, &optimizer.means, &optimizer.squares].into_iter().flatten();
    bytes.extend(rows.flat_map(|row| row.0).flat_map(f32::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The epochs done and the optimizer, if the bytes are from this `run`.
pub(super) fn decode(bytes: &[u8], run: u32, parameters: usize) -> Result<(u32, Optimizer)> {
    let is_known = matches!(bytes.strip_prefix(MAGIC), Some([1..=VERSION, ..]));
    ensure!(is_known, "it is not a checkpoint of a known version");
    let (body, checksum) = bytes.split_last_chunk().context("it is cut off")?;
    ensure!(crc32fast::hash(body) == u32::from_le_bytes(*checksum), "it is damaged");
    let (words, floats) = body.as_chunks::<4>().0.split_first_chunk().context("it is cut off")?;
    let [_, _, fingerprint, epochs, low_steps, high_steps] = words.map(u32::from_le_bytes);
    let rows = floats.as_chunks::<WIDTH>().0.iter().map(|row| Row(row.map(f32::from_le_bytes)));
    let steps = u64::from(high_steps) << 32 | u64::from(low_steps);
    let optimizer = Optimizer::restored(&rows.collect::<Vec<Floats>>(), parameters, steps)
        .filter(|_| fingerprint == run)
        .context("it is from a run with other games or settings")?;
    Ok((epochs, optimizer))
}
