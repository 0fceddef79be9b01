//! What the targets in `fuzz/` do with their bytes. Any input may be refused, and none may panic
//! or hang. What is accepted gets used, since a fault of a reader often shows only then.

use std::path::PathBuf;
use std::{env, fs, process};

use crate::engine::Engine;
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{CELL_BIAS, Row};
use crate::engine::search::{Limits, Stop};
use crate::game::{Position, Rule, Size};
use crate::study::proof::Proof;
use crate::study::record::{self, Defaults, Format, Record, Writer, list};
use crate::study::solver::{self, Budget, Method, Resources};
use crate::toolbox::arena::report::{Page, ResultFolders};
use crate::toolbox::book::{Adder, Book, Scope, TreeFormat};

const NODES: u64 = 300;

/// A session of the engine's protocol.
pub fn protocol(bytes: &[u8]) {
    crate::protocol::fuzzing::serve(bytes, NODES);
}

/// The sound games of a file.
fn read(bytes: &[u8], size: Size) -> Vec<Record> {
    let defaults = Defaults { rule: Rule::Freestyle, size };
    record::open(bytes, None)
        .map_or(Vec::new(), |mut source| source.games(defaults).flatten().collect())
}

/// A file of games in any format. What we write of it reads back with the same stones.
pub fn records(bytes: &[u8]) {
    let _ = list::read_position(&String::from_utf8_lossy(bytes), Size::default());
    for record in read(bytes, Size::default()) {
        let (line, size) = (record.main_line(), record.header.size);
        let _ = line.position(record.header.rule().unwrap_or(Rule::Freestyle));
        assert!(record.imposed_moves() <= line.moves.len());
        record.tree.main_line().for_each(|id| drop(record.tree[id].personal_comment()));
        for format in [Format::Pos, Format::Psq, Format::Sgf, Format::Lib, Format::Jsonl] {
            let mut writer = Writer::new(format, Some(record::Encoding::UTF_8));
            let Ok(text) = writer.write(&record) else { continue };
            let again = read(
                &[text.as_bytes(), &writer.end().expect("UTF-8 holds any text")].concat(),
                size,
            );
            // An empty line of a list is no game, and SGF refuses a lone line that is illegal.
            if text == "\n" || (format == Format::Sgf && line.check().is_err()) {
                continue;
            }
            assert_eq!(again.len(), 1, "{text}");
            if let Some(result) = again[0].header.result().filter(|_| format == Format::Psq) {
                let is_known = [record.header.result(), again[0].outcome()].contains(&Some(result));
                assert!(is_known, "{text}");
            }
            let points = again[0].main_line().points();
            match format {
                Format::Sgf => assert_eq!(points, line.points(), "{text}"),
                // Stones that were set up come first, and merged variations may go on further.
                Format::Lib => {
                    assert!(points[record.set_up.concat().len()..].starts_with(&line.points()))
                }
                _ => assert_eq!(points, line.plain().expect("it was written").points(), "{text}"),
            }
        }
    }
}

/// The nodes of a RenLib library, after its header.
pub fn libraries(bytes: &[u8]) {
    records(&[b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], bytes].concat());
}

/// The lists of a RenjuNet database.
pub fn databases(bytes: &[u8]) {
    records(&[b"<database>", bytes, b"</database>"].concat());
}

/// A `.db` of Yixin or Rapfi. What a book takes of it can be exported.
pub fn yixin(bytes: &[u8]) {
    let book = Book::temporary().expect("a temporary book");
    let mut adder = Adder::new(&book);
    let _ = adder.add_database(bytes, None);
    adder.finish().expect("a sound book");
    let scopes =
        Vec::from_iter(book.variants().expect("a sound book").into_iter().map(Scope::Whole));
    book.to_database(&scopes, record::Encoding::UTF_8).expect("a small book");
    for (scope, format) in
        scopes.iter().flat_map(|s| [(s, TreeFormat::Sgf), (s, TreeFormat::Library)])
    {
        book.to_records(scope, format).expect("a small book");
    }
}

/// A list of openings. Each that is accepted can be played on.
pub fn openings(bytes: &[u8]) {
    for (rule, width, height) in [(Rule::Renju, 15, 15), (Rule::Caro, 32, 5)] {
        let size = Size::new(width, height).expect("a valid size");
        let openings = record::open(bytes, None)
            .ok()
            .and_then(|mut source| source.games(Defaults { rule, size }).openings().ok());
        for opening in openings.unwrap_or_default() {
            let mut position = Position::new(rule, size);
            opening.iter().for_each(|&point| position.play(point).expect("a legal move"));
            assert_eq!(position.outcome(), None);
        }
    }
}

/// Self-play data in either format.
pub fn selfplay(bytes: &[u8]) {
    // Mutation alone would seldom get past a game's checksum.
    let (length, checksum) = (bytes.len() as u16, crc32fast::hash(bytes));
    let one_game =
        [b"SHISANG\x01", &length.to_le_bytes()[..], bytes, &checksum.to_le_bytes()].concat();
    [bytes, &one_game].into_iter().for_each(records);
    [bytes, &one_game].into_iter().for_each(crate::toolbox::training::learner::fuzzing::read);
}

