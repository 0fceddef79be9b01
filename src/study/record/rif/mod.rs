//! RenjuNet's database: XML with lists of rules, players and tournaments, and then the games,
//! which name those by number.

mod xml;

use std::io::{BufRead, Read};

use ahash::AHashMap;
use anyhow::{Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::header::rule_named;
use super::log::{Log, Parser};
use super::replay::LineBuilder;
use super::text::excerpt;
use super::{Decoding, Encoding, GameResult, NodeId, Record, list, renlib};
use crate::game::{Color, Rule};
use crate::study::problem::Cause;
use xml::{Item, Items};

/// The kinds of item that games refer to.
const LISTS: [&str; 4] = ["rule", "player", "tournament", "opening"];
/// What the lists may take in memory. The games take none.
const MAX_LIST_BYTES: usize = 128 << 20;
/// What an entry takes besides its text.
const ENTRY_BYTES: usize = 256;
/// What a game says that a header has no place for.
const DETAILS: [&str; 4] = ["alt", "swap", "btime", "wtime"];

/// How to read a file that starts with `head`, if it is such a database.
pub(super) fn recognise(head: &[u8], named: Option<Encoding>) -> Option<Decoding> {
    let (decoding, mut start) = (Decoding::of_file(head, b"encoding=", named), String::new());
    let _ = decoded(head, decoding).take(4096).read_to_string(&mut start);
    (start.trim_start().starts_with('<') && start.to_ascii_lowercase().contains("<database"))
        .then_some(decoding)
}

/// `input` as UTF-8.
pub(super) fn decoded<R: Read>(input: R, decoding: Decoding) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(decoding.encoding.0))
        .bom_override(true)
        .strip_bom(true)
        .build(input)
}

pub(super) fn parser<'a>(input: impl BufRead + 'a) -> Parser<'a> {
    let (mut items, mut lists) = (Some(Items::new(input)), Lists::default());
    let mut has_warned = false;
    Box::new(move |log| match lists.next_game(items.as_mut()?) {
        Ok(game) => Some(lists.read_game(&game?, log).inspect(|record| {
            // The file is streamed, so its encoding was chosen before this text was seen.
            if !has_warned && is_garbled(record) {
                has_warned = true;
                log.warn_of(
                    Cause::Garbled,
                    "some bytes do not fit the file's encoding, and became \u{fffd}; \
                     name the encoding with --encoding",
                );
            }
        })),
        Err(error) => {
            items = None;
            Some(Err(error.context("the rest of the file cannot be read")))
        }
    })
}

fn is_garbled(record: &Record) -> bool {
    let header = &record.header;
    let fields = header.players.iter().chain([&header.rule, &header.event, &header.round]);
    let texts = fields.chain(header.properties.iter().map(|(_, value)| value)).map(String::as_str);
    texts.chain(record.tree[NodeId::ROOT].comment()).any(|text| text.contains('\u{fffd}'))
}

#[derive(Default)]
struct Entry {
    name: String,
    /// Of a tournament.
    date: String,
    rule: String,
    /// Of a rule.
    category: Option<u8>,
}

#[derive(Default)]
struct Lists {
    /// By the kind of item and its id.
    entries: AHashMap<(&'static str, u64), Entry>,
    bytes: usize,
}

impl Lists {
    /// Takes in the lists on the way.
    fn next_game(&mut self, items: &mut Items<impl BufRead>) -> Result<Option<Item>> {
        while let Some(item) = items.next()? {
            if item.kind == "game" {
                return Ok(Some(item));
            }
            let kind = LISTS.into_iter().find(|&kind| kind == item.kind);
            let Some(key) = kind.zip(item.get("id").parse().ok()) else { continue };
            let name = format!("{} {}", item.get("name"), item.get("surname")).trim().to_owned();
            let mut dates = [item.get("start"), item.get("year")].into_iter();
            let date =
                dates.find(|date| !date.is_empty() && !date.starts_with('0')).unwrap_or_default();
            let (rule, category) = (item.get("rule").to_owned(), item.get("category").parse().ok());
            let entry = Entry { name, date: date.to_owned(), rule, category };
            self.bytes += ENTRY_BYTES + entry.name.len() + entry.date.len() + entry.rule.len();
            ensure!(
                self.bytes <= MAX_LIST_BYTES,
                Cause::OverLimit.saying(format_args!(
                    "its lists are over the limit of {} MiB",
                    MAX_LIST_BYTES >> 20
                ))
            );
            self.entries.insert(key, entry);
        }
        Ok(None)
    }

    fn find(&self, kind: &'static str, id: &str, log: &mut Log) -> Option<&Entry> {
        let entry = id.parse().ok().and_then(|id| self.entries.get(&(kind, id)));
        if entry.is_none() && !matches!(id, "" | "0") {
            log.warn(format_args!("no {kind} {} is listed before it", excerpt(id)));
        }
        entry
    }

    fn read_game(&self, game: &Item, log: &mut Log) -> Result<Record> {
        let mut builder = LineBuilder::new(renlib::size());
        let header = &mut builder.record.header;
        let tournament = self.find("tournament", game.get("tournament"), log);
        let mut rule = game.get("rule");
        if let Some(tournament) = tournament {
            (header.event, header.date) = (tournament.name.clone(), tournament.date.clone());
            rule = if rule.is_empty() { &tournament.rule } else { rule };
        }
        let mut name = |kind, id| self.find(kind, id, log).map(|entry| entry.name.clone());
        header.players =
            ["black", "white"].map(|side| name("player", game.get(side)).unwrap_or_default());
        header.add_property("ON", &name("opening", game.get("opening")).unwrap_or_default());
        header.rule = rule_name(self.find("rule", rule, log), log);
        header.round = game.get("round").to_owned();
        header.set_result(read_result(game.get("bresult"))?);
        let details = DETAILS.map(|name| (name, game.get(name)));
        header.add_details(details.into_iter().filter(|(_, value)| !value.is_empty()));
        builder.record.tree[NodeId::ROOT].add_comment(game.get("info"));
        list::pos::read(game.get("move"), &mut builder)?;
        Ok(builder.finish())
    }
}

/// A name that tells the rule wherever it is read. The category decides: 1 is renju, and 2 is
/// gomoku, which RenjuNet plays to exactly five.
fn rule_name(entry: Option<&Entry>, log: &mut Log) -> String {
    let Some(Entry { name, category, .. }) = entry else { return Rule::Renju.to_string() };
    let (named, letters) = (rule_named(name), name.to_lowercase().replace([' ', '-'], ""));
    let rule = match (category, named) {
        (Some(1), _) => Rule::Renju,
        (Some(2), _) if letters.contains("freestyle") => Rule::Freestyle,
        (Some(2), _) => Rule::Standard,
        (_, Some(rule)) => rule,
        _ if letters.contains("gomoku") => Rule::Standard,
        _ => {
            log.warn_of(
                Cause::UnknownRuleName,
                format_args!("the rule {} is not known, and was taken as renju", excerpt(name)),
            );
            Rule::Renju
        }
    };
    match named == Some(rule) {
        true => name.clone(),
        false if name.is_empty() => rule.to_string(),
        false => format!("{name} ({rule})"),
    }
}

fn read_result(score: &str) -> Result<Option<GameResult>> {
    Ok(Some(match score.replace(',', ".").parse() {
        Ok(1.0f32) => GameResult::Win(Color::Black),
        Ok(0.5) => GameResult::Draw,
        Ok(0.0) => GameResult::Win(Color::White),
        _ if score.is_empty() => return Ok(None),
        _ => bail!("bresult is {}, and not 1, 0.5 or 0", excerpt(score)),
    }))
}
