//! The games of a file: their list, and one of them whole.

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::{Facts, MAX_GAME_BYTES, Names};
use crate::game::{Point, Rule, Size};
use crate::study::problem::{Cause, Problem};
use crate::study::proof::Proof;
use crate::study::record::{self, Defaults, Encoding, Format, GameResult, Header, Record, Source};
use crate::study::requests::position::Setting;
use crate::study::requests::steps::{self, Step};

/// The most games of one file that are offered.
const MAX_GAMES: usize = 10_000;
/// The most bad games of one file that are named.
const MAX_FAULTS: usize = 3;
const MAX_STEPS: usize = 500_000;
/// Tried for a file that names no size, and does not fit the board.
const USUAL_SIDES: [usize; 2] = [15, 20];

/// A file, and the rule and size that apply where it names none.
pub(crate) struct Upload {
    bytes: Vec<u8>,
    defaults: Defaults,
    /// The one that the user has chosen.
    encoding: Option<Encoding>,
}

/// A file's games. With none, the warnings say why.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Contents {
    games: Vec<ListedGame>,
    total: usize,
    bad: usize,
    warnings: Vec<Problem>,
    decoding: Option<Decoding>,
    /// Whether it holds a proof. A compressed one has no game.
    is_proof: bool,
}

/// A game's main line, and what tells it from the others.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedGame {
    #[serde(flatten)]
    position: Setting,
    number: usize,
    names: Names,
    event: String,
    result: String,
    /// What the reader repaired or left out.
    warnings: Vec<Problem>,
}

/// How a file's text was read.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Decoding {
    encoding: String,
    /// If it may have been misread.
    warning: Option<Problem>,
}

/// The rest of a listed game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Opened {
    guessed: Guessed,
    anchor: Anchor,
    /// The code page that its file was read in.
    encoding: Option<String>,
    /// How many of its first moves were not the players' choice.
    imposed: usize,
    facts: Facts,
    steps: Vec<Step>,
}

/// What a file or a link did not say.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Guessed {
    rule: bool,
    size: bool,
}

/// What the stones keep their distance from when the size changes: SGF counts from the top left,
/// pos from the bottom left, and offsets from the centre.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Anchor {
    Top,
    Bottom,
    Centre,
}

impl Upload {
    /// `route` has the rule, the width and the height.
    pub(crate) fn new(bytes: Vec<u8>, route: [&str; 3], encoding: Option<&&str>) -> Result<Upload> {
        let [rule, width, height] = route;
        let size = Size::new(width.parse()?, height.parse()?)?;
        let encoding = encoding.map(|name| name.parse()).transpose()?;
        Ok(Upload { bytes, defaults: Defaults { rule: rule.parse()?, size }, encoding })
    }

    pub(crate) fn games(&self) -> Result<Contents> {
        if Proof::is_packed(&self.bytes) {
            return Ok(Contents { is_proof: true, ..Contents::default() });
        }
        let mut source = match record::open(&self.bytes[..], self.encoding) {
            Ok(source) => source,
            Err(error) => {
                return Ok(Contents {
                    warnings: vec![Problem::of_file(error)],
                    ..Contents::default()
                });
            }
        };
        let mut listing = self.list(&mut source, self.defaults.size);
        for side in USUAL_SIDES {
            if listing.bad > 0 && may_lack_size(&source) {
                let other = self.list(&mut source, Size::square(side)?);
                listing = std::cmp::min_by_key(listing, other, |listing| listing.bad);
            }
        }
        listing.decoding = source.decoding().map(|decoding| {
            let encoding = decoding.encoding.to_string();
            let cause = match self.encoding {
                Some(_) => Cause::Garbled,
                None => Cause::GuessedEncoding { encoding: encoding.clone() },
            };
            let warning =
                decoding.warning("this menu").map(|text| Problem::of(&cause.saying(text)));
            Decoding { encoding, warning }
        });
        if listing.total == 0 && listing.warnings.is_empty() {
            return Err(Cause::NoGame.saying("there is no game in it"));
        }
        Ok(listing)
    }

