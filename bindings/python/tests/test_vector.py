import subprocess
import sys

import numpy as np
import pytest
from supertoe import IllegalMoveError, Position, VectorEnv
from support import BOARDS


@pytest.mark.parametrize(("variant", "depth"), BOARDS)
def test_each_game_goes_as_a_position_does(variant, depth):
    start = Position(variant, depth=depth)
    env, positions = VectorEnv(variant, 4, seed=1, depth=depth), [start.copy() for _ in range(4)]
    assert env.reset().shape == (4, 3, *start.shape)
    ended = 0
    for _ in range(start.shape[0] * start.shape[1]):
        actions = env.random_actions()
        observations, rewards, done = env.step(actions)
        for index, position in enumerate(positions):
            mover = position.turn
            position.play(actions[index])
            assert rewards[index] == {mover: 1, position.turn: -1}.get(position.result, 0)
            assert done[index] == (position.result != "unfinished")
            positions[index] = start.copy() if done[index] else position
        assert np.array_equal(observations, [position.observation() for position in positions])
        ended += done.sum()
    assert ended >= 4
    assert (list(env), env[-1]) == (positions, positions[-1])
    assert (observations.dtype, rewards.dtype, done.dtype) == (np.int8, np.float32, bool)
    assert np.array_equal(env.reset(), [start.observation()] * 4)


def test_the_last_move_can_lose_by_the_tie_break():
    env = VectorEnv("codingame", 200, seed=1)
    assert {-1, 0, 1} == {r for _ in range(81) for r in env.step(env.random_actions())[1]}


def test_games_start_again_from_a_given_position():
    start = Position("3x3: b1", position="xx1/3/o2 o")
    env = VectorEnv(start, 2)
    observations, rewards, done = env.step([2, 4])
    assert (rewards.tolist(), done.tolist()) == ([1, 0], [True, False])
    assert repr(env[0]) == repr(start)
    assert np.array_equal(observations[0], start.observation())


def test_random_actions_are_uniform_and_fixed_by_the_seed():
    def actions(seed):
        return VectorEnv("3x3: b2", 8000, seed=seed).random_actions()

    assert np.array_equal(actions(1), actions(1))
    assert not np.array_equal(actions(1), actions(2))
    assert not np.array_equal(actions(None), actions(None))
    assert np.allclose(np.bincount(actions(1)), [1000] * 4 + [0] + [1000] * 4, rtol=0.12)


@pytest.mark.parametrize(
    "actions",
    [
        (0, 8),
        np.array([0, 8], np.uint8),
        np.array([0, 8], ">i8"),
        np.array([8, 4, 0])[::-2],
        np.frombuffer(bytes(9) + np.int64(8).tobytes(), np.int64, offset=1),
        [np.int8(0), 8],
    ],
)
def test_any_integers_are_actions(actions):
    env = VectorEnv("3x3", 2)
    env.step(actions)
    assert [game.moves for game in env] == [["a3"], ["c1"]]


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 4], IllegalMoveError, "^game 1: move 2, b2 by O, is rejected: the square is taken"),
        ([0, 9], IllegalMoveError, "^game 1: action 9 is not on this board"),
        ([0, -1], IllegalMoveError, "action -1"),
        (np.array([0, 2**32 + 1]), IllegalMoveError, "action 4294967297"),
        (np.array([0, 2**64 - 1], np.uint64), IllegalMoveError, "not on this board"),
        ([0], ValueError, r"shape \(1,\), and must have \(2,\)"),
        ([], ValueError, "shape"),
        ([[0], [1]], ValueError, "shape"),
        (0, ValueError, "shape"),
        ([0.0, 1.0], TypeError, "not float"),
        ([False, True], TypeError, "bool"),
        ([0, True], TypeError, "bool"),
        (np.ma.array([0, 1], mask=[0, 1]), TypeError, "NoneType"),
        (None, ValueError, "shape"),
    ],
)
def test_a_refused_step_changes_no_game(actions, error, message):
    env = VectorEnv("3x3: b2", 2)
    with pytest.raises(error, match=message):
        env.step(actions)
    assert [game.moves for game in env] == [["b2"], ["b2"]]


def test_an_observation_belongs_to_its_caller():
    env = VectorEnv("3x3", 1)
    first = env.reset()
    env.step([4])[0].fill(7)
    assert np.array_equal(first[0], Position("3x3").observation())
    assert np.array_equal(env.step([0])[0][0], Position("3x3: b2 a3").observation())


def test_the_best_actions_draw_tic_tac_toe_and_are_fixed_by_the_seed():
    env, twin = VectorEnv("3x3", 16, seed=1), VectorEnv("3x3", 16, seed=1)
    for _ in range(9):
        actions, chances = env.best(nodes=10_000)
        assert np.array_equal(actions, twin.best(nodes=10_000)[0])
        assert (chances == 0.5).all()
        twin.step(actions)
        _, rewards, done = env.step(actions)
    assert done.all()
    assert not rewards.any()
    assert VectorEnv("3x3: b2 b3 a3", 1).best(nodes=10_000)[1].tolist() == [0]


@pytest.mark.parametrize("count", [10**10, 2**63, 2**64 - 1])
def test_too_many_games_are_refused(count):
    with pytest.raises(MemoryError, match="don't fit in memory"):
        VectorEnv("gomoku", count)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
@pytest.mark.parametrize(("variant", "depth"), [("2x1k2", 1), ("7x6-renju", 1), ("free", 2)])
def test_the_most_games_that_a_limit_on_memory_admits_can_be_played(variant, depth):
    script = f"""
import numpy, resource, supertoe
pages = int(open("/proc/self/statm").read().split()[0])
limit = pages * resource.getpagesize() + (64 << 20)
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
count, env = 10**6, None
while env is None:
    try:
        env = supertoe.VectorEnv({variant!r}, count, depth={depth})
    except MemoryError:
        count = count * 49 // 50
for _ in range(200):
    result = env.step(env.random_actions())
print(count)
"""
    assert 5000 < int(subprocess.check_output([sys.executable, "-c", script])) < 10**5
