//! Applies commands in order. One that fails changes nothing.

mod book;
mod opening;
mod thinking;

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use web_time::Instant;

use super::book::SessionBook;
use super::command::{Command, Task};
use super::game::{ManagerBoard, started};
use super::inbox::{Arrival, Inbox};
use super::replies::Replies;
use super::settings::{Resources, Setting, Settings};
use crate::engine::Engine;
use crate::game::{Point, Size};

struct Session<W> {
    engine: Engine,
    book: Option<Box<dyn SessionBook>>,
    inbox: Arc<Inbox>,
    replies: Replies<W>,
    settings: Settings,
    game: Option<ManagerBoard>,
    /// Points that the user has told us not to play.
    blocked: BTreeSet<Point>,
    /// When our time began to run: the command's arrival, or the end of the search that it
    /// waited behind, as the requests of a script do.
    turn_began: Instant,
    /// The game stands as our last move left it, and thinking ahead has not run its course.
    awaits_opponent: bool,
}

/// Serves until `END`, or until the manager closes either pipe.
pub(super) fn serve(
    mut engine: Engine,
    resources: Resources,
    book: Option<Box<dyn SessionBook>>,
    inbox: Arc<Inbox>,
    output: impl Write,
) {
    let settings = Settings::new(resources);
    engine.set_memory(settings.memory());
    engine.set_threads(settings.threads());
    let mut session = Session {
        engine,
        book,
        inbox,
        replies: Replies::new(output),
        settings,
        game: None,
        blocked: BTreeSet::new(),
        turn_began: Instant::now(),
        awaits_opponent: false,
    };
    while !session.replies.is_closed() {
        session.ponder();
        let Arrival { command, at } = session.inbox.take();
        if matches!(command, Command::End) {
            break;
        }
        session.turn_began = session.turn_began.max(at);
        if let Err(error) = session.apply(command) {
            session.replies.error(&error);
        }
    }
}

impl<W: Write> Session<W> {
    fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            // Yixin-Board's points are `row,column`, so its height is our width.
            Command::Start(size) if self.settings.yixin => self.start(size.transposed()),
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.size()?),
            Command::Begin => self.answer(self.game()?.beginning()?, Task::Move)?,
            Command::Turn(point) => self.answer(self.game()?.after(&[point])?, Task::Move)?,
            Command::Play(point) => self.play(self.game()?, &[point])?,
            Command::Takeback(point) => {
                self.set_game(self.game()?.without(point)?);
                self.replies.ok();
            }
            Command::Board(stones) => {
                self.answer(ManagerBoard::from_board(self.size()?, &stones)?, Task::Move)?
            }
            Command::Swap2Board(stones) => self.swap2_board(&stones)?,
            Command::OpeningBoard(rule, actions) => self.opening_board(rule, &actions)?,
            Command::Info(setting) => self.set(setting),
            Command::About => self.replies.about(),

            Command::ShowInfo => {
                self.settings.yixin = true;
                self.replies.capabilities();
            }
            Command::SetBoard(stones) => {
                self.set_game(ManagerBoard::from_board(self.size()?, &stones)?)
            }
            Command::ShowForbid => {
                let position = self.game()?.set_up(self.settings.rule()?)?;
                let points = position.size().points();
                self.replies.forbidden(points.filter(|&point| position.foul_at(point).is_some()));
            }
            Command::ClearHash => self.engine.clear(),
            Command::Analyse(task) => self.answer(self.game()?, task)?,
            Command::Block(points) => self.blocked.extend(self.on_board(points)?),
            Command::Unblock(points) => self.blocked = &self.blocked - &self.on_board(points)?,
            Command::UnblockAll => self.blocked.clear(),
            Command::Swap2Offer => self.swap2_offer()?,
            Command::Swap2Choice(stones) => self.swap2_step(stones)?,
            Command::Soosyrv { step, count, stones } => self.soosyrv_step(step, count, &stones)?,
            Command::Database(request) => self.database(&request)?,

            // The inbox has stopped the search already; pondering must not start it again.
            Command::Stop | Command::End => self.awaits_opponent = false,
            Command::Ignored(note) => self.replies.message(note),
            Command::Unknown(word) => self.replies.unknown(&word),
            Command::Invalid(error) => return Err(error),
        }
        Ok(())
    }

    fn start(&mut self, size: Size) {
        // Yixin-Board sends `start` before every position, not only for a new game.
        if !self.settings.yixin {
            self.engine.clear();
            self.settings.clock.new_game();
            self.blocked.clear();
        }
        self.set_game(ManagerBoard::new(size));
        self.replies.ok();
    }

    fn set(&mut self, setting: Setting) {
        self.settings.apply(setting);
        self.engine.set_memory(self.settings.memory());
        self.engine.set_max_table_bytes(self.settings.max_table_bytes());
        self.engine.set_threads(self.settings.threads());
    }

    fn game(&self) -> Result<ManagerBoard> {
        started(&self.game)
    }

    fn set_game(&mut self, game: ManagerBoard) {
        self.game = Some(game);
        self.awaits_opponent = false;
    }

    /// Puts stones on the board, and tells the manager.
    fn play(&mut self, game: ManagerBoard, points: &[Point]) -> Result<()> {
        self.set_game(game.after(points)?);
        self.replies.points(points);
        Ok(())
    }

    fn size(&self) -> Result<Size> {
        Ok(self.game()?.size())
    }

    fn on_board(&self, points: Vec<Point>) -> Result<BTreeSet<Point>> {
        let game = self.game()?;
        points.into_iter().map(|point| game.require_on_board(point).map(|()| point)).collect()
    }
}
