//! The opening suite: the opening of each round.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use super::Settings;
use crate::engine::Engine;
use crate::engine::board::scramble;
use crate::game::{Point, Symmetry};
use crate::toolbox::arena::openings::{Generator, small_engine};

/// Jobs are never far apart in the schedule; one that lags further makes its opening again.
const KEPT_ROUNDS: usize = 256;

pub(super) const GENERATED: &str = "generated";

type Slot = Arc<Mutex<Option<Vec<Point>>>>;

pub(crate) enum OpeningSuite {
    /// Played in order, and from the top again when it runs out.
    Listed(Vec<Vec<Point>>),
    /// Made as the rounds come up, and shared between jobs.
    Generated(Generator, Mutex<BTreeMap<u64, Slot>>),
}

impl OpeningSuite {
    pub(crate) fn generated(generator: Generator) -> OpeningSuite {
        OpeningSuite::Generated(generator, Mutex::default())
    }

    pub(super) fn generator(&self) -> Option<Generator> {
        if let OpeningSuite::Generated(generator, _) = self { Some(*generator) } else { None }
    }

    /// Tells two books apart, however their files are named or spelled.
    pub(crate) fn fingerprint(&self) -> String {
        let OpeningSuite::Listed(openings) = self else { return GENERATED.to_owned() };
        let mut hasher = crc32fast::Hasher::new();
        for opening in openings {
            opening.iter().for_each(|point| hasher.update(&[point.x, point.y]));
            hasher.update(&[u8::MAX]);
        }
        format!("{} listed, checksum {:08x}", openings.len(), hasher.finalize())
    }

    /// The order must stay the same in every release, for matches to resume.
    pub(super) fn shuffle(&mut self, seed: u64) {
        if let OpeningSuite::Listed(openings) = self {
            let mut keyed: Vec<_> =
                (0..).map(|index| key(seed, index)).zip(openings.drain(..)).collect();
            keyed.sort_unstable();
            openings.extend(keyed.into_iter().map(|(_, opening)| opening));
        }
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { suite: self, engine: None }
    }
}

/// After how many rounds a file's openings come round again, as they lay on the board. It is 1 where
/// there is no file.
pub(super) fn rounds_in_cycle(settings: &Settings) -> u64 {
    let listed = settings.openings.split(' ').next().and_then(|count| count.parse::<u32>().ok());
    let images = if settings.mirror { Symmetry::of(settings.size).len() } else { 1 };
    u64::from(listed.unwrap_or(1)) * images as u64
}

fn key(seed: u64, index: u64) -> u64 {
    scramble(scramble(seed).wrapping_add(index))
}

/// One job's access to a book.
pub(super) struct Reader<'a> {
    suite: &'a OpeningSuite,
    engine: Option<Engine>,
}

impl Reader<'_> {
    pub(super) fn opening(&mut self, settings: &Settings, round: u64) -> Result<Vec<Point>> {
        let (opening, size) = (self.unmirrored(round)?, settings.size);
        let (true, OpeningSuite::Listed(list)) = (settings.mirror, self.suite) else {
            return Ok(opening);
        };
        // Each pass through the list shows an opening in its next image.
        let (pass, index) = (round / list.len() as u64, round % list.len() as u64);
        let images = Symmetry::of(size).len() as u64;
        let symmetry = key(!settings.seed, index).wrapping_add(pass) % images;
        Ok(opening.into_iter().map(|point| Symmetry(symmetry as u8).apply(point, size)).collect())
    }

    fn unmirrored(&mut self, round: u64) -> Result<Vec<Point>> {
        let (generator, slots) = match self.suite {
            OpeningSuite::Listed(list) => {
                return Ok(list[(round % list.len() as u64) as usize].clone());
            }
            OpeningSuite::Generated(generator, slots) => (generator, slots),
        };
        let slot = {
            let mut slots = slots.lock().unwrap_or_else(PoisonError::into_inner);
            if slots.len() > KEPT_ROUNDS {
                slots.pop_first();
            }
            Arc::clone(slots.entry(round).or_default())
        };
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(opening) = &*slot {
            return Ok(opening.clone());
        }
        let position = generator.opening(self.engine.get_or_insert_with(small_engine), round)?;
        Ok(slot.insert(position.moves().to_vec()).clone())
    }
}

#[test]
fn a_stored_match_still_knows_its_list_of_openings() {
    let list = vec![vec![Point::new(7, 7)], vec![Point::new(0, 14), Point::new(8, 6)]];
    assert_eq!(OpeningSuite::Listed(list).fingerprint(), "2 listed, checksum db102db2");
}
