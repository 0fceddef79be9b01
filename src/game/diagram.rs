//! A position as text.

use super::{Color, Point, Position, Stone};

const STONES: [char; 2] = ['X', 'O'];

impl Position {
    /// The board as lines of text, with the moves of `line` numbered.
    ///
    /// ```
    /// let position: shisan::Position = "h8i9".parse()?;
    /// assert!(position.diagram(&[]).contains(" 8  .  .  .  .  .  .  .  X  ."));
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn diagram(&self, line: &[Point]) -> String {
        let size = self.size();
        let width = if line.len() > 99 { 4 } else { 3 };
        let cell = |point| match (self.stone(point), line.iter().position(|&p| p == point)) {
            (Some(Stone::Of(color)), _) => STONES[color].to_string(),
            (Some(Stone::Wall), _) => "#".to_owned(),
            (None, Some(index)) => (index + 1).to_string(),
            (None, None) => ".".to_owned(),
        };
        let row = |cell: &dyn Fn(u8) -> String| -> String {
            (0..size.width()).map(|x| format!("{:>width$}", cell(x))).collect()
        };
        let mut text = String::new();
        for y in 0..size.height() {
            text += &format!("{:>2}{}\n", size.height() - y, row(&|x| cell(Point::new(x, y))));
        }
        let letters =
            row(&|x| size.label(Point::new(x, 0)).replace(|c: char| c.is_ascii_digit(), ""));
        let (black, white) = (STONES[Color::Black], STONES[Color::White]);
        let (rule, mover) = (self.rule(), self.to_move());
        let turn = if line.is_empty() { String::new() } else { format!("; {mover} plays 1") };
        text + &format!("  {letters}\n{rule}: {black} is black, {white} is white{turn}\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    #[test]
    fn numbers_the_line_with_a1_at_the_bottom_left() {
        let mut position = Position::new(Rule::Renju, Size::new(6, 5).unwrap());
        position.play(Point::new(0, 4)).unwrap();
        let expected = " 5  .  .  .  .  .  2
 4  .  .  .  .  .  .
 3  .  .  1  .  .  .
 2  .  .  .  .  .  .
 1  X  .  .  .  .  .
    a  b  c  d  e  f
renju: X is black, O is white; white plays 1
";
        assert_eq!(position.diagram(&[Point::new(2, 2), Point::new(5, 0)]), expected);
    }
}
