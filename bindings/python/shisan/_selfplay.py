"""The engine's games against itself, as arrays."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import starmap
from typing import TYPE_CHECKING, NamedTuple

from ._native import Batches
from ._types import Path, Size

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Batch(NamedTuple):
    """Positions of one rule and size, a row for each. A move is y * width + x."""

    rule: str
    observations: NDArray[np.int8]
    """The mover's stones and the opponent's: (positions, 2, height, width)."""
    players: NDArray[np.int8]
    """0 where black is to move, and 1 where white is."""
    played: NDArray[np.int64]
    best: NDArray[np.int64]
    """The search's choice, which is the move played unless that one explores."""
    win_rates: NDArray[np.float32]
    """The search's estimate for the mover, from 0 to 1."""
    results: NDArray[np.float32]
    """1 where the mover went on to win, -1 for a loss and 0 for a draw."""
    games: NDArray[np.int64]
    """The number of the position's game, from 0."""


def selfplay(
    games: int,
    *,
    rule: str = "freestyle",
    size: Size = 15,
    nodes: int = 5000,
    batch: int = 1024,
    explore: int = 0,
    seed: int = 0,
    threads: int = 1,
    network: Path | None = None,
) -> Iterator[Batch]:
    """Plays games from balanced openings, in the background. Only the last batch may be short.

    `explore` is the percentage of moves that are a plausible alternative to the best. The games
    do not depend on `threads`.
    """
    run = {"games": games, "nodes": nodes, "explore": explore, "seed": seed}
    request = {**run, "threads": threads, "network": network}
    return starmap(Batch, Batches.play(rule, size, batch, request))


def read_selfplay(path: Path, *, batch: int = 1024) -> Iterator[Batch]:
    """Streams a compact file of `shisan selfplay`. Each rule and size has batches of its own."""
    return starmap(Batch, Batches.read(path, batch))
