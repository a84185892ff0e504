"""The guide's code, and the starter bots."""

import doctest
import re
import shlex
import subprocess
from pathlib import Path

import pytest
import supertoe
from support import ROOT, objects, run

GUIDE = (ROOT / "docs/python.md").read_text(encoding="utf-8")


def test_the_guide_runs_from_top_to_bottom():
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)
    names, printed = {}, None
    for language, code in blocks:
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, "guide", None, None)
            runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs
        elif language == "python":
            Path(code.splitlines()[0].removeprefix("# ")).write_text(code, encoding="utf-8")
        elif language == "text":
            assert printed == code
        elif not code.startswith("pip install"):
            printed = subprocess.check_output(["bash", "-euc", code], text=True)

    games = list(supertoe.read("policy.txt"))
    assert {game.ended for game in games} == {"board"}
    assert sum(game.players.get(game.result) == "policy" for game in games) >= 0.75 * len(games)


@pytest.mark.parametrize(
    ("protocol", "variant"),
    [
        ("codingame", "codingame"),
        ("ugi", "ultimate"),
        ("ugi", "7x6k4"),
        ("gomocup", "gomoku"),
        ("gomocup", "9x8-renju"),
    ],
)
@pytest.mark.parametrize("opening", [0, 3])
def test_a_starter_bot_never_forfeits(protocol, variant, opening):
    command = shlex.join(["python", str(ROOT / f"examples/bots/{protocol}.py"), variant])
    options = ["--variant", variant, "--random-plies", opening, "--time", "10s", "--games", 6]
    done = run("match", f"mine={protocol}:{command}", "random", *options, "--save", "games.txt")
    assert done.returncode == 0, done.stderr
    assert [game["ended"] for game in objects("batch", "games.txt")] == ["board"] * 6
