//! Quick games between two engines in this process, to tell which is the stronger.

use anyhow::Result;

use crate::engine::Engine;
use crate::engine::search::Limits;
use crate::game::{Color, Position};
use crate::toolbox::arena::openings::search_until;

/// Long games are mostly draws, which say nothing.
const DRAW_AFTER: usize = 110;

/// Plays an opening with both colours, and returns the first engine's half points, 0 to 4.
/// `before_move` gets the number of the engine that moves next.
pub(crate) fn play_pair(
    opening: &Position,
    engines: &mut [Engine; 2],
    limits: &Limits,
    mut before_move: impl FnMut(usize),
) -> Result<usize> {
    let mut half_points = 0;
    for first in Color::BOTH {
        let mut position = opening.clone();
        position.set_draw_after(DRAW_AFTER);
        engines.iter_mut().for_each(Engine::clear);
        let winner = loop {
            if let Some(outcome) = position.outcome() {
                break outcome.winner();
            }
            let mover = position.to_move();
            let side = usize::from(mover != first);
            before_move(side);
            let report = search_until(&mut engines[side], &position, limits, u64::MAX)?;
            if report.score().is_forced() {
                break Some(if report.score().is_win() { mover } else { !mover });
            }
            position.play(report.best_move())?;
        };
        half_points += winner.map_or(1, |winner| if winner == first { 2 } else { 0 });
    }
    Ok(half_points)
}
