//! A proof as SGF; `docs/analysis.md` describes the format.

use ahash::AHashMap;
use anyhow::{Context, Result, bail, ensure};

use super::{Attack, AttackId, MAX_ATTACKS, Proof};
use crate::game::{Color, Point, Position, Rule, Stone};
use crate::record::one_line;
use crate::record::sgf::{self, MOVE, Node, NodeId, SET_UP, Tree, point_value};

const VERSION: &str = "1";
const VERSION_PROPERTY: &str = "XP";
const NAME: &str = "N";
const REFERENCE: &str = "XR";

impl Proof {
    /// The proof as a file's text. Its position must have no walls and no limit on stones.
    pub(crate) fn to_sgf(&self) -> String {
        let attacker = self.position.to_move();
        let mut tree = Tree::new(self.position.size());
        let root = &mut tree[Tree::ROOT];
        root.add("RU", self.position.rule().to_string()).add(VERSION_PROPERTY, VERSION);
        for color in Color::BOTH {
            for point in self.stones(Stone::Of(color)) {
                root.add(SET_UP[color], point_value(point));
            }
        }
        root.add("PL", MOVE[attacker]);
        root.add("C", format!("A win for {attacker}. A pass stands for every move not listed."));
        let mut writer = Writer { proof: self, tree, written: AHashMap::new() };
        writer.attack(Proof::FIRST, Tree::ROOT);
        writer.tree.to_string()
    }

    /// Reads the proofs of a file, at least one, without checking them. An error names the line.
    pub(crate) fn from_sgf(bytes: &[u8]) -> Result<Vec<Proof>> {
        let trees = sgf::read_trees(bytes)?;
        ensure!(!trees.is_empty(), "there is no SGF tree in it");
        trees.iter().map(Proof::from_tree).collect()
    }

    fn from_tree(tree: &Tree) -> Result<Proof> {
        let line = tree[Tree::ROOT].line;
        let position = read_position(tree).with_context(|| format!("line {line}"))?;
        let mut reader = Reader {
            tree,
            position: &position,
            attacks: Vec::new(),
            names: AHashMap::new(),
            references: Vec::new(),
        };
        let first = reader.answer(Tree::ROOT, 0, false)?;
        ensure!(first.is_some(), "line {line}: the proof has no first move");
        let attacks = reader.finish();
        Ok(Proof::new(position, attacks))
    }
}

struct Writer<'a> {
    proof: &'a Proof,
    tree: Tree,
    written: AHashMap<AttackId, NodeId>,
}

impl Writer<'_> {
    fn attack(&mut self, id: AttackId, parent: NodeId) {
        if let Some(&earlier) = self.written.get(&id) {
            if self.tree[earlier].get(NAME).is_none() {
                self.tree[earlier].add(NAME, id.to_string());
            }
            let comment = format!("Goes on as at the node named {id}.");
            self.tree[parent].add(REFERENCE, id.to_string()).add("C", comment);
            return;
        }
        let (attack, attacker) = (&self.proof.attacks[id], self.proof.position.to_move());
        let node = self.tree.add_child(parent);
        self.tree[node].add(MOVE[attacker], point_value(attack.point));
        self.written.insert(id, node);
        let listed = attack.listed.iter().map(|&(defence, answer)| (point_value(defence), answer));
        for (defence, answer) in listed.chain(attack.threat.map(|threat| (String::new(), threat))) {
            let child = self.tree.add_child(node);
            self.tree[child].add(MOVE[!attacker], defence);
            self.attack(answer, child);
        }
    }
}

fn read_position(tree: &Tree) -> Result<Position> {
    let root = &tree[Tree::ROOT];
    match root.get(VERSION_PROPERTY).map(str::trim) {
        Some(VERSION) => {}
        Some(other) => {
            bail!("the proof has version {:.20}, and this program reads {VERSION}", one_line(other))
        }
        None => bail!("it is not a proof from `shisan solve`: its root has no {VERSION_PROPERTY}"),
    }
    let size = tree.size()?.context("the root has no SZ")?;
    let rule: Rule = root.get("RU").context("the root has no RU")?.trim().parse().context("RU")?;
    let to_move = Color::BOTH.into_iter().find(|&c| root.get("PL").map(str::trim) == Some(MOVE[c]));
    let to_move = to_move.context("the root has no PL[B] or PL[W]")?;
    ensure!(MOVE.iter().all(|name| root.get(name).is_none()), "the root holds a move");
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
    tree: &'a Tree,
    position: &'a Position,
    attacks: Vec<Attack>,
    names: AHashMap<&'a str, AttackId>,
    /// Each defence that refers to a name, with the attack that it meets. Editors reorder
    /// variations, so the name may come later.
    references: Vec<(AttackId, Point, &'a Node)>,
}

impl Reader<'_> {
    /// Reads the attack that follows `parent`, if there is one.
    fn answer(&mut self, parent: NodeId, ply: usize, in_threat: bool) -> Result<Option<AttackId>> {
        let (tree, attacker) = (self.tree, self.position.to_move());
        let node = match tree[parent].children() {
            [] => return Ok(None),
            &[only] => &tree[only],
            &[_, second, ..] => {
                bail!("line {}: a second attack in one position", tree[second].line)
            }
        };
        let line = node.line;
        ensure!(ply < self.position.moves_left(), "line {line}: more moves than the board holds");
        ensure!(self.attacks.len() < MAX_ATTACKS, "over the limit of {MAX_ATTACKS} attacks");
        let point = self.read_move(node, attacker)?;
        let point = point.with_context(|| format!("line {line}: the attacker passes"))?;
        let id = self.attacks.len();
        self.attacks.push(Attack::new(point));
        if let Some(name) = node.get(NAME).filter(|_| !in_threat) {
            self.names.insert(name.trim(), id);
        }

        let mut seen = Vec::new();
        for &child in node.children() {
            let (defence, line) = (self.read_move(&tree[child], !attacker)?, tree[child].line);
            ensure!(!seen.contains(&defence), "line {line}: the defence is listed twice");
            seen.push(defence);
            let refers = tree[child].get(REFERENCE).is_some();
            ensure!(
                !in_threat || (defence.is_some() && !refers),
                "line {line}: what follows a pass must be fours and their blocks, written out"
            );
            match (defence, self.answer(child, ply + 2, in_threat || defence.is_none())?) {
                (None, threat) => self.attacks[id].threat = threat,
                (Some(defence), Some(answer)) => self.attacks[id].listed.push((defence, answer)),
                (Some(defence), None) if refers => {
                    self.references.push((id, defence, &tree[child]))
                }
                (Some(_), None) => {}
            }
        }
        Ok(Some(id))
    }

    /// The move of `color` that `node` must hold; `None` is a pass.
    fn read_move(&self, node: &Node, color: Color) -> Result<Option<Point>> {
        let read = || {
            let mut others = [MOVE[!color], "AE"].into_iter().chain(SET_UP);
            let is_plain = others.all(|name| node.get(name).is_none());
            let points = node.points(MOVE[color], self.position.size())?;
            ensure!(
                is_plain && node.get(MOVE[color]).is_some() && points.len() <= 1,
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
