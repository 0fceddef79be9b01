//! What needs an operating system: the book, the command line, the page's server, matches and training.

pub(crate) mod arena;
pub mod book;
pub(crate) mod cli;
pub(crate) mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub(crate) mod training;
pub(crate) mod web;
