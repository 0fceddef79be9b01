//! The engines' programs and the files that their arguments name, watched while a match runs.
//!
//! No system says who changed a file, so the moment has to tell. An engine writes its log or its
//! book in its first game, when its second begins, or as it exits; or it adds to the file's end.
//! Any other change is someone else's, and makes it another engine.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::SystemTime;

use anyhow::{Result, bail};
use sha2::{Digest, Sha256};

use super::EngineSettings;
use super::identity::{Content, Identity, hint, possible_names};
use crate::study::mutex::lock;
use crate::toolbox::arena::process::{CommandLine, is_script};

/// The extensions of networks, which a trainer is far likelier to write than an engine, at any moment.
const NETWORKS: [&str; 7] = ["net", "nnue", "onnx", "pt", "pth", "safetensors", "weights"];

pub(super) struct EngineFiles(Mutex<State>);

struct State {
    files: Vec<Watched>,
    engines: Vec<Engine>,
    /// Files that were there at the start, and have since turned out to be written.
    unreported: Vec<PathBuf>,
}

struct Engine {
    words: Vec<String>,
    /// Whatever in its words may name a file, and that file's place among all.
    names: Vec<(String, usize)>,
    has_played: bool,
    /// How many of its processes are at a moment when they may write.
    writers: usize,
}

/// A path, whether or not a file is there yet.
struct Watched {
    path: PathBuf,
    /// Or a script. No engine writes its own.
    is_program: bool,
    /// As the match began.
    content: Option<Content>,
    length: u64,
    /// The length and time of the file when it was last looked at.
    stamp: Option<(u64, SystemTime)>,
    is_replaced: bool,
}

/// While it lasts, changes to an engine's files are the engine's own.
pub(super) struct Writing<'a> {
    files: &'a EngineFiles,
    engine: usize,
}

impl EngineFiles {
    pub(super) fn read(engines: &[EngineSettings], commands: &[CommandLine]) -> EngineFiles {
        let mut files: Vec<Watched> = Vec::new();
        let mut watch = |path: PathBuf, is_program| {
            // A link is not resolved, since it may come to point elsewhere.
            let path: PathBuf = path.components().collect();
            let index = files.iter().position(|file| file.path == path).unwrap_or(files.len());
            if index == files.len() {
                files.push(Watched::new(path));
            }
            files[index].is_program |= is_program;
            index
        };
        let engine = |(command, settings): (&CommandLine, &EngineSettings)| {
            let info = settings.info.iter().map(|line| format!("INFO {line}"));
            let words: Vec<_> = command.words().iter().cloned().chain(info).collect();
            let mut names = vec![(words[0].clone(), watch(command.program_file(), true))];
            for name in words[1..].iter().flat_map(|word| possible_names(word)) {
                names.push((name.to_owned(), watch(command.resolve(name), is_script(name))));
            }
            Engine { words, names, has_played: false, writers: 0 }
        };
        let engines = commands.iter().zip(engines).map(engine).collect();
        EngineFiles(Mutex::new(State { files, engines, unreported: Vec::new() }))
    }

    /// The engines as the match began, less the files that they have been seen to write.
    pub(super) fn identities(&self) -> Vec<Identity> {
        let state = self.review();
        let content = |(name, index): &(String, usize)| {
            Some((name.clone(), state.files[*index].content.clone()?))
        };
        let identity = |engine: &Engine| Identity {
            words: engine.words.clone(),
            files: engine.names.iter().filter_map(content).collect(),
        };
        state.engines.iter().map(identity).collect()
    }

    /// Takes a file for one that an engine writes, if it `is_written` by the engine's number, its name in
    /// the command and its path. Says whether there was one.
    pub(super) fn mark_written(&self, is_written: impl Fn(usize, &str, &Path) -> bool) -> bool {
        let State { files, engines, .. } = &mut *lock(&self.0);
        let mut is_found = false;
        for (number, engine) in engines.iter().enumerate() {
            for (name, index) in &engine.names {
                let file = &mut files[*index];
                if !file.is_program && is_written(number, name, &file.path) {
                    (file.content, file.is_replaced) = (Some(Content::Written), false);
                    is_found = true;
                }
            }
        }
        is_found
    }

