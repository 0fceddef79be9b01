//! What `prepare` prints. Every win rate is black's.

use anyhow::Result;
use serde::Serialize;

use super::study::{Fourth, NamedOpening, Study};
use crate::engine::search::Line;
use crate::game::{OpeningRule, Position, Score, Size, opening_name};
use crate::study::labelled::rounded;
use crate::study::record::list;
use crate::toolbox::cli::analyse;

#[derive(Serialize)]
struct Report {
    position: String,
    opening_rule: String,
    opening: Option<&'static str>,
    #[serde(flatten)]
    study: Option<StudyJson>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum StudyJson {
    Openings(Vec<OpeningJson>),
    Fourths(Vec<FourthJson>),
    Sixths(Vec<LineJson>),
    #[serde(untagged)]
    Fifths(FifthsJson),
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

pub(super) fn json(study: &Study, position: &Position, rule: OpeningRule) -> Result<String> {
    let (size, moves) = (position.size(), position.moves());
    let of_fourth =
        |own: &Fourth| FourthJson { r#move: size.label(own.point), fifths: fifths_json(own, size) };
    let of_opening = |own: &NamedOpening| OpeningJson {
        opening: own.name,
        position: list::write_pos(&own.stones, size),
        fourths: own.fourths.iter().map(of_fourth).collect(),
    };
    let of_sixth = |line| line_json(&for_black(line), size);
    let study = match study {
        Study::Openings(all) => Some(StudyJson::Openings(all.iter().map(of_opening).collect())),
        Study::Fourths(all) => Some(StudyJson::Fourths(all.iter().map(of_fourth).collect())),
        Study::Fifths(own) => own.as_ref().map(|own| StudyJson::Fifths(fifths_json(own, size))),
        Study::Sixths(all) => Some(StudyJson::Sixths(all.iter().map(of_sixth).collect())),
    };
    let (position, opening) = (list::write_pos(moves, size), opening_name(moves, size));
    Ok(serde_json::to_string(&Report { position, opening_rule: rule.to_string(), opening, study })?)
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

pub(super) fn text(study: &Study, position: &Position, rule: OpeningRule) -> String {
    let size = position.size();
    let of_line = |line: &Line| analyse::row(line, size);
    let of_fourth = |own: &Fourth| {
        let offers = own.fifths.iter().take(own.count).map(|line| size.label(line.moves[0]));
        let (point, offers) = (size.label(own.point), Vec::from_iter(offers).join(" "));
        let (worth, count) = (percent(own.worth), own.count);
        let row = format!("{point:<3} {worth:5.1}% with {count:>2} offers: {offers}");
        verdicts(own, size).iter().skip(1).fold(row, |row, placed| row + "; " + placed)
    };
    let of_opening = |NamedOpening { name, stones, fourths }: &NamedOpening| {
        format!("{name:<9} {:<8} {}", list::write_pos(stones, size), of_fourth(&fourths[0]))
    };
    let (rows, remarks): (Vec<_>, Vec<_>) = match study {
        Study::Openings(openings) => (openings.iter().map(of_opening).collect(), Vec::new()),
        Study::Fourths(fourths) => (fourths.iter().map(of_fourth).collect(), Vec::new()),
        Study::Fifths(None) => (Vec::new(), Vec::new()),
        Study::Fifths(Some(own)) => (own.fifths.iter().map(of_line).collect(), verdicts(own, size)),
        Study::Sixths(lines) => {
            let advice = lines.first().filter(|_| rule == OpeningRule::Taraguchi10).map(|best| {
                let side = if best.score < Score::DRAW { "black" } else { "white" };
                format!("if this fifth was placed and not offered, take {side}")
            });
            (lines.iter().map(|line| of_line(&for_black(line))).collect(), Vec::from_iter(advice))
        }
    };
    let name = opening_name(position.moves(), size).map(|name| format!("{name}, "));
    let title = format!("{}{rule}; win rates are black's", name.unwrap_or_default());
    let ranked = rows.iter().zip(1..).map(|(row, rank)| format!("{rank:>3}. {row}"));
    ranked.chain(remarks).fold(title, |text, line| text + "\n" + &line)
}
