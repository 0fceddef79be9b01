#!/usr/bin/env python3
"""Teaches a small network the engine's moves, with NumPy alone, and measures it against level 1.

python examples/train_policy.py
"""

import argparse
from typing import TypeAlias

import numpy as np
import shisan
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
SIDE, FIVE = 15, 5
FEATURES, HIDDEN = 2 * FIVE, 32
BATCH, RATE = 64, 0.01


def features(boards: NDArray[np.int8]) -> NDArray[np.int8]:
    """For each point: in how many possible fives a player already has 0, 1, 2, 3 or 4 stones."""
    counts = np.zeros((len(boards), 2, FIVE, SIDE, SIDE), np.int8)
    for dy, dx in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        # The nth points of all the fives in this direction make a rectangle.
        height, width, left = SIDE - 4 * dy, SIDE - 4 * abs(dx), 4 * (dx < 0)
        corners = [(n * dy, left + n * dx) for n in range(FIVE)]
        points = [np.s_[..., y : y + height, x : x + width] for y, x in corners]
        stones = np.sum([boards[point] for point in points], axis=0)[:, :, None]
        is_open = stones[:, ::-1] == 0
        fives = is_open & (stones == np.arange(FIVE)[:, None, None])
        for point in points:
            counts[point] += fives
    return counts.reshape(len(boards), FEATURES, -1).transpose(0, 2, 1)


class Policy:
    """One hidden layer, which scores every point from its features."""

    def __init__(self, rng: np.random.Generator) -> None:
        shapes = [(FEATURES, HIDDEN), (HIDDEN,), (HIDDEN,)]
        self.weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.squares = [np.ones_like(weights) for weights in self.weights]

    def __call__(self, position: shisan.Position) -> int:
        _, scores = self.forward(features(position.observation()[None]), position.mask())
        return int(scores.argmax())

    def forward(self, inputs: NDArray[np.int8], legal: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        first, bias, second = self.weights
        hidden = np.maximum(inputs.astype(np.float32) @ first + bias, 0)
        return hidden, np.where(legal, hidden @ second, -np.inf)

    def learn(self, boards: NDArray[np.int8], best: NDArray[np.int64], rate: float) -> float:
        """One step of RMSProp on the cross-entropy. Returns the share of moves that it knew."""
        inputs = features(boards)
        hidden, scores = self.forward(inputs, ~boards.any(axis=1).reshape(len(boards), -1))
        errors = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(len(best)), best] -= 1
        inner = errors[..., None] * self.weights[2] * (hidden > 0)
        gradients = [
            np.tensordot(inputs.astype(np.float32), inner, ([0, 1], [0, 1])),
            inner.sum(axis=(0, 1)),
            np.tensordot(errors, hidden, 2),
        ]
        for weights, squares, gradient in zip(self.weights, self.squares, gradients, strict=True):
            squares += 0.01 * (gradient**2 - squares)
            weights -= rate * gradient / np.sqrt(squares + 1e-8)
        return float(np.mean(scores.argmax(axis=1) == best))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a small policy, and measure it.")
    parser.add_argument("--games", type=int, default=1000, help="to learn from (default: 1000)")
    parser.add_argument("--epochs", type=int, default=4, help="passes over them (default: 4)")
    parser.add_argument("--match", type=int, default=200, help="games to measure (default: 200)")
    args = parser.parse_args()

    batches = list(shisan.selfplay(args.games, nodes=200, explore=10))
    boards = np.concatenate([batch.observations for batch in batches])
    best = np.concatenate([batch.best for batch in batches]).astype(np.int64)
    print(f"{len(best)} positions")

    rng = np.random.default_rng(1)
    policy = Policy(rng)
    for epoch in range(args.epochs):
        parts = np.array_split(rng.permutation(len(best)), max(len(best) // BATCH, 1))
        rate = RATE * (1 - epoch / args.epochs)
        known = np.mean([policy.learn(boards[part], best[part], rate) for part in parts])
        print(f"epoch {epoch + 1}: it finds {known:.0%} of the engine's moves")

    print(shisan.match(policy, 1, games=args.match, nodes=40_000))


if __name__ == "__main__":
    main()
