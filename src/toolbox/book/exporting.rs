//! A book, or what follows one of its positions, as trees of moves.

use ahash::AHashMap;
use smallvec::SmallVec;

use super::board_text::Context;
use super::entry::{Entry, entered_code};
use super::graph::is_legal;
use super::key::{Diagram, Key, coded_move, key_of};
use super::notes::Notes;
use super::sgf_property::{self, ANALYSIS, BOOK, MARK, VALUE};
use super::{Book, BookError, Result, Variant, YixinRecord};
use crate::game::{Color, Point, Position, Symmetry};
use crate::study::record::transposition::{lines_to, signpost};
use crate::study::record::{Move, Node, NodeId, Note, Record};

/// An export is built in memory.
const MAX_EXPORTED: usize = 4_000_000;

/// What is exported.
#[derive(Clone)]
pub(crate) enum Scope {
    Whole(Variant),
    /// The moves that lead to a position, and all that follows it.
    From(Position),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TreeFormat {
    /// It keeps each score's source and effort. A position that no move leads to is set up.
    Sgf,
    /// One tree, in which such a position gets moves that could have led to it.
    Library,
}

impl Scope {
    pub(crate) fn variant(&self) -> Variant {
        match self {
            Scope::Whole(variant) => *variant,
            Scope::From(position) => Variant::of(position),
        }
    }
}

impl Book {
    pub(super) fn entries(&self, scope: &Scope) -> Result<Vec<(Key, Entry)>> {
        let (variant, mut entries) = (scope.variant(), Vec::new());
        let too_large = || Err(BookError::TooLargeToExport { variant, limit: MAX_EXPORTED });
        self.read(|store| {
            let Scope::From(position) = scope else {
                if store.count(&variant.prefix(), MAX_EXPORTED + 1)? > MAX_EXPORTED {
                    return too_large();
                }
                return store.for_each(&variant.prefix(), |key, entry| {
                    entries.push((key.into(), entry));
                    Ok(())
                });
            };
            let mut pending = vec![key_of(position)];
            let mut seen = ahash::AHashSet::from_iter(pending.clone());
            if store.get(&pending[0])?.is_none() && store.successors(&pending[0])?.is_empty() {
                return Ok(());
            }
            while let Some(key) = pending.pop() {
                if entries.len() >= MAX_EXPORTED {
                    return too_large();
                }
                let successors = store.successors(&key)?.into_iter();
                pending.extend(successors.filter(|next| seen.insert(next.clone())));
                entries.push((key.clone(), store.entry(&key)?));
            }
            // The way there has its comments, but no scores, since those rest on other moves too.
            let mut diagram = Diagram::of(&position.start());
            for &point in position.moves() {
                let comment = store.entry(&diagram.key())?.notes().comment.clone();
                let notes = Some(Notes { comment, ..Notes::default() }.into());
                let entered = SmallVec::from_slice(&[entered_code(&diagram, Some(point))]);
                entries.push((diagram.key(), Entry { entered, notes, ..Entry::default() }));
                diagram.play(Some(point))?;
            }
            Ok(())
        })?;
        Ok(entries)
    }

    /// The moves as they were entered. What follows a position is written once, and every other
    /// way into it names the moves by which to find that.
    pub(crate) fn to_records(&self, scope: &Scope, format: TreeFormat) -> Result<Vec<Record>> {
        let mut entries = self.entries(scope)?;
        // The fewest stones first, and among those the best for the side that has just moved.
        entries.sort_by_cached_key(|(key, entry)| {
            let score = entry.analysis().shown(usize::MAX).map(|shown| shown.score);
            (Key::from_slice(&key[..key.len().min(5)]), score.is_none(), score, key.clone())
        });
        let keys = entries.iter().map(|(key, _)| key.clone());
        let mut trees = Trees {
            format,
            indices: keys.zip(0..).collect(),
            places: vec![None; entries.len()],
            parents: vec![SmallVec::new(); entries.len()],
            entries: &entries,
            records: Vec::new(),
            transpositions: Vec::new(),
        };
        (0..entries.len()).try_for_each(|index| trees.connect(index))?;
        (0..entries.len()).try_for_each(|index| trees.write_labels(index))?;
        trees.write_signposts();
        let code_page = self.read(|store| store.code_page())?;
        trees.records.iter_mut().for_each(|record| record.code_page = code_page);
        Ok(trees.records)
    }
}

/// Where a position's moves stand in the trees.
#[derive(Clone, Copy)]
struct Place {
    record: usize,
    node: NodeId,
    /// How its key must be turned to look as it does there.
    turn: Symmetry,
    /// Whether one of its moves has a score or a mark.
    has_texts: bool,
}

/// A node whose position goes on elsewhere.
struct Transposition {
    record: usize,
    node: NodeId,
    position: usize,
    is_turned: bool,
}

enum Step {
    /// A move from the position of this index.
    Play(usize, Option<Point>),
    Undo(Option<Point>),
}

/// Positions go by their index in `entries`.
struct Trees<'a> {
    format: TreeFormat,
    entries: &'a [(Key, Entry)],
    indices: AHashMap<Key, usize>,
    places: Vec<Option<Place>>,
    /// Those from which a move to each has been written.
    parents: Vec<SmallVec<[u32; 2]>>,
    records: Vec<Record>,
    transpositions: Vec<Transposition>,
}

