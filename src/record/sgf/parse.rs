//! SGF's syntax. Text before, between and after the trees is ignored.

use anyhow::{Context, Result, bail, ensure};

use super::{Node, Tree};
use crate::record::text::excerpt;

/// Some editors open a variation at every move, and no game has over 1,024 moves.
const MAX_NESTING: usize = 10_000;
/// Nodes and values in one tree, which bounds its memory.
const MAX_ITEMS: usize = 8_000_000;

/// Where the first tree starts: at `(;`, with any white space between the two.
pub(super) fn find_tree(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(start, _)| start).find(|&start| {
        let rest = text[start + 1..].trim_start();
        // A run of brackets is a broken tree, not a remark to skip.
        rest.is_empty() || rest.starts_with([';', '('])
    })
}

/// Yields the trees of a text one at a time, and ends after an error.
pub(super) struct Parser<'a> {
    rest: &'a str,
    line: usize,
    items: usize,
}

impl Iterator for Parser<'_> {
    type Item = Result<Tree>;

    fn next(&mut self) -> Option<Result<Tree>> {
        let start = find_tree(self.rest);
        let skipped = self.take(start.unwrap_or(self.rest.len()));
        // Moves between trees mean that a bracket is missing, or one too many.
        let tree = match (skipped.find(";B[").or(skipped.find(";W[")), start) {
            (Some(stray), _) => {
                self.line -= skipped[stray..].matches('\n').count();
                Err(anyhow::anyhow!("{} is outside any game", excerpt(&skipped[stray..])))
            }
            (None, Some(_)) => self.tree(),
            (None, None) => return None,
        };
        if tree.is_err() {
            self.rest = "";
        }
        Some(tree.with_context(|| format!("line {}", self.line)))
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Parser<'a> {
        Parser { rest: text, line: 1, items: 0 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    /// The next character that is not white space.
    fn peek(&mut self) -> Option<char> {
        let rest = self.rest.trim_start();
        let next = rest.chars().next()?;
        self.take(self.rest.len() - rest.len());
        Some(next)
    }

    fn count_item(&mut self) -> Result<()> {
        self.items += 1;
        ensure!(self.items <= MAX_ITEMS, "over the limit of {MAX_ITEMS} nodes and values a game");
        Ok(())
    }

    fn tree(&mut self) -> Result<Tree> {
        let mut tree = Tree::bare();
        let mut current = None;
        // The node that each open variation follows.
        let mut forks = Vec::new();
        self.items = 0;
        loop {
            let next = self.peek().context("the file ends inside a game; a ) is missing")?;
            ensure!("(;)".contains(next), "unexpected {}", excerpt(self.rest));
            self.take(1);
            match next {
                '(' => {
                    forks.push(current);
                    let depth = forks.len();
                    ensure!(depth <= MAX_NESTING, "nested past the limit of {MAX_NESTING} levels");
                }
                ')' => {
                    current = forks.pop().flatten().or(current);
                    if forks.is_empty() {
                        return Ok(tree);
                    }
                }
                _ => {
                    self.count_item()?;
                    let id = current.map_or(Tree::ROOT, |parent| tree.add_child(parent));
                    self.properties(&mut tree[id])?;
                    current = Some(id);
                }
            }
        }
    }

    fn properties(&mut self, node: &mut Node) -> Result<()> {
        node.line = self.line;
        while self.peek().is_some_and(|c| c.is_ascii_alphabetic()) {
            let length = self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
            let word = self.take(length);
            ensure!(word.len() <= 64, "unexpected {}", excerpt(word));
            // Old versions pad names with small letters: AddBlack is AB.
            let name = match word.contains(|c: char| c.is_ascii_uppercase()) {
                true => word.replace(|c: char| c.is_ascii_lowercase(), ""),
                false => word.to_ascii_uppercase(),
            };
            ensure!(self.peek() == Some('['), "the property {} has no value", excerpt(word));
            while self.peek() == Some('[') {
                self.count_item()?;
                node.add(&name, self.value()?);
            }
        }
        Ok(())
    }

    fn value(&mut self) -> Result<String> {
        let mut value = String::new();
        let mut characters = self.rest.char_indices().skip(1);
        while let Some((index, c)) = characters.next() {
            match c {
                ']' => {
                    self.take(index + 1);
                    return Ok(value);
                }
                // An escaped line end only wraps the file.
                '\\' => value.extend(characters.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(c),
            }
        }
        bail!("the value {} never ends; a ] is missing", excerpt(self.rest))
    }
}
