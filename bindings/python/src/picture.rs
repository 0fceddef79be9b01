//! A position as SVG, in units of one point's spacing.

use shisan::{Color, Point, Position, Stone};

const PIXELS: usize = 28;
const INK: [&str; 2] = ["#1b1b1b", "#fafafa"];
const ACCENT: &str = "#d22";

/// The stones with their move numbers, and a cross on each forbidden point.
pub(crate) fn svg(position: &Position) -> String {
    let size = position.size();
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    let (width, height) = (usize::from(right) + 2, usize::from(bottom) + 2);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.25 -0.75 {width} {height}" width="{}" height="{}" font-family="sans-serif" text-anchor="middle"><rect x="-2" y="-2" width="200%" height="200%" fill="#dcb06a"/>"##,
        width * PIXELS,
        height * PIXELS,
    );
    let columns = (0..=right).map(|x| format!("M{x} 0V{bottom}"));
    let grid: String = columns.chain((0..=bottom).map(|y| format!("M0 {y}H{right}"))).collect();
    svg += &format!(r#"<path d="{grid}" stroke="{}" stroke-width="0.03"/>"#, INK[0]);
    for x in 0..=right {
        let letters = size.label(Point::new(x, bottom)).replace('1', "");
        svg += &text(x.into(), f32::from(bottom) + 0.85, INK[0], &letters);
    }
    for y in 0..=bottom {
        svg += &text(-0.85, y.into(), INK[0], &(size.height() - y).to_string());
    }
    for point @ Point { x, y } in size.points() {
        if let Some(Stone::Of(color)) = position.stone(point) {
            svg += &format!(r#"<circle cx="{x}" cy="{y}" r="0.47" fill="{}"/>"#, INK[color]);
        } else if position.to_move() == Color::Black && position.foul_at(point).is_some() {
            let cross = format!("M{x} {y}m-.2-.2l.4.4m0-.4l-.4.4");
            svg += &format!(r#"<path d="{cross}" stroke="{ACCENT}" stroke-width="0.1"/>"#);
        }
    }
    for (&point, number) in position.moves().iter().zip(1..) {
        let is_black = position.stone(point) == Some(Stone::Of(Color::Black));
        let ink =
            if number == position.moves().len() { ACCENT } else { INK[usize::from(is_black)] };
        svg += &text(point.x.into(), point.y.into(), ink, &number.to_string());
    }
    svg + "</svg>"
}

/// Browsers lay out fonts below one unit badly, so the text is scaled down.
fn text(x: f32, y: f32, ink: &str, words: &str) -> String {
    format!(
        r#"<text transform="translate({x} {y}) scale(0.03)" y="5" font-size="14" fill="{ink}">{words}</text>"#
    )
}
