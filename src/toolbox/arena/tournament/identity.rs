//! Which engine a command runs, wherever its files lie: its words, and the content of the files that
//! they name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Stands for a file's name in a word. No command can hold it.
const FILE_MARK: &str = "\0";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Content {
    Sha256(String),
    /// The engine writes the file itself, so what it holds says nothing of the engine.
    Written,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Identity {
    /// The program, its arguments, and its further INFO lines.
    pub(super) words: Vec<String>,
    /// By their names in those words.
    pub(super) files: BTreeMap<String, Content>,
}

/// The parts of an argument that may be a file's name, longest first: all of it, the value of
/// `--key=value` or `key value`, and each item of a list or of a command for a shell.
pub(super) fn possible_names(word: &str) -> Vec<&str> {
    let values = word.match_indices(['=', ' ']).map(|(index, _)| &word[index + 1..]);
    let quoted = word.split(['"', '\'']);
    let items = word.split(|c: char| c.is_whitespace() || "\"'=,;:@<>".contains(c));
    let mut names: Vec<_> = [word].into_iter().chain(values).chain(quoted).chain(items).collect();
    names.retain(|name| !name.is_empty());
    names.sort_by_key(|&name| (Reverse(name.len()), name));
    names.dedup();
    names
}

impl Identity {
    /// How this engine differs from the one that is run `now`, in words that follow "engine 1's".
    pub(super) fn difference(&self, now: &Identity) -> Option<String> {
        if self.words.len() != now.words.len() {
            let [old, new] = [self, now].map(|identity| identity.words[1..].join(" "));
            return Some(format!("arguments are {old:?}, not {new:?}"));
        }
        self.words.iter().zip(&now.words).enumerate().find_map(|(index, (old, new))| {
            let ((old_rest, old_files), (new_rest, new_files)) =
                (self.take_files(old, now), now.take_files(new, self));
            let changed = if old_rest == new_rest {
                let differs = |(old, new): &(&NamedFile, &NamedFile)| {
                    old.1 != new.1 && ![old.1, new.1].contains(&&Content::Written)
                };
                old_files.iter().zip(&new_files).find(differs)?.1.0
            } else if old == new {
                let is_on_one_side = |file: &&NamedFile| {
                    self.files.contains_key(file.0) != now.files.contains_key(file.0)
                };
                old_files.iter().chain(&new_files).find(is_on_one_side)?.0
            } else {
                return Some(format!("command has {old:?}, not {new:?}"));
            };
            Some(match index {
                0 => format!("program {changed} is not the one that played there"),
                _ => format!("file {changed} is not the one that it had there; {}", hint(changed)),
            })
        })
    }

    /// `word` with a mark for each file in it, and those files in order. A log may not be there yet,
    /// so what the `other` engine writes counts as written here too.
    fn take_files<'a>(
        &'a self,
        word: &'a str,
        other: &'a Identity,
    ) -> (String, Vec<NamedFile<'a>>) {
        let (mut rest, mut files) = (word.to_owned(), Vec::new());
        for name in possible_names(word) {
            let written = other.files.get(name).filter(|&content| *content == Content::Written);
            if let Some(content) = written.or(self.files.get(name))
                && rest.contains(name)
            {
                rest = rest.replace(name, FILE_MARK);
                files.push((name, content));
            }
        }
        files.sort_by_key(|(name, _)| word.find(name));
        (rest, files)
    }
}

type NamedFile<'a> = (&'a str, &'a Content);

/// What to do about a changed file that is no part of the engine.
pub(super) fn hint(name: &str) -> String {
    format!("if the engine writes that file itself, run the match with --writes {name}")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words between bars, and files with their digests; an empty digest is a written file's.
    fn identity(words: &str, files: &[(&str, &str)]) -> Identity {
        let content = |digest: &str| match digest {
            "" => Content::Written,
            digest => Content::Sha256(digest.to_owned()),
        };
        Identity {
            words: words.split('|').map(str::to_owned).collect(),
            files: files.iter().map(|&(name, digest)| (name.to_owned(), content(digest))).collect(),
        }
    }

    #[test]
    fn a_file_counts_by_its_content_however_it_is_named() {
        for form in ["F", "--net=F", "@F", "net:F,fast", "INFO net F", "exec bot --net 'F' -q"] {
            for [here, there] in [["a.net", "/b/c.net"], ["a.net", "d/e"]] {
                let engine = |name, digest| {
                    identity(&format!("sh|{}", form.replace('F', name)), &[(name, digest)])
                };
                assert_eq!(engine(here, "1").difference(&engine(there, "1")), None, "{form}");
                let changed = engine(here, "1").difference(&engine(there, "2")).unwrap();
                assert!(changed.starts_with(&format!("file {there} is not")), "{changed}");
            }
        }
        assert!(possible_names(r"--net=C:\My Nets\lr=0.1.net").contains(&r"C:\My Nets\lr=0.1.net"));
    }

    #[test]
    fn other_words_count_by_their_text() {
        let old = identity("bot|--net=a|--depth=5", &[("bot", "1"), ("a", "2")]);
        for (words, message) in [
            ("bot|--net=a|--depth=6", r#"command has "--depth=5", not "--depth=6""#),
            ("bot|--book=a|--depth=5", r#"command has "--net=a", not "--book=a""#),
            ("bot|--net=a", r#"arguments are "--net=a --depth=5", not "--net=a""#),
        ] {
            let new = identity(words, &[("bot", "1"), ("a", "2")]);
            assert_eq!(old.difference(&new).unwrap(), message);
        }
        let without_net = identity("bot|--net=a|--depth=5", &[("bot", "1")]);
        assert!(old.difference(&without_net).unwrap().starts_with("file a is not"));
        assert!(without_net.difference(&old).unwrap().starts_with("file a is not"));
    }

    #[test]
    fn a_written_file_may_hold_anything_or_be_gone() {
        let engine = |files| identity("sh|-c|bot --net net 2>log", files);
        let old = engine(&[("net", "1"), ("log", "")]);
        assert_eq!(old.difference(&engine(&[("net", "1"), ("log", "7")])), None);
        assert_eq!(old.difference(&engine(&[("net", "1")])), None);
        assert!(old.difference(&engine(&[("net", "2")])).unwrap().starts_with("file net is not"));
    }
}
