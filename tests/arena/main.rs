//! Records, matches and self-play, through the `shisan` binary.
#![cfg(feature = "toolbox")]

mod book_files;
mod books;
mod command_line;
mod encodings;
mod engine_identity;
#[cfg(unix)]
mod full_disk;
mod matches;
mod misbehaviour;
mod mock;
mod opening_rules;
mod organising;
mod outputs;
mod players_files;
mod playok;
mod records;
mod repetition;
mod reports;
mod resuming;
mod selfplay;
mod studies;
mod suites;
mod support;
mod training;
