"""What explains an answer: its reasons, the likely line, and one deal in which the two moves part."""

from typing import NamedTuple

from kiebitz.explanation import Reason


class PlayedOut(NamedTuple):
    """`line` is as on the board, and `result` its game points."""

    move: str
    line: str
    result: int


class Parting(NamedTuple):
    """One placing of the hidden cards, the top of the stock first, and the better move's line before the other's."""

    opp_hand: str
    stock: str
    lines: list[PlayedOut]


class Explained(NamedTuple):
    reasons: tuple[Reason, ...] = ()
    likely_line: str = ""
    parting: Parting | None = None
