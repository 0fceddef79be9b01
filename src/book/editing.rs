//! What a person writes into a book, or takes out of it.

use anyhow::Result;

use super::key::Diagram;
use super::page::label_index;
use super::{Analysis, Book, Entry};
use crate::balance::with_stones;
use crate::game::{Point, Position};

impl Book {
    pub(crate) fn set_comment(&self, position: &Position, text: &str) -> Result<()> {
        self.write(|| {
            self.update(&Diagram::of(position).key(), |details| {
                text.clone_into(&mut details.comment)
            })
        })
    }

    /// An empty text takes the label away.
    pub(crate) fn set_label(&self, position: &Position, point: Point, text: &str) -> Result<()> {
        let diagram = Diagram::of(position);
        let index = label_index(diagram.stored_point(point));
        self.write(|| {
            self.update(&diagram.key(), |details| {
                details.labels.insert(index, text.to_owned());
                details.labels.retain(|_, text| !text.is_empty());
            })
        })
    }

    pub(crate) fn set_mark(&self, position: &Position, mark: Option<char>) -> Result<()> {
        self.write(|| self.update(&Diagram::of(position).key(), |details| details.mark = mark))
    }

    /// A person's word replaces any analysis.
    pub(crate) fn set_analysis(&self, position: &Position, analysis: Analysis) -> Result<()> {
        self.write(|| {
            self.update(&Diagram::of(position).key(), |details| {
                (details.analysis, details.growth) = (Some(analysis), None)
            })
        })
    }

    pub(crate) fn delete(&self, position: &Position) -> Result<()> {
        self.write(|| self.remove(&Diagram::of(position).key()))
    }

    /// Deletes the moves whose positions are `doomed`, with all that follows them. If `is_recursive`,
    /// it does the same below the moves that stay.
    pub(crate) fn prune(
        &self,
        position: &Position,
        doomed: impl Fn(&Entry) -> bool,
        is_recursive: bool,
    ) -> Result<()> {
        self.write(|| {
            let (mut pending, mut seen) =
                (vec![(position.clone(), false)], std::collections::HashSet::new());
            while let Some((position, is_gone)) = pending.pop() {
                for next in self.page(&position)?.moves {
                    let (Some(entry), Ok(after)) =
                        (next.entry, with_stones(&position, &[next.point]))
                    else {
                        continue;
                    };
                    let (key, goes) = (Diagram::of(&after).key(), is_gone || doomed(&entry));
                    if goes {
                        self.remove(&key)?;
                    }
                    if goes || (is_recursive && seen.insert(key)) {
                        pending.push((after, goes));
                    }
                }
            }
            Ok(())
        })
    }
}
