//! Playing from a book, and Yixin-Board's database commands on it.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::balance::search_after;
use crate::book::{Adder, Analysis, Book, Entry, Shelf};
use crate::engine::Memory;
use crate::game::{Point, Position, Score, Twins};
use crate::protocol::command::DatabaseRequest;
use crate::protocol::game::Game;
use crate::protocol::parse::{numbers, point};
use crate::protocol::session::Session;
use crate::record::{self, Defaults};
use crate::search::{Limits, Stop};

/// Under Yixin-Board, which passes no `--book`. It is made when there is something to keep.
const USUAL_FILE: &str = "shisan.book";
/// For each look at whether the book's move overlooks a forced win.
const CHECK_NODES: u64 = 2000;
const LEAST_KEPT_NODES: u64 = 10_000;

/// The session's book, once it has one.
#[derive(Default)]
pub(in crate::protocol) struct Library {
    shelf: Option<Arc<Shelf>>,
    /// Where it is to be, if it is not at [`USUAL_FILE`].
    path: Option<PathBuf>,
}

impl Library {
    pub(in crate::protocol) fn open(path: &Path) -> Result<Library> {
        Ok(Library { shelf: Some(shelve(Book::open(path)?)), path: Some(path.to_owned()) })
    }

    /// The book, if there is one or `creates`.
    fn shelf(&mut self, creates: bool) -> Result<Option<Arc<Shelf>>> {
        let path = self.path.as_deref().unwrap_or(USUAL_FILE.as_ref());
        if self.shelf.is_none() && (creates || path.exists()) {
            self.shelf = Some(shelve(Book::open_or_create(path)?));
        }
        Ok(self.shelf.clone())
    }
}

fn shelve(book: Book) -> Arc<Shelf> {
    let warn = |error| drop(writeln!(std::io::stderr(), "warning: {error:#}"));
    Arc::new(Shelf::new(book, LEAST_KEPT_NODES, warn))
}

impl<W: Write> Session<W> {
    /// The book's move, if it has a good one. The moves that it bans join `limits.excluded`.
    pub(in crate::protocol::session) fn book_move(
        &mut self,
        position: &Position,
        limits: &mut Limits,
    ) -> Option<Point> {
        let is_wanted =
            self.settings.uses_database != Some(false) && limits.strength >= Limits::FULL_STRENGTH;
        let page = self.library.shelf.as_ref().filter(|_| is_wanted)?.book().page(position);
        let page = page
            .inspect_err(|error| self.replies.message(format_args!("the book failed: {error:#}")))
            .ok()?;
        let twins = Twins::on_board(position);
        let banned = page.moves.iter().filter(|next| next.mark() == Some('x'));
        limits.excluded.extend(banned.flat_map(|next| twins.of(next.point)));
        // There the user asks for a search, and sees the book on the board.
        let choice =
            page.choice().filter(|next| !self.settings.yixin || next.mark() == Some('!'))?;
        let point = twins.of(choice.point).find(|point| !limits.excluded.contains(point))?;

        let (check, stop) =
            (Limits { nodes: Some(CHECK_NODES), ..Limits::default() }, &Stop::default());
        let can_win = self.engine.search(position, &check, stop, |_| {}).ok()?.score().is_win();
        let loses = search_after(&mut self.engine, position, &[point], &check, stop)
            .ok()?
            .score()
            .is_loss();
        (!can_win && !loses).then_some(point)
    }

    /// Lets Yixin-Board's analysis add to the book. A tournament's games leave it as it is.
    pub(in crate::protocol::session) fn attach_book(&mut self) {
        let is_kept = self.settings.yixin
            && self.settings.uses_database == Some(true)
            && !self.settings.is_read_only;
        let shelf = is_kept.then(|| self.library.shelf(true)).transpose().unwrap_or_else(|error| {
            self.replies.message(format_args!("{error:#}"));
            None
        });
        self.engine.set_book(shelf.flatten().map(|shelf| shelf as Arc<dyn Memory>));
    }

    pub(in crate::protocol::session) fn database(
        &mut self,
        request: &DatabaseRequest,
    ) -> Result<()> {
        let DatabaseRequest { name, argument, stones } = request;
        if name == "yxsetdatabase" {
            let library = &mut Library { shelf: None, path: Some(argument.into()) };
            library.shelf(true)?;
            self.library = std::mem::take(library);
            self.replies.message(format_args!("DATABASE LOAD START {argument}"));
            self.replies.message("DATABASE LOAD DONE");
            return Ok(());
        }
        if !self.settings.uses_database.unwrap_or(self.library.shelf.is_some()) {
            self.decline(request);
            return Ok(());
        }
        let writes = !name.starts_with("yxquery") && name != "yxsavedatabase";
        ensure!(!(writes && self.settings.is_read_only), "the database is read-only");
        let shelf = self.library.shelf(writes)?;
        let book = shelf.as_ref().map(|shelf| shelf.book());
        let position = Game::after(self.size()?, stones)?.set_up(self.settings.rule()?)?;
        if let Some(book) = book.as_ref().filter(|_| writes) {
            self.edit(book, &position, request)?;
        }
        let book = book.as_deref();
        let entry = || {
            Ok::<_, anyhow::Error>(book.map(|book| book.entry(&position)).transpose()?.flatten())
        };
        if matches!(&**name, "yxquerydatabaseall" | "yxquerydatabaseallt" | "yxdeletedatabaseall") {
            self.show_moves(book, &position)?;
        }
        match &**name {
            "yxquerydatabasetext" | "yxquerydatabaseallt" => {
                let comment = entry()?.unwrap_or_default().details.comment;
                let escaped =
                    comment.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\0'], "");
                self.replies.message(format_args!("DATABASE TEXT \"{escaped}\""));
            }
            "yxquerydatabaseone" | "yxedittvddatabase" => self.replies.message(match entry()? {
                None => "DATABASE ONE 0 0 0 0".to_owned(),
                Some(entry) => {
                    let (mark, value, depth, bound) = entry.in_yixins_terms();
                    format!(
                        "DATABASE ONE {} {value} {depth} {bound} {}",
                        mark.map_or(-1, |mark| mark as i32),
                        shown(&entry)
                    )
                }
            }),
            _ => {}
        }
        Ok(())
    }

