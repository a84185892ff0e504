"""What `judge` returns."""

from dataclasses import asdict, dataclass
from typing import Any

from .types import Ending, Players, Rejection, Result, Wins


@dataclass(frozen=True, init=False)
class Report:
    """What came of a game. Its attributes are the fields of `supertoe --format json`.

    `str()` gives the three lines, with no line feed after the last.

    >>> judge("3x3: 5 1 # Ann v Bo; X resigns").to_dict()
    {'variant': '3x3k3', 'depth': 1, 'result': 'o', 'large': [], 'small': [],
     'wins': {'x': [0], 'o': [0]}, 'played': 2, 'rejected': [], 'ended': 'resignation',
     'players': {'x': 'Ann', 'o': 'Bo'}}
    """

    __module__ = "supertoe"

    variant: str
    depth: int
    result: Result
    large: list[str]
    small: list[str]
    wins: Wins
    played: int
    rejected: list[Rejection]
    ended: Ending | None
    players: Players | None = None

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON object, which has "players" only if they are known."""
        fields = asdict(self)
        if self.players is None:
            del fields["players"]
        return fields

    def __str__(self) -> str:
        # `judge` stores them beside the fields.
        return str(vars(self)["_lines"])
