//! The yardstick for the lowest level: a freestyle player that completes fives, blocks fours and
//! open threes, and otherwise extends its longest line. It speaks enough of the Gomocup protocol
//! for `shisan match`.

use std::cmp::Reverse;
use std::io;

use anyhow::{Context, Result};
use shisan::{Color, Point, Position, Rule, Size, Stone};

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
// Freestyle treats the colours alike, so this player is always black on its own board.
const OWN: Stone = Stone::Of(Color::Black);
const OTHER: Stone = Stone::Of(Color::White);

/// The length and the open ends of the best unbroken line that `stone` makes at `point`.
fn best_line(board: &Position, point: Point, stone: Stone) -> (i8, usize) {
    let lines = DIRECTIONS.map(|(dx, dy)| {
        let at = |steps: i8| {
            let (x, y) =
                (point.x.wrapping_add_signed(dx * steps), point.y.wrapping_add_signed(dy * steps));
            board.stone(Point::new(x, y))
        };
        let reach =
            |way: i8| (1..).take_while(|steps| at(way * steps) == Some(stone)).count() as i8;
        let (back, forth) = (reach(-1), reach(1));
        let open_ends = [at(-back - 1), at(forth + 1)].iter().filter(|end| end.is_none()).count();
        (back + 1 + forth, open_ends)
    });
    // A line that is closed at both ends cannot grow.
    lines.into_iter().filter(|&(length, open)| length >= 5 || open > 0).max().unwrap_or_default()
}

fn choose(board: &Position) -> Option<Point> {
    let center = board.size().center();
    let empty = board.size().points().filter(|&point| board.stone(point).is_none());
    empty.max_by_key(|&point| {
        let (own, other) = (best_line(board, point, OWN), best_line(board, point, OTHER));
        let distance = point.x.abs_diff(center.x) + point.y.abs_diff(center.y);
        (own.0 >= 5, other.0 >= 5, other == (4, 2), own, Reverse(distance))
    })
}

fn read_point(text: &str) -> Option<Point> {
    let mut numbers = text.split(',').map(|number| number.trim().parse().ok());
    Some(Point::new(numbers.next()??, numbers.next()??))
}

fn main() -> Result<()> {
    let mut size = Size::square(15)?;
    let mut stones = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        let (command, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match command {
            "ABOUT" => println!("name=\"simple\""),
            "START" => {
                size = Size::square(rest.parse()?)?;
                stones.clear();
                println!("OK");
            }
            "BOARD" => stones.clear(),
            "BEGIN" | "TURN" | "DONE" => {
                stones.extend(read_point(rest).map(|point| (point, OTHER)));
                let board = Position::set_up(Rule::Freestyle, size, stones.clone(), Color::Black)?;
                let point = choose(&board).context("the board is full")?;
                stones.push((point, OWN));
                println!("{point}");
            }
            "END" => break,
            _ => {
                let stone = if command.ends_with(",1") { OWN } else { OTHER };
                stones.extend(read_point(command).map(|point| (point, stone)));
            }
        }
    }
    Ok(())
}
