//! Times `shisan convert` on generated files of two sizes: `cargo bench --bench records`.

mod usage;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use fastrand::Rng;

const PLAYERS: usize = 8000;
const TOURNAMENTS: usize = 3000;

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("records-bench");
    fs::create_dir_all(&folder)?;
    for games in [15_000, 150_000] {
        let (name, database) = (format!("{games} games, rif"), folder.join("games.rif"));
        write_database(&mut BufWriter::new(File::create(&database)?), games)?;
        for format in ["sgf", "psq", "jsonl"] {
            convert(&name, &database, format)?;
        }
    }
    for nodes in [100_000, 1_000_000] {
        let tree = folder.join("tree.sgf");
        write_tree(&mut BufWriter::new(File::create(&tree)?), nodes)?;
        for from in ["sgf", "lib"] {
            for to in ["lib", "sgf"] {
                let input = if from == "sgf" { &tree } else { &folder.join("tree.sgf.lib") };
                convert(&format!("{nodes} nodes, {from}"), input, to)?;
            }
        }
    }
    fs::remove_dir_all(folder)
}

/// The output goes beside the input, with the format as a further ending.
fn convert(name: &str, input: &Path, format: &str) -> io::Result<()> {
    let output = File::create(input.with_added_extension(format))?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
    command.arg("convert").arg(input).args(["--to", format]).stdout(output).stderr(Stdio::null());
    let start = Instant::now();
    let usage = usage::wait(command.spawn()?)?;
    let (megabytes, seconds) =
        (input.metadata()?.len() as f64 / 1e6, start.elapsed().as_secs_f64());
    println!("{name:>19} ({megabytes:4.1} MB) to {format:<5} {seconds:5.2} s{usage}");
    Ok(())
}

/// Black's points and white's, among which no five can arise.
fn points() -> [Vec<(u8, u8)>; 2] {
    let all = (0..15).flat_map(|x| (0..15).map(move |y| (x, y)));
    let (black, white) = all.partition(|(x, y)| (x / 2 + y) % 2 == 0);
    [black, white]
}

/// Games of 20 to 80 moves.
fn write_database(out: &mut impl Write, games: usize) -> io::Result<()> {
    let (mut rng, mut points) = (Rng::with_seed(1), points());
    writeln!(
        out,
        r#"<?xml version="1.0"?><database><rules><rule id="1" name="RIF"/></rules><players>"#
    )?;
    for id in 1..=PLAYERS {
        writeln!(out, r#"<player id="{id}" name="Spelare" surname="Å{id}" country="1"/>"#)?;
    }
    writeln!(out, "</players><tournaments>")?;
    for id in 1..=TOURNAMENTS {
        writeln!(out, r#"<tournament id="{id}" name="Cup {id}" start="2020-01-02" rule="1"/>"#)?;
    }
    writeln!(out, "</tournaments><games>")?;
    for id in 1..=games {
        let [black, white, event] =
            [PLAYERS, PLAYERS, TOURNAMENTS].map(|count| rng.usize(1..=count));
        write!(out, r#"<game id="{id}" tournament="{event}" round="3" rule="1" black="{black}" "#)?;
        write!(out, r#"white="{white}" bresult="0.5" alt="i8" swap="R"><move>"#)?;
        points.iter_mut().for_each(|own| rng.shuffle(own));
        for ply in 0..rng.usize(20..=80) {
            let (x, y) = points[ply % 2][ply / 2];
            write!(out, "{}{} ", char::from(b'a' + x), 15 - y)?;
        }
        writeln!(out, "</move></game>")?;
    }
    writeln!(out, "</games></database>")?;
    out.flush()
}

/// A book in which each position has up to three moves, and every tenth move a comment.
fn write_tree(out: &mut impl Write, nodes: usize) -> io::Result<()> {
    write!(out, "(;SZ[15]")?;
    write_variations(out, &points(), 0, nodes, &mut Rng::with_seed(1))?;
    writeln!(out, ")")?;
    out.flush()
}

fn write_variations(
    out: &mut impl Write,
    points: &[Vec<(u8, u8)>; 2],
    ply: usize,
    nodes: usize,
    rng: &mut Rng,
) -> io::Result<()> {
    for branch in 0..nodes.min(3) {
        let (x, y) = points[ply % 2][ply / 2 * 3 + branch];
        write!(out, "(;{}[{}{}]", ["B", "W"][ply % 2], char::from(b'a' + x), char::from(b'a' + y))?;
        if rng.u8(..10) == 0 {
            write!(out, "C[黑必胜]")?;
        }
        write_variations(out, points, ply + 1, (nodes + 2 - branch) / 3 - 1, rng)?;
        write!(out, ")")?;
    }
    Ok(())
}
