"""The teacher: a residual network far too slow for the engine, and a far better judge."""

import math
from pathlib import Path

import torch
import torch.nn.functional as F
from shisan import _native
from torch import Tensor, nn

from . import storage
from .machine import DEVICE

ILLEGAL_LOGIT = -1e4
FUTURES = 3
"""Soon nobody plays on a cell, or the mover does, or the opponent."""


def is_legal(codes: Tensor) -> Tensor:
    return (codes[..., 0] & _native.GameStreams.LEGAL_FLAG) != 0


def _code_planes() -> Tensor:
    """What each code of twelve bits stands for: two patterns, one-hot, and four flags."""
    codes = torch.arange(1 << 12)
    flags = (codes[:, None] >> torch.arange(8, 12)) & 1
    return torch.cat([F.one_hot(codes & 15, 16), F.one_hot(codes >> 4 & 15, 16), flags], 1).float()


def _cells(planes: Tensor) -> Tensor:
    return planes.permute(0, 2, 3, 1).flatten(1, 2)


def _pool(cells: Tensor) -> Tensor:
    """Sums are scaled for 15×15 at every size, so that empty space does not dilute them."""
    return torch.cat([cells.mean(1) * (cells.shape[1] / 225), cells.amax(1) / 4], 1)


def _convolution(inputs: int, outputs: int, gain: float) -> nn.Conv2d:
    layer = nn.Conv2d(inputs, outputs, 3, padding=1)
    nn.init.normal_(layer.weight, std=gain * math.sqrt(2 / (9 * inputs)))
    return layer


class Block(nn.Module):
    """It has no normalisation, so it starts near the identity. Some add global pooling."""

    def __init__(self, width: int, has_pooling: bool) -> None:
        super().__init__()
        self.inner, self.outer = _convolution(width, width, 1), _convolution(width, width, 0.15)
        # Stored teachers have this layer under this name.
        self.news = nn.Linear(2 * width, width) if has_pooling else None

    def forward(self, planes: Tensor) -> Tensor:
        inner = F.relu(self.inner(planes))
        if self.news is not None:
            inner = inner + 0.2 * self.news(_pool(_cells(planes)))[:, :, None, None]
        return F.relu(self.outer(inner) + planes)


class Teacher(nn.Module):
    planes: Tensor

    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        self.shape = {"blocks": blocks, "width": width}
        self.register_buffer("planes", _code_planes(), persistent=False)
        self.stem = _convolution(4 * self.planes.shape[1], width, 2)
        self.blocks = nn.Sequential(*(Block(width, index % 3 == 2) for index in range(blocks)))
        self.cell_heads = nn.Linear(width, 1 + FUTURES)
        self.value_cells = nn.Linear(width, width // 2)
        self.value = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))
        self.to(DEVICE, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def kernels(self) -> list[nn.Parameter]:
        """The blocks' convolutions, which all have one shape."""
        return [weight for weight in self.blocks.parameters() if weight.dim() == 4]

    def forward(self, codes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The log-odds of a win, each cell's logit, and its future, which only helps learning."""
        side = math.isqrt(codes.shape[1])
        planes = F.embedding(codes.int(), self.planes).view(len(codes), side, side, -1)
        cells = _cells(self.blocks(F.relu(self.stem(planes.permute(0, 3, 1, 2)))))
        heads = self.cell_heads(cells).float()
        log_odds = self.value(_pool(F.relu(self.value_cells(cells)))).float()[:, 0]
        return log_odds, heads[..., 0].masked_fill(~is_legal(codes), ILLEGAL_LOGIT), heads[..., 1:]

    def save(self, path: Path) -> None:
        weights = {name: weight.half().cpu() for name, weight in self.state_dict().items()}
        storage.save(path, "teacher", shape=self.shape, weights=weights)

    @staticmethod
    def load(path: Path) -> "Teacher":
        stored = storage.load(path, "teacher")
        teacher = Teacher(**stored["shape"])
        teacher.load_state_dict(stored["weights"])
        return teacher
