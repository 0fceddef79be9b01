//! Times `shisan book add` on 150,000 generated games, and look-ups in that book through the
//! engine's protocol and for one player: `cargo bench --bench book`.

mod usage;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use fastrand::Rng;
use rusqlite::Connection;

const GAMES: usize = 150_000;
const LOOK_UPS: usize = 10_000;
const PLAYERS: usize = 5000;
const PLAYER_LOOK_UPS: usize = 100;

/// 20 to 60 stones, with few choices at first, as people's games have. Each colour keeps to a
/// pattern of points that holds no five.
fn game(random: &mut Rng) -> Vec<(u8, u8)> {
    let mut free = [0, 1].map(|color| {
        let points = (0..15u8).flat_map(|x| (0..15u8).map(move |y| (x, y)));
        let mut own: Vec<_> = points.filter(|(x, y)| (x + 2 * y) / 2 % 2 == color).collect();
        own.sort_by_key(|(x, y)| x.abs_diff(7).max(y.abs_diff(7)));
        own
    });
    (0..random.usize(20..=60))
        .map(|number| free[number % 2].remove(random.usize(..=number)))
        .collect()
}

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("book-bench");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    let (mut random, mut asked) = (Rng::with_seed(1), Vec::new());
    let mut file = BufWriter::new(File::create(folder.join("games.rif"))?);
    writeln!(file, "<database><rules><rule id='1' name='Gomoku'/></rules><players>")?;
    for id in 0..PLAYERS {
        writeln!(file, "<player id='{id}' name='Player' surname='No{id}'/>")?;
    }
    writeln!(file, "</players><games>")?;
    for id in 0..GAMES {
        let stones = game(&mut random);
        let moves = Vec::from_iter(stones.iter().map(label)).join(" ");
        // A few play much. The first has some 4,000 games.
        let [black, white] = [(); 2].map(|()| (random.f64().powi(2) * PLAYERS as f64) as usize);
        writeln!(
            file,
            "<game id='{id}' rule='1' black='{black}' white='{white}' bresult='{}'><move>{moves}</move></game>",
            id % 2
        )?;
        asked.extend(
            (id % (GAMES / LOOK_UPS) == 0)
                .then(|| stones[..random.usize(1..stones.len())].to_vec()),
        );
    }
    writeln!(file, "</games></database>")?;
    drop(file);

    let start = Instant::now();
    let mut add = Command::new(env!("CARGO_BIN_EXE_shisan"));
    let used = usage::wait(
        add.args(["book", "add", "a.book", "games.rif"]).current_dir(&folder).spawn()?,
    )?;
    let megabytes = folder.join("a.book").metadata()?.len() / 1_000_000;
    println!("adding: {:.1} s{used}; the book takes {megabytes} MB", start.elapsed().as_secs_f64());
    println!("positions: {}", positions(&folder.join("a.book")).map_err(io::Error::other)?);
    for (query, last) in [("one", "MESSAGE DATABASE ONE -1"), ("all", "MESSAGE DATABASE DONE")] {
        look_up(&folder, &asked, query, last)?;
    }
    look_up_player(&folder, &asked[..PLAYER_LOOK_UPS])?;
    fs::remove_dir_all(folder)
}

/// Each time includes starting the program and opening the book.
fn look_up_player(folder: &Path, positions: &[Vec<(u8, u8)>]) -> io::Result<()> {
    let (start, mut most_games) = (Instant::now(), 0);
    for (stones, number) in positions.iter().zip(0..) {
        let moves = String::from_iter(stones.iter().take(number % 6).map(label));
        let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
        command.args(["book", "show", "a.book", &moves, "--json", "--player", "Player No0"]);
        let page: serde_json::Value =
            serde_json::from_slice(&command.current_dir(folder).output()?.stdout)?;
        most_games = most_games.max(page["games"].as_u64().expect("a count"));
    }
    let each = 1000.0 * start.elapsed().as_secs_f64() / positions.len() as f64;
    println!("book show --player, with {most_games} games: {each:.1} ms each");
    Ok(())
}

fn label((x, y): &(u8, u8)) -> String {
    format!("{}{}", char::from(b'a' + x), 15 - y)
}

fn positions(book: &Path) -> rusqlite::Result<u32> {
    Connection::open(book)?.query_row("SELECT count(*) FROM positions", [], |row| row.get(0))
}

/// Each answer must end in a line that starts with `last`.
fn look_up(folder: &Path, positions: &[Vec<(u8, u8)>], query: &str, last: &str) -> io::Result<()> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-shisan"));
    command
        .args(["--book", "a.book"])
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut engine = command.spawn()?;
    let mut input = engine.stdin.take().expect("a pipe");
    let mut lines = BufReader::new(engine.stdout.take().expect("a pipe")).lines();
    input.write_all(b"START 15\nINFO rule 1\n")?;
    lines.next();
    let start = Instant::now();
    for stones in positions {
        let block: String = stones.iter().map(|(x, y)| format!("{x},{y}\n")).collect();
        input.write_all(format!("yxquerydatabase{query}\n{block}done\n").as_bytes())?;
        let is_end = |line: &String| line.contains("ONE") || !line.contains("DATABASE");
        let end = lines.by_ref().map_while(Result::ok).find(is_end).unwrap_or_default();
        assert!(end.starts_with(last), "{end}");
    }
    let each = 1000.0 * start.elapsed().as_secs_f64() / positions.len() as f64;
    drop(input);
    println!("yxquerydatabase{query}: {each:.3} ms each{}", usage::wait(engine)?);
    Ok(())
}
