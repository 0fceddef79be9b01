//! The one way out: records in a format, and what that format had to leave out.

use std::collections::BTreeSet;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::renlib::{self, Library};
use super::selfplay::jsonl;
use super::{Encoding, Line, Loss, Note, Record, list, psq, sgf};
use crate::error::Error;
use crate::game::Size;
use crate::study::problem::Cause;

/// A format that games can be written in. It parses from its [name](Format::name).
///
/// [`Writer`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line of moves for each game, such as `h8i9`.
    Pos,
    /// Piskvork's.
    Psq,
    /// Smart Game Format, which holds all of a record.
    Sgf,
    /// RenLib's library, which joins the games into one tree.
    Lib,
    /// A JSON object for each game, as self-play writes it.
    Jsonl,
}

impl Format {
    /// The usual ending of its files' names, such as `sgf`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Pos => "pos",
            Format::Psq => "psq",
            Format::Sgf => "sgf",
            Format::Lib => "lib",
            Format::Jsonl => "jsonl",
        }
    }

    /// Refuses an encoding that the format cannot be written in.
    pub fn check_encoding(self, encoding: Encoding) -> Result<(), Error> {
        if self == Format::Lib || encoding == Encoding::UTF_8 {
            return Ok(());
        }
        let name = self.name();
        Err(anyhow::anyhow!("{name} is always written in UTF-8; only lib takes another encoding")
            .into())
    }

    /// Refuses a board that the format cannot hold.
    pub(crate) fn check_size(self, size: Size) -> Result<()> {
        let only = renlib::size();
        ensure!(
            self != Format::Lib || size == only,
            Cause::LibrarySize.saying(format_args!("a library's board is {only}, not {size}"))
        );
        Ok(())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format, Error> {
        let all = [Format::Sgf, Format::Pos, Format::Psq, Format::Lib, Format::Jsonl];
        let format = all.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        let names = || all.map(Format::name).join(", ");
        Ok(format.with_context(|| format!("{name:?} is none of the formats {}", names()))?)
    }
}

/// Turns records into a file: what [`write`](Writer::write) returns for each, and then the
/// [`end`](Writer::end).
///
/// ```
/// use shisan::record::{Format, Record, Writer};
///
/// let mut writer = Writer::new(Format::Lib, None);
/// let mut file = writer.write(&Record::of(&"h8i9".parse()?))?.into_bytes();
/// file.extend(writer.end()?);
/// assert_eq!(shisan::record::open(&file[..], None)?.format(), Some(Format::Lib));
/// # Ok::<(), shisan::Error>(())
/// ```
pub struct Writer {
    format: Format,
    library: Option<Library>,
    /// Of a library: the one that was named, or else the first code page among its records.
    encoding: Option<Encoding>,
    left_out: BTreeSet<Loss>,
}

impl Writer {
    /// `encoding` is for a library, which cannot state one. The other formats are UTF-8.
    pub fn new(format: Format, encoding: Option<Encoding>) -> Writer {
        Writer { format, library: None, encoding, left_out: BTreeSet::new() }
    }

    /// The text that a record adds to the file. A library's bytes all come at the [end](Writer::end).
    pub fn write(&mut self, record: &Record) -> Result<String, Error> {
        let line = match self.format {
            Format::Sgf => return Ok(record.to_sgf()),
            Format::Lib => {
                self.format.check_size(record.header.size)?;
                self.library.get_or_insert_default().add(record)?;
                self.encoding = self.encoding.or(record.code_page);
                self.note_losses(record, None);
                return Ok(String::new());
            }
            Format::Pos | Format::Psq | Format::Jsonl => record.main_line().plain()?,
        };
        // A study's main line may be illegal, but a game alone must read back.
        line.check()?;
        self.note_losses(record, Some(&line));
        Ok(match self.format {
            Format::Psq => psq::write(record, &line),
            Format::Jsonl => jsonl::write(record, &line),
            _ => list::write_pos(&line.points(), record.header.size) + "\n",
        })
    }

    /// The bytes that end the file. It fails if a library's encoding cannot hold its text.
    pub fn end(&self) -> Result<Vec<u8>, Error> {
        let encoding = self.encoding.unwrap_or(Encoding::UTF_8);
        self.library.as_ref().map_or(Ok(Vec::new()), |library| Ok(library.to_bytes(encoding)?))
    }

