//! Reading a proof from SGF; `docs/proofs.md` describes the format.

use ahash::AHashMap;
use anyhow::{Context, Result, bail, ensure};

use super::{Answer, Attack, Attacks, Proof, Start};
use crate::error::Error;
use crate::game::{Color, Point, Position, Rule, Stone, Symmetry};
use crate::study::record::sgf::{self, MOVE, Properties, SET_UP, Syntax};
use crate::study::record::transposition::{NAME, REFERENCE, TURN};
use crate::study::record::{self, NodeId, one_line};

pub(super) const VERSION: [&str; 2] = ["XP", "2"];
/// On the node at which the proof starts: who wins.
pub(crate) const WINNER: &str = "XW";
/// On that node: the defences about which nothing is claimed.
pub(super) const SPARED: &str = "XU";
/// On a defence: others that are answered as it is.
pub(super) const FOLDED: &str = "XF";

impl Proof {
    /// Reads the proofs of an SGF file, at least one, without checking them. An error names the line.
    pub fn from_sgf(bytes: &[u8]) -> Result<Vec<Proof>, Error> {
        let text = record::decode(bytes, None);
        let proofs: Vec<_> =
            sgf::trees(&text).map(|tree| Proof::from_tree(&tree?)).collect::<Result<_>>()?;
        proofs.first().context("there is no SGF tree in it")?;
        Ok(proofs)
    }

    /// As [`Proof::from_sgf`]; `None` unless the file starts with a tree that was written as a proof.
    #[cfg(feature = "toolbox")]
    pub(crate) fn stated_in(source: &record::Source) -> Option<Result<Vec<Proof>>> {
        let text = source.sgf()?;
        let mut trees = sgf::trees(text).peekable();
        let is_proof = match trees.peek()? {
            Ok(tree) => tree.node(NodeId::ROOT).has(VERSION[0]),
            // Reading it as a proof names the fault of a tree that is too damaged to tell.
            Err(_) => text.string.contains(&format!("{}[", VERSION[0])),
        };
        is_proof.then(|| trees.map(|tree| Proof::from_tree(&tree?)).collect())
    }

    /// Whether a record was written as a proof, and so is to be read as one.
    pub(crate) fn is_stated_by(record: &record::Record) -> bool {
        record.header.property(VERSION[0]).is_some()
    }

    fn from_tree(tree: &Syntax) -> Result<Proof> {
        let (position, first, winner) = read_start(tree)?;
        let mut reader = Reader {
            tree,
            position: &position,
            winner,
            attacks: Attacks::new(position.size()),
            names: AHashMap::new(),
            read: AHashMap::new(),
        };
        let mut pending = vec![first];
        while let Some(id) = pending.pop() {
            let name = tree.node(id).get(NAME).filter(|_| tree.node(id).has(MOVE[winner]));
            reader.names.extend(name.map(|name| (name.trim().to_owned(), id)));
            pending.extend(tree.children(id));
        }
        let line = tree.node(first).line;
        let start = if winner == position.to_move() {
            let attack = reader.answer(first, 0)?;
            Start::Attack(
                attack.with_context(|| format!("line {line}: the proof has no first move"))?,
            )
        } else {
            let spared = reader.labels(tree.node(first), SPARED)?;
            let answers = reader.defences(first, position.size().center(), 0)?;
            let is_spared = |(point, _): &(Point, Answer)| spared.contains(point);
            ensure!(
                !answers.listed.iter().any(is_spared),
                "line {line}: {SPARED} names a listed defence"
            );
            Start::Defence { answers, spared }
        };
        let attacks = reader.attacks;
        Ok(Proof::new(position, &attacks, start))
    }
}

pub(super) fn check_is_open(position: &Position) -> Result<()> {
    let is_open = position.outcome().is_none() && position.standing_five().is_none();
    ensure!(is_open, "the game is over before the proof starts");
    Ok(())
}

/// The position, its node and the winner. Version 1 starts at the root, with the winner to move.
fn read_start(tree: &Syntax) -> Result<(Position, NodeId, Color)> {
    let root = tree.node(NodeId::ROOT);
    let is_first_version = match root.get(VERSION[0]).as_deref().map(str::trim) {
        Some("1") => true,
        Some("2") => false,
        Some(other) => {
            bail!("the proof has version {:.20}, and this program reads 1 and 2", one_line(other))
        }
        None => bail!("it is not a proof of Shisan's: its root has no {}", VERSION[0]),
    };
    let at = |node: Properties| format!("line {}", node.line);
    let (mut position, mut id) = (read_set_up(root).with_context(|| at(root))?, NodeId::ROOT);
    while !is_first_version && !tree.node(id).has(WINNER) {
        id = tree
            .children(id)
            .next()
            .with_context(|| format!("no node of the main line has {WINNER}"))?;
        let point = read_move(tree.node(id), position.to_move(), &position)?;
        position = position.after(point).with_context(|| at(tree.node(id)))?;
    }
    let node = tree.node(id);
    check_is_open(&position).with_context(|| at(node))?;
    let winner = if is_first_version { Some(position.to_move()) } else { color(node, WINNER) };
    Ok((position, id, winner.with_context(|| format!("{}: {WINNER} must be B or W", at(node)))?))
}

