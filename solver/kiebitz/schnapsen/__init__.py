"""Schnapsen. The names in `__all__` are public and stay; the modules behind them may change."""

from kiebitz.play.dataset import Dataset
from kiebitz.play.tournament import Tournament
from kiebitz.protocols import Player
from kiebitz.records.leaks import Leaks
from kiebitz.schnapsen.advice.analyze import (
    analyze,
    analyze_many,
    should_close,
    should_close_many,
    solve_many,
)
from kiebitz.schnapsen.advice.answers import Analysis, CloseAdvice, MoveValue
from kiebitz.schnapsen.advice.equilibrium import solve_equilibrium
from kiebitz.schnapsen.advice.equilibrium.answer import Equilibrium
from kiebitz.schnapsen.advice.exploit import Exploitability, exploitability
from kiebitz.schnapsen.advice.range_view import view_ranges
from kiebitz.schnapsen.advice.range_view.answer import RangeView
from kiebitz.schnapsen.advice.solve import Solution, open_card_values, solve
from kiebitz.schnapsen.advice.what_if import what_if
from kiebitz.schnapsen.advice.what_if.answer import WhatIf
from kiebitz.schnapsen.asking import advise
from kiebitz.schnapsen.beliefs.samples import positions, sample_deal
from kiebitz.schnapsen.game.deal import Deal, Outcome
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.play.arena import arena
from kiebitz.schnapsen.play.dataset import dataset
from kiebitz.schnapsen.play.match import LEVELS, Match
from kiebitz.schnapsen.play.referee import tournament
from kiebitz.schnapsen.play.results import ArenaResult
from kiebitz.schnapsen.reading.fields import parse_position as _parse_position
from kiebitz.schnapsen.records.leaks import leaks
from kiebitz.schnapsen.records.record import Record
from kiebitz.schnapsen.records.review import Decision, Review, review
from kiebitz.schnapsen.roster import make_player
from kiebitz.schnapsen.rough.answers import RoughAdvice
from kiebitz.schnapsen.rules import Rules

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
