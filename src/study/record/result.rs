//! A game's result, in the words of any file.

use crate::game::{Color, Outcome};

/// Who won, by whatever means.
///
/// [`Header`](super::Header) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This player won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        outcome.winner().map_or(GameResult::Draw, GameResult::Win)
    }
}

/// Parts of words. Some programs put `B+` before any result, so these come before the winner.
const DRAWN: &str =
    "draw jigo tie remis 和 平 引き分 引分 満局 持碁 무승부 ничья 1/2 ½ 0.5-0.5 0.5:0.5 =";
const UNDECIDED: &str =
    "void unfinished unknown none abort cancel suspend adjourn playing 未 無勝負";
const SIDES: [&str; 2] = ["black 黑 黒 先手 흑", "white 白 后手 後手 백"];
const WINS: &str = "win won 胜 勝 승";
const LOSES: &str = "lose lost resign 负 負 认输 認輸 投了 패";

impl GameResult {
    /// Reads a score such as `1-0`, in which the first player comes first.
    pub(super) fn of_score(word: &str) -> Option<GameResult> {
        match &*word.replace([':', '–', '—', '−'], "-").replace(',', ".") {
            "1-0" => Some(GameResult::Win(Color::Black)),
            "0-1" => Some(GameResult::Win(Color::White)),
            "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" => Some(GameResult::Draw),
            _ => None,
        }
    }

    /// Reads SGF's `W+R` and `0`, a score, or words such as `Black wins` and `白胜`.
    pub(super) fn read(text: &str) -> Option<GameResult> {
        let text = text.to_lowercase().replace(char::is_whitespace, "");
        let has = |parts: &str| parts.split(' ').any(|part| text.contains(part));
        let (side, margin) = text.split_once('+').unwrap_or((&text, ""));
        let is_level = |text: &str| text == "d" || text.parse() == Ok(0.0);
        // Whoever withdraws has lost.
        if (has(DRAWN) && !has("withdraw")) || is_level(&text) || is_level(margin) {
            return Some(GameResult::Draw);
        }
        if has(UNDECIDED) {
            return None;
        }
        match side {
            "b" | "black" => return Some(GameResult::Win(Color::Black)),
            "w" | "white" => return Some(GameResult::Win(Color::White)),
            _ => {}
        }
        GameResult::of_score(&text).or_else(|| {
            let mut named = Color::BOTH.into_iter().filter(|&color| has(SIDES[color]));
            let color = named.next().filter(|_| named.next().is_none())?;
            match (has(WINS), has(LOSES)) {
                (true, _) => Some(GameResult::Win(color)),
                (_, true) => Some(GameResult::Win(!color)),
                _ => None,
            }
        })
    }

    /// In SGF's words.
    pub(crate) fn text(self) -> &'static str {
        match self {
            GameResult::Win(Color::Black) => "B+",
            GameResult::Win(Color::White) => "W+",
            GameResult::Draw => "0",
        }
    }

    /// The result with the colours exchanged.
    pub(super) fn swapped(self) -> GameResult {
        match self {
            GameResult::Win(color) => GameResult::Win(!color),
            GameResult::Draw => GameResult::Draw,
        }
    }
}

#[test]
fn results_are_known_by_their_words() {
    use GameResult::{Draw, Win};
    for (result, texts) in [
        (
            Some(Win(Color::Black)),
            "B+|b+R|B+1|B+0.5|B+Time|B+Withdrawal|Black+5|1-0|1 : 0|Black wins by resignation|\
             White resigns|黑胜|先手胜|黒中押し勝ち|白超时负",
        ),
        (Some(Win(Color::White)), "W+|W+Forbidden|W|0-1|white won|後手勝|黑禁手负"),
        (
            Some(Draw),
            "0|Draw|B+Draw|W+draw|B + Jigo|W+D|B+0|W+0.0|B+Tie|1/2-1/2|0,5:0,5|和棋|B+平局|満局|引き分け",
        ),
        (None, "|?|*|Void|B+Void|W+Unfinished|B+Unknown|0-0|黑超时|black beat white"),
    ] {
        texts.split('|').for_each(|text| assert_eq!(GameResult::read(text), result, "{text}"));
    }
}
