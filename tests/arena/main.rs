//! Records, matches and self-play, through the `shisan` binary.
#![cfg(feature = "toolbox")]

mod matches;
mod misbehaviour;
mod mock;
mod records;
mod resuming;
mod selfplay;
mod support;
mod training;
