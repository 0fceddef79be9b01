//! Yixin-Board's database commands, on the session's book.

use std::fs::File;
use std::io::BufReader;

use anyhow::{Context, Result, bail, ensure};

use super::SessionFile;
use crate::game::{Point, Position, Score};
use crate::protocol::book::DatabaseCommand;
use crate::protocol::parse::numbers;
use crate::study::record::{self, Decoding, Defaults};
use crate::toolbox::book::{Adder, Book, Facts, YixinRecord};

impl SessionFile {
    pub(super) fn carry_out(&mut self, command: &mut DatabaseCommand) -> Result<()> {
        let name = command.name;
        if name == "yxsetdatabase" {
            return self.load(command);
        }
        let shared = self.book()?;
        let book = &*shared.lock();
        if name == "yxsavedatabase" {
            return self.save(book, command);
        }
        let [position, on_screen] = (command.positions)()?;
        if !name.starts_with("yxquery") {
            let is_temporary = self.companion.as_ref().is_some_and(|db| db.is_temporary);
            ensure!(!command.is_read_only && !is_temporary, "the database is read-only");
            command.edit(book, &on_screen)?;
        }
        if matches!(name, "yxquerydatabaseall" | "yxquerydatabaseallt" | "yxdeletedatabaseall") {
            command.show_moves(book, &position)?;
        }
        match name {
            "yxquerydatabasetext" | "yxquerydatabaseallt" => {
                let facts = book.facts(&position)?;
                let comment = facts.as_ref().map_or("", Facts::comment);
                let escaped =
                    comment.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\0'], "");
                command.say(format_args!("DATABASE TEXT \"{escaped}\""));
            }
            "yxquerydatabaseone" | "yxedittvddatabase" => {
                command.say(match book.facts(&position)?.map(|own| own.in_yixins_terms()) {
                    None => "DATABASE ONE 0 0 0 0".to_owned(),
                    Some(record @ YixinRecord { label, value, depth, bound, .. }) => {
                        let (label, shown) = (label.map_or(-1, |c| c as i32), record.caption());
                        format!("DATABASE ONE {label} {value} {depth} {bound} {shown}")
                    }
                })
            }
            _ => {}
        }
        self.line = Some(on_screen);
        Ok(())
    }

    /// The board shows a dialog from the first message to the second.
    fn load(&mut self, command: &mut DatabaseCommand) -> Result<()> {
        let path = command.argument;
        command.say(format_args!("DATABASE LOAD START {path}"));
        let opened = SessionFile::open_or_create(path.as_ref());
        command.say("DATABASE LOAD DONE");
        *self = opened?;
        command.warn_of(self.companion.as_ref().and_then(|db| db.decoding));
        Ok(())
    }

    fn save(&mut self, book: &Book, command: &mut DatabaseCommand) -> Result<()> {
        if let Some(companion) = &mut self.companion
            && !command.is_read_only
            && companion.needs_saving(book)?
        {
            command.say(format_args!("DATABASE SAVE START {}", companion.path.display()));
            let saved = companion.save(book);
            command.say("DATABASE SAVE DONE");
            saved.with_context(|| format!("cannot save {}", companion.path.display()))?;
        }
        Ok(())
    }
}

