//! An opening book: positions with their games, analysis and notes, each held once.
//!
//! A move of the book is any legal move that leads to one of its positions, in any order of moves
//! and under any symmetry. `docs/openings.md` describes what a book holds, and lays out its file.
//!
//! ```
//! use shisan::book::Book;
//! use shisan::record::{self, Defaults};
//!
//! let file = "(;SZ[15]PB[Ana]RE[B+R];B[hh];W[ig];B[jj])(;SZ[15]PB[Bo]RE[W+R];B[hh];W[gi];B[aa])";
//! let games = record::open(file.as_bytes(), None)?.games(Defaults::default()).collect::<Result<Vec<_>, _>>()?;
//! let book = Book::temporary()?;
//! assert_eq!(book.add_games(&games)?.games, 2);
//!
//! let page = book.page(&"h8".parse()?)?;
//! assert_eq!(page.moves[0].facts.as_ref().map(|facts| facts.results()), Some([1, 0, 1]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adding;
mod advice;
mod analysis;
mod backup;
mod board_text;
mod choice;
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
mod proofs;
mod proving;
mod session;
mod sgf_property;
mod store;
#[cfg(test)]
mod tests;
mod yixin;

pub use adding::Added;
pub(crate) use adding::Adder;
pub(crate) use advice::{Advisor, SharedBook};
use companion::Companion;
pub use error::BookError;
pub(crate) use evaluation::NetworkId;
pub use evaluation::{Evaluation, Source};
pub(crate) use exporting::{Scope, TreeFormat};
pub use file::Book;
pub(crate) use file::is_book;
use file::is_database_name;
pub use filter::PlayerFilter;
use game::StoredGame;
pub use game_list::GameId;
pub(crate) use game_list::GameSummary;
pub(crate) use growing::Grower;
pub(crate) use importing::PREPARED;
pub use key::Variant;
pub(crate) use page::PageJson;
pub use page::{BookMove, Facts, Page};
pub(crate) use session::SessionFile;
use yixin::YixinRecord;
pub(crate) use yixin::{fits_database, is_database};

type Result<T, E = BookError> = std::result::Result<T, E>;
