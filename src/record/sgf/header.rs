//! What an SGF file says of a game as a whole.

use anyhow::{Context, Result, bail};

use super::Syntax;
use crate::record::header::plain_rule;
use crate::record::log::Log;
use crate::record::text::excerpt;
use crate::record::{Defaults, Header, NodeId};

/// In the order that they are written.
pub(super) const FIELDS: [&str; 7] = ["RU", "PB", "PW", "RE", "DT", "EV", "RO"];
const GO_RULES: [&str; 8] =
    ["japanese", "chinese", "korean", "aga", "goe", "ing", "nz", "tromp-taylor"];

/// The values of [`FIELDS`].
pub(super) fn fields(header: &Header) -> [&String; 7] {
    let Header { rule, players: [black, white], result, date, event, round, .. } = header;
    [rule, black, white, result, date, event, round]
}

/// Takes a property into the header, if that has an empty field for it.
pub(super) fn take(header: &mut Header, name: &str, value: &str) -> bool {
    let Header { rule, players: [black, white], result, date, event, round, .. } = header;
    let fields = FIELDS.into_iter().zip([rule, black, white, result, date, event, round]);
    let mut empty = fields.filter(|(own, field)| *own == name && field.is_empty());
    empty.next().map(|(_, field)| value.trim().clone_into(field)).is_some()
}

/// Some programs leave the root empty, and describe the game in a later node. So this looks at
/// every node that all the variations share.
fn trunk<'a>(syntax: &'a Syntax) -> impl Iterator<Item = super::Properties<'a>> {
    std::iter::successors(Some(NodeId::ROOT), |&id| syntax.tree.only_child(id))
        .map(|id| syntax.node(id))
}

/// A header with the size alone, unless the file is of another game.
pub(super) fn begin(syntax: &Syntax, defaults: Defaults, log: &mut Log) -> Result<Header> {
    let root = syntax.node(NodeId::ROOT);
    let value = |name| root.get(name).unwrap_or_default();
    // Go's editors save gomoku as go, which is 1, and ZJRenju saves it as 5.
    match value("GM").trim().parse() {
        Ok(2) => bail!("GM[2] is another game, Othello"),
        Ok(game @ (3 | 6..=40)) => bail!("GM[{game}] is another game"),
        _ => {}
    }
    if value("KM").trim().parse::<f32>().is_ok_and(|komi| komi != 0.0) {
        log.warn(format_args!(
            "it has a komi, KM[{}], so it may be a game of go",
            excerpt(&value("KM"))
        ));
    }
    let Some(node) = trunk(syntax).find(|node| node.has("SZ")) else {
        return Ok(Header::new(defaults.size));
    };
    let size = node.size().with_context(|| format!("line {}", node.line))?;
    Ok(Header::new(size.unwrap_or(defaults.size)))
}

pub(super) fn check_rule(header: &mut Header, defaults: Defaults, log: &mut Log) {
    let (name, taken) = (excerpt(&header.rule), defaults.rule);
    if let Some(rule) = plain_rule(&header.rule) {
        header.rule = rule.to_string();
    } else if GO_RULES.iter().any(|go| go.eq_ignore_ascii_case(&name)) {
        log.warn(format_args!(
            "RU[{name}] is a rule set of go, so it may be a game of go; it was taken as {taken}"
        ));
    } else if !name.is_empty() && header.rule().is_none() {
        log.warn(format_args!("the rule RU[{name}] is not known, and was taken as {taken}"));
    }
}
