"""The kinds of decision in which a Fipsen player loses points, and the levels of the rating."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

from kiebitz.compute.work import BudgetOptions
from kiebitz.fipsen.game.opponents import Company, Opponents
from kiebitz.fipsen.reading.fields import read_optional
from kiebitz.fipsen.records.record import Record
from kiebitz.fipsen.records.review import Review, review
from kiebitz.language import tr_later
from kiebitz.records.leaks import Catalogue, Kind, Leaks, Sources, find_leaks
from kiebitz.results import Json

_KINDS = {
    "overbidding": Kind(
        tr_later("Overbidding"),
        tr_later(
            "A lost contract costs twice what it would win, so stand only by one that you make two times in "
            "three."
        ),
    ),
    "underbidding": Kind(
        tr_later("Underbidding"),
        tr_later("Passing is not free, since the others score: with long trumps or top cards, bid or hold."),
    ),
    "choice of bid": Kind(
        tr_later("The choice of bid"),
        tr_later(
            "Promise Hand or Ruten only when you need it to win the auction, for it binds you afterwards."
        ),
    ),
    "hand or skat": Kind(
        tr_later("Hand or skat"),
        tr_later("Hand doubles the loss too, so leave the skat only when your five cards need no help."),
    ),
    "discard": Kind(
        tr_later("Discards"),
        tr_later("Keep your trumps and side aces, and put away the low cards of your other suits."),
    ),
    "trumps": Kind(
        tr_later("Naming trumps"),
        tr_later("Length counts for more than height, and diamonds double the loss as well as the gain."),
    ),
    "durch": Kind(
        tr_later("Playing on for Durch"),
        tr_later("Playing on stakes a contract that you have made, so do it when the rest is all but sure."),
    ),
    "declarer play": Kind(
        tr_later("Declarer's play"),
        tr_later(
            "Count the trumps that are out, draw them while you can spare the lead, and then cash your side "
            "cards."
        ),
    ),
    "defence": Kind(
        tr_later("Defence"),
        tr_later(
            "Play against the declarer alone: spare a fellow defender's trick, and keep the card that stops a "
            "suit."
        ),
    ),
}
_BY_PHASE = {"skat": "hand or skat", "discard": "discard", "trumps": "trumps", "durch": "durch"}
# What the players that define the levels lose in a deal; docs/measurements.md has the method.
_LEVELS = {"novice": 16.11, "beginner": 1.43, "club": 1.23, "expert": 0.29, "master": 0.01}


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


@dataclass(frozen=True)
class LeaksAmong(Leaks):
    """With the `opponents` that the deals were judged against; those of different records are joined by semicolons."""

    opponents: str = ""


def leaks(
    records: Sources,
    *,
    player: str | None = None,
    notation: str | None = None,
    opponents: Company = None,
    **budget: Unpack[BudgetOptions],
) -> Leaks:
    """Where a player loses points, over records, files and folders of them.

    `player` is `me`, `left`, `across`, `right`, or a name in the records. `samples` applies to each decision,
    and `time` to the whole. `opponents` are as for `review`.
    """
    company, met = read_optional("opponents", Opponents.parse, opponents), set()

    def reviewed(record: Record, **options: Any) -> Review:
        found = review(record, opponents=company, **options)
        met.add(found.opponents)
        return found

    found = find_leaks(CATALOGUE, partial(Record.parse, notation=notation), reviewed, records, player, budget)
    return LeaksAmong(**vars(found), opponents="; ".join(sorted(filter(None, met))))
