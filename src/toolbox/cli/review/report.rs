//! What `shisan review` prints: each game, and then each player.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::inputs::Entry;
use crate::game::Color;
use crate::study::record::{list, one_line};
use crate::study::review::{Fault, ReviewedMove, Summary};
use crate::toolbox::cli::paths::{report, show_board};

pub(super) struct Report<'a> {
    is_json: bool,
    /// The command's output file, which may have taken standard output.
    file: Option<&'a Path>,
    /// The games and the moves of each named player.
    players: BTreeMap<String, (usize, Summary)>,
}

impl Report<'_> {
    pub(super) fn new(is_json: bool, file: Option<&Path>) -> Report<'_> {
        Report { is_json, file, players: BTreeMap::new() }
    }

    pub(super) fn game(&mut self, entry: &Entry, moves: &[ReviewedMove]) -> io::Result<()> {
        if self.is_json {
            return report(object(entry, moves), self.file);
        }
        let lines = lines(entry, moves);
        if entry.is_alone {
            show_board(&entry.game.stretches[0].start(), &entry.game.line.points())?;
            return report(lines.join("\n"), self.file);
        }
        let names = entry.record.header.players.each_ref().map(|name| one_line(name));
        for (name, color) in names.iter().zip(Color::BOTH).filter(|(name, _)| !name.is_empty()) {
            let (games, summary) = self.players.entry(name.clone()).or_default();
            *games += 1;
            summary.add(moves.iter().filter(|reviewed| reviewed.player == color));
        }
        let mut title = entry.file.as_ref().map_or(String::new(), |file| format!("{file}, "));
        title += &format!("game {}", entry.number);
        if names.iter().any(|name| !name.is_empty()) {
            let [black, white] = names.map(|name| if name.is_empty() { "?".into() } else { name });
            title += &format!(" ({black} - {white})");
        }
        report(format_args!("{title}: {}", lines.join("; ")), self.file)
    }

    pub(super) fn players(&self) -> io::Result<()> {
        self.players.iter().try_for_each(|(name, (games, summary))| {
            report(format_args!("player {name}: games {games}, {}", describe(summary)), self.file)
        })
    }
}

fn lines(entry: &Entry, moves: &[ReviewedMove]) -> Vec<String> {
    let (size, total) = (entry.record.header.size, entry.game.numbers().len());
    let marks = moves.iter().filter(|reviewed| reviewed.mark.is_some()).map(|reviewed| {
        let ReviewedMove { number, player, point, .. } = reviewed;
        let remark = reviewed.annotation().remark(size);
        format!("move {number}, {player} {}: {remark}", size.label(*point))
    });
    let sides =
        Color::BOTH.map(|color| format!("{color}: {}", describe(&Summary::of(moves, color))));
    let stopped = (moves.len() < total)
        .then(|| format!("stopped: the last {} of {total} moves were reviewed", moves.len()));
    // Whoever gave `--from` needs no telling.
    let skipped = Some(entry.opening).filter(|&count| count > 0 && count == entry.game.imposed);
    let skipped = skipped.map(|count| format!("opening: not judged up to move {count}"));
    skipped.into_iter().chain(marks).chain(sides).chain(stopped).collect()
}

fn describe(summary: &Summary) -> String {
    let [missed, allowed, drops] =
        [Fault::MissedWin, Fault::AllowedWin, Fault::Drop].map(|fault| summary.count(fault));
    let accuracy = summary.accuracy().map(|share| format!(", accuracy {:.0}%", 100.0 * share));
    let accuracy = accuracy.unwrap_or_default();
    format!("wins missed {missed}, wins allowed {allowed}, large drops {drops}{accuracy}")
}

fn object(entry: &Entry, moves: &[ReviewedMove]) -> Value {
    let size = entry.record.header.size;
    let [black, white] = Color::BOTH.map(|color| {
        let summary = Summary::of(moves, color);
        json!({
            "name": entry.record.header.players[color],
            "judged": summary.judged,
            "accurate": summary.accurate,
            "missed_wins": summary.count(Fault::MissedWin),
            "allowed_wins": summary.count(Fault::AllowedWin),
            "drops": summary.count(Fault::Drop),
        })
    });
    json!({
        "file": entry.file,
        "game": entry.number,
        "black": black,
        "white": white,
        "position": list::write_pos(entry.game.stretches.last().map_or(&[], |end| end.moves()), size),
        "complete": moves.len() == entry.game.numbers().len(),
        "moves": moves.iter().map(|reviewed| reviewed.labelled(size)).collect::<Vec<_>>(),
    })
}
