//! What a stone makes along one line, derived from the rule's definition of a five.

use crate::game::{Color, Rule};

/// What a stone on an empty cell would make along one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Pattern {
    /// No five through the cell is possible.
    Dead,
    /// One move from a `Two`.
    One,
    /// One move from an open two.
    OpenOne,
    /// One move from a `Three`.
    Two,
    /// One move from an open three.
    OpenTwo,
    /// An open two with three or more ways on: `..XX..`
    WideTwo,
    /// One move from a `Four`.
    Three,
    /// One move from an `OpenFour`: `.XX.X.`
    OpenThree,
    /// An open three with two ways on: `..XXX..`
    WideThree,
    /// One move from a five.
    Four,
    /// A four that no single stone stops: `.XXXX.`
    OpenFour,
    Five,
    /// Two fours in one line, where that is a foul: `X.XXX.X`
    SplitFours,
    /// Six or more, where that is a foul.
    Overline,
}

impl Pattern {
    pub(crate) const ALL: [Pattern; 14] = [
        Pattern::Dead,
        Pattern::One,
        Pattern::OpenOne,
        Pattern::Two,
        Pattern::OpenTwo,
        Pattern::WideTwo,
        Pattern::Three,
        Pattern::OpenThree,
        Pattern::WideThree,
        Pattern::Four,
        Pattern::OpenFour,
        Pattern::Five,
        Pattern::SplitFours,
        Pattern::Overline,
    ];

    /// Its top bit is set from an open three on: for the patterns that make up threats.
    pub(super) const fn to_nibble(self) -> u8 {
        self as u8 + 1
    }

    #[inline]
    pub(super) fn from_nibble(bits: u32) -> Pattern {
        Pattern::ALL[(bits as usize % 16).clamp(1, Pattern::ALL.len()) - 1]
    }

    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Pattern::OpenThree | Pattern::WideThree)
    }

    pub(crate) fn is_four(self) -> bool {
        matches!(self, Pattern::Four | Pattern::OpenFour)
    }
}

const _: () = assert!(Pattern::OpenThree.to_nibble() == 8);

/// The cells on one side of a stone as its owner sees them, up to the first that is blocked.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    /// A bit for each own stone, the nearest lowest.
    pub(super) own: u8,
    pub(super) len: u8,
    /// Whether an opposing stone ends the span.
    pub(super) closed: bool,
}

impl Span {
    const KEYS: usize = 128;

    fn key(self) -> usize {
        usize::from(1 << self.len | self.own) << 1 | usize::from(self.closed)
    }

    fn run(self) -> u8 {
        self.own.trailing_ones() as u8
    }

    fn closes_run(self) -> bool {
        self.closed && self.run() == self.len
    }

    fn with_own(self, cell: u8) -> Span {
        Span { own: self.own | 1 << cell, ..self }
    }

    fn with_opposing(self, cell: u8) -> Span {
        Span { own: self.own & ((1 << cell) - 1), len: cell, closed: true }
    }
}

/// Each line that `place` makes from `spans` by filling one empty cell.
fn one_move_on(spans: [Span; 2], place: fn(Span, u8) -> Span) -> impl Iterator<Item = [Span; 2]> {
    (0..2).flat_map(move |side| {
        let span = spans[side];
        (0..span.len).filter(move |cell| span.own & 1 << cell == 0).map(move |cell| {
            let mut next = spans;
            next[side] = place(span, cell);
            next
        })
    })
}

/// Works out one player's patterns, remembering each.
pub(super) struct Classifier {
    rule: Rule,
    color: Color,
    known: Vec<Option<Pattern>>,
}

impl Classifier {
    pub(super) fn new(rule: Rule, color: Color) -> Classifier {
        Classifier { rule, color, known: vec![None; Span::KEYS * Span::KEYS] }
    }

    /// The pattern of a stone with `spans` on its two sides.
    #[inline]
    pub(super) fn classify(&mut self, spans: [Span; 2]) -> Pattern {
        let key = spans[0].key() * Span::KEYS + spans[1].key();
        self.known[key].unwrap_or_else(|| {
            let pattern = self.derive(spans);
            self.known[key] = Some(pattern);
            pattern
        })
    }

    fn derive(&mut self, spans: [Span; 2]) -> Pattern {
        let run = usize::from(spans[0].run() + 1 + spans[1].run());
        let closed = spans[0].closes_run() && spans[1].closes_run();
        let has_fouls = self.rule.has_fouls(self.color);
        if self.rule.run_wins(self.color, run, closed) {
            return Pattern::Five;
        }
        if has_fouls && run > 5 {
            return Pattern::Overline;
        }

        let mut counts = [0; Pattern::ALL.len()];
        for next in one_move_on(spans, Span::with_own) {
            counts[self.classify(next) as usize] += 1;
        }
        let ways_to = |pattern: Pattern| counts[pattern as usize];
        let ways_to_open_three = ways_to(Pattern::OpenThree) + ways_to(Pattern::WideThree);
        let ways_to_open_two = ways_to(Pattern::OpenTwo) + ways_to(Pattern::WideTwo);

        if ways_to(Pattern::Five) > 0 {
            if one_move_on(spans, Span::with_opposing)
                .any(|next| self.classify(next) < Pattern::Four)
            {
                Pattern::Four
            } else if has_fouls && run != 4 {
                Pattern::SplitFours
            } else {
                Pattern::OpenFour
            }
        } else {
            let ladder = [
                (ways_to(Pattern::OpenFour) > 1, Pattern::WideThree),
                (ways_to(Pattern::OpenFour) > 0, Pattern::OpenThree),
                (ways_to(Pattern::Four) > 0, Pattern::Three),
                (ways_to_open_three > 2, Pattern::WideTwo),
                (ways_to_open_three > 0, Pattern::OpenTwo),
                (ways_to(Pattern::Three) > 0, Pattern::Two),
                (ways_to_open_two > 0, Pattern::OpenOne),
                (ways_to(Pattern::Two) > 0, Pattern::One),
            ];
            ladder.into_iter().find(|rung| rung.0).map_or(Pattern::Dead, |rung| rung.1)
        }
    }
}
