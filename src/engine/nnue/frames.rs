//! The cells' features and the tiles along the line being searched. They catch up with the board
//! only when they are asked for, since most nodes of a forcing line are never evaluated.
//!
//! Nothing is overwritten: what a move changes goes on top of a stack, and each evaluated position
//! has a map of where its parts lie. So taking a move back costs nothing.

use std::ops::Range;

use super::Network;
use super::features::{Feature, Inputs, inputs};
use super::head::{self, Wide};
use super::layout::{BLANK, Row};
use super::regions::{self, Tile};
use super::simd::Lanes;
use super::tiling::{CELLS, Tiling};
use crate::engine::board::{Board, Square, ones};
use crate::game::Color;

/// The most cells that a move changes, its own included.
const CHANGES: usize = 41;
/// The changes of this many tiles add up within an `i16`.
const TILES_AT_ONCE: usize = 24;

/// A tile's entries in a map: those of its cells, then its own.
const SLOTS_PER_TILE: usize = 16;
const OWN_SLOT: usize = CELLS;
type Map = [u16; Tiling::MAX_TILES * SLOTS_PER_TILE];

/// A position on the current line that has been evaluated.
#[derive(Clone)]
pub(super) struct Frame {
    pub(super) sums: [Wide; 2],
    /// The first hidden layer, with the side to move that it was computed for.
    pub(super) first: Option<(Color, Row<i16>)>,
    /// The moves made on the board by then, and its hash.
    moves: usize,
    hash: u64,
    /// The heights of the two stacks.
    features: usize,
    tiles: usize,
    /// All other tiles are blank.
    used: Range<usize>,
    map: Map,
}

#[derive(Clone)]
pub(super) struct Frames {
    pub(super) tiling: Tiling,
    /// Where each square's entry is in a map.
    slots: [u16; Square::COUNT],
    /// The first of each stack is blank, and those above the top frame's are spare.
    features: Vec<Feature>,
    tiles: Vec<Tile>,
    /// The first is an empty board's, and those above `top` are spare.
    frames: Vec<Frame>,
    top: usize,
}

/// The tiles that have a new feature in the top frame.
struct Touched {
    tiles: [u8; Tiling::MAX_TILES],
    count: usize,
}

impl Frames {
    /// For a `board` on which no move has been made yet.
    #[inline(always)]
    pub(super) fn new<L: Lanes>(network: &Network, board: &Board) -> Frames {
        let tiling = Tiling::of(board.size());
        let middle = tiling.locate(board.size().center().into()).0;
        let empty = Frame {
            sums: [[BLANK; 2]; 2],
            first: None,
            moves: 0,
            hash: board.hash(),
            features: 1,
            tiles: 1,
            used: middle..middle + 1,
            map: [0; _],
        };
        let mut frames = Frames {
            tiling,
            slots: [0; _],
            features: vec![BLANK],
            tiles: vec![network.mixer().blank()],
            frames: vec![empty],
            top: 0,
        };
        for square in board.size().points().map(Square::from) {
            let (tile, cell) = tiling.locate(square);
            frames.slots[square] = (tile * SLOTS_PER_TILE + cell) as u16;
        }
        let mut touched = frames.open(0, board.hash());
        let squares: Vec<Square> =
            board.empty_squares().filter(|&square| board.cell(square).sees_a_stone()).collect();
        for squares in squares.chunks(CHANGES) {
            frames.refresh::<L>(network, board, None, squares.iter().copied(), &mut touched);
        }
        frames.mix::<L>(network, &touched);
        frames
    }

    #[inline(always)]
    pub(super) fn top(&mut self) -> &mut Frame {
        &mut self.frames[self.top]
    }

    /// The tile of a square.
    #[inline(always)]
    pub(super) fn tile_of(&self, square: Square) -> usize {
        usize::from(self.slots[square]) / SLOTS_PER_TILE % Tiling::MAX_TILES
    }

