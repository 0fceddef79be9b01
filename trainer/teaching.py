"""The teacher's two stages: it studies the engine's games, and then plays its own."""

from pathlib import Path
from typing import Any

import torch
from shisan import _native
from torch import Tensor

from . import storage
from .actor import Actor, score_against_engine
from .learner import Learner, losses
from .machine import RANK, on_device
from .presets import SIDES, side_of_step
from .stage import Run, Stage
from .teacher import Teacher

REUSE = {"games": 10.0, "selfplay": 4.5}
"""How often a position is drawn, on average."""
BATCHES_KEPT = 2000
BATCHES_AT_FIRST = 8
LEAST_WINDOW = 200
"""Positions are drawn from this many of the latest batches, and a quarter of all that are held."""
HELD_OUT_BATCHES = 16
MATCH_NODES = 3000
"""A teacher is worth distilling well before its first choices hold their own against that."""


class Teaching:
    def __init__(self, run: Run, stage: Stage, teacher: Teacher) -> None:
        self.run, self.stage, self.learner = run, stage, Learner(teacher)
        self.seeds, preset = run.seeds(f"{stage.name} {stage.steps}"), run.preset
        self.buffers = {
            side: _native.ReplayBuffer(side, BATCHES_KEPT * preset.batch) for side in SIDES
        }
        if self._buffer_file().exists():
            for side, dump in storage.load(self._buffer_file(), "lessons")["sides"].items():
                self.buffers[side].restore(dump.numpy().tobytes())
        # The positions that must have come before a side's next step.
        self.due = {
            side: max(float(buffer.added), BATCHES_AT_FIRST * preset.batch * SIDES[side])
            for side, buffer in self.buffers.items()
        }
        self.actors = {side: self._new_actors(side) for side in SIDES}
        held_out = _native.ReplayBuffer(15, 1 << 30)
        held_out.play_engine_games(preset.held_out_games, preset.engine_nodes, 0)
        batches = (held_out.draw(preset.batch, held_out.held, n) for n in range(HELD_OUT_BATCHES))
        self.held_out = [on_device(*batch) for batch in batches]

    def step(self, progress: float, steps: int) -> dict[str, Tensor]:
        preset, side = self.run.preset, side_of_step(steps)
        buffer = self.buffers[side]
        self.due[side] += preset.batch / REUSE[self.stage.name]
        while buffer.added < self.due[side]:
            self._play(side, progress)
        window = LEAST_WINDOW * preset.batch + buffer.held // 4
        batch = on_device(*buffer.draw(preset.batch, window, next(self.seeds)))
        decay = max(0.06, 1 - progress**0.7)
        return self.learner.learn(batch, min(1, (steps + 1) / preset.warm_up) * decay, steps)

    def _new_actors(self, side: int) -> list[Actor]:
        streams = max(1, round(2 * self.run.preset.batch * SIDES[side]))
        seeds = [next(self.seeds) for _ in range(2 if self.stage.name == "selfplay" else 0)]
        player = self.learner.player
        return [Actor(player, _native.GameStreams.self_play(side, streams, seed)) for seed in seeds]

    def _play(self, side: int, progress: float) -> None:
        preset, buffer = self.run.preset, self.buffers[side]
        if not self.actors[side]:
            buffer.play_engine_games(preset.batch // 8, preset.engine_nodes, next(self.seeds))
        few, many = preset.simulations
        for actor in self.actors[side]:
            actor.step(round(few + (many - few) * progress))
            actor.streams.give_games(buffer)

    @torch.no_grad()
    def measure(self) -> dict[str, float]:
        player = self.learner.player
        each = [losses(player, batch) for batch in self.held_out]
        figures = {
            f"held-out {name} loss": sum(float(parts[name]) for parts in each) / len(each)
            for name in ("value", "policy")
        }
        figures["replay buffer"] = sum(buffer.held for buffer in self.buffers.values())
        if self.stage.is_done:
            games = self.run.preset.match_games
            figures["score against the engine"] = score_against_engine(player, games, MATCH_NODES)
        return figures

    def state(self) -> dict[str, Any]:
        return self.learner.state()

    def restore(self, state: dict[str, Any]) -> None:
        self.learner.restore(state)

    def save(self) -> None:
        dumps = {side: bytearray(buffer.dump()) for side, buffer in self.buffers.items()}
        sides = {side: torch.frombuffer(dump, dtype=torch.uint8) for side, dump in dumps.items()}
        storage.save(self._buffer_file(), "lessons", sides=sides)
        if RANK == 0:
            self.learner.player.save(self.run.folder / "teacher.pt")

    def _buffer_file(self) -> Path:
        return self.run.folder / f"lessons-{RANK}.pt"
