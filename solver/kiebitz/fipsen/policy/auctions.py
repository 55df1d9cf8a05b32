"""Auctions among bidders who know what each usual contract is worth to their hand.

Such a bidder names the contract with the highest worth among those that keep him in, holding where that is
enough, and passes when none is worth more than 0. Seats are 0 to 3 here, and -1 is nobody.
"""

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints, hot

Worth = NDArray[np.float32]


@hot
def best_bid(worth: Worth, ranks: Ints, least: int) -> int:
    """The column of the contract to name, of at least the rank `least`; -1 to pass."""
    best, choice = 0.0, -1
    for column in range(len(ranks)):
        if ranks[column] >= least and worth[column] > best:
            best, choice = worth[column], column
    return choice


@hot
def finish_auctions(worth: Worth, ranks: Ints, codes: Ints, state: Ints, holders: Ints, bids: Ints) -> None:
    """Continue one auction on many deals. `worth` is [deal, seat, column]; `state` is that of an `Auction`.

    `holders` and `bids` come in as the seat and code that stand on each deal, and leave as the winner's.
    """
    for deal in range(len(worth)):
        turn, earlier, later, rank = state[0], state[1], state[2], state[3]
        while later < 4:
            column = best_bid(worth[deal, turn], ranks, rank + (turn == later))
            if column >= 0:
                holders[deal], bids[deal], rank = turn, codes[column], ranks[column]
            if column < 0 or earlier < 0:
                earlier, later = holders[deal], later + 1
                turn = later
            else:
                turn = earlier + later - turn
