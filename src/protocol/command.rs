//! What a manager can ask.

use super::settings::Setting;
use crate::engine::balance;
use crate::game::{Action, OpeningRule, Point, Size};

/// One request, its block of lines included. Its points are not yet checked against the board.
pub(super) enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    Play(Point),
    Takeback(Point),
    Board(Vec<(Point, Owner)>),
    Swap2Board(Vec<Point>),
    OpeningBoard(OpeningRule, Vec<Action>),
    Info(Setting),
    About,
    End,

    // Yixin-Board's dialect.
    ShowInfo,
    SetBoard(Vec<(Point, Owner)>),
    ShowForbid,
    Stop,
    ClearHash,
    Analyse(Task),
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    Swap2Offer,
    /// The choice of a colour, at this many stones.
    Swap2Choice(usize),
    Soosyrv {
        step: u8,
        count: Option<u8>,
        stones: Vec<Point>,
    },
    Database(DatabaseRequest),

    /// Input that has no effect and may not be answered, with what to log about it.
    Ignored(String),
    Unknown(String),
    Invalid(anyhow::Error),
}

/// Every build reads these, and only one with a book understands them.
pub(super) struct DatabaseRequest {
    pub(super) name: String,
    /// What follows the name, a comment without its quotes, or the name of a file.
    pub(super) argument: String,
    pub(super) stones: Vec<Point>,
}

/// The third field of a line of `BOARD`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    ToMove,
    Opponent,
    Spent,
}

/// What a search is for. All but a move are off the game's clock.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Move,
    Lines(usize),
    Balance(balance::Request),
}
