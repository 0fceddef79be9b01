//! A game in progress: the stones, whose turn it is, and how it ended.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Color, Foul, GameError, Grid, Point, Rule, Size, Stone, Symmetry, referee};

/// How a game ended.
///
/// ```
/// use shisan::{Color, Position};
///
/// let game: Position = "h8 a1 i8 a2 j8 a3 k8 a4 l8".parse()?;
/// assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Color::Black));
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A player completed a winning line.
    #[non_exhaustive]
    Five {
        /// Who completed it.
        winner: Color,
        /// Its stones, from end to end.
        line: Vec<Point>,
    },
    /// Black played a forbidden point in renju, and lost.
    Foul(Foul),
    /// The board is full, or holds as many stones as its limit allows.
    Draw,
}

impl Outcome {
    /// Who won, unless it was a draw.
    pub fn winner(&self) -> Option<Color> {
        match self {
            Outcome::Five { winner, .. } => Some(*winner),
            Outcome::Foul(_) => Some(Color::White),
            Outcome::Draw => None,
        }
    }
}

/// A board under a rule. Every stone was checked on its way in.
///
/// It displays as its [moves](Position::moves), such as `h8i9`, and [parses](Position::parse) from
/// them. Equal positions have the same moves; [`Position::transposes_to`] ignores their order.
///
/// ```
/// use shisan::{Color, Point, Position, Rule, Size};
///
/// let mut position = Position::new(Rule::Renju, Size::square(15)?);
/// position.play(Point::new(7, 7))?;
/// assert_eq!(position.to_move(), Color::White);
/// assert!(position.play(Point::new(7, 7)).is_err());
/// # Ok::<(), shisan::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    grid: Grid,
    to_move: Color,
    moves: Vec<Point>,
    stone_count: usize,
    stone_limit: usize,
    /// A five or a foul by the last move. Draws are derived from the counts.
    decision: Option<Outcome>,
}

impl Position {
    /// An empty board, with black to move.
    pub fn new(rule: Rule, size: Size) -> Position {
        Position {
            rule,
            grid: Grid::new(size),
            to_move: Color::Black,
            moves: Vec::new(),
            stone_count: 0,
            stone_limit: size.area(),
            decision: None,
        }
    }

    /// A board with `stones` set up in any order and number. Lines among them are not judged,
    /// so play goes on past a five that already stands.
    pub fn set_up(
        rule: Rule,
        size: Size,
        stones: impl IntoIterator<Item = (Point, Stone)>,
        to_move: Color,
    ) -> Result<Position, GameError> {
        let mut position = Position { to_move, ..Position::new(rule, size) };
        for (point, stone) in stones {
            position.place(point, stone)?;
        }
        Ok(position)
    }

    /// Makes the game a draw once the board holds `stones`. A five by the last of them wins.
    pub fn set_draw_after(&mut self, stones: usize) {
        self.stone_limit = stones.min(self.size().area());
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's dimensions.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// What stands on `point`; beyond the edge, a wall.
    pub fn stone(&self, point: Point) -> Option<Stone> {
        self.grid.get(point)
    }

    /// The moves played, without any stones that were [set up](Position::set_up).
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let draw = || (self.moves_left() == 0).then_some(Outcome::Draw);
        self.decision.clone().or_else(draw)
    }

