//! The engine's size, and how soon a new process answers: `cargo bench --bench start`.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-shisan");
const LAUNCHES: usize = 50;

/// The time from launching the engine to its `OK`, and to a move with next to no search.
fn launch() -> io::Result<[Duration; 2]> {
    let start = Instant::now();
    let mut engine = Command::new(ENGINE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = engine.stdin.take().expect("a pipe");
    let lines = BufReader::new(engine.stdout.take().expect("a pipe")).lines();
    let mut answers = lines.map_while(Result::ok).filter(|line| !line.starts_with("MESSAGE"));
    input.write_all(b"START 20\n")?;
    assert_eq!(answers.next().as_deref(), Some("OK"));
    let started = start.elapsed();
    input.write_all(b"INFO max_node 1\nTURN 9,9\n")?;
    assert!(answers.next().is_some_and(|answer| answer.contains(',')));
    let moved = start.elapsed();
    drop(input);
    engine.wait()?;
    Ok([started, moved])
}

fn main() -> io::Result<()> {
    println!("size: {:.1} MB", Path::new(ENGINE).metadata()?.len() as f64 / 1e6);
    let mut launches = (0..LAUNCHES).map(|_| launch()).collect::<io::Result<Vec<_>>>()?;
    for (index, name) in ["START", "first move"].into_iter().enumerate() {
        launches.sort_by_key(|times| times[index]);
        let [median, slowest] = [LAUNCHES / 2, LAUNCHES - 1].map(|rank| launches[rank][index]);
        println!("{name}: {median:.1?}, at most {slowest:.1?}");
    }
    Ok(())
}
