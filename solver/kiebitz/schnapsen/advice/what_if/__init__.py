"""`what_if`: the verdict on closing, with one fact of the position changed at a time."""

from typing import Unpack

from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import ImpossiblePosition, blaming
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, parse_choice
from kiebitz.schnapsen.advice.solve import require_turn
from kiebitz.schnapsen.advice.what_if.answer import WhatIf
from kiebitz.schnapsen.game.position import Position

VARIED = ("points", "opp-points", "score", "cards")


def what_if(position: Position, vary: str | None = None, **budget: Unpack[BudgetOptions]) -> WhatIf:
    """From how many `points` or `opp-points` a close is right, at which match `score`, or with which `cards`.

    By default every case gets a quick look, and those nearest to turning get `should_close`'s whole budget. With
    `samples` each gets so many, and `time` is shared among them.
    """
    require_turn(position)
    with blaming("vary"):
        vary = VARIED[0] if is_blank(vary) else parse_choice(str(vary).replace("_", "-"), VARIED)
    if reason := position.why_no_close():
        raise ImpossiblePosition(
            tr("there is no verdict to vary, as you cannot close: {reason}", reason=reason),
            code="cannot_close",
        )
    if vary.endswith("points") and not position.played:
        raise ImpossiblePosition(
            tr("nobody has points before the first trick; vary the score or the cards"), "vary"
        )
    from kiebitz.schnapsen.advice.what_if.weighing import weigh

    return weigh(position.view(), vary, Budget(**budget))
