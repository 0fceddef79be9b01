//! A proof as a tree for people to read: the game that led to it, and then each real defence.

use ahash::AHashMap;

use super::sgf::{FOLDED, SPARED, VERSION, WINNER};
use super::{Answer, Attack, Proof, Start};
use crate::game::{Grid, Point, Stone, Symmetry};
use crate::study::record::sgf::MOVE;
use crate::study::record::transposition::{NAME, REFERENCE, TURN};
use crate::study::record::{Move, Node, NodeId, Record};

/// The attacks that a tree may hold, so that the readers of SGF and of libraries still open it.
const MAX_WRITTEN: usize = 1_000_000;
/// More defences than this with one answer are folded into the first of them.
const MOST_UNFOLDED: usize = 4;

impl Proof {
    /// The proof as the text of an SGF file, which has no place for walls or for a limit on stones.
    /// It is the text of [`Proof::to_record`].
    pub fn to_sgf(&self) -> String {
        self.to_record().to_sgf()
    }

    /// The proof as a tree of moves. If that would hold over a million attacks, each win by threats
    /// is cut to its first move, and then any line beyond the limit. What is left is a study, which
    /// the solver can finish, and no longer reads as a proof.
    pub fn to_record(&self) -> Record {
        let whole = (self.size() <= MAX_WRITTEN).then(|| self.write(false));
        let whole = whole.filter(Proof::is_stated_by);
        whole.unwrap_or_else(|| self.write(true)).with_signposts()
    }

    fn write(&self, is_abridged: bool) -> Record {
        let (winner, size) = (self.winner(), self.position.size());
        let mut record = Record::of(&self.position);
        let start = record.tree.main_line().last().unwrap_or(NodeId::ROOT);
        let (node, spared) = (&mut record.tree[start], size.labels(self.exceptions()).join(" "));
        let mut claim = format!("A win for {winner} in {}", self.position.rule());
        if !spared.is_empty() {
            claim += &format!(" against every move but {spared}");
        }
        node.add_comment(&(claim + ". A pass stands for every move not listed."));
        node.set_property(WINNER, MOVE[winner]);
        if !spared.is_empty() {
            node.set_property(SPARED, &spared);
        }
        let mut grid = Grid::new(size);
        self.position.stones().for_each(|(point, stone)| grid.set(point, Some(stone)));
        let mut writer =
            Writer { proof: self, record, grid, written: AHashMap::new(), attacks: 0, is_abridged };
        match &self.start {
            &Start::Attack(first) => writer.attack(first, start),
            Start::Defence { answers, .. } => writer.defences(answers, start),
        };
        if !is_abridged && writer.attacks <= MAX_WRITTEN {
            writer.record.header.add_property(VERSION[0], VERSION[1]);
        }
        writer.record
    }
}

struct Writer<'a> {
    proof: &'a Proof,
    record: Record,
    grid: Grid,
    /// The attacks that have been written with nothing left out, and how they were turned.
    written: AHashMap<usize, (NodeId, Symmetry)>,
    attacks: usize,
    is_abridged: bool,
}

/// Each method returns whether it wrote all. A defence on an occupied point is left out, though the
/// same attack may need it in another position.
impl Writer<'_> {
    fn attack(&mut self, answer: Answer, parent: NodeId) -> bool {
        let (attack, extent) = (self.proof.attacks.get(answer), self.proof.attacks.extent(answer));
        let (tree, winner) = (&mut self.record.tree, self.proof.winner());
        if let Some(&(earlier, symmetry)) = self.written.get(&answer.index()) {
            let (name, turn) =
                (answer.index().to_string(), symmetry.inverse().then(answer.symmetry()));
            tree[earlier].set_property(NAME, &name);
            tree[parent].set_property(REFERENCE, &name);
            if turn != Symmetry::default() {
                tree[parent].set_property(TURN, &turn.0.to_string());
            }
            return true;
        }
        self.attacks += 1;
        if self.attacks > MAX_WRITTEN || self.grid.get(attack.point).is_some() {
            return false;
        }
        let node = tree.add(parent, Node::of(Move::stone(winner, attack.point)));
        if self.is_abridged && extent.is_forcing() {
            return true;
        }
        self.grid.set(attack.point, Some(Stone::Of(winner)));
        let is_whole = self.defences(&attack, node);
        self.grid.set(attack.point, None);
        // A VCF is quicker to read again than to look up.
        if extent.order > 0 && (is_whole || self.is_abridged) {
            self.written.insert(answer.index(), (node, answer.symmetry()));
        }
        is_whole
    }

    fn defences(&mut self, attack: &Attack, parent: NodeId) -> bool {
        let mut open = attack.listed.clone();
        open.retain(|&(defence, _)| self.grid.get(defence).is_none());
        let mut is_whole = open.len() == attack.listed.len();
        while !open.is_empty() {
            let (defence, answer) = open.remove(0);
            let (node, is_written) = self.defence(Some(defence), answer, parent);
            is_whole &= is_written;
            let alike = open.iter().filter(|&&(_, other)| other == answer).map(|&(point, _)| point);
            let alike = self.grid.size().labels(&Vec::from_iter(alike));
            if alike.len() >= MOST_UNFOLDED && (is_written || self.is_abridged) {
                open.retain(|&(_, other)| other != answer);
                let (node, alike) = (&mut self.record.tree[node], alike.join(" "));
                node.set_property(FOLDED, &alike);
                node.add_comment(&format!("The same moves win against {alike}."));
            }
        }
        attack.default.is_none_or(|answer| self.defence(None, answer, parent).1) && is_whole
    }

    fn defence(&mut self, point: Option<Point>, answer: Answer, parent: NodeId) -> (NodeId, bool) {
        let color = !self.proof.winner();
        let node = self.record.tree.add(parent, Node::of(Move { color, point }));
        point.inspect(|&point| self.grid.set(point, Some(Stone::Of(color))));
        let is_whole = self.attack(answer, node);
        point.inspect(|&point| self.grid.set(point, None));
        (node, is_whole)
    }
}
