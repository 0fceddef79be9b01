//! A book as trees of moves.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::key::{Diagram, Key, variant_prefix};
use super::page::labelled_point;
use super::{Book, Entry};
use crate::game::{Color, Rule, Size, Symmetry};
use crate::record::{Move, Node, NodeId, Note, Record};

/// An export is built in memory.
const MAX_EXPORTED: u64 = 4_000_000;

/// Where a position stands in the trees, and how its key must be turned to look as it does there.
#[derive(Clone, Copy)]
struct Place {
    record: usize,
    node: NodeId,
    turn: Symmetry,
}

impl Book {
    pub(super) fn for_each_exported(
        &self,
        rule: Rule,
        size: Size,
        mut visit: impl FnMut(Diagram, Entry) -> Result<()>,
    ) -> Result<()> {
        let prefix = variant_prefix(rule, size);
        let range = [&prefix[..], &[&prefix[..], &[u8::MAX]].concat()];
        let count: u64 = self.connection.query_row(
            "SELECT count(*) FROM positions WHERE key > ? AND key < ?",
            range,
            |row| row.get(0),
        )?;
        ensure!(
            count <= MAX_EXPORTED,
            "it has {count} positions of {rule} on {size}, and an export at most {MAX_EXPORTED}"
        );
        self.for_each(&prefix, |key, entry| visit(Diagram::from_key(key)?, entry))
    }

    /// Each position with its notes once. Any other way into it is a move that ends there, and
    /// one that no move leads to is set up in a record of its own.
    pub(crate) fn to_records(&self, rule: Rule, size: Size) -> Result<Vec<Record>> {
        let (mut records, mut places) = (Vec::<Record>::new(), HashMap::<Key, Place>::new());
        self.for_each_exported(rule, size, |mut diagram, entry| {
            let (mover, mut ways) = (!diagram.to_move, Vec::<(Key, Place)>::new());
            for point in Vec::from_iter(diagram.stones(mover)) {
                let (key, to_key) = diagram.peek(point, mover, |parent| {
                    (parent.key(), Vec::from_iter(parent.orientations()))
                });
                let Some(&parent) =
                    places.get(&key).filter(|_| ways.iter().all(|way| way.0 != key))
                else {
                    continue;
                };
                let turns = to_key.into_iter().map(|turn| turn.then(parent.turn));
                let rank =
                    |turn: &Symmetry| (turn.apply(point, size).y, !turn.apply(point, size).x);
                let turn = turns.min_by_key(rank).expect("an orientation");
                let node = records[parent.record]
                    .tree
                    .add(parent.node, Node::of(Move::stone(mover, turn.apply(point, size))));
                ways.push((key, Place { node, turn, ..parent }));
            }
            let place = ways.first().map(|way| way.1).unwrap_or_else(|| {
                let set_up = Color::BOTH.map(|color| diagram.stones(color).collect());
                let mut record = Record { set_up, first: diagram.to_move, ..Record::new(size) };
                record.header.set_rule(rule);
                records.push(record);
                Place { record: records.len() - 1, node: NodeId::ROOT, turn: Symmetry::default() }
            });
            let node = &mut records[place.record].tree[place.node];
            node.add_comment(&entry.details.comment);
            for (&index, text) in &entry.details.labels {
                // On a symmetric board, the label goes where its move will.
                let images = diagram
                    .orientations()
                    .map(|same| same.then(place.turn).apply(labelled_point(index), size));
                node.notes.extend(
                    images
                        .min_by_key(|point| (point.y, !point.x))
                        .map(|point| Note::Label(point, text.clone())),
                );
            }
            if let Some(score) = entry.score() {
                node.set_property(
                    "V",
                    &(if mover == Color::White { score } else { -score }).to_bits().to_string(),
                );
            }
            places.insert(diagram.key(), place);
            Ok(())
        })?;
        Ok(records)
    }
}
