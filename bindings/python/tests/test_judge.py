import pickle

import pytest
from supertoe import MalformedError, Position, RecordWarning, judge
from support import BOARDS, generate, objects, output, run


@pytest.mark.parametrize(("variant", "depth"), [*BOARDS, ("free", 4)])
def test_reports_are_the_commands(variant, depth):
    records = generate(variant, depth, 20, "--noise", 0.1)
    text = "\n".join(records)
    for record, expected in zip(records, objects("batch", stdin=text), strict=True):
        del expected["file"], expected["line"]
        report = judge(record)
        assert report.to_dict() == expected
        assert {name: getattr(report, name) for name in expected} == expected
    assert f"{judge(records[0])}\n" == output("-", stdin=records[0])


@pytest.mark.parametrize(
    "record",
    [
        "CC",
        "3x3: 5 1 # Änn v Bo; X resigns",
        "3x3: 5 1 1/2-1/2",
        "renju: g8 a1 i8 c1 h7 e1 h9 g1 h8 a2",
    ],
)
def test_endings_and_empty_lines_are_the_commands(record):
    assert [judge(record).to_dict()] == objects(record)
    assert f"{judge(record)}\n" == output(record)


def test_options_say_how_to_read_the_moves():
    assert judge("0 0, 1 1", variant="3x3", notation="rowcol") == judge("3x3: a3 b2")
    assert judge("0", notation="index", depth=3) == judge("NW.NW.NW")
    assert judge(Position("3x3: 1 4 2 5 3")) == judge("3x3: 1 4 2 5 3")


@pytest.mark.parametrize("record", ["NW.CC,\nWN.CC", "", "3x3: 10", "chess: e4", "CC, \x1b[2J"])
def test_a_malformed_record_has_the_commands_message(record):
    with pytest.raises(MalformedError) as caught:
        judge(record)
    headline = run("-", stdin=record).stderr.splitlines()[0].removeprefix("error: stdin, ")
    assert str(caught.value).startswith(headline)
    assert f"line {caught.value.line}, column {caught.value.column}:" in headline


def test_advice_names_pythons_arguments():
    with pytest.raises(MalformedError, match='`notation="grid"` would read it'):
        judge("ultimate: e5 d6")
    with pytest.raises(MalformedError, match=r"`supertoe\.read` reads one game a line\)$"):
        judge("3x3: 5\n3x3: 1")


def test_a_wrong_stated_result_warns_at_the_callers_line():
    with pytest.warns(RecordWarning, match="^the stated result is o, but the board's is x") as seen:
        assert judge("3x3: 1 4 2 5 3 0-1").result == "x"
    assert seen[0].filename == __file__


def test_reports_and_errors_can_go_to_another_process():
    report = judge("CC, CC")
    assert str(pickle.loads(pickle.dumps(report))) == str(report)
    with pytest.raises(MalformedError) as caught:
        judge("CC, XX")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.column) == (str(caught.value), 5)
