//! Short lines from the positions inside a search. A network is asked about those far more often
//! than about the positions of a game, and they are of another kind: full of rash threats.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::datagen::{DataGeneration, search};
use crate::engine::Engine;
use crate::engine::board::scramble;
use crate::engine::nnue::Network;
use crate::game::{Position, Score};
use crate::study::record::selfplay::{Ply, Reader, SelfplayGame, compact};
use crate::toolbox::arena::executor::{Executor, Job};
use crate::toolbox::arena::openings::small_engine_with;
use crate::toolbox::arena::wire;
use crate::toolbox::files::append::{cut_at, open_locked, whole_record};
use crate::toolbox::files::hidden_beside;

const SEARCHES_PER_GAME: usize = 2;
const LINES_PER_SEARCH: usize = 4;
const LINES_PER_GAME: usize = SEARCHES_PER_GAME * LINES_PER_SEARCH;
const PLIES: usize = 3;
/// The search that finds the positions takes this many times the nodes of one that scores them.
const FINDING_EFFORT: u64 = 5;
/// Searches begin within this many plies of the opening.
const LATEST_START: usize = 55;
/// Of the positions with a greater lead, only one in `DECIDED_ODDS` is a candidate.
const DECIDED: i32 = 500;
const DECIDED_ODDS: u8 = 4;

/// The side lines of a generation's games.
#[derive(Serialize, Deserialize)]
pub(crate) struct SideLines {
    pub(crate) datagen: DataGeneration,
    #[serde(with = "wire::network")]
    pub(crate) network: Network,
}

impl Job for SideLines {
    const KIND: &str = "side lines";
    type State = Engine;
    /// A game and its number.
    type Task = (SelfplayGame, u64);
    type Outcome = Vec<SelfplayGame>;

    fn state(&self) -> Engine {
        small_engine_with(self.network.clone())
    }

    /// There are always [`LINES_PER_GAME`], so that a file's length tells where to go on.
    fn work(&self, engine: &mut Engine, (game, index): Self::Task) -> Result<Self::Outcome> {
        let DataGeneration { seed, nodes } = self.datagen;
        let mut rng = Rng::with_seed(scramble(!seed ^ scramble(index)));
        let open = game.plies.iter().take_while(|ply| !ply.score.is_forced()).count();
        let mut lines = Vec::new();
        for _ in 0..SEARCHES_PER_GAME {
            let stones =
                game.opening.len() + rng.u32(..open.clamp(1, LATEST_START) as u32) as usize;
            let root = game.position_after(stones)?;
            engine.clear();
            search(engine, &root, nodes.saturating_mul(FINDING_EFFORT))?;
            let mut visits = engine.visits(&root);
            visits.retain(|visit| {
                visit.score.above(Score::DRAW).abs() < DECIDED || rng.u8(..DECIDED_ODDS) == 0
            });
            rng.shuffle(&mut visits);
            for place in 0..LINES_PER_SEARCH {
                let mut start = root.clone();
                let moves = visits.get(place).into_iter().flat_map(|visit| &visit.moves);
                moves.copied().try_for_each(|point| start.play(point))?;
                lines.push(play_on(engine, start, nodes)?);
            }
        }
        Ok(lines)
    }
}

impl SideLines {
    /// Appends the side lines of those `games` that the file at `path` lacks. After each game,
    /// `progress` gets the number now done.
    pub(crate) fn run(
        &self,
        executor: Executor,
        games: &Path,
        path: &Path,
        mut progress: impl FnMut(u64),
    ) -> Result<()> {
        let name = |path: &Path| path.display().to_string();
        let (mut file, mut done) = take_up(path).with_context(|| name(path))?;
        let source = BufReader::new(File::open(games).with_context(|| name(games))?);
        let rest = Reader::new(source).zip(0..).skip(done as usize);
        let tasks = rest.map(|(game, index)| Ok((game.with_context(|| name(games))?, index)));
        executor.in_order(self, tasks, |lines| {
            let bytes: Vec<u8> = lines.iter().flat_map(compact::encode).collect();
            whole_record(&mut file, &bytes).with_context(|| name(path))?;
            done += 1;
            progress(done);
            Ok(true)
        })
    }
}

fn play_on(engine: &mut Engine, mut position: Position, nodes: u64) -> Result<SelfplayGame> {
    let (opening, mut plies) = (position.moves().to_vec(), Vec::<Ply>::new());
    while plies.len() < PLIES
        && position.outcome().is_none()
        && plies.last().is_none_or(|last| !last.score.is_forced())
    {
        let report = search(engine, &position, nodes)?;
        let best = report.best_move();
        position.play(best)?;
        plies.push(Ply { played: best, best, score: report.score() });
    }
    let (rule, size) = (position.rule(), position.size());
    Ok(SelfplayGame { rule, size, opening, plies, result: None })
}

/// Opens the file after the last game whose lines are all there, and says how many such it has.
fn take_up(path: &Path) -> Result<(File, u64)> {
    let mut file = open_locked(path)?;
    let (mut reader, mut lines, mut end) = (Reader::new(BufReader::new(&file)), 0, 0);
    while reader.next().transpose()?.is_some() {
        lines += 1;
        if lines % LINES_PER_GAME == 0 {
            end = reader.end();
        }
    }
    cut_at(&mut file, end, &hidden_beside(path, ".cut"))?;
    if end == 0 {
        file.write_all(compact::UNFINISHED_HEADER)?;
    }
    Ok((file, (lines / LINES_PER_GAME) as u64))
}

#[test]
fn side_lines_leave_the_game_and_are_short_and_unfinished() {
    use super::{Generator, Recipe, Selfplay, mixed_generator};
    let (network, mut engine) = (Network::embedded(), Engine::new());
    let recipe = Recipe::Single(Generator { draw_after: Some(20), ..mixed_generator(1, 0, 200) });
    let game = Selfplay::whole(recipe, 1, 0, network.clone()).work(&mut engine, 0).unwrap();
    let job = SideLines { datagen: DataGeneration { seed: 1, nodes: 200 }, network };
    let lines = job.work(&mut engine, (game.clone(), 0)).unwrap();
    assert_eq!(lines.len(), LINES_PER_GAME);
    for line in &lines {
        assert!(line.opening.starts_with(&game.opening) && line.result.is_none());
        assert!((1..=PLIES).contains(&line.plies.len()));
    }
    let leaves = |line: &&SelfplayGame| line.opening.iter().zip(game.moves()).any(|(a, b)| *a != b);
    assert!(lines.iter().filter(leaves).count() > LINES_PER_GAME / 2);
}