/// A network file, and a network whose head has these bytes for weights.
pub fn networks(bytes: &[u8]) {
    let _ = Network::from_bytes(bytes);
    let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).cycle();
    let mut rows = Network::embedded().rows().to_vec();
    rows[CELL_BIAS.start..].fill_with(|| Row([(); _].map(|()| weights.next().unwrap_or(0))));
    let mut engine = Engine::with_network(Network::from_rows(rows.into_iter()));
    let game = list::read_line("h8i9h9h10j8g11i8", Size::default()).expect("a game");
    let position = game.main_line().position(Rule::Renju).expect("a legal game");
    let limits = Limits { nodes: Some(NODES), ..Limits::default() };
    engine.search(&position, &limits, &Stop::default(), |_| {}).expect("a move");
}

/// A file of proofs. What the solver proves in their positions passes the checker.
pub fn proofs(bytes: &[u8]) {
    for proof in Proof::read(bytes).unwrap_or_default() {
        let _ =
            (proof.check(&Stop::default()), proof.main_line(), proof.to_sgf(), proof.to_bytes());
        let resources = Resources {
            budget: Budget::nodes(NODES),
            is_cancelled: &|| false,
            network: &Network::embedded(),
        };
        if let Some(found) = solver::solve(proof.position(), Method::Vcf, resources).verdict.proof()
        {
            assert_eq!(found.check(&Stop::default()), crate::study::proof::Check::Valid);
        }
    }
}

/// A request of the board's page: a route, a line end and a body.
pub fn requests(bytes: &[u8]) {
    let (route, body) = split(bytes, b'\n');
    crate::toolbox::web::fuzzing::answer(&String::from_utf8_lossy(route), body);
}

/// The folder of a match: `match.json`, a zero byte and `games.sgf`.
pub fn results(bytes: &[u8]) {
    let folder: PathBuf = env::temp_dir().join(format!("shisan-fuzz-{}", process::id()));
    let (manifest, games) = split(bytes, 0);
    fs::create_dir_all(&folder).expect("a folder");
    for (name, content) in [("match.json", manifest), ("games.sgf", games)] {
        fs::write(folder.join(name), content).expect("a file");
    }
    let page =
        Page::read(ResultFolders::new(std::slice::from_ref(&folder))).and_then(|page| page.html());
    fs::remove_dir_all(folder).expect("our own folder");
    assert!(page.is_err() || page.is_ok_and(|html| html.starts_with(Page::START)));
}

fn split(bytes: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == separator);
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

/// Each input that ever made a target fail is among its seeds.
#[test]
fn no_seed_fails_its_target() {
    let targets = [
        ("protocol", protocol as fn(&[u8])),
        ("records", records),
        ("libraries", libraries),
        ("databases", databases),
        ("yixin", yixin),
        ("openings", openings),
        ("selfplay", selfplay),
        ("networks", networks),
        ("proofs", proofs),
        ("requests", requests),
        ("results", results),
    ];
    for (name, target) in targets {
        let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/seeds").join(name);
        for seed in fs::read_dir(folder).unwrap() {
            let (path, bytes) = seed.map(|seed| (seed.path(), fs::read(seed.path()))).unwrap();
            let bytes = bytes.unwrap();
            assert!(std::panic::catch_unwind(|| target(&bytes)).is_ok(), "{}", path.display());
        }
    }
}

/// A little fuzzing that needs no tool: the seeds, with parts replaced by those of others.
#[test]
fn no_mix_of_record_seeds_fails() {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/seeds/records");
    let seeds = fs::read_dir(folder).unwrap().map(|seed| fs::read(seed.unwrap().path()).unwrap());
    let mut seeds: Vec<Vec<u8>> = seeds.collect();
    seeds.sort();
    let mut rng = fastrand::Rng::with_seed(0);
    let part = |bytes: &[u8], rng: &mut fastrand::Rng| {
        let start = rng.usize(..=bytes.len());
        start..bytes.len().min(start + rng.usize(..12))
    };
    for _ in 0..5000 {
        let mut bytes = rng.choice(&seeds).unwrap().clone();
        for _ in 0..rng.usize(1..5) {
            let (at, other) = (part(&bytes, &mut rng), rng.choice(&seeds).unwrap());
            match rng.u8(..8) {
                0 => bytes.truncate(at.start),
                1..4 => bytes.iter_mut().skip(at.start).take(1).for_each(|byte| *byte = rng.u8(..)),
                _ => drop(bytes.splice(at, other[part(other, &mut rng)].iter().copied())),
            }
        }
        let is_sound = std::panic::catch_unwind(|| records(&bytes)).is_ok();
        assert!(is_sound, "{}", bytes.escape_ascii());
    }
}
