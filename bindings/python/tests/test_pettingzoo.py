import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from shisan.pettingzoo import GomokuEnv


# Its advice: flat observations, no empty board, and agents named like "player_0".
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(
    "arguments",
    [{}, {"rule": "renju", "size": (7, 9)}, {"opponent": 1}, {"opponent": 2, "player": "white"}],
)
def test_pettingzoos_own_checks_pass(arguments: dict, capsys: pytest.CaptureFixture[str]) -> None:
    api_test(GomokuEnv(**arguments), num_cycles=300)
    seed_test(lambda: GomokuEnv(**arguments), num_cycles=30)
    assert "Passed API test" in capsys.readouterr().out


def final_rewards(env: GomokuEnv) -> dict[str, float]:
    """Each agent takes its first legal action."""
    env.reset(seed=1)
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, _ = env.last()
        own = observation["observation"][..., 0].ravel().nonzero()[0]
        assert {env.position.stone(action) for action in own} <= {agent}
        env.step(None if is_over else np.argmax(observation["action_mask"]))
    return rewards


def test_the_winner_is_rewarded() -> None:
    assert final_rewards(GomokuEnv()) == {"black": 1, "white": -1}
    assert final_rewards(GomokuEnv(opponent=6, nodes=500)) == {"black": -1}
    assert final_rewards(GomokuEnv(opponent=3, player="white")) == {"white": -1}


@pytest.mark.parametrize("arguments", [{"opponent": 0}, {"player": "red"}, {"render_mode": "x"}])
def test_bad_settings_are_refused_at_once(arguments: dict) -> None:
    with pytest.raises(ValueError, match="level|player|render_mode"):
        GomokuEnv(**arguments)
