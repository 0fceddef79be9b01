//! What an SGF file says of a game as a whole.

use anyhow::{Context, Result, bail, ensure};

use super::Syntax;
use crate::study::problem::{AtLine, Cause};
use crate::study::record::header::{plain_rule, rule_named};
use crate::study::record::log::Log;
use crate::study::record::text::excerpt;
use crate::study::record::{Defaults, Header, NodeId};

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
    check_game(value("GM").trim())?;
    if value("KM").contains(|c| matches!(c, '1'..='9')) {
        log.warn_of(
            Cause::MayBeGo,
            format_args!("it has a komi, KM[{}], so it may be a game of go", excerpt(&value("KM"))),
        );
    }
    let Some(node) = trunk(syntax).find(|node| node.has("SZ")) else {
        return Ok(Header::new(defaults.size));
    };
    let size = node.size().context(AtLine(node.line as usize))?;
    Ok(Header::new(size.unwrap_or(defaults.size)))
}

/// Go's editors save gomoku as go, which is 1, and ZJRenju saves it as 5.
fn check_game(game: &str) -> Result<()> {
    let is_ours = match game.parse::<u32>() {
        Ok(2) => bail!(Cause::OtherGame.saying("GM[2] is another game, Othello")),
        Ok(number) => matches!(number, 0 | 1 | 4 | 5),
        Err(_) => {
            let name = game.to_lowercase();
            matches!(&*name, "" | "go")
                || rule_named(&name).is_some()
                || ["gomoku", "gobang", "五子", "五目"].iter().any(|part| name.contains(part))
        }
    };
    ensure!(
        is_ours,
        Cause::OtherGame.saying(format_args!("GM[{}] is another game", excerpt(game)))
    );
    Ok(())
}

pub(super) fn check_rule(header: &mut Header, defaults: Defaults, log: &mut Log) {
    let (name, taken) = (excerpt(&header.rule), defaults.rule);
    if let Some(rule) = plain_rule(&header.rule) {
        header.rule = rule.to_string();
    } else if GO_RULES.iter().any(|go| go.eq_ignore_ascii_case(&name)) {
        log.warn_of(
            Cause::MayBeGo,
            format_args!(
                "RU[{name}] is a rule set of go, so it may be a game of go; it was taken as {taken}"
            ),
        );
    } else if !name.is_empty() && header.rule().is_none() {
        log.warn_of(
            Cause::UnknownRuleName,
            format_args!("the rule RU[{name}] is not known, and was taken as {taken}"),
        );
    }
}
