//! Random work on a crowded board, against exhaustive minimax.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fastrand::Rng;

use super::super::entry::Entry;
use super::super::key::Key;
use super::exchange::{from_database, to_sgf};
use super::*;
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::game::{Color, Outcome, Score, Stone};
use crate::study::record::{Encoding, GameResult, Note, Record};

const EMPTY_POINTS: usize = 8;
const SEEDS: u64 = 6;
const STEPS: usize = 30;

type Entries = BTreeMap<Key, Entry>;

fn entries(book: &Book) -> Entries {
    let mut entries = Entries::new();
    let keep = |key: &[u8], entry| {
        entries.insert(key.into(), entry);
        Ok(())
    };
    book.read(|store| store.for_each(&[], keep)).unwrap();
    entries
}

fn position(key: &Key) -> Position {
    Diagram::from_key(key).unwrap().position()
}

fn is_foul(position: &Position) -> bool {
    matches!(position.outcome(), Some(Outcome::Foul(_)))
}

/// The positions after every move, fouls included.
fn successors(position: &Position) -> Vec<Position> {
    let points = position.size().points().filter(|_| position.standing_five().is_none());
    points.filter_map(|point| position.with_stones(&[point]).ok()).collect()
}

/// A board with few empty points, and in renju a foul within the next moves.
fn crowded(rule: Rule, random: &mut Rng) -> Position {
    let size = Size::square(7).unwrap();
    loop {
        let mut points = Vec::from_iter(size.points());
        random.shuffle(&mut points);
        let mut color = || Stone::Of(Color::BOTH[usize::from(random.u8(..9) < 4)]);
        let stones = Vec::from_iter(points[EMPTY_POINTS..].iter().map(|&point| (point, color())));
        let root = Position::set_up(rule, size, stones, Color::Black).unwrap();
        let next = successors(&root);
        let has_foul = || {
            let replies = next.iter().flat_map(successors);
            replies.flat_map(|reply| successors(&reply)).any(|third| is_foul(&third))
        };
        let is_quiet = |position: &Position| {
            let is_five = |own: &Position| own.outcome().is_some() && !is_foul(own);
            position.standing_five().is_none() && !successors(position).iter().any(is_five)
        };
        if is_quiet(&root) && is_quiet(&root.passed()) && (rule != Rule::Renju || has_foul()) {
            return root;
        }
    }
}

struct World {
    random: Rng,
    root: Position,
    engine: [Engine; 1],
    truths: HashMap<Key, Score>,
    texts: usize,
}

impl World {
    fn new(rule: Rule, seed: u64) -> World {
        let mut random = Rng::with_seed(seed);
        let root = crowded(rule, &mut random);
        World { random, root, engine: [Engine::new()], truths: HashMap::new(), texts: 0 }
    }

    fn minimax(&mut self, position: &Position) -> Score {
        if is_foul(position) {
            return Score::win_in(0);
        }
        if position.standing_five().is_some() {
            return Score::loss_in(0);
        }
        if let Some(&truth) = self.truths.get(&key_of(position)) {
            return truth;
        }
        let scores = successors(position).into_iter().map(|next| -self.minimax(&next).delayed(1));
        let truth = scores.max().unwrap_or(Score::DRAW);
        self.truths.insert(key_of(position), truth);
        truth
    }

    /// Up to `moves` from the root, of which the last may end the game.
    fn walk(&mut self, moves: usize) -> Position {
        let mut position = self.root.clone();
        for _ in 0..moves {
            position = self.random.choice(successors(&position)).unwrap_or(position);
        }
        position
    }

    fn open_position(&mut self) -> Position {
        loop {
            let moves = self.random.usize(..4);
            let position = self.walk(moves);
            if position.outcome().is_none() {
                return position;
            }
        }
    }

    fn text(&mut self) -> String {
        self.texts += 1;
        format!("note {}.", self.texts)
    }

    /// A game, or a line with a comment and a claim that is as likely false as true.
    fn file(&mut self) -> (String, Option<(Key, String)>) {
        if self.random.bool() {
            let moves = self.random.usize(1..=EMPTY_POINTS);
            let mut record = Record::of(&self.walk(moves));
            record.header.set_result(record.header.result().or(Some(GameResult::Draw)));
            record.header.players[0] = self.random.choice(["", "Ann", "Bo"]).unwrap().into();
            return (record.to_sgf(), None);
        }
        let (moves, text) = (self.random.usize(1..5), self.text());
        let position = self.walk(moves);
        let mut record = Record::of(&position);
        record.header.properties.push(("XB".into(), "2".into()));
        let line = Vec::from_iter(record.tree.main_line());
        record.tree[line[line.len() - 1]].add_comment(&text);
        let claim = self.random.choice(["W", "L", "v900", "12%"]).unwrap().to_owned();
        let last = position.moves()[position.moves().len() - 1];
        record.tree[line[line.len() - 2]].notes.push(Note::Label(last, claim));
        (record.to_sgf(), Some((key_of(&position), text)))
    }

