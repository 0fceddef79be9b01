//! The library plays a game of renju against itself: `cargo run --release --example self_play`.

use shisan::{Engine, GameError, Limits, Position, Rule, Size, Stop};

fn play(nodes: u64) -> Result<Position, GameError> {
    let size = Size::square(15)?;
    let mut position = Position::new(Rule::Renju, size);
    for label in ["h8", "i9", "j6"] {
        position.play(size.parse_label(label)?)?;
    }
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    let mut engine = Engine::new();
    while position.outcome().is_none() {
        let report = engine.search(&position, &limits, &Stop::default(), |_| {})?;
        let (player, label) = (position.to_move(), size.label(report.best_move()));
        println!("{player} {label:<3} win rate {:.0}%", 100.0 * report.score().win_rate());
        position.play(report.best_move())?;
    }
    Ok(position)
}

fn main() -> Result<(), GameError> {
    match play(50_000)?.outcome().and_then(|outcome| outcome.winner()) {
        Some(winner) => println!("{winner} wins"),
        None => println!("a draw"),
    }
    Ok(())
}

#[test]
fn the_game_is_played_to_its_end() {
    let game = play(1000).unwrap();
    assert!(game.outcome().is_some() && game.moves().len() >= 9);
}
