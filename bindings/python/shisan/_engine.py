"""The search, the solver and the review."""

import os
import secrets
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from . import _native
from ._native import Position, Proof, Record
from ._results import (
    Attempt,
    Defence,
    Defences,
    Line,
    Report,
    Review,
    ReviewedMove,
    Solution,
    Verification,
    score_of,
)
from ._types import Moves, Path

FULL_STRENGTH = 6
_SEARCH_MS, _SOLVE_MS, _REVIEW_MS = 1000, 10_000, 500


def _report(fields: dict[str, Any]) -> Report:
    lines = [Line(line["line"], score_of(line)) for line in fields.pop("lines")]
    return Report(lines, **fields)


def _attempt(fields: dict[str, Any]) -> Attempt:
    defences = [
        Defence(move, standing, score and score_of(score))
        for move, standing, score in fields.pop("defences")
    ]
    return Attempt(defences=defences, **fields)


def _limits(ms: float | None, nodes: int | None, default: int) -> tuple[float | None, int | None]:
    return default if ms is None and nodes is None else ms, nodes


class Engine:
    """An engine, which remembers what it has searched and shares nothing with others.

    Its methods release the GIL, and Ctrl-C ends them. It does one job at a time. With a `book`,
    which need not exist yet, it stores its searches there and takes deeper scores from it.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        memory_mb: int = 256,
        network: Path | None = None,
        book: Path | None = None,
    ) -> None:
        self._engine = _native.Engine(threads, memory_mb, network, book)
        paths = {"network": network, "book": book}
        self._settings: dict[str, Any] = {"threads": threads, "memory_mb": memory_mb}
        self._settings |= {key: os.path.abspath(path) for key, path in paths.items() if path}

    def __reduce__(self) -> tuple[Callable[[], "Engine"], tuple[()]]:
        """A copy opens the same files, and remembers no search."""
        return partial(Engine, **self._settings), ()

    def search(
        self,
        position: Position,
        *,
        ms: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int = 1,
        level: int = FULL_STRENGTH,
        seed: int | None = None,
        exclude: Moves = (),
        progress: Callable[[Report], object] | None = None,
    ) -> Report:
        """Searches until the first limit is reached; with none, for a second.

        Levels 1 to 5 make human mistakes, which differ each time unless a `seed` chooses them.
        `progress` is called in the caller's thread, after each depth and at the end.
        """
        if seed is None:
            seed = secrets.randbits(64)
        if depth is None:
            ms, nodes = _limits(ms, nodes, _SEARCH_MS)
        limits = {"ms": ms, "nodes": nodes, "depth": depth}
        request = {**limits, "lines": lines, "level": level, "seed": seed, "exclude": exclude}
        tell = None if progress is None else lambda fields: progress(_report(fields))
        return _report(self._engine.search(position, request, tell))

    def solve(
        self,
        position: Position,
        *,
        ms: float | None = None,
        nodes: int | None = None,
        fours_only: bool = False,
    ) -> Solution:
        """Looks for a forced win by the side to move; with no limit, for ten seconds."""
        limits = _limits(ms, nodes, _SOLVE_MS)
        return Solution(**self._engine.solve(position, limits, fours_only, defences=False))

    def defences(
        self,
        position: Position,
        *,
        ms: float | None = None,
        nodes: int | None = None,
        fours_only: bool = False,
    ) -> Defences:
        """Finds the opponent's threat, and the moves that stop it. The limits are as in `solve`."""
        limits = _limits(ms, nodes, _SOLVE_MS)
        fields = self._engine.solve(position, limits, fours_only, defences=True)
        return Defences(Solution(**fields.pop("threat")), **fields)

    def prove(
        self,
        position: Position,
        *,
        winner: str | None = None,
        ms: float | None = None,
        nodes: int | None = None,
        carpet: Record | Iterable[Record] = (),
        resume: bytes | None = None,
        progress: Callable[[Attempt], object] | None = None,
    ) -> Attempt:
        """Proves a win with any moves, quiet ones too. The limits are as in `solve`.

        The `winner` is by default the side to move, and its moves in `carpet` are tried first.
        `resume` takes the `work` of an earlier attempt. `progress` is called once a second and at
        the end, without the proof or the work.
        """
        records = [carpet] if isinstance(carpet, Record) else list(carpet)
        tell = None if progress is None else lambda fields: progress(_attempt(fields))
        side, limits = winner or position.to_move, _limits(ms, nodes, _SOLVE_MS)
        return _attempt(self._engine.prove(position, side, records, resume, limits, tell))

    def review(
        self,
        game: Position | Record,
        *,
        ms: float | None = None,
        nodes: int | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> Review:
        """Finds the mistakes of a game. The limits are for each move; the default is 500 ms.

        It works from the last move back, and `progress` gets the number done.
        """
        record = game if isinstance(game, Record) else Record(game)
        moves, marked = self._engine.review(record, _limits(ms, nodes, _REVIEW_MS), progress)
        return Review([ReviewedMove(**move) for move in moves], marked)

    def stop(self) -> None:
        """Makes the job that is running return what it has. Call it from any thread."""
        self._engine.stop()

    def clear(self) -> None:
        """Forgets all earlier searches."""
        self._engine.clear()


def verify(proof: Proof | str | bytes | os.PathLike[str]) -> Verification:
    """Checks proofs against every legal defence, by the plain rules alone.

    `proof` is a `Proof` or a `Solution.proof`, or the bytes or the `pathlib.Path` of a file.
    """
    proof = proof.to_bytes() if isinstance(proof, Proof) else proof
    checks = _native.verify(proof.encode() if isinstance(proof, str) else proof)
    flaws = {index: flaw for index, (_, _, flaw) in enumerate(checks) if flaw is not None}
    return Verification([check[0] for check in checks], flaws, [check[1] for check in checks])