fn color(node: Properties, name: &str) -> Option<Color> {
    Color::BOTH
        .into_iter()
        .find(|&color| node.get(name).as_deref().map(str::trim) == Some(MOVE[color]))
}

fn read_set_up(root: Properties) -> Result<Position> {
    let size = root.size()?.context("the root has no SZ")?;
    let rule: Rule = root.get("RU").context("the root has no RU")?.trim().parse().context("RU")?;
    let to_move =
        if root.has("PL") { color(root, "PL").context("PL must be B or W")? } else { Color::Black };
    ensure!(MOVE.iter().all(|name| !root.has(name)), "the root holds a move");
    let mut stones = Vec::new();
    for color in Color::BOTH {
        let points = root.points(SET_UP[color], size)?;
        stones.extend(points.into_iter().map(|point| (point, Stone::Of(color))));
    }
    Position::set_up(rule, size, stones, to_move).context("AB and AW")
}

/// The move of `color` that `node` must hold; `None` is a pass.
fn read_move(node: Properties, color: Color, position: &Position) -> Result<Option<Point>> {
    let read = || {
        let mut others = [MOVE[!color], "AE"].into_iter().chain(SET_UP);
        let is_plain = others.all(|name| !node.has(name));
        let points = node.points(MOVE[color], position.size())?;
        ensure!(
            is_plain && node.has(MOVE[color]) && points.len() <= 1,
            "the node must hold one move by {color}, and no other stone"
        );
        Ok(points.first().copied())
    };
    read().with_context(|| format!("line {}", node.line))
}

struct Reader<'a> {
    tree: &'a Syntax<'a>,
    position: &'a Position,
    winner: Color,
    attacks: Attacks,
    /// Editors reorder variations, so a name may come after a reference to it.
    names: AHashMap<String, NodeId>,
    /// It is `None` while the node is being read, so a circle of references answers nothing.
    read: AHashMap<NodeId, Option<Answer>>,
}

impl Reader<'_> {
    /// Reads the attack that follows `parent`, or that it refers to. If the name is missing there
    /// is none, which the checker reports with the line that leads to it.
    fn answer(&mut self, parent: NodeId, attacks_before: usize) -> Result<Option<Answer>> {
        let (tree, node) = (self.tree, self.tree.node(parent));
        let mut children = tree.children(parent);
        if let Some(only) = children.next() {
            if let Some(second) = children.next() {
                bail!("line {}: a second attack in one position", tree.node(second).line);
            }
            return self.attack(only, attacks_before);
        }
        let named = node.get(REFERENCE).and_then(|name| self.names.get(name.trim()));
        let Some(&named) = named else { return Ok(None) };
        let number = node.get(TURN).map_or(Some(0), |number| number.trim().parse().ok());
        let symmetry = number.and_then(|number| Symmetry::of(self.position.size()).nth(number));
        let symmetry = symmetry.with_context(|| {
            format!("line {}: {TURN} names no symmetry of the board", node.line)
        })?;
        Ok(self.attack(named, attacks_before)?.map(|answer| answer.turned(symmetry)))
    }

    fn attack(&mut self, id: NodeId, attacks_before: usize) -> Result<Option<Answer>> {
        if let Some(&known) = self.read.get(&id) {
            return Ok(known);
        }
        self.read.insert(id, None);
        let line = self.tree.node(id).line;
        ensure!(
            attacks_before < self.position.moves_left(),
            "line {line}: more moves than the board holds"
        );
        let point = read_move(self.tree.node(id), self.winner, self.position)?;
        let point = point.with_context(|| format!("line {line}: the attacker passes"))?;
        let attack = self.defences(id, point, attacks_before + 1)?;
        let answer = Some(self.attacks.add(attack));
        self.read.insert(id, answer);
        Ok(answer)
    }

    /// The attack on `point` whose defences are the children of `id`.
    fn defences(&mut self, id: NodeId, point: Point, attacks_before: usize) -> Result<Attack> {
        let (tree, mut attack, mut seen) = (self.tree, Attack::new(point), Vec::new());
        for child in tree.children(id) {
            let node = tree.node(child);
            let first = read_move(node, !self.winner, self.position)?;
            let answer = self.answer(child, attacks_before)?;
            for defence in
                [first].into_iter().chain(self.labels(node, FOLDED)?.into_iter().map(Some))
            {
                ensure!(!seen.contains(&defence), "line {}: a defence is listed twice", node.line);
                seen.push(defence);
                match defence {
                    Some(defence) => attack.listed.extend(answer.map(|answer| (defence, answer))),
                    None => attack.default = answer,
                }
            }
        }
        Ok(attack)
    }

    /// The points of a property whose value is such as `a1 b2`.
    fn labels(&self, node: Properties, name: &str) -> Result<Vec<Point>> {
        let (value, size) = (node.get(name).unwrap_or_default(), self.position.size());
        let points: Result<_, _> =
            value.split_whitespace().map(|label| size.parse_label(label)).collect();
        points.with_context(|| format!("line {}: {name}", node.line))
    }
}
