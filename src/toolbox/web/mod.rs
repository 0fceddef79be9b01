//! The browser board: a loopback server for the page in `static/`.

mod api;
mod archive;
mod assets;
mod book;
#[cfg(test)]
mod declarations;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod http;
mod server;
mod slots;
mod watch;

pub(crate) use archive::Archive;
pub(crate) use server::Server;
pub(crate) use watch::watch;
