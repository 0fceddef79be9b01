//! The routes below `/api/`: the page's [questions](crate::questions), and those that need a disk
//! or a process. Only a malformed request gets an error status.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, from_slice, json};

use super::archive::{Archive, Entries, Versions};
use super::http::Refusal;
use super::slots::Slots;
use crate::book::{Grower, Shelf};
use crate::game::{GameError, Position, Twins};
use crate::questions::{About, Answerer, NewEngine, Question, Reply};

const MAX_SEARCHES: usize = 4;
/// A search that was just abandoned frees its slot well within this.
const SLOT_PATIENCE: Duration = Duration::from_secs(1);

pub(super) enum Request {
    Question(Question),
    Book(About),
    Grow(About),
    Store(Entries),
    Compare(Versions),
    Quit,
}

impl Request {
    /// The most bytes that a request to `route` may hold. A game that can be saved can be kept.
    pub(super) fn largest(route: &str) -> usize {
        Question::largest(if route.starts_with("archive/") { "save" } else { route })
    }

    pub(super) fn read(route: &str, body: Vec<u8>) -> Result<Request, Refusal> {
        Ok(match route {
            "book" => Request::Book(from_slice(&body).map_err(Refusal::bad_request)?),
            "grow" => Request::Grow(from_slice(&body).map_err(Refusal::bad_request)?),
            "archive/store" => Request::Store(from_slice(&body).map_err(Refusal::bad_request)?),
            "archive/compare" => Request::Compare(from_slice(&body).map_err(Refusal::bad_request)?),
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
            other => matches!(other, Request::Grow(_)),
        }
    }
}

pub(super) struct Api {
    answerer: Answerer,
    shelf: Option<Arc<Shelf>>,
    archive: Option<Archive>,
    searches: Slots,
    quit: Sender<()>,
}

impl Api {
    pub(super) fn new(
        new_engine: NewEngine,
        shelf: Option<Arc<Shelf>>,
        archive: Option<Archive>,
        quit: Sender<()>,
    ) -> Api {
        Api {
            answerer: Answerer::new(new_engine),
            shelf,
            archive,
            searches: Slots::new(MAX_SEARCHES),
            quit,
        }
    }

    pub(super) fn answer(&self, request: Request, reply: &Reply) {
        let slot = request.needs_search().then(|| self.searches.take(SLOT_PATIENCE));
        if let Some(None) = slot {
            let error = format!("the engine is busy with {MAX_SEARCHES} other searches");
            return reply.send(json!({ "error": error, "busy": true }));
        }
        match request {
            Request::Question(question) => reply.end(self.answerer.answer(question, reply)),
            Request::Book(about) => {
                reply.end(about.position.judge().and_then(|at| self.look_up(&at, reply)))
            }
            Request::Grow(about) => {
                reply.end(about.position.judge().and_then(|at| self.grow(&at, reply)))
            }
            Request::Store(entries) => reply.end(self.archive().and_then(|it| it.store(entries))),
            Request::Compare(versions) => {
                reply.end(self.archive().and_then(|it| it.compare(versions, reply)))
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

    /// Sends the position's page, if there is a book. Each move lists the points that are as good as it.
    fn look_up(&self, position: &Position, reply: &Reply) -> Result<()> {
        let Some(shelf) = &self.shelf else { return Ok(()) };
        let (page, twins) = (shelf.book().page(position)?, Twins::on_board(position));
        let mut value = page.to_json();
        for (index, next) in page.moves.iter().enumerate() {
            let points = std::collections::BTreeSet::from_iter(twins.of(next.point));
            value["moves"][index]["points"] =
                Value::from_iter(points.into_iter().map(|at| position.size().label(at)));
        }
        reply.send(value);
        Ok(())
    }

    /// Sends the count of positions stored, until the page has gone or the position is decided.
    fn grow(&self, root: &Position, reply: &Reply) -> Result<()> {
        ensure!(root.outcome().is_none(), GameError::GameOver);
        let shelf =
            self.shelf.as_deref().context("there is no book; start `shisan play` with --book")?;
        let mut engine = (self.answerer.new_engine)();
        engine.set_book(None);
        let grower =
            Grower { shelf, root, nodes: Grower::USUAL_NODES, deadline: None, stop: reply.stop };
        let mut stored = 0u64;
        grower.run(&mut [engine], |_| {
            stored += 1;
            reply.send(json!({ "stored": stored }));
        })
    }
}
