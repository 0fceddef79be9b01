"""How large a run is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    minutes: float
    """The time of a whole run, unless the user gives another."""
    blocks: int
    width: int
    batch: int
    """The teacher's positions in a step on 15×15. The numbers of games at a time follow from it."""
    student_batch: int
    student_buffer: int
    """The positions in the student's replay buffer, at about 4 kB each."""
    simulations: tuple[int, int]
    """The predictions for a move of self-play, at its start and at its end."""
    engine_nodes: int
    held_out_games: int
    match_games: int
    warm_up: int
    """The steps over which a learning rate rises, and a student's first positions are dropped."""
    report_seconds: float


PRESETS = {
    "tiny": Preset(0.2, 1, 16, 16, 32, 10_000, (2, 2), 20, 4, 2, 4, 1),
    "small": Preset(40, 3, 32, 64, 128, 100_000, (8, 16), 300, 48, 32, 60, 60),
    "full": Preset(23, 8, 128, 1024, 4096, 500_000, (24, 48), 600, 256, 256, 200, 60),
}

SIDES = {15: 1.0, 20: 0.25}
"""The boards that are played on, and how many positions each gets."""

SHARES = {"games": 0.1, "selfplay": 0.6, "distil": 0.3}
"""How the stages divide the time."""


def side_of_step(steps: int) -> int:
    """The boards take turns, by their weights."""
    turns = [side for side, weight in SIDES.items() for _ in range(round(4 * weight))]
    return turns[steps % len(turns)]
