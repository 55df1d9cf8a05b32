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
from kiebitz.fipsen.engine.public import (
    Public,
    Terms,
    after_card,
    all_shown,
    begin,
    in_doubt,
    offers_durch,
    still_needed,
    tricks_lost,
    with_durch,
)
from kiebitz.fipsen.engine.search import distinct, makes, playable
from kiebitz.fipsen.game.codes import FIPS, PACK
from kiebitz.fipsen.policy.declaring import hand_number
from kiebitz.fipsen.policy.tables import TrickTable
from kiebitz.fipsen.values.open_play import (
    DECLARER,
    PLAYED,
    ROW,
    TRUMP,
    cards_in_reach,
    finish,
    start,
    taken_up,
)

POOL = 4  # a defender draws this many worlds for each that he solves, and so does a declarer pondering Durch
NOT_OFFERED = -1
_BID_WORTH = 6  # making the bid, against 1 for keeping all five tricks in reach


class Desk(NamedTuple):
    """The players' scratch space."""

    ways: Floats
    worlds: Ints
    weights: Floats
    nodes: Ints
    state: Ints  # of the random numbers
    plays: Ints  # the last deal's cards in their order, each as (seat from the declarer, card)


def new_desk(worlds: int, seed: int) -> Desk:
    """A desk for players who solve at most `worlds` worlds."""
    pool, nodes, plays = (np.zeros(shape, np.int64) for shape in ((POOL * worlds, 4), 1, (20, 2)))
    return Desk(np.zeros(WAYS_SHAPE), pool, np.zeros(len(pool)), nodes, np.array([seed], np.int64), plays)


@inner
def _imagine(seen: Public, hand: int, unseen: int, number: int, desk: Desk) -> None:
    """Deal `number` worlds onto the desk, each as the four hands at the start of the trick."""
    worlds, seat = desk.worlds, seen.turn
    shown, barred = others(seen.shown, seat), others(seen.barred, seat)
    sizes = 5 - count(shown[0]), 5 - count(shown[1]), 5 - count(shown[2])
    count_deals(unseen, sizes, barred, desk.ways)
    deal_unseen(unseen, sizes, barred, desk.ways, desk.state, worlds[:number])
    for world in range(number):
        dealt = worlds[world, 0], worlds[world, 1], worlds[world, 2]
        worlds[world, seat] = hand
        for step in range(3):
            worlds[world, seat + step + 1 & 3] = dealt[step] | shown[step] & seen.trick.cards


@inline
def _believe(seen: Public, number: int, table: TrickTable, desk: Desk) -> None:
    """Pick `number` worlds from the pool by systematic resampling; `weights` counts the picks."""
    weights, terms, total = desk.weights, seen.terms, 0.0
    for world in range(POOL * number):
        row = table.classes[hand_number(desk.worlds[world, 0] | seen.shown[0]), terms.trump]
        weights[world] = table.credence[row, terms.offset, need_of(terms.code)]
        total += weights[world]
    reached = random_share(desk.state)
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
def choose_card(seen: Public, hand: int, discards: int, number: int, table: TrickTable, desk: Desk) -> int:
    """The card that the seat on turn plays from `hand`, judged on `number` worlds."""
    worlds, unseen = desk.worlds, PACK & ~(all_shown(seen) | hand | discards)
    moves = distinct(playable(hand, seen.trick.led), unseen | hand | seen.trick.cards)
    if count(moves) == 1:
        return lowest(moves)
    defending = seen.turn != 0
    pool = POOL * number if defending else number
    _imagine(seen, hand, unseen, pool, desk)
    if defending:
        _believe(seen, number, table, desk)
    least, choice = np.inf, 0
    while moves:
        card = lowest(moves) if seen.trick.cards else highest(moves)
        moves ^= 1 << card
        cost = _reluctance(seen, card)
        for world in range(pool):
            weight = desk.weights[world] if defending else 1.0
            if weight and cost < least:
                hands = worlds[world, 0], worlds[world, 1], worlds[world, 2], worlds[world, 3]
                cost += weight * _shortfall(seen, hands, card, desk.nodes)
        if cost < least:
            least, choice = cost, card
    return choice


