//! A proof as SGF; `docs/analysis.md` describes the format.

use std::io::Read;

use ahash::AHashMap;
use anyhow::{Context, Result, bail, ensure};

use super::{Attack, AttackId, MAX_ATTACKS, Proof};
use crate::error::Error;
use crate::game::{Color, Point, Position, Rule, Stone};
use crate::study::input::read_all;
use crate::study::record::sgf::{self, MOVE, Properties, SET_UP, Syntax};
use crate::study::record::{self, Move, Node, NodeId, Record, Tree, one_line};

const VERSION: &str = "1";
const VERSION_PROPERTY: &str = "XP";
const NAME: &str = "N";
const REFERENCE: &str = "XR";

impl Proof {
    /// The proof as the text of an SGF file, which has no place for walls or for a limit on stones.
    pub fn to_sgf(&self) -> String {
        let attacker = self.position.to_move();
        let mut record = Record { first: attacker, ..Record::new(self.position.size()) };
        record.header.set_rule(self.position.rule());
        record.header.properties.push((VERSION_PROPERTY.to_owned(), VERSION.to_owned()));
        record.set_up = Color::BOTH.map(|color| self.stones(Stone::Of(color)).collect());
        let comment = format!("A win for {attacker}. A pass stands for every move not listed.");
        record.tree[NodeId::ROOT].add_comment(&comment);
        let mut writer = Writer { proof: self, tree: &mut record.tree, written: AHashMap::new() };
        writer.attack(Proof::FIRST, NodeId::ROOT);
        record.to_sgf()
    }

    /// As [`Proof::from_sgf`], from a stream of at most 256 MiB.
    pub fn read(file: impl Read) -> Result<Vec<Proof>, Error> {
        Proof::from_sgf(&read_all(file)?)
    }

    /// Reads the proofs of a file, at least one, without checking them. An error names the line.
    pub fn from_sgf(bytes: &[u8]) -> Result<Vec<Proof>, Error> {
        let text = record::decode(bytes, None);
        let proofs: Vec<_> =
            sgf::trees(&text).map(|tree| Proof::from_tree(&tree?)).collect::<Result<_>>()?;
        proofs.first().context("there is no SGF tree in it")?;
        Ok(proofs)
    }

    fn from_tree(tree: &Syntax) -> Result<Proof> {
        let line = tree.node(NodeId::ROOT).line;
        let position = read_position(tree).with_context(|| format!("line {line}"))?;
        let mut reader = Reader {
            tree,
            position: &position,
            attacks: Vec::new(),
            names: AHashMap::new(),
            references: Vec::new(),
        };
        let first = reader.answer(NodeId::ROOT, 0, false)?;
        ensure!(first.is_some(), "line {line}: the proof has no first move");
        let attacks = reader.finish();
        Ok(Proof::new(position, attacks))
    }
}

struct Writer<'a> {
    proof: &'a Proof,
    tree: &'a mut Tree<Node>,
    written: AHashMap<AttackId, NodeId>,
}

impl Writer<'_> {
    fn attack(&mut self, id: AttackId, parent: NodeId) {
        if let Some(&earlier) = self.written.get(&id) {
            self.tree[earlier].set_property(NAME, &id.to_string());
            self.tree[parent].set_property(REFERENCE, &id.to_string());
            self.tree[parent].add_comment(&format!("Goes on as at the node named {id}."));
            return;
        }
        let (attack, attacker) = (&self.proof.attacks[id], self.proof.position.to_move());
        let node = self.tree.add(parent, Node::of(Move::stone(attacker, attack.point)));
        self.written.insert(id, node);
        let listed = attack.listed.iter().map(|&(defence, answer)| (Some(defence), answer));
        for (point, answer) in listed.chain(attack.threat.map(|threat| (None, threat))) {
            let child = self.tree.add(node, Node::of(Move { color: !attacker, point }));
            self.attack(answer, child);
        }
    }
}

