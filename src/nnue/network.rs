//! A network's weights, and their file.
//!
//! A file is the magic bytes, then little-endian numbers: the format version, the row width and
//! the row count (`u32` each), the rows (`i16`), and a checksum of all that precedes it (`u64`).

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::features::Embeddings;
use super::head::Layers;
use super::layout::{ROWS, Row, WIDTH};

const MAGIC: &[u8; 8] = b"SHISANnn";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 12;
const FILE_BYTES: usize = HEADER_BYTES + ROWS * WIDTH * 2 + 8;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Network {
    rows: Arc<[Row<i16>; ROWS]>,
    /// The same weights, laid out for inference.
    embeddings: Arc<Embeddings>,
    layers: Arc<Layers>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.rows == other.rows
    }
}

impl Network {
    /// The network that is built into the engine.
    pub(crate) fn embedded() -> Network {
        static EMBEDDED: OnceLock<Network> = OnceLock::new();
        let bytes = include_bytes!("../../nets/shisan.net");
        let read = || Network::from_bytes(bytes).expect("the embedded network is sound");
        EMBEDDED.get_or_init(read).clone()
    }

    pub(crate) fn from_rows(rows: impl Iterator<Item = Row<i16>>) -> Network {
        let rows: Arc<[Row<i16>]> = rows.collect();
        let rows: Arc<[_; ROWS]> = rows.try_into().expect("the layout's number of rows");
        let (embeddings, layers) = (Embeddings::new(&rows).into(), Layers::new(&rows).into());
        Network { rows, embeddings, layers }
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> &[Row<i16>; ROWS] {
        &self.rows
    }

    #[inline(always)]
    pub(super) fn embeddings(&self) -> &Embeddings {
        &self.embeddings
    }

    #[inline(always)]
    pub(super) fn layers(&self) -> &Layers {
        &self.layers
    }

    pub(crate) fn load(path: &Path) -> Result<Network> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Network::from_bytes(&bytes)
        };
        read().with_context(|| format!("cannot load the network {}", path.display()))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Network> {
        ensure!(bytes.starts_with(MAGIC), "it is not a Shisan network");
        ensure!(bytes.len() >= HEADER_BYTES, "it is cut off in its header");
        let fields = bytes[MAGIC.len()..HEADER_BYTES].as_chunks().0;
        let [version, width, rows] = [0, 1, 2].map(|field| u32::from_le_bytes(fields[field]));
        ensure!(version == VERSION, "its format is version {version}; this reads {VERSION}");
        ensure!(
            (width as usize, rows as usize) == (WIDTH, ROWS),
            "it has {rows} rows of {width} weights; this engine runs {ROWS} rows of {WIDTH}"
        );
        ensure!(
            bytes.len() >= FILE_BYTES,
            "it is cut off at {} of {FILE_BYTES} bytes",
            bytes.len()
        );
        ensure!(bytes.len() == FILE_BYTES, "it goes on past its end");
        let (body, sum) = bytes.split_at(FILE_BYTES - 8);
        ensure!(sum == checksum(body).to_le_bytes(), "it is damaged: the checksum is wrong");
        let rows = body[HEADER_BYTES..].as_chunks().0.as_chunks::<WIDTH>().0;
        Ok(Network::from_rows(rows.iter().map(|row| Row(row.map(i16::from_le_bytes)))))
    }

    #[cfg(feature = "toolbox")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, WIDTH as u32, ROWS as u32].into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(self.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }
}

/// 64-bit FNV-1a, taking four bytes a step so that it does not delay the first move.
fn checksum(bytes: &[u8]) -> u64 {
    let words = bytes.as_chunks().0.iter().map(|&word| u64::from(u32::from_le_bytes(word)));
    words.fold(0xCBF2_9CE4_8422_2325, |hash, word| (hash ^ word).wrapping_mul(0x0100_0000_01B3))
}
