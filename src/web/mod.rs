//! The browser board: a loopback server for the page in `static/`.
//!
//! The page holds the game and the server holds the rules, so each request carries its position,
//! and tabs and restarts have no shared state to disturb.

mod api;
mod assets;
mod files;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod http;
mod position;
mod proofs;
mod reply;
mod search;
mod server;
mod slots;
mod steps;
mod symmetry;
mod watch;

pub(crate) use server::Server;
pub(crate) use watch::watch;
