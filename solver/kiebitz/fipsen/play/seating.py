"""Many deals with built-in players, as arrays: one kind of player in one seat, and another in the rest."""

from typing import NamedTuple

import numpy as np

from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import Outcomes, bid_and_play, dealt_fips
from kiebitz.learning.network import Shorts


class Seated(NamedTuple):
    """A kind of bidder from `networks`, and the worlds that he solves for a card: 0 for the network."""

    kind: int
    skill: int = 0


def seats_for(packs: Ints) -> Ints:
    """The compared seat of each pack: they take turns."""
    return np.arange(len(packs)) % 4 + 1


def play_seated(
    packs: Ints,
    player: Seated,
    others: Seated,
    rules: Rules,
    seed: int,
    weights: Shorts | None = None,
    probe: Shorts | None = None,
) -> Outcomes:
    """Whole deals with `player` in the compared seat. `weights` replace the shipped bidding network's."""
    columns = np.zeros((len(Outcomes._fields), len(packs)), np.int64)
    for seat in SEATS:
        kinds, skills = zip(*(player if place == seat else others for place in SEATS), strict=True)
        bidders, own = seat_bidders(seed, kinds, weights, probe), np.ascontiguousarray(packs[seat - 1 :: 4])
        columns[:, seat - 1 :: 4] = bid_and_play(own, Auction(rules), bidders, seed + (seat << 32), skills)
    outcomes = Outcomes(*columns)
    dealt_fips(packs, outcomes)
    return outcomes
