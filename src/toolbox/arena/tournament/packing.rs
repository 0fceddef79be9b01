//! An engine's files on their way to a cluster's workers.
//!
//! A worker has them under one folder, at the paths that they have here. So a relative name holds
//! as it is, and an absolute one gets that folder before it.

use std::collections::BTreeMap;
use std::env;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::identity::possible_names;
use crate::toolbox::arena::process::{CommandLine, is_script};

/// Stands for the worker's folder. No command can hold it.
const ROOT_MARK: &str = "\0";
/// Ray sends no more than 512 MiB at once.
const MAX_BYTES: u64 = 480_000_000;
const MAX_FILES: usize = 50_000;

/// An engine's command, folder and further INFO lines, for any worker.
#[derive(Serialize, Deserialize)]
pub(super) struct PackedEngine {
    words: Vec<String>,
    folder: String,
    info: Vec<String>,
    /// Whether its program only runs a script, and so may differ from machine to machine.
    pub(super) is_interpreted: bool,
}

impl PackedEngine {
    /// The command and the INFO lines, with the files under `root`.
    pub(super) fn unpack(&self, root: &Path) -> (CommandLine, Vec<String>) {
        let rooted = |text: &String| text.replace(ROOT_MARK, &root.to_string_lossy());
        let words = self.words.iter().map(rooted).collect();
        let command = CommandLine::new(words, rooted(&self.folder).into());
        (command, self.info.iter().map(rooted).collect())
    }
}

/// All that is to be sent.
#[derive(Default)]
pub(super) struct Package {
    /// Each file or folder, by its place under the worker's folder.
    pub(super) files: BTreeMap<PathBuf, PathBuf>,
    bytes: u64,
}

impl Package {
    /// Adds an engine's `--dir`, the folder of its script or program, and the files that its arguments
    /// name. The folder of the match's `results` stays behind.
    pub(super) fn add(
        &mut self,
        command: &CommandLine,
        info: &[String],
        results: Option<&Path>,
    ) -> Result<PackedEngine> {
        let (name, arguments) = command.words().split_first().context("an empty command")?;
        let (folder, program) = (path::absolute(command.resolve("."))?, command.program_file());
        let program = path::absolute(program)?;
        let is_sent =
            |name: &&str| folder.join(name).is_file() && !is_installed(&folder.join(name));
        let words = arguments.iter().chain(info);
        let named: Vec<_> = words.flat_map(|word| possible_names(word)).filter(is_sent).collect();
        let script = named.iter().find(|name| is_script(name)).map(|name| folder.join(name));
        let is_interpreted = script.is_some() && !is_script(name);
        let main = script.filter(|_| is_interpreted).unwrap_or(program.clone());
        let home = main.parent().filter(|_| !is_installed(&main));
        for folder in command.has_folder().then_some(&*folder).into_iter().chain(home) {
            self.add_folder(folder, results).with_context(|| {
                format!("cannot send {}; give {name} a folder of its own", folder.display())
            })?;
        }
        for path in named.iter().map(|name| folder.join(name)).chain([folder.clone()]) {
            self.add_path(&path).with_context(|| format!("cannot send {}", path.display()))?;
        }
        if !is_interpreted && home.is_some() {
            self.add_path(&program)?;
        }
        let program = match self.files.contains_key(&place_of(&program)) {
            true => marked(&program),
            false if is_installed(&program) && !name.contains('/') => name.clone(),
            false => program.to_string_lossy().into_owned(),
        };
        let mark = |word: &String| mark_absolute(word, &named);
        Ok(PackedEngine {
            words: [program].into_iter().chain(arguments.iter().map(mark)).collect(),
            folder: marked(&folder),
            info: info.iter().map(mark).collect(),
            is_interpreted,
        })
    }