    /// Takes the files as they are now, for a match that has no game yet.
    pub(super) fn read_again(&self) {
        for file in self.review().files.iter_mut().filter(|file| file.is_replaced) {
            *file = Watched { is_program: file.is_program, ..Watched::new(file.path.clone()) };
        }
    }

    pub(super) fn take_newly_written(&self) -> Vec<PathBuf> {
        std::mem::take(&mut lock(&self.0).unreported)
    }

    /// Fails if a new process would be another engine than the one that has played.
    pub(super) fn check_launch(&self, engine: usize) -> Result<()> {
        let state = self.review();
        for (name, index) in &state.engines[engine].names {
            let file = &state.files[*index];
            if file.is_replaced {
                let hint =
                    if file.is_program { String::new() } else { format!("; {}", hint(name)) };
                bail!(
                    "engine {}'s {name} has changed since the match began, so the match stops{hint}",
                    engine + 1
                );
            }
        }
        Ok(())
    }

    pub(super) fn writing(&self, engine: usize) -> Writing<'_> {
        self.review().engines[engine].writers += 1;
        Writing { files: self, engine }
    }

    /// For a game that begins before the engine has finished one.
    pub(super) fn first_game(&self, engine: usize) -> Option<Writing<'_>> {
        let has_played = lock(&self.0).engines[engine].has_played;
        (!has_played).then(|| self.writing(engine))
    }

    /// Looks for changes since the last look.
    fn review(&self) -> MutexGuard<'_, State> {
        let mut state = lock(&self.0);
        let State { files, engines, unreported } = &mut *state;
        for (index, file) in files.iter_mut().enumerate() {
            let may_be_written = || {
                let mut writers = engines.iter().filter(|engine| engine.writers > 0);
                writers.any(|engine| engine.names.iter().any(|name| name.1 == index))
            };
            if file.review(may_be_written) {
                unreported.push(file.path.clone());
            }
        }
        state
    }
}

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        let engine = &mut self.files.review().engines[self.engine];
        engine.writers -= 1;
        engine.has_played = true;
    }
}

impl Watched {
    fn new(path: PathBuf) -> Watched {
        let stamp = stamp(&path);
        let length = stamp.map_or(0, |(length, _)| length);
        let content = stamp.and_then(|_| digest(&path, length).ok());
        Watched { path, is_program: false, content, length, stamp, is_replaced: false }
    }

    /// Says whether a file that counted for the engine's identity has now turned out to be written.
    fn review(&mut self, may_be_written: impl Fn() -> bool) -> bool {
        if self.content == Some(Content::Written) {
            return false;
        }
        let now = stamp(&self.path);
        if std::mem::replace(&mut self.stamp, now) == now {
            return false;
        }
        let keeps_start = now.is_some() && digest(&self.path, self.length).ok() == self.content;
        let is_same = keeps_start && now.is_some_and(|(length, _)| length == self.length);
        let is_new = self.content.is_none();
        let is_network =
            self.path.extension().is_some_and(|own| NETWORKS.iter().any(|known| own == *known));
        let is_writable = !self.is_program && !is_network;
        if !is_same && is_writable && (is_new || keeps_start || may_be_written()) {
            (self.content, self.is_replaced) = (Some(Content::Written), false);
            return !is_new;
        }
        self.is_replaced = !is_same;
        false
    }
}

/// `None` for anything but a plain file with some content.
fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata =
        path.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Of the file's first `length` bytes.
fn digest(path: &Path, length: u64) -> io::Result<Content> {
    let (mut file, mut hasher) = (File::open(path)?.take(length), Sha256::new());
    let mut buffer = vec![0; 64 << 10];
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(Content::Sha256(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()))
}
