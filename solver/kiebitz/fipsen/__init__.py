"""Fipsen as played in Prisdorf: a hand's odds, bids, discards and card play, and whole deals."""

from kiebitz.fipsen.analysis import PlayAdvice, analyze
from kiebitz.fipsen.auction import Auction
from kiebitz.fipsen.bidding import BidAdvice, bid
from kiebitz.fipsen.contract import Contract
from kiebitz.fipsen.deal import Deal, View
from kiebitz.fipsen.discards import DiscardAdvice, discard
from kiebitz.fipsen.duels import Duel, arena
from kiebitz.fipsen.hand_odds import Odds, odds, odds_by_seat
from kiebitz.fipsen.players import ComputerPlayer, Hint, hint
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.scoring import Score, score
from kiebitz.fipsen.solution import Solution, solve

__all__ = [
    "Auction",
    "BidAdvice",
    "ComputerPlayer",
    "Contract",
    "Deal",
    "DiscardAdvice",
    "Duel",
    "Hint",
    "Odds",
    "PlayAdvice",
    "Rules",
    "Score",
    "Solution",
    "View",
    "analyze",
    "arena",
    "bid",
    "discard",
    "hint",
    "odds",
    "odds_by_seat",
    "score",
    "solve",
]
