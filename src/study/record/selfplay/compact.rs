//! The compact self-play format, which `docs/selfplay.md` lays out.

use std::io::{self, Read};

use anyhow::{Context, Result, ensure};

use super::{CUT_OFF, Ply, SelfplayGame};
#[cfg(feature = "toolbox")]
use crate::game::Point;
use crate::game::{Color, Rule, Score, Size};
use crate::study::problem::Cause;
use crate::study::record::GameResult;
use crate::study::record::log::Parser;

/// The name and the version. As a length, its first two bytes exceed any game's, so it may
/// recur between games, and files can be joined.
pub(crate) const HEADER: &[u8; 8] = b"SHISANG\x01";
/// Version 2 may hold lines without a result. Other files stay open to readers of version 1.
pub(crate) const UNFINISHED_HEADER: &[u8; 8] = b"SHISANG\x02";
const NAME_BYTES: usize = HEADER.len() - 1;
const MAX_GAME_BYTES: usize = 6 + 6 * (Size::MAX_SIDE as usize).pow(2);
const CHECKSUM_BYTES: usize = 4;
/// Set on a move that was not the best; the best one follows it.
const NOT_BEST: u16 = 1 << 15;
const RESULTS: [Option<GameResult>; 4] = [
    Some(GameResult::Draw),
    Some(GameResult::Win(Color::Black)),
    Some(GameResult::Win(Color::White)),
    None,
];

/// Whether a file that starts with these bytes is a self-play file, of any version.
pub(in crate::study::record) fn is_compact(start: &[u8]) -> bool {
    start.starts_with(&HEADER[..NAME_BYTES])
}

#[cfg(feature = "toolbox")]
pub(crate) fn encode(game: &SelfplayGame) -> Vec<u8> {
    let square = |point: Point| u16::from(point.y) * 32 + u16::from(point.x);
    let mut words = vec![game.opening.len() as u16];
    words.extend(game.opening.iter().copied().map(square));
    for ply in &game.plies {
        if ply.played != ply.best {
            words.push(square(ply.played) | NOT_BEST);
        }
        words.extend([square(ply.best), ply.score.to_bits() as u16]);
    }
    let result = RESULTS.iter().position(|&result| result == game.result).unwrap_or(0);
    let mut body = vec![game.rule.code(), game.size.width(), game.size.height(), result as u8];
    body.extend(words.into_iter().flat_map(u16::to_le_bytes));
    let (length, checksum) = (body.len() as u16, crc32fast::hash(&body));
    [&length.to_le_bytes()[..], &body, &checksum.to_le_bytes()].concat()
}

fn decode(body: &[u8]) -> Option<SelfplayGame> {
    let (&[rule, width, height, result], rest) = body.split_first_chunk()?;
    let size = Size::new(width.into(), height.into()).ok()?;
    let point = |square: u16| size.point((square % 32).into(), (square / 32).into());
    let mut words = rest.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    let opening = (0..words.next()?).map(|_| point(words.next()?)).collect::<Option<_>>()?;
    let mut plies = Vec::with_capacity(words.len() / 2);
    while let Some(word) = words.next() {
        let played = point(word & !NOT_BEST)?;
        let best = if word & NOT_BEST == 0 { played } else { point(words.next()?)? };
        plies.push(Ply { played, best, score: Score::from_bits(words.next()? as i16) });
    }
    let result = *RESULTS.get(usize::from(result))?;
    Some(SelfplayGame { rule: Rule::from_code(rule)?, size, opening, plies, result })
}

/// Yields the games of a self-play file one at a time; give it a buffered input. It stops
/// quietly at a game that is cut off or fades into zeros, and after an error.
pub(crate) struct Reader<R> {
    input: io::Take<R>,
    buffer: Vec<u8>,
    games: u64,
    /// Where the last whole game or header ends.
    end: u64,
    failed: bool,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(input: R) -> Reader<R> {
        Reader { input: input.take(0), buffer: Vec::new(), games: 0, end: 0, failed: false }
    }

    /// Where the last whole game ends, in bytes.
    #[cfg(feature = "toolbox")]
    pub(crate) fn end(&self) -> u64 {
        self.end
    }

    /// After the last game: whether a part of another one followed it.
    pub(crate) fn was_cut_off(&self) -> bool {
        !self.buffer.is_empty()
    }

    /// Reads until the buffer holds `length` bytes, and says whether there were that many.
    fn fill(&mut self, length: usize) -> io::Result<bool> {
        self.input.set_limit((length - self.buffer.len()) as u64);
        self.input.read_to_end(&mut self.buffer)?;
        Ok(self.buffer.len() == length)
    }

    fn consume(&mut self) {
        self.end += self.buffer.len() as u64;
        self.buffer.clear();
    }

