"""The exceptions and the warning that the native module gives."""


class MalformedError(ValueError):
    """A text is not a record, a move or a position.

    `line` and `column` count from 1, and are None if the fault has no place.
    """

    __module__ = "supertoe"

    line: int | None = None
    column: int | None = None


class IllegalMoveError(ValueError):
    """The rules refuse a move. `reason` is as in a report, such as "occupied", or "off-board"."""

    __module__ = "supertoe"

    reason: str


class RecordWarning(UserWarning):
    """A record was read, but perhaps not as its author meant."""

    __module__ = "supertoe"
