"""Games that a teacher judges."""

import torch
from shisan import _native
from torch import Tensor

from .machine import Arriving, autocast, on_device
from .teacher import Teacher


class Actor:
    """While the device judges one actor's positions, the CPU can move another's games on."""

    def __init__(self, teacher: Teacher, streams: _native.GameStreams) -> None:
        self.teacher, self.streams = teacher, streams
        self._predictions: Arriving | None = None

    @torch.no_grad()
    def step(self, simulations: int = 1) -> tuple[Tensor, Tensor]:
        """Goes on to the next positions, and gives the teacher's win rates and logits there."""
        predictions = self._predictions.read().numpy() if self._predictions else None
        (codes,) = on_device(self.streams.advance(predictions, simulations))
        with autocast():
            log_odds, logits, _ = self.teacher(codes)
        rates, best = log_odds.sigmoid(), logits.topk(self.streams.PREDICTED_MOVES)
        self._predictions = Arriving(torch.cat([rates[:, None], best.values, best.indices], 1))
        return rates, logits


def score_against_engine(teacher: Teacher, games: int, nodes: int) -> float:
    """That of the teacher's first choices, with no search, in freestyle on 15×15."""
    actor = Actor(teacher, _native.GameStreams.against_engine(15, games, 0, nodes))
    while (score := actor.streams.score()) is None:
        actor.step()
    return score
