//! The score and depth that an engine prints with a move.

use crate::game::Score;

/// Larger estimates are cut to this, clear of the forced results.
const MAX_POINTS: i32 = 27_999;
const MAX_PLIES: usize = 1024;

/// The score is the mover's, in that engine's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SearchInfo {
    pub(crate) score: Option<Score>,
    pub(crate) depth: Option<u32>,
}

impl SearchInfo {
    /// Takes in what a `MESSAGE` or `INFO` line says of the best move, unless it is about another.
    pub(super) fn read_line(&mut self, line: &str) -> bool {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, '|' | ':' | '=' | ',');
        let mut words = line.split(is_gap).filter(|word| !word.is_empty()).peekable();
        let mut updated = *self;
        while let Some(key) = words.next() {
            let is = |names: &[&str]| names.iter().any(|name| key.eq_ignore_ascii_case(name));
            let value = words.peek().copied().unwrap_or_default();
            if is(&["depth"]) {
                let depth = value.split(['-', '/']).next().and_then(|depth| depth.parse().ok());
                updated.depth = depth.or(updated.depth);
            } else if is(&["ev", "eval", "evaluation", "val", "score"]) {
                updated.score = read_score(value).or(updated.score);
            } else if is(&["[pondering]"])
                || (is(&["multipv", "line"]) && value.parse().is_ok_and(|rank: u32| rank > 1))
            {
                return false;
            }
        }
        *self = updated;
        true
    }
}

/// Reads `-35`, `+M7` or `-M12`.
pub(super) fn read_score(word: &str) -> Option<Score> {
    let plies = |digits: &str| digits.parse().ok().map(|plies: usize| plies.min(MAX_PLIES));
    match word.split_once(['M', 'm']) {
        Some(("" | "+", digits)) => plies(digits).map(Score::win_in),
        Some(("-", digits)) => plies(digits).map(Score::loss_in),
        _ => Some(Score::DRAW.plus(word.parse::<i32>().ok()?.clamp(-MAX_POINTS, MAX_POINTS))),
    }
}

#[test]
fn each_engines_way_is_understood() {
    for (lines, score, depth) in [
        ("MESSAGE depth 18-33 ev 630 n 1520K n/ms 1900 tm 800 pv h8 i9", "630", 18),
        ("MESSAGE depth 4-9 multipv 1 ev +M5\nMESSAGE line 2 ev 3 pv a1", "+M5", 4),
        ("MESSAGE Speed 1M | Depth 12-20 | Eval -M8 | Node 9K\nMESSAGE Bestline H8", "-M8", 12),
        ("MESSAGE Depth 3-5 | Eval -41\nMESSAGE [Pondering] Depth 9-9 | Eval 7", "-41", 3),
        ("MESSAGE DETAIL DEPTH:10-18 VAL:-12 TIME:218MS", "-12", 10),
        ("MESSAGE Depth: 7\nMESSAGE Speed: 1500 | Evaluation: 999999", "27999", 7),
        ("INFO DEPTH 6\nINFO EVAL +M3\nMESSAGE depth unknown, eval too", "+M3", 6),
    ] {
        let mut search_info = SearchInfo::default();
        lines.lines().for_each(|line| _ = search_info.read_line(line));
        assert_eq!(
            (&*search_info.score.unwrap().to_string(), search_info.depth),
            (score, Some(depth))
        );
    }
}
