//! What a session asks of an opening book. The toolbox has one, and the tournament build has none.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::engine::search::Limits;
use crate::engine::{Engine, OpeningBook};
use crate::game::{Point, Position};

/// The place of a session's book. It starts with no file open.
pub(crate) trait SessionBook: Send {
    /// Opens the file of `--book`.
    fn open(&mut self, path: &Path) -> Result<()>;

    fn is_open(&self) -> bool;

    /// The book's move, if it has a good one. The moves that it warns of join `limits.excluded`.
    /// With `only_prescribed`, a move is played only if it is marked to be played always.
    fn choose(
        &self,
        engine: &mut Engine,
        position: &Position,
        limits: &mut Limits,
        only_prescribed: bool,
    ) -> Result<Option<Point>>;

    /// What lets `engine` store its searches in the book, and take deeper scores from it.
    fn advisor(&mut self, engine: &Engine) -> Result<Arc<dyn OpeningBook>>;

    /// Carries out one of Yixin-Board's database commands.
    fn database(&mut self, command: &mut DatabaseCommand) -> Result<()>;
}

/// One of Yixin-Board's database commands, with what it needs of the session.
#[cfg_attr(not(feature = "toolbox"), expect(dead_code, reason = "only a book reads it"))]
pub(crate) struct DatabaseCommand<'a> {
    pub(crate) name: &'a str,
    /// What follows the name, a comment without its quotes, or the name of a file.
    pub(crate) argument: &'a str,
    /// The command's stones, and the same as the user sees them; an error if they are no position.
    pub(crate) positions: &'a dyn Fn() -> Result<[Position; 2]>,
    /// Reads a point of the board, and gives it as the user sees it.
    pub(crate) point: &'a dyn Fn(&str) -> Result<Point>,
    pub(crate) is_read_only: bool,
    pub(crate) message: &'a mut dyn FnMut(&str),
}
