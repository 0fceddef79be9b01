//! What a review says of a move, as notes on its node; `docs/analysis.md` describes them.
//!
//! People and other viewers read the comment and `BM`. Our own reader takes `XA`.

use super::{Fault, Mark};
use crate::game::{Color, Size};
use crate::study::labelled::rounded;
use crate::study::record::{Node, Note};

const PROPERTY: &str = "XA";
const VERSION: &str = "1";
const BAD_MOVE: &str = "BM";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Annotation {
    /// The player's win rate after the move.
    pub(crate) win_rate: f64,
    pub(crate) mark: Option<Mark>,
}

impl Annotation {
    /// In words.
    pub(crate) fn remark(&self, size: Size) -> String {
        let played = percent(self.win_rate);
        let Some(mark) = &self.mark else { return format!("win rate {played}%") };
        let fault = match mark.fault {
            Fault::MissedWin => "missed a forced win",
            Fault::AllowedWin => "allowed a forced win",
            Fault::Drop => "a large drop",
        };
        let (better, rate) = (size.label(mark.better()), percent(mark.better_win_rate));
        format!("{fault} ({played}%), better {better} ({rate}%)")
    }

    /// Writes it on the node of a move, in place of an earlier review's.
    pub(crate) fn put(&self, node: &mut Node, size: Size) {
        let Some(played) = node.played else { return };
        Annotation::take(node, size);
        node.add_comment(&self.comment(played.color, size));
        if let Some(grade) = self.grade().filter(|_| node.property(BAD_MOVE).is_none()) {
            node.set_property(BAD_MOVE, grade);
        }
        let mut words = vec![VERSION.to_owned(), rounded(self.win_rate).to_string()];
        if let Some(Mark { fault, line, better_win_rate }) = &self.mark {
            words.extend([fault.name().to_owned(), rounded(*better_win_rate).to_string()]);
            words.extend(size.labels(line));
        }
        node.set_property(PROPERTY, &words.join(" "));
    }

    /// Takes off the node all that [`put`](Annotation::put) wrote. Another version's stays.
    pub(crate) fn take(node: &mut Node, size: Size) -> Option<Annotation> {
        let annotation = Annotation::read(node.property(PROPERTY)?, size)?;
        let own = annotation.comment(node.played?.color, size);
        node.notes.retain_mut(|note| match note {
            Note::Comment(text) => {
                // A person may have written the same words above them.
                let mut lines: Vec<&str> = text.split('\n').collect();
                if let Some(index) = lines.iter().rposition(|line| *line == own) {
                    lines.remove(index);
                }
                *text = lines.join("\n");
                !text.is_empty()
            }
            Note::Property(name, value) if **name == *BAD_MOVE => annotation.grade() != Some(value),
            Note::Property(name, _) => **name != *PROPERTY,
            _ => true,
        });
        Some(annotation)
    }

    fn read(value: &str, size: Size) -> Option<Annotation> {
        let rate = |word: &str| word.parse().ok().filter(|rate| (0.0..=1.0).contains(rate));
        let (win_rate, mark) = match value.split(' ').collect::<Vec<_>>()[..] {
            [VERSION, win_rate] => (win_rate, None),
            [VERSION, win_rate, fault, better, ref line @ ..] if !line.is_empty() => {
                let line = line.iter().map(|label| size.parse_label(label).ok());
                let (fault, line) = (Fault::named(fault)?, line.collect::<Option<_>>()?);
                (win_rate, Some(Mark { fault, line, better_win_rate: rate(better)? }))
            }
            _ => return None,
        };
        Some(Annotation { win_rate: rate(win_rate)?, mark })
    }

    fn comment(&self, player: Color, size: Size) -> String {
        format!("{player}: {}", self.remark(size))
    }

    fn grade(&self) -> Option<&'static str> {
        self.mark.as_ref().map(|mark| if mark.fault == Fault::Drop { "1" } else { "2" })
    }
}

/// From the rate as it is stored, so that a reader can tell the comment that goes with it.
fn percent(rate: f64) -> f64 {
    (100.0 * rounded(rate)).round()
}