    /// The foul that black would commit at the empty `point`; always `None` outside renju.
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        if self.rule.has_fouls(Color::Black) && self.stone(point).is_none() {
            referee::foul(&self.grid, point)
        } else {
            None
        }
    }

    /// Whether the empty `point` is forbidden to the side to move.
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.to_move == Color::Black && self.foul_at(point).is_some()
    }

    /// Plays a move for the side to move. A forbidden point is accepted, and loses the game.
    pub fn play(&mut self, point: Point) -> Result<(), GameError> {
        if self.outcome().is_some() {
            return Err(GameError::GameOver);
        }
        let mover = self.to_move;
        self.place(point, Stone::Of(mover))?;
        self.decision = match referee::five(&self.grid, self.rule, point, mover) {
            Some(line) => Some(Outcome::Five { winner: mover, line }),
            None if self.rule.has_fouls(mover) => {
                referee::foul(&self.grid, point).map(Outcome::Foul)
            }
            None => None,
        };
        self.moves.push(point);
        self.to_move = !mover;
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.grid.set(point, None);
        self.stone_count -= 1;
        self.to_move = !self.to_move;
        self.decision = None;
        Some(point)
    }

    /// Every stone and wall on the board, row by row.
    ///
    /// ```
    /// use shisan::{Color, Point, Position, Stone};
    ///
    /// let position: Position = "h8".parse()?;
    /// assert!(position.stones().eq([(Point::new(7, 7), Stone::Of(Color::Black))]));
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.grid.stones()
    }

    /// The points that hold this kind of stone, row by row.
    pub fn points_of(&self, stone: Stone) -> Vec<Point> {
        self.stones().filter(|&(_, own)| own == stone).map(|(point, _)| point).collect()
    }

    /// A stone of a winning line that stands on the board, however it came there.
    pub(crate) fn standing_five(&self) -> Option<(Point, Color)> {
        referee::standing_five(&self.grid, self.rule)
    }

    /// The position before its first move, which holds the stones that were set up.
    pub fn start(&self) -> Position {
        let mut start = self.clone();
        while start.undo().is_some() {}
        start
    }

    /// The position after a pass: the same stones, set up with the other side to move.
    ///
    /// ```
    /// let passed = "h8".parse::<shisan::Position>()?.passed();
    /// assert_eq!((passed.to_move(), passed.stones().count()), (shisan::Color::Black, 1));
    /// assert_eq!(passed.moves(), []);
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn passed(&self) -> Position {
        Position { to_move: !self.to_move, moves: Vec::new(), ..self.clone() }
    }

    /// A copy with one more move: a [stone](Position::play), or a [pass](Position::passed) for `None`.
    pub fn after(&self, point: impl Into<Option<Point>>) -> Result<Position, GameError> {
        let Some(point) = point.into() else { return Ok(self.passed()) };
        let mut next = self.clone();
        next.play(point).map(|()| next)
    }

    /// A copy in which the `stones` have been played, one after another.
    pub(crate) fn with_stones(&self, stones: &[Point]) -> Result<Position, GameError> {
        let mut after = self.clone();
        stones.iter().try_for_each(|&point| after.play(point))?;
        Ok(after)
    }

    /// Whether `other` has the same rule, stones and side to move, by any order of moves. Such
    /// positions also hash alike.
    ///
    /// ```
    /// use shisan::Position;
    ///
    /// let (one, other): (Position, Position) = ("h8i9j8".parse()?, "j8i9h8".parse()?);
    /// assert!(one != other && one.transposes_to(&other));
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn transposes_to(&self, other: &Position) -> bool {
        (self.rule, &self.grid, self.to_move) == (other.rule, &other.grid, other.to_move)
    }

    /// The same game, turned or mirrored.
    ///
    /// ```
    /// use shisan::{Position, Symmetry};
    ///
    /// let position: Position = "h8i9".parse()?;
    /// assert_eq!(position.transformed(Symmetry::ALL[1]).to_string(), "h8g9");
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn transformed(&self, symmetry: Symmetry) -> Position {
        let (start, size) = (self.start(), symmetry.apply_to_size(self.size()));
        let turn = |point| symmetry.apply(point, self.size());
        let build = || {
            let stones = start.stones().map(|(point, stone)| (turn(point), stone));
            let mut image = Position::set_up(self.rule, size, stones, start.to_move)?;
            self.moves.iter().try_for_each(|&point| image.play(turn(point)))?;
            Ok::<_, GameError>(Position { stone_limit: self.stone_limit, ..image })
        };
        build().expect("the rules are symmetric")
    }

    /// How many more moves fit before the game is a draw.
    pub(crate) fn moves_left(&self) -> usize {
        self.stone_limit.saturating_sub(self.stone_count)
    }

    fn place(&mut self, point: Point, stone: Stone) -> Result<(), GameError> {
        if !self.size().contains(point) {
            return Err(GameError::OffBoard);
        }
        if self.stone(point).is_some() {
            return Err(GameError::Occupied);
        }
        self.grid.set(point, Some(stone));
        self.stone_count += 1;
        Ok(())
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rule, &self.grid, self.to_move).hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.size().labels(&self.moves).concat())
    }
}
