//! The solver's VCF search, for whoever is to move. Unlike the engine's it keeps the whole tree of
//! a win, which a proof needs, and it can show that there is none.

use std::cmp::Reverse;
use std::ops::BitOrAssign;

use smallvec::SmallVec;

use super::{Halt, Solver};
use crate::engine::board::{Square, Threat};

/// A four, and the block that it follows. A win is a tree of these in pre-order; it branches
/// only in caro, where a four can have several blocks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// Meaningless in the first step.
    pub(super) block: Square,
    pub(super) four: Square,
    /// The steps in this one's subtree, itself included.
    len: u32,
}

pub(super) type Line = Vec<Step>;

/// The subtree for each block of the first four of `line`.
pub(super) fn branches(line: &[Step]) -> impl Iterator<Item = &[Step]> {
    let mut rest = &line[1..];
    std::iter::from_fn(move || {
        let branch;
        (branch, rest) = rest.split_at(rest.first()?.len as usize);
        Some(branch)
    })
}

/// The fours in the longest branch.
fn depth(line: &[Step]) -> u16 {
    1 + branches(line).map(depth).max().unwrap_or(0)
}

/// How far a VCF search looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct VcfLimits {
    fours: u16,
    /// How many fours in a line may be idle, making no three besides. They are the bulk of a
    /// search, and seldom part of a win.
    idle: u16,
    /// When to give up, as if there were no win.
    nodes: u64,
}

impl VcfLimits {
    /// More fours than any board holds.
    const ENDLESS: u16 = 1023;
    pub(super) const ALL: VcfLimits =
        VcfLimits { fours: VcfLimits::ENDLESS, idle: VcfLimits::ENDLESS, nodes: u64::MAX };
    pub(super) const QUICK: VcfLimits = VcfLimits { fours: 12, idle: 0, nodes: 200 };
    pub(super) const CAREFUL: VcfLimits = VcfLimits { fours: 12, idle: 2, nodes: 400 };

    /// What is left after one more four, if another may follow it.
    fn after(self, is_idle: bool) -> Option<VcfLimits> {
        let less = |count: u16, by| {
            if count == VcfLimits::ENDLESS { Some(count) } else { count.checked_sub(by) }
        };
        let fours = less(self.fours, 1).filter(|&fours| fours > 0)?;
        Some(VcfLimits { fours, idle: less(self.idle, is_idle.into())?, ..self })
    }
}

/// Which parts of its reach a failed search ran into.
#[derive(Clone, Copy, Default)]
struct Cuts {
    fours: bool,
    idle: bool,
}

impl BitOrAssign for Cuts {
    fn bitor_assign(&mut self, other: Cuts) {
        self.fours |= other.fours;
        self.idle |= other.idle;
    }
}

/// The fours to try, best first.
struct Fours {
    moves: SmallVec<[Square; 16]>,
    cuts: Cuts,
}

/// Positions with no VCF: the top of the hash, then the reach that was searched.
pub(super) struct Failures(Vec<u64>);

impl Failures {
    const INDEX_BITS: u32 = 20;
    const FIELD_BITS: u32 = 10;

    pub(super) fn new() -> Failures {
        Failures(vec![0; 1 << Failures::INDEX_BITS])
    }

    fn index(hash: u64) -> usize {
        hash as usize % (1 << Failures::INDEX_BITS)
    }

    fn get(&self, hash: u64, reach: VcfLimits) -> Option<Cuts> {
        let entry = self.0[Failures::index(hash)];
        let field =
            |place: u32| (entry >> (place * Failures::FIELD_BITS)) as u16 & VcfLimits::ENDLESS;
        let (fours, idle) = (field(0), field(1));
        ((entry ^ hash) >> Failures::INDEX_BITS == 0 && fours >= reach.fours && idle >= reach.idle)
            .then_some(Cuts { fours: fours < VcfLimits::ENDLESS, idle: idle < VcfLimits::ENDLESS })
    }

    fn insert(&mut self, hash: u64, reach: VcfLimits, cuts: Cuts) {
        let field = |is_cut, value| u64::from(if is_cut { value } else { VcfLimits::ENDLESS });
        self.0[Failures::index(hash)] = hash >> Failures::INDEX_BITS << Failures::INDEX_BITS
            | field(cuts.idle, reach.idle) << Failures::FIELD_BITS
            | field(cuts.fours, reach.fours);
    }
}

/// The state of one search.
struct Run {
    line: Line,
    /// The node count at which to give up, if the meter does not decide that.
    end: Option<u64>,
    cuts: Cuts,
}

