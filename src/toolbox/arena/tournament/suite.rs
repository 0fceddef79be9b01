//! The opening suite: the opening of each round.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::live_record::opening_of;
use super::schedule::Fixture;
use super::{FinishedGame, Settings};
use crate::engine::Engine;
use crate::engine::board::scramble;
use crate::game::{Point, Symmetry};
use crate::study::mutex::lock;
use crate::toolbox::arena::openings::Generator;

/// Jobs are never far apart in the schedule; one that lags further makes its opening again.
const KEPT_ROUNDS: usize = 256;
/// The search that balances a generated opening; small next to the two games that follow.
const OPENING_NODES: u64 = 4000;

pub(super) const GENERATED: &str = "generated";

type Slot = Arc<Mutex<Option<Vec<Point>>>>;

#[derive(Default)]
pub(crate) struct OpeningSuite {
    /// Played in order, and from the top again when it runs out.
    listed: Option<Vec<Vec<Point>>>,
    /// Without a list, they are made as the rounds come up, and shared between jobs.
    generated: Mutex<BTreeMap<u64, Slot>>,
    /// Those of the pairs that have one stored game. Another release may generate others.
    begun: HashMap<u64, Vec<Point>>,
}

impl OpeningSuite {
    pub(crate) fn listed(openings: Vec<Vec<Point>>) -> OpeningSuite {
        OpeningSuite { listed: Some(openings), ..OpeningSuite::default() }
    }

    /// Tells two books apart, however their files are named or spelled.
    pub(crate) fn fingerprint(&self) -> String {
        let Some(openings) = &self.listed else { return GENERATED.to_owned() };
        let mut hasher = crc32fast::Hasher::new();
        for opening in openings {
            opening.iter().for_each(|point| hasher.update(&[point.x, point.y]));
            hasher.update(&[u8::MAX]);
        }
        format!("{} listed, checksum {:08x}", openings.len(), hasher.finalize())
    }

    /// The order must stay the same in every release, for matches to resume.
    pub(super) fn shuffle(&mut self, seed: u64) {
        if let Some(openings) = &mut self.listed {
            let mut keyed: Vec<_> =
                (0..).map(|index| key(seed, index)).zip(openings.drain(..)).collect();
            keyed.sort_unstable();
            openings.extend(keyed.into_iter().map(|(_, opening)| opening));
        }
    }

    pub(super) fn note_stored(&mut self, played: &FinishedGame) {
        let pair = played.metadata.number / 2;
        if self.begun.remove(&pair).is_none() {
            self.begun.insert(pair, opening_of(&played.record).collect());
        }
    }

    /// A game's opening, unless that has to be [generated](OpeningSuite::generate).
    pub(super) fn given(&self, settings: &Settings, fixture: Fixture) -> Option<Vec<Point>> {
        if let Some(opening) = self.begun.get(&(fixture.number / 2)) {
            return Some(opening.clone());
        }
        let list = self.listed.as_ref()?;
        // With `mirror`, each pass through the list shows an opening in its next image.
        let (pass, index) = (fixture.round / list.len() as u64, fixture.round % list.len() as u64);
        let image =
            Symmetry((key(!settings.seed, index).wrapping_add(pass) % images(settings)) as u8);
        Some(list[index as usize].iter().map(|&point| image.apply(point, settings.size)).collect())
    }

    pub(super) fn generate(
        &self,
        settings: &Settings,
        round: u64,
        engine: &mut Engine,
    ) -> Result<Vec<Point>> {
        let slot = {
            let mut slots = lock(&self.generated);
            if slots.len() > KEPT_ROUNDS {
                slots.pop_first();
            }
            Arc::clone(slots.entry(round).or_default())
        };
        let mut slot = lock(&slot);
        if let Some(opening) = &*slot {
            return Ok(opening.clone());
        }
        let Settings { rule, size, seed, draw_after, .. } = *settings;
        let generator = Generator { rule, size, seed, nodes: OPENING_NODES, draw_after };
        Ok(slot.insert(generator.opening(engine, round)?.moves().to_vec()).clone())
    }
}

/// After how many rounds a file's openings come round again, as they lay on the board. It is 1 where
/// there is no file.
pub(super) fn rounds_in_cycle(settings: &Settings) -> u64 {
    let listed = settings.openings.split(' ').next().and_then(|count| count.parse::<u32>().ok());
    u64::from(listed.unwrap_or(1)) * images(settings)
}

fn images(settings: &Settings) -> u64 {
    if settings.mirror { Symmetry::of(settings.size).len() as u64 } else { 1 }
}

fn key(seed: u64, index: u64) -> u64 {
    scramble(scramble(seed).wrapping_add(index))
}

#[test]
fn a_stored_match_still_knows_its_list_of_openings() {
    let list = vec![vec![Point::new(7, 7)], vec![Point::new(0, 14), Point::new(8, 6)]];
    assert_eq!(OpeningSuite::listed(list).fingerprint(), "2 listed, checksum db102db2");
}
