//! SGF's syntax. Text before, between and after the trees is ignored.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::syntax::{Property, Span};
use super::{FILE_PROPERTIES, Syntax};
use crate::study::problem::{AtLine, Cause, check_limit};
use crate::study::record::NodeId;
use crate::study::record::text::{Text, count_lines, excerpt};

/// Some editors open a variation at every move, and no game has over 1,024 stones.
const MAX_NESTING: usize = 10_000;
/// Nodes and values in one tree, which bounds its memory.
const MAX_ITEMS: usize = 8_000_000;
/// What is said once of a game, usually in its root.
const GAME_PROPERTIES: [&str; 8] = ["AP", "PB", "PW", "RU", "RE", "GN", "EV", "DT"];

fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || matches!(c, '(' | ';')
}

/// SGF allows letters alone, but renju's servers write names such as `5A`.
fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

/// The name of the property that `text` starts with, if it starts with one.
fn property_name(text: &str) -> Option<&str> {
    let after = text.trim_start_matches(is_in_name);
    let name = &text[..text.len() - after.len()];
    (!name.is_empty() && after.trim_start().starts_with('[')).then_some(name)
}

/// Where the first tree starts. After other text it must show a property, since prose and
/// programs have brackets too.
pub(in crate::study::record) fn find(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let start = from + text[from..].find('(')?;
        let after = text[start..].trim_start_matches(is_punctuation);
        let is_first = from == 0 && text[..start].trim().is_empty();
        from = text.len() - after.len();
        let (opening, name) = (&text[start + 1..from], property_name(after));
        let is_tree = match name {
            _ if opening.contains(';') => is_first || name.is_some(),
            Some(name) if is_first => name.bytes().all(|byte| byte.is_ascii_uppercase()),
            Some(name) => is_header(name) || matches!(name, "AB" | "B"),
            // A run of brackets is a broken tree, not a remark to skip.
            None => is_first && after.is_empty(),
        };
        if is_tree {
            return Some(start);
        }
    }
}

fn is_header(name: &str) -> bool {
    FILE_PROPERTIES.contains(&name) || GAME_PROPERTIES.contains(&name)
}

/// The name of the first property after a `(`.
fn first_name(after: &str) -> Option<&str> {
    property_name(after.trim_start().strip_prefix(';')?.trim_start())
}

/// Whether the next game, and not a variation of this one, starts after a `(`. Games that are
/// merged into one tree name their players in variations, but then the root does not.
fn is_next_game(after: &str, syntax: &Syntax) -> bool {
    let begins_alike = |name| syntax.properties.first().is_some_and(|own| own.word == name);
    first_name(after).is_some_and(|name| {
        FILE_PROPERTIES.contains(&name) || (GAME_PROPERTIES.contains(&name) && begins_alike(name))
    })
}

/// Whether a value ends at `rest`, after a character of a code page, and how many bytes end it.
///
/// The second byte of a Chinese or Japanese character may be `]` or `\`. Where the code page is
/// mistaken, such a byte is laid bare or a true `]` is swallowed, and moves would be lost.
fn end_after_wide_character(rest: &str) -> Option<usize> {
    let goes_on = |after: &str| {
        let next = after.trim_start_matches(|c| is_punctuation(c) || c == ')');
        next.is_empty() || property_name(next).is_some()
    };
    match rest.as_bytes() {
        [b']', ..] => (rest[1..].trim_start().starts_with(['[', '(', ';', ')'])
            || goes_on(&rest[1..]))
        .then_some(1),
        [b'\\', b']', ..] => goes_on(&rest[2..]).then_some(2),
        [b';', b'B' | b'W', b'[', _, _, b']', ..] => Some(0),
        _ => None,
    }
}

/// Yields the trees of a text one at a time. After an error it goes on at the next root.
pub(super) struct Parser<'a> {
    rest: &'a str,
    is_legacy: bool,
    line: usize,
}

impl<'a> Iterator for Parser<'a> {
    type Item = Result<Syntax<'a>>;

