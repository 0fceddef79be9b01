//! A record into a book: its game, and its lines with their notes and results.

use super::analysis::Analysis;
use super::board_text::Context;
use super::entry::{Entry, entered_code};
use super::evaluation::checked_score;
use super::graph::is_legal;
use super::key::Diagram;
use super::notes::{FLAGS, Notes};
use super::sgf_property::{self, ANALYSIS, BOOK, MARK, VALUE};
use super::{Adder, Evaluation, Result, Source, StoredGame};
use crate::game::{Color, Point, Rule};
use crate::study::record::transposition::is_signpost;
use crate::study::record::{Format, GameResult, Node, NodeId, Note, Record, sgf};

/// What `prepare` begins its remarks with.
pub(crate) const PREPARED: &str = "Prepared for ";
/// On the root of a proof.
const PROOF: &str = "XP";

/// What kind of record it is.
#[derive(Clone, Copy)]
struct Kind {
    is_game: bool,
    /// Whether its labels are written as in RenLib.
    is_library: bool,
}

enum Step {
    Visit(NodeId),
    Undo(Option<Point>),
}

fn has_property(record: &Record, name: &str) -> bool {
    record.header.properties.iter().any(|(own, _)| own == name)
}

/// The comment without the lines that this program writes. A book's export adds only signposts.
fn personal_comment(node: &Node, record: &Record) -> String {
    let comment = match has_property(record, BOOK[0]) {
        true => node.comment().unwrap_or_default().to_owned(),
        false => node.personal_comment().unwrap_or_default(),
    };
    let lines =
        comment.split('\n').filter(|line| !is_signpost(line) && !line.starts_with(PREPARED));
    Vec::from_iter(lines).join("\n")
}

/// The result, if the main line is a game. That of a study may just happen to end in a five.
fn game_result(record: &Record, rule: Rule) -> Option<GameResult> {
    let header = &record.header;
    if record.tree.has_variations() {
        let has_occasion = header.players.iter().chain([&header.event]).any(|s| !s.is_empty());
        let is_reviewed =
            record.tree.main_line().any(|id| record.tree[id].property("XA").is_some());
        let is_stated = header.result() != record.outcome() || header.result.len() > 2;
        return header.result().filter(|_| has_occasion || is_reviewed || is_stated);
    }
    header.result().or_else(|| {
        let mut ruled = record.clone();
        ruled.header.set_rule(rule);
        ruled.outcome()
    })
}

