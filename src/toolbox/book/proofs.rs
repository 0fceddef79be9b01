//! What the book and the prover tell each other.

use ahash::AHashSet;

use super::key::{Diagram, Key, key_of};
use super::store::Store;
use super::{Book, Evaluation, Result, Source};
use crate::game::{Point, Position, Score};
use crate::study::proof::{Answer, Attacks};
use crate::study::prover::Prover;

/// A move that the book scores this high, about 95%, is worth trying for a proof.
const PROMISING_POINTS: i32 = 600;

impl Book {
    /// The moves that the book takes to win, or nearly so, the best first.
    pub fn winning_moves(&self, position: &Position) -> Result<Vec<Point>> {
        let mut moves = self.page(position)?.moves;
        moves.retain(|next| {
            let shown = next.of(super::Facts::evaluation);
            shown.is_some_and(|shown| shown.score >= Score::estimate(PROMISING_POINTS))
        });
        Ok(moves.into_iter().map(|next| next.point).collect())
    }

    /// Stores what `prover` has proven of its own position, and of those that the book has. With
    /// each go its winning move, and the later positions that the book has or that need a quiet move.
    pub fn add_proofs(&self, prover: &Prover) -> Result<()> {
        let (root, winner) = (prover.position(), prover.winner());
        let loss = prover.proof().filter(|_| root.to_move() != winner).map(|proof| proof.plies());
        prover.with_wins(|attacks, wins| {
            self.write(|store| {
                let mut walk = Walk { store, attacks, seen: AHashSet::new(), changed: Vec::new() };
                for (position, answer) in wins {
                    let is_after_root = position.moves().len() == root.moves().len() + 1
                        && position.moves().starts_with(root.moves());
                    let is_wanted =
                        position == root || (is_after_root && !attacks.extent(answer).is_forcing());
                    if is_wanted || store.get(&key_of(&position))?.is_some() {
                        walk.win(position, answer)?;
                    }
                }
                if let Some(plies) = loss {
                    let result = Evaluation::new(Score::loss_in(plies), Source::Solver);
                    walk.changed.extend(store.record_proof(&root, result, None)?);
                }
                store.back_up(walk.changed)
            })
        })
    }
}

struct Walk<'a> {
    store: Store<'a>,
    attacks: &'a Attacks,
    seen: AHashSet<Key>,
    changed: Vec<Key>,
}

impl Walk<'_> {
    /// The attacker is to move, and wins by `answer`.
    fn win(&mut self, mut position: Position, answer: Answer) -> Result<()> {
        let attack = self.attacks.get(answer);
        if !self.seen.insert(key_of(&position)) {
            return Ok(());
        }
        let plies = usize::from(self.attacks.extent(answer).plies).min(position.moves_left());
        let result = Evaluation::new(Score::win_in(plies), Source::Solver);
        self.changed.extend(self.store.record_proof(&position, result, Some(attack.point))?);
        position.play(attack.point)?;
        let mut diagram = Diagram::of(&position);
        let known = AHashSet::from_iter(self.store.successors(&diagram.key())?);
        for point in position.legal_moves() {
            let Some(answer) = attack.answer(Some(point)) else { continue };
            let is_quiet =
                attack.default != Some(answer) && !self.attacks.extent(answer).is_forcing();
            let mut next = position.clone();
            if (is_quiet || (!known.is_empty() && known.contains(&diagram.key_after(Some(point))?)))
                && next.play(point).is_ok()
                && next.outcome().is_none()
            {
                self.win(next, answer)?;
            }
        }
        Ok(())
    }
}

#[test]
fn a_claimed_win_is_tried_first_and_becomes_proven() {
    use crate::{Budget, Color, Engine, Stop};

    let (book, at) = (Book::temporary().unwrap(), |moves: &str| moves.parse::<Position>().unwrap());
    // The book has one of the defences to the quiet move i10.
    let (start, claimed) = (at("h8 h9 i9 a1"), at("h8 h9 i9 a1 i10"));
    let deeper = at("h8 h9 i9 a1 i10 j9");
    for (position, mark) in [(&claimed, 'w'), (&deeper, 'l')] {
        book.set_mark(position, Some(mark)).unwrap();
    }
    let moves = book.winning_moves(&start).unwrap();
    assert_eq!(moves, claimed.moves()[4..]);

    let mut prover = Prover::new(&start, Color::Black).unwrap();
    let root = start.clone();
    prover.set_guide(
        move |position| if *position == root { moves.clone() } else { Vec::new() },
        false,
    );
    let progress = prover.run(&Engine::new(), Budget::default(), &Stop::default());
    assert_eq!(progress.attack.as_ref(), claimed.moves().last());
    book.add_proofs(&prover).unwrap();
    for (position, result) in [(start, "win"), (claimed, "loss"), (deeper, "win")] {
        let known = book.facts(&position).unwrap().unwrap().evaluation().unwrap();
        assert_eq!((known.is_proven(), known.result()), (true, Some(result)), "{position}");
    }
}
