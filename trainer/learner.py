"""The teacher in training: its losses and its optimizers."""

import copy
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from .machine import DEVICE, autocast, in_step
from .teacher import Teacher

MUON_RATE, MUON_DECAY, MUON_MOMENTUM = 0.005, 0.05, 0.95
ADAM_RATE = 0.0015
LOSS_WEIGHTS = {"value": 4.0, "policy": 1.0, "future": 0.03}
AVERAGED_STEPS = 100


def losses(teacher: torch.nn.Module, batch: list[Tensor]) -> dict[str, Tensor]:
    """Cross-entropies, in nats."""
    codes, policy, future, value = batch
    with autocast():
        log_odds, logits, future_logits = teacher(codes)
    return {
        "value": F.binary_cross_entropy_with_logits(log_odds, value),
        "policy": -(policy * logits.log_softmax(1).clamp(min=-40)).sum(1).mean(),
        "future": F.cross_entropy(future_logits.mT, future.long(), reduction="sum") / len(codes),
    }


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration (Jordan et al., 2024), on a stack of wide matrices."""
    matrices = F.normalize(matrices.flatten(1)).view_as(matrices)
    with autocast():
        for _ in range(5):
            square = matrices @ matrices.mT
            matrices = 3.4445 * matrices + (2.0315 * square @ square - 4.775 * square) @ matrices
    return matrices.float()


class Learner:
    """Muon moves the blocks' kernels, and AdamW the rest. A running average of them plays."""

    def __init__(self, teacher: Teacher) -> None:
        self.teacher, self.player = teacher, copy.deepcopy(teacher).requires_grad_(False)
        self._shared, self._kernels = in_step(teacher), teacher.kernels()
        shape = len(self._kernels), *self._kernels[0].flatten(1).shape
        self._momentum = torch.zeros(shape, device=DEVICE)
        rest = [weight for weight in teacher.parameters() if weight not in set(self._kernels)]
        self._adam = torch.optim.AdamW(rest, ADAM_RATE, (0.9, 0.99), weight_decay=0.03)

    def learn(self, batch: list[Tensor], pace: float, steps: int) -> dict[str, Tensor]:
        """One step, at `pace` times the full learning rates."""
        self.teacher.zero_grad()
        parts = losses(self._shared, batch)
        total = torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in parts.items()]).sum()
        torch.autograd.backward(total)
        torch.nn.utils.clip_grad_norm_(self.teacher.parameters(), 4.0)
        self._adam.param_groups[0]["lr"] = ADAM_RATE * pace
        self._adam.step()
        with torch.no_grad():
            self._step_kernels(MUON_RATE * pace)
            for mean, weight in zip(
                self.player.parameters(), self.teacher.parameters(), strict=True
            ):
                mean.lerp_(weight, 1 / min(1 + steps / 4, AVERAGED_STEPS))
        return parts

    def _step_kernels(self, rate: float) -> None:
        gradients = [kernel.grad.flatten(1) for kernel in self._kernels if kernel.grad is not None]
        gradient = torch.stack(gradients)
        self._momentum.lerp_(gradient, 1 - MUON_MOMENTUM)
        steps = _orthogonalised(gradient.lerp(self._momentum, MUON_MOMENTUM))
        for kernel, step in zip(self._kernels, steps, strict=True):
            kernel.sub_(step.view(kernel.shape) + MUON_DECAY * kernel, alpha=rate)

    def state(self) -> dict[str, Any]:
        return {
            "teacher": self.teacher.state_dict(),
            "player": self.player.state_dict(),
            "adam": self._adam.state_dict(),
            "momentum": self._momentum,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.teacher.load_state_dict(state["teacher"])
        self.player.load_state_dict(state["player"])
        self._adam.load_state_dict(state["adam"])
        self._momentum.copy_(state["momentum"])
