//! A Gomocup engine with habits to order. It is this test program, run again for the one
//! ignored test below, so it needs no build of its own and works on every system.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

const ARGUMENTS: [&str; 4] = ["--exact", "mock::engine", "--ignored", "--nocapture"];

/// The command of an engine with these habits, which the test harness takes for filters.
pub fn command(habits: &str) -> String {
    format!("\"{}\" {} {habits}", env::current_exe().unwrap().display(), ARGUMENTS.join(" "))
}

/// The value of the habit `name=value`; empty for a bare `name`.
fn habit(name: &str) -> Option<String> {
    env::args().find_map(|argument| {
        let (key, value) = argument.split_once('=').unwrap_or((&argument, ""));
        (key == name).then(|| value.to_owned())
    })
}

fn has(name: &str) -> bool {
    habit(name).is_some()
}

fn append(path: &str, line: &str) {
    let mut file = File::options().create(true).append(true).open(path).unwrap();
    file.write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// Longer than any test waits, yet a failed test leaves nothing behind for ever.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}

#[derive(Default)]
struct Mock {
    width: usize,
    height: usize,
    stones: HashSet<String>,
    games: usize,
    answers: usize,
}

impl Mock {
    fn start(&mut self, size: &str) {
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        let (width, height) = (width.parse().unwrap(), height.parse().unwrap());
        *self = Mock { width, height, games: self.games + 1, ..Mock::default() };
        if has("one-game") && self.games > 1 {
            process::exit(0);
        }
        self.save(if self.games == 1 { "saves-at-start" } else { "saves-at-restart" });
        if let Some(milliseconds) = habit("loads").filter(|_| self.games == 1) {
            thread::sleep(Duration::from_millis(milliseconds.parse().unwrap()));
        }
        println!("{}", if has("refuse") { "ERROR unsupported size" } else { "OK" });
    }

    /// Rewrites the file that this habit names, as an engine that learns rewrites its book.
    fn save(&self, moment: &str) {
        habit(moment).inspect(|path| {
            std::fs::write(path, format!("{} {}", self.games, process::id())).unwrap()
        });
    }

    /// The first empty point, which makes five in five moves; or, if weak, every other point
    /// from the far end. If varied, it begins further on in each game.
    fn choose(&self) -> String {
        let area = self.width * self.height;
        let order = |step| if has("weak") { area - 1 - 2 * step % area } else { step };
        let point = |index| format!("{},{}", index % self.width, index / self.width);
        (if has("varied") { self.games } else { 0 }..area)
            .map(order)
            .map(point)
            .find(|point| !self.stones.contains(point))
            .unwrap()
    }

    fn answer(&mut self) {
        if let Some(path) = habit("gate").filter(|_| self.games > 2) {
            while Path::new(&path).exists() {
                thread::sleep(Duration::from_millis(5));
            }
        }
        if let Some(milliseconds) = habit("slow").or(habit("hiccup").filter(|_| self.answers == 0))
        {
            thread::sleep(Duration::from_millis(milliseconds.parse().unwrap()));
        }
        if let Some(path) = habit("deserts") {
            start_child(&path, io::stdout().into());
            process::exit(3);
        }
        if has("crash") || habit("needs").is_some_and(|path| !Path::new(&path).exists()) {
            eprintln!("out of [cheese]");
            process::exit(3);
        }
        if has("hang") {
            hang();
        }
        if let Some(text) = habit("flood") {
            let text = text.replace('|', "\n").repeat(1000);
            while io::stdout().write_all(text.as_bytes()).is_ok() {}
        }
        if has("chatty") {
            eprintln!("{}", "noise ".repeat(20_000));
            let remarks = b"MESSAGE \xff\r\n\r\nDEBUG 1,1\rUNKNOWN key\nINFO DEPTH 3\n ";
            io::stdout().write_all(remarks).unwrap();
        }
        habit("score").inspect(|score| println!("MESSAGE depth 7-9 ev {score}"));
        let script = habit("say").unwrap_or_default().replace('|', "\n");
        let scripted = script.split_terminator('/').nth(self.answers).map(str::to_owned);
        let scripted = scripted.filter(|_| !has("chooses") || self.stones.is_empty());
        let answer = scripted.unwrap_or_else(|| self.choose());
        io::stdout().write_all(format!("{answer}\n").as_bytes()).unwrap();
        if let Some(text) = habit("afterthought") {
            thread::sleep(Duration::from_millis(20));
            io::stdout().write_all(format!("{text}\n").as_bytes()).unwrap();
        }
        self.stones.insert(answer);
        self.answers += 1;
    }
}

#[test]
#[ignore = "not a test: the other tests run it as an engine"]
fn engine() {
    if !has("mock::engine") {
        return;
    }
    if has("child") {
        hang();
    }
    // This ends the harness's own line, which passes for a banner.
    println!();
    let mut mock = Mock::default();
    for line in io::stdin().lines().map(Result::unwrap) {
        habit("log").inspect(|path| append(path, &line));
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("START" | "RECTSTART", _) if has("mute") => {}
            ("START" | "RECTSTART", size) => {
                habit("family").inspect(|path| start_child(path, process::Stdio::null()));
                mock.start(size);
            }
            ("TURN", point) => {
                mock.stones.insert(point.to_owned());
                mock.answer();
            }
            ("BEGIN" | "DONE", _) => mock.answer(),
            ("PLAY", point) => println!("{point}"),
            ("END", _) if !has("stubborn") => {
                mock.save("saves-at-end");
                process::exit(0);
            }
            (stone, "") if stone.contains(',') => {
                mock.stones.insert(stone.split(',').take(2).collect::<Vec<_>>().join(","));
            }
            _ => {}
        }
    }
    if has("stubborn") {
        hang();
    }
}

/// Starts a silent process that holds `pipe` and never ends by itself, and lists its id and ours
/// in a file.
#[expect(clippy::zombie_processes, reason = "the manager must end it")]
fn start_child(path: &str, pipe: process::Stdio) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(ARGUMENTS).arg("child").stdout(process::Stdio::null()).stderr(pipe);
    let child = command.spawn().unwrap();
    append(path, &format!("{}\n{}", process::id(), child.id()));
}
