import numpy as np
import pettingzoo.test
import pytest
from supertoe import IllegalMoveError, Position
from supertoe.pettingzoo import env


# PettingZoo's test advises against what its own board games do, and lets only those off.
@pytest.mark.filterwarnings("ignore:Observation (space|is not a NumPy array|numpy array is all)")
@pytest.mark.parametrize("variant", ["free", "ultimate", "codingame", "7x6k4", "renju", "3x3: b2"])
def test_pettingzoos_own_tests_pass(variant):
    pettingzoo.test.api_test(env(variant), num_cycles=300)
    pettingzoo.test.seed_test(lambda: env(variant))
    pettingzoo.test.render_test(lambda render_mode: env(variant, render_mode=render_mode))


@pytest.mark.parametrize(
    ("actions", "rewards"),
    [
        ([0, 3, 1, 4, 2], [1, -1]),
        ([0, 3, 1, 4, 8, 5], [-1, 1]),
        ([4, 0, 8, 2, 1, 7, 3, 5, 6], [0, 0]),
    ],
)
def test_each_agent_gets_its_reward(actions, rewards):
    game, moves, earned = env("3x3"), iter(actions), {}
    game.reset()
    for agent in game.agent_iter():
        earned[agent] = game.last()[1]
        game.step(next(moves, None))
    assert [earned["player_0"], earned["player_1"]] == rewards


def test_each_agent_sees_its_own_marks_first_and_only_the_mover_has_actions():
    game = env("3x3", render_mode="ansi")
    game.reset()
    game.step(4)
    with pytest.raises(IllegalMoveError):
        game.step(4)
    game.unwrapped.position.play(0)
    position = Position("3x3: b2")
    planes, mover, waiter = position.observation(), *map(game.observe, ["player_1", "player_0"])
    assert np.array_equal(mover["observation"], planes)
    assert np.flatnonzero(mover["action_mask"]).tolist() == position.legal_actions()
    assert np.array_equal(waiter["observation"][:2], planes[[1, 0]])
    assert not waiter["action_mask"].any()
    assert (game.agent_selection, game.render()) == ("player_1", str(position))
