//! From a book of version 1 to this one.
//!
//! Version 1 passed results up through fouls, so all that it worked out is worked out again, and
//! what it called proven is put to the solver again.

use std::collections::BTreeMap;

use rusqlite::Connection;
use serde::Deserialize;

use super::adding::Batch;
use super::analysis::Frontier;
use super::entry::Entry;
use super::evaluation::{Bound, checked_score};
use super::game_list::read_result;
use super::graph::Child;
use super::key::{Diagram, Key, coded_move};
use super::notes::Notes;
use super::proving::{Allowance, Finding, ending};
use super::store::{SCHEMA, Store, from_bytes, json_column};
use super::{BookError, Evaluation, Grower, Result, Source, StoredGame, Variant, YixinRecord};

/// The solver's nodes for the whole book, which take a few minutes. What is left stays a claim.
const NODES_FOR_A_BOOK: u64 = 200_000_000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Details {
    analysis: Option<OldAnalysis>,
    growth: Option<Growth>,
    mark: Option<char>,
    comment: String,
    labels: BTreeMap<u16, String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct OldAnalysis {
    score: i64,
    depth: u32,
    /// 0 unless our search gave the score.
    nodes: u64,
    proven: bool,
    bound: u8,
}

#[derive(Deserialize)]
struct Growth {
    rest: i64,
}

/// Replaces the old tables with the new ones.
pub(super) fn in_place(store: Store) -> Result<()> {
    store.0.execute_batch(
        "ALTER TABLE positions RENAME TO old_positions; ALTER TABLE games RENAME TO old_games;",
    )?;
    store.0.execute_batch(SCHEMA)?;
    copy(store.0, "old_", store)?;
    Ok(store.0.execute_batch("DROP TABLE old_positions; DROP TABLE old_games;")?)
}

/// Fills an empty book from the old tables, whose names start with `prefix`.
pub(super) fn copy(old: &Connection, prefix: &str, store: Store) -> Result<()> {
    let (mut batch, mut proven) = (Batch::default(), Vec::new());
    let mut query = old.prepare(&format!(
        "SELECT substr(key, 1, 3) FROM {prefix}positions GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"
    ))?;
    if let Some(row) = query.query([])?.next()? {
        batch.main_variant = Some(Variant::of_key(row.get_ref(0)?.as_blob()?)?);
    }
    let store_if_full = |batch: &mut Batch| match batch.is_full() {
        true => batch.store(store).map(drop),
        false => Ok(()),
    };

    let mut query = old.prepare(&format!("SELECT start, moves, result FROM {prefix}games"))?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        let start = Diagram::from_key(row.get_ref(0)?.as_blob()?)?;
        let moves = from_bytes(row.get_ref(1)?.as_blob()?).map(coded_move).collect();
        batch.add_game(StoredGame::new(&start, moves, read_result(row, 2)?));
        store_if_full(&mut batch)?;
    }

    // The games bring back their own positions.
    let mut query = old.prepare(&format!(
        "SELECT key, details FROM {prefix}positions
        WHERE details IS NOT NULL OR black_wins + draws + white_wins = 0"
    ))?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        let diagram = Diagram::from_key(row.get_ref(0)?.as_blob()?)?;
        let details: Details = json_column(row, 1)?.unwrap_or_default();
        proven.extend(details.analysis.filter(|old| old.proven).map(|old| (diagram.key(), old)));
        batch.add_position(diagram.key(), details.into_entry(&diagram));
        store_if_full(&mut batch)?;
    }
    batch.store(store)?;
    store.back_up_all()?;
    prove_again(store, proven)
}

impl Details {
    fn into_entry(self, diagram: &Diagram) -> Entry {
        let Details { analysis: old, growth, mark, comment, labels } = self;
        let claimed = mark.and_then(|mark| YixinRecord::claimed(mark, diagram.empty_count()));
        let notes =
            Notes { mark: mark.filter(|_| claimed.is_none()), comment, labels, ..Notes::default() };
        let mut entry = Entry { notes: Some(notes.into()), ..Entry::default() };
        let analysis = entry.analysis_mut();
        let OldAnalysis { depth, nodes, .. } = old.unwrap_or_default();
        let evaluation = |bits, source| Evaluation {
            depth,
            nodes,
            ..Evaluation::new(checked_score(bits), source)
        };
        if let Some(OldAnalysis { score, proven, bound, .. }) = old {
            let source = if proven || nodes == 0 { Source::Import } else { Source::Search };
            let bound = [Bound::Upper, Bound::Lower].get(usize::from(bound).wrapping_sub(1));
            let own = evaluation(score, source);
            analysis.learn(Evaluation { bound: bound.filter(|_| !own.is_claim()).copied(), ..own });
        }
        claimed.inspect(|&score| analysis.learn(Evaluation::new(score, Source::Import)));
        match (growth, old) {
            (Some(Growth { rest }), Some(_)) => {
                let rest = evaluation(rest, Source::Search);
                analysis.rest = Some(rest).filter(|rest| !rest.score.is_win());
                // A result that is in doubt is searched again.
                let frontier = Frontier { score: rest.score, nodes };
                analysis.frontier = Some(frontier).filter(|_| analysis.claim.is_none());
            }
            // It ends the game, or a foul led to it.
            (Some(_), None) => {
                ending(&diagram.position()).into_iter().for_each(|e| analysis.learn(e))
            }
            (None, _) => {}
        }
        entry.tidy();
        entry
    }
}

fn prove_again(store: Store, mut proven: Vec<(Key, OldAnalysis)>) -> Result<()> {
    let allowance = Allowance::new(NODES_FOR_A_BOOK);
    proven.sort_unstable_by(|a, b| b.0.cmp(&a.0));
    for (key, old) in proven {
        let (position, score) = (Diagram::from_key(&key)?.position(), checked_score(old.score));
        let value = store.get(&key)?.ok_or(BookError::Damaged("a position"))?.analysis().value();
        let nodes = 2 * old.nodes.clamp(Grower::USUAL_NODES, NODES_FOR_A_BOOK);
        let finding = match value.filter(|value| value.is_proven()) {
            Some(value) => Finding::Proven(value, None),
            None => allowance.prove(&position, score, nodes),
        };
        let may_win = |child: &Child| {
            let shown = child.entry.analysis().shown(position.moves_left());
            score.is_win() && shown.is_some_and(|shown| shown.score.is_loss())
        };
        let mut changed = match finding {
            Finding::Proven(result, first) => store.record_proof(&position, result, first)?,
            Finding::Unknown => continue,
            Finding::NotByThreats if store.children(&position)?.iter().any(may_win) => continue,
            // Neither the solver nor a legal move gives it, so it came through a foul.
            Finding::NotByThreats => Vec::new(),
        };
        store.update(&key, |entry| {
            entry.analysis_mut().claim.take_if(|claim| claim.score == score);
        })?;
        changed.push(key);
        store.back_up(changed)?;
    }
    Ok(())
}
