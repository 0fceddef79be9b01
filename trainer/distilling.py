"""The student learns the teacher's verdicts, on positions like those that a search visits."""

from collections.abc import Iterator
from typing import Any

import torch
import torch.nn.functional as F
from shisan import _native
from torch import Tensor

from . import storage
from .actor import Actor
from .machine import DEVICE, RANK, in_step, memory, on_device
from .presets import SIDES, side_of_step
from .stage import Run, Stage
from .student import Student
from .teacher import ILLEGAL_LOGIT, Teacher, is_legal

RATE = 0.003
LOSS_WEIGHTS = {"value": 1.0, "policy": 0.2, "spread": 0.01, "excess": 1e-4}
REUSE = 3
"""How often a position is drawn, on average."""
BATCHES_KEPT = 800
MEMORY_SHARE = 0.3
"""The most of a GPU's memory that the kept batches take."""
HELD_OUT_BATCHES = 16
DECIDED = 6.0
"""Beyond these log-odds a difference means nothing."""
LEAST_MISS = 0.05
MOST_SPREADS = 9.0
"""A miss by more spreads than this pulls on the spread no harder."""


def losses(student: torch.nn.Module, batch: list[Tensor]) -> dict[str, Tensor]:
    """Those of the value and the policy are the divergence from the teacher, in nats."""
    *inputs, policy, value = batch
    log_odds, log_spread, logits, excess = student(*inputs)
    entropy = torch.special.entr(value) + torch.special.entr(1 - value)
    logits, target = logits.masked_fill(policy < 0, ILLEGAL_LOGIT), policy.float().clamp(min=0)
    divergence = -(target * logits.log_softmax(1) + torch.special.entr(target)).sum(1)
    # Every move of a lost position is nearly as bad as the others.
    matters = (0.2 + 16 * value).clamp(max=1)
    miss = log_odds.detach().clamp(-DECIDED, DECIDED) - value.logit().clamp(-DECIDED, DECIDED)
    # A decided game is missed by nothing, and without a floor its spread would sink for ever.
    miss = miss.abs().clamp(min=LEAST_MISS)
    return {
        "value": F.binary_cross_entropy_with_logits(log_odds, value) - entropy.mean(),
        "policy": (divergence * matters).sum() / matters.sum(),
        "spread": spread_loss(log_spread, miss).mean(),
        "excess": excess,
    }


def spread_loss(log_spread: Tensor, miss: Tensor) -> Tensor:
    """A Laplace distribution's, with a bounded slope so that one surprise cannot swamp a batch."""
    spreads = miss * (-log_spread.clamp(min=-DECIDED)).exp()
    beyond = MOST_SPREADS * (spreads / MOST_SPREADS).clamp(min=1).log()
    return log_spread + spreads.clamp(max=MOST_SPREADS) + beyond


def judged(teacher: Teacher, side: int, run: Run, seeds: Iterator[int]) -> Iterator[list[Tensor]]:
    """Batches of a student's inputs, the teacher's policy with -1 for no move, and its value."""
    count = run.preset.student_batch
    actors = [Actor(teacher, _native.Tables.roaming(side, count, next(seeds))) for _ in range(2)]
    # The games all begin together, so their positions are typical only after a while.
    for actor in actors * (run.preset.warm_up // 2):
        actor.step()
    while True:
        for actor in actors:
            codes, value, logits = actor.step()
            policy = torch.where(is_legal(codes), logits.softmax(1), -1.0).half()
            yield [*on_device(*actor.tables.student_inputs()), policy, value]


class Pool:
    """The latest judged positions on one board."""

    def __init__(self, batches: Iterator[list[Tensor]], capacity: int, room: float) -> None:
        """It keeps `capacity` batches, or as many as fit into `room` bytes."""
        self.batches, first = batches, next(batches)
        capacity = max(1, int(min(capacity, room / sum(part.nbytes for part in first))))
        self.count, self.stored, self.draws = len(first[0]), 0, 0
        self.columns = [part.new_empty(capacity * self.count, *part.shape[1:]) for part in first]

    def draw(self) -> list[Tensor]:
        capacity = len(self.columns[0])
        if self.draws % REUSE == 0:
            start = self.stored % capacity
            for column, part in zip(self.columns, next(self.batches), strict=True):
                column[start : start + self.count] = part
            self.stored += self.count
        self.draws += 1
        chosen = torch.randint(min(self.stored, capacity), (self.count,), device=DEVICE)
        return [column[chosen] for column in self.columns]


class Distilling:
    def __init__(self, run: Run, stage: Stage, teacher: Teacher, student: Student) -> None:
        self.run, self.student, self.shared = run, student, in_step(student)
        self.adam = torch.optim.AdamW(student.parameters(), RATE, (0.9, 0.995), 1e-7, 0.005)
        seeds = run.seeds(f"{stage.name} {stage.steps}")
        room = MEMORY_SHARE * memory() / sum(SIDES.values())
        self.pools = {
            side: Pool(
                judged(teacher, side, run, seeds), round(BATCHES_KEPT * weight), room * weight
            )
            for side, weight in SIDES.items()
        }
        held_out = judged(teacher, 15, run, run.seeds("held out"))
        self.held_out = [next(held_out) for _ in range(HELD_OUT_BATCHES)]

    def step(self, progress: float, steps: int) -> dict[str, Tensor]:
        rise = min(1, (steps + 1) / self.run.preset.warm_up)
        self.adam.param_groups[0]["lr"] = RATE * rise * max(0.002, 1 - progress) ** 1.3
        self.adam.zero_grad()
        parts = losses(self.shared, self.pools[side_of_step(steps)].draw())
        total = torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in parts.items()]).sum()
        torch.autograd.backward(total)
        self.adam.step()
        return {name: parts[name] for name in ("value", "policy")}

    @torch.no_grad()
    def measure(self) -> dict[str, float]:
        each = [losses(self.student, batch) for batch in self.held_out]
        return {
            f"held-out {name} loss": sum(float(parts[name]) for parts in each) / len(each)
            for name in ("value", "policy")
        }

    def state(self) -> dict[str, Any]:
        return {"student": self.student.state_dict(), "adam": self.adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self.student.load_state_dict(state["student"])
        self.adam.load_state_dict(state["adam"])

    def save(self) -> None:
        if RANK == 0:
            export(self.student, self.run)


def export(student: Student, run: Run) -> None:
    storage.replace(run.folder / "student.net", lambda file: file.write(student.file()))
