//! A program and its arguments, given as one string.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::files::with_suffix;

/// The words of a command; there is at least one.
#[derive(Clone, Debug)]
pub(crate) struct CommandLine(Vec<String>);

impl CommandLine {
    /// Splits at white space outside quotes, unless the whole text names a file. A backslash
    /// escapes nothing, since Windows paths are full of them.
    pub(crate) fn parse(text: &str) -> Result<CommandLine> {
        if Path::new(text).is_file() {
            return Ok(CommandLine(vec![text.to_owned()]));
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
        Ok(CommandLine(words))
    }

    /// A bare name is a file of the current folder if there is one, and else is found on `PATH`.
    pub(super) fn program(&self) -> PathBuf {
        let program = Path::new(&self.0[0]);
        let is_file = program.is_file() || with_suffix(program, EXE_SUFFIX).is_file();
        let is_here = program.parent() == Some(Path::new("")) && is_file;
        if is_here { Path::new(".").join(program) } else { program.to_owned() }
    }

    pub(super) fn arguments(&self) -> &[String] {
        &self.0[1..]
    }

    /// The command without its folders.
    pub(crate) fn short_name(&self) -> String {
        let words = self.0.iter().filter_map(|word| word.rsplit(['/', '\\']).next());
        words.map(|word| word.trim_end_matches(".exe")).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words_and_backslashes_stay() {
        let line = CommandLine::parse(r#""C:\My Engines\a.exe"  --net 'n/it"s' """#).unwrap();
        assert_eq!(line.0, [r"C:\My Engines\a.exe", "--net", "n/it\"s", ""]);
        assert_eq!(line.short_name(), "a --net it\"s ");
        assert!(CommandLine::parse("a 'b").is_err());
        assert!(CommandLine::parse(" ").is_err());
    }
}
