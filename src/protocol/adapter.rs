//! The Gomocup protocol on standard input and output, for a player that only chooses moves.

use std::io::{self, BufReader, Stdin, Stdout};

use anyhow::{Context, Result, ensure};

use super::command::Command;
use super::game::ManagerBoard;
use super::lines::Lines;
use super::parse::{Commands, quoted};
use super::replies::Replies;
use super::settings::Settings;
use crate::game::{Point, Position, Size};

/// It answers the manager until a move is due, and leaves that to its caller.
pub struct Adapter {
    name: String,
    commands: Commands<Lines<BufReader<Stdin>>>,
    replies: Replies<Stdout>,
    settings: Settings,
    game: Option<Game>,
}

#[derive(Clone)]
struct Game {
    board: ManagerBoard,
    /// The stones as they came, since a player may look at the last moves.
    order: Vec<Point>,
}

impl Game {
    fn after(mut self, point: Point) -> Result<Game> {
        self.board.play(point)?;
        self.order.push(point);
        Ok(self)
    }
}

impl Adapter {
    /// `name` is for `ABOUT`.
    pub fn new(name: String) -> Adapter {
        let commands = Commands::new(Lines::new(BufReader::new(io::stdin())));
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
        self.game = Some(self.game()?.after(point)?);
        self.replies.points(&[point]);
        Ok(())
    }

    fn apply(&mut self, command: Command) -> Result<Option<Position>> {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.game()?.board.size()),
            Command::Begin => {
                let game = self.game()?;
                ensure!(game.order.is_empty(), "BEGIN needs an empty board; send RESTART first");
                return self.take_turn(game).map(Some);
            }
            Command::Turn(point) => return self.take_turn(self.game()?.after(point)?).map(Some),
            Command::Board(stones) => {
                let board = ManagerBoard::from_board(self.game()?.board.size(), &stones)?;
                let order = stones.iter().map(|&(point, _)| point).collect();
                return self.take_turn(Game { board, order }).map(Some);
            }
            Command::Play(point) => self.answer(point)?,
            Command::Takeback(point) => {
                let mut game = self.game()?;
                game.board.take_back(point)?;
                game.order.retain(|&other| other != point);
                self.game = Some(game);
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
        self.game = Some(Game { board: ManagerBoard::new(size), order: Vec::new() });
        self.replies.ok();
    }

    fn game(&self) -> Result<Game> {
        self.game.clone().context("there is no board yet; send START first")
    }

    /// The position has its moves, unless black and white cannot have played them in that order.
    fn take_turn(&mut self, game: Game) -> Result<Position> {
        let set_up = self.settings.position(&game.board)?;
        let mut played = Position::new(set_up.rule(), set_up.size());
        let is_game = game.order.iter().all(|&point| played.play(point).is_ok())
            && played.outcome().is_none()
            && played.transposes_to(&set_up);
        self.game = Some(game);
        Ok(if is_game { played } else { set_up })
    }
}
