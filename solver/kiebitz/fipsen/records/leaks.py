"""The kinds of decision in which a Fipsen player loses points, and the levels of the rating."""

from functools import partial
from typing import Unpack

from kiebitz.compute.work import BudgetOptions
from kiebitz.fipsen.records.record import Record
from kiebitz.fipsen.records.review import review
from kiebitz.records.leaks import Catalogue, Kind, Leaks, Sources, find_leaks
from kiebitz.results import Json

_KINDS = {
    "overbidding": Kind(
        "Overbidding",
        "A lost contract costs twice what it would win, so stand only by one that you make two times in three.",
    ),
    "underbidding": Kind(
        "Underbidding",
        "Passing is not free, since the others score: with long trumps or top cards, bid or hold.",
    ),
    "choice of bid": Kind(
        "The choice of bid",
        "Promise Hand or Ruten only when you need it to win the auction, for it binds you afterwards.",
    ),
    "hand or skat": Kind(
        "Hand or skat",
        "Hand doubles the loss too, so leave the skat only when your five cards need no help.",
    ),
    "discard": Kind(
        "Discards",
        "Keep your trumps and side aces, and put away the low cards of your other suits.",
    ),
    "trumps": Kind(
        "Naming trumps",
        "Length counts for more than height, and diamonds double the loss as well as the gain.",
    ),
    "durch": Kind(
        "Playing on for Durch",
        "Playing on stakes a contract that you have made, so do it when the rest is all but sure.",
    ),
    "declarer play": Kind(
        "Declarer's play",
        "Count the trumps that are out, draw them while you can spare the lead, and then cash your side cards.",
    ),
    "defence": Kind(
        "Defence",
        "Play against the declarer alone: spare a fellow defender's trick, and keep the card that stops a suit.",
    ),
}
_BY_PHASE = {"skat": "hand or skat", "discard": "discard", "trumps": "trumps", "durch": "durch"}
# What the players that define the levels lose in a deal; docs/games.md has the method.
_LEVELS = {"novice": 10.0, "beginner": 1.5, "club": 0.6, "master": 0.1}


def kind_of(decision: Json) -> str:
    facts = decision["facts"]
    if decision["phase"] == "play":
        return "declarer play" if facts["role"] == "declarer" else "defence"
    if decision["phase"] != "auction":
        return _BY_PHASE[decision["phase"]]
    if facts["played_rank"] == facts["best_rank"]:
        return "choice of bid"
    return "overbidding" if facts["played_rank"] > facts["best_rank"] else "underbidding"


CATALOGUE = Catalogue("fipsen", "points", _KINDS, kind_of, _LEVELS)


def leaks(
    records: Sources,
    *,
    player: str | None = None,
    notation: str | None = None,
    **budget: Unpack[BudgetOptions],
) -> Leaks:
    """Where a player loses points, over records, files and folders of them.

    `player` is `me`, `left`, `across`, `right`, or a name in the records. `samples` applies to each decision,
    and `time` to the whole.
    """
    return find_leaks(CATALOGUE, partial(Record.parse, notation=notation), review, records, player, budget)
