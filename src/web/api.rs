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

const MAX_SEARCHES: usize = 4;
/// A search that was just abandoned frees its slot well within this.
const SLOT_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
pub(super) struct About {
    position: Setting,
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
    Save(files::Download),
    Quit,
}

impl Question {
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

pub(super) struct Api {
    searches: Slots,
    proofs: Proofs,
    quit: Sender<()>,
}

impl Api {
    pub(super) fn new(quit: Sender<()>) -> Api {
        Api { searches: Slots::new(MAX_SEARCHES), proofs: Proofs::default(), quit }
    }

    pub(super) fn answer(&self, question: Question, reply: &Reply) {
        let slot = question.needs_search().then(|| self.searches.take(SLOT_PATIENCE));
        if let Some(None) = slot {
            let error = format!("the engine is busy with {MAX_SEARCHES} other searches");
            return reply.send(json!({ "error": error, "busy": true }));
        }
        reply.send(match self.work_on(&question, reply) {
            Ok(()) => json!({ "done": true }),
            Err(error) => json!({ "error": format!("{error:#}") }),
        });
        if let Question::Quit = question {
            let _ = self.quit.send(());
        }
    }

    fn work_on(&self, question: &Question, reply: &Reply) -> Result<()> {
        match question {
            Question::Position(about) => reply.send(position::view(&about.position.judge()?)),
            Question::Puzzle(about) => position::check_puzzle(&about.position.judge()?)?,
            Question::Search(request) => search::best_lines(request, reply)?,
            Question::Heat(about) => search::heat(about.position.judge()?, reply)?,
            Question::Review(about) => search::review(&about.position.judge()?, reply)?,
            Question::Solve(about) => {
                let verdict = self.proofs.verdict(&about.position.judge()?, reply.stop);
                reply.send(json!({ "verdict": verdict }));
            }
            Question::Answer(exploration) => {
                reply.send(json!({ "move": self.proofs.answer(exploration, reply.stop)? }));
            }
            Question::Open(upload) => reply.send(upload.games()?),
            Question::Save(download) => reply.send(download.file()?),
            Question::Quit => {}
        }
        Ok(())
    }
}
