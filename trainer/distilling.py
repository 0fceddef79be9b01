"""The student learns the teacher's predictions, on positions like those that a search visits.

The student is the engine's own learner, in Rust. It runs on the CPU while the device predicts.
"""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from shisan import _native
from torch import Tensor

from . import storage
from .actor import Actor
from .machine import RANK, RANKS, Arriving, agreed, averaged
from .presets import SIDES, side_of_step
from .stage import Run, Stage
from .teacher import Teacher

RATE = 0.003
REUSE = 3
"""How often a position is drawn, on average."""
HELD_OUT_BATCHES = 16
AVERAGING_STEPS = 8
"""Each rank learns from its own positions, and the students are averaged this often."""

Labelled = tuple[_native.GameStreams, NDArray[np.float32]]


def labelled(teacher: Teacher, side: int, run: Run, seeds: Iterator[int]) -> Iterator[Labelled]:
    """Games that wait, and for each a row with the teacher's value and policy."""
    count = run.preset.student_batch
    actors = [
        Actor(teacher, _native.GameStreams.sampling(side, count, next(seeds))) for _ in range(2)
    ]
    # The games all begin together, so their positions are typical only after a while.
    for actor in actors * (run.preset.warm_up // 2):
        actor.step()

    def predict(actor: Actor) -> tuple[Actor, Arriving]:
        value, logits = actor.step()
        return actor, Arriving(torch.cat([value[:, None], logits.softmax(1)], 1))

    # The device is kept one actor ahead, so that it works while the student learns.
    for (actor, labels), _ in itertools.pairwise(map(predict, itertools.cycle(actors))):
        yield actor.streams, labels.read().numpy()


def new_student(run: Run, network: Path | None) -> _native.Student:
    """Only the first rank need have the `network`. The others get its weights in `Distilling`."""
    seed = next(run.seeds("weights"))
    return _native.Student(network if RANK == 0 else None, seed, run.preset.student_buffer)


class Distilling:
    def __init__(self, run: Run, stage: Stage, teacher: Teacher, student: _native.Student) -> None:
        self.run, self.stage, self.student = run, stage, student
        student.restore(agreed(student.state()), 0)
        self.seeds = run.seeds(f"{stage.name} {stage.steps}")
        self.sources = {side: labelled(teacher, side, run, self.seeds) for side in SIDES}
        if RANK == 0:
            held_out = labelled(teacher, 15, run, run.seeds("held out"))
            for batch in itertools.islice(held_out, HELD_OUT_BATCHES):
                student.hold_out(*batch)
        self.first_step = stage.steps

    def step(self, progress: float, steps: int) -> dict[str, Tensor]:
        preset = self.run.preset
        batches, draws = divmod(steps - self.first_step, REUSE)
        if draws == 0:
            self.student.add(*next(self.sources[side_of_step(batches)]))
        rate = RATE * min(1, (steps + 1) / preset.warm_up) * max(0.002, 1 - progress) ** 1.3
        value, policy = self.student.learn(preset.student_batch, rate, next(self.seeds))
        if RANKS > 1 and steps % AVERAGING_STEPS == 0:
            self.student.restore(averaged(self.state()["student"]).numpy(), steps + 1)
        return {"value": torch.tensor(value), "policy": torch.tensor(policy)}

    def measure(self) -> dict[str, float]:
        value, policy = self.student.validate()
        return {"held-out value loss": value, "held-out policy loss": policy}

    def state(self) -> dict[str, Any]:
        """The parameters and the optimizer's two running means, as one tensor."""
        return {"student": torch.from_numpy(self.student.state())}

    def restore(self, state: dict[str, Any]) -> None:
        self.student.restore(state["student"].numpy(), self.stage.steps)

    def save(self) -> None:
        if RANK == 0:
            _write_network(self.student, self.run)


def export(run: Run) -> None:
    """Writes the network of the last checkpoint."""
    stored = storage.load(run.folder / "distil.checkpoint", "checkpoint")
    student = new_student(run, None)
    student.restore(stored["state"]["student"].numpy(), stored["steps"])
    _write_network(student, run)


def _write_network(student: _native.Student, run: Run) -> None:
    storage.replace(run.folder / "student.net", lambda file: file.write(student.network_file()))
