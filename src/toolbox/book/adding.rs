//! Games, positions and other books into a book, in batches.
//!
//! Each game is listed, and counted only once. So a run that was cut short, or a merge, can simply
//! be done again.

use ahash::{AHashMap, AHashSet};

use super::entry::{Entry, entered_code};
use super::game::result_index;
use super::key::Key;
use super::store::{CODE_PAGE, Store};
use super::{Book, GameId, Result, StoredGame, Variant};
use crate::study::record::{Encoding, Record};

/// The moves of games that are sorted and stored together, so that each page of the file is visited once.
const BATCH_OF_MOVES: usize = 1 << 20;
const BATCH_OF_POSITIONS: usize = 1 << 17;
/// No more claims than these are kept for the solver, which has time for fewer.
const MAX_CLAIMS: usize = 1 << 16;

/// What has been stored.
///
/// [`Book`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Added {
    /// Games that are new to the book.
    pub games: u64,
    /// Games that the book had already.
    pub known: u64,
    /// Positions from libraries, variations and databases, known or not.
    pub positions: u64,
    /// Variations that set up stones of their own, or play on an occupied point.
    pub skipped: u64,
}

/// What one file adds, and has not stored yet.
#[derive(Default)]
pub(super) struct Batch {
    games: Vec<StoredGame>,
    moves: usize,
    positions: Vec<(Key, Entry)>,
    taken: AHashSet<GameId>,
    pub(super) code_page: Option<Encoding>,
    pub(super) main_variant: Option<Variant>,
    pub(super) added: Added,
}

/// A game in a position.
struct Visit {
    key: Key,
    /// Its place in the batch, which keeps the moves in the order that they were entered.
    order: u32,
    next: Option<u16>,
    /// `None` if passes have brought the game back here.
    result: Option<u8>,
}

impl Batch {
    pub(super) fn add_game(&mut self, game: StoredGame) {
        self.moves += game.counted + 1;
        self.games.push(game);
    }

    pub(super) fn add_position(&mut self, key: Key, entry: Entry) {
        self.positions.push((key, entry));
    }

    pub(super) fn is_full(&self) -> bool {
        self.moves >= BATCH_OF_MOVES || self.positions.len() >= BATCH_OF_POSITIONS
    }

    /// Stores what has been collected. [`Store::finish_backup`] must follow the last batch.
    pub(super) fn store(&mut self, store: Store) -> Result<Added> {
        if let Some(variant) = self.main_variant.or(self.commonest_variant()?) {
            store.offer_variant(variant)?;
        }
        if let Some(code_page) = self.code_page {
            store.set_once(CODE_PAGE, code_page.to_string())?;
        }
        let offered = self.games.len() as u64;
        let games = store.list_games(std::mem::take(&mut self.games), &mut self.taken)?;
        let visits = visits(&games, std::mem::take(&mut self.moves))?;
        let mut positions = std::mem::take(&mut self.positions);
        positions.sort_by(|a, b| a.0[..].cmp(&b.0[..]));
        let mut changed = Vec::new();
        for same in positions.chunk_by(|a, b| a.0 == b.0) {
            let (key, known) = (&same[0].0, store.get(&same[0].0)?);
            let mut entry = known.clone().unwrap_or_default();
            if known.is_none() && same[0].1.notes().is_waypoint {
                entry.notes_mut().is_waypoint = true;
            }
            entry.join(key, &Vec::from_iter(same.iter().map(|(_, entry)| entry)))?;
            entry.tidy();
            if known.as_ref() != Some(&entry) {
                store.put(key, &mut entry)?;
            }
            changed.extend(known.is_none_or(|old| old.analysis != entry.analysis).then_some(key));
        }
        for same in visits.chunk_by(|a, b| a.key == b.key) {
            let (key, mut counted) = (&same[0].key, Entry::default());
            for visit in same {
                visit.result.inspect(|&result| counted.games[usize::from(result)] += 1);
                visit.next.map_or(Ok(()), |code| counted.enter(key, code))?;
            }
            if store.put_new(key, &mut counted)? {
                changed.push(key);
            } else {
                let mut entry = store.entry(key)?;
                entry.join(key, &[&counted])?;
                store.put(key, &mut entry)?;
            }
        }
        store.back_up_many(changed.into_iter())?;
        let mut added = self.added;
        added.games += games.len() as u64;
        added.known += offered - games.len() as u64;
        Ok(added)
    }

