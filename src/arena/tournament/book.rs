//! The opening of each round.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use crate::arena::openings::{Generator, small_engine};
use crate::engine::Engine;
use crate::game::Point;

/// Jobs are never far apart in the schedule; one that lags further makes its opening again.
const KEPT_ROUNDS: usize = 256;

type Slot = Arc<Mutex<Option<Vec<Point>>>>;

pub(crate) enum Book {
    /// Played in order, and from the top again when it runs out.
    Listed(Vec<Vec<Point>>),
    /// Made as the rounds come up, and shared between jobs.
    Generated(Generator, Mutex<BTreeMap<u64, Slot>>),
}

impl Book {
    pub(crate) fn generated(generator: Generator) -> Book {
        Book::Generated(generator, Mutex::default())
    }

    /// Tells two books apart, however their files are named or spelled. Generated openings
    /// depend on the evaluation too, so a sample of them stands for the rest.
    pub(crate) fn fingerprint(&self) -> Result<String> {
        let (kind, rounds) = match self {
            Book::Listed(openings) => (format!("{} listed", openings.len()), openings.len()),
            Book::Generated(..) => ("generated".to_owned(), 2),
        };
        let (mut reader, mut hasher) = (self.reader(), crc32fast::Hasher::new());
        for round in 0..rounds as u64 {
            reader.opening(round)?.iter().for_each(|point| hasher.update(&[point.x, point.y]));
            hasher.update(&[u8::MAX]);
        }
        Ok(format!("{kind}, checksum {:08x}", hasher.finalize()))
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { book: self, engine: None }
    }
}

/// One job's access to a book.
pub(super) struct Reader<'a> {
    book: &'a Book,
    engine: Option<Engine>,
}

impl Reader<'_> {
    pub(super) fn opening(&mut self, round: u64) -> Result<Vec<Point>> {
        let (generator, slots) = match self.book {
            Book::Listed(list) => return Ok(list[(round % list.len() as u64) as usize].clone()),
            Book::Generated(generator, slots) => (generator, slots),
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
    assert_eq!(Book::Listed(list).fingerprint().unwrap(), "2 listed, checksum db102db2");
}
