//! Applies commands in order. One that fails changes nothing.

mod book;
mod opening;
mod thinking;

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use web_time::Instant;

use super::book::SessionBook;
use super::command::{Command, Setting};
use super::game::ManagerBoard;
use super::inbox::{Arrival, Inbox};
use super::replies::Replies;
use super::settings::{Resources, Settings};
use crate::engine::Engine;
use crate::game::{Point, Size};

pub(super) struct Session<W> {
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

impl<W: Write> Session<W> {
    pub(super) fn new(
        mut engine: Engine,
        resources: Resources,
        book: Option<Box<dyn SessionBook>>,
        inbox: Arc<Inbox>,
        replies: Replies<W>,
    ) -> Session<W> {
        let settings = Settings::new(resources);
        engine.set_memory(settings.memory());
        engine.set_threads(settings.threads());
        Session {
            engine,
            book,
            inbox,
            replies,
            settings,
            game: None,
            blocked: BTreeSet::new(),
            turn_began: Instant::now(),
            awaits_opponent: false,
        }
    }

    /// Serves until `END`, or until the manager closes either pipe.
    pub(super) fn run(mut self) {
        while !self.replies.is_closed() {
            self.ponder();
            let Arrival { command, at } = self.inbox.take();
            if matches!(command, Command::End) {
                break;
            }
            self.turn_began = self.turn_began.max(at);
            if let Err(error) = self.apply(command) {
                self.replies.error(&error);
            }
        }
    }

    fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            // Yixin-Board's points are `row,column`, so its height is our width.
            Command::Start(size) if self.settings.yixin => self.start(size.transposed()),
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.size()?),
            Command::Begin => {
                let game = self.game()?;
                ensure!(game.stone_count() == 0, "BEGIN needs an empty board; send RESTART first");
                self.make_move(game)?;
            }
            Command::Turn(point) => self.make_move(self.game_after(point)?)?,
            Command::Play(point) => {
                self.set_game(self.game_after(point)?);
                self.replies.points(&[point]);
            }
            Command::Takeback(point) => {
                let mut game = self.game()?;
                game.take_back(point)?;
                self.set_game(game);
                self.replies.ok();
            }
            Command::Board(stones) => {
                self.make_move(ManagerBoard::from_board(self.size()?, &stones)?)?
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
                let game = self.game()?;
                self.replies.forbidden(game.forbidden(self.settings.rule()?));
            }
            Command::ClearHash => self.engine.clear(),
            Command::Analyse { lines } => self.analyse(lines)?,
            Command::Balance { stones, target } => self.balance(stones, target)?,
            Command::Block(points) => self.blocked.extend(self.on_board(points)?),
            Command::Unblock(points) => self.blocked = &self.blocked - &self.on_board(points)?,
            Command::UnblockAll => self.blocked.clear(),
            Command::Swap2Offer => self.swap2_offer()?,
            Command::Swap2Choice(round) => self.swap2_step(round)?,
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

    /// A copy of the game, to be [set](Session::set_game) once the command has succeeded.
    fn game(&self) -> Result<ManagerBoard> {
        started(self.game.as_ref()).cloned()
    }

    fn set_game(&mut self, game: ManagerBoard) {
        self.game = Some(game);
        self.awaits_opponent = false;
    }

    fn game_after(&self, point: Point) -> Result<ManagerBoard> {
        let mut game = self.game()?;
        game.play(point)?;
        Ok(game)
    }

    fn size(&self) -> Result<Size> {
        Ok(self.game()?.size())
    }

    fn on_board(&self, points: Vec<Point>) -> Result<BTreeSet<Point>> {
        let game = self.game()?;
        points.into_iter().map(|point| game.require_on_board(point).map(|()| point)).collect()
    }
}

fn started(game: Option<&ManagerBoard>) -> Result<&ManagerBoard> {
    game.context("there is no board yet; send START first")
}
