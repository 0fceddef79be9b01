//! A proof as a study for a player's viewer, which knows no set-up stones and no named nodes.

use ahash::AHashMap;

use super::{AttackId, Proof};
use crate::game::Point;
use crate::study::record::{Move, Node, NodeId, Record};

impl Proof {
    /// The game that led to the position, and then the proof. A transposition names its line.
    pub(crate) fn to_study(&self) -> Record {
        let (attacker, size) = (self.position.to_move(), self.position.size());
        let mut record = Record::of(&self.position);
        let tree = &mut record.tree;
        let start = tree.main_line().last().unwrap_or(NodeId::ROOT);
        let (rule, pass) = (self.position.rule(), "A pass stands for every move not listed.");
        tree[start].add_comment(&format!("A win for {attacker} in {rule}. {pass}"));
        let name = |point: Option<Point>| point.map_or("pass".to_owned(), |at| size.label(at));
        // The line from the proof's start to each attack that has been written.
        let mut lines: AHashMap<AttackId, String> = AHashMap::new();
        let mut pending = vec![(Proof::FIRST, start, String::new())];
        while let Some((id, parent, line)) = pending.pop() {
            let attack = &self.attacks[id];
            let node = tree.add(parent, Node::of(Move::stone(attacker, attack.point)));
            if let Some(earlier) = lines.get(&id) {
                tree[node].add_comment(&format!("Goes on as after{earlier}."));
                continue;
            }
            let line = format!("{line} {}", size.label(attack.point));
            let listed = attack.listed.iter().map(|&(defence, answer)| (Some(defence), answer));
            let answered = pending.len();
            for (point, answer) in listed.chain(attack.threat.map(|threat| (None, threat))) {
                let child = tree.add(node, Node::of(Move { color: !attacker, point }));
                pending.push((answer, child, format!("{line} {}", name(point))));
            }
            pending[answered..].reverse();
            lines.insert(id, line);
        }
        record
    }
}
