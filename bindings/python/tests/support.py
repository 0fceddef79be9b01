import random
import subprocess
import sysconfig
from pathlib import Path

from shisan import Position

RULES = ["freestyle", "standard", "renju", "caro", "caro-exact"]
LEVEL = "h8i9i7g9"
"""A position that no short search decides."""
NEEDS_QUIET_MOVES = "h8h9i9a1i10"
"""White is to move, and black wins, though not by threats alone."""
BLACK_WINS = "h8h9i8g9i7f9"


def random_game(rule: str, size: int | tuple[int, int], moves: int, seed: int) -> Position:
    position, rng = Position(rule=rule, size=size), random.Random(seed)
    while len(position.moves) < moves and not position.outcome:
        position.play(rng.choice(position.legal_moves))
    return position


def first_legal(position: Position) -> str:
    return position.legal_moves[0]


def run(program: str, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    command = [Path(sysconfig.get_path("scripts")) / program, *arguments]
    return subprocess.run(command, input=stdin, text=True, capture_output=True, timeout=600)