impl Solver<'_> {
    /// A VCF for the side to move, who cannot make five now. Only a search with no node
    /// limit of its own can halt.
    pub(super) fn vcf(&mut self, reach: VcfLimits) -> Result<Option<Line>, Halt> {
        let end = (reach.nodes < u64::MAX).then(|| self.meter.nodes() + reach.nodes);
        let mut run = Run { line: Line::new(), end, cuts: Cuts::default() };
        match self.try_fours(Square::default(), reach, &mut run) {
            Err(Halt) if end.is_some() => Ok(None),
            result => Ok(result?.then_some(run.line)),
        }
    }

    pub(super) fn quick_vcf(&mut self) -> Option<Line> {
        self.vcf(VcfLimits::QUICK).ok().flatten()
    }

    /// The shortest win within `reach`, or `line` if the search halts before it finds a better.
    pub(super) fn shortened(&mut self, line: Line, reach: VcfLimits) -> Line {
        (1..depth(&line))
            .map_while(|fours| self.vcf(VcfLimits { fours, ..reach }).ok())
            .find_map(|shorter| shorter)
            .unwrap_or(line)
    }

    /// On a win, its steps are added to the run's line.
    fn try_fours(&mut self, block: Square, reach: VcfLimits, run: &mut Run) -> Result<bool, Halt> {
        let us = self.board.to_move();
        if !self.board.has_four(us) || self.board.moves_left() < 3 {
            return Ok(false);
        }
        let is_forced = self.board.has(!us, Threat::Five);
        let mut open_fours = self.board.squares(us, Threat::OpenFour);
        if !is_forced && let Some(four) = open_fours.find(|&square| self.is_legal(square)) {
            run.line.push(Step { block, four, len: 1 });
            return Ok(true);
        }
        drop(open_fours);
        let fours = self.fours_within(reach, is_forced);
        if fours.moves.is_empty() {
            run.cuts |= fours.cuts;
            return Ok(false);
        }
        let hash = self.board.hash();
        if let Some(cuts) = self.failures.get(hash, reach) {
            run.cuts |= cuts;
            return Ok(false);
        }
        match run.end {
            Some(end) if self.meter.nodes() >= end => return Err(Halt),
            Some(_) => {}
            None => self.meter.check()?,
        }

        let outer_cuts = std::mem::replace(&mut run.cuts, fours.cuts);
        for four in fours.moves {
            let next = reach.after(!is_forced && self.is_idle(four));
            let start = run.line.len();
            run.line.push(Step { block, four, len: 1 });
            if self.after(four, |solver| solver.try_blocks(next, run))? {
                run.line[start].len = (run.line.len() - start) as u32;
                return Ok(true);
            }
            run.line.truncate(start);
        }
        self.failures.insert(hash, reach, run.cuts);
        run.cuts |= outer_cuts;
        Ok(false)
    }

    /// Whether every block of the four just made loses. With no `reach`, there must be none.
    fn try_blocks(&mut self, reach: Option<VcfLimits>, run: &mut Run) -> Result<bool, Halt> {
        for block in self.board.five_defences() {
            let Some(reach) = reach else { return Ok(false) };
            if !self.after(block, |solver| solver.try_fours(block, reach, run))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The legal fours that can lead to a win within `reach`, when none is an open four.
    fn fours_within(&self, reach: VcfLimits, is_forced: bool) -> Fours {
        let (board, us) = (&self.board, self.board.to_move());
        let mut fours = Fours { moves: SmallVec::new(), cuts: Cuts::default() };
        // The last four must win by itself, which a plain one does only by forcing a foul.
        let may_force_foul = board.rule().has_fouls(!us)
            && [Threat::Foul, Threat::DoubleThree, Threat::FourThree, Threat::OpenFour]
                .into_iter()
                .any(|threat| board.has(!us, threat));
        let mut consider = |four| {
            let is_idle = !is_forced && self.is_idle(four);
            fours.cuts |= Cuts { fours: reach.fours == 1, idle: is_idle && reach.idle == 0 };
            if (reach.after(is_idle).is_some() || may_force_foul || is_forced)
                && !board.is_forbidden(four, us)
            {
                fours.moves.push(four);
            }
        };
        if is_forced {
            board.five_defences().into_iter().filter(|&s| self.is_four(s)).for_each(&mut consider);
        } else {
            board.fours(us).for_each(&mut consider);
        }
        fours.moves.sort_by_key(|&four| Reverse(self.traits(four).promise));
        fours
    }

    /// Whether `line` wins as it stands for the side to move. The checker replays it likewise.
    pub(super) fn replays(&mut self, line: &[Step]) -> bool {
        let (us, four) = (self.board.to_move(), line[0].four);
        if self.board.moves_left() < 3 || !self.is_four(four) || !self.is_legal(four) {
            return false;
        }
        self.after(four, |solver| {
            !solver.board.has(!us, Threat::Five)
                && solver.board.five_defences().into_iter().all(|block| {
                    let branch = branches(line).find(|branch| branch[0].block == block);
                    branch.is_some_and(|branch| solver.after(block, |s| s.replays(branch)))
                })
        })
    }
}
