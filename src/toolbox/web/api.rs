//! The routes below `/api/`: the page's [requests](crate::study::requests), and those that need a disk
//! or a process. Only a malformed request gets an error status.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::archive::Archive;
use super::book;
use super::http::Refusal;
use super::slots::Slots;
use crate::study::problem::Cause;
use crate::study::requests::{Answerer, NewEngine, Question, Reply};
use crate::toolbox::book::{Book, SharedBook};

const MAX_SEARCHES: usize = 4;
/// A search that was just abandoned frees its slot well within this.
const SLOT_PATIENCE: Duration = Duration::from_secs(1);

/// The most bytes that a request to `route` may hold. A game that can be saved can be kept.
pub(super) fn largest(route: &str) -> usize {
    Question::largest(if route.starts_with("archive/") { "save" } else { route })
}

/// What answers a request that has been read.
type Handler<'a> = Box<dyn FnOnce(&Reply) + 'a>;

/// `answer` sends all but the last line.
fn handle<'a, T: 'a>(request: T, answer: impl FnOnce(T, &Reply) -> Result<()> + 'a) -> Handler<'a> {
    Box::new(move |reply| reply.end(answer(request, reply)))
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(Refusal::bad_request)
}

pub(super) struct Api {
    answerer: Answerer,
    book: Option<Arc<SharedBook>>,
    archive: Option<Archive>,
    searches: Slots,
    quit: Sender<()>,
}

impl Api {
    pub(super) fn new(
        new_engine: NewEngine,
        book: Option<Arc<SharedBook>>,
        archive: Option<Archive>,
        quit: Sender<()>,
    ) -> Api {
        let (answerer, searches) = (Answerer::new(new_engine), Slots::new(MAX_SEARCHES));
        Api { answerer, book, archive, searches, quit }
    }

    pub(super) fn read(&self, route: &str, body: Vec<u8>) -> Result<Handler<'_>, Refusal> {
        Ok(match route {
            "book" => self.explore(parse(&body)?, book::page),
            "book/variants" => self.explore((), book::variants),
            "book/games" => self.explore(parse(&body)?, book::games),
            "book/game" => self.explore(parse(&body)?, book::game),
            "book/players" => self.explore(parse(&body)?, book::players),
            "grow" => self.in_slot(handle(parse(&body)?, |about, reply| {
                let book = self.book.as_ref();
                let book = book.context("there is no book; start `shisan play` with --book")?;
                book::grow(book, &about, (self.answerer.new_engine)(), reply)
            })),
            "archive/store" => handle(parse(&body)?, |entries, _| self.archive()?.store(entries)),
            "archive/compare" => {
                handle(parse(&body)?, |versions, reply| self.archive()?.compare(versions, reply))
            }
            "archive/store-attempts" => {
                handle(parse(&body)?, |attempts, _| self.archive()?.store_attempts(attempts))
            }
            "archive/attempts" => {
                handle((), |(), reply| self.archive()?.attempts().map(|all| reply.send(all)))
            }
            "quit" => Box::new(|reply| {
                reply.end(Ok(()));
                let _ = self.quit.send(());
            }),
            _ => {
                let question = Question::read(route, body).map_err(Refusal::bad_request)?;
                let question = question.ok_or_else(Refusal::not_found)?;
                let needs_search = question.needs_search();
                let handler = handle(question, |asked, reply| self.answerer.answer(asked, reply));
                if needs_search { self.in_slot(handler) } else { handler }
            }
        })
    }

    /// Lets a handler that searches run only if few others do.
    fn in_slot<'a>(&'a self, handler: Handler<'a>) -> Handler<'a> {
        let busy = format!("the engine is busy with {MAX_SEARCHES} other searches");
        Box::new(move |reply| match self.searches.take(SLOT_PATIENCE) {
            Some(_slot) => handler(reply),
            None => reply.end(Err(Cause::Busy.saying(busy))),
        })
    }

    /// Without a book, the answer is nothing. With one, it is sent once the book is free again.
    fn explore<T: 'static, A: Serialize + 'static>(
        &self,
        request: T,
        look_up: fn(&Book, T) -> Result<A>,
    ) -> Handler<'_> {
        handle(request, move |request, reply| {
            let Some(book) = &self.book else { return Ok(()) };
            let answer = look_up(&book.lock(), request)?;
            reply.send(answer);
            Ok(())
        })
    }

    fn archive(&self) -> Result<&Archive> {
        self.archive.as_ref().context("there is no home folder; name a file with --games")
    }
}
