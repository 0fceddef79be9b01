//! The moves of a proof. An attack names no position, so one attack can win many.

use std::num::NonZeroU32;
use std::ops::Range;

use ahash::{AHashMap, AHashSet, RandomState};
use serde::{Deserialize, Serialize};

use crate::game::{Point, Size, Symmetry};

/// An [`Attack`], to be played on a board that may be turned or mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Answer(NonZeroU32);

impl Answer {
    pub(super) fn new(index: usize, symmetry: Symmetry) -> Answer {
        let bits = u32::try_from((index + 1) << 3).expect("memory ends before the numbers do");
        Answer(NonZeroU32::new(bits | u32::from(symmetry.0)).expect("the numbers start at 1"))
    }

    /// The attack's place among its [`Attacks`].
    pub(super) fn index(self) -> usize {
        (self.0.get() as usize >> 3) - 1
    }

    /// Whether it is one of the first `count` attacks, whatever a file has said.
    pub(super) fn is_among(self, count: usize) -> bool {
        (1..=count).contains(&(self.0.get() as usize >> 3))
    }

    /// What takes the attack's points to those of the board.
    pub(super) fn symmetry(self) -> Symmetry {
        Symmetry(self.0.get() as u8 & 7)
    }

    /// The answer to the image of its position.
    pub(crate) fn turned(self, symmetry: Symmetry) -> Answer {
        Answer::new(self.index(), self.symmetry().then(symmetry))
    }
}

/// A move of the attacker, and the answer to each defence. An attacker who can make five does so,
/// and no proof spells that out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Attack {
    pub(crate) point: Point,
    /// The main line comes first.
    pub(crate) listed: Vec<(Point, Answer)>,
    /// The answer to every defence that is not listed, and to a pass.
    pub(crate) default: Option<Answer>,
}

impl Attack {
    pub(crate) fn new(point: Point) -> Attack {
        Attack { point, listed: Vec::new(), default: None }
    }

    pub(crate) fn answer(&self, defence: Option<Point>) -> Option<Answer> {
        let listed = self.listed.iter().find(|&&(point, _)| Some(point) == defence);
        listed.map(|&(_, answer)| answer).or(self.default)
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = Answer> {
        self.listed.iter().map(|&(_, answer)| answer).chain(self.default)
    }

    pub(crate) fn map(mut self, mut new: impl FnMut(Answer) -> Answer) -> Attack {
        self.listed.iter_mut().for_each(|(_, answer)| *answer = new(*answer));
        Attack { default: self.default.map(new), ..self }
    }
}

/// How much follows from an attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The most stones that the win takes, the five included.
    pub(crate) plies: u16,
    /// The most defaults in one line: 0 in a VCF, and 1 in a VCT.
    pub(crate) order: u8,
    /// Its attacks, if each is counted as often as it is an answer to a listed defence or a pass.
    pub(crate) weight: f32,
}

impl Extent {
    /// Whether it is a win by threats alone, such as the solver finds.
    pub(crate) fn is_forcing(self) -> bool {
        self.order <= 1
    }
}

#[derive(Clone, Debug)]
struct Entry {
    point: Point,
    default: Option<Answer>,
    listed: Range<u32>,
    extent: Extent,
}

/// Attacks, each held once. An attack's answers come before it, so no line goes in a circle.
#[derive(Clone, Debug)]
pub(crate) struct Attacks {
    size: Size,
    entries: Vec<Entry>,
    listed: Vec<(Point, Answer)>,
    by_hash: AHashMap<u64, Answer>,
}

impl Attacks {
    pub(crate) fn new(size: Size) -> Attacks {
        Attacks { size, entries: Vec::new(), listed: Vec::new(), by_hash: AHashMap::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn add(&mut self, attack: Attack) -> Answer {
        let hash = RandomState::with_seeds(1, 2, 3, 4).hash_one(&attack);
        if let Some(&known) = self.by_hash.get(&hash).filter(|&&known| self.get(known) == attack) {
            return known;
        }
        let mut extent = Extent { plies: 3, order: 0, weight: 1.0 };
        for (index, next) in attack.answers().map(|answer| self.extent(answer)).enumerate() {
            let is_default = index == attack.listed.len();
            extent.plies = extent.plies.max(next.plies.saturating_add(2));
            extent.order = extent.order.max(next.order.saturating_add(is_default.into()));
            extent.weight += next.weight;
        }
        let start = self.listed.len() as u32;
        self.listed.extend(attack.listed);
        let listed = start..self.listed.len() as u32;
        self.entries.push(Entry { point: attack.point, default: attack.default, listed, extent });
        let answer = Answer::new(self.len() - 1, Symmetry::default());
        self.by_hash.insert(hash, answer);
        answer
    }

    /// The attack as it is played on the board.
    pub(crate) fn get(&self, answer: Answer) -> Attack {
        let (entry, symmetry) = (&self.entries[answer.index()], answer.symmetry());
        let listed = self.listed[entry.listed.start as usize..entry.listed.end as usize].to_vec();
        let mut attack = Attack { point: self.point(answer), listed, default: entry.default };
        if symmetry == Symmetry::default() {
            return attack;
        }
        attack.listed.iter_mut().for_each(|(point, _)| *point = symmetry.apply(*point, self.size));
        attack.map(|answer| answer.turned(symmetry))
    }

    /// The attack's move.
    pub(crate) fn point(&self, answer: Answer) -> Point {
        answer.symmetry().apply(self.entries[answer.index()].point, self.size)
    }

    pub(crate) fn extent(&self, answer: Answer) -> Extent {
        self.entries[answer.index()].extent
    }

    /// Every attack, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = Attack> {
        (0..self.len()).map(|index| self.get(Answer::new(index, Symmetry::default())))
    }

    /// Adds `roots` of `other` with all that follows them, and returns what they are here.
    pub(crate) fn import<R: IntoIterator<Item = Answer>>(
        &mut self,
        other: &Attacks,
        roots: R,
    ) -> impl Fn(Answer) -> Answer + use<R> {
        let plain = |index| other.get(Answer::new(index, Symmetry::default()));
        let (mut pending, mut seen) = (Vec::from_iter(roots), AHashSet::new());
        while let Some(answer) = pending.pop() {
            if seen.insert(answer.index() as u32) {
                pending.extend(plain(answer.index()).answers());
            }
        }
        let mut indices = Vec::from_iter(seen);
        indices.sort_unstable();
        let mut copies: AHashMap<u32, Answer> = AHashMap::with_capacity(indices.len());
        let find = |copies: &AHashMap<u32, Answer>, answer: Answer| {
            Answer::new(copies[&(answer.index() as u32)].index(), answer.symmetry())
        };
        for index in indices {
            let copy = self.add(plain(index as usize).map(|answer| find(&copies, answer)));
            copies.insert(index, copy);
        }
        move |answer| find(&copies, answer)
    }
}
