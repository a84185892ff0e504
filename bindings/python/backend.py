"""The package's build backend: maturin's, with the native command added to the wheel.

maturin builds either a module or a command. So Cargo builds the command first, into the folder that
pyproject.toml names as the wheel's data, from where pip installs it beside the interpreter.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec

import maturin

DATA = Path("target/wheel")

Arguments = ParamSpec("Arguments")

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def clear_data() -> None:
    if shutil.which("cargo") is None:
        sys.exit("Building supertoe needs Rust, from https://rustup.rs. A wheel needs none.")
    shutil.rmtree(DATA, ignore_errors=True)
    DATA.mkdir(parents=True)


def build_command() -> None:
    clear_data()
    install = ["cargo", "install", "--locked", "--no-track", "--path", ".", "--root", str(DATA)]
    subprocess.run(install, check=True)
    (DATA / "bin").rename(DATA / "scripts")


def after(step: Callable[[], None], hook: Callable[Arguments, str]) -> Callable[Arguments, str]:
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> str:
        step()
        return hook(*arguments, **keywords)

    return run


build_wheel = after(build_command, maturin.build_wheel)
build_editable = after(build_command, maturin.build_editable)
build_sdist = after(clear_data, maturin.build_sdist)
prepare_metadata_for_build_wheel = after(clear_data, maturin.prepare_metadata_for_build_wheel)
prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel
