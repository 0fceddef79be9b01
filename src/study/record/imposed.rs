//! Which of a game's first moves were an opening that its players did not choose freely.

use super::{Node, NodeId, Record, psq};
use crate::game::{Action, Opening};

/// The SGF property that keeps an opening's [`transcript`](Opening::transcript).
pub(crate) const OPENING_PROPERTY: &str = "XO";
/// The comments on such moves: our matches', and c-gomoku-cli's.
pub(super) const COMMENTS: [&str; 2] = ["opening", "opening move"];
/// Placing a stone may take a manager one tick of Windows' clock.
const TICK_MS: u32 = 16;

impl Record {
    /// How many moves at the start of the main line were imposed, or placed under an opening
    /// rule, as far as the record tells.
    pub(crate) fn imposed_moves(&self) -> usize {
        let nodes = self.tree.main_line().map(|id| &self.tree[id]);
        let moves: Vec<&Node> = nodes.filter(|node| node.played.is_some()).collect();
        let stated = [self.negotiated().unwrap_or(0), commented(&moves), unscored(&moves)];
        match stated.into_iter().max().filter(|&count| count > 0) {
            Some(count) => count,
            None => untimed(&moves, psq::are_programs(&self.header.players)),
        }
    }

    /// The steps that were taken under an opening rule, if the record has them and they are legal.
    pub fn opening(&self) -> Option<Opening> {
        let transcript = self.property(NodeId::ROOT, OPENING_PROPERTY)?;
        let (rule, words) = transcript.strip_prefix("1 ")?.split_once(' ')?;
        let size = self.header.size;
        let read = |word| Action::read(word, |label| size.parse_label(label)).ok();
        let actions: Vec<Action> = words.split(' ').map(read).collect::<Option<_>>()?;
        let opening = Opening::new(rule.parse().ok()?, super::replay::STRICTEST, size);
        opening.ok()?.after(&actions).ok()
    }

    /// The stones of those steps that the main line begins with.
    fn negotiated(&self) -> Option<usize> {
        let opening = self.opening()?;
        let pairs = opening.position().moves().iter().zip(self.main_line().points());
        Some(pairs.take_while(|(stone, played)| *stone == played).count())
    }
}

fn commented(moves: &[&Node]) -> usize {
    let first_line = |node: &Node| Some(COMMENTS.contains(&node.comment()?.lines().next()?));
    moves.iter().take_while(|node| first_line(node) == Some(true)).count()
}

/// Self-play scores every move but those of its opening.
fn unscored(moves: &[&Node]) -> usize {
    let first = moves.iter().position(|node| node.evaluation().is_some()).unwrap_or(0);
    if moves[first..].iter().all(|node| node.evaluation().is_some()) { first } else { 0 }
}

/// In psq, an opening's stones take no time. That tells nothing if no move took any, except
/// between programs, whose game then ended with its opening.
fn untimed(moves: &[&Node], are_programs: bool) -> usize {
    let longest = moves.iter().filter_map(|node| node.time).max().unwrap_or(0);
    if longest <= TICK_MS && !(are_programs && longest == 0) {
        return 0;
    }
    let instant = TICK_MS.min(longest / 100);
    moves.iter().take_while(|node| node.time.is_some_and(|time| time <= instant)).count()
}