fn has_text(entry: &Entry) -> bool {
    entry.analysis.is_some() || entry.notes().mark.is_some()
}

/// Books of openings show the image that lies furthest up, and then right.
fn by_convention(point: Point) -> (u8, u8) {
    (point.y, !point.x)
}

/// A colour's stones, those near the centre first, as an opening has them.
fn from_the_centre(diagram: &Diagram, color: Color) -> Vec<Point> {
    let (center, mut stones) = (diagram.size.center(), Vec::from_iter(diagram.stones(color)));
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    stones.sort_by_key(|at| square(at.x, center.x) + square(at.y, center.y));
    stones
}

impl Trees<'_> {
    fn shown(&self, index: usize, place: Place) -> Result<Diagram> {
        Ok(Diagram::from_key(&self.entries[index].0)?.turned(place.turn))
    }

    /// Writes the legal moves to a position that no entered move has reached, or whose score
    /// bears on its parents. All with fewer stones have their places.
    fn connect(&mut self, index: usize) -> Result<()> {
        let (key, entry) = &self.entries[index];
        if self.places[index].is_some() && !has_text(entry) {
            return Ok(());
        }
        let mut diagram = Diagram::from_key(key)?;
        for point in from_the_centre(&diagram, !diagram.to_move).into_iter().rev() {
            diagram.undo(Some(point));
            if let Some(&parent) = self.indices.get(&diagram.key())
                && let Some(place) = self.places[parent]
                && !self.parents[index].contains(&(parent as u32))
                && is_legal(&diagram.position(), point)
            {
                let turns = diagram.orientations().map(|turn| turn.then(place.turn));
                let images = turns.map(|turn| turn.apply(point, diagram.size));
                let step = Step::Play(parent, images.min_by_key(|&image| by_convention(image)));
                self.follow(self.shown(parent, place)?, vec![step])?;
            }
            diagram.play(Some(point))?;
        }
        if self.places[index].is_none() {
            let (mut steps, (shown, node)) = (Vec::new(), self.set_up(&diagram));
            self.arrive(index, &shown, (self.records.len() - 1, node), &mut steps);
            self.follow(shown, steps)?;
        }
        Ok(())
    }

    /// Makes a node in the last record for a position that no move leads to.
    fn set_up(&mut self, diagram: &Diagram) -> (Diagram, NodeId) {
        let stones = Color::BOTH.map(|color| from_the_centre(diagram, color));
        let turned = |turn: Symmetry| {
            stones
                .clone()
                .map(|own| Vec::from_iter(own.iter().map(|&at| turn.apply(at, diagram.size))))
        };
        let turn = Symmetry::of(diagram.size).min_by_key(|&turn| {
            let moves = Move::by_turns(&turned(turn), Color::Black);
            Vec::from_iter(moves.iter().map(|played| played.point.map(by_convention)))
        });
        let turn = turn.expect("the board as it is");
        if self.format == TreeFormat::Sgf {
            let mut record = Record { set_up: turned(turn), ..Record::new(diagram.size) };
            record.first = diagram.to_move;
            record.header.set_rule(diagram.rule);
            record.header.properties.push((BOOK[0].to_owned(), BOOK[1].to_owned()));
            self.records.push(record);
            return (diagram.turned(turn), NodeId::ROOT);
        }
        if self.records.is_empty() {
            self.records.push(Record::new(diagram.size));
        }
        let mut moves = Move::by_turns(&turned(turn), Color::Black);
        if Color::BOTH[moves.len() % 2] != diagram.to_move {
            moves.push(Move { color: !diagram.to_move, point: None });
        }
        let tree = &mut self.records[0].tree;
        let node = moves.into_iter().fold(NodeId::ROOT, |id, played| tree.child_with(id, played));
        (diagram.turned(turn), node)
    }

    /// Takes steps from the position of `diagram`, and then the entered moves of each new position.
    fn follow(&mut self, mut diagram: Diagram, mut steps: Vec<Step>) -> Result<()> {
        while let Some(step) = steps.pop() {
            let (parent, point) = match step {
                Step::Play(parent, point) => (parent, point),
                Step::Undo(point) => {
                    diagram.undo(point);
                    continue;
                }
            };
            let played = Move { color: diagram.to_move, point };
            diagram.play(point)?;
            steps.push(Step::Undo(point));
            let Some(&index) = self.indices.get(&diagram.key()) else { continue };
            let place = self.places[parent].as_mut().expect("a parent has its place");
            place.has_texts |= has_text(&self.entries[index].1);
            let (record, tree) = (place.record, &mut self.records[place.record].tree);
            let node = tree.child_with(place.node, played);
            self.parents[index].push(parent as u32);
            self.arrive(index, &diagram, (record, node), &mut steps);
        }
        Ok(())
    }

    /// Writes a position's notes on a node. The first to reach it gets its moves.
    fn arrive(
        &mut self,
        index: usize,
        diagram: &Diagram,
        (record, id): (usize, NodeId),
        steps: &mut Vec<Step>,
    ) {
        let ((key, entry), node) = (&self.entries[index], &mut self.records[record].tree[id]);
        write_notes(node, entry, (self.format == TreeFormat::Sgf).then_some((key, diagram)));
        if let Some(place) = self.places[index] {
            let is_turned = diagram.orientations().all(|turn| turn.inverse() != place.turn);
            self.transpositions.push(Transposition {
                record,
                node: id,
                position: index,
                is_turned,
            });
            return;
        }
        let turn = diagram.orientation().inverse();
        self.places[index] = Some(Place { record, node: id, turn, has_texts: false });
        let moves = entry.entered_moves(diagram).into_iter().rev();
        steps.extend(moves.map(|point| Step::Play(index, point)));
    }

    fn write_labels(&mut self, index: usize) -> Result<()> {
        let place = self.places[index].expect("every position has its place");
        let mut labels = self.entries[index].1.notes().labels.clone();
        if labels.is_empty() && !place.has_texts {
            return Ok(());
        }
        let mut diagram = self.shown(index, place)?;
        let (position, size) = (diagram.position(), diagram.size);
        let (stones, empty_points) =
            (diagram.stone_count() + 1, diagram.empty_count().saturating_sub(1));
        let context = Context { stones, empty_points, is_library: true, is_lettered: false };
        let (tree, mut texts) = (&mut self.records[place.record].tree, Vec::new());
        for point in tree.children(place.node).filter_map(|child| tree[child].played?.point) {
            let child = self.indices.get(&diagram.key_after(Some(point))?);
            let child = child.filter(|_| is_legal(&position, point));
            let record = child.map(|&child| YixinRecord::of(&self.entries[child].1, empty_points));
            let label = labels.remove(&diagram.label_code(point));
            texts.push((point, context.write(record, &label.unwrap_or_default())));
        }
        for (code, label) in labels {
            let Some(point) = coded_move(code).filter(|&at| size.contains(at)) else { continue };
            let images = diagram.orientations().map(|turn| turn.inverse().apply(point, size));
            let shown = images.min_by_key(|&image| by_convention(image));
            texts.extend(shown.map(|point| (point, context.write(None, &label))));
        }
        let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
        tree[place.node].notes.extend(texts.map(|(point, text)| Note::Label(point, text)));
        Ok(())
    }

    fn write_signposts(&mut self) {
        let place = |own: &Transposition| self.places[own.position].expect("it was reached before");
        let mut targets = AHashMap::<usize, Vec<NodeId>>::new();
        for Place { record, node, .. } in self.transpositions.iter().map(place) {
            let tree = &self.records[record].tree;
            let has_labels = tree[node].notes.iter().any(|note| matches!(note, Note::Label(..)));
            if has_labels || tree.children(node).next().is_some() {
                targets.entry(record).or_default().push(node);
            }
        }
        let lines: AHashMap<_, _> = (targets.into_iter())
            .map(|(record, nodes)| (record, lines_to(&self.records[record], nodes)))
            .collect();
        for own in &self.transpositions {
            let Place { record, node, .. } = place(own);
            if let Some(line) = lines.get(&record).and_then(|lines| lines.get(&node)) {
                let text =
                    signpost(line, (record != own.record).then_some(record + 1), own.is_turned);
                self.records[own.record].tree[own.node].add_comment(&text);
            }
        }
    }
}

/// With the key and the diagram, the mark and the analysis are written too.
fn write_notes(node: &mut Node, entry: &Entry, position: Option<(&Key, &Diagram)>) {
    let notes = entry.notes();
    node.add_comment(&notes.comment);
    notes.flags.iter().for_each(|name| node.set_property(name, "1"));
    let Some((key, diagram)) = position else { return };
    notes.mark.inspect(|mark| node.set_property(MARK, &mark.to_string()));
    if let Some(analysis) = &entry.analysis {
        if let Some(shown) = analysis.shown(diagram.empty_count()) {
            let black = if diagram.to_move == Color::Black { shown.score } else { -shown.score };
            node.set_property(VALUE, &black.to_bits().to_string());
        }
        node.set_property(ANALYSIS, &sgf_property::write(key, analysis));
    }
}
