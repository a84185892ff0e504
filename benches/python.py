"""The Python package on one thread, beside OpenSpiel and `supertoe batch`.

    pip install . open_spiel
    python benches/python.py [positions] [vectors] [read]

Each round runs the two sides in turn. A figure is the median, with the lowest and the highest.
"""

import random
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pyspiel
import supertoe

ROUNDS = 11
COMMAND = Path(sysconfig.get_path("scripts"), "supertoe")

# Each variant, with its name in OpenSpiel.
GAMES = {"ultimate": "ultimate_tic_tac_toe", "gomoku": "gomoku"}

# Does some work, and returns how many steps or games that was.
Work = Callable[[], int]


def open_spiel_games(name: str, games: int, observe: bool) -> int:
    """In Ultimate, the choice of a board is an action of its own, and counts as a step."""
    game, steps = pyspiel.load_game(name), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if observe:
                np.asarray(state.observation_tensor(), np.int8)
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
    return steps


def position_games(variant: str, games: int) -> int:
    steps = 0
    for _ in range(games):
        position = supertoe.Position(variant)
        while position.result == "unfinished":
            position.play(random.choice(position.legal_actions()))
            steps += 1
    return steps


def vector_steps(env: supertoe.VectorEnv, steps: int) -> int:
    for _ in range(steps):
        _observations, _rewards, _done = env.step(env.random_actions())
    return steps * len(env)


def read_results(path: Path, games: int) -> int:
    for game in supertoe.read(path):
        _ = game.result
    return games


def batch(path: Path, games: int) -> int:
    command = [str(COMMAND), "batch", "--threads", "1", str(path)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return games


def rate(work: Work) -> float:
    start = time.perf_counter()
    return work() / (time.perf_counter() - start)


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.3g} ({min(values):.3g} to {max(values):.3g})"


def compare(title: str, ours: Work, theirs: Work) -> None:
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    own = spread([own / 1e6 for own, _ in rounds])
    other = spread([other / 1e6 for _, other in rounds])
    ratio = spread([own / other for own, other in rounds])
    print(f"{title}: {own} million a second, against {other}: {ratio} times", flush=True)


def positions() -> None:
    for variant, name in GAMES.items():
        theirs = partial(open_spiel_games, name, 4000, observe=False)
        compare(f"Position, {variant}", partial(position_games, variant, 8000), theirs)


def vectors() -> None:
    for variant, name in GAMES.items():
        ours = partial(vector_steps, supertoe.VectorEnv(variant, 1024, seed=1), 3000)
        compare(f"VectorEnv, {variant}", ours, partial(open_spiel_games, name, 400, observe=True))


def read() -> None:
    games = 500_000
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.txt")
        for variant in ["free", *GAMES]:
            with path.open("wb") as file:
                options = ["--variant", variant, "--games", str(games), "--seed", "1"]
                subprocess.run([str(COMMAND), "generate", *options], stdout=file, check=True)
            ours = partial(read_results, path, games)
            compare(f"read, {variant}", ours, partial(batch, path, games))


if __name__ == "__main__":
    random.seed(1)
    parts = {part.__name__: part for part in [positions, vectors, read]}
    for name in sys.argv[1:] or parts:
        parts[name]()
