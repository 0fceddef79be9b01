//! Games as rows of a spreadsheet, and as PGN for rating programs.

use anyhow::Result;

use crate::game::Color;
use crate::study::record::{GameResult, one_line};
use crate::toolbox::arena::tournament::{FinishedGame, stones_of};

/// The BOM makes spreadsheets read names outside ASCII rightly.
pub(crate) const CSV_START: &str = "\u{feff}league,game,date,black,white,";

pub(crate) fn csv_header() -> String {
    format!("{CSV_START}black_points,white_points,ending,reason,stones,black_ms,white_ms,moves\r\n")
}

/// A spreadsheet would run what starts like a formula.
fn text_cell(text: &str) -> String {
    let text = one_line(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}

/// Black's and white's.
fn points(played: &FinishedGame) -> [&'static str; 2] {
    match played.record.header.result() {
        Some(GameResult::Win(Color::Black)) => ["1", "0"],
        Some(GameResult::Win(Color::White)) => ["0", "1"],
        _ => ["0.5"; 2],
    }
}

pub(crate) fn csv_row(
    league: Option<&str>,
    names: &[String],
    played: &FinishedGame,
) -> Result<Vec<u8>> {
    let (header, metadata) = (&played.record.header, &played.metadata);
    let moves: Vec<_> =
        stones_of(&played.record).map(|stone| header.size.label(stone.point)).collect();
    let [black, white] = metadata.engines.map(|engine| &names[engine]);
    let number = (metadata.number + 1).to_string();
    let ending = serde_json::to_value(metadata.ending)?;
    let cells = [league.unwrap_or_default(), &number, &header.date, black, white].map(text_cell);
    let cells = (cells.into_iter().chain(points(played).map(String::from)))
        .chain([ending.as_str().unwrap_or_default(), &played.public_reason()].map(text_cell))
        .chain([moves.len().to_string()])
        .chain(metadata.usage.map(|usage| (usage.total_us / 1000).to_string()))
        .chain([moves.join(" ")]);
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    writer.write_record(cells)?;
    Ok(writer.into_inner()?)
}

/// The tags and the result, which is white's first. Moves of gomoku would be errors in PGN.
pub(crate) fn pgn(league: Option<&str>, names: &[String], played: &FinishedGame) -> String {
    let header = &played.record.header;
    let [black, white] = points(played).map(|points| points.replace("0.5", "1/2"));
    let result = format!("{white}-{black}");
    let date =
        if header.date.is_empty() { "????.??.??".into() } else { header.date.replace('-', ".") };
    let tags = [
        ("Event", league.unwrap_or("?")),
        ("Site", "?"),
        ("Date", &date),
        ("Round", &(played.metadata.number + 1).to_string()),
        ("White", &names[played.metadata.engines[Color::White]]),
        ("Black", &names[played.metadata.engines[Color::Black]]),
        ("Result", &result),
        ("Termination", &played.public_reason()),
    ];
    let tag = |(name, value): (&str, &str)| {
        format!("[{name} \"{}\"]\n", one_line(value).replace('\\', "\\\\").replace('"', "\\\""))
    };
    format!("{}\n{result}\n\n", tags.map(tag).concat())
}
