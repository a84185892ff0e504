"""The installed command, and seeded games from it."""

import json
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[3]
SCRIPTS = Path(sysconfig.get_path("scripts"))

NESTED = ["free", "closed", "ultimate", "codingame", "ultimate-open"]
FLAT = ["3x3", "7x6k4", "2x9k3", "26x26", "gomoku", "15x15-exact", "renju", "6x6-renju", "caro"]

# Each variant with a depth.
BOARDS = [(name, depth) for name in NESTED for depth in (1, 2, 3)] + [(name, 1) for name in FLAT]


def run(*arguments, stdin=""):
    command = [SCRIPTS / "supertoe", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)


def output(*arguments, stdin=""):
    done = run(*arguments, stdin=stdin)
    assert done.returncode == 0, done.stderr
    return done.stdout


def objects(*arguments, stdin=""):
    lines = output(*arguments, "--format", "json", stdin=stdin).splitlines()
    return [json.loads(line) for line in lines]


def generate(variant, depth, games, *options):
    board = ["--variant", variant, "--depth", depth]
    records = output("generate", *board, "--games", games, "--seed", 1, *options).splitlines()
    assert len(records) == games
    return records
