//! The evaluation: a weighted count of what each player could make at each empty cell.

use std::sync::OnceLock;

use super::{Pattern, Shape, Threat};

/// What one shape is worth, by whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Worth {
    /// To its owner, when it is the owner's turn.
    pub(crate) attack: i32,
    /// To its owner, when the opponent can answer first.
    pub(crate) waiting: i32,
}

impl Worth {
    pub(super) fn replace(&mut self, old: Worth, new: Worth) {
        self.attack += new.attack - old.attack;
        self.waiting += new.waiting - old.waiting;
    }
}

pub(super) type Weights = [Worth; Shape::SLOTS];

pub(super) fn weights() -> &'static Weights {
    static WEIGHTS: OnceLock<Box<Weights>> = OnceLock::new();
    WEIGHTS.get_or_init(|| {
        let mut weights = Box::new([Worth::default(); Shape::SLOTS]);
        for patterns in Shape::combinations() {
            for has_fouls in [false, true] {
                let shape = Shape::new(patterns, has_fouls);
                let is_foul = shape.threat() == Threat::Foul
                    || (has_fouls && shape.threat() == Threat::DoubleThree);
                if !is_foul {
                    weights[shape.index()] = worth(patterns);
                }
            }
        }
        weights
    })
}

/// Lines count alone, and for more where they cross: that is where double threats come from.
fn worth(patterns: [Pattern; 4]) -> Worth {
    let lines = patterns.map(|pattern| match pattern {
        Pattern::Dead | Pattern::One | Pattern::OpenOne => 0,
        Pattern::Two => 1,
        Pattern::OpenTwo => 3,
        Pattern::WideTwo => 4,
        Pattern::Three => 5,
        Pattern::OpenThree => 12,
        Pattern::WideThree => 15,
        Pattern::Four => 16,
        _ => 20,
    });
    let alone: i32 = lines.iter().sum();
    let crossing = (alone * alone - lines.iter().map(|line| line * line).sum::<i32>()) / 2;
    Worth { attack: alone * 5 + crossing * 2, waiting: alone * 4 + crossing }
}
