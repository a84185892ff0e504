"""A fast, exact referee for nested tic-tac-toe and K in a row, with its readers and its engine.

>>> print(judge("CC, NW, NC, NE, SC"))
CC, NC, SC
CC, NC, SC
1, 0

`read` takes files of games, `Position` and `VectorEnv` play them, and `best` and `analyze` search.
`supertoe.pettingzoo` has an environment for PettingZoo.
"""

from ._errors import IllegalMoveError, MalformedError, RecordWarning
from ._native import Game, Position, Reader, VectorEnv, __version__, analyze, best, judge, read
from ._report import Report

__all__ = [
    "Game",
    "IllegalMoveError",
    "MalformedError",
    "Position",
    "Reader",
    "RecordWarning",
    "Report",
    "VectorEnv",
    "__version__",
    "analyze",
    "best",
    "judge",
    "read",
]
