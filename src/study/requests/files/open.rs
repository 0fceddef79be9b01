//! The games of a file: their list, and one of them whole.

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::{Comments, Facts, MAX_GAME_BYTES, Names};
use crate::game::{Point, Rule, Size};
use crate::study::record::{self, Defaults, Encoding, Format, Record, Source};
use crate::study::requests::position::Setting;
use crate::study::requests::reply::Reply;
use crate::study::requests::steps;

/// The most games of one file that are offered.
const MAX_GAMES: usize = 10_000;
/// The most bad games of one file that are named.
const MAX_FAULTS: usize = 3;
const MAX_STEPS: usize = 500_000;
/// Tried for a file that names no size, and does not fit the board.
const USUAL_SIDES: [usize; 2] = [15, 20];

/// A file, and the rule and size that apply where it names none.
pub(in crate::study::requests) struct Upload {
    bytes: Vec<u8>,
    defaults: Defaults,
    /// The one that the user has chosen.
    encoding: Option<Encoding>,
}

#[derive(Default)]
struct Listing {
    offered: Vec<Value>,
    total: usize,
    bad: usize,
    faults: Vec<String>,
}

impl Upload {
    pub(in crate::study::requests) fn new(
        bytes: Vec<u8>,
        rule: &str,
        width: &str,
        height: &str,
        encoding: Option<&str>,
    ) -> Result<Upload> {
        let size = Size::new(width.parse()?, height.parse()?)?;
        let encoding = encoding.map(str::parse).transpose()?;
        Ok(Upload { bytes, defaults: Defaults { rule: rule.parse()?, size }, encoding })
    }

    /// Each game's main line, and what tells it from the others.
    pub(in crate::study::requests) fn games(&self) -> Result<Value> {
        let mut source = record::open(&self.bytes[..], self.encoding)?;
        let mut listing = self.list(&mut source, self.defaults.size);
        for side in USUAL_SIDES {
            if listing.bad > 0 && may_lack_size(&source) {
                let other = self.list(&mut source, Size::square(side)?);
                listing = std::cmp::min_by_key(listing, other, |listing| listing.bad);
            }
        }
        let decoding = source.decoding().map(|decoding| {
            let (name, warning) = (decoding.encoding.to_string(), decoding.warning("this menu"));
            json!({ "encoding": name, "warning": warning })
        });
        match (listing.total, sentence(listing.faults)) {
            (0, faults) => Err(anyhow!(faults.unwrap_or("there is no game in it".to_owned()))),
            (total, faults) => Ok(
                json!({ "games": listing.offered, "total": total, "warning": faults, "decoding": decoding }),
            ),
        }
    }

    fn list(&self, source: &mut Source, size: Size) -> Listing {
        let mut games = source.games(Defaults { size, ..self.defaults });
        let mut listing = Listing::default();
        while let Some(record) = games.next() {
            let warnings = games.take_warnings();
            match record {
                Ok(record) => {
                    listing.total += 1;
                    if listing.total <= MAX_GAMES {
                        let number = listing.total + listing.bad;
                        listing.offered.push(self.describe(&record, number, warnings));
                    }
                }
                Err(error) => {
                    listing.faults.extend((listing.bad < MAX_FAULTS).then(|| format!("{error:#}")));
                    listing.bad += 1;
                }
            }
        }
        if listing.bad > MAX_FAULTS {
            listing.faults.push(format!("{} more games cannot be read", listing.bad - MAX_FAULTS));
        }
        listing.faults.extend(games.take_warnings());
        listing
    }

    fn describe(&self, record: &Record, number: usize, warnings: Vec<String>) -> Value {
        let (mut comments, mut moves) = (Comments::new(), 0);
        for node in record.tree.main_line().map(|id| &record.tree[id]) {
            moves += usize::from(node.played.is_some());
            if let Some(text) = node.comment() {
                let comment = comments.entry(moves).or_default();
                comment.extend([if comment.is_empty() { "" } else { "\n" }, text]);
            }
        }
        let [black, white] = record.header.players.clone();
        let mut game = json!(Setting::of(record, self.rule_of(record)));
        game["number"] = json!(number);
        game["names"] = json!(Names { black, white });
        game["event"] = json!(record.header.event);
        game["result"] = json!(record.header.result);
        game["comments"] = json!(comments);
        game["warning"] = json!(sentence(warnings));
        game
    }

