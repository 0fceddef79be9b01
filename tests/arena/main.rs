//! Records, matches and self-play, through the `shisan` binary.
#![cfg(feature = "toolbox")]

mod command_line;
#[cfg(unix)]
mod full_disk;
mod matches;
mod misbehaviour;
mod mock;
mod records;
mod resuming;
mod selfplay;
mod support;
mod training;
