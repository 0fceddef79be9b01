//! Self-play games one at a time, for Python's batches.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::engine::nnue::Network;
use crate::game::{Rule, Size};
use crate::study::record::selfplay::{CUT_OFF, Reader, SelfplayGame};
use crate::toolbox::arena::executor::Executor;
use crate::toolbox::arena::openings::Generator;
use crate::toolbox::training::selfplay::{self, Recipe};

/// The options of `shisan selfplay`.
pub struct Selfplay {
    pub rule: Rule,
    pub size: Size,
    pub games: u64,
    pub nodes: u64,
    pub explore: u8,
    pub seed: u64,
    pub threads: usize,
}

impl Selfplay {
    /// Gives `sink` that command's games, until it returns false.
    pub fn play(
        &self,
        network: &Network,
        mut sink: impl FnMut(SelfplayGame) -> bool,
    ) -> Result<()> {
        let Selfplay { rule, size, games, nodes, explore, seed, threads } = *self;
        let recipe = Recipe::Single(Generator { rule, size, seed, nodes, draw_after: None });
        let job = selfplay::Selfplay::whole(recipe, games, explore, network.clone());
        Executor::Threads(threads).in_order(&job, (0..games).map(Ok), |game| Ok(sink(game)))
    }
}

/// Gives `sink` the games of a compact file, until it returns false or one is damaged.
pub fn read_selfplay(path: &Path, mut sink: impl FnMut(SelfplayGame) -> bool) -> Result<()> {
    let mut games = Reader::new(BufReader::new(File::open(path)?));
    for game in &mut games {
        if !sink(game?) {
            break;
        }
    }
    ensure!(!games.was_cut_off(), CUT_OFF);
    Ok(())
}
