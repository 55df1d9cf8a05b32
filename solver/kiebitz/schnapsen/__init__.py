"""Schnapsen. The names in `__all__` are public and stay; the modules behind them may change."""

from typing import TYPE_CHECKING

from kiebitz.lazy import on_first_use
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.reading.fields import parse_position as _parse_position

if TYPE_CHECKING:
    from kiebitz.schnapsen.public import *

Position._reader = _parse_position

__all__ = [
    "LEVELS",
    "Analysis",
    "ArenaResult",
    "CloseAdvice",
    "Dataset",
    "Deal",
    "Decision",
    "Equilibrium",
    "Exploitability",
    "Leaks",
    "Match",
    "Move",
    "MoveValue",
    "Outcome",
    "Player",
    "Position",
    "RangeView",
    "Record",
    "Review",
    "RoughAdvice",
    "Rules",
    "Solution",
    "Tournament",
    "WhatIf",
    "advise",
    "analyze",
    "analyze_many",
    "arena",
    "dataset",
    "exploitability",
    "leaks",
    "make_player",
    "open_card_values",
    "positions",
    "review",
    "sample_deal",
    "should_close",
    "should_close_many",
    "solve",
    "solve_equilibrium",
    "solve_many",
    "tournament",
    "view_ranges",
    "what_if",
]

if not TYPE_CHECKING:
    __getattr__, __dir__ = on_first_use(globals())
