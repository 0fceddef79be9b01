"""Many games that move in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._native import Position
from ._types import Size

# NumPy is slow to load, and `pbrain-shisan` starts by importing this package.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Step(NamedTuple):
    """The state of every game, and what the last move earned. The arrays are the caller's own."""

    observations: NDArray[np.int8]
    """The mover's stones and the opponent's: (games, 2, height, width)."""
    masks: NDArray[np.bool_]
    """The legal actions: (games, height * width)."""
    players: NDArray[np.int8]
    """0 where black is to move, and 1 where white is."""
    rewards: NDArray[np.float32]
    """For the side that just moved: 1 for a five, -1 for a foul, and else 0."""
    finished: NDArray[np.bool_]
    """Where that move ended the game. The state there is already that of the next game."""


class VectorEnv:
    """Games in which the caller moves for both sides. An action is y * width + x."""

    def __init__(
        self, games: int, rule: str = "freestyle", size: Size = 15, seed: int | None = None
    ) -> None:
        self._games = _native.Games(games, rule, size, seed)
        width, height = self.position(0).size
        self._shape = (int(games), 2, height, width)

    def __len__(self) -> int:
        return self._shape[0]

    def reset(self) -> Step:
        """Clears every board."""
        import numpy as np

        self._games.reset()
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
        return self._observe(*self._games.step(np.require(array, np.int64, ["C", "A"])))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, drawn evenly by the environment's seed."""
        return self._games.random_actions()

    def position(self, game: int) -> Position:
        """A copy of one game, to draw or to search."""
        return self._games.position(game)

    def _observe(self, rewards: NDArray[np.float32], finished: NDArray[np.bool_]) -> Step:
        planes, masks, players = self._games.observe()
        observations = planes.reshape(self._shape)
        return Step(observations, masks.reshape(len(self), -1), players, rewards, finished)
