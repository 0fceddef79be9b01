"""A gomoku, renju and caro engine.

Build a `Position`, and give it to `Engine.search`. The manual is docs/python.md in the repository.
"""

from ._book import Book, BookFacts, BookMove, BookPosition
from ._engine import Engine, verify
from ._environment import Step, VectorEnv
from ._match import MatchResult, match
from ._native import VERSION as _VERSION
from ._native import IllegalMoveError, Node, Outcome, Position, Proof, Record
from ._programs import serve
from ._records import RecordWarning, dumps, loads, read, write
from ._results import (
    Attempt,
    Defence,
    Defences,
    Line,
    Report,
    Review,
    ReviewedMove,
    Score,
    Solution,
    Verification,
)
from ._selfplay import Batch, read_selfplay, selfplay

__version__ = _VERSION
__all__ = [
    "Attempt",
    "Batch",
    "Book",
    "BookFacts",
    "BookMove",
    "BookPosition",
    "Defence",
    "Defences",
    "Engine",
    "IllegalMoveError",
    "Line",
    "MatchResult",
    "Node",
    "Outcome",
    "Position",
    "Proof",
    "Record",
    "RecordWarning",
    "Report",
    "Review",
    "ReviewedMove",
    "Score",
    "Solution",
    "Step",
    "VectorEnv",
    "Verification",
    "dumps",
    "loads",
    "match",
    "read",
    "read_selfplay",
    "selfplay",
    "serve",
    "verify",
    "write",
]
