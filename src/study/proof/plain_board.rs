//! The checker's board: a grid, the referee, and a list of the points that make five.

use smallvec::SmallVec;

use crate::game::{Color, Direction, Foul, Grid, Point, Position, Rule, Stone, referee};

pub(super) struct PlainBoard {
    rule: Rule,
    grid: Grid,
    /// Every point that has made five for a player since the start; later stones may spoil it.
    five_points: Vec<(Color, Point)>,
    /// Each move, and the length of `five_points` before it.
    moves: Vec<(Point, usize)>,
    room: usize,
}

impl PlainBoard {
    pub(super) fn new(position: &Position) -> PlainBoard {
        let mut board = PlainBoard {
            rule: position.rule(),
            grid: Grid::new(position.size()),
            five_points: Vec::new(),
            moves: Vec::new(),
            room: position.moves_left(),
        };
        for (point, stone) in position.stones() {
            board.grid.set(point, Some(stone));
        }
        for point in position.size().points() {
            for color in Color::BOTH {
                board.note_five(point, color);
            }
        }
        board
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn line(&self) -> Vec<Point> {
        self.moves.iter().map(|&(point, _)| point).collect()
    }

    /// How many more moves fit before the game is a draw.
    pub(super) fn moves_left(&self) -> usize {
        self.room - self.moves.len()
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.grid.get(point).is_none()
    }

    pub(super) fn foul(&self, point: Point, color: Color) -> Option<Foul> {
        if self.rule.has_fouls(color) { referee::foul(&self.grid, point) } else { None }
    }

    /// The points where `color` can make five now.
    pub(super) fn fives(&self, color: Color) -> impl Iterator<Item = Point> {
        (self.five_points.iter())
            .filter(move |&&(owner, point)| owner == color && self.makes_five(point, color))
            .map(|&(_, point)| point)
    }

    /// The only points where an opposing stone can spoil the five of `color` at `five`: that
    /// point, and in caro those just beyond the run.
    pub(super) fn spoilers(&self, five: Point, color: Color) -> SmallVec<[Point; 9]> {
        let mut points = SmallVec::from_elem(five, 1);
        if self.rule.has_closed_ends() {
            points.extend(self.run_ends(five, color));
        }
        points
    }

    pub(super) fn play(&mut self, point: Point, color: Color) {
        self.moves.push((point, self.five_points.len()));
        self.grid.set(point, Some(Stone::Of(color)));
        // A new five passes through the new stone, so its gap ends one of that stone's runs.
        for end in self.run_ends(point, color) {
            self.note_five(end, color);
        }
    }

    pub(super) fn undo(&mut self) {
        let (point, five_points) = self.moves.pop().expect("a move was played");
        self.grid.set(point, None);
        self.five_points.truncate(five_points);
    }

    fn makes_five(&self, point: Point, color: Color) -> bool {
        self.is_empty(point) && referee::five(&self.grid, self.rule, point, color).is_some()
    }

    fn note_five(&mut self, point: Point, color: Color) {
        if self.makes_five(point, color) {
            self.five_points.push((color, point));
        }
    }

    /// In each of the eight directions from `point`, the first point without a stone of `color`.
    fn run_ends(&self, point: Point, color: Color) -> SmallVec<[Point; 8]> {
        let end = |direction, sign: i32| {
            (1..)
                .map_while(|steps| self.grid.size().walk(point, direction, sign * steps))
                .find(|&next| self.grid.get(next) != Some(Stone::Of(color)))
        };
        Direction::ALL.into_iter().flat_map(|d| [end(d, -1), end(d, 1)]).flatten().collect()
    }
}
