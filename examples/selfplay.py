#!/usr/bin/env python3
"""Plays a Gomocup engine against itself over pipes, and prints each game in pos notation.

    python3 examples/selfplay.py target/release/pbrain-shisan --games 3 --ms 100
"""

from __future__ import annotations

import argparse
import contextlib
import random
import subprocess
import sys
from collections.abc import Iterator
from typing import IO

Point = tuple[int, int]
SIZE = 15
OPENING_STONES = 3


class Engine:
    """One player, at the other end of two pipes."""

    def __init__(self, commands: IO[str], answers: IO[str]) -> None:
        self._commands = commands
        self._answers = answers

    def send(self, *lines: str) -> None:
        self._commands.write("".join(f"{line}\n" for line in lines))
        self._commands.flush()

    def ask(self, *lines: str) -> str:
        """Sends a command, and returns its answer. Messages are only for a log."""
        self.send(*lines)
        for line in self._answers:
            if line.startswith(("ERROR", "UNKNOWN")):
                raise RuntimeError(f"the engine answered: {line.strip()}")
            if not line.startswith(("MESSAGE", "DEBUG")):
                return line.strip()
        raise RuntimeError("the engine has ended")

    def move(self, moves: list[Point]) -> Point:
        # A stone's third field is 1 for the side to move, and 2 for its opponent.
        stones = [f"{x},{y},{1 + (len(moves) - n) % 2}" for n, (x, y) in enumerate(moves)]
        x, y = self.ask("BOARD", *stones, "DONE").split(",")
        return int(x), int(y)


@contextlib.contextmanager
def launch(program: str) -> Iterator[Engine]:
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        engine = Engine(process.stdin, process.stdout)
        yield engine
        engine.send("END")


def makes_five(moves: list[Point]) -> bool:
    """Whether the last move wins in freestyle. An engine leaves the judging to its manager."""
    own, (x, y) = set(moves[::-2]), moves[-1]
    return any(
        all((x + step * dx, y + step * dy) in own for step in range(start, start + 5))
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
        for start in range(-4, 1)
    )


def play(players: list[Engine], ms: int, rng: random.Random) -> tuple[list[Point], str]:
    """The moves and the result of one game from a random opening."""
    for player in players:
        player.ask(f"START {SIZE}")
        player.send("INFO rule 0", f"INFO timeout_turn {ms}")
    middle = range(SIZE // 2 - 3, SIZE // 2 + 4)
    moves = rng.sample([(x, y) for x in middle for y in middle], OPENING_STONES)
    while len(moves) < SIZE * SIZE:
        moves.append(players[len(moves) % 2].move(moves))
        if makes_five(moves):
            return moves, "black wins" if len(moves) % 2 else "white wins"
    return moves, "draw"


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a Gomocup engine against itself.")
    parser.add_argument("engine", nargs="?", default="pbrain-shisan", help="the program to run")
    parser.add_argument("--games", type=int, default=1, help="how many games (default: 1)")
    parser.add_argument("--ms", type=int, default=100, help="the time for a move (default: 100)")
    parser.add_argument("--seed", type=int, default=1, help="for the openings (default: 1)")
    args = parser.parse_args()

    rng = random.Random(args.seed)
    try:
        with launch(args.engine) as black, launch(args.engine) as white:
            for _ in range(args.games):
                moves, result = play([black, white], args.ms, rng)
                # The protocol counts rows from the top, and pos notation from the bottom.
                pos = "".join(f"{chr(ord('a') + x)}{SIZE - y}" for x, y in moves)
                print(f"{pos} # {result}", flush=True)
    except (OSError, RuntimeError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
