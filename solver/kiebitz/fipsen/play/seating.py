"""Many deals with built-in players, as arrays: one kind of player in a compared seat, and another in the rest."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import finish_auctions
from kiebitz.learning.network import Shorts

if TYPE_CHECKING:
    from kiebitz.fipsen.cardplay.bidding_out import Auctions


def in_turn(count: int) -> Ints:
    """Compared seats for so many packs: seat 1 on the first, seat 2 on the next, and so on round the table."""
    return np.arange(count) % 4 + 1


def by_seat(seats: Ints | int, own: float, others: float) -> np.ndarray:
    """[..., seat]: something of the compared seat, and of the other three."""
    return np.where(np.asarray(seats)[..., None] == SEATS, own, others)


def seat_by_seat(seats: Ints, bid: Callable[[int, Ints], "Auctions"]) -> "Auctions":
    """The auctions of all packs in their order, where `bid(seat, rows)` gives those of one compared seat."""
    from kiebitz.fipsen.cardplay.bidding_out import Auctions
    from kiebitz.fipsen.cardplay.orders import ROW

    rows = [np.flatnonzero(seats == seat) for seat in SEATS]
    parts, order = map(bid, SEATS, rows), np.concatenate(rows).argsort()
    auctions = Auctions(*(np.concatenate(column)[order] for column in zip(*parts, strict=True)))
    auctions.orders[:, ROW] = np.arange(len(seats))
    return auctions


def bid_seated(
    packs: Ints,
    seats: Ints,
    player: int,
    others: int,
    rules: Rules,
    seed: int,
    *,
    weights: Shorts | None = None,
    probe: Shorts | None = None,
    noting: bool = False,
) -> "Auctions":
    """Auctions with a `player`'s kind of bidder in the compared seat. `weights` replace the bidding network's."""

    def bid(seat: int, rows: Ints) -> "Auctions":
        bidders = seat_bidders(seed, by_seat(seat, player, others).tolist(), weights, probe)
        return finish_auctions(packs[rows], Auction(rules), bidders, seed + (seat << 32), noting=noting)

    return seat_by_seat(seats, bid)
