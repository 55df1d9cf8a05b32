"""Where the package's public names come from. It is imported when the first of them is used."""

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
from kiebitz.schnapsen.records.leaks import leaks
from kiebitz.schnapsen.records.record import Record
from kiebitz.schnapsen.records.review import Decision, Review, review
from kiebitz.schnapsen.roster import make_player
from kiebitz.schnapsen.rough.answers import RoughAdvice
from kiebitz.schnapsen.rules import Rules