@hot
def risks_durch(seen: Public, hand: int, discards: int, number: int, desk: Desk) -> bool:
    """Whether the declarer plays on: Durch wins 1 more stake or loses 5, so its chance must exceed 5/6.

    Cashing from the top needs no sight of the other hands, so open cards do not flatter this chance.
    """
    worlds, pool, wins = desk.worlds, POOL * number, 0
    _imagine(seen, hand, PACK & ~(all_shown(seen) | hand | discards), pool, desk)
    for world in range(pool):
        hands = worlds[world, 0], worlds[world, 1], worlds[world, 2], worlds[world, 3]
        wins += makes(hands, seen.terms.trump, seen.trick.leader, seen.trick.cards, count(hand), desk.nodes)
    return 6 * wins > 5 * pool


@hot
def play_out(
    seen: Public, hands: Hands, discards: int, skills: Hands, table: TrickTable, desk: Desk, outcome: Ints
) -> Public:
    """Let four blind players finish the deal. `skills` are the numbers of worlds that they solve."""
    bid = need_of(seen.terms.code)
    while True:
        seat = seen.turn
        hand = hands[seat] & ~seen.shown[seat]
        if in_doubt(seen):
            card = choose_card(seen, hand, 0 if seat else discards, skills[seat], table, desk)
            number = count(all_shown(seen))
            desk.plays[number, 0], desk.plays[number, 1] = seat, card
            seen = after_card(seen, card)
        elif offers_durch(seen) and risks_durch(seen, hand, discards, skills[0], desk):
            seen = with_durch(seen)
        else:
            finish(outcome, seen.taken >= bid, seen.terms.code, still_needed(seen) <= 0)
            return seen


@hot
def play_blind(
    packs: Ints, orders: Ints, offsets: Ints, table: TrickTable, outcomes: Ints, skills: Ints, desk: Desk
) -> None:
    """Like `play_open`, with `skills[order, seat]`. All orders on one pack share their random numbers."""
    seed = desk.state[0]
    for index in range(len(orders)):
        order, outcome = orders[index], outcomes[index]
        pack, declarer = packs[order[ROW]], order[DECLARER]
        hands = start(pack, order, offsets[declarer], table, outcome)
        if outcome[PLAYED] != FIPS:
            desk.state[0] = seed + order[ROW]
            seen = begin(Terms(outcome[PLAYED], outcome[TRUMP], offsets[declarer], 0))
            by_place = (skills[index, declarer], *others(skills[index], declarer))
            play_out(seen, hands, cards_in_reach(pack, order) & ~hands[0], by_place, table, desk, outcome)


@hot
def resume_blind(
    packs: Ints, declarer: int, seen: Public, outcomes: Ints, skills: Hands, table: TrickTable, desk: Desk
) -> None:
    """Like `resume_open`, with blind players."""
    seed = desk.state[0]
    for row in range(len(packs)):
        pack = packs[row]
        desk.state[0] = seed + row
        hands = (pack[declarer], *others(pack, declarer))
        play_out(seen, hands, taken_up(pack, seen.terms.code), skills, table, desk, outcomes[row])


@hot
def play_recorded(
    pack: Ints, order: Ints, offset: int, skill: int, table: TrickTable, desk: Desk, outcomes: Ints
) -> tuple[int, int]:
    """Play one order into `outcomes[0]`. Returns how many of the desk's `plays` it took, and a late Durch's fate.

    That is 1 or 0 wherever a Durch was on offer: one that the declarer declines is played out on the side.
    """
    outcome, skills = outcomes[0], (skill, skill, skill, skill)
    hands = start(pack, order, offset, table, outcome)
    code, discards = outcome[PLAYED], cards_in_reach(pack, order) & ~hands[0]
    if code == FIPS:
        return 0, NOT_OFFERED
    end = play_out(
        begin(Terms(code, outcome[TRUMP], offset, 0)), hands, discards, skills, table, desk, outcome
    )
    played = count(all_shown(end))
    if offers_durch(end):
        end = play_out(with_durch(end), hands, discards, skills, table, desk, outcomes[1])
    return played, NOT_OFFERED if end.terms.code == code else int(end.taken == 5)
