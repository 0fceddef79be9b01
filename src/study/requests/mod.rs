//! What the page can ask, wherever it runs. The routes serve our own page alone, and change with it.
//!
//! The page holds the game and this layer holds the rules, so each question carries its position,
//! and tabs and restarts have no shared state to disturb.
//!
//! An answer is lines of JSON, the last of them `{"done":true}` or an error with its
//! [`Problem`](super::problem::Problem). A broken file or an illegal move is an ordinary answer.

mod files;
mod opening;
mod position;
mod proofs;
mod puzzles;
mod reply;
mod search;
mod steps;
mod view;

use anyhow::Result;
use serde::Deserialize;
use serde_json::from_slice;

use crate::engine::Engine;
use crate::game::Rule;
use files::open::Upload;
pub use files::open::record_to_json;
pub(crate) use files::save::Download;
use files::save::PictureRequest;
use opening::Negotiation;
pub(crate) use position::Setting;

use proofs::{Exploration, Proofs};
pub(crate) use reply::Reply;

const MAX_BODY_BYTES: usize = 4 << 20;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct About {
    pub(crate) position: Setting,
    /// Whether the moves before an illegal one will do.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    partial: bool,
}

pub(crate) struct Question(Kind);

enum Kind {
    Position(About),
    Puzzle(About),
    Opening(Negotiation),
    OpeningStep(Negotiation),
    Search(search::Request),
    Heat(About),
    Review(search::ReviewRequest),
    Solve(About),
    Answer(Exploration),
    Proof(Vec<u8>),
    Open(Upload),
    Game(Upload, usize),
    Save(Box<Download>),
    Picture(Box<PictureRequest>),
    Exercises(Vec<u8>, Rule),
    Outlook(puzzles::Standing),
    Try(puzzles::Try),
}

impl Question {
    /// The most bytes that a question to `route` may hold.
    pub(crate) fn largest(route: &str) -> usize {
        let is_file = matches!(
            route.split('/').next(),
            Some("proof" | "save" | "open" | "game" | "exercises")
        );
        if is_file { files::MAX_FILE_BYTES } else { MAX_BODY_BYTES }
    }

    /// `None` if there is no such route.
    pub(crate) fn read(route: &str, body: Vec<u8>) -> Result<Option<Question>> {
        Ok(Some(Question(match route.split('/').collect::<Vec<_>>()[..] {
            ["position"] => Kind::Position(from_slice(&body)?),
            ["puzzle"] => Kind::Puzzle(from_slice(&body)?),
            ["opening"] => Kind::Opening(from_slice(&body)?),
            ["opening-step"] => Kind::OpeningStep(from_slice(&body)?),
            ["search"] => Kind::Search(from_slice(&body)?),
            ["heat"] => Kind::Heat(from_slice(&body)?),
            ["review"] => Kind::Review(from_slice(&body)?),
            ["solve"] => Kind::Solve(from_slice(&body)?),
            ["answer"] => Kind::Answer(from_slice(&body)?),
            ["proof"] => Kind::Proof(body),
            ["open", rule, width, height, ref encoding @ ..] if encoding.len() < 2 => {
                Kind::Open(Upload::new(body, [rule, width, height], encoding.first())?)
            }
            ["game", rule, width, height, number, ref encoding @ ..] if encoding.len() < 2 => {
                let upload = Upload::new(body, [rule, width, height], encoding.first())?;
                Kind::Game(upload, number.parse()?)
            }
            ["save"] => Kind::Save(from_slice(&body)?),
            ["picture"] => Kind::Picture(from_slice(&body)?),
            ["exercises", rule] => Kind::Exercises(body, rule.parse()?),
            ["outlook"] => Kind::Outlook(from_slice(&body)?),
            ["try"] => Kind::Try(from_slice(&body)?),
            _ => return Ok(None),
        })))
    }

