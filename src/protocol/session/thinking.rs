//! The commands that search, and thinking on the opponent's time.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use web_time::Instant;

use super::Session;
use crate::engine::Engine;
use crate::engine::balance::Request;
use crate::engine::search::{Event, Limits, Report, Score, Stop};
use crate::game::{GameError, Point, Position};
use crate::protocol::game::ManagerBoard;
use crate::protocol::inbox::Activity;
use crate::protocol::replies::View;

/// The first depths pass too quickly to read, and each line wakes the manager.
const FIRST_REPORT: Duration = Duration::from_millis(100);
/// Commands come in bursts, and pondering waits for the end of one.
const PONDER_DELAY: Duration = Duration::from_millis(5);

#[derive(Clone, Copy)]
enum Task {
    Search { lines: usize },
    Balance(Request),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Play,
    /// Off the game's clock.
    Analysis,
}

impl Task {
    const BEST_MOVE: Task = Task::Search { lines: 1 };

    fn run(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: Limits,
        stop: &Stop,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Report, GameError> {
        match self {
            Task::Search { lines } => {
                engine.search_with_events(position, &Limits { lines, ..limits }, stop, on_event)
            }
            Task::Balance(request) => request
                .search(engine, position, &limits, stop, |report| on_event(Event::Report(report))),
        }
    }
}

impl<W: Write> Session<W> {
    pub(super) fn make_move(&mut self, game: ManagerBoard) -> Result<()> {
        let report = self.think(&game, Task::BEST_MOVE, Purpose::Play)?;
        self.answer(game, &[report.best_move()])?;
        self.awaits_opponent = true;
        Ok(())
    }

    pub(super) fn analyse(&mut self, lines: usize) -> Result<()> {
        let game = self.game()?;
        let report = self.think(&game, Task::Search { lines }, Purpose::Analysis)?;
        self.answer(game, &[report.best_move()])
    }

    pub(super) fn balance(&mut self, stones: usize, target: i32) -> Result<()> {
        let game = self.game()?;
        let request = Request { stones, target: Score::estimate(target) };
        let report = self.think(&game, Task::Balance(request), Purpose::Analysis)?;
        self.answer(game, request.stones_of(&report))
    }

    /// Searches the opponent's position until a command comes. What it learns stays in the hash.
    pub(super) fn ponder(&mut self) {
        if !(self.settings.ponders()
            && self.awaits_opponent
            && self.inbox.stays_empty(PONDER_DELAY))
        {
            return;
        }
        let (Some(game), Ok(rule)) = (&self.game, self.settings.rule()) else { return };
        let (None, Ok(position)) = (game.five(rule), self.settings.position(game)) else {
            return;
        };
        self.awaits_opponent = self.inbox.during(Activity::Pondering, |stop| {
            let searched = self.engine.search(&position, &Limits::default(), stop, |_| {});
            searched.is_ok() && stop.is_raised()
        });
    }

    fn answer(&mut self, mut game: ManagerBoard, points: &[Point]) -> Result<()> {
        points.iter().try_for_each(|&point| game.play(point))?;
        self.set_game(game);
        self.replies.points(points);
        Ok(())
    }

    /// Runs a search within the manager's limits, and shows its progress and its result.
    fn think(&mut self, game: &ManagerBoard, task: Task, purpose: Purpose) -> Result<Report> {
        let (rule, size, yixin) = (self.settings.rule()?, game.size(), self.settings.yixin);
        let position = self.settings.position(game)?;
        if let Some(color) = game.five(rule) {
            self.replies.message(format_args!("{color} already has five in a row"));
        }

        let mut limits = self.settings.limits(size, self.turn_began.elapsed());
        limits.excluded.extend(self.blocked.iter().filter(|&&point| size.contains(point)));
        if purpose == Purpose::Play {
            limits = self.settings.at_strength(limits);
            if let Some(point) = self.book_move(&position, &mut limits) {
                self.replies.message("a move from the book");
                limits.excluded = size.points().filter(|&other| other != point).collect();
                limits.depth = Some(1);
            }
        }
        self.attach_book();

        let view = View { size, transposed: yixin, detail: self.settings.detail };
        let activity = Activity::Answering { endless: limits.is_endless(), yixin };
        let report = self.inbox.during(activity, |stop| {
            let mut is_shown = false;
            task.run(&mut self.engine, &position, limits, stop, &mut |event| {
                is_shown |=
                    matches!(event, Event::Report(report) if report.elapsed >= FIRST_REPORT);
                if is_shown {
                    self.replies.event(event, view);
                }
                if self.replies.is_closed() {
                    stop.raise();
                }
            })
        })?;
        self.engine.set_book(None);
        if report.elapsed < FIRST_REPORT {
            self.replies.report(&report, view);
        }

        if purpose == Purpose::Play {
            self.end_turn();
        }
        self.turn_began = Instant::now();
        Ok(report)
    }

    /// Call it before the answer goes out: a manager may freeze us as soon as it has read that.
    pub(super) fn end_turn(&mut self) {
        self.settings.clock.charge(self.turn_began.elapsed());
        self.turn_began = Instant::now();
    }
}
