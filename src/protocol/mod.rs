//! The Gomocup protocol and Yixin-Board's dialect of it, as `protocol.md` describes them.
//!
//! One thread reads lines, parses them to commands and queues those in the inbox. The session
//! takes them in order, and answers through `Replies`.

#[cfg(feature = "toolbox")]
pub(crate) mod adapter;
pub(crate) mod book;
mod clock;
mod command;
#[cfg(all(feature = "toolbox", any(test, fuzzing)))]
pub(crate) mod fuzzing;
mod game;
mod inbox;
mod launch;
mod lines;
pub(crate) mod parse;
#[cfg(feature = "portable")]
pub(crate) mod polled;
mod replies;
mod session;
mod settings;

pub(crate) use launch::main;