    /// Hidden files may be keys or a repository, and a Python environment works only where it was made.
    fn add_folder(&mut self, folder: &Path, results: Option<&Path>) -> Result<()> {
        let stays = |entry: &DirEntry| {
            let is_results = |own| same_file::is_same_file(own, entry.path()).unwrap_or(false);
            entry.file_name().as_encoded_bytes().starts_with(b".")
                || (entry.file_type().is_dir()
                    && (entry.path().join("pyvenv.cfg").exists()
                        || results.is_some_and(is_results)))
        };
        let entries = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        for entry in entries.filter_entry(|entry| !stays(entry)) {
            match entry {
                Ok(entry) => self.add_path(entry.path())?,
                // A link that leads nowhere, or in a circle.
                Err(error) if error.path().is_some_and(Path::is_symlink) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn add_path(&mut self, path: &Path) -> Result<()> {
        let (metadata, place) = (path.metadata()?, place_of(path));
        let is_plain = metadata.is_file() || (metadata.is_dir() && place != Path::new(""));
        if is_plain && self.files.insert(place, path.to_owned()).is_none() && metadata.is_file() {
            self.bytes += metadata.len();
        }
        ensure!(self.bytes <= MAX_BYTES, "the engines have over {} MB", MAX_BYTES / 1_000_000);
        ensure!(self.files.len() <= MAX_FILES, "the engines have over {MAX_FILES} files");
        Ok(())
    }
}

/// Whether it is in a folder of `PATH`, where the workers are taken to have it too.
fn is_installed(file: &Path) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).any(|folder| file.parent() == Some(&folder))
}

/// An absolute path without its root, and without `..`.
fn place_of(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => place.push(name),
            Component::ParentDir => _ = place.pop(),
            _ => {}
        }
    }
    place
}

fn marked(path: &Path) -> String {
    format!("{ROOT_MARK}/{}", place_of(path).display())
}

/// Marks those of `names` in `word` that are absolute.
fn mark_absolute(mut word: &str, names: &[&str]) -> String {
    let mut text = String::new();
    while let Some(first) = word.chars().next() {
        let name =
            names.iter().filter(|name| word.starts_with(**name)).max_by_key(|name| name.len());
        let (part, rest) = word.split_at(name.map_or(first.len_utf8(), |name| name.len()));
        match name.map(Path::new).filter(|path| path.is_absolute()) {
            Some(path) => text += &marked(path),
            None => text += part,
        }
        word = rest;
    }
    text
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::{self, File};

    use super::*;

    fn folder_with(files: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for path in files.split(' ').map(|name| folder.path().join(name)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "x").unwrap();
        }
        folder
    }

    /// The files that are sent, and the command on a worker. `@` stands for `folder`.
    fn pack(folder: &Path, command: &str, dir: Option<&str>) -> Result<[String; 2]> {
        let here = folder.to_str().unwrap();
        let dir = dir.map(|dir| dir.replace('@', here));
        let command = CommandLine::parse(&command.replace('@', here), dir.as_deref())?;
        let mut package = Package::default();
        let packed = package.add(&command, &[], Some(&folder.join("a/run")))?;
        let files = package.files.iter().filter(|(_, source)| source.is_file());
        let files: Vec<_> = files.map(|(place, _)| format!("/{}", place.display())).collect();
        let words = packed.unpack(Path::new("/w")).0.words().join(" ");
        Ok([files.join(" "), words].map(|text| text.replace(here, "@")))
    }

    #[test]
    fn an_engine_takes_its_folder_and_the_files_that_it_names() {
        let folder = folder_with(
            "a/bot a/bot.py a/nets/n a/.key a/run/games.sgf a/env/pyvenv.cfg a/env/python b/n b/n2 c/x",
        );
        std::os::unix::fs::symlink("nowhere", folder.path().join("a/link")).unwrap();
        let own = "@/a/bot @/a/bot.py @/a/nets/n";
        for (command, dir, more, on_worker) in [
            (
                "@/a/bot --net=@/b/n2,@/b/n @/none",
                None,
                " @/b/n @/b/n2",
                "/w@/a/bot --net=/w@/b/n2,/w@/b/n @/none",
            ),
            ("./bot ../b/n", Some("@/a"), " @/b/n", "/w@/a/bot ../b/n"),
            ("sh @/a/bot.py", None, "", "sh /w@/a/bot.py"),
            ("@/a/env/python ../a/bot.py", Some("@/c"), " @/c/x", "@/a/env/python ../a/bot.py"),
        ] {
            let packed = pack(folder.path(), command, dir).unwrap();
            assert_eq!(packed, [&format!("{own}{more}"), on_worker]);
        }
    }

    #[test]
    fn a_folder_that_is_too_large_is_refused_by_name() {
        let folder = folder_with("a/bot");
        File::create(folder.path().join("a/large")).unwrap().set_len(MAX_BYTES).unwrap();
        let refusal = format!("{:#}", pack(folder.path(), "@/a/bot", None).unwrap_err());
        assert!(refusal.contains("/a; give") && refusal.ends_with("over 480 MB"), "{refusal}");
    }
}
