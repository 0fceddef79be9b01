//! Single positions put to Gomocup programs, as the questions of a test suite.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::connection::Failure;
use super::finished_game::Usage;
use super::lineup::Lineup;
use super::player::Player;
use super::search_info::SearchInfo;
use super::{EngineSettings, Settings};
use crate::engine::search::Stop;
use crate::game::{Color, Point, Position, Rule, Score, Size};
use crate::study::record::Move;
use crate::toolbox::arena::parallel;

/// Some engines drop a command that follows their move at once.
const PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct Question {
    position: Position,
    /// The protocol's words for it.
    request: String,
}

impl Question {
    /// The `stones` are sent by turns, and each colour's in its order, since engines replay them.
    pub(crate) fn new(position: &Position, stones: &[Vec<Point>; 2]) -> Result<Question> {
        let mover = position.to_move();
        let lead = usize::from(mover == Color::White);
        ensure!(
            position.rule() != Rule::Renju
                || stones[Color::Black].len() == stones[Color::White].len() + lead,
            "the protocol tells a renju engine its colour by the number of stones, which says \
            that {mover} is not to move"
        );
        let mut request = "BOARD\n".to_owned();
        for Move { color, point } in Move::by_turns(stones, Color::Black) {
            request
                .extend(point.map(|point| format!("{point},{}\n", 1 + u8::from(color != mover))));
        }
        Ok(Question { position: position.clone(), request: request + "DONE\n" })
    }
}

/// An engine's move, and what it printed on the way.
pub(crate) struct Response {
    pub(crate) point: Point,
    pub(crate) score: Option<Score>,
    pub(crate) depth: Option<u32>,
    pub(crate) time: Duration,
    /// Since when its lines have begun with that move. If they do not tell, it is the move's time.
    pub(crate) chosen: Duration,
    /// Since when it has announced the forced result that its score is, if it is one.
    pub(crate) announced: Option<Duration>,
}

/// Gives `sink` each question's responses in order: an engine's move, or else why it has none. A move
/// may be `tolerance_ms` late.
pub(crate) fn examine(
    engines: &[EngineSettings],
    tolerance_ms: u32,
    questions: &[Question],
    jobs: usize,
    stop: &Stop,
    mut sink: impl FnMut(Vec<Result<Response, String>>),
) -> Result<()> {
    let lineup = Lineup::new(engines, tolerance_ms, Settings::usual_start_ms())?;
    let mut jobs: Vec<_> = (0..jobs.min(questions.len())).map(|_| (None, Vec::new())).collect();
    let work = |(seated, players): &mut (Option<_>, Vec<_>), question: &Question| {
        // A job keeps its processes for as long as the rule and the board stay the same.
        let game = (question.position.rule(), question.position.size());
        if seated.replace(game) != Some(game) {
            *players = (0..engines.len()).map(|i| Player::new(&lineup, i, false, stop)).collect();
        }
        let responses = players.iter_mut().map(|player| respond(player, question));
        responses.collect::<Result<Option<Vec<_>>>>()
    };
    parallel::in_order(&mut jobs, questions.iter(), work, |responses| {
        Ok(responses.map(&mut sink).is_some())
    })
}

/// `None` if the run was stopped meanwhile.
fn respond(player: &mut Player, question: &Question) -> Result<Option<Result<Response, String>>> {
    loop {
        let failure = match ask(player, question) {
            Ok(response) => return Ok(Some(Ok(response))),
            Err(failure) => failure,
        };
        player.dismiss();
        match failure {
            Failure::Forfeit(_, reason) => return Ok(Some(Err(reason))),
            Failure::Stopped => return Ok(None),
            Failure::Fatal(error) => return Err(error),
            Failure::Stalled => {}
        }
    }
}

fn ask(player: &mut Player, question: &Question) -> Result<Response, Failure> {
    let (position, size) = (&question.position, question.position.size());
    thread::sleep(PAUSE);
    player.usage = Usage::default();
    player.start_game(position.rule(), size)?;
    let (start, mut log) = (Instant::now(), SearchLog::default());
    let answer = player.ask(&question.request, &mut |line| {
        log.read_line(line, start.elapsed());
        false
    })?;
    let point = match answer.coordinates().as_deref() {
        Some(&[(x, y)]) => size.point(x, y).filter(|&point| position.stone(point).is_none()),
        _ => None,
    };
    let point = point.ok_or_else(|| Failure::printed(&answer.line, "in place of a legal move"))?;
    let (SearchInfo { score, depth }, time) = (answer.search_info, answer.time);
    let chosen = log.chosen(point, size).unwrap_or(time).min(time);
    let announced = log.announced.map(|at| at.min(time));
    Ok(Response { point, score, depth, time, chosen, announced })
}

/// When an engine last changed its mind.
#[derive(Default)]
struct SearchLog {
    search_info: SearchInfo,
    /// The first move of its latest line, as it writes it.
    choice: Option<(String, Duration)>,
    announced: Option<Duration>,
}

impl SearchLog {
    fn read_line(&mut self, line: &str, now: Duration) {
        let result =
            |info: SearchInfo| info.score.filter(|score| score.is_forced()).map(Score::is_win);
        let before = result(self.search_info);
        if !self.search_info.read_line(line) {
            return;
        }
        if result(self.search_info) != before {
            self.announced = result(self.search_info).map(|_| now);
        }
        let first = line.split_whitespace().rev().take_while(|word| is_move(word)).last();
        if let Some(first) = first.map(str::to_ascii_lowercase)
            && self.choice.as_ref().is_none_or(|(earlier, _)| *earlier != first)
        {
            self.choice = Some((first, now));
        }
    }

    /// Engines count the rows of their lines from either side.
    fn chosen(&self, point: Point, size: Size) -> Option<Duration> {
        let mirrored = Point::new(point.x, size.height() - 1 - point.y);
        let names = [point.to_string(), size.label(point), size.label(mirrored)];
        self.choice.as_ref().filter(|(first, _)| names.contains(first)).map(|&(_, since)| since)
    }
}

/// Such as `h8`, or `7,7`.
fn is_move(word: &str) -> bool {
    let column = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_label = column.len() <= 2 && column.bytes().all(|letter| letter.is_ascii_alphabetic());
    let is_pair = column.strip_suffix(',').is_some_and(|x| x.parse::<u8>().is_ok());
    (1..word.len()).contains(&column.len()) && (is_label || is_pair)
}

#[test]
fn a_choice_dates_from_the_last_change_of_mind() {
    let (point, size) = (Point::new(8, 6), Size::default());
    for (lines, chosen, announced) in [
        (
            "depth 1 ev 5 pv i9\ndepth 2 ev 9 pv a1 i9\ndepth 3 ev 9 pv i9 a1\nev +M7 pv i9",
            Some(2),
            Some(3),
        ),
        (
            "Eval +M9 | Time 0ms | I7 M6\nEval +M7 | I7\nSpeed 3K | Eval +M7 | Time 71ms",
            Some(0),
            Some(0),
        ),
        ("Eval -M9\nEval 3\nBESTLINE 8,6 7,7\nmultipv 2 ev -M4 pv a1", Some(2), None),
        ("ev 5 pv a1", None, None),
    ] {
        let mut log = SearchLog::default();
        lines
            .lines()
            .zip(0..)
            .for_each(|(line, ms)| log.read_line(line, Duration::from_millis(ms)));
        let times = [log.chosen(point, size), log.announced];
        assert_eq!(times, [chosen, announced].map(|ms| ms.map(Duration::from_millis)), "{lines}");
    }
}
