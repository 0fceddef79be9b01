//! The explorer's routes.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::game::Color;
use crate::study::requests::{About, Reply};
use crate::toolbox::book::{
    Book, GameId, GameSummary, Grower, PageJson, PlayerFilter, SharedBook, Variant,
};

/// The most games, or names, in one answer.
const MAX_ROWS: usize = 200;
const USUAL_ROWS: usize = 50;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookQuery", optional_fields))]
pub(super) struct Query {
    #[serde(flatten)]
    about: About,
    player: Option<String>,
    r#as: Option<Color>,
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
pub(super) struct Variants {
    /// The rule and size that the book is for, unless it is empty.
    main: Option<Board>,
    variants: Vec<Board>,
    read_only: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookGames"))]
pub(super) struct Games {
    total: usize,
    games: Vec<GameSummary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BookRecord {
    sgf: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Players {
    players: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Growth {
    stored: u64,
}

impl Query {
    fn filter(&self) -> Option<PlayerFilter> {
        let name = self.player.clone().filter(|name| !name.trim().is_empty());
        name.map(|name| PlayerFilter { name, color: self.r#as })
    }
}

fn board(Variant { rule, size }: Variant) -> Board {
    Board { rule: rule.to_string(), width: size.width(), height: size.height() }
}

pub(super) fn variants(book: &Book, (): ()) -> Result<Variants> {
    let variants = book.variants()?.into_iter().map(board).collect();
    Ok(Variants { main: book.main_variant()?.map(board), variants, read_only: book.is_read_only() })
}

pub(super) fn page(book: &Book, query: Query) -> Result<PageJson> {
    Ok(book.page_of(&query.about.position.judge()?, query.filter().as_ref())?.to_json())
}

pub(super) fn games(book: &Book, query: Query) -> Result<Games> {
    let ids = book.games(&query.about.position.judge()?, query.filter().as_ref())?;
    let rows = query.limit.unwrap_or(USUAL_ROWS).min(MAX_ROWS);
    let shown = ids.iter().skip(query.offset.unwrap_or(0)).take(rows);
    let games = shown.map(|&id| book.game_summary(id)).collect::<Result<_, _>>()?;
    Ok(Games { total: ids.len(), games })
}

pub(super) fn game(book: &Book, Chosen { id }: Chosen) -> Result<BookRecord> {
    Ok(BookRecord { sgf: book.game(id)?.to_sgf() })
}

pub(super) fn players(book: &Book, Typed { text }: Typed) -> Result<Players> {
    Ok(Players { players: book.players(&text, USUAL_ROWS)? })
}

/// Sends the count of positions stored, until the page has gone or the position is decided.
pub(super) fn grow(
    book: &SharedBook,
    about: &About,
    mut engine: Engine,
    reply: &Reply,
) -> Result<()> {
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
    routes.add::<Query, PageJson>("book");
    routes.add::<(), Variants>("book/variants");
    routes.add::<Query, Games>("book/games");
    routes.add::<Chosen, BookRecord>("book/game");
    routes.add::<Typed, Players>("book/players");
    routes.add::<About, Growth>("grow");
}
