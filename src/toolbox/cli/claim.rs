//! What `prove` and `verify` share: the claim of a carpet, and the words for a prover's progress.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::warn;
use crate::game::{Color, Position, Size};
use crate::study::prover::{Carpet, Defence, Progress, Standing};
use crate::study::record::Record;

/// The most points or lines that a sentence names.
const MOST_NAMED: usize = 12;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct WinnerOption {
    /// The side that is to win: black or white [default: the side to move, or the attacker of a carpet]
    #[arg(long = "for", value_name = "SIDE", value_parser = parse_side)]
    pub(super) winner: Option<Color>,
}

fn parse_side(text: &str) -> Result<Color> {
    let is_named = |color: &Color| color.to_string().eq_ignore_ascii_case(text);
    Color::BOTH.into_iter().find(is_named).context("a side is black or white")
}

impl WinnerOption {
    /// Who is to win `position`: the side that is asked for, or `claimed`, or to move. With it go its
    /// moves in all `records`, which must be under the rule of `position`.
    pub(super) fn carpet(
        self,
        records: &[Record],
        position: &Position,
        claimed: Option<Color>,
    ) -> Result<(Color, Carpet)> {
        let winner = self.winner.or(claimed).unwrap_or(position.to_move());
        let mut carpet = Carpet::new(winner);
        if let count @ 2.. = records.len() {
            warn(format!("the {count} trees are taken as one carpet, with the claim of the first"));
        }
        for (number, record) in (1..).zip(records) {
            if (record.rule(), record.size()) != (position.rule(), position.size()) {
                bail!("tree {number} has another rule or board than the first");
            }
            carpet.add(record).with_context(|| format!("tree {number}"))?;
        }
        Ok((winner, carpet))
    }
}

/// The defences that are not lost, with the attacker's win rate where that is known.
pub(super) fn unsettled(progress: &Progress, size: Size) -> Vec<String> {
    let name = |defence: &Defence| match defence.score {
        Some(score) => {
            format!("{} ({:.1}%)", size.move_label(defence.point), 100.0 * score.win_rate())
        }
        None => size.move_label(defence.point),
    };
    let sentence = |standing| {
        let all =
            Vec::from_iter(progress.defences.iter().filter(|defence| defence.standing == standing));
        let named = Vec::from_iter(all.iter().copied().take(MOST_NAMED).map(name)).join(", ");
        let more = all.len().saturating_sub(MOST_NAMED);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        (!all.is_empty()).then(|| format!("{standing}: {named}{more}"))
    };
    [Standing::Holding, Standing::Open].into_iter().filter_map(sentence).collect()
}

pub(super) fn unsettled_json(progress: &Progress, size: Size) -> Value {
    let defences = progress.defences.iter().filter(|defence| defence.standing != Standing::Lost);
    let object = |defence: &Defence| {
        json!({
            "move": size.move_label(defence.point),
            "standing": defence.standing.to_string(),
            "win_rate": defence.score.map(|score| score.win_rate()),
            "score": defence.score.map(|score| score.to_string()),
        })
    };
    defences.map(object).collect()
}
