"""`view_ranges`: the hands that both players may hold, and what each kind of hand does here."""

from typing import Unpack

from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import blaming
from kiebitz.reading.fields import parse_choice
from kiebitz.schnapsen.advice.range_view.answer import RangeView
from kiebitz.schnapsen.advice.solve import require_turn
from kiebitz.schnapsen.game.position import Position

SOURCES = ("auto", "equilibrium", "network")


def view_ranges(position: Position, *, method: str = "auto", **budget: Unpack[BudgetOptions]) -> RangeView:
    """Both ranges at any point of a deal. `auto` takes the equilibrium where it needs seconds, else the network."""
    require_turn(position)
    with blaming("method"):
        method = parse_choice(method, SOURCES)
    limits = Budget(**budget)
    from kiebitz.schnapsen.advice.range_view.making import make_view

    return make_view(position.view(), method, limits)
