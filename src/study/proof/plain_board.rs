//! The checker's board: a grid, the referee, and a list of the points that make five.

use smallvec::SmallVec;

use crate::game::{Color, Direction, Foul, Grid, Point, Position, Rule, Size, Stone, referee};

/// Numbers the points row by row, with one cell between two rows, so that a line has a fixed step.
/// A window is five cells of a line, and is numbered by its direction and its first cell.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    stride: usize,
    pub(super) cells: usize,
}

impl Layout {
    fn new(size: Size) -> Layout {
        let stride = usize::from(size.width()) + 1;
        Layout { stride, cells: stride * usize::from(size.height()) }
    }

    pub(super) fn cell(self, point: Point) -> usize {
        usize::from(point.y) * self.stride + usize::from(point.x)
    }

    fn steps(self) -> [usize; 4] {
        [1, self.stride - 1, self.stride, self.stride + 1]
    }

    /// A value for each cell, and for those below the board into which windows reach.
    pub(super) fn filled_with(self, value: u8) -> Vec<u8> {
        vec![value; self.cells + 4 * (self.stride + 1)]
    }

    /// The windows that hold `point`.
    pub(super) fn windows(self, point: Point) -> impl Iterator<Item = usize> {
        let cell = self.cell(point);
        self.steps().into_iter().enumerate().flat_map(move |(direction, step)| {
            let firsts = (0..5).filter_map(move |steps| cell.checked_sub(steps * step));
            firsts.map(move |first| direction * self.cells + first)
        })
    }

    pub(super) fn cells_of(self, window: usize) -> impl Iterator<Item = usize> {
        let step = self.steps()[window / self.cells];
        (0..5).map(move |steps| window % self.cells + steps * step)
    }

    /// For each window, the sum of its cells' `values`.
    pub(super) fn window_sums(self, values: &[u8]) -> Vec<u8> {
        let mut sums = vec![0; 4 * self.cells];
        for (plane, step) in sums.chunks_mut(self.cells).zip(self.steps()) {
            for steps in 0..5 {
                let shifted = &values[steps * step..];
                plane.iter_mut().zip(shifted).for_each(|(sum, value)| *sum += value);
            }
        }
        sums
    }
}

#[derive(Clone)]
pub(super) struct PlainBoard {
    pub(super) rule: Rule,
    pub(super) attacker: Color,
    pub(super) layout: Layout,
    grid: Grid,
    /// For each cell: 0 if it is empty, 1 for a stone of the defender, and else `BLOCKED`.
    loads: Vec<u8>,
    /// Every point that has made five for a player since the start; later stones may spoil it.
    five_points: Vec<(Color, Point)>,
    /// Each move or pass, and the length of `five_points` before it.
    moves: Vec<(Option<Point>, usize)>,
    moves_left: usize,
}

impl PlainBoard {
    /// More than the defender's stones in a window add up to.
    pub(super) const BLOCKED: u8 = 8;

    pub(super) fn new(position: &Position, attacker: Color) -> PlainBoard {
        let layout = Layout::new(position.size());
        let mut board = PlainBoard {
            rule: position.rule(),
            attacker,
            grid: Grid::new(position.size()),
            layout,
            loads: layout.filled_with(PlainBoard::BLOCKED),
            five_points: Vec::new(),
            moves: Vec::new(),
            moves_left: position.moves_left(),
        };
        position.size().points().for_each(|point| board.set(point, position.stone(point)));
        for (point, stone) in position.stones() {
            if let Stone::Of(color) = stone {
                board.note_fives(point, color);
            }
        }
        board
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn loads(&self) -> &[u8] {
        &self.loads
    }

    pub(super) fn line(&self) -> Vec<Option<Point>> {
        self.moves.iter().map(|&(point, _)| point).collect()
    }

    /// How many more moves fit before the game is a draw.
    pub(super) fn moves_left(&self) -> usize {
        self.moves_left
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.loads[self.layout.cell(point)] == 0
    }

    pub(super) fn foul(&self, point: Point, color: Color) -> Option<Foul> {
        if self.rule.has_fouls(color) { referee::foul(&self.grid, point) } else { None }
    }

    /// The points where `color` can make five now.
    pub(super) fn fives(&self, color: Color) -> impl Iterator<Item = Point> {
        let makes_five = move |point| {
            self.is_empty(point)
                && Direction::ALL
                    .into_iter()
                    .any(|d| referee::wins_along(&self.grid, self.rule, point, d, color))
        };
        (self.five_points.iter())
            .filter(move |&&(owner, point)| owner == color && makes_five(point))
            .map(|&(_, point)| point)
    }

    /// The only points where the defender can spoil the attacker's `five`: that point, and in caro
    /// those just beyond the run.
    pub(super) fn spoilers(&self, five: Point) -> SmallVec<[Point; 9]> {
        let mut points = SmallVec::from_elem(five, 1);
        if self.rule.has_closed_ends() {
            points.extend(self.run_ends(five, self.attacker).into_iter().map(|(end, _)| end));
        }
        points
    }

    /// Plays a stone, or passes.
    pub(super) fn play(&mut self, point: Option<Point>, color: Color) {
        self.moves.push((point, self.five_points.len()));
        if let Some(point) = point {
            self.set(point, Some(Stone::Of(color)));
            self.moves_left -= 1;
            self.note_fives(point, color);
        }
    }

    pub(super) fn undo(&mut self) {
        let (point, five_points) = self.moves.pop().expect("a move was played");
        if let Some(point) = point {
            self.set(point, None);
            self.moves_left += 1;
        }
        self.five_points.truncate(five_points);
    }

    fn set(&mut self, point: Point, stone: Option<Stone>) {
        self.grid.set(point, stone);
        self.loads[self.layout.cell(point)] = match stone {
            None => 0,
            Some(Stone::Of(color)) if color != self.attacker => 1,
            Some(_) => PlainBoard::BLOCKED,
        };
    }

    /// A five through the stone at `point` has its gap at the end of one of that stone's runs.
    fn note_fives(&mut self, point: Point, color: Color) {
        for (end, direction) in self.run_ends(point, color) {
            if self.is_empty(end)
                && referee::wins_along(&self.grid, self.rule, end, direction, color)
            {
                self.five_points.push((color, end));
            }
        }
    }

    /// Both ways along each line from `point`, the first point without a stone of `color`.
    fn run_ends(&self, point: Point, color: Color) -> SmallVec<[(Point, Direction); 8]> {
        let end = |direction, sign: i32| {
            (1..)
                .map_while(|steps| self.grid.size().walk(point, direction, sign * steps))
                .find(|&next| self.grid.get(next) != Some(Stone::Of(color)))
                .map(|end| (end, direction))
        };
        Direction::ALL.into_iter().flat_map(|d| [end(d, -1), end(d, 1)]).flatten().collect()
    }
}
