import copy
import pickle

import gymnasium
import numpy as np
import pytest
import shisan.gymnasium
import shisan.pettingzoo
from gymnasium.utils.env_checker import check_env
from shisan import Engine, Position, VectorEnv
from support import first_legal

FOUL_AT_H8 = "f8a1g8c1h9e1h10g1"
COPIES = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


def history(env, steps):
    return [[array.tolist() for array in env.step(env.random_actions())] for _ in range(steps)]


@pytest.mark.parametrize("opponent", [first_legal, 1])
def test_the_caller_plays_one_side_and_gets_its_rewards_and_last_boards(opponent):
    env = VectorEnv(6, size=6, opponent=opponent, player="random")
    step, ends = env.reset(seed=1), set()
    assert env.final_position(0) is None
    for _ in range(120):
        before, sides = [env.position(game).moves for game in range(6)], step.players
        step = env.step(actions := env.random_actions())
        for game, side in enumerate(np.array(["black", "white"])[sides]):
            after = env.final_position(game) if step.finished[game] else env.position(game)
            own = [*before[game], after.label(actions[game])]
            assert after.moves[: len(own)] == own and len(after.moves) <= len(own) + 1
            assert bool(after.outcome) == step.finished[game]
            assert after.outcome or after.to_move == side
            winner = after.outcome and after.outcome.winner
            assert step.rewards[game] == {side: 1, None: 0}.get(winner, -1)
            ends.add((side, step.rewards[game]))
    assert ends >= {("black", -1), ("white", -1), ("black", 0), ("white", 0)}


def test_games_begin_at_the_starts():
    starts = [FOUL_AT_H8, Position(rule="renju", black="a1b1c1d1", white="o15", first="white")]
    env = VectorEnv(40, "renju", starts=starts)
    step = env.reset(seed=1)
    positions = [env.position(game) for game in range(40)]
    assert set(positions) == {Position(FOUL_AT_H8, "renju"), starts[1]}
    assert np.array_equal(step.masks, [position.mask() for position in positions])
    assert np.array_equal(step.observations, [position.observation() for position in positions])
    env = VectorEnv(1, starts="a1a2b1b2c1c2d1d2", opponent=1)
    step = env.step([Position().action("e1")])
    assert (step.rewards[0], len(env.position(0).moves)) == (1, 8)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"starts": []}, "empty"),
        ({"starts": [Position(size=9)]}, "another rule or size"),
        ({"starts": ["a1a2b1b2c1c2d1d2e1"]}, "over"),
        ({"starts": "a1a2b1b2c1c2d1d2", "opponent": lambda _: "e1", "player": "white"}, "ends"),
        ({"player": "red"}, "player"),
        ({"opponent": 0}, "level"),
    ],
)
def test_bad_settings_are_refused_at_once(options, cause):
    with pytest.raises(ValueError, match=cause):
        VectorEnv(1, **options)


def test_nobody_plays_on_for_an_opponent_that_failed():
    env = VectorEnv(2, opponent=lambda position: "a15")
    with pytest.raises(shisan.IllegalMoveError, match="returned 'a15'"):
        env.step([1, 0])
    with pytest.raises(RuntimeError, match="reset"):
        env.step([5, 5])
    env.reset()
    assert env.step([5, 5]).observations.sum() == 4


@pytest.mark.parametrize("duplicate", [copy.copy, *COPIES])
@pytest.mark.parametrize("opponent", [None, 2, first_legal])
def test_a_seed_and_a_copy_repeat_the_games(duplicate, opponent):
    env = VectorEnv(3, "renju", 7, opponent=opponent, player="random", starts=["", "d4"])
    env.reset(seed=5)
    start, twin = history(env, 30), duplicate(env)
    assert twin.final_position(0) == env.final_position(0)
    assert history(env, 20) == history(twin, 20)
    env.reset(seed=5)
    assert history(env, 30) == start


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_the_other_environments_plays_on_alike(duplicate, repository):
    engine = Engine(network=repository / "nets/shisan.net")
    for module in [shisan.gymnasium, shisan.pettingzoo]:
        env = module.GomokuEnv(opponent=engine, nodes=300)
        env.reset(seed=1)
        env.step(112)
        twin = duplicate(env)
        for each in [env, twin] * 3:
            each.step(each.position.action(first_legal(each.position)))
        assert env.position.moves == twin.position.moves and len(env.position.moves) == 8


@pytest.mark.parametrize(
    "options",
    [{}, {"opponent": first_legal, "player": "random"}, {"rule": "renju", "size": (7, 9)}],
)
def test_gymnasiums_own_checks_pass(options):
    check_env(gymnasium.make("shisan/Gomoku-v0", **options).unwrapped)


def test_gymnasium_rewards_a_five_and_punishes_an_action_outside_the_mask():
    env = gymnasium.make("shisan.gymnasium:shisan/Gomoku-v0", opponent=first_legal)
    env.reset()
    for action in range(100, 105):
        observation, reward, is_over, _, info = env.step(action)
        assert (reward, is_over) == (action == 104, action == 104)
    assert list(observation[0].ravel().nonzero()[0]) == [*range(100, 105)]
    env.reset()
    info = env.step(100)[4]
    assert list(np.flatnonzero(info["action_mask"] == 0)) == [0, 100]
    assert env.step(0)[1:3] == (-1, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)


@pytest.mark.parametrize("module", [shisan.gymnasium, shisan.pettingzoo])
def test_the_pixels_show_the_stones(module):
    env = module.GomokuEnv(size=(7, 5), opponent=first_legal, render_mode="rgb_array")
    env.reset()
    env.step(9)
    image = env.render()
    assert (image.shape, image.dtype) == ((5 * 31, 7 * 31, 3), np.uint8)
    beside_the_points = image[22::31, 22::31, 0].ravel()
    assert {n: red for n, red in enumerate(beside_the_points) if red != 220} == {0: 250, 9: 27}
