//! What a record says of its game as a whole.

use super::GameResult;
use crate::game::{Rule, Size};

/// What a record says of its game as a whole. A text is empty where it is unknown.
///
/// ```
/// use shisan::Color;
/// use shisan::record::{self, Defaults, GameResult};
///
/// let mut source = record::open("(;SZ[15]PW[Bo]RE[W+R];B[hh])".as_bytes(), None)?;
/// let header = source.games(Defaults::default()).next().unwrap()?.header;
/// assert_eq!(header.players[Color::White], "Bo");
/// assert_eq!((header.result(), header.rule()), (Some(GameResult::Win(Color::White)), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub(crate) size: Size,
    /// In the file's words, which may say more than the rule: `Soosyrv-8`.
    pub(crate) rule: String,
    /// In SGF's words, which may say how: `W+R`, `Void`.
    pub result: String,
    /// Black's and white's names.
    pub players: [String; 2],
    /// When it was played.
    pub date: String,
    /// Its tournament.
    pub event: String,
    /// The round of that tournament.
    pub round: String,
    /// The names and values of any other SGF properties.
    pub(crate) properties: Vec<(String, String)>,
}

impl Header {
    pub(super) fn new(size: Size) -> Header {
        let [rule, result, date, event, round] = Default::default();
        let (players, properties) = Default::default();
        Header { size, rule, result, players, date, event, round, properties }
    }

    /// The rule that it names, if any.
    pub fn rule(&self) -> Option<Rule> {
        rule_named(&self.rule)
    }

    /// Names the rule. A name that already means `rule`, such as `Soosyrv-8` for renju, is kept.
    pub fn set_rule(&mut self, rule: Rule) {
        if self.rule() != Some(rule) {
            self.rule = rule.to_string();
        }
    }

    /// What the text of the result says, if it names a winner or a draw.
    pub fn result(&self) -> Option<GameResult> {
        GameResult::read(&self.result)
    }

    /// The first value of an SGF property that has no field.
    pub(crate) fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// An empty value is left out.
    pub(crate) fn add_property(&mut self, name: &str, value: &str) {
        self.properties.extend((!value.is_empty()).then(|| (name.to_owned(), value.to_owned())));
    }

    /// Keeps as the game's comment what a file says of it that SGF has no property for.
    pub(super) fn add_details<'a>(
        &mut self,
        details: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) {
        let details = details.into_iter().map(|(name, value)| format!("{name}: {value}"));
        self.add_property("GC", &Vec::from_iter(details).join(", "));
    }

    pub(crate) fn set_result(&mut self, result: Option<GameResult>) {
        self.result = result.map_or("", GameResult::text).to_owned();
    }
}

/// Parts of the names that files give to rules. The first that is found decides, so "no forbidden
/// moves" comes before "forbidden moves", and renju before its "free" and "standard" kinds.
const NAMES: [(&str, Rule); 5] = [
    ("无禁 無禁 不禁 没有禁 沒有禁 禁手なし 禁じ手なし 禁手無 禁じ手無", Rule::Freestyle),
    (
        "renju soosyrv soosorv soosõrv taraguchi tarannikov yamaguchi sakata jonsson \
         yamasyrv lianhuan swap-5 swap5 \
         有禁 禁手 禁じ手 连珠 連珠 聯珠 れんじゅ レンジュ 山口 索索夫 塔拉 坂田 阪田 五手两打 五手兩打 \
         ソーソロフ タラグチ タラニコフ 題数指定 珠型 四珠交替 三手交换 三手交換 렌주 рэндзю рендзю",
        Rule::Renju,
    ),
    ("caro", Rule::Caro),
    ("free fastgame", Rule::Freestyle),
    ("standard", Rule::Standard),
];

/// The rule that is given by our own name for it, or by Gomocup's number.
pub(super) fn plain_rule(name: &str) -> Option<Rule> {
    name.parse().ok().or_else(|| Rule::from_code(name.parse().ok()?))
}

/// The rule that a file names in its own words: `4`, `RIF`, `Standard1`, `freestyle gomoku`.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    if name.is_empty() {
        return None;
    }
    // Our own name in brackets, as in `Swap 2 (standard)`, overrules the words before it.
    let added = || name.strip_suffix(')')?.rsplit_once('(')?.1.parse().ok();
    plain_rule(name).or_else(added).or_else(|| {
        let name = name.to_lowercase();
        // Too short to look for within other words.
        let is_rif = name.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == "rif");
        let is_named = |parts: &str| parts.split(' ').any(|part| name.contains(part));
        let named = || NAMES.into_iter().find(|(parts, _)| is_named(parts)).map(|(_, rule)| rule);
        is_rif.then_some(Rule::Renju).or_else(named)
    })
}
