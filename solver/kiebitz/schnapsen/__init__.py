"""Schnapsen. The names in `__all__` are public and stay; the modules behind them may change."""

from kiebitz.schnapsen.advice import Analysis, CloseAdvice, MoveValue
from kiebitz.schnapsen.analysis import analyze, analyze_many, should_close, should_close_many, solve_many
from kiebitz.schnapsen.deal import Deal, Outcome
from kiebitz.schnapsen.duplicate import ArenaResult, arena
from kiebitz.schnapsen.generate import positions, sample_deal
from kiebitz.schnapsen.move import Move
from kiebitz.schnapsen.players import Player
from kiebitz.schnapsen.playing import LEVELS, Match
from kiebitz.schnapsen.position import Position
from kiebitz.schnapsen.record import Record
from kiebitz.schnapsen.reviewing import Decision, Review, review
from kiebitz.schnapsen.roster import make_player
from kiebitz.schnapsen.rough import advise
from kiebitz.schnapsen.rough_advice import RoughAdvice
from kiebitz.schnapsen.rules import Rules
from kiebitz.schnapsen.solver import Solution, open_card_values, solve

__all__ = [
    "LEVELS",
    "Analysis",
    "ArenaResult",
    "CloseAdvice",
    "Deal",
    "Decision",
    "Match",
    "Move",
    "MoveValue",
    "Outcome",
    "Player",
    "Position",
    "Record",
    "Review",
    "RoughAdvice",
    "Rules",
    "Solution",
    "advise",
    "analyze",
    "analyze_many",
    "arena",
    "make_player",
    "open_card_values",
    "positions",
    "review",
    "sample_deal",
    "should_close",
    "should_close_many",
    "solve",
    "solve_many",
]
