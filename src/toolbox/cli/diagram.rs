//! The board as the analysis commands draw it on a terminal.

use std::io::{self, IsTerminal, Write};

use crate::game::{Point, Position};

/// Draws `position` with the moves of `line` numbered, if standard output is a terminal.
pub(super) fn show(position: &Position, line: &[Point]) -> io::Result<()> {
    let mut out = io::stdout();
    if out.is_terminal() { writeln!(out, "{}", position.diagram(line)) } else { Ok(()) }
}
