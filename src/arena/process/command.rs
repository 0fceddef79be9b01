//! A program and its arguments, given as one string.

use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::files::with_suffix;

#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    /// There is at least one.
    words: Vec<String>,
    /// Where it runs, if not in the current folder.
    folder: Option<PathBuf>,
}

impl CommandLine {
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
        Ok(CommandLine { words, folder })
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
}
