"""What can choose a move: a level, an engine or a function."""

from collections.abc import Callable
from typing import TypeAlias

from ._engine import FULL_STRENGTH, Engine
from ._native import IllegalMoveError, Position
from ._types import Move

Player: TypeAlias = int | Engine | Callable[[Position], Move]
"""A level from 1 to 6, an engine at full strength, or a function from a position to a move."""
OPPONENT_NODES = 100_000


def choose(function: Callable[[Position], Move], position: Position) -> int:
    """The function's move as an action. It gets a copy, which it may change."""
    move = function(position.copy())
    try:
        position.copy().play(action := position.action(move))
    except (IllegalMoveError, TypeError) as error:
        error.add_note(f"{name_of(function)} returned {move!r} for {position!r}")
        raise
    return action


def name_of(player: Player) -> str:
    if isinstance(player, Engine):
        return "engine"
    if callable(player):
        return getattr(player, "__name__", type(player).__name__)
    return f"level {player}"


class Mover:
    """Any player, with the limits of its searches."""

    def __init__(self, player: Player, *, ms: float | None = None, nodes: int | None) -> None:
        self._level, self._ms, self._nodes = FULL_STRENGTH, ms, nodes
        self._chooser: Engine | Callable[[Position], Move]
        if isinstance(player, Engine) or callable(player):
            self._chooser = player
        elif hasattr(player, "__float__"):
            self._chooser, self._level = Engine(), player
        else:
            raise TypeError(f"a player is a level, an Engine or a function, not {player!r}")
        if isinstance(self._chooser, Engine):
            # A bad level or limit is better refused now than in the middle of a game.
            self._chooser.search(Position(), level=self._level, ms=ms, nodes=nodes, depth=1)

    def move(self, position: Position, seed: int) -> int:
        if not isinstance(self._chooser, Engine):
            return choose(self._chooser, position)
        report = self._chooser.search(
            position, level=self._level, ms=self._ms, nodes=self._nodes, seed=seed
        )
        return position.action(report.best_move)

    def fresh_move(self, position: Position, seed: int) -> int:
        """A move that owes nothing to earlier searches, so that a copy would make it too."""
        if isinstance(self._chooser, Engine):
            self._chooser.clear()
        return self.move(position, seed)
