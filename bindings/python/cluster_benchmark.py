"""Measures `shisan-cluster` beside `shisan`, and what a task costs the driver.

Both commands come from the installed wheel. It needs `pip install psutil`.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

COMMANDS = {
    "selfplay": ("selfplay --out games.sgf", "games.sgf"),
    "match": ("match pbrain-shisan pbrain-shisan --keep-going --out run", "run/games.sgf"),
}
NODES = 5000
SINGLE_GAMES = "--nodes 200 --jobs 1"
"""Quick, yet too slow to be bundled."""
BUNDLED_GAMES = "--nodes 1 --draw-after 12"
POLL_SECONDS = 0.05


class Sample(NamedTuple):
    """The moment at which a file had so many games."""

    seconds: float
    games: int
    driver_seconds: float


def run(program: str, name: str, games: int, options: str) -> tuple[Sample, Sample, float]:
    """Samples after a tenth of the games and after nine tenths, and the time of the whole run."""
    command, file = COMMANDS[name]
    words = [program, *command.split(), *options.split(), f"--games={games}"]
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "w+") as log:
        start, path, samples = time.perf_counter(), Path(folder, file), []
        process = subprocess.Popen(words, cwd=folder, stdout=log, stderr=log)
        for mark in [games // 10, games - games // 10]:
            while (stored := path.read_bytes().count(b"\n") if path.exists() else 0) < mark:
                if process.poll():
                    raise SystemExit(Path(log.name).read_text())
                time.sleep(POLL_SECONDS)
            used = psutil.Process(process.pid).cpu_times()  # type: ignore[no-untyped-call]
            samples.append(Sample(time.perf_counter(), stored, used.user + used.system))
        process.wait()
        return samples[0], samples[1], time.perf_counter() - start


def throughput(name: str, games: int) -> None:
    rates, totals = [], []
    for program, jobs in [("shisan", f"--jobs {os.cpu_count()}"), ("shisan-cluster", "")]:
        first, last, total = run(program, name, games, f"--nodes {NODES} {jobs}")
        rates.append((last.games - first.games) / (last.seconds - first.seconds))
        totals.append(total)
        print(f"{program} {name}: {rates[-1]:.2f} games a second; {total:.1f} s in all")
    print(f"The cluster has {rates[1] / rates[0]:.0%} of the throughput,", end=" ")
    print(f"and {totals[0] / totals[1]:.0%} with its start and end")


def driver_cost(name: str, games: int, options: str) -> None:
    first, last, _ = run("shisan-cluster", name, games, options)
    seconds = (last.driver_seconds - first.driver_seconds) / (last.games - first.games)
    print(f"{name} {options}: {1000 * seconds:.2f} ms of the driver's CPU time a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["throughput", "driver"])
    parser.add_argument("--games", type=int, default=100, help="in each run (default: 100)")
    args = parser.parse_args()
    if args.measure == "throughput":
        throughput("selfplay", args.games)
        throughput("match", args.games)
    else:
        driver_cost("match", 2 * args.games, SINGLE_GAMES)
        driver_cost("selfplay", 2 * args.games, SINGLE_GAMES)
        driver_cost("selfplay", 100 * args.games, BUNDLED_GAMES)


if __name__ == "__main__":
    main()