    fn next(&mut self) -> Option<Result<Syntax<'a>>> {
        let mut read = || {
            self.skip_remarks()?;
            let syntax = (!self.rest.is_empty()).then(|| self.tree()).transpose()?;
            self.skip_remarks().map(|()| syntax)
        };
        let syntax = read().transpose()?.context(AtLine(self.line));
        Some(syntax.map_err(|error| self.skip_damage(error)))
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a Text) -> Parser<'a> {
        Parser { rest: &text.string, is_legacy: text.decoding.encoding.is_code_page(), line: 1 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += count_lines(taken);
        taken
    }

    /// The next character that is not white space.
    fn peek(&mut self) -> Option<char> {
        let rest = self.rest.trim_start();
        let next = rest.chars().next()?;
        self.take(self.rest.len() - rest.len());
        Some(next)
    }

    /// Moves between trees mean that a bracket is missing, or one too many.
    fn skip_remarks(&mut self) -> Result<()> {
        let remarks = &self.rest[..find(self.rest).unwrap_or(self.rest.len())];
        let stray = remarks.find(";B[").or_else(|| remarks.find(";W["));
        self.take(stray.unwrap_or(remarks.len()));
        ensure!(stray.is_none(), "{} is outside any game", excerpt(self.rest));
        Ok(())
    }

    fn skip_damage(&mut self, error: anyhow::Error) -> anyhow::Error {
        let mut starts = self.rest.match_indices('(').map(|(start, _)| start);
        let root = starts.find(|&start| first_name(&self.rest[start + 1..]).is_some_and(is_header));
        match self.take(root.unwrap_or(self.rest.len())).contains("\n(;") && root.is_none() {
            true => anyhow!("{error:#}; the rest of the file cannot be read"),
            false => error,
        }
    }

    fn tree(&mut self) -> Result<Syntax<'a>> {
        let mut syntax = Syntax::default();
        // The latest node, and the one that each open variation follows.
        let (mut current, mut forks) = (None, Vec::new());
        loop {
            let next = self.peek();
            let is_last =
                forks.len() == 1 && current.is_some_and(|id| id != NodeId::ROOT || next.is_none());
            if is_last
                && next.is_none_or(|next| next == '(' && is_next_game(&self.rest[1..], &syntax))
            {
                let fault =
                    format!("line {}: the game lacks its last ), and may be cut off", self.line);
                return Ok(Syntax { repair: Some(fault), ..syntax });
            }
            match next.ok_or_else(|| {
                Cause::CutOff.saying("the file ends inside a game; a ) is missing")
            })? {
                '(' => {
                    self.take(1);
                    forks.push(current);
                    ensure!(
                        forks.len() <= MAX_NESTING,
                        Cause::OverLimit
                            .saying(format_args!("nested past the limit of {MAX_NESTING} levels"))
                    );
                }
                ')' => {
                    self.take(1);
                    current = forks.pop().flatten().or(current);
                    if forks.is_empty() {
                        return Ok(syntax);
                    }
                }
                ';' => {
                    self.take(1);
                    current = Some(self.node(&mut syntax, current)?);
                }
                _ if current.is_none() && property_name(self.rest).is_some() => {
                    syntax.repair = Some(format!("line {}: the root lacks its ;", self.line));
                    current = Some(self.node(&mut syntax, None)?);
                }
                _ => bail!("unexpected {}", excerpt(self.rest)),
            }
        }
    }

    fn node(&mut self, syntax: &mut Syntax<'a>, parent: Option<NodeId>) -> Result<NodeId> {
        let id = parent.map_or(NodeId::ROOT, |parent| syntax.tree.add(parent, Span::default()));
        let check_size = |syntax: &Syntax| {
            check_limit(
                syntax.tree.len() + syntax.properties.len(),
                MAX_ITEMS,
                "nodes and values a game",
            )
        };
        check_size(syntax)?;
        let (start, line) = (syntax.properties.len() as u32, self.line as u32);
        while self.peek().is_some_and(is_in_name) {
            let word = self.take(self.rest.chars().take_while(|&c| is_in_name(c)).count());
            ensure!(word.len() <= 64, "unexpected {}", excerpt(word));
            ensure!(self.peek() == Some('['), "the property {} has no value", excerpt(word));
            while self.peek() == Some('[') {
                syntax.properties.push(Property { word, raw: self.value()? });
                check_size(syntax)?;
            }
        }
        syntax.tree[id] = Span { properties: start..syntax.properties.len() as u32, line };
        Ok(id)
    }

    fn value(&mut self) -> Result<&'a str> {
        let (bytes, mut index) = (self.rest.as_bytes(), 1);
        while let Some(&byte) = bytes.get(index) {
            let end = match self.is_legacy && byte.is_ascii() && !bytes[index - 1].is_ascii() {
                true => end_after_wide_character(&self.rest[index..]),
                false => (byte == b']').then_some(1),
            };
            if let Some(length) = end {
                return Ok(&self.take(index + length)[1..index]);
            }
            index += if byte == b'\\' { 2 } else { 1 };
        }
        // With no `]` left, no later game can be whole either.
        bail!(Cause::CutOff.saying(format_args!(
            "the value {} never ends; a ] is missing",
            excerpt(std::mem::take(&mut self.rest))
        )))
    }
}
