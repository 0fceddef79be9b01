//! What the page can ask. These routes serve the embedded page alone, and change with it.
//!
//! An answer is lines of JSON, the last of them `{"done":true}` or `{"error":…}`. A broken file or
//! an illegal move is an ordinary answer, so only a malformed request gets an error status.

use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::http::Refusal;
use super::position::{self, Setting};
use super::proofs::{Exploration, Proofs};
use super::reply::Reply;
use super::slots::Slots;
use super::{files, search};
use crate::engine::Engine;

const MAX_BODY_BYTES: usize = 4 << 20;
const MAX_SEARCHES: usize = 4;
/// A search that was just abandoned frees its slot well within this.
const SLOT_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
pub(super) struct About {
    position: Setting,
    /// Whether the moves before an illegal one will do.
    #[serde(default)]
    partial: bool,
}

pub(super) enum Question {
    Position(About),
    Puzzle(About),
    Search(search::Request),
    Heat(About),
    Review(About),
    Solve(About),
    Answer(Exploration),
    Open(files::Upload),
    Game(files::Upload, usize),
    Save(Box<files::Download>),
    Quit,
}

impl Question {
    /// The most bytes that a request to `route` may hold.
    pub(super) fn largest(route: &str) -> usize {
        if route == "save" { files::MAX_SAVE_BYTES } else { MAX_BODY_BYTES }
    }

    pub(super) fn read(route: &str, body: Vec<u8>) -> Result<Question, Refusal> {
        Ok(match route.split('/').collect::<Vec<_>>()[..] {
            ["position"] => Question::Position(from_json(&body)?),
            ["puzzle"] => Question::Puzzle(from_json(&body)?),
            ["search"] => Question::Search(from_json(&body)?),
            ["heat"] => Question::Heat(from_json(&body)?),
            ["review"] => Question::Review(from_json(&body)?),
            ["solve"] => Question::Solve(from_json(&body)?),
            ["answer"] => Question::Answer(from_json(&body)?),
            ["open", rule, width, height] => Question::Open(
                files::Upload::new(body, rule, width, height).map_err(Refusal::bad_request)?,
            ),
            ["game", rule, width, height, number] => Question::Game(
                files::Upload::new(body, rule, width, height).map_err(Refusal::bad_request)?,
                number.parse().map_err(Refusal::bad_request)?,
            ),
            ["save"] => Question::Save(from_json(&body)?),
            ["quit"] => Question::Quit,
            _ => return Err(Refusal::not_found()),
        })
    }

    fn needs_search(&self) -> bool {
        use Question::*;
        matches!(self, Search(_) | Heat(_) | Review(_) | Solve(_) | Answer(_))
    }
}

fn from_json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(Refusal::bad_request)
}

/// Each search has an engine of its own, so that analysis cannot make a weak level stronger.
pub(crate) type NewEngine = Box<dyn Fn() -> Engine + Send + Sync>;

pub(super) struct Api {
    new_engine: NewEngine,
    searches: Slots,
    proofs: Proofs,
    quit: Sender<()>,
}

impl Api {
    pub(super) fn new(new_engine: NewEngine, quit: Sender<()>) -> Api {
        Api { new_engine, searches: Slots::new(MAX_SEARCHES), proofs: Proofs::default(), quit }
    }

    pub(super) fn answer(&self, question: Question, reply: &Reply) {
        let slot = question.needs_search().then(|| self.searches.take(SLOT_PATIENCE));
        if let Some(None) = slot {
            let error = format!("the engine is busy with {MAX_SEARCHES} other searches");
            return reply.send(json!({ "error": error, "busy": true }));
        }
        let quits = matches!(question, Question::Quit);
        reply.send(match self.work_on(question, reply) {
            Ok(()) => json!({ "done": true }),
            Err(error) => json!({ "error": format!("{error:#}") }),
        });
        if quits {
            let _ = self.quit.send(());
        }
    }

    fn work_on(&self, question: Question, reply: &Reply) -> Result<()> {
        let engine = &self.new_engine;
        match question {
            Question::Position(about) => reply.send(about.position.view(about.partial)?),
            Question::Puzzle(about) => position::check_puzzle(&about.position.judge()?)?,
            Question::Search(request) => search::best_lines(engine(), &request, reply)?,
            Question::Heat(about) => search::heat(engine(), about.position.judge()?, reply)?,
            Question::Review(about) => search::review(engine(), &about.position, reply)?,
            Question::Solve(about) => {
                reply.send(self.proofs.verdict(&about.position.judge()?, reply.stop));
            }
            Question::Answer(exploration) => {
                reply.send(json!({ "move": self.proofs.answer(&exploration, reply.stop)? }));
            }
            Question::Open(upload) => reply.send(upload.games()?),
            Question::Game(upload, number) => upload.game(number, reply)?,
            Question::Save(download) => reply.send(download.file()?),
            Question::Quit => {}
        }
        Ok(())
    }
}
