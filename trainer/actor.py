"""Games that a teacher judges."""

import torch
from shisan import _native
from torch import Tensor

from .layout import layout
from .machine import Arriving, autocast, on_device
from .teacher import Teacher


class Actor:
    """While the device judges one actor's positions, the CPU can move another's games on."""

    def __init__(self, teacher: Teacher, tables: _native.Tables) -> None:
        self.teacher, self.tables = teacher, tables
        self._verdicts: Arriving | None = None

    @torch.no_grad()
    def step(self, simulations: int = 1) -> tuple[Tensor, Tensor, Tensor]:
        """The next positions, with the teacher's win rates and logits."""
        verdicts = self._verdicts.read().numpy() if self._verdicts else None
        (codes,) = on_device(self.tables.advance(verdicts, simulations))
        with autocast():
            log_odds, logits, _ = self.teacher(codes)
        rates, best = log_odds.sigmoid(), logits.topk(layout()["verdict_moves"])
        self._verdicts = Arriving(torch.cat([rates[:, None], best.values, best.indices], 1))
        return codes, rates, logits


def score_against_engine(teacher: Teacher, games: int, nodes: int) -> float:
    """That of the teacher's first choices, with no search, in freestyle on 15×15."""
    actor = Actor(teacher, _native.Tables.against_engine(15, games, 0, nodes))
    while (score := actor.tables.score()) is None:
        actor.step()
    return score
