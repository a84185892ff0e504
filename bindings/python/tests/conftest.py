import os

import pytest
from support import SCRIPTS


@pytest.fixture(autouse=True)
def _as_a_user(tmp_path, monkeypatch):
    """Each test has an empty folder, and this environment's programs first on the PATH."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(SCRIPTS), prepend=os.pathsep)
