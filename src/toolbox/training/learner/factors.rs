//! Shared parts of the embeddings. Most windows and shapes are too rare to be learned one by
//! one, so in training each is its own row plus a row for each simpler fact about it. The sums
//! are baked into the network, and the engine never sees the parts.

use std::collections::BTreeMap;

use super::vector::Floats;
use super::weights::as_in_engine;
use crate::engine::board::{Arm, Pattern, Shape, Threat};
use crate::engine::nnue::inputs;
use crate::engine::nnue::layout::{OPPOSING_SHAPES, OWN_SHAPES, ROWS, WINDOWS};
use crate::game::Color;

type Cells = Vec<Option<Color>>;

/// The variants for shapes name the table that they belong to by its first row.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Arm(Arm),
    /// What stands this far from the centre.
    Cell(usize, Option<Color>),
    /// Both arms, cut to this many cells.
    Middle(usize, [Cells; 2]),
    /// Both arms, each cut at the first stone that blocks this colour.
    Room(Color, [Cells; 2]),
    Pattern(usize, Pattern),
    Crossing(usize, Pattern, Pattern),
    Threat(usize, Threat, bool),
    /// The patterns, whether or not their owner has fouls.
    Patterns(usize, [Pattern; 4]),
}

fn window_facts(arms: [Arm; 2]) -> Vec<Fact> {
    let both = |cut: &dyn Fn(Arm) -> Cells| {
        let mut pair = arms.map(cut);
        pair.sort();
        pair
    };
    let mut facts = Vec::from(arms.map(Fact::Arm));
    for arm in arms {
        facts.extend(arm.cells().enumerate().map(|(steps, cell)| Fact::Cell(steps, cell)));
    }
    facts.extend(
        [2, 3].map(|cells| Fact::Middle(cells, both(&|arm| arm.cells().take(cells).collect()))),
    );
    facts.extend(Color::BOTH.map(|color| {
        Fact::Room(
            color,
            both(&|arm| arm.cells().take_while(|&cell| cell != Some(!color)).collect()),
        )
    }));
    facts
}

fn shape_facts(table: usize, patterns: [Pattern; 4], has_fouls: bool) -> Vec<Fact> {
    let threat = Shape::new(patterns, has_fouls).threat();
    let mut facts = Vec::from(patterns.map(|pattern| Fact::Pattern(table, pattern)));
    facts.push(Fact::Crossing(table, patterns[2], patterns[3]));
    facts.push(Fact::Threat(table, threat, has_fouls));
    facts.push(Fact::Patterns(table, patterns));
    facts
}

/// The trainer's parameters are the network's rows, followed by a row for each fact.
pub(super) struct Factors {
    /// For each embedding, the parameters that are added to its own.
    shared: Vec<Vec<u32>>,
    parameters: usize,
}

impl Factors {
    pub(super) fn new() -> Factors {
        let mut shared = vec![Vec::new(); OPPOSING_SHAPES.end];
        let mut known = BTreeMap::new();
        let mut share = |row: usize, facts: Vec<Fact>| {
            for fact in facts {
                let next = (ROWS + known.len()) as u32;
                shared[row].push(*known.entry(fact).or_insert(next));
            }
        };
        for (row, arms) in WINDOWS.zip(inputs::windows()) {
            share(row, window_facts(arms));
        }
        for table in [OWN_SHAPES.start, OPPOSING_SHAPES.start] {
            for patterns in Shape::combinations() {
                for has_fouls in [false, true] {
                    let row = table + Shape::new(patterns, has_fouls).index();
                    share(row, shape_facts(table, patterns, has_fouls));
                }
            }
        }
        Factors { shared, parameters: ROWS + known.len() }
    }

    pub(super) fn parameters(&self) -> usize {
        self.parameters
    }

    /// The parameters that are added to a row's own.
    #[inline(always)]
    pub(super) fn parts(&self, row: usize) -> impl Iterator<Item = usize> {
        self.shared.get(row).map_or(&[][..], |parts| parts).iter().map(|&part| part as usize)
    }

    /// A row of the network.
    #[inline(always)]
    pub(super) fn sum(&self, parameters: &[Floats], row: usize) -> Floats {
        let mut sum = parameters[row];
        for part in self.parts(row) {
            sum.add(&parameters[part]);
        }
        sum
    }

    /// A row rounded as in the engine, so that the others learn to make up for that.
    #[inline(always)]
    pub(super) fn bake(&self, parameters: &[Floats], row: usize) -> Floats {
        as_in_engine(row, self.sum(parameters, row))
    }
}
