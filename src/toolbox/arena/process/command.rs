//! A program and its arguments, given as one string.

use std::env::{self, consts::EXE_SUFFIX};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::toolbox::files::with_suffix;

/// The endings of files that an interpreter or a loader runs.
const SCRIPTS: [&str; 12] =
    [".py", ".sh", ".js", ".mjs", ".jar", ".exe", ".dll", ".rb", ".pl", ".lua", ".bat", ".ps1"];

pub(crate) fn is_script(name: &str) -> bool {
    SCRIPTS.iter().any(|ending| name.ends_with(ending))
}

#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    /// There is at least one.
    words: Vec<String>,
    /// Where it runs, if not in the current folder.
    folder: Option<PathBuf>,
}

impl CommandLine {
    pub(crate) fn new(words: Vec<String>, folder: PathBuf) -> CommandLine {
        CommandLine { words, folder: Some(folder) }
    }

    /// Splits at white space outside quotes, unless the whole text names a file. A backslash
    /// escapes nothing, since Windows paths are full of them.
    pub(crate) fn parse(text: &str, folder: Option<&str>) -> Result<CommandLine> {
        let folder = folder.map(PathBuf::from);
        if let Some(folder) = &folder {
            ensure!(folder.is_dir(), "there is no folder {} to run {text} in", folder.display());
        }
        if Path::new(text).is_file() || folder.iter().any(|folder| folder.join(text).is_file()) {
            return Ok(CommandLine { words: vec![text.to_owned()], folder });
        }
        Ok(CommandLine { folder, ..CommandLine::split(text)? })
    }

    /// As [`parse`](Self::parse), for a command whose files need not be here.
    pub(crate) fn split(text: &str) -> Result<CommandLine> {
        let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
        for c in text.chars() {
            match quote {
                None if c.is_whitespace() => words.extend(word.take()),
                None if c == '"' || c == '\'' => {
                    quote = Some(c);
                    word.get_or_insert_default();
                }
                Some(open) if c == open => quote = None,
                _ => word.get_or_insert_default().push(c),
            }
        }
        words.extend(word);
        ensure!(quote.is_none(), "the command {text} has a quote that is not closed");
        ensure!(!words.is_empty(), "an engine's command is empty");
        Ok(CommandLine { words, folder: None })
    }

    pub(crate) fn words(&self) -> &[String] {
        &self.words
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// Where the process finds a file that an argument names.
    pub(crate) fn resolve(&self, name: &str) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new(".")).join(name)
    }

    /// The file that the system runs for the [program](Self::program).
    pub(crate) fn program_file(&self) -> PathBuf {
        let (program, path) = (self.program(), env::var_os("PATH").unwrap_or_default());
        let places: Vec<_> = match program.components().count() {
            1 => env::split_paths(&path).map(|folder| folder.join(&program)).collect(),
            _ => vec![program.clone()],
        };
        let mut files =
            places.into_iter().flat_map(|place| [with_suffix(&place, EXE_SUFFIX), place]);
        files.find(|file| file.is_file()).unwrap_or(program)
    }

    /// The program is looked for in its own folder, then in the current one, and then on `PATH`.
    pub(super) fn program(&self) -> PathBuf {
        let program = Path::new(&self.words[0]);
        let is_file = |path: &PathBuf| path.is_file() || with_suffix(path, EXE_SUFFIX).is_file();
        let folders = self.folder.as_deref().into_iter().chain([Path::new(".")]);
        folders
            .map(|folder| folder.join(program).components().collect())
            .find(is_file)
            .unwrap_or_else(|| program.into())
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let program = self.program();
        // Systems differ in which folder a relative path starts from.
        let is_path = self.folder.is_some() && program.components().count() > 1;
        let mut command = Command::new(if is_path { path::absolute(program)? } else { program });
        command.args(&self.words[1..]);
        self.folder.iter().for_each(|folder| _ = command.current_dir(folder));
        Ok(command)
    }

    /// The command without its folders.
    pub(crate) fn short_name(&self) -> String {
        let words = self.words.iter().filter_map(|word| word.rsplit(['/', '\\']).next());
        words.map(|word| word.trim_end_matches(".exe")).collect::<Vec<_>>().join(" ")
    }

    /// The program's name and its script's, which tell nothing of the machine or the arguments.
    pub(crate) fn public_name(&self) -> String {
        let is_plain_script = |word: &&String| is_script(word) && !word.contains(['=', ' ']);
        let script =
            self.words[1..].iter().find(is_plain_script).filter(|_| !is_script(&self.words[0]));
        let words = self.words[..1].iter().chain(script).cloned().collect();
        CommandLine { words, folder: None }.short_name()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words_and_backslashes_stay() {
        let line = CommandLine::parse(r#""C:\My Engines\a.exe"  --net 'n/it"s' """#, None).unwrap();
        assert_eq!(line.words, [r"C:\My Engines\a.exe", "--net", "n/it\"s", ""]);
        assert_eq!(line.short_name(), "a --net it\"s ");
        assert!(CommandLine::parse("a 'b", None).is_err());
        assert!(CommandLine::parse(" ", None).is_err());
    }

    #[test]
    fn a_public_name_has_no_folder_and_no_option() {
        for (command, name) in [
            ("/home/ann/pbrain --net /home/ann/x.net --key=7", "pbrain"),
            ("python3 -u /home/ann/bot.py --home /home/ann", "python3 bot.py"),
            (r"wine C:\ann\bot.exe", "wine bot"),
            ("sh -c 'ssh ann@host run.sh'", "sh"),
        ] {
            assert_eq!(CommandLine::split(command).unwrap().public_name(), name);
        }
    }
}