impl DatabaseCommand<'_> {
    fn say(&mut self, text: impl ToString) {
        (self.message)(&text.to_string());
    }

    /// The command's argument is the file that was decoded.
    fn warn_of(&mut self, decoding: Option<Decoding>) {
        if let Some(warning) = decoding.and_then(|own| own.warning("`shisan book add --encoding`"))
        {
            self.say(format!("{}: {warning}", self.argument));
        }
    }

    fn show_moves(&mut self, book: &Book, position: &Position) -> Result<()> {
        let page = book.page(position)?;
        self.say("DATABASE REFRESH");
        for next in page.moves {
            let record = next.facts.as_ref().map(Facts::in_yixins_terms).unwrap_or_default();
            let mut caption = record.caption();
            if caption.is_empty() && next.label.is_empty() {
                caption.push('*');
            }
            let tag = caption.bytes().take(4).map(i32::from).reduce(|tag, byte| tag << 8 | byte);
            let (tag, YixinRecord { value, depth, bound, .. }) = (tag.unwrap_or(-1), record);
            let has_comment = u8::from(next.facts.is_some_and(|own| !own.comment().is_empty()));
            let label = record::one_line(&next.label);
            for Point { x, y } in next.twins {
                self.say(format_args!(
                    "DATABASE {x} {y} {tag} {value} {depth} {bound} {has_comment} {label}"
                ));
            }
        }
        self.say("DATABASE DONE");
        Ok(())
    }

    fn edit(&mut self, book: &Book, position: &Position) -> Result<()> {
        let argument = self.argument;
        match self.name {
            "yxedittextdatabase" => book.set_comment(position, argument)?,
            "yxeditlabeldatabase" => {
                let (at, text) = argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
                book.set_label(position, (self.point)(at)?, text.trim())?;
            }
            "yxedittvddatabase" => set_figures(book, position, argument)?,
            "yxdeletedatabaseone" => book.delete(position)?,
            "yxdeletedatabaseall" => prune(book, position, &argument.to_ascii_lowercase())?,
            _ => self.take_in(book, position).context(format!("cannot take in {argument}"))?,
        }
        Ok(())
    }

    fn take_in(&mut self, book: &Book, position: &Position) -> Result<()> {
        let (mut adder, file) = (Adder::new(book), BufReader::new(File::open(self.argument)?));
        let read = || {
            if self.name == "yxdbmerge" {
                return Ok(Some(adder.add_database(file, None)?));
            }
            let defaults = Defaults { rule: position.rule(), size: position.size() };
            let mut source = record::open(file, None)?;
            for record in source.games(defaults) {
                adder.add(&record?, defaults.rule)?;
            }
            anyhow::Ok(source.decoding())
        };
        let (decoding, added) = (read(), adder.finish()?);
        self.warn_of(decoding?);
        adder.check_claims()?;
        self.say(format_args!("{} positions were taken in", added.positions));
        Ok(())
    }
}

fn set_figures(book: &Book, position: &Position, argument: &str) -> Result<()> {
    let [mask, mark, value, depth] = numbers(argument, "a mask, a label, a value and a depth")?;
    if mask & 6 != 0 {
        let old = book.facts(position)?.map(|facts| facts.in_yixins_terms()).unwrap_or_default();
        let value = if mask & 2 == 0 { old.value } else { value.clamp(-30_000, 30_000) as i16 };
        let depth = if mask & 4 == 0 { old.depth } else { depth.clamp(0, 1000) as u32 };
        book.set_score(position, Score::from_bits(value), depth)?;
    }
    let mark = u8::try_from(mark).ok().filter(u8::is_ascii_graphic);
    // A forced value that comes with no label stands.
    if mask & 1 != 0 && (mark.is_some() || mask & 2 == 0 || value.abs() < 20_000) {
        book.set_mark(position, mark.map(|mark| mark.to_ascii_lowercase().into()))?;
    }
    Ok(())
}

fn prune(book: &Book, position: &Position, filter: &str) -> Result<()> {
    let (word, steps) = filter.split_once(' ').unwrap_or((filter, ""));
    let (word, is_recursive) =
        word.strip_suffix("recursive").map_or((word, false), |word| (word, true));
    let most: Option<usize> = steps.trim().parse().ok();
    let doomed: &dyn Fn(YixinRecord) -> bool = match word {
        "" => &|_| true,
        "w" => &|record| record.result == Some('w'),
        "l" => &|record| record.result == Some('l'),
        "wl" => &|record| record.result.is_some(),
        "nonwl" => &|record| record.result.is_none(),
        "wlnostep" => &|record| record.result.is_some() && record.plies().is_none(),
        "wlinstep" => &|record| record.plies().is_some() && record.plies() <= most,
        _ => bail!("the filters are w, l, wl, nonwl, wlnostep and wlinstep"),
    };
    Ok(book.prune(position, doomed, is_recursive)?)
}
