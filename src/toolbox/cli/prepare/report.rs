//! What `prepare` prints. Every win rate is black's.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::study::{Fourth, NamedOpening, Study};
use crate::engine::search::Line;
use crate::game::{OpeningRule, Position, Score, Size, opening_name};
use crate::study::labelled::rounded;
use crate::study::record::list;
use crate::toolbox::cli::paths::Stdout;

#[derive(Default, Serialize)]
struct Report {
    position: String,
    opening_rule: String,
    opening: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    openings: Option<Vec<OpeningJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fourths: Option<Vec<FourthJson>>,
    #[serde(flatten)]
    fifths: Option<FifthsJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sixths: Option<Vec<LineJson>>,
}

#[derive(Serialize)]
struct OpeningJson {
    opening: &'static str,
    position: String,
    fourths: Vec<FourthJson>,
}

#[derive(Serialize)]
struct FourthJson {
    r#move: String,
    #[serde(flatten)]
    fifths: FifthsJson,
}

#[derive(Serialize)]
struct FifthsJson {
    count: usize,
    win_rate: f64,
    fifths: Vec<LineJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placed: Option<LineJson>,
}

#[derive(Serialize)]
struct LineJson {
    r#move: String,
    win_rate: f64,
    score: String,
    line: Vec<String>,
}

fn line_json(Line { score, moves }: &Line, size: Size) -> LineJson {
    let (win_rate, line) = (rounded(score.win_rate()), size.labels(moves));
    LineJson { r#move: line[0].clone(), win_rate, score: score.to_string(), line }
}

fn fifths_json(fourth: &Fourth, size: Size) -> FifthsJson {
    FifthsJson {
        count: fourth.count,
        win_rate: rounded(fourth.worth.win_rate()),
        fifths: fourth.fifths.iter().map(|line| line_json(line, size)).collect(),
        placed: fourth.placed.as_ref().map(|line| line_json(line, size)),
    }
}

fn for_black(line: &Line) -> Line {
    Line { score: -line.score, moves: line.moves.clone() }
}

pub(super) fn print(
    study: &Study,
    position: &Position,
    rule: OpeningRule,
    is_json: bool,
) -> Result<()> {
    let (size, opening) = (position.size(), opening_name(position.moves(), position.size()));
    if !is_json {
        let name = opening.map_or(String::new(), |name| format!("{name}, "));
        writeln!(Stdout, "{name}{rule}; win rates are black's")?;
        return Ok(rows(study, position, rule)
            .iter()
            .try_for_each(|row| writeln!(Stdout, "{row}"))?);
    }
    let (position, opening_rule) = (list::write_pos(position.moves(), size), rule.to_string());
    let mut report = Report { position, opening_rule, opening, ..Report::default() };
    let fourths = |fourths: &[Fourth]| {
        let json = |own: &Fourth| FourthJson {
            r#move: size.label(own.point),
            fifths: fifths_json(own, size),
        };
        Vec::from_iter(fourths.iter().map(json))
    };
    match study {
        Study::Openings(openings) => {
            let json = |own: &NamedOpening| OpeningJson {
                opening: own.name,
                position: list::write_pos(&own.stones, size),
                fourths: fourths(&own.fourths),
            };
            report.openings = Some(openings.iter().map(json).collect());
        }
        Study::Fourths(all) => report.fourths = Some(fourths(all)),
        Study::Fifths(fourth) => report.fifths = fourth.as_ref().map(|own| fifths_json(own, size)),
        Study::Sixths(lines) => {
            report.sixths =
                Some(lines.iter().map(|own| line_json(&for_black(own), size)).collect());
        }
    }
    Ok(writeln!(Stdout, "{}", serde_json::to_string(&report)?)?)
}

fn percent(score: Score) -> f64 {
    100.0 * score.win_rate()
}

/// What a position of four stones is worth in each branch of the rule.
pub(super) fn verdicts(fourth: &Fourth, size: Size) -> Vec<String> {
    let offered = format!("with {} offers: {:.1}%", fourth.count, percent(fourth.worth));
    let placed = fourth.placed.as_ref().map(|Line { score, moves }| {
        format!("with one fifth and a swap: {} {:.1}%", size.label(moves[0]), percent(*score))
    });
    [offered].into_iter().chain(placed).collect()
}

fn rows(study: &Study, position: &Position, rule: OpeningRule) -> Vec<String> {
    let size = position.size();
    let ranked = |rows: Vec<String>| {
        rows.into_iter().zip(1..).map(|(row, rank)| format!("{rank:>3}. {row}"))
    };
    let of_line = |Line { score, moves }: &Line| {
        let moves = size.labels(moves);
        format!("{:<3} {:5.1}% {score:>5}  {}", moves[0], percent(*score), moves.join(" "))
    };
    let of_fourth = |own: &Fourth| {
        let offers = own.fifths.iter().take(own.count).map(|line| size.label(line.moves[0]));
        let (point, offers) = (size.label(own.point), Vec::from_iter(offers).join(" "));
        let row = format!(
            "{point:<3} {:5.1}% with {:>2} offers: {offers}",
            percent(own.worth),
            own.count
        );
        verdicts(own, size).iter().skip(1).fold(row, |row, placed| row + "; " + placed)
    };
    match study {
        Study::Openings(openings) => {
            let of_opening = |NamedOpening { name, stones, fourths }: &NamedOpening| {
                format!("{name:<9} {:<8} {}", list::write_pos(stones, size), of_fourth(&fourths[0]))
            };
            ranked(openings.iter().map(of_opening).collect()).collect()
        }
        Study::Fourths(fourths) => ranked(fourths.iter().map(of_fourth).collect()).collect(),
        Study::Fifths(None) => Vec::new(),
        Study::Fifths(Some(fourth)) => ranked(fourth.fifths.iter().map(of_line).collect())
            .chain(verdicts(fourth, size))
            .collect(),
        Study::Sixths(lines) => {
            let advice = lines.first().filter(|_| rule == OpeningRule::Taraguchi10).map(|best| {
                let side = if best.score < Score::DRAW { "black" } else { "white" };
                format!("if this fifth was placed and not offered, take {side}")
            });
            ranked(lines.iter().map(|line| of_line(&for_black(line))).collect())
                .chain(advice)
                .collect()
        }
    }
}
