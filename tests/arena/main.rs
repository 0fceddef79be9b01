//! Records, matches and self-play, through the `shisan` binary.
#![cfg(feature = "toolbox")]

mod command_line;
#[cfg(unix)]
mod full_disk;
mod matches;
mod misbehaviour;
mod mock;
mod outputs;
mod players_files;
mod records;
mod resuming;
mod selfplay;
mod studies;
mod support;
mod training;
