"""The cheat sheet's bidding rules: ten kinds of hand, each with up to three bids."""

import json
from pathlib import Path

import numpy as np

from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr_later
from kiebitz.results import Json
from kiebitz.study.fipsen.hands import shapes_of

SHEET_FILE = Path(__file__).with_name("sheet.json")
KINDS = (
    tr_later("7♦ and 3+ top cards"),
    tr_later("7♦ and 2 top cards"),
    tr_later("7♦ and 1 top card"),
    tr_later("Count 9 or more"),
    tr_later("Count 7 or 8"),
    tr_later("Count 6"),
    tr_later("Count 5"),
    tr_later("Count 4"),
    tr_later("Count 3"),
    tr_later("Count 2"),
)
WITH_THE_SEVEN = 3  # so many kinds come first
LADDERS = range(WITH_THE_SEVEN), range(WITH_THE_SEVEN, len(KINDS))  # in each, a hand beats those after it
SEAT_GROUPS = {tr_later("Forehand"): (0,), tr_later("Seats 2, 3 and 4"): (1, 2, 3)}


def kinds_of(hands: Ints) -> Ints:
    """Each hand's place in KINDS. Its count is the length of its longest suit plus its top cards."""
    shapes = shapes_of(hands)
    count = shapes.length + shapes.top_cards
    by_count = 11 - np.minimum(count, 7) - (count >= 9)
    return np.where(shapes.diamond * shapes.top_cards > 0, 3 - np.minimum(shapes.top_cards, 3), by_count)


def key_of(rules: Rules) -> str:
    return f"{rules.first_lead}, {rules.option_ranking}"


def shipped(rules: Rules) -> Json:
    """What `build_sheet` fitted and measured for an honest table under these house rules."""
    return json.loads(SHEET_FILE.read_text(encoding="utf-8"))[key_of(rules)]
