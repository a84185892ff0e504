"""Whole random games agree with OpenSpiel, move by move."""

import random

import pyspiel
import pytest
from supertoe import Position

RETURNS = {"x": [1, -1], "o": [-1, 1], "draw": [0, 0]}


def gomoku_moves(state):
    """For each legal action of ours, OpenSpiel's actions that make that move."""
    return {action: [action] for action in state.legal_actions()}


def ultimate_moves(state):
    """OpenSpiel numbers a square within its board, and choosing a board is an action of its own."""
    first = state.action_to_string(state.legal_actions()[0])
    if first.startswith("Choose"):
        return {
            ours: [board, *theirs]
            for board in state.legal_actions()
            for ours, theirs in ultimate_moves(state.child(board)).items()
        }
    top, left = divmod(int(first.removeprefix("Local board ")[0]), 3)
    return {(3 * top + it // 3) * 9 + 3 * left + it % 3: [it] for it in state.legal_actions()}


@pytest.mark.parametrize(
    ("variant", "name", "moves_of", "results"),
    [
        ("ultimate", "ultimate_tic_tac_toe", ultimate_moves, {"x", "o", "draw"}),
        ("gomoku", "gomoku", gomoku_moves, {"x", "o"}),
    ],
)
def test_legal_moves_turns_and_results_agree(variant, name, moves_of, results):
    rng, game, seen = random.Random(1), pyspiel.load_game(name), set()
    for _ in range(500):
        position, state = Position(variant), game.new_initial_state()
        while not state.is_terminal():
            moves = moves_of(state)
            assert position.legal_actions() == sorted(moves)
            assert position.turn == "xo"[state.current_player()]
            action = rng.choice(position.legal_actions())
            position.play(action)
            for theirs in moves[action]:
                state.apply_action(theirs)
        assert RETURNS[position.result] == state.returns()
        seen.add(position.result)
    assert seen == results