fn read_position(tree: &Syntax) -> Result<Position> {
    let root = tree.node(NodeId::ROOT);
    match root.get(VERSION_PROPERTY).as_deref().map(str::trim) {
        Some(VERSION) => {}
        Some(other) => {
            bail!("the proof has version {:.20}, and this program reads {VERSION}", one_line(other))
        }
        None => bail!("it is not a proof from `shisan solve`: its root has no {VERSION_PROPERTY}"),
    }
    let size = root.size()?.context("the root has no SZ")?;
    let rule: Rule = root.get("RU").context("the root has no RU")?.trim().parse().context("RU")?;
    let to_move = Color::BOTH
        .into_iter()
        .find(|&c| root.get("PL").as_deref().map(str::trim) == Some(MOVE[c]));
    let to_move = to_move.context("the root has no PL[B] or PL[W]")?;
    ensure!(MOVE.iter().all(|name| !root.has(name)), "the root holds a move");
    let mut stones = Vec::new();
    for color in Color::BOTH {
        let points = root.points(SET_UP[color], size)?;
        stones.extend(points.into_iter().map(|point| (point, Stone::Of(color))));
    }
    let position = Position::set_up(rule, size, stones, to_move).context("AB and AW")?;
    ensure!(position.standing_five().is_none(), "the game is over before the proof starts");
    Ok(position)
}

struct Reader<'a> {
    tree: &'a Syntax<'a>,
    position: &'a Position,
    attacks: Vec<Attack>,
    names: AHashMap<String, AttackId>,
    /// Each defence that refers to a name, with the attack that it meets. Editors reorder
    /// variations, so the name may come later.
    references: Vec<(AttackId, Point, Properties<'a>)>,
}

impl Reader<'_> {
    /// Reads the attack that follows `parent`, if there is one.
    fn answer(&mut self, parent: NodeId, ply: usize, in_threat: bool) -> Result<Option<AttackId>> {
        let (tree, attacker) = (self.tree, self.position.to_move());
        let mut attacks = tree.children(parent);
        let Some(only) = attacks.next() else { return Ok(None) };
        if let Some(second) = attacks.next() {
            bail!("line {}: a second attack in one position", tree.node(second).line);
        }
        let node = tree.node(only);
        let line = node.line;
        ensure!(ply < self.position.moves_left(), "line {line}: more moves than the board holds");
        ensure!(self.attacks.len() < MAX_ATTACKS, "over the limit of {MAX_ATTACKS} attacks");
        let point = self.read_move(node, attacker)?;
        let point = point.with_context(|| format!("line {line}: the attacker passes"))?;
        let id = self.attacks.len();
        self.attacks.push(Attack::new(point));
        if let Some(name) = node.get(NAME).filter(|_| !in_threat) {
            self.names.insert(name.trim().to_owned(), id);
        }

        let mut seen = Vec::new();
        for child in tree.children(only) {
            let (defence, line) =
                (self.read_move(tree.node(child), !attacker)?, tree.node(child).line);
            ensure!(!seen.contains(&defence), "line {line}: the defence is listed twice");
            seen.push(defence);
            let refers = tree.node(child).has(REFERENCE);
            ensure!(
                !in_threat || (defence.is_some() && !refers),
                "line {line}: what follows a pass must be fours and their blocks, written out"
            );
            match (defence, self.answer(child, ply + 2, in_threat || defence.is_none())?) {
                (None, threat) => self.attacks[id].threat = threat,
                (Some(defence), Some(answer)) => self.attacks[id].listed.push((defence, answer)),
                (Some(defence), None) if refers => {
                    self.references.push((id, defence, tree.node(child)))
                }
                (Some(_), None) => {}
            }
        }
        Ok(Some(id))
    }

    /// The move of `color` that `node` must hold; `None` is a pass.
    fn read_move(&self, node: Properties, color: Color) -> Result<Option<Point>> {
        let read = || {
            let mut others = [MOVE[!color], "AE"].into_iter().chain(SET_UP);
            let is_plain = others.all(|name| !node.has(name));
            let points = node.points(MOVE[color], self.position.size())?;
            ensure!(
                is_plain && node.has(MOVE[color]) && points.len() <= 1,
                "the node must hold one move by {color}, and no other stone"
            );
            Ok(points.first().copied())
        };
        read().with_context(|| format!("line {}", node.line))
    }

    /// A reference to a name that is missing leaves its defence unanswered, for the checker to
    /// report with the line that leads to it.
    fn finish(mut self) -> Vec<Attack> {
        for (id, defence, node) in self.references {
            if let Some(&answer) = node.get(REFERENCE).and_then(|name| self.names.get(name.trim()))
            {
                self.attacks[id].listed.push((defence, answer));
            }
        }
        self.attacks
    }
}
