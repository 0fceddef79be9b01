"""Gomoku as a PettingZoo environment. It needs `pip install shisan[pettingzoo]`."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Position
from ._pixels import pixels
from ._players import OPPONENT_NODES, Mover, Player
from ._types import Size

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    error.add_note("shisan.pettingzoo needs: pip install 'shisan[pettingzoo]'")
    raise

__all__ = ["GomokuEnv"]

_PLAYERS = ("black", "white")
_Observation: TypeAlias = dict[str, NDArray[np.int8]]


class GomokuEnv(AECEnv[str, _Observation, int]):
    """The agents "black" and "white"; or `player` alone, against an `opponent`.

    An action is y * width + x. An observation has the agent's stones and the opponent's, shaped
    (height, width, 2), and an "action_mask". The opponent is a level or an engine, which search at
    most `nodes` a move, or a function.
    """

    metadata = {
        "name": "shisan_gomoku_v0",
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rule: str = "freestyle",
        size: Size = 15,
        *,
        opponent: Player | None = None,
        player: str = "black",
        nodes: int = OPPONENT_NODES,
        render_mode: str | None = None,
    ) -> None:
        if player not in _PLAYERS:
            raise ValueError(f"a player is black or white, not {player!r}")
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f"a render_mode is 'ansi' or 'rgb_array', not {render_mode!r}")
        self.position = Position(rule=rule, size=size)
        self.render_mode = render_mode
        self.possible_agents = list(_PLAYERS) if opponent is None else [player]
        self._opponent = None if opponent is None else Mover(opponent, nodes=nodes)
        self._rng, self._seed = np.random.default_rng(), 0
        width, height = self.position.size
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            name: spaces.Discrete(width * height) for name in self.possible_agents
        }
        shapes = {"observation": (height, width, 2), "action_mask": (width * height,)}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            name: spaces.Dict({key: spaces.Box(0, 1, shapes[key], np.int8) for key in shapes})
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. `seed` fixes a level's mistakes, in this game and the later ones."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._seed = int(self._rng.integers(1 << 63))
        self.position = Position(rule=self.position.rule, size=self.position.size)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._pass_the_turn()

    def observe(self, agent: str) -> _Observation:
        is_mover = agent == self.position.to_move
        planes = self.position.observation()[:: 1 if is_mover else -1]
        mask = (self.position.mask() & is_mover).astype(np.int8)
        return {"observation": np.ascontiguousarray(planes.transpose(1, 2, 0)), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Plays an empty point; a forbidden one loses. After the game, each agent passes None."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)  # type: ignore[arg-type]
            return
        if action is None:
            raise ValueError(f"the game goes on, and {self.agent_selection} needs an action")
        if self.position.to_move != self.agent_selection:
            raise RuntimeError("the opponent failed to move in the last step; call reset()")
        self.position.play(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._pass_the_turn()
        if outcome := self.position.outcome:
            for agent in self.agents:
                self.rewards[agent] = {agent: 1.0, None: 0.0}.get(outcome.winner, -1.0)
                self.terminations[agent] = True
            self._accumulate_rewards()

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "rgb_array":
            return pixels(self.position)
        return self.render_mode and str(self.position)

    def close(self) -> None:
        """There is nothing to release."""

    def _pass_the_turn(self) -> None:
        position, opponent = self.position, self._opponent
        if opponent and position.to_move not in self.agents and not position.outcome:
            position.play(opponent.fresh_move(position, self._seed))
        self.agent_selection = self.agents[0] if opponent else position.to_move
