//! The routes below `/api/`: the page's [requests](crate::study::requests), and those that need a disk
//! or a process. Only a malformed request gets an error status.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::from_slice;

use super::archive::{Archive, Attempts, Entries, Versions};
use super::book::BookRequest;
use super::http::Refusal;
use super::slots::Slots;
use crate::study::problem::Cause;
use crate::study::requests::{Answerer, NewEngine, Question, Reply};
use crate::toolbox::book::SharedBook;

const MAX_SEARCHES: usize = 4;
/// A search that was just abandoned frees its slot well within this.
const SLOT_PATIENCE: Duration = Duration::from_secs(1);

pub(super) enum Request {
    Question(Question),
    Book(BookRequest),
    Store(Entries),
    Compare(Versions),
    StoreAttempts(Attempts),
    ListAttempts,
    Quit,
}

impl Request {
    /// The most bytes that a request to `route` may hold. A game that can be saved can be kept.
    pub(super) fn largest(route: &str) -> usize {
        Question::largest(if route.starts_with("archive/") { "save" } else { route })
    }

    pub(super) fn read(route: &str, body: Vec<u8>) -> Result<Request, Refusal> {
        if let Some(request) = BookRequest::read(route, &body).map_err(Refusal::bad_request)? {
            return Ok(Request::Book(request));
        }
        Ok(match route {
            "archive/store" => Request::Store(from_slice(&body).map_err(Refusal::bad_request)?),
            "archive/compare" => Request::Compare(from_slice(&body).map_err(Refusal::bad_request)?),
            "archive/store-attempts" => {
                Request::StoreAttempts(from_slice(&body).map_err(Refusal::bad_request)?)
            }
            "archive/attempts" => Request::ListAttempts,
            "quit" => Request::Quit,
            _ => {
                let question = Question::read(route, body).map_err(Refusal::bad_request)?;
                Request::Question(question.ok_or_else(Refusal::not_found)?)
            }
        })
    }

    fn needs_search(&self) -> bool {
        match self {
            Request::Question(question) => question.needs_search(),
            other => matches!(other, Request::Book(BookRequest::Grow(_))),
        }
    }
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
        Api {
            answerer: Answerer::new(new_engine),
            book,
            archive,
            searches: Slots::new(MAX_SEARCHES),
            quit,
        }
    }

    pub(super) fn answer(&self, request: Request, reply: &Reply) {
        let slot = request.needs_search().then(|| self.searches.take(SLOT_PATIENCE));
        if let Some(None) = slot {
            let error = format!("the engine is busy with {MAX_SEARCHES} other searches");
            return reply.end(Err(Cause::Busy.saying(error)));
        }
        match request {
            Request::Question(question) => reply.end(self.answerer.answer(question, reply)),
            Request::Book(request) => {
                reply.end(request.answer(self.book.as_deref(), &self.answerer.new_engine, reply))
            }
            Request::Store(entries) => reply.end(self.archive().and_then(|it| it.store(entries))),
            Request::Compare(versions) => {
                reply.end(self.archive().and_then(|it| it.compare(versions, reply)))
            }
            Request::StoreAttempts(attempts) => {
                reply.end(self.archive().and_then(|it| it.store_attempts(attempts)))
            }
            Request::ListAttempts => {
                reply.end(self.archive().and_then(Archive::attempts).map(|all| reply.send(all)))
            }
            Request::Quit => {
                reply.end(Ok(()));
                let _ = self.quit.send(());
            }
        }
    }

    fn archive(&self) -> Result<&Archive> {
        self.archive.as_ref().context("there is no home folder; name a file with --games")
    }
}
