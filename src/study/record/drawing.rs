//! A board as SVG: the one drawing for pictures, notebooks and reports.
//!
//! The unit is the spacing of the points, and `0,0` is the top left one. The report's page copies
//! the groups of the classes `black` and `white`, and the ring `last`, to step through a game.

use quick_xml::escape::escape;

use super::replay::STRICTEST;
use super::{NodeId, Note, Record, Symbol, one_line};
use crate::error::Error;
use crate::game::{Color, Point, Position, Size, Stone};

const PIXELS: usize = 28;
const WOOD: &str = "#e6c48a";
const GRID: &str = "#5b4526";
const STONES: [&str; 2] = ["#202124", "#faf8f3"];
const ACCENT: &str = "#d5432f";
const CROSS: &str = "M-.2-.2l.4.4m0-.4l-.4.4";
/// A longer label is cut.
const LABEL_LETTERS: usize = 8;

impl Position {
    /// A picture of the board, with the [moves](Position::moves) numbered, and a cross on each point
    /// that is forbidden to the side to move.
    ///
    /// ```
    /// let picture = "h8i9".parse::<shisan::Position>()?.to_svg();
    /// assert!(picture.starts_with("<svg"));
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let moves: Vec<_> = self.moves().iter().copied().map(Some).collect();
        Drawing { position: self, moves: &moves, is_numbered: true, notes: &[] }.svg()
    }
}

impl Record {
    /// As [`Position::to_svg`], for the end of the main variation, with its labels and marks. A pass
    /// takes a number too.
    pub fn to_svg(&self) -> Result<String, Error> {
        self.draw(usize::MAX, true)
    }

    /// The main line after at most `count` moves.
    pub(crate) fn draw(&self, count: usize, is_numbered: bool) -> Result<String, Error> {
        let mut line = self.main_line();
        line.moves.truncate(count);
        // A file that names no rule may go on past the end of the one that was assumed.
        let position = line.position(self.rule()).or_else(|_| line.position(STRICTEST))?;
        let last = line.moves.last().and_then(|&(_, node)| node).unwrap_or(NodeId::ROOT);
        let moves: Vec<_> = line.moves.iter().map(|(played, _)| played.point).collect();
        let notes = &self[last].notes;
        Ok(Drawing { position: &position, moves: &moves, is_numbered, notes }.svg())
    }
}

struct Drawing<'a> {
    position: &'a Position,
    moves: &'a [Option<Point>],
    is_numbered: bool,
    notes: &'a [Note],
}

