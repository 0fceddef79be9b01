"""Many games that move in one call."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from typing import TYPE_CHECKING, NamedTuple, Self

from . import _native
from ._native import Position
from ._players import OPPONENT_NODES, Mover, Player
from ._types import Moves, Size

# NumPy is slow to load, and `pbrain-shisan` starts by importing this package.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_SIDES = {"black": ["black"], "white": ["white"], "random": ["black", "white"]}
_START_ATTEMPTS = 1000


def check_side(player: str) -> list[str]:
    """The colours that a game may give to the caller."""
    if player not in _SIDES:
        raise ValueError(f"a player is black, white or random, not {player!r}")
    return _SIDES[player]


class Step(NamedTuple):
    """The state of every game, and what the last move earned. The arrays are the caller's own."""

    observations: NDArray[np.int8]
    """The mover's stones and the opponent's: (games, 2, height, width)."""
    masks: NDArray[np.bool_]
    """The legal actions: (games, height * width)."""
    players: NDArray[np.int8]
    """0 where black is to move, and 1 where white is."""
    rewards: NDArray[np.float32]
    """For the side that the caller just moved: 1 for a win, -1 for a loss, and else 0."""
    finished: NDArray[np.bool_]
    """Where the game has ended. The state there is already that of the next game."""


class VectorEnv:
    """Games that move together. An action is y * width + x.

    The caller moves for both sides; or for `player` alone, against an `opponent`: a level, an
    engine at `nodes` a move, or a function. Each game begins at one of `starts`, drawn at random.
    """

    def __init__(
        self,
        games: int,
        rule: str = "freestyle",
        size: Size = 15,
        seed: int | None = None,
        *,
        opponent: Player | None = None,
        player: str = "black",
        nodes: int = OPPONENT_NODES,
        starts: Iterable[Position | Moves] = ("",),
    ) -> None:
        self._sides, self._awaits_opponent = check_side(player), False
        self._opponent = None if opponent is None else Mover(opponent, nodes=nodes)
        empty = Position(rule=rule, size=size)
        self._games = _native.Games(_start_positions(starts, empty))
        self._begin(games, seed)
        width, height = empty.size
        self._shape = (int(games), 2, height, width)

    def __len__(self) -> int:
        return self._shape[0]

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _games=deepcopy(self._games), _seeds=self._seeds.copy())
        return twin

    def reset(self, seed: int | None = None) -> Step:
        """Starts every game again. A `seed` fixes all that is random from here on."""
        import numpy as np

        self._begin(len(self), seed)
        return self._observe(np.zeros(len(self), np.float32), np.zeros(len(self), np.bool_))

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action in each game. If any is not an empty point, no game moves."""
        import numpy as np

        if isinstance(actions, bytes | bytearray | memoryview):
            raise TypeError("actions must be one row of integers, not bytes")
        array = np.asarray(actions)
        if array.ndim != 1 or array.dtype.kind not in "iu":
            found = f"{array.dtype} shaped {array.shape}"
            raise TypeError(f"actions must be one row of integers, not {found}")
        if self._awaits_opponent:
            raise RuntimeError("the opponent failed to move in the last step; call reset()")
        rewards, finished = self._games.step(np.require(array, np.int64, ["C", "A"]))
        if self._opponent:
            self._awaits_opponent = True
            for game in range(len(self)):
                if not finished[game]:
                    action = self._opponent.fresh_move(self.position(game), self._seeds[game])
                    if (reward := self._games.play(game, action)) is not None:
                        rewards[game], finished[game] = 0.0 - reward, True
                if finished[game]:
                    self._seat(game, self._opponent)
            self._awaits_opponent = False
        return self._observe(rewards, finished)

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, drawn evenly by the environment's seed."""
        return self._games.random_actions()

    def position(self, game: int) -> Position:
        """A copy of one game, to draw or to search."""
        return self._games.position(game)

    def final_position(self, game: int) -> Position | None:
        """The last board of the game that finished last in that place, with all its moves."""
        return self._games.final_position(game)

    def _begin(self, games: int, seed: int | None) -> None:
        self._games.reset(games, seed)
        self._seeds: dict[int, int] = {}
        self._awaits_opponent = True
        if self._opponent:
            for game in range(int(games)):
                self._seat(game, self._opponent)
        self._awaits_opponent = False

    def _seat(self, game: int, opponent: Mover) -> None:
        """Gives the caller a colour in a new game, and lets the opponent move if it is first."""
        for _ in range(_START_ATTEMPTS):
            side = self._sides[self._games.random_number() % len(self._sides)]
            self._seeds[game], position = self._games.random_number(), self.position(game)
            if position.to_move == side:
                return
            position.play(action := opponent.fresh_move(position, self._seeds[game]))
            if not position.outcome:
                self._games.play(game, action)
                return
            self._games.restart(game)
        raise ValueError("from these starts, the opponent ends every game with its first move")

    def _observe(self, rewards: NDArray[np.float32], finished: NDArray[np.bool_]) -> Step:
        planes, masks, players = self._games.observe()
        observations = planes.reshape(self._shape)
        return Step(observations, masks.reshape(len(self), -1), players, rewards, finished)


def _start_positions(starts: Iterable[Position | Moves], empty: Position) -> list[Position]:
    positions = []
    for start in [starts] if isinstance(starts, str | Position) else starts:
        position = start if isinstance(start, Position) else Position(start, empty.rule, empty.size)
        if (position.rule, position.size) != (empty.rule, empty.size):
            raise ValueError(f"the start {position!r} has another rule or size than the games")
        if position.outcome:
            raise ValueError(f"the start {position!r} is a game that is over")
        positions.append(position)
    if not positions:
        raise ValueError("starts is empty")
    return positions
