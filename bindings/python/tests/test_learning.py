from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pytest
import shisan
from shisan import Batch, IllegalMoveError, Position, VectorEnv
from support import RULES, run


@pytest.mark.parametrize("rule", RULES)
def test_the_environment_plays_as_positions_do(rule: str) -> None:
    env = VectorEnv(8, rule, (7, 8), seed=1)
    twins, step = [env.position(game) for game in range(len(env))], env.reset()
    endings = set()
    for _ in range(400):
        actions = env.random_actions()
        assert step.masks[np.arange(8), actions].all()
        step = env.step(actions)
        for game, twin in enumerate(twins):
            mover = twin.to_move
            twin.play(actions[game])
            assert step.finished[game] == bool(twin.outcome)
            winner = twin.outcome and twin.outcome.winner
            assert step.rewards[game] == {mover: 1, None: 0}.get(winner, -1)
            if twin.outcome:
                endings.add(winner)
                twin = twins[game] = Position(rule=rule, size=(7, 8))
            assert np.array_equal(step.observations[game], twin.observation())
            assert np.array_equal(step.masks[game], twin.mask())
            assert step.players[game] == len(twin.moves) % 2
    assert endings == {"black", "white", None}


def test_a_forbidden_action_is_masked_and_loses() -> None:
    env, board = VectorEnv(1, "renju"), Position()
    for move in ["f8", "a1", "g8", "c1", "h9", "e1", "h10", "g1"]:
        step = env.step([board.action(move)])
    assert not step.masks[0, board.action("h8")]
    step = env.step([board.action("h8")])
    assert (step.rewards[0], step.finished[0], step.masks.all()) == (-1, True, True)


def test_a_bad_action_moves_no_game() -> None:
    env = VectorEnv(2)
    env.step(np.array([[5, 0], [6, 0]], np.uint8)[:, 0])
    for actions, kind, cause in [
        ([0, 6], IllegalMoveError, "game 1, action 6.*occupied"),
        ([0, 225], IllegalMoveError, "off the board"),
        ([0, -1], IllegalMoveError, "off the board"),
        ([0], ValueError, "1 actions for 2 games"),
        ([0.0, 1.0], TypeError, "integers"),
        ([[0, 1]], TypeError, "one row"),
    ]:
        with pytest.raises(kind, match=cause):
            env.step(actions)
    assert env.position(0).moves == ["f15"]
    with pytest.raises(IndexError, match="no game 2"):
        env.position(2)
    with pytest.raises(ValueError, match="games must be"):
        VectorEnv(10**9)


def joined(batches: Iterable[Batch]) -> Batch:
    rules, *columns = zip(*batches, strict=True)
    return Batch(rules[0], *map(np.concatenate, columns))


def test_selfplay_gives_the_toolboxs_games() -> None:
    settings = [
        "--games",
        "3",
        "--nodes",
        "200",
        "--rule",
        "renju",
        "--explore",
        "30",
        "--seed",
        "4",
    ]
    for name in ["a.games", "a.jsonl"]:
        run("shisan", "selfplay", *settings, "--jobs", "1", "--out", name)
    batches = list(
        shisan.selfplay(3, nodes=200, rule="renju", explore=30, seed=4, batch=16, threads=2)
    )
    assert {len(batch.games) for batch in batches[:-1]} == {16}
    ours = joined(batches)
    assert all(map(np.array_equal, ours, joined(shisan.read_selfplay("a.games"))))
    assert (ours.played != ours.best).any()
    for number, record in enumerate(shisan.read("a.jsonl")):
        position = record.position()
        winner = position.outcome.winner
        for row in np.flatnonzero(ours.games == number)[::-1]:
            assert position.action(position.undo()) == ours.played[row]
            assert np.array_equal(position.observation(), ours.observations[row])
            assert ours.players[row] == len(position.moves) % 2
            assert ours.results[row] == {position.to_move: 1, None: 0}.get(winner, -1)
    assert (ours.win_rates[-1], number) == (1 if winner else 0.5, 2)


def test_a_mixed_file_has_batches_of_each_kind_and_a_cut_one_gives_what_it_has() -> None:
    for size in ["9", "11"]:
        run("shisan", "selfplay", "--games", "2", "--nodes", "50", "--size", size, "--out", size)
    Path("both").write_bytes(Path("9").read_bytes() + Path("11").read_bytes()[:-3])
    batches = shisan.read_selfplay("both")
    small, large = next(batches), next(batches)
    assert (small.observations.shape[1:], set(small.games)) == ((2, 9, 9), {0, 1})
    assert (large.observations.shape[1:], set(large.games)) == ((2, 11, 11), {2})
    with pytest.raises(ValueError, match="both.*cut off"):
        next(batches)


def test_bad_selfplay_input_names_its_cause() -> None:
    with pytest.raises(ValueError, match="batch must be"):
        shisan.selfplay(1, batch=0)
    with pytest.raises(FileNotFoundError, match="missing"):
        next(shisan.selfplay(1, network="missing"))
    Path("notes").write_text("some notes")
    with pytest.raises(ValueError, match="notes.*not a self-play file"):
        next(shisan.read_selfplay("notes"))
