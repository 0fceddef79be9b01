"""What every stage has: a time, checkpoints, and reports."""

import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from torch import Tensor
from torch.utils.tensorboard import SummaryWriter

from . import storage
from .machine import RANK, agreed
from .presets import Preset
from .storage import TrainerError


@dataclass(frozen=True)
class Run:
    folder: Path
    preset: Preset
    seed: int

    def seeds(self, purpose: str) -> Iterator[int]:
        """Others for each rank, so that each plays its own games."""
        rng = random.Random(f"{self.seed} {RANK} {purpose}")
        while True:
            yield rng.getrandbits(64)


class Work(Protocol):
    def step(self, progress: float, steps: int) -> dict[str, Tensor]:
        """Learns from one batch, and gives its losses."""

    def measure(self) -> dict[str, float]:
        """Figures that no training batch has a part in."""

    def state(self) -> dict[str, Any]:
        """What all ranks have in common."""

    def restore(self, state: dict[str, Any]) -> None: ...

    def save(self) -> None:
        """Writes the stage's product, and what only this rank has."""


class Stage:
    """A stage goes on from its checkpoint, until it has had its time in all."""

    def __init__(self, run: Run, name: str, seconds: float) -> None:
        self.run, self.name, self.seconds = run, name, seconds
        self._path = run.folder / f"{name}.checkpoint"
        stored = storage.load(self._path, "checkpoint") if self._path.exists() else {}
        self._stored = agreed(stored)
        self.elapsed: float = self._stored.get("elapsed", 0.0)
        self.steps: int = self._stored.get("steps", 0)

    @property
    def is_done(self) -> bool:
        return self.elapsed >= self.seconds

    def perform(self, work: Work) -> None:
        if self._stored:
            try:
                work.restore(self._stored["state"])
            except RuntimeError:
                raise TrainerError(f"{self._path} is of another preset or teacher") from None
            self.say(f"going on from step {self.steps}")
        else:
            self._report(work, {})
        while not self.is_done:
            end = min(self.seconds, self.elapsed + self.run.preset.report_seconds)
            began, first, sums = time.monotonic() - self.elapsed, self.steps, dict[str, Tensor]()
            while self.elapsed < end:
                for name, loss in work.step(self.elapsed / self.seconds, self.steps).items():
                    sums[name] = loss.detach() + sums.get(name, 0.0)
                self.steps, self.elapsed = self.steps + 1, agreed(time.monotonic() - began)
            means = {name: float(total) / (self.steps - first) for name, total in sums.items()}
            if not all(map(math.isfinite, means.values())):
                raise TrainerError(f"{self.name} has diverged; its last checkpoint is kept")
            self._save(work)
            self._report(work, means)

    def say(self, text: str) -> None:
        if RANK == 0:
            print(f"{self.name}: {text}", flush=True)

    def _save(self, work: Work) -> None:
        work.save()
        if RANK == 0:
            clock = {"elapsed": self.elapsed, "steps": self.steps}
            storage.save(self._path, "checkpoint", state=work.state(), **clock)

    def _report(self, work: Work, losses: dict[str, float]) -> None:
        if RANK != 0:
            return
        figures = {f"{name} loss": loss for name, loss in losses.items()} | work.measure()
        with SummaryWriter(self.run.folder / "curves" / self.name) as curves:
            for name, figure in figures.items():
                curves.add_scalar(name, figure, self.steps)
        listed = ", ".join(f"{name} {figure:.4g}" for name, figure in figures.items())
        self.say(f"{self.elapsed:.0f} of {self.seconds:.0f} s, {self.steps} steps: {listed}")
