//! Drives `pbrain-shisan` over pipes, as a manager does.

mod analysis;
mod bad_input;
mod book;
mod brain;
mod games;
mod interruptions;
mod manual;
#[cfg(unix)]
mod shortages;
mod swap2;
