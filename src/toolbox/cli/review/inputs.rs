//! The games to review, from moves, files and folders.

use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::study::record::Record;
use crate::study::review::LegalLine;
use crate::toolbox::cli::games::Input;
use crate::toolbox::cli::paths::input_name;
use crate::toolbox::cli::positions::Options;
use crate::toolbox::cli::warn;

pub(super) struct Entry {
    pub(super) game: LegalLine,
    pub(super) record: Record,
    /// How many moves the record shows to be an imposed opening.
    pub(super) opening: usize,
    /// Its file, if there are several.
    pub(super) file: Option<String>,
    /// Its place in the file, from 1.
    pub(super) number: usize,
    /// Whether it is the only game of the command.
    pub(super) is_alone: bool,
}

pub(super) struct Inputs<'a> {
    options: &'a Options,
    /// Each with whether it was named, and not just found in a folder. There are none if the
    /// options' input is the only one.
    files: Vec<(PathBuf, bool)>,
}

impl<'a> Inputs<'a> {
    pub(super) fn find(options: &'a Options, more: &[PathBuf]) -> Result<Inputs<'a>> {
        let (first, mut files) = (PathBuf::from(&options.input), Vec::new());
        for path in iter::once(&first).chain(more).filter(|_| first.is_dir() || !more.is_empty()) {
            if path.is_dir() {
                files.extend(files_in(path)?.into_iter().map(|file| (file, false)));
            } else {
                files.push((path.clone(), true));
            }
        }
        Ok(Inputs { options, files })
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        let files = self.files.iter().map(|(path, _)| path.as_path());
        files.chain([Path::new(&self.options.input)])
    }

    /// Gives `take` each game, for as long as it returns true. A bad game or file is named and
    /// skipped, and is an error at the end.
    pub(super) fn read(&self, mut take: impl FnMut(Entry) -> bool) -> Result<()> {
        if self.files.is_empty() {
            return self.read_one(self.options.open()?, None, &mut take);
        }
        let (mut is_wanted, mut opened, mut bad) = (true, 0, 0);
        for (path, is_named) in &self.files {
            let mut take = |entry| {
                is_wanted = take(entry);
                is_wanted
            };
            let read = match self.options.open_file(path) {
                // A folder of games may well hold notes and pictures too.
                Err(error) if !is_named => {
                    warn(format_args!("{error:#}; it was skipped"));
                    continue;
                }
                Err(error) => Err(error),
                Ok(input) => self.read_one(Some(input), Some(input_name(path)), &mut take),
            };
            opened += 1;
            if let Err(error) = read {
                let _ = writeln!(io::stderr(), "error: {error:#}");
                bad += 1;
            }
            if !is_wanted {
                break;
            }
        }
        ensure!(opened > 0, "none of the files holds a game");
        ensure!(bad == 0, "{bad} of {opened} files could not be reviewed in full");
        Ok(())
    }

    fn read_one(
        &self,
        mut input: Option<Input>,
        file: Option<String>,
        take: &mut impl FnMut(Entry) -> bool,
    ) -> Result<()> {
        let mut games = self.options.read(input.as_mut())?;
        while let Some((mut game, record)) =
            games.next(|mut record| Ok((self.options.game(&mut record)?, record)))
        {
            game.skip_opening(&record);
            let opening = game.imposed;
            let (number, is_alone) = (games.number(), file.is_none() && !games.is_collection());
            if !take(Entry { game, record, opening, file: file.clone(), number, is_alone }) {
                break;
            }
        }
        games.finish()
    }
}

/// In the order of their names, at any depth, and without the hidden ones.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let shown =
        entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let paths = shown.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>();
    let mut paths = paths.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| path.is_file());
    ensure!(!paths.is_empty(), "there is no file in {}", folder.display());
    Ok(paths)
}
