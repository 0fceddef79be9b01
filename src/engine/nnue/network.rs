//! A network's weights, and their file.
//!
//! A file is the magic bytes, then little-endian numbers: the format version, the row width and
//! the row count (`u32` each), the rows (`i16`), and a checksum of all that precedes it (`u64`).

use std::fs::File;
use std::io::Read;
use std::iter;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};

use super::features::Embeddings;
use super::head::Layers;
use super::layout::{BLANK, ROWS, Row, VERSION_1_ROWS, WIDTH};
use super::links::LinkLayer;
use super::regions::Mixer;
use crate::error::Error;

const MAGIC: &[u8; 8] = b"SHISANnn";
/// The rows of version 1, and of version 2.
const VERSION_ROWS: [usize; 2] = [VERSION_1_ROWS, ROWS];
const HEADER_BYTES: usize = MAGIC.len() + 12;

const fn file_bytes(rows: usize) -> usize {
    HEADER_BYTES + rows * WIDTH * 2 + 8
}

/// The weights that evaluate positions, such as `shisan train` writes. It is cheap to clone.
///
/// ```
/// use shisan::{Engine, Network};
///
/// let engine = Engine::with_network(Network::load("nets/shisan.net")?);
/// assert!(Network::from_bytes(&engine.network().to_bytes())? == Network::embedded());
/// assert!(Network::from_bytes(b"something else").is_err());
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone)]
pub struct Network {
    rows: Arc<[Row<i16>; ROWS]>,
    /// The same weights, laid out for inference.
    embeddings: Arc<Embeddings>,
    layers: Arc<(Mixer, LinkLayer, Layers)>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.rows == other.rows
    }
}

impl Network {
    /// The network that is built into the engine.
    pub fn embedded() -> Network {
        static EMBEDDED: OnceLock<Network> = OnceLock::new();
        let bytes = include_bytes!("../../../nets/shisan.net");
        let read = || Network::from_bytes(bytes).expect("the embedded network is sound");
        EMBEDDED.get_or_init(read).clone()
    }

    pub(crate) fn from_rows(rows: impl Iterator<Item = Row<i16>>) -> Network {
        let rows: Arc<[Row<i16>]> = rows.collect();
        let rows: Arc<[_; ROWS]> = rows.try_into().expect("the layout's number of rows");
        let layers = (Mixer::new(&rows), LinkLayer::new(&rows), Layers::new(&rows));
        Network { embeddings: Embeddings::new(&rows).into(), layers: layers.into(), rows }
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
    pub(super) fn mixer(&self) -> &Mixer {
        &self.layers.0
    }

    #[inline(always)]
    pub(super) fn links(&self) -> &LinkLayer {
        &self.layers.1
    }

    #[inline(always)]
    pub(super) fn layers(&self) -> &Layers {
        &self.layers.2
    }

    /// Reads a network's file.
    pub fn load(path: impl AsRef<Path>) -> Result<Network, Error> {
        let path = path.as_ref();
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(file_bytes(ROWS) as u64 + 1).read_to_end(&mut bytes)?;
            Network::decode(&bytes)
        };
        Ok(read().with_context(|| format!("cannot load the network {}", path.display()))?)
    }

    /// Reads the content of a network's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, Error> {
        Ok(Network::decode(bytes)?)
    }

    fn decode(bytes: &[u8]) -> Result<Network> {
        ensure!(bytes.starts_with(MAGIC), "it is not a Shisan network");
        ensure!(bytes.len() >= HEADER_BYTES, "it is cut off in its header");
        let fields = bytes[MAGIC.len()..HEADER_BYTES].as_chunks().0;
        let [version, width, rows] = [0, 1, 2].map(|field| u32::from_le_bytes(fields[field]));
        let Some(&expected) = VERSION_ROWS.get((version as usize).wrapping_sub(1)) else {
            bail!("its format is version {version}; this reads 1 and 2");
        };
        ensure!(
            (width as usize, rows as usize) == (WIDTH, expected),
            "it has {rows} rows of {width} weights; version {version} has {expected} of {WIDTH}"
        );
        let length = file_bytes(expected);
        ensure!(bytes.len() >= length, "it is cut off at {} of {length} bytes", bytes.len());
        ensure!(bytes.len() == length, "it goes on past its end");
        let (body, sum) = bytes.split_at(length - 8);
        ensure!(sum == checksum(body).to_le_bytes(), "it is damaged: the checksum is wrong");
        let rows = body[HEADER_BYTES..].as_chunks().0.as_chunks::<WIDTH>().0;
        let rows = rows.iter().map(|row| Row(row.map(i16::from_le_bytes)));
        Ok(Network::from_rows(rows.chain(iter::repeat_n(BLANK, ROWS - expected))))
    }

    /// Whether it has nothing that version 1 of the format lacks.
    pub(crate) fn is_version_1(&self) -> bool {
        self.rows[VERSION_1_ROWS..].iter().all(|row| *row == BLANK)
    }

    /// The content of its file, in the lowest version of the format that holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = if self.is_version_1() { 1 } else { 2 };
        let rows = &self.rows[..VERSION_ROWS[version - 1]];
        let mut bytes = MAGIC.to_vec();
        bytes.extend([version, WIDTH, rows.len()].iter().flat_map(|&n| (n as u32).to_le_bytes()));
        bytes.extend(rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }
}

/// 64-bit FNV-1a, taking four bytes a step so that it does not delay the first move.
fn checksum(bytes: &[u8]) -> u64 {
    let words = bytes.as_chunks().0.iter().map(|&word| u64::from(u32::from_le_bytes(word)));
    words.fold(0xCBF2_9CE4_8422_2325, |hash, word| (hash ^ word).wrapping_mul(0x0100_0000_01B3))
}
