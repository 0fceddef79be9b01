//! A record's tree as the page holds it: a list of steps, each after its parent.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::position::{read_label, read_labels, read_move};
use crate::game::{Color, Score, Size};
use crate::study::record::{Evaluation, Move, Node, NodeId, Note, Record, Symbol, sgf};
use crate::study::review::{Annotation, Fault, Mark};

/// The SGF property of a node that is one of an opening rule's steps.
const ACTION: &str = "XN";

/// The first step is the root. Points are labels.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RecordStep", optional_fields))]
pub(super) struct Step {
    parent: usize,
    #[serde(rename = "move", skip_serializing_if = "is_default")]
    played: Option<String>,
    /// Its word in an opening's transcript.
    #[serde(skip_serializing_if = "is_default")]
    action: Option<Box<str>>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    comment: String,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    labels: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(as = "Option<Vec<(String, String)>>"))]
    symbols: Vec<(String, Symbol)>,
    #[serde(skip_serializing_if = "is_default")]
    review: Option<Review>,
    /// Whether it changes the board in a way that only SGF can tell.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    foreign: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(type = "unknown"))]
    rest: Rest,
}

/// What the page only carries from the file that it opens to the one that it saves.
#[derive(Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
struct Rest {
    /// Who moves, if that is not the side that is due.
    #[serde(skip_serializing_if = "is_default")]
    mover: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    time: Option<u32>,
    /// A score, and the column and row of the best move.
    #[serde(skip_serializing_if = "is_default")]
    evaluation: Option<(i16, u8, u8)>,
    #[serde(skip_serializing_if = "is_default")]
    properties: Vec<(Box<str>, Box<str>)>,
}

/// Win rates are those of the player who moved.
#[derive(Deserialize, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Judgement"))]
struct Review {
    rate: f64,
    mark: Option<Better>,
}

#[derive(Deserialize, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Mark"))]
struct Better {
    #[cfg_attr(test, ts(type = "Fault"))]
    fault: String,
    line: Vec<String>,
    rate: f64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Review {
    fn of(Annotation { win_rate, mark }: Annotation, size: Size) -> Review {
        let better = |mark: Mark| Better {
            fault: mark.fault.name().to_owned(),
            line: size.labels(&mark.line),
            rate: mark.better_win_rate,
        };
        Review { rate: win_rate, mark: mark.map(better) }
    }

    fn annotation(&self, size: Size) -> Result<Annotation> {
        let mark = |Better { fault, line, rate }: &Better| {
            ensure!(!line.is_empty(), "a mark needs a better move");
            Ok(Mark {
                fault: Fault::named(fault).context("the mark is not known")?,
                line: read_labels(size, line)?,
                better_win_rate: *rate,
            })
        };
        Ok(Annotation { win_rate: self.rate, mark: self.mark.as_ref().map(mark).transpose()? })
    }
}

impl Step {
    fn of(mut node: Node, parent: usize, turn: Color, size: Size) -> Step {
        let mover = node.played.map(|played| played.color).filter(|&color| color != turn);
        let mut step = Step {
            parent,
            played: node.played.map(|played| size.move_label(played.point)),
            review: Annotation::take(&mut node, size).map(|review| Review::of(review, size)),
            foreign: sgf::carries_stones(&node),
            rest: Rest { mover, time: node.time, ..Rest::default() },
            ..Step::default()
        };
        for note in node.notes {
            match note {
                Note::Comment(text) => step.comment = text,
                Note::Label(point, text) => step.labels.push((size.label(point), text)),
                Note::Mark(point, symbol) => step.symbols.push((size.label(point), symbol)),
                Note::Evaluation(Evaluation { score, best }) => {
                    step.rest.evaluation = Some((score.to_bits(), best.x, best.y));
                }
                Note::Property(name, value) if *name == *ACTION && step.action.is_none() => {
                    step.action = Some(value);
                }
                Note::Property(name, value) => step.rest.properties.push((name, value)),
            }
        }
        step
    }

    fn node(&self, turn: Color, size: Size) -> Result<Node> {
        let color = self.rest.mover.unwrap_or(turn);
        let point = self.played.as_ref().map(|label| read_move(size, label)).transpose()?;
        let played = point.map(|point| Move { color, point });
        let mut node = Node { played, time: self.rest.time, notes: Vec::new() };
        if let Some((score, x, y)) = self.rest.evaluation {
            let best = size.point(x.into(), y.into()).context("its best move is off the board")?;
            node.notes.push(Note::Evaluation(Evaluation { score: Score::from_bits(score), best }));
        }
        node.notes.extend(self.action.clone().map(|word| Note::Property(ACTION.into(), word)));
        node.add_comment(&self.comment);
        for (label, text) in &self.labels {
            node.notes.push(Note::Label(read_label(size, label)?, text.clone()));
        }
        for (label, symbol) in &self.symbols {
            node.notes.push(Note::Mark(read_label(size, label)?, *symbol));
        }
        let properties = self.rest.properties.iter().cloned();
        node.notes.extend(properties.map(|(name, value)| Note::Property(name, value)));
        if let Some(review) = &self.review {
            review.annotation(size)?.put(&mut node, size);
        }
        Ok(node)
    }
}

pub(super) fn of(record: &Record) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    record.tree.descend((0, record.first), |id, (parent, turn)| {
        let node = &record.tree[id];
        steps.push(Step::of(node.clone(), parent, turn, record.header.size));
        Ok(Some((steps.len() - 1, turn_after(node, turn))))
    })?;
    Ok(steps)
}

/// Makes `steps` the tree of `record`.
pub(super) fn plant(steps: &[Step], record: &mut Record) -> Result<()> {
    let (size, mut places) = (record.header.size, Vec::<(NodeId, Color)>::new());
    record.tree = Default::default();
    for (index, step) in steps.iter().enumerate() {
        let node = |turn| step.node(turn, size).with_context(|| format!("step {index}"));
        if index == 0 {
            ensure!(step.played.is_none(), "the first step is the start, and has no move");
            record.tree[NodeId::ROOT] = node(record.first)?;
            places.push((NodeId::ROOT, record.first));
            continue;
        }
        let &(parent, turn) = places.get(step.parent).context("a step comes before its parent")?;
        let node = node(turn)?;
        let turn = turn_after(&node, turn);
        places.push((record.tree.add(parent, node), turn));
    }
    Ok(())
}

fn turn_after(node: &Node, turn: Color) -> Color {
    node.played.map_or(turn, |played| !played.color)
}
