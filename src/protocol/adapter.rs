//! The Gomocup protocol on standard input and output, for a player that only chooses moves.

use std::io::{self, BufReader, Stdin, Stdout};

use anyhow::Result;

use super::command::Command;
use super::game::{ManagerBoard, started};
use super::parse::{Commands, quoted};
use super::replies::Replies;
use super::settings::Settings;
use crate::game::{Point, Position, Size};

/// It answers the manager until a move is due, and leaves that to its caller.
pub struct Adapter {
    name: String,
    commands: Commands<BufReader<Stdin>>,
    replies: Replies<Stdout>,
    settings: Settings,
    game: Option<ManagerBoard>,
}

impl Adapter {
    /// `name` is for `ABOUT`.
    pub fn new(name: String) -> Adapter {
        let commands = Commands::new(BufReader::new(io::stdin()));
        let (replies, settings) = (Replies::new(io::stdout()), Settings::default());
        Adapter { name, commands, replies, settings, game: None }
    }

    /// The next position to [answer](Adapter::answer), or `None` once the manager has done.
    pub fn next_position(&mut self) -> Option<Position> {
        while !self.replies.is_closed() {
            let command = self.commands.next()?;
            match self.apply(command) {
                Ok(None) => {}
                Ok(position) => return position,
                Err(error) => self.replies.error(&error),
            }
        }
        None
    }

    /// Plays a move, and tells the manager.
    pub fn answer(&mut self, point: Point) -> Result<()> {
        self.game = Some(started(&self.game)?.after(&[point])?);
        self.replies.points(&[point]);
        Ok(())
    }

    fn apply(&mut self, command: Command) -> Result<Option<Position>> {
        let game = started(&self.game);
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(game?.size()),
            Command::Begin => return self.take_turn(game?.beginning()?).map(Some),
            Command::Turn(point) => return self.take_turn(game?.after(&[point])?).map(Some),
            Command::Board(stones) => {
                return self.take_turn(ManagerBoard::from_board(game?.size(), &stones)?).map(Some);
            }
            Command::Play(point) => self.answer(point)?,
            Command::Takeback(point) => {
                self.game = Some(game?.without(point)?);
                self.replies.ok();
            }
            Command::Info(setting) => self.settings.apply(setting),
            Command::About => self.replies.line(format_args!("name={}", quoted(&self.name))),
            Command::Stop | Command::End => {}
            Command::Ignored(note) => self.replies.message(note),
            Command::Unknown(word) => self.replies.unknown(&word),
            Command::Invalid(error) => return Err(error),
            _ => self.replies.unknown("for this engine, which only plays moves"),
        }
        Ok(None)
    }

    fn start(&mut self, size: Size) {
        self.game = Some(ManagerBoard::new(size));
        self.replies.ok();
    }

    /// A player may look at the last moves. So the position has them, unless black and white cannot
    /// have played them in the order that they came.
    fn take_turn(&mut self, game: ManagerBoard) -> Result<Position> {
        let set_up = self.settings.position(&game)?;
        let mut played = Position::new(set_up.rule(), set_up.size());
        let is_game = game.order.iter().all(|&point| played.play(point).is_ok())
            && played.outcome().is_none()
            && played.transposes_to(&set_up);
        self.game = Some(game);
        Ok(if is_game { played } else { set_up })
    }
}
