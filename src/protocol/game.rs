//! The stones as the manager has described them.
//!
//! The manager is the referee: it may change the rule under a game, take back any stone, and
//! play on past a five. So the stones are kept apart from the rule, and a `Position` is made
//! for each search.

use anyhow::{Context, Result, ensure};

use super::command::Owner;
use crate::game::{Color, GameError, Grid, Point, Position, Rule, Size, Stone};

#[derive(Clone)]
pub(super) struct ManagerBoard {
    grid: Grid,
    to_move: Color,
    /// The stones as they came.
    pub(super) order: Vec<Point>,
}

/// A copy of the game, which replaces it only once a command has succeeded.
pub(super) fn started(game: &Option<ManagerBoard>) -> Result<ManagerBoard> {
    game.clone().context("there is no board yet; send START first")
}

impl ManagerBoard {
    pub(super) fn new(size: Size) -> ManagerBoard {
        ManagerBoard { grid: Grid::new(size), to_move: Color::Black, order: Vec::new() }
    }

    /// The game that a `BOARD` block describes. Its fields name sides, not colours.
    pub(super) fn from_board(size: Size, stones: &[(Point, Owner)]) -> Result<ManagerBoard> {
        let count = |owner| stones.iter().filter(|stone| stone.1 == owner).count();
        let (own, opposing) = (count(Owner::ToMove), count(Owner::Opponent));
        let alternates = count(Owner::Spent) > 0 || own == opposing || own + 1 == opposing;
        let is_black =
            if alternates { stones.len().is_multiple_of(2) } else { stones[0].1 == Owner::ToMove };
        let to_move = if is_black { Color::Black } else { Color::White };
        let mut game = ManagerBoard { to_move, ..ManagerBoard::new(size) };
        for &(point, owner) in stones {
            let stone = match owner {
                Owner::ToMove => Stone::Of(to_move),
                Owner::Opponent => Stone::Of(!to_move),
                Owner::Spent => Stone::Wall,
            };
            game.place(point, stone)?;
        }
        Ok(game)
    }

    pub(super) fn size(&self) -> Size {
        self.grid.size()
    }

    /// The game of a `BEGIN`.
    pub(super) fn beginning(self) -> Result<ManagerBoard> {
        ensure!(self.order.is_empty(), "BEGIN needs an empty board; send RESTART first");
        Ok(self)
    }

    pub(super) fn after(mut self, moves: &[Point]) -> Result<ManagerBoard> {
        for &point in moves {
            self.place(point, Stone::Of(self.to_move))?;
            self.to_move = !self.to_move;
        }
        Ok(self)
    }

    pub(super) fn without(mut self, point: Point) -> Result<ManagerBoard> {
        self.require_on_board(point)?;
        let removed =
            self.grid.get(point).with_context(|| format!("{point}: the point is empty"))?;
        self.grid.set(point, None);
        self.order.retain(|&other| other != point);
        // Going by the counts lets a pair of moves be taken back in either order.
        let count = |kind| self.grid.stones().filter(|&(_, stone)| stone == kind).count();
        let [black, white] = Color::BOTH.map(|color| count(Stone::Of(color)));
        self.to_move = match (removed, count(Stone::Wall)) {
            (Stone::Wall, _) => !self.to_move,
            (_, 0) if black == white => Color::Black,
            (_, 0) if black == white + 1 => Color::White,
            (Stone::Of(color), _) => color,
        };
        Ok(self)
    }

    pub(super) fn require_on_board(&self, point: Point) -> Result<()> {
        ensure!(self.size().contains(point), "{point}: {}", GameError::OffBoard);
        Ok(())
    }

    pub(super) fn set_up(&self, rule: Rule) -> Result<Position> {
        Ok(Position::set_up(rule, self.size(), self.grid.stones(), self.to_move)?)
    }

    /// The stones in some order that black and white could have played them in.
    pub(super) fn by_turns(&self) -> Vec<Point> {
        let mut stones = Color::BOTH.map(|color| {
            self.size().points().filter(move |&at| self.grid.get(at) == Some(Stone::Of(color)))
        });
        (0..).map_while(|index| stones[index % 2].next()).collect()
    }

    /// The position to search, unless no move is left in it.
    pub(super) fn position(&self, rule: Rule, max_moves: Option<usize>) -> Result<Position> {
        let mut position = self.set_up(rule)?;
        ensure!(position.moves_left() > 0, "the board is full");
        if let Some(stones) = max_moves {
            position.set_draw_after(stones);
            ensure!(position.moves_left() > 0, "the game is drawn: max_moves is {stones}");
        }
        Ok(position)
    }

    fn place(&mut self, point: Point, stone: Stone) -> Result<()> {
        self.require_on_board(point)?;
        ensure!(self.grid.get(point).is_none(), "{point}: {}", GameError::Occupied);
        self.grid.set(point, Some(stone));
        self.order.push(point);
        Ok(())
    }
}