impl Adder<'_> {
    /// Takes in every line of a record. If it has a result, its main line is a game.
    pub(crate) fn add(&mut self, record: &Record, rule: Rule) -> Result<()> {
        let mut start = Diagram::new(rule, record.header.size, record.first);
        for color in Color::BOTH {
            record.set_up[color].iter().try_for_each(|&point| start.put(point, color))?;
        }
        self.batch.code_page = self.batch.code_page.or(record.code_page);
        let is_library = record.format == Some(Format::Lib) || has_property(record, BOOK[0]);
        let is_study = is_library || has_property(record, PROOF);
        let result = (!is_study).then(|| game_result(record, rule)).flatten();
        if let Some(result) = result {
            self.add_game(StoredGame::of(record, &start, result))?;
        }
        let has_notes = |id| {
            let node = &record.tree[id];
            node.notes.iter().any(|note| matches!(note, Note::Label(..)))
                || FLAGS.iter().any(|name| node.property(name).is_some())
                || (id != NodeId::ROOT && !personal_comment(node, record).is_empty())
        };
        if result.is_none()
            || record.tree.has_variations()
            || record.tree.main_line().any(has_notes)
        {
            self.add_tree(record, start, Kind { is_game: result.is_some(), is_library })?;
        }
        Ok(())
    }

    fn add_tree(&mut self, record: &Record, mut diagram: Diagram, kind: Kind) -> Result<()> {
        let (tree, mut steps) = (&record.tree, vec![Step::Visit(NodeId::ROOT)]);
        while let Some(step) = steps.pop() {
            let id = match step {
                Step::Visit(id) => id,
                Step::Undo(point) => {
                    diagram.undo(point);
                    continue;
                }
            };
            if let Some(played) = tree[id].played {
                diagram.play(played.point)?;
                steps.push(Step::Undo(played.point));
            }
            let (key, first_child) = (diagram.key(), steps.len());
            let mut entry = self.read_notes(record, id, &mut diagram, kind)?;
            for child in tree.children(id) {
                let played = tree[child].played;
                let fits = played.is_none_or(|played| {
                    played.color == diagram.to_move
                        && played.point.is_none_or(|point| diagram.is_empty_at(point))
                });
                if !fits || sgf::carries_stones(&tree[child]) {
                    self.batch.added.skipped += 1;
                    continue;
                }
                played
                    .map_or(Ok(()), |own| entry.enter(&key, entered_code(&diagram, own.point)))?;
                steps.push(Step::Visit(child));
            }
            steps[first_child..].reverse();
            entry.tidy();
            self.add_position(key, entry)?;
        }
        Ok(())
    }

    /// What a node says of its position. What its labels say of the next ones is added at once.
    fn read_notes(
        &mut self,
        record: &Record,
        id: NodeId,
        diagram: &mut Diagram,
        kind: Kind,
    ) -> Result<Entry> {
        let (tree, node, is_root) = (&record.tree, &record.tree[id], id == NodeId::ROOT);
        let property = |name: &str| record.property(id, name);
        let value = || {
            let black = checked_score(property(VALUE).filter(|_| !kind.is_game)?.parse().ok()?);
            let score = if diagram.to_move == Color::Black { black } else { -black };
            Some(Analysis::of(Evaluation::new(score, Source::Import)))
        };
        let stated = property(ANALYSIS).and_then(|text| sgf_property::read(&diagram.key(), text));
        let analysis = stated.or_else(value).map(Box::new);
        let mark = property(MARK).and_then(|text| text.parse().ok()).filter(char::is_ascii_graphic);
        let mut notes = Notes { mark, ..Notes::default() };
        // The comment on the root of a game, or of a proof, is about that and not about the position.
        if !(is_root && (kind.is_game || has_property(record, PROOF))) {
            notes.comment = personal_comment(node, record);
        }
        notes
            .flags
            .extend(FLAGS.into_iter().filter(|name| property(name).is_some()).map(Into::into));

        let labels = node.notes.iter().filter_map(|note| match note {
            Note::Label(point, text) => Some((*point, text.as_str())),
            _ => None,
        });
        let is_lettered = labels.clone().any(|(_, text)| matches!(text, "A" | "B" | "C"));
        let context = Context {
            stones: diagram.stone_count() + 1,
            empty_points: diagram.empty_count().saturating_sub(1),
            is_library: kind.is_library,
            is_lettered: is_lettered && !has_property(record, BOOK[0]),
        };
        for (point, text) in labels {
            let is_there =
                |&child: &NodeId| tree[child].played.and_then(|own| own.point) == Some(point);
            let (child, mut read) = (tree.children(id).find(is_there), context.read(text));
            let says_more = read.score.is_some() || read.mark.is_some();
            if says_more
                && (child.is_some() || kind.is_library)
                && is_legal(&diagram.position(), point)
            {
                let is_exact = child.is_some_and(|child| tree[child].property(ANALYSIS).is_some());
                let mut after = Entry::default();
                after.notes_mut().mark = read.mark;
                if let Some(score) = read.score.filter(|_| !is_exact) {
                    after.analysis_mut().learn(Evaluation::new(score, Source::Import));
                }
                self.add_facts(diagram.key_after(Some(point))?, after)?;
            } else if says_more {
                read.label = text;
            }
            if !read.label.is_empty() {
                let code = diagram.label_code(point);
                super::notes::join_texts(notes.labels.entry(code).or_default(), &[read.label], '/');
            }
        }
        Ok(Entry { analysis, notes: Some(notes.into()), ..Entry::default() })
    }
}
