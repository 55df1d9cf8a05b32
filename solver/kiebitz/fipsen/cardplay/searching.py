"""The searching blind players, who decide from their own cards and what the table has seen.

A player deals the unseen cards some number of times (32 by default), solves each of these worlds with open
cards, and plays what does best on average. A defender also believes the declarer: he draws his worlds from
a larger pool, in proportion to how credible the contract is with the hand that each gives the declarer.

`choose_card` and `risks_durch` receive nothing but a `Public` and the player's own cards, so they cannot peek.
"""

from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, count, highest, hot, inline, inner, lowest
from kiebitz.fipsen.beliefs.dealing import WAYS_SHAPE, count_deals, deal_unseen, others
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.chance import random_share
from kiebitz.fipsen.engine.contracts import need_of
from kiebitz.fipsen.engine.public import Public, all_shown, still_needed, tricks_lost
from kiebitz.fipsen.engine.search import distinct, makes, playable
from kiebitz.fipsen.game.codes import PACK
from kiebitz.fipsen.policy.declaring import hand_number
from kiebitz.fipsen.policy.tables import TrickTable

POOL = 4  # a defender draws this many worlds for each that he solves, and so does a declarer pondering Durch
_BID_WORTH = 6  # making the bid, against 1 for keeping all five tricks in reach


class Search(NamedTuple):
    """The searching players of one thread, and their scratch space."""

    skills: (
        Ints  # the worlds that each seat solves for a card, from the declarer on; 0 leaves it to the network
    )
    ways: Floats
    worlds: Ints
    weights: Floats
    nodes: Ints
    state: Ints  # of the random numbers


def new_search(worlds: int, seed: int) -> Search:
    """Four players who solve so many worlds. Their `skills` may be lowered."""
    pool, nodes = np.zeros((POOL * worlds, 4), np.int64), np.zeros(1, np.int64)
    skills, state = np.full(4, worlds, np.int64), np.array([seed], np.int64)
    return Search(skills, np.zeros(WAYS_SHAPE), pool, np.zeros(len(pool)), nodes, state)


@inner
def _imagine(seen: Public, hand: int, unseen: int, number: int, search: Search) -> None:
    """Deal `number` worlds into the scratch space, each as the four hands at the start of the trick."""
    worlds, seat = search.worlds, seen.turn
    shown, barred = others(seen.shown, seat), others(seen.barred, seat)
    sizes = 5 - count(shown[0]), 5 - count(shown[1]), 5 - count(shown[2])
    count_deals(unseen, sizes, barred, search.ways)
    deal_unseen(unseen, sizes, barred, search.ways, search.state, worlds[:number])
    for world in range(number):
        dealt = worlds[world, 0], worlds[world, 1], worlds[world, 2]
        worlds[world, seat] = hand
        for step in range(3):
            worlds[world, seat + step + 1 & 3] = dealt[step] | shown[step] & seen.trick.cards


@inline
def _believe(seen: Public, number: int, table: TrickTable, search: Search) -> None:
    """Pick `number` worlds from the pool by systematic resampling; `weights` counts the picks."""
    weights, terms, total = search.weights, seen.terms, 0.0
    for world in range(POOL * number):
        row = table.classes[hand_number(search.worlds[world, 0] | seen.shown[0]), terms.trump]
        weights[world] = table.credence[row, terms.offset, need_of(terms.code)]
        total += weights[world]
    reached = random_share(search.state)
    for world in range(POOL * number):
        before = int(reached)
        reached += weights[world] * number / total
        weights[world] = int(reached) - before


@inline
def _shortfall(seen: Public, hands: Hands, card: int, nodes: Ints) -> int:
    """How far a world, played with open cards after a card, falls short of the best for the seat on turn."""
    table, need, left = seen.trick.cards | 1 << card, still_needed(seen), count(hands[0])
    trump, leader = seen.terms.trump, seen.trick.leader
    durch_open, worth = need < left and tricks_lost(seen) == 0, 0
    if makes(hands, trump, leader, table, need, nodes):
        worth = _BID_WORTH + (durch_open and makes(hands, trump, leader, table, left, nodes))
    return worth if seen.turn else _BID_WORTH + durch_open - worth


@inline
def _reluctance(seen: Public, card: int) -> float:
    """Decides between cards that do equally well: follow low, lead high; only the declarer leads trumps."""
    rank, is_trump = card & 7, card >> 3 == seen.terms.trump
    if seen.trick.cards:
        return (rank + 8 * is_trump) / 100
    return (7 - rank + 8 * (is_trump == (seen.turn != 0))) / 100


@hot
def choose_card(seen: Public, hand: int, discards: int, table: TrickTable, search: Search) -> int:
    """The card that the seat on turn plays from `hand`."""
    number = search.skills[seen.turn]
    worlds, unseen = search.worlds, PACK & ~(all_shown(seen) | hand | discards)
    moves = distinct(playable(hand, seen.trick.led), unseen | hand | seen.trick.cards)
    if count(moves) == 1:
        return lowest(moves)
    defending = seen.turn != 0
    pool = POOL * number if defending else number
    _imagine(seen, hand, unseen, pool, search)
    if defending:
        _believe(seen, number, table, search)
    least, choice = np.inf, 0
    while moves:
        card = lowest(moves) if seen.trick.cards else highest(moves)
        moves ^= 1 << card
        cost = _reluctance(seen, card)
        for world in range(pool):
            weight = search.weights[world] if defending else 1.0
            if weight and cost < least:
                hands = worlds[world, 0], worlds[world, 1], worlds[world, 2], worlds[world, 3]
                cost += weight * _shortfall(seen, hands, card, search.nodes)
        if cost < least:
            least, choice = cost, card
    return choice


@hot
def risks_durch(seen: Public, hand: int, discards: int, search: Search) -> bool:
    """Whether the declarer plays on: Durch wins 1 more stake or loses 5, so its chance must exceed 5/6.

    Cashing from the top needs no sight of the other hands, so open cards do not flatter this chance.
    """
    worlds, pool, wins = search.worlds, POOL * search.skills[0], 0
    _imagine(seen, hand, PACK & ~(all_shown(seen) | hand | discards), pool, search)
    for world in range(pool):
        hands = worlds[world, 0], worlds[world, 1], worlds[world, 2], worlds[world, 3]
        wins += makes(hands, seen.terms.trump, seen.trick.leader, seen.trick.cards, count(hand), search.nodes)
    return 6 * wins > 5 * pool
