#!/usr/bin/env python3
"""Scores `supertoe best` against the Monte Carlo tree search of OpenSpiel.

Needs `pip install open_spiel`. OpenSpiel's rules decide each game, and the two take X in turn.
"""

import argparse
import importlib
import itertools
import re
import subprocess
from typing import Any

pyspiel: Any = importlib.import_module("pyspiel")  # It has no type stubs.

NAMES: list[str] = [row + column for row in "NCS" for column in "WCE"]


class Board:
    """A game in OpenSpiel, and the translation of its actions to squares and back."""

    def __init__(self, variant: str) -> None:
        size = re.fullmatch(r"(\d+)x(\d+)k(\d+)", variant)
        self.nested: bool = size is None
        if size is None:
            self.rules: Any = pyspiel.load_game("ultimate_tic_tac_toe")
            self.names: list[str] = NAMES
        else:
            width, height, line = (int(number) for number in size.groups())
            if width == height:
                # Gomoku is the quicker implementation, but has square boards only.
                self.rules = pyspiel.load_game("gomoku", {"size": width, "connect": line})
            else:
                self.rules = pyspiel.load_game("mnk", {"m": width, "n": height, "k": line})
            places = itertools.product(range(height, 0, -1), "abcdefghijklmnopqrstuvwxyz"[:width])
            self.names = [f"{column}{row}" for row, column in places]
        self.state: Any = self.rules.new_initial_state()
        self.moves: list[str] = []

    def given_steps(self) -> list[str]:
        """The part of the next move that takes no action: the board that the player is sent to."""
        first_action = self.state.action_to_string(self.state.legal_actions()[0])
        sent = re.match(r"Local board (\d)", first_action)
        return [NAMES[int(sent[1])]] if sent else []

    def play(self, move: str) -> None:
        """Plays supertoe's move, which must be legal."""
        steps, given = move.split("."), self.given_steps()
        if steps[: len(given)] != given:
            raise ValueError(f"{move} is not in {given[0]}, after {self.moves}")
        for step in steps[len(given) :]:
            self.state.apply_action_with_legality_check(self.names.index(step))
        self.moves.append(move)

    def answer(self, bot: Any) -> None:
        """Lets the bot move. A free choice of board is a second action, with its own time."""
        steps = self.given_steps()
        while len(steps) < (2 if self.nested else 1):
            action = bot.step(self.state)
            self.state.apply_action(action)
            steps.append(self.names[action])
        self.moves.append(".".join(steps))


def play_game(binary: str, variant: str, milliseconds: int, seed: int) -> float:
    """Returns supertoe's points for one game: 1, a half or 0."""
    board, side = Board(variant), seed % 2
    bot = pyspiel.MCTSBot(
        game=board.rules,
        evaluator=pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=1.4,
        max_simulations=100_000_000,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=milliseconds / 1000,
    )
    while not board.state.is_terminal():
        if board.state.current_player() == side:
            record = f"{variant}: {', '.join(board.moves)}"
            command = [binary, "best", record, f"--time={milliseconds}ms", f"--seed={seed}"]
            board.play(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.decode().strip())
        else:
            board.answer(bot)
    return (float(board.state.returns()[side]) + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", help="ultimate, or a flat board in full, such as 15x15k5")
    parser.add_argument("games", type=int)
    parser.add_argument("--ms", type=int, default=100, help="each side's time for a move")
    parser.add_argument("--binary", default="target/release/supertoe")
    options = parser.parse_args()
    if not re.fullmatch(r"ultimate|\d+x\d+k\d+", options.variant) or options.games < 1:
        parser.error("expected ultimate or WxHkK, and at least one game")
    points = [play_game(options.binary, options.variant, options.ms, seed) for seed in range(options.games)]
    won, drawn, lost = (points.count(result) for result in (1, 0.5, 0))
    print(f"{options.variant}: {sum(points) / len(points):.1%} (+{won} ={drawn} -{lost})")


if __name__ == "__main__":
    main()