    fn commonest_variant(&self) -> Result<Option<Variant>> {
        let keys = self.games.iter().map(|game| &game.start);
        let mut counts = AHashMap::<&[u8], usize>::new();
        for key in keys.chain(self.positions.iter().map(|(key, _)| key)) {
            *counts.entry(&key[..3.min(key.len())]).or_default() += 1;
        }
        let commonest = counts.into_iter().max_by_key(|&(prefix, count)| (count, prefix));
        commonest.map(|(prefix, _)| Variant::of_key(prefix)).transpose()
    }
}

/// Sorted by their positions.
fn visits(games: &[StoredGame], room: usize) -> Result<Vec<Visit>> {
    let mut visits = Vec::<Visit>::with_capacity(room);
    for game in games {
        let first = visits.len();
        game.replay(|diagram, next| {
            let key = diagram.key();
            let is_back = visits[first..].iter().rev().nth(1).is_some_and(|old| old.key == key);
            let result = (!is_back).then_some(result_index(game.result) as u8);
            let next = next.map(|point| entered_code(diagram, point));
            visits.push(Visit { key, order: visits.len() as u32, next, result });
        })?;
    }
    visits.sort_unstable_by(|a, b| a.key[..].cmp(&b.key[..]).then(a.order.cmp(&b.order)));
    Ok(visits)
}

impl Book {
    /// Takes in every line of each record, under its [rule](Record::rule). The main variation of one
    /// with a result counts as a game, unless the book has it already.
    pub fn add_games<'a>(&self, records: impl IntoIterator<Item = &'a Record>) -> Result<Added> {
        let mut adder = Adder::new(self);
        records.into_iter().try_for_each(|record| adder.add(record, record.rule()))?;
        let added = adder.finish()?;
        adder.check_claims().map(|()| added)
    }
}

/// Takes one file into a book. What it has not [finished](Adder::finish) may be left out.
pub(crate) struct Adder<'a> {
    book: &'a Book,
    pub(super) batch: Batch,
    claims: Vec<Key>,
}

impl Adder<'_> {
    pub(crate) fn new(book: &Book) -> Adder<'_> {
        Adder { book, batch: Batch::default(), claims: Vec::new() }
    }

    pub(super) fn add_game(&mut self, game: StoredGame) -> Result<()> {
        self.batch.add_game(game);
        self.store_if(self.batch.is_full())
    }

    pub(super) fn add_position(&mut self, key: Key, entry: Entry) -> Result<()> {
        self.batch.added.positions += 1;
        self.add_facts(key, entry)
    }

    /// As [`add_position`](Adder::add_position), for one that is not counted as such.
    pub(super) fn add_facts(&mut self, key: Key, entry: Entry) -> Result<()> {
        if self.claims.len() < MAX_CLAIMS && entry.analysis().claim.is_some() {
            self.claims.push(key.clone());
        }
        self.batch.add_position(key, entry);
        self.store_if(self.batch.is_full())
    }

    /// Takes in all that another book has. It must be another file.
    pub(crate) fn merge(&mut self, other: &Book) -> Result<()> {
        other.read(|store| {
            self.batch.main_variant = store.main_variant()?;
            self.batch.code_page = store.code_page()?;
            store.for_each_game(|game| self.add_game(game))?;
            // The deepest first: a bound on a position's other moves holds once its children are in.
            store.for_each(&[], |key, entry| {
                self.batch.added.positions += u64::from(entry.games == [0; 3]);
                self.batch.add_position(key.into(), Entry { games: [0; 3], ..entry });
                self.store_if(self.batch.is_full())
            })
        })
    }

    fn store_if(&mut self, is_due: bool) -> Result<()> {
        if is_due {
            self.batch.added = self.book.write(|store| self.batch.store(store))?;
        }
        Ok(())
    }

    /// Stores the rest, and passes the news up the book.
    pub(crate) fn finish(&mut self) -> Result<Added> {
        self.store_if(!self.batch.games.is_empty() || !self.batch.positions.is_empty())?;
        if self.book.read(|store| store.needs_backup())? {
            self.book.write(|store| store.finish_backup())?;
        }
        Ok(self.batch.added)
    }

    /// After [`finish`](Adder::finish), gives the solver a few seconds for the forced results that
    /// the file claims.
    pub(crate) fn check_claims(&mut self) -> Result<()> {
        self.book.check_claims(std::mem::take(&mut self.claims))
    }
}