    fn list(&self, source: &mut Source, size: Size) -> Contents {
        let mut games = source.games(Defaults { size, ..self.defaults });
        let mut listing = Contents::default();
        while let Some(record) = games.next() {
            let warnings = games.take_coded_warnings();
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    listing
                        .warnings
                        .extend((listing.bad < MAX_FAULTS).then(|| Problem::of_file(error)));
                    listing.bad += 1;
                    continue;
                }
            };
            listing.total += 1;
            listing.is_proof |= Proof::is_stated_by(&record);
            if listing.total <= MAX_GAMES {
                listing.games.push(ListedGame {
                    position: Setting::of(&record, self.rule_of(&record)),
                    number: listing.total + listing.bad,
                    names: record.header.players.into(),
                    event: record.header.event,
                    result: record.header.result,
                    warnings: warnings.iter().map(Problem::of).collect(),
                });
            }
        }
        if let count @ 1.. = listing.bad.saturating_sub(MAX_FAULTS) {
            let text = format!("{count} more games cannot be read");
            listing.warnings.push(Problem::of(&Cause::MoreBadGames { count }.saying(text)));
        }
        listing.warnings.extend(games.take_coded_warnings().iter().map(Problem::of));
        listing
    }

    /// A game that goes on past its end under one rule was played under another.
    fn rule_of(&self, record: &Record) -> Rule {
        let (line, named) = (record.main_line(), record.header.rule());
        let mut rules = named.into_iter().chain([self.defaults.rule]).chain(Rule::ALL);
        rules.find(|&rule| line.position(rule).is_ok()).or(named).unwrap_or(self.defaults.rule)
    }

    /// The game with this number, from 1.
    pub(crate) fn game(&self, number: usize) -> Result<Opened> {
        let mut source = record::open(&self.bytes[..], self.encoding)?;
        let may_lack_size = may_lack_size(&source);
        let mut read = |size| {
            let mut games = source.games(Defaults { size, ..self.defaults });
            let game = number.checked_sub(1).and_then(|index| games.nth(index));
            game.context("there is no such game")?
        };
        let record = read(self.defaults.size)?;
        ensure!(
            record.tree.len() <= MAX_STEPS,
            Cause::OverLimit.saying(format!("the board holds at most {MAX_STEPS} moves"))
        );
        // How the game lies on another board shows whether the file names a size.
        let largest = usize::from(Size::MAX_SIDE);
        let side = if record.header.size == Size::square(largest)? { largest - 2 } else { largest };
        let other = if may_lack_size { read(Size::square(side)?).ok() } else { None };
        let other = other.filter(|other| other.header.size != record.header.size);

        let (steps, most) = (steps::of(&record)?, MAX_GAME_BYTES >> 20);
        let fits = serde_json::to_vec(&steps)?.len() <= MAX_GAME_BYTES;
        ensure!(fits, Cause::OverLimit.saying(format!("with its notes, it is over {most} MiB")));
        let rule = self.rule_of(&record);
        Ok(Opened {
            guessed: Guessed { rule: record.header.rule() != Some(rule), size: other.is_some() },
            anchor: other.map_or(Anchor::Bottom, |other| anchor(&record, &other)),
            encoding: record.code_page.map(|encoding| encoding.to_string()),
            imposed: record.imposed_moves(),
            facts: facts(&record),
            steps,
        })
    }
}

/// A record with its whole tree, the warnings of its reading, and its code page. It comes back as a
/// `Download`.
pub fn record_to_json(record: &Record, warnings: &[String]) -> Result<String> {
    let game = json!({
        "position": Setting::of(record, record.rule()),
        "steps": steps::of(record)?,
        "names": Names::from(record.header.players.clone()),
        "result": record.header.result,
        "facts": facts(record),
        "warnings": warnings,
        "codePage": record.code_page.map(|encoding| encoding.to_string()),
    });
    Ok(game.to_string())
}

fn may_lack_size(source: &Source) -> bool {
    matches!(source.format(), Some(Format::Pos | Format::Sgf))
}

fn anchor(record: &Record, resized: &Record) -> Anchor {
    let first = |record: &Record| -> Option<Point> {
        record.set_up.concat().into_iter().chain(record.main_line().points()).next()
    };
    match first(record).zip(first(resized)) {
        Some((one, other)) if one == other => Anchor::Top,
        Some((one, other)) if one.x != other.x => Anchor::Centre,
        _ => Anchor::Bottom,
    }
}

fn facts(record: &Record) -> Facts {
    let Header { rule, result, date, event, round, properties, .. } = record.header.clone();
    let is_told_by_moves = result == record.outcome().map_or("", GameResult::text);
    let result = if is_told_by_moves { String::new() } else { result };
    Facts { rule, result, date, event, round, properties }
}
