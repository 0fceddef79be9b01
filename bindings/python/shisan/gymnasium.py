"""Gomoku as a Gymnasium environment. It needs `pip install shisan[gymnasium]`.

Importing it registers the environment as "shisan/Gomoku-v0".
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._environment import check_side
from ._native import Position
from ._pixels import pixels
from ._players import OPPONENT_NODES, Mover, Player
from ._types import Size

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("shisan.gymnasium needs: pip install 'shisan[gymnasium]'")
    raise

__all__ = ["GomokuEnv"]

_Observation: TypeAlias = NDArray[np.int8]
_Info: TypeAlias = dict[str, Any]


class GomokuEnv(gymnasium.Env[_Observation, np.int64]):
    """`player` against an `opponent`: a level, an engine at `nodes` a move, or a function.

    An action is y * width + x. An observation has the agent's stones and the opponent's, shaped
    (2, height, width). The legal actions are in info["action_mask"], and any other loses.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}

    def __init__(
        self,
        rule: str = "freestyle",
        size: Size = 15,
        *,
        opponent: Player = 1,
        player: str = "black",
        nodes: int = OPPONENT_NODES,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f"a render_mode is 'ansi' or 'rgb_array', not {render_mode!r}")
        self.position, self.render_mode = Position(rule=rule, size=size), render_mode
        self._sides, self._opponent = check_side(player), Mover(opponent, nodes=nodes)
        self._side, self._seed, self._is_over = self._sides[0], 0, True
        width, height = self.position.size
        self.action_space = gymnasium.spaces.Discrete(width * height)
        self.observation_space = gymnasium.spaces.Box(0, 1, (2, height, width), np.int8)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Observation, _Info]:
        """Starts a game. `seed` fixes a level's mistakes, in this game and the later ones."""
        super().reset(seed=seed)
        self._side = self._sides[self.np_random.integers(len(self._sides))]
        self._seed = int(self.np_random.integers(1 << 63))
        self.position = Position(rule=self.position.rule, size=self.position.size)
        self._let_the_opponent_move()
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[_Observation, float, bool, bool, _Info]:
        """Plays a move, and the opponent's answer. The reward is 1, 0 or -1 at the end."""
        if self._is_over:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset()")
        if self.position.stone(action):
            self._is_over, reward = True, -1.0
        else:
            self.position.play(action)
            self._let_the_opponent_move()
            outcome = self.position.outcome
            reward = {self._side: 1.0, None: 0.0}.get(outcome.winner if outcome else None, -1.0)
        observation, info = self._observe()
        return observation, reward, self._is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable-Baselines3's MaskablePPO asks for."""
        return self.position.mask()

    def render(self) -> Any:  # noqa: ANN401
        if self.render_mode == "rgb_array":
            return pixels(self.position)
        return self.render_mode and str(self.position)

    def _let_the_opponent_move(self) -> None:
        # If it raises, the agent must not go on with the opponent's stones.
        self._is_over = True
        if self.position.to_move != self._side and not self.position.outcome:
            self.position.play(self._opponent.fresh_move(self.position, self._seed))
        self._is_over = bool(self.position.outcome)

    def _observe(self) -> tuple[_Observation, _Info]:
        planes = self.position.observation()[:: 1 if self.position.to_move == self._side else -1]
        return planes.copy(), {"action_mask": self.action_masks().astype(np.int8)}


gymnasium.register("shisan/Gomoku-v0", entry_point="shisan.gymnasium:GomokuEnv")