    fn show_moves(&mut self, book: Option<&Book>, position: &Position) -> Result<()> {
        let (page, twins) =
            (book.map(|book| book.page(position)).transpose()?, Twins::on_board(position));
        self.replies.message("DATABASE REFRESH");
        for next in page.into_iter().flat_map(|page| page.moves) {
            let entry = next.entry.clone().unwrap_or_default();
            let mut shown = shown(&entry).into_bytes();
            if shown.is_empty() && next.label.is_empty() {
                shown = b"*".to_vec();
            }
            let tag = shown
                .iter()
                .take(4)
                .map(|&byte| i32::from(byte))
                .reduce(|tag, byte| tag << 8 | byte);
            let ((_, value, depth, bound), has_comment) =
                (entry.in_yixins_terms(), !entry.details.comment.is_empty());
            let facts =
                format!("{} {value} {depth} {bound} {}", tag.unwrap_or(-1), u8::from(has_comment));
            for Point { x, y } in std::collections::BTreeSet::from_iter(twins.of(next.point)) {
                self.replies.message(format_args!(
                    "DATABASE {x} {y} {facts} {}",
                    record::one_line(&next.label)
                ));
            }
        }
        self.replies.message("DATABASE DONE");
        Ok(())
    }

    fn edit(
        &mut self,
        book: &Book,
        position: &Position,
        DatabaseRequest { name, argument, .. }: &DatabaseRequest,
    ) -> Result<()> {
        match &**name {
            "yxedittextdatabase" => book.set_comment(position, argument),
            "yxeditlabeldatabase" => {
                let (at, text) = argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
                let at = point(at)?;
                self.game()?.require_on_board(at)?;
                book.set_label(position, at, text.trim())
            }
            "yxedittvddatabase" => {
                let [mask, mark, value, depth] =
                    numbers(argument, "a mask, a label, a value and a depth")?;
                if mask & 1 != 0 {
                    let mark = u8::try_from(mark).ok().filter(u8::is_ascii_graphic);
                    book.set_mark(position, mark.map(|mark| mark.to_ascii_lowercase().into()))?;
                }
                let (_, old_value, old_depth, _) =
                    book.entry(position)?.unwrap_or_default().in_yixins_terms();
                let value =
                    if mask & 2 == 0 { old_value } else { value.clamp(-30_000, 30_000) as i16 };
                let depth = if mask & 4 == 0 { old_depth } else { depth.clamp(0, 1000) as u32 };
                match mask & 6 {
                    0 => Ok(()),
                    _ => book
                        .set_analysis(position, Analysis::new(Score::from_bits(value), depth, 0)),
                }
            }
            "yxdeletedatabaseone" => book.delete(position),
            "yxdeletedatabaseall" => {
                let filter = argument.to_ascii_lowercase();
                let (word, steps) = filter.split_once(' ').unwrap_or((&filter, ""));
                let (word, is_recursive) =
                    word.strip_suffix("recursive").map_or((word, false), |word| (word, true));
                let most: Option<usize> = steps.trim().parse().ok();
                let doomed: &dyn Fn(Option<char>, Option<usize>) -> bool = match word {
                    "" => &|_, _| true,
                    "w" => &|mark, _| mark == Some('w'),
                    "l" => &|mark, _| mark == Some('l'),
                    "wl" => &|mark, _| matches!(mark, Some('w' | 'l')),
                    "nonwl" => &|mark, _| !matches!(mark, Some('w' | 'l')),
                    "wlnostep" => &|mark, plies| matches!(mark, Some('w' | 'l')) && plies.is_none(),
                    "wlinstep" => &|_, plies| plies.is_some() && plies <= most,
                    _ => bail!("the filters are w, l, wl, nonwl, wlnostep and wlinstep"),
                };
                book.prune(
                    position,
                    |entry| doomed(entry.in_yixins_terms().0, entry.score().and_then(Score::plies)),
                    is_recursive,
                )
            }
            _ => {
                let mut adder = Adder::new(book);
                let mut take_in = || {
                    let file = BufReader::new(File::open(argument)?);
                    if name == "yxdbmerge" {
                        adder.add_database(file)?;
                    } else {
                        let defaults = Defaults { rule: position.rule(), size: position.size() };
                        record::open(file, None)?
                            .games(defaults)
                            .try_for_each(|record| adder.add(&record?, defaults.rule))?;
                    }
                    adder.store()
                };
                take_in().with_context(|| format!("cannot take in {argument}"))?;
                self.replies
                    .message(format_args!("{} positions were taken in", adder.added.positions));
                Ok(())
            }
        }
    }
}

/// What the board draws on the move that leads to `entry`: a result with its plies, or a win rate.
fn shown(entry: &Entry) -> String {
    match (entry.in_yixins_terms().0, entry.score()) {
        (Some(mark @ ('w' | 'l')), score) => {
            format!(
                "{mark}{}",
                score.and_then(Score::plies).map_or("*".to_owned(), |plies| plies.to_string())
            )
        }
        (Some(mark), _) => mark.to_string(),
        (None, Some(score)) => format!("{}%", ((100.0 * (-score).win_rate()) as u32).min(99)),
        (None, None) => String::new(),
    }
}
