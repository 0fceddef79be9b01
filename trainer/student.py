"""The engine's network in PyTorch. Its weights are one table of rows, as in the engine."""

import functools
import math
from pathlib import Path

import torch
import torch.nn.functional as F
from shisan import _native
from torch import Tensor, nn

from .layout import layout
from .machine import DEVICE, on_device


@functools.cache
def _tiling(side: int) -> tuple[Tensor, Tensor]:
    """Which cells each tile has, and which tiles each region has."""
    tiles, corners = torch.tensor(layout(side)["tiles"]), layout(side)["corners"]
    cells = F.one_hot(tiles).T.float()
    offsets = torch.arange(len(cells)) - torch.arange(len(cells))[:, None]
    regions = torch.isin(offsets, torch.tensor(corners)).float()
    is_used = cells.sum(1) > 0
    return cells[is_used].to(DEVICE), regions[:, is_used].to(DEVICE)


def _views(channels: Tensor) -> Tensor:
    return torch.unflatten(channels, 2, (2, -1))


class Student(nn.Module):
    """Wherever a tensor has two views, the mover's comes first."""

    def __init__(self, network: Path | None = None, seed: int = 0) -> None:
        super().__init__()
        (table,) = on_device(_native.network_parameters(network, seed))
        self.table, facts = nn.Parameter(table), layout()
        self.ranges = {name: slice(*ends) for name, ends in facts["rows"].items()}
        self.number: dict[str, float] = facts["numbers"]
        pairs = [(row, part) for row, parts in enumerate(facts["parts"]) for part in parts]
        self.sharers, self.parts = on_device(pairs)[0].T.contiguous()
        self.lowest, self.highest = on_device(facts["bounds"])[0].T[..., None]
        self.steps = on_device(facts["steps"])[0][:, None]
        (self.opposites,) = on_device(facts["opposites"])

    def file(self) -> bytes:
        return _native.network_file(self.table.detach().cpu().numpy())

    def _baked(self) -> tuple[Tensor, Tensor]:
        """The rows as the engine rounds them, and how far they are out of its bounds."""
        parts = self.table.index_select(0, self.parts)
        sums = self.table[: len(self.steps)].index_add(0, self.sharers, parts)
        with torch.no_grad():
            bounded = sums.clamp(self.lowest, self.highest)
            rounded = (bounded / self.steps + 0.5).floor() * self.steps
            rounded = torch.where(self.steps > 0, rounded, bounded)
        return sums + (rounded - sums).detach(), (sums - bounded).square().sum()

    def forward(self, cells: Tensor, links: Tensor, contexts: Tensor) -> tuple[Tensor, ...]:
        """The log-odds of a win, the logarithm of their spread, the logits, and the excess."""
        baked, excess = self._baked()
        rows = {name: baked[ends] for name, ends in self.ranges.items()}
        number, contexts = self.number, contexts.long()
        features = self._features(rows, cells, contexts)

        tile_cells, region_tiles = _tiling(math.isqrt(cells.shape[1]))
        tiles = _views(tile_cells @ features.flatten(2))
        messages = tiles.clamp(max=number["tile_top"]) @ rows["mix"]
        regions = _views(region_tiles @ messages.flatten(2))
        regions = F.relu(regions + len(layout()["corners"]) * rows["tile_bias"]).flatten(2)

        own, opposing = tiles.sum(1).unbind(1)
        pooled = [
            (own - opposing) / number["difference_divisor"],
            (own + opposing) / number["total_divisor"],
            regions.sum(1) / number["region_divisor"],
        ]
        inputs = torch.cat(pooled, 1).clamp(-number["pooled_top"], number["pooled_top"])
        first = inputs @ torch.cat([rows["first"], rows["region_first"]])
        first = (first + rows["first_bias"][contexts[:, 0]]).clamp(0, number["activation_top"])
        second = (first @ rows["second"] + rows["second_bias"]).clamp(0, number["activation_top"])
        hidden = torch.cat([first, second, torch.full_like(first, number["spread_constant"])], 1)

        def answers(name: str, asked: Tensor) -> Tensor:
            weights = torch.cat(rows[name].chunk(2), 1)
            query = first @ weights + rows[f"{name}_bias"].flatten()
            return (asked @ query.clamp(-number["query_top"], number["query_top"])[..., None])[
                ..., 0
            ]

        around = answers("region_query", regions) @ region_tiles @ tile_cells
        logits = answers("query", features.flatten(2)) + around / number["region_policy_divisor"]
        logits = logits + self._link_logits(rows, links.long(), features)
        return second @ rows["value"][0], hidden @ rows["spread"].flatten(), logits, excess

    def _features(self, rows: dict[str, Tensor], cells: Tensor, contexts: Tensor) -> Tensor:
        """By position, cell, view and channel. Each sum saturates, as the engine's bytes do."""
        bottom, top = self.number["byte_bottom"], self.number["byte_top"]
        table = torch.cat([rows["embeddings"], rows["embeddings"][self.opposites]], 1)
        positions, places = (cells[..., 0] >= 0).nonzero().unbind(1)
        windows, shapes = (
            F.embedding_bag(part, table, mode="sum").clamp(bottom, top)
            for part in torch.split(cells[positions, places].long(), 4, 1)
        )
        biases = rows["cell_bias"][contexts].flatten(1).index_select(0, positions)
        live = ((windows + shapes).clamp(bottom, top) + biases).clamp(0, top)
        blank = live.new_zeros(*cells.shape[:2], table.shape[1])
        return _views(blank.index_put_((positions, places), live))

    def _link_logits(self, rows: dict[str, Tensor], links: Tensor, features: Tensor) -> Tensor:
        count, area, _, width = features.shape
        positions, slots = (links[..., 0] >= 0).nonzero().unbind(1)
        row, is_opposing, cells = torch.split(links[positions, slots], [1, 1, 3], 1)
        cells, views = cells + area * positions[:, None], torch.arange(2, device=DEVICE)
        # A link sees its cells from its owner's side.
        seen = 2 * cells[:, None] + (views ^ is_opposing)[..., None]
        sums = F.embedding_bag(seen.flatten(0, 1), features.reshape(-1, width), mode="sum")
        own_rows = (row + views).flatten()
        hidden = (sums + rows["link_bias"].index_select(0, own_rows)).clamp(
            0, self.number["byte_top"]
        )
        logits = (
            (hidden * rows["link_weights"].index_select(0, own_rows)).view(-1, 2 * width).sum(1)
        )
        spread = logits.repeat_interleave(3)
        return (
            logits.new_zeros(count * area).index_add(0, cells.flatten(), spread).view(count, area)
        )
