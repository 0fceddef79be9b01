//! When the session uses its book.

use std::io::Write;

use anyhow::Result;

use super::Session;
use crate::engine::search::Limits;
use crate::game::{Point, Position, Size};
use crate::protocol::book::DatabaseCommand;
use crate::protocol::command::DatabaseRequest;
use crate::protocol::game::{ManagerBoard, started};
use crate::protocol::parse;

impl<W: Write> Session<W> {
    /// The book's move, if it has a good one. The moves that it warns of join `limits.excluded`.
    pub(super) fn book_move(&mut self, position: &Position, limits: &mut Limits) -> Option<Point> {
        let is_wanted =
            self.settings.uses_database != Some(false) && limits.strength >= Limits::FULL_STRENGTH;
        let book = self.book.as_ref().filter(|_| is_wanted)?;
        // Yixin-Board's user asks for a search, and sees the book on the board.
        book.choose(&mut self.engine, position, limits, self.settings.yixin)
            .inspect_err(|error| self.replies.message(format_args!("the book failed: {error}")))
            .ok()?
    }

    /// Lets Yixin-Board's analysis add to the book. A tournament's games leave it as it is.
    pub(super) fn attach_book(&mut self) {
        let is_kept = self.settings.yixin
            && self.settings.uses_database == Some(true)
            && !self.settings.is_read_only;
        match self.book.as_mut().filter(|_| is_kept).map(|book| book.advisor(&self.engine)) {
            Some(Ok(advisor)) => self.engine.set_book(Some(advisor)),
            Some(Err(error)) => self.replies.message(format_args!("{error:#}")),
            None => {}
        }
    }

    pub(super) fn database(&mut self, request: &DatabaseRequest) -> Result<()> {
        let DatabaseRequest { name, argument, stones } = request;
        let (game, settings) = (&self.game, &self.settings);
        let book = self.book.as_mut().filter(|book| {
            name == "yxsetdatabase" || settings.uses_database.unwrap_or(book.is_open())
        });
        let Some(book) = book else {
            // Yixin-Board sends some queries unasked, after every move.
            if !name.starts_with("yxquerydatabaseall") {
                self.replies.message(format_args!("{name} needs a book"));
            }
            return Ok(());
        };
        // Yixin-Board gives the row first. An export should show a line as its user saw it.
        let on_screen = |point: Point, size: Size| {
            let is_transposed = settings.yixin && size.width() == size.height();
            if is_transposed { Point::new(point.y, point.x) } else { point }
        };
        let positions = || {
            let (rule, size) = (settings.rule()?, started(game)?.size());
            // The board lets a line go on past a five or a foul, and such stones are set up.
            let play = |stones: &[Point]| {
                let stones_alone = ManagerBoard::new(size).after(stones)?.set_up(rule)?;
                anyhow::Ok(Position::new(rule, size).with_stones(stones).unwrap_or(stones_alone))
            };
            let seen = Vec::from_iter(stones.iter().map(|&stone| on_screen(stone, size)));
            Ok([play(stones)?, play(&seen)?])
        };
        let point = |text: &str| {
            let (point, game) = (parse::point(text)?, started(game)?);
            game.require_on_board(point).map(|()| on_screen(point, game.size()))
        };
        book.database(&mut DatabaseCommand {
            name,
            argument,
            positions: &positions,
            point: &point,
            is_read_only: settings.is_read_only,
            message: &mut |text| self.replies.message(text),
        })
    }
}