    #[cfg(feature = "toolbox")]
    pub(crate) fn needs_search(&self) -> bool {
        use Kind::*;
        matches!(
            self.0,
            OpeningStep(_)
                | Search(_)
                | Heat(_)
                | Review(_)
                | Solve(_)
                | Answer(_)
                | Outlook(_)
                | Try(_)
        )
    }
}

/// Each search has an engine of its own, so that analysis cannot make a weak level stronger.
pub(crate) type NewEngine = Box<dyn Fn() -> Engine + Send + Sync>;

pub(crate) struct Answerer {
    pub(crate) new_engine: NewEngine,
    proofs: Proofs,
}

impl Answerer {
    pub(crate) fn new(new_engine: NewEngine) -> Answerer {
        Answerer { new_engine, proofs: Proofs::default() }
    }

    /// Sends all but the [last line](Reply::end).
    pub(crate) fn answer(&self, Question(question): Question, reply: &Reply) -> Result<()> {
        let engine = &self.new_engine;
        match question {
            Kind::Position(about) => reply.send(about.position.view(about.partial)?),
            Kind::Puzzle(about) => position::check_puzzle(&about.position.judge()?)?,
            Kind::Opening(negotiation) => reply.send(negotiation.view()?),
            Kind::OpeningStep(negotiation) => reply.send(negotiation.step(engine(), reply.stop)?),
            Kind::Search(request) => search::best_lines(engine(), &request, reply)?,
            Kind::Heat(about) => search::heat(engine(), about.position.judge()?, reply)?,
            Kind::Review(request) => search::review(engine(), &request, reply)?,
            Kind::Solve(about) => self.proofs.solve(engine(), &about.position.judge()?, reply)?,
            Kind::Answer(asked) => reply.send(self.proofs.answer(engine(), &asked, reply.stop)?),
            Kind::Proof(file) => reply.send(self.proofs.open(&file)?),
            Kind::Open(upload) => reply.send(upload.games()?),
            Kind::Game(upload, number) => reply.send(upload.game(number)?),
            Kind::Save(download) => reply.send(download.file()?),
            Kind::Picture(request) => reply.send(request.picture()?),
            Kind::Exercises(file, rule) => reply.send(puzzles::list(&file, rule)),
            Kind::Outlook(standing) => reply.send(standing.outlook(engine(), reply.stop)?),
            Kind::Try(attempt) => reply.send(attempt.ruling(engine(), reply.stop)?),
        }
        Ok(())
    }
}

/// Collects the types that the page's `requests.d.ts` declares.
#[cfg(test)]
pub(crate) trait Routes {
    fn add<Question: ts_rs::TS + 'static, Answer: ts_rs::TS + 'static>(&mut self, route: &str);
}

/// A route that takes a file, or whose name has more parts, is listed by its first.
#[cfg(test)]
pub(crate) fn declare(routes: &mut impl Routes) {
    routes.add::<(), reply::End>("end");
    routes.add::<About, view::View>("position");
    routes.add::<About, ()>("puzzle");
    routes.add::<Negotiation, view::View>("opening");
    routes.add::<Negotiation, Vec<opening::OpeningPlay>>("opening-step");
    routes.add::<search::Request, super::labelled::LabelledReport>("search");
    routes.add::<About, search::Heat>("heat");
    routes.add::<search::ReviewRequest, search::ReviewProgress>("review");
    routes.add::<About, proofs::Finding>("solve");
    routes.add::<Exploration, String>("answer");
    routes.add::<(), proofs::Claim>("proof");
    routes.add::<(), files::open::Contents>("open");
    routes.add::<(), files::open::Opened>("game");
    routes.add::<Download, files::save::Saved>("save");
    routes.add::<PictureRequest, files::save::Picture>("picture");
    routes.add::<(), puzzles::Exercises>("exercises");
    routes.add::<puzzles::Standing, puzzles::Outlook>("outlook");
    routes.add::<puzzles::Try, puzzles::Ruling>("try");
}
