"""A match between functions, levels, engines and programs."""

import math
import os
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from . import _native
from ._native import Position, Record
from ._players import Mover, Player, name_of
from ._types import Path, Size

_TURN_MS = 100


@dataclass(frozen=True)
class MatchResult:
    """As the first player sees it. It prints as the results of `shisan match`."""

    wins: int
    losses: int
    draws: int
    elo: float
    """It is infinite after a clean sweep."""
    elo_error: float
    """Half the width of the 95% interval, or infinity where the games give none."""
    accepted: Literal["H0", "H1"] | None
    """The SPRT's decision."""
    games: list[Record] = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text.rstrip()


def match(
    a: Player | Path,
    b: Player | Path,
    *,
    games: int | None = None,
    rule: str = "freestyle",
    size: Size = 15,
    ms: int | None = None,
    nodes: int | None = None,
    openings: Path | None = None,
    sprt: tuple[float, float] | None = None,
    seed: int = 1,
) -> MatchResult:
    """Plays `a` against `b` from balanced openings, each with both colours.

    A text or a path is the command of a Gomocup program. `ms` and `nodes` limit the moves of all
    but functions; with neither, a move gets 100 ms. There are 100 `games`, unless `sprt` gives the
    two Elos of a test that stops on its decision.
    """
    width, height = Position(rule=rule, size=size).size
    if ms is None and nodes is None:
        ms = _TURN_MS
    options = {
        "games": games,
        "rule": rule,
        "size": f"{width}x{height}",
        "turn-ms": ms,
        "nodes": nodes,
        "openings": openings and os.fspath(openings),
        "sprt": sprt and ",".join(map(str, sprt)),
        "seed": seed,
    }
    arguments = [f"--{key}={_text(value)}" for key, value in options.items() if value is not None]
    commands: list[str] = []
    functions: list[partial[int] | None] = []
    for number, player in enumerate([a, b], 1):
        if isinstance(player, str | os.PathLike):
            commands.append(os.fspath(player))
            functions.append(None)
        else:
            commands.append("function")
            functions.append(partial(Mover(player, ms=ms, nodes=nodes).move, seed=seed))
            arguments.append(f"--name={number}:{name_of(player)}")
    fields, text, records = _native.play_match([*arguments, "--", *commands], functions)
    wins, losses, elo, error = (fields[key] for key in ["wins", "losses", "elo", "elo_error"])
    if elo is None:
        elo = math.inf * (wins - losses) if fields["openings"] else math.nan
    accepted = fields["sprt"] and fields["sprt"]["accepted"]
    error = math.inf if error is None else error
    return MatchResult(wins, losses, fields["draws"], elo, error, accepted, records, text)


def _text(value: object) -> str:
    """People write `nodes=1e6`."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
