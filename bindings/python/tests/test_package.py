"""What is installed, and its docstrings."""

import doctest
import importlib.metadata
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import supertoe
import supertoe.pettingzoo
from support import SCRIPTS, output, run

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def documented():
    """Everything public, by its name."""
    yield "supertoe", supertoe
    yield "pettingzoo", supertoe.pettingzoo
    for name in supertoe.__all__:
        if callable(item := getattr(supertoe, name)):
            yield name, item
    for kind in (supertoe.Game, supertoe.Position, supertoe.VectorEnv):
        members = vars(kind).items()
        yield from ((f"{kind.__name__}.{name}", it) for name, it in members if name[0] != "_")


@pytest.mark.parametrize(("name", "item"), list(documented()))
def test_it_has_a_docstring_whose_examples_run(name, item):
    assert item.__doc__
    names = {**vars(supertoe), "env": supertoe.pettingzoo.env, "Path": Path}
    test = doctest.DocTestParser().get_doctest(item.__doc__, names, name, None, None)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


def test_the_command_is_native_and_of_the_same_version():
    assert not Path(shutil.which("supertoe", path=SCRIPTS)).read_bytes().startswith(b"#!")
    assert output("--version").split() == ["supertoe", supertoe.__version__]
    assert importlib.metadata.version("supertoe") == supertoe.__version__


def test_the_wheel_has_the_stable_abi_its_types_and_its_licences():
    distribution = importlib.metadata.distribution("supertoe")
    assert "Tag: cp310-abi3-" in distribution.read_text("WHEEL")
    names = {file.name for file in distribution.files}
    assert {"py.typed", "_native.pyi", "LICENSE-MIT", "LICENSE-APACHE"} <= names


def test_numpy_is_imported_only_for_arrays_and_its_absence_is_an_import_error():
    script = """
import sys
sys.modules["numpy"] = None
import supertoe
position = supertoe.Position("3x3")
position.play(supertoe.best(position, nodes=10)["move"])
try:
    position.observation()
except ImportError:
    print(supertoe.judge(position).played)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines what a submission reads")
def test_a_graded_submission_can_import_any_package_but_this_one():
    Path("game.py").write_text(
        "import sys, iniconfig\nfrom supertoe import judge\nprint(judge(sys.argv[1]))"
    )
    grade = ["grade", "game.py", "--run", "python {}", "--only", "example"]
    assert run(*grade, "--trust").returncode == 0
    confined = run(*grade)
    assert confined.returncode == 1
    assert "PermissionError" in confined.stdout
    assert "supertoe/__init__.py" in confined.stdout
