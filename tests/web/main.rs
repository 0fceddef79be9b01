//! `shisan play` as an HTTP server. The page itself is tested in `tests/browser`.

#![cfg(feature = "toolbox")]

mod answers;
mod archive;
mod book;
mod guards;
mod network;
mod proofs;
mod puzzles;
mod server;
