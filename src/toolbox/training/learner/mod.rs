//! Trains a network on self-play games.

mod checkpoint;
mod dataset;
mod factors;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod loss;
mod matrix;
mod model;
pub(crate) mod optimizer;
mod orthogonal;
pub(crate) mod samples;
#[cfg(test)]
mod tests;
pub(crate) mod trainer;
mod vector;
mod weights;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use fastrand::Rng;

use crate::engine::nnue::Network;
use crate::toolbox::files::{replace_file, with_suffix};
pub(crate) use dataset::Dataset;
use factors::Factors;
pub(crate) use loss::Loss;
use optimizer::Optimizer;
use samples::Samples;
use trainer::Trainer;

/// The passes and the highest learning rate that suit random weights.
pub(crate) const FRESH_EPOCHS: u32 = 4;
pub(crate) const FRESH_RATE: f32 = 0.004;
/// The share of a run over which the learning rate rises; it falls to zero over the rest.
const WARM_UP: f32 = 0.03;

pub(crate) enum Event<'a> {
    /// The games learned from in all epochs so far, and the loss in this epoch.
    Progress(u64, &'a Loss),
    /// An epoch has ended and is stored.
    Epoch { number: u32, training: Loss, validation: Loss },
}

/// A run of training. The same games and settings give the same network.
pub(crate) struct Training<'a> {
    pub(crate) games: &'a Dataset,
    /// The network to go on from, in place of random weights.
    pub(crate) start: Option<Network>,
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
    /// The threads, which make no difference to the network.
    pub(crate) jobs: usize,
}

impl Training<'_> {
    /// Where a run that writes `out` keeps its state until it ends.
    pub(crate) fn checkpoint(out: &Path) -> PathBuf {
        with_suffix(out, ".checkpoint")
    }

    /// Writes the network to `out`. Until then, a checkpoint beside it holds the epochs done.
    pub(crate) fn run(&self, out: &Path, mut on_event: impl FnMut(Event)) -> Result<()> {
        let (checkpoint, run) = (Training::checkpoint(out), self.fingerprint());
        let (done, optimizer) = match fs::read(&checkpoint) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok((0, Optimizer::starting_from(self.start.as_ref(), self.seed)))
            }
            Err(error) => Err(error.into()),
            Ok(bytes) => checkpoint::decode(&bytes, run, Factors::new().parameters()),
        }
        .with_context(|| {
            format!("cannot go on from {}; remove it to start anew", checkpoint.display())
        })?;
        let mut trainer = Trainer::new(optimizer, self.jobs);
        // A folder that cannot be written to is better found out now.
        replace_file(&checkpoint, &checkpoint::encode(run, done, &trainer.optimizer))?;

        let (games, held_out) = (&self.games.training, Vec::from_iter(&self.games.validation));
        for epoch in done..self.epochs {
            let mut rng = Rng::with_seed(self.seed ^ u64::from(epoch + 1) << 32);
            let rate = |share: f32| {
                let share = (epoch as f32 + share) / self.epochs as f32;
                self.rate * (share / WARM_UP).min((1.0 - share) / (1.0 - WARM_UP))
            };
            let before = u64::from(epoch) * games.len() as u64;
            let training = trainer.epoch(games, &mut rng, rate, |games, loss| {
                on_event(Event::Progress(before + games as u64, loss));
            })?;
            let validation = trainer.validate(trainer::shards(&held_out), Samples::of_games)?;
            replace_file(&checkpoint, &checkpoint::encode(run, epoch + 1, &trainer.optimizer))?;
            on_event(Event::Epoch { number: epoch + 1, training, validation });
        }
        replace_file(out, &trainer.network().to_bytes())?;
        fs::remove_file(&checkpoint)
            .with_context(|| format!("cannot remove {}", checkpoint.display()))
    }

    fn fingerprint(&self) -> u32 {
        let mut hasher = self.games.fingerprint.clone();
        hasher.update(&self.start.as_ref().map(Network::to_bytes).unwrap_or_default());
        hasher.update(&self.epochs.to_le_bytes());
        hasher.update(&self.rate.to_le_bytes());
        hasher.update(&self.seed.to_le_bytes());
        hasher.finalize()
    }
}
