"""Measures the package beside OpenSpiel, and beside the plain binary whose path it is given.

It needs `pip install open_spiel`, and a Unix. Rates go by CPU time, and the rivals take turns.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pyspiel  # type: ignore[import-not-found, unused-ignore]
import shisan

ROUNDS = 9
GAMES, STEPS = 1024, 2000
OPEN_SPIEL_GAMES = 300
POSITION, NODES = "h8i9i7g9", 1_000_000
THREADS, THREAD_MS = 4, 2000


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def vector_env(rule: str, steps: int) -> int:
    env = shisan.VectorEnv(GAMES, rule, seed=1)
    for _ in range(steps):
        env.step(env.random_actions())
    return GAMES * steps


def open_spiel(with_arrays: bool) -> int:
    game, rng, moves = pyspiel.load_game("gomoku"), random.Random(1), 0
    for _ in range(OPEN_SPIEL_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            if with_arrays:
                state.observation_tensor()
                state.legal_actions_mask()
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
    return moves


def python_search() -> int:
    return shisan.Engine().search(shisan.Position(POSITION), nodes=NODES).nodes


def binary_search(program: str) -> int:
    command = [program, "analyse", POSITION, "--nodes", str(NODES), "--lines", "1", "--json"]
    return int(json.loads(subprocess.check_output(command))["nodes"])


def compare(unit: str, jobs: dict[str, Callable[[], int]]) -> None:
    """Prints each job's median rate, and that of its ratio to the first job's in the same round."""
    rates: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = cpu_seconds()
            rates[name].append(job() / (cpu_seconds() - start))
    first = next(iter(rates.values()))
    for name, own in rates.items():
        ratio = statistics.median(a / b for a, b in zip(own, first, strict=True))
        print(f"{name:36}{statistics.median(own):14,.0f} {unit} a second{ratio:9.3f}")


def search_in_threads() -> None:
    def search(engine: shisan.Engine) -> int:
        return engine.search(shisan.Position(POSITION), ms=THREAD_MS).nodes

    start = time.perf_counter()
    with ThreadPoolExecutor(THREADS) as pool:
        nodes = list(pool.map(search, [shisan.Engine() for _ in range(THREADS)]))
    elapsed = time.perf_counter() - start
    print(f"{THREADS} threads of {THREAD_MS} ms each: {elapsed:.2f} s in all, with {nodes} nodes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shisan", help="the toolbox, from cargo build --release")
    program = parser.parse_args().shisan
    environments: dict[str, Callable[[], int]] = {
        "OpenSpiel, moves alone": partial(open_spiel, False),
        "OpenSpiel, with observation and mask": partial(open_spiel, True),
        "VectorEnv, freestyle": partial(vector_env, "freestyle", STEPS),
        "VectorEnv, renju": partial(vector_env, "renju", STEPS // 5),
    }
    compare("moves", environments)
    compare("nodes", {"The binary": partial(binary_search, program), "Python": python_search})
    search_in_threads()


if __name__ == "__main__":
    main()
