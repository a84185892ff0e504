import copy
import pickle
import random

import numpy as np
import pytest
from supertoe import IllegalMoveError, MalformedError, Position, RecordWarning, judge
from support import BOARDS, generate, objects, output

BEFORE_A_FOUL = "renju: g8 a1 i8 c1 h7 e1 h9 g1"


def planes(shown):
    """The observation of what `show` gives with the notation rowcol."""
    rows, turn, _ = shown["position"].split()
    for gap in range(27, 0, -1):
        rows = rows.replace(str(gap), "." * gap)
    marks = np.array([list(row) for row in rows.split("/")])
    legal = np.zeros(marks.shape, bool)
    for move in shown["legal"]:
        legal[tuple(map(int, move.split()))] = True
    return np.array([marks == turn, (marks != turn) & (marks != "."), legal])


@pytest.mark.parametrize(("variant", "depth"), BOARDS)
def test_positions_are_the_commands(variant, depth):
    rng = random.Random(1)
    for record in generate(variant, depth, 2):
        moves = Position(record).moves
        stops = {*rng.sample(range(len(moves)), 3), len(moves) - 1}
        position = Position(variant, depth=depth)
        for index, move in enumerate(moves):
            action = position.legal_actions()[position.legal_moves().index(move)]
            position.play(rng.choice([move, action, np.int16(action)]))
            if index not in stops:
                continue
            [shown] = objects("show", record, "--at", index + 1)
            assert sorted(position.legal_moves()) == sorted(shown.pop("legal"))
            assert {name: getattr(position, name) for name in shown} == shown
            assert f"{position}\n" == output("show", record, "--at", index + 1)
            if shown["position"]:
                start = ["--variant", variant, "--position", shown["position"]]
                expected = planes(objects("show", *start, "--notation", "rowcol")[0])
                assert np.array_equal(position.observation(), expected)
                assert position.legal_actions() == np.flatnonzero(expected[2]).tolist()
                assert Position(variant, position=shown["position"]) == position
        assert position.result == judge(record).result != "unfinished"
        assert position._repr_svg_() == output("show", record, "--svg")


@pytest.mark.parametrize("record", ["ultimate:", "codingame: CC.CC.CC", "4x4k3: b2", BEFORE_A_FOUL])
def test_play_and_undo_count_as_perft_does(record):
    def count(plies):
        if plies == 1:
            return len(position.legal_actions())
        total = 0
        for action in position.legal_actions():
            position.play(action)
            total += count(plies - 1)
            position.undo()
        return total

    position = Position(record)
    assert count(3) == int(output("perft", record, "--plies", 3))
    assert position == Position(record)


def test_a_list_of_actions_belongs_to_its_caller():
    position = Position("gomoku")
    for action in range(3):
        assert position.legal_actions() == list(range(action, 225))
        position.legal_actions().clear()
        position.play(action)
        position.legal_actions().reverse()


@pytest.mark.parametrize(
    ("record", "move", "reason"),
    [
        ("ultimate: CC.NE", "CC.CC", "wrong-board"),
        ("3x3: b2", 4, "occupied"),
        ("3x3: b2", 9, "off-board"),
        ("3x3: b2", -1, "off-board"),
        ("3x3: b2", 2**70, "off-board"),
        ("CC, NW, NC, NE, SC", "SE", "game-over"),
        (BEFORE_A_FOUL, "h8", "double-three"),
    ],
)
def test_an_illegal_move_changes_nothing(record, move, reason):
    position = Position(record)
    with pytest.raises(IllegalMoveError) as caught:
        position.play(move)
    assert caught.value.reason == reason
    assert repr(position) == repr(Position(record))
    assert np.array_equal(position.observation(), Position(record).observation())


@pytest.mark.parametrize("name", ["", "WN.CC", "CC", "CC.CC.CC", "CC.CC, CC.NW", "free: CC.CC"])
def test_a_name_must_be_one_move_of_the_game(name):
    with pytest.raises(MalformedError):
        Position("ultimate").play(name)


def test_rejected_moves_of_a_record_warn_as_in_the_command():
    message = r"^move 2, b2 by O, is rejected: the square is taken \(occupied\)$"
    with pytest.warns(RecordWarning, match=message):
        assert Position("3x3: 5 5 1").moves == ["b2", "a3"]
    with pytest.warns(RecordWarning, match="move 1, b2 by O"):
        assert Position("3x3: 5 1", position="3/1x1/3 o").moves == ["a3"]


def test_a_foul_in_a_record_loses_and_can_be_taken_back():
    with pytest.warns(RecordWarning, match="double-three"):
        position = Position(f"{BEFORE_A_FOUL} h8")
    assert (position.result, position.legal_actions()) == ("o", [])
    assert pickle.loads(pickle.dumps(position)) == position
    assert (position.undo(), position) == ("h8", Position(BEFORE_A_FOUL))


def test_positions_are_equal_whatever_the_order_of_moves():
    records = ["3x3: 1 5 9", "3x3: 9 5 1", "3x3: 5 1 9", "4x3k3: a3 b2 c1"]
    assert len(set(map(Position, records))) == 3
    assert Position("3x3") != "3x3"


@pytest.mark.parametrize(
    "position",
    [
        Position("free", depth=3),
        Position("closed: CC"),
        Position("ultimate: f6 g7", notation="grid"),
        Position("gomoku: -1,2 0,0", notation="offset"),
        Position("ultimate: NE.SW", position="9/9/9/5x3/9/9/9/9/9 o f6"),
    ],
    ids=repr,
)
def test_copies_have_the_same_past_and_a_future_of_their_own(position):
    copies = [position.copy(), copy.copy(position), copy.deepcopy(position), Position(position)]
    copies += [pickle.loads(pickle.dumps(position, protocol)) for protocol in (0, 5)]
    for other in [*copies, eval(repr(position))]:
        assert (other, hash(other), repr(other)) == (position, hash(position), repr(position))
        other.play(other.legal_moves()[0])
        assert other != position
        assert [other.undo() for _ in other.moves][1:] == position.moves[::-1]
        with pytest.raises(IndexError):
            other.undo()


def test_a_misspelt_variant_gets_the_list():
    with pytest.raises(MalformedError, match="a variant is free, closed"):
        Position("ultimat")
    with pytest.raises(MalformedError, match="width and height are 1 to 26"):
        Position("30x30")
