"""What the engine answers."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._native import Position, Proof, Record


@dataclass(frozen=True)
class Score:
    """What a move is worth to the side that plays it. It prints as 630, +M45 or -M12."""

    points: int | None
    """An estimate, in which 200 multiplies the odds of winning by e; None for a forced result."""
    plies: int | None
    """The most stones until a forced five; negative if it is the opponent's."""
    win_rate: float
    """From 0 to 1; a draw counts half."""

    def __str__(self) -> str:
        if self.plies is None:
            return str(self.points)
        return f"{'+' if self.win_rate > 0.5 else '-'}M{abs(self.plies)}"


def score_of(fields: dict[str, Any]) -> Score:
    return Score(fields["points"], fields["plies"], fields["win_rate"])


@dataclass(frozen=True)
class Line:
    """A move, the play expected after it, and its score."""

    moves: list[str]
    score: Score


@dataclass(frozen=True)
class Report:
    """The state of a search, after a depth or at its end."""

    lines: list[Line]
    """The best first."""
    depth: int
    nodes: int
    ms: float

    @property
    def best_move(self) -> str:
        return self.lines[0].moves[0]

    @property
    def score(self) -> Score:
        return self.lines[0].score


@dataclass(frozen=True)
class Solution:
    """Whether the side to move has a forced win. It is true if one is proven."""

    verdict: Literal["proven", "no-forcing-win", "unknown"]
    line: list[str]
    """The proof's main line."""
    proof: str | None = field(repr=False)
    """The proof as SGF, for `verify`."""
    nodes: int

    def __bool__(self) -> bool:
        return self.verdict == "proven"


@dataclass(frozen=True)
class Defences:
    """The answers to a threat. Unless one is proven, both lists are None."""

    threat: Solution
    """Whether the opponent would have a forced win after a pass."""
    holding: list[str] | None
    """The moves that leave the opponent no forcing win."""
    undecided: list[str] | None
    """The moves that were not settled within the limits. Every other move loses."""


@dataclass(frozen=True)
class Defence:
    """A move of the defender, or "pass", and how it stands against the prover."""

    move: str
    standing: Literal["holding", "open", "lost"]
    score: Score | None
    """For the attacker, if the position after it has been searched and is not settled."""


@dataclass(frozen=True)
class Attempt:
    """How far `Engine.prove` has come. It is true if the win is proven."""

    verdict: Literal["proven", "refuted", "unknown"]
    move: str | None
    """If the winner is to move, the move that wins or is being tried."""
    defences: list[Defence] = field(repr=False)
    """Every legal defence after that, the best first, once they have been looked at."""
    nodes: int
    proof: Proof | None = field(repr=False)
    work: bytes | None = field(repr=False)
    """What `resume` takes, if the job has ended without a proof."""

    def __bool__(self) -> bool:
        return self.verdict == "proven"


@dataclass(frozen=True)
class Verification:
    """The check of a file of proofs. It is true if all of them hold."""

    positions: list[Position]
    """What the proofs claim to be won."""
    flaws: dict[int, str]
    """What is wrong, by the index of the position."""
    winners: list[Literal["black", "white"]] = field(default_factory=list)
    """Who wins each position."""

    def __bool__(self) -> bool:
        return not self.flaws


@dataclass(frozen=True)
class ReviewedMove:
    """A move of a reviewed game."""

    number: int
    player: Literal["black", "white"]
    move: str
    win_rate: float
    """The player's, after the move."""
    mark: str | None
    """The kind of mistake, if it is one."""
    better: str | None
    better_win_rate: float | None
    better_line: list[str] | None
    """The better move, and the play expected after it."""


@dataclass(frozen=True)
class Review:
    """The moves of a game, and a copy of its record with comments and the better moves."""

    moves: list[ReviewedMove]
    record: Record
