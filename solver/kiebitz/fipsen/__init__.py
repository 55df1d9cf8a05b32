"""Fipsen as played in Prisdorf: a hand's odds, bids, discards and card play, and whole deals."""

from typing import TYPE_CHECKING

from kiebitz.lazy import on_first_use

if TYPE_CHECKING:
    from kiebitz.fipsen.public import *

__all__ = [
    "Auction",
    "BidAdvice",
    "ComputerPlayer",
    "Contract",
    "Dataset",
    "Deal",
    "Decision",
    "DiscardAdvice",
    "Duel",
    "Exploitability",
    "Hint",
    "Leaks",
    "leaks",
    "NetworkPlayer",
    "Odds",
    "PlayAdvice",
    "Player",
    "Record",
    "Review",
    "Rules",
    "Score",
    "SkatAdvice",
    "Solution",
    "Tournament",
    "View",
    "analyze",
    "arena",
    "bid",
    "dataset",
    "discard",
    "exploitability",
    "hint",
    "make_player",
    "odds",
    "odds_by_seat",
    "review",
    "score",
    "solve",
    "tournament",
]

if not TYPE_CHECKING:
    __getattr__, __dir__ = on_first_use(globals())
