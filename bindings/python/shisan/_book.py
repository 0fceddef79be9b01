"""An opening book: games, analysis and notes, found by position."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from . import _native
from ._native import Position, Record
from ._records import Games, as_records
from ._results import Score, score_of
from ._types import Path

_RECORDS_AT_ONCE = 10_000


@dataclass(frozen=True)
class BookFacts:
    """What a book knows of a position or of a move, for the side to move."""

    wins: int
    draws: int
    losses: int
    score: Score | None
    """The best that is known without any `claim`."""
    proven: bool
    """Whether the solver has shown that score."""
    depth: int | None
    claim: Literal["win", "loss"] | None
    """A forced result that a file or a person states, and that nothing has checked."""
    mark: str | None
    comment: str

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True)
class BookMove(BookFacts):
    """A move of a book. Its comment is that of the position after it."""

    move: str
    points: list[str]
    """The move, and those that are symmetric to it."""
    label: str


@dataclass(frozen=True)
class BookPosition(BookFacts):
    """A position of a book."""

    moves: list[BookMove]
    """The best first; for one player, the most played."""


def _facts(fields: dict[str, Any]) -> dict[str, Any]:
    return {**fields, "score": fields["score"] and score_of(fields["score"])}


class Book:
    """A file of `shisan book`, which other programs may have open too.

    It must exist, unless `create` is set. A `player` is a whole name, or words that fit one only.
    """

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self._book = _native.Book(path, create)

    def add(self, games: Games) -> int:
        """Takes in every line of the records, and returns how many finished games were new."""
        records, added = as_records(games), 0
        while batch := list(islice(records, _RECORDS_AT_ONCE)):
            added += self._book.add(batch)
        return added

    def lookup(
        self, position: Position, *, player: str | None = None, color: str | None = None
    ) -> BookPosition | None:
        """The position and its moves, or None. With a `player`, only their games are counted."""
        found = self._book.lookup(position, player, color)
        if found is None:
            return None
        moves = [
            BookMove(move=move, points=points, label=label, **_facts(facts))
            for move, points, label, facts in found[1]
        ]
        return BookPosition(moves=moves, **_facts(found[0]))

    def games(
        self,
        position: Position,
        *,
        player: str | None = None,
        color: str | None = None,
        limit: int = 100,
    ) -> list[Record]:
        """The games that reach the position, as they were played and the latest first."""
        return self._book.games(position, player, color, limit)

    def players(self, words: str = "", *, limit: int = 100) -> list[str]:
        """The names that hold all of the words, in alphabetical order."""
        return self._book.players(words, limit)