    /// Looks the top frame's features up.
    #[inline(always)]
    pub(super) fn features<'a>(&'a self) -> impl Fn(Square) -> &'a Feature {
        let (map, features) = (&self.frames[self.top].map, &self.features[..]);
        #[inline(always)]
        move |square| {
            // SAFETY: the place is a cell's, from a map.
            unsafe { part(features, map[usize::from(self.slots[square]) % map.len()]) }
        }
    }

    /// Visits each of the top frame's regions that may have a feature.
    #[inline(always)]
    pub(super) fn for_each_region<L: Lanes>(&self, visit: impl FnMut(usize, [L; 2])) {
        let (Frame { map, used, .. }, tiles) = (&self.frames[self.top], &self.tiles[..]);
        // SAFETY: the place is from a finished map.
        let tile = |tile: usize| unsafe { part(tiles, map[own_slot(tile)]) };
        regions::for_each_region(self.tiling, used.clone(), tile, visit);
    }

    /// Makes the top frame that of the position on `board`.
    #[inline(always)]
    pub(super) fn catch_up<L: Lanes>(&mut self, network: &Network, board: &Board) {
        let journal = board.journal();
        while let Frame { moves: moves @ 1.., hash, .. } = self.frames[self.top]
            && journal.get(moves - 1).is_none_or(|made| made.hash != hash)
        {
            self.top -= 1;
        }
        if let unseen @ [.., latest] = &journal[self.top().moves..] {
            let mut touched = self.open(journal.len(), latest.hash);
            // The last move first, so that no cell is looked at once it is occupied.
            for made in unseen.iter().rev() {
                self.refresh::<L>(network, board, Some(made.square), made.changed(), &mut touched);
            }
            self.mix::<L>(network, &touched);
        }
    }

    /// Starts a frame as a copy of the top one.
    #[inline(always)]
    fn open(&mut self, moves: usize, hash: u64) -> Touched {
        self.top += 1;
        if self.top == self.frames.len() {
            self.grow_frames();
        }
        let [.., old, new] = &mut self.frames[..=self.top] else { unreachable!() };
        let slots = self.tiling.tiles() * SLOTS_PER_TILE;
        new.map[..slots].copy_from_slice(&old.map[..slots]);
        (new.sums, new.first, new.moves, new.hash) = (old.sums, None, moves, hash);
        (new.features, new.tiles, new.used) = (old.features, old.tiles, old.used.clone());
        Touched { tiles: [0; _], count: 0 }
    }

    /// Gives new features to the cells that one move `changed`, the one that it has `taken` among
    /// them, unless they have one in this frame already.
    #[inline(always)]
    fn refresh<L: Lanes>(
        &mut self,
        network: &Network,
        board: &Board,
        taken: Option<Square>,
        changed: impl Iterator<Item = Square>,
        touched: &mut Touched,
    ) {
        if self.features.len() < self.top().features + CHANGES {
            self.grow_features();
        }
        let [.., old, new] = &mut self.frames[..=self.top] else { unreachable!() };
        let (start, older) = (new.features, old.features);
        let (mut cells, mut count, mut tiles) = ([Inputs::default(); CHANGES], 0, touched.count);
        let mut blanks = 0u64;
        for square in changed {
            let slot = usize::from(self.slots[square]) % new.map.len();
            if usize::from(new.map[slot]) >= older {
                continue;
            }
            if Some(square) != taken && board.cell(square).sees_a_stone() {
                cells[count] = inputs(board, square);
            } else {
                blanks |= 1 << count;
            }
            new.map[slot] = (start + count) as u16;
            count += 1;
            let tile = slot / SLOTS_PER_TILE;
            touched.tiles[tiles % Tiling::MAX_TILES] = tile as u8;
            tiles +=
                usize::from(std::mem::replace(&mut new.map[own_slot(tile)], u16::MAX) != u16::MAX);
        }
        (new.features, touched.count) = (start + count, tiles);

        // In a short loop of their own, many embeddings are on their way from memory at once.
        // It has no branch, so it fills in the blank cells too, which are cleared afterwards.
        let (layer, features) =
            (network.embeddings().for_rule::<L>(board.rule()), &mut self.features[start..]);
        for (feature, inputs) in features.iter_mut().zip(&cells[..count]) {
            *feature = layer.feature(inputs).store();
        }
        ones(blanks).for_each(|place| features[place as usize] = BLANK);
    }

    /// Makes the `touched` tiles anew, and adds their change to the sums.
    #[inline(always)]
    fn mix<L: Lanes>(&mut self, network: &Network, touched: &Touched) {
        if self.tiles.len() < self.top().tiles + touched.count {
            self.grow_tiles(touched.count);
        }
        let [.., old, new] = &mut self.frames[..=self.top] else { unreachable!() };
        let (earlier, spare) = self.tiles.split_at_mut(new.tiles);
        let (features, spare) = (&self.features[..], &mut spare[..touched.count]);
        let (mut height, mut used) = (new.tiles, new.used.clone());
        for (numbers, tiles) in
            touched.tiles.chunks(TILES_AT_ONCE).zip(spare.chunks_mut(TILES_AT_ONCE))
        {
            let mut change = [L::load(&BLANK); 2];
            for (&number, tile) in numbers.iter().zip(tiles) {
                let number = usize::from(number);
                let cells = &new.map[number * SLOTS_PER_TILE..];
                // SAFETY: the place is a cell's, from a map.
                let sums = tile.sum::<L>(|cell| unsafe { part(features, cells[cell]) });
                let before = &earlier[usize::from(old.map[own_slot(number)])];
                for (view, change) in change.iter_mut().enumerate() {
                    *change = change.add(sums[view]).sub(L::load(&before.sums[view]));
                }
                new.map[own_slot(number)] = height as u16;
                height += 1;
                used = used.start.min(number)..used.end.max(number + 1);
            }
            head::add_to_sums(&mut new.sums, change);
        }
        (new.tiles, new.used) = (height, used);
        network.mixer().mix::<L>(spare);
    }

    #[cold]
    fn grow_frames(&mut self) {
        self.frames.extend_from_within(..1);
    }

    #[cold]
    fn grow_features(&mut self) {
        self.features.resize(self.features.len() + 4 * CHANGES, BLANK);
    }

    #[cold]
    fn grow_tiles(&mut self, count: usize) {
        self.tiles.resize(self.tiles.len() + 2 * count, self.tiles[0]);
    }
}

/// The feature or the tile at a `place` in its `stack`, without a check in the network's hottest loops.
///
/// # Safety
///
/// The place must be from a map. A stack grows before a map points into it, and never shrinks. Only a
/// touched tile's own entry is no place, until it is mixed.
#[inline(always)]
unsafe fn part<T>(stack: &[T], place: u16) -> &T {
    // SAFETY: the caller vouches for the place.
    unsafe { stack.get_unchecked(usize::from(place)) }
}

#[inline(always)]
fn own_slot(tile: usize) -> usize {
    tile % Tiling::MAX_TILES * SLOTS_PER_TILE + OWN_SLOT
}
