//! Distillation: the engine's network learns the teacher's value and its whole policy.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::place;
use crate::engine::board::{Board, Threat};
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{Row, WIDTH};
use crate::toolbox::training::learner::Loss;
use crate::toolbox::training::learner::optimizer::Optimizer;
use crate::toolbox::training::learner::samples::Samples;
use crate::toolbox::training::learner::trainer::Trainer;

/// A position as the engine's network sees it, with the teacher's prediction as its target.
pub struct StudentSample {
    samples: Samples,
    value_entropy: f32,
    policy_weight: f32,
    /// Multiplied by the weight.
    policy_entropy: f32,
}

impl StudentSample {
    pub(super) fn new(board: &Board, value: f32, policy: &[f32]) -> StudentSample {
        // Every move of a lost position is nearly as bad as the others.
        let weight = (0.2 + 16.0 * value).min(1.0);
        // In caro a four may have several blocks, but a search tries them all without a policy.
        let weight = if board.has(!board.to_move(), Threat::Five) { 0.0 } else { weight };
        let odds = |square| (square, weight * policy[place(square, board.size())]);
        let mut samples = Samples::default();
        let moves = board.empty_squares().map(odds).filter(|&(_, odds)| odds > 0.0);
        samples.add_position(board, moves, value);

        let term = |odds: f32| if odds > 0.0 { -odds * odds.ln() } else { 0.0 };
        let kept = || samples.examples().flat_map(|example| example.policy).map(|&(_, odds)| odds);
        let policy_weight = kept().sum();
        let policy_entropy = kept().map(term).sum::<f32>() - term(policy_weight);
        let value_entropy = term(value) + term(1.0 - value);
        StudentSample { samples, value_entropy, policy_weight, policy_entropy }
    }
}

/// The student's mean Kullback-Leibler divergence from the teacher, in nats.
#[derive(Debug)]
pub struct Divergence {
    /// That of the expected result.
    pub value: f64,
    /// That of the policy.
    pub policy: f64,
}

impl Divergence {
    fn of(cross_entropy: &Loss, batch: &[&StudentSample]) -> Divergence {
        let sum = |part: fn(&StudentSample) -> f32| {
            batch.iter().map(|sample| f64::from(part(sample))).sum::<f64>()
        };
        let weight = sum(|sample| sample.policy_weight).max(f64::MIN_POSITIVE);
        Divergence {
            value: cross_entropy.value() - sum(|sample| sample.value_entropy) / batch.len() as f64,
            policy: cross_entropy.policy() - sum(|sample| sample.policy_entropy) / weight,
        }
    }
}

/// The engine's network in training, with a replay buffer of the latest samples.
pub struct Student {
    trainer: Trainer,
    replay: VecDeque<StudentSample>,
    capacity: usize,
    held_out: Vec<StudentSample>,
}

impl Student {
    /// It begins with the `network` in a file, or else with random weights. It keeps `capacity`
    /// samples, and learns on `jobs` threads.
    pub fn new(network: Option<&Path>, seed: u64, capacity: usize, jobs: usize) -> Result<Student> {
        let network = network.map(Network::load).transpose()?;
        let trainer = Trainer::new(Optimizer::starting_from(network.as_ref(), seed), jobs.max(1));
        Ok(Student { trainer, replay: VecDeque::new(), capacity, held_out: Vec::new() })
    }

    /// Adds to the replay buffer, which drops its oldest samples once it is full.
    pub fn add(&mut self, samples: Vec<StudentSample>) {
        self.replay.extend(samples);
        self.replay.drain(..self.replay.len().saturating_sub(self.capacity));
    }

    /// Adds to the samples that it is measured on, and never learns from.
    pub fn hold_out(&mut self, samples: Vec<StudentSample>) {
        self.held_out.extend(samples);
    }

    /// One step of the optimizer, on `count` random samples from the replay buffer.
    pub fn learn(&mut self, count: usize, rate: f32, seed: u64) -> Result<Divergence> {
        ensure!(!self.replay.is_empty(), "the replay buffer is empty");
        let mut rng = Rng::with_seed(seed);
        let batch: Vec<_> =
            (0..count).map(|_| &self.replay[rng.usize(..self.replay.len())]).collect();
        let examples: Vec<_> = batch.iter().flat_map(|sample| sample.samples.examples()).collect();
        Ok(Divergence::of(&self.trainer.learn(&examples, count, rate)?, &batch))
    }

    /// The divergence on the held-out samples.
    pub fn validate(&mut self) -> Result<Divergence> {
        ensure!(!self.held_out.is_empty(), "no position is held out");
        let loss = self.trainer.validate(&self.held_out, |sample| &sample.samples)?;
        Ok(Divergence::of(&loss, &Vec::from_iter(&self.held_out)))
    }

    /// The rows of the parameters, and then those of each of the optimizer's two running means.
    pub fn state(&self) -> Vec<[f32; WIDTH]> {
        let Optimizer { parameters, means, squares, .. } = &self.trainer.optimizer;
        [parameters, means, squares].into_iter().flatten().map(|row| row.0).collect()
    }

    /// Goes on from a [state](Student::state) that was reached after so many `steps`.
    pub fn restore(&mut self, state: &[f32], steps: u64) -> Result<()> {
        let Optimizer { parameters, means, squares, .. } = &mut self.trainer.optimizer;
        let (given, expected) = (state.len(), 3 * parameters.len() * WIDTH);
        ensure!(given == expected, "the student's state has {given} numbers, not {expected}");
        ensure!(state.iter().all(|number| number.is_finite()), "the student's state is not finite");
        let rows = [parameters, means, squares].into_iter().flatten();
        rows.zip(state.as_chunks().0).for_each(|(row, &stored)| *row = Row(stored));
        self.trainer.optimizer.steps = steps;
        Ok(())
    }

    /// The network file that the engine loads.
    pub fn network_file(&self) -> Vec<u8> {
        self.trainer.network().to_bytes()
    }
}

#[test]
fn a_choice_of_blocks_teaches_no_policy() {
    use crate::engine::board::testing::position;
    let weight = |moves| {
        let board = Board::new(&position(crate::game::Rule::Caro, moves));
        StudentSample::new(&board, 0.5, &vec![0.001; board.size().area()]).policy_weight
    };
    assert!(weight("e8 d8 f8 a1 g8") > 0.0);
    assert_eq!(weight("e8 d8 f8 a1 g8 a3 h8"), 0.0);
}