impl Drawing<'_> {
    fn svg(&self) -> String {
        let size = self.position.size();
        let [width, height] = [size.width(), size.height()].map(|side| usize::from(side) + 1);
        let frame = format!(r#"x="-1.3" y="-.7" width="{width}" height="{height}""#);
        let points: String = size.points().filter_map(|point| self.point(point)).collect();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.3 -.7 {width} {height}" width="{}" height="{}" font-family="sans-serif" text-anchor="middle"><rect class="wood" {frame} fill="{WOOD}"/>{}{points}</svg>"#,
            width * PIXELS,
            height * PIXELS,
            grid(size),
        )
    }

    /// All that stands on a point, if anything does.
    fn point(&self, point: Point) -> Option<String> {
        let color = Color::BOTH
            .into_iter()
            .find(|&color| self.position.stone(point) == Some(Stone::Of(color)));
        let ink = STONES[usize::from(color == Some(Color::Black))];
        let written: String =
            self.notes.iter().filter_map(|note| note_on(point, note, ink)).collect();
        let (class, shapes) = match color {
            Some(color) => (color.to_string(), self.stone(point, color, ink, written)),
            None if !written.is_empty() => {
                ("note".to_owned(), format!(r#"<circle r=".36" fill="{WOOD}"/>{written}"#))
            }
            None if self.position.outcome().is_none() && self.position.is_forbidden(point) => {
                ("forbidden".to_owned(), outline(CROSS, ACCENT))
            }
            None => return None,
        };
        let Point { x, y } = point;
        Some(format!(r#"<g class="{class}" transform="translate({x} {y})">{shapes}</g>"#))
    }

    fn stone(&self, point: Point, color: Color, ink: &str, written: String) -> String {
        let index = self.moves.iter().position(|&played| played == Some(point));
        let number = index.filter(|_| self.is_numbered && written.is_empty());
        let number = number.map(|index| text(0.0, 0.0, ink, &(index + 1).to_string()));
        let ring = (self.moves.last() == Some(&Some(point))).then(|| {
            format!(
                r#"<circle class="last" r=".44" fill="none" stroke="{ACCENT}" stroke-width=".09"/>"#
            )
        });
        format!(
            r#"<circle r=".46" fill="{}" stroke="{}" stroke-width=".025"/>{}{}"#,
            STONES[color],
            STONES[Color::Black],
            number.unwrap_or(written),
            ring.unwrap_or_default(),
        )
    }
}

/// The lines, the star points and the coordinates.
fn grid(size: Size) -> String {
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    let columns = (0..=right).map(|x| format!("M{x} 0V{bottom}"));
    let lines: String = columns.chain((0..=bottom).map(|y| format!("M0 {y}H{right}"))).collect();
    let corners = star_lines(right).flat_map(|x| star_lines(bottom).map(move |y| (x, y)));
    let center = (right % 2 == 0 && bottom % 2 == 0).then_some((right / 2, bottom / 2));
    let stars = (corners.chain(center))
        .map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r=".09" fill="{GRID}"/>"#));
    let letters = (0..=right).map(|x| {
        let letters = size.label(Point::new(x, bottom)).replace('1', "");
        text(x.into(), f32::from(bottom) + 0.85, GRID, &letters)
    });
    let numbers = (0..=bottom).map(|y| text(-0.85, y.into(), GRID, &(bottom + 1 - y).to_string()));
    let rest: String = stars.chain(letters).chain(numbers).collect();
    format!(
        r#"<path d="{lines}" stroke="{GRID}" stroke-width=".03" stroke-linecap="square"/>{rest}"#
    )
}

/// Of the lines from 0 to `last`, those with star points.
fn star_lines(last: u8) -> impl Iterator<Item = u8> {
    let inset = if last < 12 { 2 } else { 3 };
    [inset, last - inset].into_iter().filter(move |_| last >= 8)
}

fn note_on(point: Point, note: &Note, ink: &str) -> Option<String> {
    match note {
        Note::Label(at, label) if *at == point => {
            // XML has no way to write the last two characters of the basic plane.
            let is_allowed = |letter: &char| !matches!(letter, '\u{fffe}' | '\u{ffff}');
            let label = one_line(label);
            let label: String = label.chars().filter(is_allowed).take(LABEL_LETTERS).collect();
            Some(text(0.0, 0.0, ink, &label))
        }
        Note::Mark(at, symbol) if *at == point => Some(outline(shape(*symbol), ink)),
        _ => None,
    }
}

fn shape(symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Circle => "M-.25 0a.25.25 0 1 0 .5 0a.25.25 0 1 0-.5 0",
        Symbol::Square => "M-.22-.22h.44v.44h-.44z",
        Symbol::Triangle => "M0-.29l.26.45h-.52z",
        Symbol::Cross => CROSS,
    }
}

fn outline(path: &str, ink: &str) -> String {
    format!(r#"<path d="{path}" fill="none" stroke="{ink}" stroke-width=".08"/>"#)
}

/// Browsers lay out fonts below one unit badly, so the text is set large and scaled down.
fn text(x: f32, y: f32, ink: &str, words: &str) -> String {
    let size = (126 / words.chars().count().max(3)).max(20);
    format!(
        r#"<text transform="translate({x} {y}) scale(.01)" y="{}" font-size="{size}" fill="{ink}">{}</text>"#,
        size * 36 / 100,
        escape(words),
    )
}