    /// A game that goes on past its end under one rule was played under another.
    fn rule_of(&self, record: &Record) -> Rule {
        let (line, named) = (record.main_line(), record.header.rule());
        let mut rules = named.into_iter().chain([self.defaults.rule]).chain(Rule::ALL);
        rules.find(|&rule| line.position(rule).is_ok()).or(named).unwrap_or(self.defaults.rule)
    }

    /// Sends the game with this number, from 1, and then its steps.
    pub(in crate::study::requests) fn game(&self, number: usize, reply: &Reply) -> Result<()> {
        let mut source = record::open(&self.bytes[..], self.encoding)?;
        let may_lack_size = may_lack_size(&source);
        let mut read = |size| {
            let mut games = source.games(Defaults { size, ..self.defaults });
            number
                .checked_sub(1)
                .and_then(|index| games.nth(index))
                .context("there is no such game")?
        };
        let mut record = read(self.defaults.size)?;
        ensure!(record.tree.len() <= MAX_STEPS, "the board holds at most {MAX_STEPS} moves");
        // How the game lies on another board shows whether the file names a size.
        let largest = usize::from(Size::MAX_SIDE);
        let side = if record.header.size == Size::square(largest)? { largest - 2 } else { largest };
        let other = if may_lack_size { read(Size::square(side)?).ok() } else { None };
        let other = other.filter(|other| other.header.size != record.header.size);

        let steps = serde_json::to_string(&steps::of(&record)?)?;
        let most = MAX_GAME_BYTES >> 20;
        ensure!(steps.len() <= MAX_GAME_BYTES, "with its notes, it is over {most} MiB");
        let rule = self.rule_of(&record);
        reply.send(json!({
            "guessed": { "rule": record.header.rule() != Some(rule), "size": other.is_some() },
            "anchor": other.map_or("bottom", |other| anchor(&record, &other)),
            "encoding": record.code_page.map(|encoding| encoding.to_string()),
            "imposed": record.imposed_moves(),
            "facts": facts(&mut record),
        }));
        reply.send(steps);
        Ok(())
    }
}

/// A game in the form that a [`Download`](super::Download) takes back.
pub(crate) fn whole_game(rule: Rule, mut record: Record, warnings: Vec<String>) -> Result<Value> {
    let [black, white] = record.header.players.clone();
    Ok(json!({
        "position": Setting::of(&record, rule),
        "steps": steps::of(&record)?,
        "names": Names { black, white },
        "result": record.header.result.clone(),
        "facts": facts(&mut record),
        "warnings": warnings,
    }))
}

fn may_lack_size(source: &Source) -> bool {
    matches!(source.format(), Some(Format::Pos | Format::Sgf))
}

/// What the stones keep their distance from when the size changes: SGF counts from the top left,
/// pos from the bottom left, and offsets from the centre.
fn anchor(record: &Record, resized: &Record) -> &'static str {
    let first = |record: &Record| -> Option<Point> {
        record.set_up.concat().into_iter().chain(record.main_line().points()).next()
    };
    match first(record).zip(first(resized)) {
        Some((one, other)) if one == other => "top",
        Some((one, other)) if one.x != other.x => "centre",
        _ => "bottom",
    }
}

fn facts(record: &mut Record) -> Facts {
    let mut header = record.header.clone();
    record.header.set_result(record.outcome());
    if header.result == record.header.result {
        header.result.clear();
    }
    Facts {
        rule: header.rule,
        result: header.result,
        date: header.date,
        event: header.event,
        round: header.round,
        properties: header.properties,
    }
}

fn sentence(parts: Vec<String>) -> Option<String> {
    (!parts.is_empty()).then(|| parts.join("; "))
}
