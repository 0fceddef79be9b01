//! The explorer's routes. Without a book, all but `grow` answer with nothing.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::from_slice;

use crate::engine::Engine;
use crate::study::requests::{About, Reply, Side};
use crate::toolbox::book::{GameId, GameSummary, Grower, PlayerFilter, SharedBook, Variant};

/// The most games, or names, in one answer.
const MAX_ROWS: usize = 200;
const USUAL_ROWS: usize = 50;

pub(super) enum BookRequest {
    Variants,
    Page(Query),
    Games(Query),
    Game(Chosen),
    Players(Typed),
    Grow(About),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookQuery", optional_fields))]
pub(super) struct Query {
    #[serde(flatten)]
    about: About,
    player: Option<String>,
    r#as: Option<Side>,
    offset: Option<usize>,
    limit: Option<usize>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookChoice"))]
pub(super) struct Chosen {
    #[cfg_attr(test, ts(type = "number"))]
    id: GameId,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Typed {
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Variant"))]
struct Board {
    #[cfg_attr(test, ts(type = "Rule"))]
    rule: String,
    width: u8,
    height: u8,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookInfo"))]
struct Variants {
    /// The rule and size that the book is for, unless it is empty.
    main: Option<Board>,
    variants: Vec<Board>,
    read_only: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookGames"))]
struct Games {
    total: usize,
    games: Vec<GameSummary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BookRecord {
    sgf: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Players {
    players: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Growth {
    stored: u64,
}

impl Query {
    fn filter(&self) -> Option<PlayerFilter> {
        let color = self.r#as.map(Side::color);
        let name = self.player.clone().filter(|name| !name.trim().is_empty());
        name.map(|name| PlayerFilter { name, color })
    }
}

fn board(Variant { rule, size }: Variant) -> Board {
    Board { rule: rule.to_string(), width: size.width(), height: size.height() }
}

impl BookRequest {
    /// `None` if the route is not one of these.
    pub(super) fn read(route: &str, body: &[u8]) -> serde_json::Result<Option<BookRequest>> {
        Ok(Some(match route {
            "book" => BookRequest::Page(from_slice(body)?),
            "book/variants" => BookRequest::Variants,
            "book/games" => BookRequest::Games(from_slice(body)?),
            "book/game" => BookRequest::Game(from_slice(body)?),
            "book/players" => BookRequest::Players(from_slice(body)?),
            "grow" => BookRequest::Grow(from_slice(body)?),
            _ => return Ok(None),
        }))
    }

    pub(super) fn answer(
        self,
        book: Option<&SharedBook>,
        new_engine: impl Fn() -> Engine,
        reply: &Reply,
    ) -> Result<()> {
        match (self, book) {
            (BookRequest::Grow(about), _) => {
                let book = book.context("there is no book; start `shisan play` with --book")?;
                return grow(book, &about, new_engine(), reply);
            }
            (_, None) => {}
            (BookRequest::Variants, Some(book)) => {
                let book = book.lock();
                let variants = book.variants()?.into_iter().map(board).collect();
                let (main, read_only) = (book.main_variant()?.map(board), book.is_read_only());
                reply.send(Variants { main, variants, read_only });
            }
            (BookRequest::Page(query), Some(book)) => {
                let position = query.about.position.judge()?;
                let page = book.lock().page_of(&position, query.filter().as_ref())?;
                reply.send(page.to_json());
            }
            (BookRequest::Games(query), Some(book)) => {
                let (position, book) = (query.about.position.judge()?, book.lock());
                let ids = book.games(&position, query.filter().as_ref())?;
                let rows = query.limit.unwrap_or(USUAL_ROWS).min(MAX_ROWS);
                let games = ids
                    .iter()
                    .skip(query.offset.unwrap_or(0))
                    .take(rows)
                    .map(|&id| book.game_summary(id));
                let games = games.collect::<Result<_, _>>()?;
                drop(book);
                reply.send(Games { total: ids.len(), games });
            }
            (BookRequest::Game(Chosen { id }), Some(book)) => {
                let sgf = book.lock().game(id)?.to_sgf();
                reply.send(BookRecord { sgf });
            }
            (BookRequest::Players(Typed { text }), Some(book)) => {
                let players = book.lock().players(&text, USUAL_ROWS)?;
                reply.send(Players { players });
            }
        }
        Ok(())
    }
}

/// Sends the count of positions stored, until the page has gone or the position is decided.
fn grow(book: &SharedBook, about: &About, mut engine: Engine, reply: &Reply) -> Result<()> {
    let (root, mut stored) = (&about.position.judge()?, 0u64);
    engine.set_book(None);
    let grower =
        Grower { book, root, nodes: Grower::USUAL_NODES, deadline: None, stop: reply.stop };
    Ok(grower.run(&mut [engine], || {
        stored += 1;
        reply.send(Growth { stored });
    })?)
}

#[cfg(test)]
pub(super) fn declare(routes: &mut impl crate::study::requests::Routes) {
    routes.add::<Query, crate::toolbox::book::PageJson>("book");
    routes.add::<(), Variants>("book/variants");
    routes.add::<Query, Games>("book/games");
    routes.add::<Chosen, BookRecord>("book/game");
    routes.add::<Typed, Players>("book/players");
    routes.add::<About, Growth>("grow");
}
