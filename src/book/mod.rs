//! An opening book: positions with their games, analysis and notes, each held once.
//!
//! A move of the book is any legal move that leads to one of its positions. `docs/openings.md`
//! describes what a book holds, and lays out its file.

mod adding;
mod advice;
mod analysis;
mod backup;
mod board_text;
mod companion;
mod editing;
mod entry;
mod error;
mod evaluation;
mod exporting;
mod file;
mod filter;
mod game;
mod game_list;
mod graph;
mod growing;
mod importing;
mod key;
mod migration;
mod notes;
mod page;
mod proving;
mod sgf_property;
mod store;
#[cfg(test)]
mod tests;
mod yixin;

pub(crate) use adding::{Added, Adder};
pub(crate) use advice::{Advisor, SharedBook};
pub(crate) use companion::Companion;
pub(crate) use error::BookError;
pub(crate) use evaluation::{Evaluation, NetworkId, Source};
pub(crate) use exporting::{Scope, TreeFormat};
use file::is_database_name;
pub(crate) use file::{Book, is_book};
pub(crate) use filter::PlayerFilter;
use game::StoredGame;
pub(crate) use game_list::{GameId, GameSummary};
pub(crate) use growing::Grower;
pub(crate) use importing::PREPARED;
pub(crate) use key::Variant;
pub(crate) use page::{Facts, Page, PageJson};
pub(crate) use yixin::{YixinRecord, fits_database, is_database};

type Result<T, E = BookError> = std::result::Result<T, E>;