    /// A warning of what the format could not hold, and of text that RenLib will not show.
    pub fn warning(&self) -> Option<String> {
        let warnings = Vec::from_iter(self.coded_warnings().iter().map(anyhow::Error::to_string));
        (!warnings.is_empty()).then(|| warnings.join("; "))
    }

    /// The parts of that warning, with their causes.
    pub(crate) fn coded_warnings(&self) -> Vec<anyhow::Error> {
        let (parts, mut warnings) = (Vec::from_iter(self.left_out.iter().copied()), Vec::new());
        if !parts.is_empty() {
            let (format, names) = (self.format.name(), parts.iter().map(|part| part.name()));
            let names = Vec::from_iter(names).join(", ");
            let text = format!("left out, since {format} has no place for them: {names}");
            warnings.push(Cause::LeftOut { format, parts }.saying(text));
        }
        if self.encoding.is_none() && self.library.as_ref().is_some_and(|lib| !lib.is_ascii()) {
            let advice = "its text is in UTF-8, which RenLib does not show; for RenLib, name the \
                encoding of your system, such as gbk, shift_jis or windows-1251";
            warnings.push(Cause::LibraryInUtf8.saying(advice));
        }
        warnings
    }

    /// `line` is what a format of moves alone keeps.
    fn note_losses(&mut self, record: &Record, line: Option<&Line>) {
        use Format::{Jsonl, Lib, Pos, Psq};
        let (header, format) = (&record.header, self.format);
        let mut lose = |part, holders: &[Format], is_there: &dyn Fn() -> bool| {
            if !holders.contains(&format) && !self.left_out.contains(&part) && is_there() {
                self.left_out.insert(part);
            }
        };
        let has_text = |texts: &[&String]| texts.iter().any(|text| !text.trim().is_empty());
        lose(Loss::Size, &[Psq, Lib, Jsonl], &|| header.size != renlib::size());
        lose(Loss::Rules, &[Psq, Jsonl], &|| !header.rule.is_empty());
        lose(Loss::RuleNames, &[Pos, Lib], &|| {
            header.rule != header.rule().map_or(String::new(), |rule| rule.to_string())
        });
        lose(Loss::Results, &[], &|| match header.result() {
            Some(result) if format == Psq && Some(result) == psq::implied_result(record) => false,
            Some(result) => format != Jsonl && Some(result) != record.outcome(),
            None => !matches!(&*header.result, "" | "?"),
        });
        lose(Loss::Names, &[Psq, Jsonl], &|| has_text(&header.players.each_ref()));
        lose(Loss::Events, &[Jsonl], &|| has_text(&[&header.date, &header.event, &header.round]));
        lose(Loss::Properties, &[], &|| {
            header.properties.iter().any(|(_, value)| has_text(&[value]))
        });
        lose(Loss::Variations, &[Lib], &|| record.tree.has_variations());
        lose(Loss::Times, &[Psq], &|| record.tree.values().any(|node| node.time > Some(0)));
        lose(Loss::SetUps, &[Pos, Psq, Jsonl], &|| record.tree.values().any(sgf::carries_stones));
        if let Some(line) = line {
            let moves = || record.tree.main_line().filter_map(|id| record.tree[id].played);
            let kept = line.moves.iter().filter(|(_, node)| node.is_some()).count();
            lose(Loss::Passes, &[], &|| moves().any(|played| played.point.is_none()));
            lose(Loss::MovesAfterPass, &[], &|| {
                moves().filter_map(|played| played.point).count() > kept
            });
        }
        let scores =
            line.filter(|_| format == Jsonl).map_or(0, |line| jsonl::scored(record, line).len());
        lose(Loss::Scores, &[], &|| {
            record.tree.values().filter_map(|node| node.evaluation()).count() > scores
        });
        for note in record.tree.values().flat_map(|node| &node.notes) {
            match note {
                Note::Comment(_) => lose(Loss::Comments, &[Lib], &|| true),
                Note::Label(..) => lose(Loss::Labels, &[Lib], &|| true),
                Note::Mark(..) => lose(Loss::Marks, &[], &|| true),
                Note::Property(name, _) if renlib::is_flag(name) => {
                    lose(Loss::Marks, &[Lib], &|| true)
                }
                Note::Property(..) => lose(Loss::Properties, &[], &|| true),
                Note::Evaluation(_) => {}
            }
        }
    }
}
