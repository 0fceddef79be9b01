//! The commands that search, and thinking on the opponent's time.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use web_time::Instant;

use super::Session;
use crate::engine::search::{Event, Limits, Report};
use crate::protocol::command::Task;
use crate::protocol::game::ManagerBoard;
use crate::protocol::inbox::Activity;
use crate::protocol::replies::View;

/// The first depths pass too quickly to read, and each line wakes the manager.
const FIRST_REPORT: Duration = Duration::from_millis(100);
/// Commands come in bursts, and pondering waits for the end of one.
const PONDER_DELAY: Duration = Duration::from_millis(5);

impl<W: Write> Session<W> {
    /// Searches, and plays what it has found.
    pub(super) fn answer(&mut self, game: ManagerBoard, task: Task) -> Result<()> {
        let report = self.think(&game, task)?;
        match task {
            Task::Balance(request) => self.play(game, request.stones_of(&report))?,
            _ => self.play(game, &[report.best_move()])?,
        }
        self.awaits_opponent = matches!(task, Task::Move);
        Ok(())
    }

    /// Searches the opponent's position until a command comes. What it learns stays in the hash.
    pub(super) fn ponder(&mut self) {
        if !(self.settings.ponders()
            && self.awaits_opponent
            && self.inbox.stays_empty(PONDER_DELAY))
        {
            return;
        }
        let position = self.game.as_ref().and_then(|game| self.settings.position(game).ok());
        let Some(position) = position.filter(|own| own.standing_five().is_none()) else { return };
        self.awaits_opponent = self.inbox.during(Activity::Pondering, |stop| {
            let searched = self.engine.search(&position, &Limits::default(), stop, |_| {});
            searched.is_ok() && stop.is_raised()
        });
    }

    /// Runs a search within the manager's limits, and shows its progress and its result.
    fn think(&mut self, game: &ManagerBoard, task: Task) -> Result<Report> {
        let (size, yixin) = (game.size(), self.settings.yixin);
        let position = self.settings.position(game)?;
        if let Some((_, color)) = position.standing_five() {
            self.replies.message(format_args!("{color} already has five in a row"));
        }

        let mut limits = self.settings.limits(size, self.turn_began.elapsed());
        limits.excluded.extend(self.blocked.iter().filter(|&&point| size.contains(point)));
        if let Task::Move = task {
            limits = self.settings.at_strength(limits);
            if let Some(point) = self.book_move(&position, &mut limits) {
                self.replies.message("a move from the book");
                limits.excluded = size.points().filter(|&other| other != point).collect();
                limits.depth = Some(1);
            }
        }
        if let Task::Lines(lines) = task {
            limits.lines = lines;
        }
        self.attach_book();

        let view = View { size, transposed: yixin, detail: self.settings.detail };
        let activity = Activity::Answering { endless: limits.is_endless(), yixin };
        let report = self.inbox.during(activity, |stop| {
            let mut is_shown = false;
            let mut on_event = |event: Event| {
                is_shown |=
                    matches!(event, Event::Report(report) if report.elapsed >= FIRST_REPORT);
                if is_shown {
                    self.replies.event(event, view);
                }
                if self.replies.is_closed() {
                    stop.raise();
                }
            };
            match task {
                Task::Balance(request) => {
                    let on_report = |report: &Report| on_event(Event::Report(report));
                    request.search(&mut self.engine, &position, &limits, stop, on_report)
                }
                _ => self.engine.search_with_events(&position, &limits, stop, &mut on_event),
            }
        })?;
        self.engine.set_book(None);
        if report.elapsed < FIRST_REPORT {
            self.replies.report(&report, view);
        }

        if let Task::Move = task {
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