    fn grow(&mut self, book: Book) -> Book {
        let (book, root, stop) =
            (SharedBook::new(book, 0, drop), self.open_position(), Stop::default());
        let (nodes, mut left) = (1000 << self.random.u8(..4), self.random.u8(1..8));
        let grower = Grower { book: &book, root: &root, nodes, deadline: None, stop: &stop };
        let count = || {
            left = left.saturating_sub(1);
            (left == 0).then(|| stop.raise());
        };
        grower.run(&mut self.engine, count).unwrap();
        std::mem::replace(&mut book.lock(), Book::temporary().unwrap())
    }

    /// Checks every position, and returns how many are proven and not yet over.
    fn check(&mut self, book: &Book) -> usize {
        let (stored, mut proven) = (entries(book), 0);
        for (key, entry) in &stored {
            let (position, analysis) = (position(key), entry.analysis());
            let (page, value) = (book.page(&position).unwrap(), analysis.value());
            let legal = successors(&position).into_iter().filter(|next| !is_foul(next));
            let expected = BTreeSet::from_iter(legal.map(|next| key_of(&next)));
            let listed = page.moves.iter().filter(|next| next.facts.is_some());
            let listed = listed.map(|next| key_of(&position.with_stones(&[next.point]).unwrap()));
            assert!(
                expected
                    .iter()
                    .filter(|key| stored.contains_key(*key))
                    .eq(&BTreeSet::from_iter(listed))
            );

            let moves = Vec::from_iter(page.moves.iter().filter_map(|next| next.of(Facts::value)));
            let wins = || moves.iter().filter(|next| next.score.is_win());
            assert!(wins().next().is_none() || value.is_some_and(|own| own.score.is_win()));
            assert!(
                !wins().any(|next| next.is_proven()) || value.is_some_and(Evaluation::is_proven)
            );
            let Some(value) = value else { continue };
            assert!(!value.is_claim());
            let own = [analysis.result, analysis.estimate, analysis.rest].into_iter().flatten();
            assert!(own.chain(moves.iter().copied()).any(|known| known.score == value.score));
            if analysis.result.is_none() && !value.score.is_win() {
                let is_deep = |next: &&Evaluation| {
                    analysis.estimate.is_none_or(|own| next.measures_up_to(own))
                };
                assert!(moves.iter().filter(is_deep).all(|next| next.score <= value.score));
                assert!(!value.score.is_loss() || moves.iter().all(|next| next.score.is_loss()));
            }
            if value.is_proven() {
                let truth = self.minimax(&position);
                assert_eq!(value.score.cmp(&Score::DRAW), truth.cmp(&Score::DRAW), "{position:?}");
                assert!(value.score.plies() >= truth.plies(), "{value:?} {truth} {position:?}");
                proven += usize::from(position.standing_five().is_none() && truth.is_forced());
            }
        }
        book.write(|store| store.back_up_all()).unwrap();
        assert!(entries(book) == stored, "a change did not reach every position");
        proven
    }
}

/// The positions that must outlast deleting all that follows `root`.
fn spared(stored: &Entries, root: &Position) -> BTreeSet<Key> {
    let reach = |mut pending: Vec<Key>, with_fouls: bool| {
        let mut reached = BTreeSet::new();
        while let Some(from) = pending.pop() {
            let next =
                successors(&position(&from)).into_iter().filter(|own| with_fouls || !is_foul(own));
            let next = next
                .map(|own| key_of(&own))
                .filter(|own| stored.contains_key(own) && *own != key_of(root));
            pending.extend(next.filter(|own| reached.insert(own.clone())));
        }
        reached
    };
    let below = reach(vec![key_of(root)], true);
    let outside = Vec::from_iter(stored.keys().filter(|key| !below.contains(*key)).cloned());
    let others = outside.iter().filter(|own| **own != key_of(root)).cloned().collect();
    reach(others, false).into_iter().chain(outside).collect()
}

