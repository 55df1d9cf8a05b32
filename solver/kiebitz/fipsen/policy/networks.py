"""The shapes of the networks, and their shipped weights. `kiebitz.fipsen.training` makes those.

Each kind of input is a grid of rows, with the last axis running fastest. A negative size marks an axis that is
an amount, whose neighbours learn from each other.
"""

from functools import cache
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.fipsen.game.codes import DIAMONDS
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidding import winners_worth
from kiebitz.fipsen.policy.counting import Counts, trick_counts
from kiebitz.learning.network import Network, Shape, Shorts, network_of, read_weights

Grids = dict[str, tuple[int, ...]]
CARDS_FILE, CALLS_FILE, RESPONSES_FILE = "cards.npz", "calls.npz", "responses.npz"

# A bidder's choices: the usual contracts by their columns, the two other calls, and the winner's ways to play.
COLUMNS = 18
PASSING, HOLDING, WITH_SKAT, HAND_GAME, HAND_RUTEN = range(COLUMNS, COLUMNS + 5)
# The kinds of bidders. A RESPONSE bids as well as it can against the kinds in the other seats, and never gambles.
NETWORK, PROBE, TABLE, WINNERS, RESPONSE, HONEST, TIMID, BOLD = range(8)
PEOPLE = {"honest": HONEST, "timid": TIMID, "bold": BOLD}
KINDS = {"network": NETWORK, "table": TABLE, "winners": WINNERS, **PEOPLE}
STANCES = 7_500  # see `people`

# A role is declaring or defending, and seats are counted from the declarer.
CARD_GRIDS: Grids = {
    "own card": (2, 4, 5, -8),  # role, slot, place from the top, unseen cards above it
    "lengths": (2, 4, -6, -9),  # role, slot, own cards, unseen cards
    "voids": (4, 4, 16),  # seat, slot, the seats that showed out
    "shown": (2, 4, 4, -3, -4),  # role, slot, another seat, its cards played, unseen cards below those
    "led": (4, 4, 4, 2),  # seat, the seat that is winning, slot led, whether it is ruffed
    "top card": (2, 2, 2, -4, -8),  # role, the declarer's?, a trump?, own cards above it, unseen ones
    "stage": (2, 2, -5, -6),  # role, no trick lost?, cards held, tricks needed
    "contract": (2, 2, 3, -4, 2),  # role, Ruten?, skat or Hand or Kieker, number, Durch?
    "stay": (2, 4, 26),  # role, another seat, and what `engine.calls` notes of it
    "passed": (2, 4, -9),
    "ruten": (2, 4),
}
CALL_GRIDS: Grids = {
    "worth": (18, -25),  # a usual contract, its open-card score for each point at stake
    "suit": (3, 256),  # from the longest, the holding
    "seat": (2, 2, 4, 2),  # the two house rules, seat, 7D?
    "standing": (2, -5, 8),  # the ranking of options, level, options
    "bound": (8,),  # the options that bind the holder
    "stay": (3, 4, 26),  # oneself or the holder or another, seat, and what `engine.calls` notes of it
    "passed": (4, -9),
    "first": (3, 2, -7),  # as for the stay, Ruten said?, level
}
RESPONSE_GRIDS: Grids = CALL_GRIDS | {"table": (5, 8)}  # another seat or the holder, its kind of bidder


def first_rows(grids: Grids) -> list[int]:
    """Where each grid begins, and then the number of all rows."""
    return np.cumsum([0, *(abs(prod(sizes)) for sizes in grids.values())]).tolist()


CARD_SHAPE = Shape("Fipsen cards 1", first_rows(CARD_GRIDS)[-1], 48, 256, 32, 48, stacks=17)
CALL_SHAPE = Shape("Fipsen calls 1", first_rows(CALL_GRIDS)[-1], 40, 256, 32, 32, stacks=16)
RESPONSE_SHAPE = Shape("Fipsen responses 1", first_rows(RESPONSE_GRIDS)[-1], 40, 128, 32, 32, stacks=16)
_FILES = {CARD_SHAPE: CARDS_FILE, CALL_SHAPE: CALLS_FILE, RESPONSE_SHAPE: RESPONSES_FILE}


class Book(NamedTuple):
    """What a bidder looks up about his own hand."""

    classes: NDArray[np.intp]  # of each hand number
    scores: NDArray[np.float32]  # `tables.score_table`
    winners: NDArray[np.float32]  # [class, usual contract]: the worth to a bidder who counts his winners
    counts: Counts  # `trick_counts`


@cache
def book() -> Book:
    hands, classes = tables.classify(DIAMONDS)
    return Book(classes, tables.score_table(), winners_worth(hands), trick_counts())


@cache
def shipped(shape: Shape) -> Shorts:
    return read_weights(shape, Path(tables.FOLDER, _FILES[shape]))


def card_network() -> Network:
    """The shipped network, for one thread."""
    return network_of(CARD_SHAPE, shipped(CARD_SHAPE))


def call_network() -> Network:
    return network_of(CALL_SHAPE, shipped(CALL_SHAPE))
