//! A player that is a function of this process, in place of a program.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::player::Answer;
use crate::game::{Point, Position};

type Choose = dyn Fn(&Position) -> Result<Point> + Send + Sync;

/// It is timed, but has no clock. Its error ends the match.
#[derive(Clone)]
pub struct Function(pub Arc<Choose>);

impl Function {
    pub(super) fn ask_move(&self, position: &Position) -> Result<Answer> {
        let start = Instant::now();
        let line = self.0(position)?.to_string();
        Ok(Answer { line, time: start.elapsed(), search_info: Default::default() })
    }
}
