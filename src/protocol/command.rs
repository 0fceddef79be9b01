//! What a manager can ask.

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
    Analyse {
        lines: usize,
    },
    Balance {
        stones: usize,
        target: i32,
    },
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    Swap2Offer,
    Swap2Choice(Swap2Round),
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

/// When a swap2 player picks a colour.
#[derive(Clone, Copy)]
pub(super) enum Swap2Round {
    ThreeStones,
    FiveStones,
}

/// An `INFO` key that has an effect. Times are in milliseconds.
pub(super) enum Setting {
    TimeoutTurn(i64),
    TimeoutMatch(i64),
    TimeLeft(i64),
    TimeIncrement(i64),
    MaxMemory(i64),
    HashSize(i64),
    MaxDepth(i64),
    MaxNode(i64),
    MaxMoves(i64),
    GameType(i64),
    Strength(i64),
    ThreadNum(i64),
    Pondering(i64),
    ShowDetail(i64),
    UseDatabase(i64),
    DatabaseReadOnly(i64),
    /// The value as it was sent: a bad one is reported when a move needs it.
    Rule(String),
}
