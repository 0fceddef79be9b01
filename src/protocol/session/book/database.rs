//! Yixin-Board's database commands, on the session's book.

use std::fs::File;
use std::io::{BufReader, Write};

use anyhow::{Context, Result, bail, ensure};

use super::Library;
use crate::engine::balance::with_stones;
use crate::game::{Point, Position, Rule, Score, Size};
use crate::protocol::command::DatabaseRequest;
use crate::protocol::game::ManagerBoard;
use crate::protocol::parse::{numbers, point};
use crate::protocol::session::Session;
use crate::study::record::{self, Decoding, Defaults};
use crate::toolbox::book::{Adder, Book, Facts, YixinRecord};

impl<W: Write> Session<W> {
    pub(in crate::protocol::session) fn database(
        &mut self,
        request: &DatabaseRequest,
    ) -> Result<()> {
        let DatabaseRequest { name, argument, stones } = request;
        if name == "yxsetdatabase" {
            return self.load(argument);
        }
        if !self.settings.uses_database.unwrap_or(self.library.book.is_some()) {
            self.decline(request);
            return Ok(());
        }
        let shared = self.library.book()?;
        let book = &*shared.lock();
        if name == "yxsavedatabase" {
            return self.save(book);
        }
        let (rule, size) = (self.settings.rule()?, self.size()?);
        let position = play(rule, size, stones)?;
        let seen = Vec::from_iter(stones.iter().map(|&stone| self.on_screen(stone, size)));
        let on_screen = play(rule, size, &seen)?;
        if !name.starts_with("yxquery") {
            let is_temporary = self.library.companion.as_ref().is_some_and(|db| db.is_temporary);
            ensure!(!self.settings.is_read_only && !is_temporary, "the database is read-only");
            self.edit(book, &on_screen, request)?;
        }
        if matches!(&**name, "yxquerydatabaseall" | "yxquerydatabaseallt" | "yxdeletedatabaseall") {
            self.show_moves(book, &position)?;
        }
        match &**name {
            "yxquerydatabasetext" | "yxquerydatabaseallt" => {
                let facts = book.facts(&position)?;
                let comment = facts.as_ref().map_or("", Facts::comment);
                let escaped =
                    comment.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\0'], "");
                self.replies.message(format_args!("DATABASE TEXT \"{escaped}\""));
            }
            "yxquerydatabaseone" | "yxedittvddatabase" => self.replies.message(
                match book.facts(&position)?.map(|own| own.in_yixins_terms()) {
                    None => "DATABASE ONE 0 0 0 0".to_owned(),
                    Some(record @ YixinRecord { label, value, depth, bound, .. }) => {
                        let (label, shown) = (label.map_or(-1, |c| c as i32), record.caption());
                        format!("DATABASE ONE {label} {value} {depth} {bound} {shown}")
                    }
                },
            ),
            _ => {}
        }
        self.library.line = Some(on_screen.into());
        Ok(())
    }

    /// Yixin-Board gives the row first. An export should show a line as its user saw it.
    fn on_screen(&self, point: Point, size: Size) -> Point {
        let is_transposed = self.settings.yixin && size.width() == size.height();
        if is_transposed { Point::new(point.y, point.x) } else { point }
    }

    /// The board shows a dialog from the first message to the second.
    fn load(&mut self, path: &str) -> Result<()> {
        self.replies.message(format_args!("DATABASE LOAD START {path}"));
        let opened = Library::open_or_create(path.as_ref());
        self.replies.message("DATABASE LOAD DONE");
        self.library = opened?;
        self.warn_of(path, self.library.companion.as_ref().and_then(|db| db.decoding));
        Ok(())
    }

    fn save(&mut self, book: &Book) -> Result<()> {
        if let Some(companion) = &mut self.library.companion
            && !self.settings.is_read_only
            && companion.needs_saving(book)?
        {
            self.replies.message(format_args!("DATABASE SAVE START {}", companion.path.display()));
            let saved = companion.save(book);
            self.replies.message("DATABASE SAVE DONE");
            saved.with_context(|| format!("cannot save {}", companion.path.display()))?;
        }
        Ok(())
    }

    fn warn_of(&mut self, path: &str, decoding: Option<Decoding>) {
        if let Some(warning) = decoding.and_then(|own| own.warning("`shisan book add --encoding`"))
        {
            self.replies.message(format_args!("{path}: {warning}"));
        }
    }

    fn show_moves(&mut self, book: &Book, position: &Position) -> Result<()> {
        let page = book.page(position)?;
        self.replies.message("DATABASE REFRESH");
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
                self.replies.message(format_args!(
                    "DATABASE {x} {y} {tag} {value} {depth} {bound} {has_comment} {label}"
                ));
            }
        }
        self.replies.message("DATABASE DONE");
        Ok(())
    }

    fn edit(&mut self, book: &Book, position: &Position, request: &DatabaseRequest) -> Result<()> {
        let DatabaseRequest { name, argument, .. } = request;
        match &**name {
            "yxedittextdatabase" => book.set_comment(position, argument)?,
            "yxeditlabeldatabase" => {
                let (at, text) = argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
                let at = point(at)?;
                self.game()?.require_on_board(at)?;
                book.set_label(position, self.on_screen(at, position.size()), text.trim())?;
            }
            "yxedittvddatabase" => set_figures(book, position, argument)?,
            "yxdeletedatabaseone" => book.delete(position)?,
            "yxdeletedatabaseall" => prune(book, position, &argument.to_ascii_lowercase())?,
            _ => self
                .take_in(book, position, request)
                .context(format!("cannot take in {argument}"))?,
        }
        Ok(())
    }

    fn take_in(
        &mut self,
        book: &Book,
        position: &Position,
        request: &DatabaseRequest,
    ) -> Result<()> {
        let (mut adder, file) = (Adder::new(book), BufReader::new(File::open(&request.argument)?));
        let read = || {
            if request.name == "yxdbmerge" {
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
        self.warn_of(&request.argument, decoding?);
        adder.check_claims()?;
        self.replies.message(format_args!("{} positions were taken in", added.positions));
        Ok(())
    }
}

/// The board lets a line go on past a five or a foul, and such stones are set up.
fn play(rule: Rule, size: Size, stones: &[Point]) -> Result<Position> {
    let stones_alone = ManagerBoard::after(size, stones)?.set_up(rule)?;
    Ok(with_stones(&Position::new(rule, size), stones).unwrap_or(stones_alone))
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
