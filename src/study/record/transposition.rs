//! Where two lines of a tree reach one position, the second names the moves by which to find the rest.

use ahash::AHashMap;

use super::{NodeId, Record};
use crate::game::Size;

const SIGNPOST: &str = "Goes on as ";
/// The properties of a proof that name a node, that refer to one, and that turn its moves.
pub(crate) const NAME: &str = "N";
pub(crate) const REFERENCE: &str = "XR";
pub(crate) const TURN: &str = "XY";

/// The line of a comment that points to where `line` ends, in this tree or in that of a `number`.
pub(crate) fn signpost(line: &str, number: Option<usize>, is_turned: bool) -> String {
    let place = if line.is_empty() { "at the start".to_owned() } else { format!("after {line}") };
    let game = number.map_or(String::new(), |number| format!(" in tree {number}"));
    let turned = if is_turned { ", with the board turned or mirrored" } else { "" };
    format!("{SIGNPOST}{place}{game}{turned}.")
}

pub(crate) fn is_signpost(line: &str) -> bool {
    let place = line.strip_prefix(SIGNPOST).unwrap_or_default();
    let is_move =
        |word: &str| word.starts_with(Size::PASS) || word.contains(|c: char| c.is_ascii_digit());
    let first_move = place.strip_prefix("after ").and_then(|moves| moves.split(' ').next());
    line.ends_with('.')
        && (first_move.is_some_and(is_move)
            || ["at the start", "at the node named "].iter().any(|own| place.starts_with(own)))
}

/// The moves that lead to each of `nodes`, with spaces between them.
pub(crate) fn lines_to(
    record: &Record,
    nodes: impl IntoIterator<Item = NodeId>,
) -> AHashMap<NodeId, String> {
    let mut lines: AHashMap<_, _> = nodes.into_iter().map(|id| (id, String::new())).collect();
    let (size, mut path, mut pending) = (record.header.size, Vec::new(), vec![(NodeId::ROOT, 0)]);
    while let Some((id, length)) = pending.pop() {
        path.truncate(length);
        path.extend(record.tree[id].played.map(|played| played.point));
        if let Some(line) = lines.get_mut(&id) {
            *line = size.move_labels(path.clone()).join(" ");
        }
        pending.extend(record.tree.children(id).map(|child| (child, path.len())));
    }
    lines
}

impl Record {
    /// Where a proof refers to a node by its name, which few viewers show, this gives its moves.
    pub(crate) fn with_signposts(mut self) -> Record {
        if !self.tree.values().any(|node| node.has_property(REFERENCE)) {
            return self;
        }
        let (mut named, mut referring) = (AHashMap::new(), Vec::new());
        let mut pending = vec![NodeId::ROOT];
        while let Some(id) = pending.pop() {
            for child in self.tree.children(id) {
                // The name stands on the attacker's answer, and the reference on the move before.
                named.extend(self[child].property(NAME).map(|name| (name.to_owned(), id)));
                referring
                    .extend(self[child].property(REFERENCE).map(|name| (name.to_owned(), child)));
                pending.push(child);
            }
        }
        let lines = lines_to(&self, named.values().copied());
        for (name, id) in referring {
            let Some(target) = named.get(&name) else { continue };
            let own = signpost(&lines[target], None, self[id].has_property(TURN));
            let old = self[id].comment().unwrap_or_default().split('\n');
            let kept = Vec::from_iter(old.filter(|line| !is_signpost(line))).join("\n");
            self.set_comment(id, &kept);
            self.tree[id].add_comment(&own);
        }
        self
    }
}