fn work_at_random(rule: Rule) {
    let mut proven = 0;
    for seed in 0..SEEDS {
        let (mut world, mut book) = (World::new(rule, seed), Book::temporary().unwrap());
        let mut notes = Vec::<(Key, String)>::new();
        for _ in 0..STEPS {
            let position = world.open_position();
            match world.random.u8(..12) {
                0..3 => {
                    let (file, note) = world.file();
                    add(&book, file);
                    book.check_claims(entries(&book).into_keys().collect()).unwrap();
                    notes.extend(note);
                }
                3..6 => book = world.grow(book),
                6 => {
                    let (file, note) = world.file();
                    merge(&world.grow(book_of(file)), &book).unwrap();
                    notes.extend(note);
                }
                7 => {
                    let spared = spared(&entries(&book), &position);
                    book.prune(&position, |_| true, false).unwrap();
                    notes.retain(|(key, _)| spared.contains(key));
                }
                8 => {
                    book.delete(&position).unwrap();
                    notes.retain(|note| note.0 != key_of(&position));
                }
                9 => {
                    notes.retain(|note| note.0 != key_of(&position));
                    notes.push((key_of(&position), world.text()));
                    book.set_comment(&position, &notes[notes.len() - 1].1).unwrap();
                }
                10 => book
                    .set_mark(&position, world.random.choice("wlx!".chars().collect::<Vec<_>>()))
                    .unwrap(),
                _ => book
                    .set_score(&position, Score::estimate(world.random.i32(-500..500)), 9)
                    .unwrap(),
            }
            proven += world.check(&book);
            let stored = entries(&book);
            for (key, text) in &notes {
                assert!(stored[key].notes().comment.contains(text), "seed {seed}: {text} is lost");
            }
        }
        check_exports(&book, Variant::of(&world.root));
    }
    assert!(proven > 100, "only {proven} proofs were checked");
}

fn check_exports(book: &Book, variant: Variant) {
    let (scope, mut stored) = (Scope::Whole(variant), entries(book));
    let view = |entries: &Entries, read: &dyn Fn(&Entry, usize) -> String| {
        let row = |(key, entry): (&Key, &Entry)| {
            let (notes, empty_points) = (entry.notes(), position(key).moves_left());
            (
                key.clone(),
                notes.comment.clone(),
                notes.labels.clone(),
                notes.mark,
                read(entry, empty_points),
            )
        };
        Vec::from_iter(entries.iter().map(row))
    };
    let same = |a: Vec<_>, b: Vec<_>| {
        a.iter().zip(&b).for_each(|(a, b)| assert_eq!(a, b));
        assert_eq!(a.len(), b.len());
    };
    let score = |entry: &Entry, empty| {
        format!("{:?}", entry.analysis().shown(empty).map(|own| (own.score, own.source)))
    };
    let sgf = to_sgf(book, &scope);
    same(view(&entries(&book_of(&sgf)), &score), view(&stored, &score));
    let database = book.to_database(&[scope], Encoding::UTF_8).unwrap().bytes;
    let caption = |entry: &Entry, empty| YixinRecord::of(entry, empty).result.into_iter().collect();
    same(view(&entries(&from_database(&database)), &caption), view(&stored, &caption));

    // An export that comes back changes nothing that is shown.
    add(book, &sgf);
    stored.iter_mut().for_each(|(_, entry)| entry.tidy());
    same(view(&entries(book), &score), view(&stored, &score));
}

#[test]
fn random_work_keeps_a_freestyle_book_sound() {
    work_at_random(Rule::Freestyle);
}

#[test]
fn random_work_keeps_a_renju_book_sound() {
    work_at_random(Rule::Renju);
}

#[test]
fn the_order_makes_no_difference_to_games_and_proofs() {
    let mut proofs = 0;
    for (rule, seed) in
        (0..2 * SEEDS).map(|seed| ([Rule::Freestyle, Rule::Renju][seed as usize % 2], seed))
    {
        let mut world = World::new(rule, 100 + seed);
        let mut files = Vec::from_iter((0..12).map(|_| world.file().0));
        files.extend_from_within(..4);
        let mut parts = Vec::from_iter(files.into_iter().map(|file| (file, None)));
        parts.extend((0..5).map(|_| (String::new(), Some(world.grow(Book::temporary().unwrap())))));
        let outcomes = [(); 3].map(|()| {
            let book = Book::temporary().unwrap();
            world.random.shuffle(&mut parts);
            for (file, grown) in &parts {
                match grown {
                    Some(grown) => merge(grown, &book).unwrap(),
                    None => drop(add(&book, file)),
                }
            }
            proofs += world.check(&book);
            let proof = |entry: &Entry| entry.analysis().value().filter(|own| own.is_proven());
            Vec::from_iter(
                entries(&book).into_iter().map(|(key, own)| (key, own.games, proof(&own))),
            )
        });
        assert!(outcomes[0] == outcomes[1] && outcomes[1] == outcomes[2], "seed {seed}");
    }
    assert!(proofs > 20, "only {proofs} proofs were compared");
}
