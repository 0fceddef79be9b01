//! The records of PlayOK, once called Kurnik: PGN's tags, and numbered moves.
//!
//! `Black`, `White` and the result go by seat. The seat called `Black` opens, and may end up with
//! either colour.

mod moves;

use anyhow::{Context, Result, bail, ensure};

use super::list::pos::{Token, count_labels, tokens};
use super::log::{Log, Parser};
use super::replay::LineBuilder;
use super::text::{count_lines, excerpt};
use super::{GameResult, Record, renlib};
use crate::game::{OpeningRule, Size};
use crate::study::problem::{AtLine, Cause};
pub(super) use moves::has_choice;

/// One of these begins a record.
const FIRST_TAGS: [&str; 7] = ["Event", "Site", "Date", "Black", "White", "Result", "GameType"];
/// The first number of `GameType` tells the site's games apart. Gomoku's are in the sixties.
const GOMOKU: std::ops::Range<u32> = 60..70;
const SWAP2: u32 = 61;
const MAX_TAGS: usize = 100;
/// A spreadsheet or a word processor may have changed the quotes.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The name and value of the tag that `text` starts with, and the rest.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let inside = text.strip_prefix('[')?;
    let after = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let name = Some(&inside[..inside.len() - after.len()]).filter(|name| !name.is_empty())?;
    let value = after.trim_start_matches([' ', '\t', '\u{a0}', ',', ';']).strip_prefix(QUOTES)?;
    // The search is bounded, since a file may hold millions of tags that never end.
    let mut ends = value.char_indices().take(1000).take_while(|&(_, c)| c != '\n');
    let (end, _) = ends.find(|&(at, c)| c == ']' && value[..at].trim_end().ends_with(QUOTES))?;
    Some((name, value[..end].trim().trim_matches(QUOTES), &value[end + 1..]))
}

/// Where the first record is.
pub(super) fn find(text: &str) -> Option<usize> {
    let is_first = |name: &str| FIRST_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name));
    let mut starts = text.match_indices('[').map(|(start, _)| start);
    starts.find(|&start| tag(&text[start..]).is_some_and(|(name, ..)| is_first(name)))
}

struct Tags<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Tags<'a> {
    /// Takes the tags that `rest` starts with. A name that comes again begins the next game.
    fn read(rest: &mut &'a str) -> Tags<'a> {
        let mut tags = Tags(Vec::new());
        while let Some((name, value, after)) =
            tag(rest.trim_start_matches(super::text::is_separator))
            && tags.position(name).is_none()
            && tags.0.len() < MAX_TAGS
        {
            tags.0.push((name, value));
            *rest = after;
        }
        tags
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// Removes a tag. Its value is empty if it is missing or unknown.
    fn take(&mut self, name: &str) -> String {
        let value = self.position(name).map_or("", |index| self.0.remove(index).1);
        let is_unknown = value.chars().all(|c| matches!(c, '?' | '-' | '.' | '*'));
        if is_unknown { String::new() } else { value.replace("\\\"", "\"").replace("\\\\", "\\") }
    }
}

pub(super) fn parser(mut rest: &str) -> Parser<'_> {
    let mut line = 1;
    Box::new(move |log| {
        let (before, game) = rest.split_at(find(rest)?);
        rest = game;
        let tags = Tags::read(&mut rest);
        let body;
        (body, rest) = rest.split_at(find(rest).unwrap_or(rest.len()));
        let first_line = line + count_lines(before);
        line = first_line + count_lines(&game[..game.len() - rest.len()]);
        Some(read_game(tags, body, log).context(AtLine(first_line)))
    })
}

/// The board and the opening rule, unless the record is of another game.
fn read_variant(tags: &mut Tags) -> Result<(Size, OpeningRule)> {
    let kind = tags.take("GameType");
    let mut fields = kind.split([',', ';']).map(|field| field.trim().parse::<u32>().ok());
    let (game, side) = (fields.next().flatten(), fields.next().flatten());
    if kind.is_empty() {
        // In chess and draughts white comes first, and `1-0` is white's win.
        let seats = tags.position("Black").zip(tags.position("White"));
        ensure!(
            seats.is_none_or(|(black, white)| black < white),
            Cause::OtherGame
                .saying("White is named before Black, so this PGN is no gomoku record of PlayOK")
        );
    } else if !game.is_some_and(|game| GOMOKU.contains(&game)) {
        bail!(Cause::OtherGame.saying(format_args!(
            "GameType {} is another game; gomoku is 60 or 61",
            excerpt(&kind)
        )));
    }
    let size = side.map_or(Ok(renlib::size()), |side| Size::square(side as usize));
    let size = size.with_context(|| format!("GameType {}", excerpt(&kind)))?;
    let is_swap2 = game.is_none_or(|game| game == SWAP2);
    Ok((size, if is_swap2 { OpeningRule::Swap2 } else { OpeningRule::Swap }))
}

fn read_game(mut tags: Tags, body: &str, log: &mut Log) -> Result<Record> {
    let (size, opening_rule) = read_variant(&mut tags)?;
    let score = tags.take("Result");
    let stated = GameResult::of_score(&score);
    ensure!(
        stated.is_some() || matches!(&*score, "" | "0-0"),
        "its result, {}, is not 1-0, 0-1 or 1/2-1/2, so it may be of another game",
        excerpt(&score)
    );
    let body: Vec<&str> = super::text::lines(body).map(|(line, _)| line).collect();
    let body = body.join(" ");
    let mut rest = tokens(&body);
    let mut game = moves::Moves::take(&mut rest)?;
    if game.end.is_none() {
        log.warn_of(Cause::MayBeCutOff, "no result follows its moves, so it may be cut off");
    }
    if rest.any(|token| matches!(token, Token::Moves(word) if count_labels(word) > 0)) {
        log.warn("the text after its result was left out");
    }
    if let (Some(stated), Some(Some(last))) = (stated, game.end) {
        ensure!(stated == last, "its Result tag and the result after its moves differ");
    }
    game.end = Some(stated.or(game.end.flatten()));

    let mut builder = LineBuilder::new(size);
    let is_swapped = game.play(opening_rule, &mut builder)?;
    let header = &mut builder.record.header;
    let mut by_color = |mut seats: [&str; 2]| {
        seats.rotate_left(is_swapped.into());
        seats.map(|name| tags.take(name))
    };
    header.players = by_color(["Black", "White"]);
    let ratings = [by_color(["BlackElo", "WhiteElo"]), by_color(["BlackRank", "WhiteRank"])];
    let [black, white] =
        ratings.into_iter().find(|pair| !pair.concat().is_empty()).unwrap_or_default();
    header.date = tags.take("Date").replace('.', "-").replace("-??", "");
    (header.event, header.round) = (tags.take("Event"), tags.take("Round"));
    let (site, clock) = (tags.take("Site"), tags.take("TimeControl"));
    for (name, value) in [("BR", black), ("WR", white), ("PC", site), ("TM", clock)] {
        header.add_property(name, &value);
    }
    header.add_details(tags.0);
    Ok(builder.finish())
}

/// Reads moves that were pasted without their tags.
pub(super) fn read_untagged(line: &str, builder: &mut LineBuilder) -> Result<()> {
    let mut rest = tokens(line);
    let game = moves::Moves::take(&mut rest)?;
    ensure!(rest.next().is_none(), "more follows the result");
    game.play(OpeningRule::Swap2, builder).map(drop)
}
