//! The state of a run after an epoch, from which the same command goes on.
//!
//! A file is the magic bytes with the format version, then little-endian numbers: the run's
//! fingerprint and the epochs done (`u32`), the steps (`u64`), the parameters and the
//! optimizer's two averages (`f32`), and a CRC-32 of all that precedes it. Version 1 lacks the rows
//! that version 1 of the network lacks.

use anyhow::{Context, Result, ensure};

use super::optimizer::Optimizer;
use super::vector::{Floats, ZERO};
use super::weights::version_2_rows;
use crate::engine::nnue::layout::{ROWS, Row, VERSION_1_ROWS, WIDTH};

const HEADER: &[u8; 8] = b"SHISANt\x02";
const VERSION_1_HEADER: &[u8; 8] = b"SHISANt\x01";

pub(super) fn encode(run: u32, epochs: u32, optimizer: &Optimizer) -> Vec<u8> {
    let mut bytes = HEADER.to_vec();
    bytes.extend([run, epochs].into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(optimizer.steps.to_le_bytes());
    let rows = [&optimizer.parameters, &optimizer.means, &optimizer.squares].into_iter().flatten();
    bytes.extend(rows.flat_map(|row| row.0).flat_map(f32::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The epochs done and the optimizer, if the bytes are from this `run`.
pub(super) fn decode(bytes: &[u8], run: u32, parameters: usize) -> Result<(u32, Optimizer)> {
    let is_version_1 = bytes.starts_with(VERSION_1_HEADER);
    ensure!(is_version_1 || bytes.starts_with(HEADER), "it is not a checkpoint of a known version");
    let missing = if is_version_1 { ROWS - VERSION_1_ROWS } else { 0 };
    let parameters = parameters - missing;
    let (body, checksum) = bytes.split_last_chunk().context("it is cut off")?;
    ensure!(crc32fast::hash(body) == u32::from_le_bytes(*checksum), "it is damaged");
    let (words, floats) = body.as_chunks::<4>().0.split_first_chunk().context("it is cut off")?;
    let [_, _, fingerprint, epochs, low_steps, high_steps] = words.map(u32::from_le_bytes);
    ensure!(
        fingerprint == run && floats.len() == 3 * parameters * WIDTH,
        "it is from a run with other games or settings"
    );
    let mut rows = floats.as_chunks::<WIDTH>().0.iter().map(|row| Row(row.map(f32::from_le_bytes)));
    let mut table = || rows.by_ref().take(parameters).collect::<Vec<Floats>>();
    let steps = u64::from(high_steps) << 32 | u64::from(low_steps);
    let mut optimizer = Optimizer { parameters: table(), means: table(), squares: table(), steps };
    if is_version_1 {
        let place = VERSION_1_ROWS..VERSION_1_ROWS;
        optimizer.parameters.splice(place.clone(), version_2_rows());
        for averages in [&mut optimizer.means, &mut optimizer.squares] {
            averages.splice(place.clone(), std::iter::repeat_n(ZERO, missing));
        }
    }
    Ok((epochs, optimizer))
}
