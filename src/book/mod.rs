//! A book: positions with their games, analysis and notes, each held once.

mod adding;
mod advice;
mod editing;
mod entry;
mod exporting;
mod growing;
mod key;
mod page;
mod store;
#[cfg(test)]
mod tests;
mod yixin;

pub(crate) use adding::Adder;
pub(crate) use advice::Shelf;
pub(crate) use entry::{Analysis, Entry};
pub(crate) use growing::Grower;
pub(crate) use page::{Move, Page};
pub(crate) use store::Book;
pub(crate) use yixin::is_database;
