"""The kinds of decision in which a Schnapsen player loses game points, and the levels of the rating."""

from functools import partial
from typing import Unpack

from kiebitz.compute.work import BudgetOptions
from kiebitz.language import tr_later
from kiebitz.records.leaks import Catalogue, Kind, Leaks, Sources, find_leaks
from kiebitz.results import Json
from kiebitz.schnapsen.records.record import Record
from kiebitz.schnapsen.records.review import review

_KINDS = {
    "missed close": Kind(
        tr_later("Missed closes"),
        tr_later("Before each lead, add your sure tricks to your points, and close when they come near 66."),
    ),
    "thin close": Kind(
        tr_later("Thin closes"),
        tr_later(
            "Count only what the opponent must give you, and remember that a failed close costs 2 or 3."
        ),
    ),
    "missed exchange": Kind(
        tr_later("Missed exchanges"),
        tr_later("With the trump jack in hand, take the face-up card as soon as you are on lead."),
    ),
    "missed marriage": Kind(
        tr_later("Missed marriages"),
        tr_later("Declare a marriage while you have the lead, for you may not get it back in time."),
    ),
    "early marriage": Kind(
        tr_later("Marriages at the wrong moment"),
        tr_later(
            "A marriage often gives up the lead, so first cash the tricks that let its points take you out."
        ),
    ),
    "broken marriage": Kind(
        tr_later("Breaking a marriage"),
        tr_later(
            "Keep a king and queen together while another card will do, and win the lead to declare them."
        ),
    ),
    "opening lead": Kind(
        tr_later("Opening leads"),
        tr_later("Open with a card that you can spare, and keep trumps, aces and tens for taking tricks."),
    ),
    "lead": Kind(
        tr_later("Leads with the stock open"),
        tr_later("The opponent need not follow suit, so lead what you can best afford to see trumped."),
    ),
    "needless trump": Kind(
        tr_later("Trumping too readily"),
        tr_later(
            "Spend a trump on an ace or a ten, or when you have a use for the lead; else throw a low card."
        ),
    ),
    "missed trump": Kind(
        tr_later("Not trumping"),
        tr_later(
            "Trump when the trick is rich, when it saves you from a heavy loss, or when you need the lead."
        ),
    ),
    "taking": Kind(
        tr_later("Taking or ducking"),
        tr_later(
            "Before you take a trick or leave it, ask what you would lead next, and who would draw "
            "which card."
        ),
    ),
    "reply": Kind(
        tr_later("The card given to a trick"),
        tr_later(
            "Give the card with the least future: keep guards for your tens, and courts that may yet marry."
        ),
    ),
    "closed play": Kind(
        tr_later("Play after a close"),
        tr_later(
            "Work out which hands the opponent can hold, and choose the order of play that beats "
            "most of them."
        ),
    ),
    "endgame": Kind(
        tr_later("The last five tricks"),
        tr_later(
            "With the stock gone you can know every card, so count both scores and play the ending through."
        ),
    ),
}
# What the players that define the levels lose in a deal; docs/measurements.md has the method.
_LEVELS = {"novice": 2.26, "beginner": 0.87, "club": 0.48, "expert": 0.13, "master": 0.02}


def kind_of(decision: Json) -> str:
    """Named after the weightiest thing in which the move played differs from the best one."""
    facts = decision["facts"]
    extra, lacking = set(facts["played"]) - set(facts["best"]), set(facts["best"]) - set(facts["played"])
    if "close" in extra | lacking:
        return "thin close" if "close" in extra else "missed close"
    if "exchange" in lacking:
        return "missed exchange"
    if "marry" in extra | lacking:
        return "early marriage" if "marry" in extra else "missed marriage"
    if facts["stage"] == "exhausted":
        return "endgame"
    if facts["stage"] == "closed" or "close" in facts["played"]:
        return "closed play"
    if "break_marriage" in extra:
        return "broken marriage"
    if decision["phase"] == "lead":
        return "opening lead" if decision["trick"] == 1 else "lead"
    if "trump" in extra | lacking:
        return "needless trump" if "trump" in extra else "missed trump"
    return "taking" if "take" in extra | lacking else "reply"


CATALOGUE = Catalogue("schnapsen", "game points", _KINDS, kind_of, _LEVELS)


def leaks(
    records: Sources,
    *,
    player: str | None = None,
    notation: str | None = None,
    **budget: Unpack[BudgetOptions],
) -> Leaks:
    """Where a player loses game points, over records, files and folders of them.

    `player` is `me`, `opp`, or a name in the records. `samples` applies to each decision, and `time` to the whole.
    """
    return find_leaks(CATALOGUE, partial(Record.parse, notation=notation), review, records, player, budget)