    /// Whether the bytes at hand end in zeros that run to the end, as a power cut leaves them.
    fn fades_out(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 4096];
        self.input.set_limit(u64::MAX);
        let mut is_blank = self.buffer.last() == Some(&0);
        while is_blank && let length @ 1.. = self.input.read(&mut chunk)? {
            is_blank = chunk[..length].iter().all(|&byte| byte == 0);
        }
        Ok(is_blank)
    }

    fn read_game(&mut self) -> Result<Option<SelfplayGame>> {
        while self.buffer.is_empty() && self.fill(2)? {
            if self.end == 0 || HEADER.starts_with(&self.buffer) {
                let whole = self.fill(HEADER.len())?;
                let written = self.buffer.iter().rposition(|&byte| byte != 0).map_or(0, |n| n + 1);
                if HEADER.starts_with(&self.buffer[..written]) && self.fades_out()? {
                    break;
                }
                let name = &self.buffer[..self.buffer.len().min(NAME_BYTES)];
                ensure!(
                    HEADER.starts_with(name),
                    "it is not a self-play file in the compact format"
                );
                if whole {
                    let version = self.buffer[NAME_BYTES];
                    let is_known = self.buffer == HEADER || self.buffer == UNFINISHED_HEADER;
                    ensure!(is_known, "self-play format {version} is not known");
                    self.consume();
                }
                continue;
            }
            let length = usize::from(u16::from_le_bytes([self.buffer[0], self.buffer[1]]));
            if length <= MAX_GAME_BYTES && !self.fill(2 + length + CHECKSUM_BYTES)? {
                break;
            }
            let game = (self.buffer[2..].split_at_checked(length))
                .filter(|(body, checksum)| **checksum == crc32fast::hash(body).to_le_bytes())
                .and_then(|(body, _)| decode(body));
            if game.is_none() {
                let (number, end) = (self.games + 1, self.end);
                ensure!(self.fades_out()?, "game {number}, at byte {end}, is damaged");
                break;
            }
            self.games += 1;
            self.consume();
            return Ok(game);
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<SelfplayGame>;

    fn next(&mut self) -> Option<Result<SelfplayGame>> {
        if self.failed {
            return None;
        }
        let game = self.read_game().context("cannot read the games");
        self.failed = game.is_err();
        game.transpose()
    }
}

pub(in crate::study::record) fn parser<'a>(input: impl Read + 'a) -> Parser<'a> {
    let mut reader = Some(Reader::new(input));
    Box::new(move |log| match reader.as_mut()?.next() {
        Some(game) => Some(game.and_then(|game| game.record())),
        None => {
            let is_cut_off =
                reader.take().is_some_and(|reader| reader.was_cut_off() && !reader.failed);
            log.warnings.extend(is_cut_off.then(|| Cause::MayBeCutOff.saying(CUT_OFF)));
            None
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Version 1 as stored: renju on 15x20, won by white, with one move that was not the best.
    const FIXTURE: &[u8] = b"SHISANG\x01\x12\0\x04\x0f\x14\x02\x01\0\xe7\0\
        \x08\x01\xd8\xff\x6e\x82\0\0\x2d\x75\xad\xc2\x5c\x2b";

    fn game() -> SelfplayGame {
        let (first, last) = (Point::new(8, 8), Point::new(14, 19));
        SelfplayGame {
            rule: Rule::Renju,
            size: Size::new(15, 20).unwrap(),
            opening: vec![Point::new(7, 7)],
            plies: vec![
                Ply { played: first, best: first, score: Score::estimate(-40) },
                Ply { played: last, best: Point::new(0, 0), score: Score::win_in(3) },
            ],
            result: Some(GameResult::Win(Color::White)),
        }
    }

    fn read(bytes: &[u8]) -> Result<Vec<SelfplayGame>> {
        Reader::new(bytes).collect()
    }

    #[test]
    fn version_one_stays_as_it_is() {
        assert_eq!([&HEADER[..], &encode(&game())].concat(), FIXTURE);
        assert_eq!(read(FIXTURE).unwrap(), [game()]);
    }

    #[test]
    fn version_two_stays_as_it_is_and_joins_with_version_one() {
        let fixture = b"SHISANG\x02\x12\0\x04\x0f\x14\x03\x01\0\xe7\0\
            \x08\x01\xd8\xff\x6e\x82\0\0\x2d\x75\x45\x19\xa7\x92";
        let unfinished = SelfplayGame { result: None, ..game() };
        assert_eq!([&UNFINISHED_HEADER[..], &encode(&unfinished)].concat(), fixture);
        assert_eq!(unfinished.record().unwrap().header.result(), None);
        assert_eq!(read(&[FIXTURE, fixture].concat()).unwrap(), [game(), unfinished]);
    }

    #[test]
    fn joined_files_read_up_to_any_cut() {
        let joined = FIXTURE.repeat(2);
        for length in 0..=joined.len() {
            let mut reader = Reader::new(&joined[..length]);
            let games = reader.by_ref().map(Result::unwrap).count();
            assert_eq!(games, length / FIXTURE.len());
            assert_eq!(reader.was_cut_off(), ![0, 8].contains(&(length % FIXTURE.len())));
        }
    }

    #[test]
    fn damage_and_later_versions_are_named() {
        let error = |index: usize| {
            let mut bytes = FIXTURE.to_vec();
            bytes[index] ^= 2;
            format!("{:#}", read(&bytes).unwrap_err())
        };
        assert!(error(0).contains("not a self-play file"));
        assert!(error(7).contains("format 3 is not known"));
        for index in 10..FIXTURE.len() {
            assert!(error(index).contains("game 1, at byte 8, is damaged"));
        }
    }
}
