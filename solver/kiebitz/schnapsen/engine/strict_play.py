"""The search once nobody draws. Every question there is a race: who first collects the points they need?

Counts here include pending marriages and are shifted so that 66 wins, whatever the real goal. A count is
tested when its owner takes a trick, so pending points need no other care.
"""

import numpy as np

from kiebitz.compute.compiled import Ints, count, highest, hot, inline, lowest
from kiebitz.schnapsen.engine.bits import (
    BEATERS,
    CARD_POINTS,
    CHEAP_CARDS,
    JACKS,
    MARRIAGE_LEADS_KING,
    MARRIAGE_WAITS,
    TRUMPS,
    all_marriages,
    best_marriage,
    marriage_leads,
    married,
    points_in,
    strict_replies,
)
from kiebitz.schnapsen.engine.transpositions import (
    NO_BOUNDS,
    NODES,
    UNKNOWN,
    recall,
    strict_entry,
    with_bound,
)
from kiebitz.schnapsen.rules import GOAL

# Who wins if the cards run out first.
LEADER, LAST_TRICK, FOLLOWER = 1, 0, -1

_FEWEST_CARDS_STORED = 4
_NOT_DRAWN = 1 << 16


def _cashing_table() -> Ints:
    """For one suit, by both holdings: what the leader collects at least by leading it from the top.

    The low byte holds the tricks that the follower must follow to, with the cheapest cards. If those use up
    the follower's suit, the next byte holds the leader's remaining cards, each catching a jack.
    """
    table, worth = np.zeros(1024, dtype=np.int64), CARD_POINTS[:5].tolist()
    for index in range(1024):
        mine, theirs = (
            [points for rank, points in enumerate(worth) if half >> rank & 1] for half in divmod(index, 32)
        )
        followed = 0
        while mine and theirs and mine[-1] > theirs[-1]:
            followed += mine.pop() + theirs.pop(0)
        table[index] = followed | (_NOT_DRAWN if theirs else sum(mine) + 2 * len(mine) << 8)
    return table


_CASHING = _cashing_table()


@inline
def _cashing(hand: int, other: int, shift: int) -> int:
    return _CASHING[(hand >> shift & 31) << 5 | other >> shift & 31]


@inline
def _sure_points(hand: int, other: int) -> int:
    """A floor on what the leader cashes without giving up the lead. Long side suits need trumps drawn."""
    trumps = _cashing(hand, other, 0)
    sides = _cashing(hand, other, 5) + _cashing(hand, other, 10) + _cashing(hand, other, 15)
    long_sides = 0 if trumps & _NOT_DRAWN else sides >> 8 & 255
    return (trumps & 255) + (trumps >> 8 & 255) + (sides & 255) + long_sides


@inline
def _winning_leads(hand: int, other: int) -> int:
    """The cards that take the trick: in strict play, that does not depend on the reply."""
    outranked = other >> 1 & JACKS * 0b1111
    outranked |= outranked >> 1 & JACKS * 0b1111
    outranked |= outranked >> 2 & JACKS * 0b111
    suits_held = ((outranked | other) & JACKS) * TRUMPS
    return hand & ~outranked & (suits_held if other & TRUMPS else -1)


@inline
def line_wins(
    led: int, reply: int, last: int, other: int, points: int, other_points: int, fallback: int
) -> bool:
    """The last two tricks, after the only two choices in them. Written without branches."""
    other_last = lowest(other ^ 1 << reply)
    first, second = CARD_POINTS[led] + CARD_POINTS[reply], CARD_POINTS[last] + CARD_POINTS[other_last]
    takes_first = BEATERS[led] >> reply & 1 == 0
    takes_second = (
        BEATERS[last] >> other_last & 1 == 0 if takes_first else BEATERS[other_last] >> last & 1 == 1
    )
    mine = takes_first * first + takes_second * second
    wins_on_taking = (points + mine >= GOAL) | (fallback != FOLLOWER)
    wins_on_losing = (other_points + first + second - mine < GOAL) & (fallback == LEADER)
    ends_well = wins_on_taking if takes_second else wins_on_losing
    return (points + first >= GOAL) | ends_well if takes_first else (other_points + first < GOAL) & ends_well


@inline
def _last_lead_wins(
    led: int, hand: int, other: int, points: int, other_points: int, fallback: int, rules: int
) -> bool:
    points += best_marriage(marriage_leads(hand, rules) & 1 << led)
    replies, last = strict_replies(other, led), lowest(hand ^ 1 << led)
    against_low = line_wins(led, lowest(replies), last, other, points, other_points, fallback)
    return against_low & line_wins(led, highest(replies), last, other, points, other_points, fallback)


@inline
def _settled(hand: int, other: int, points: int, other_points: int, fallback: int, rules: int) -> int:
    """1 or 0 if the race is decided without a search, else UNKNOWN."""
    at_once = 0 if rules & MARRIAGE_WAITS else best_marriage(married(hand))
    if count(hand) == 2:
        low = _last_lead_wins(lowest(hand), hand, other, points, other_points, fallback, rules)
        high = _last_lead_wins(highest(hand), hand, other, points, other_points, fallback, rules)
        return int(low | high | (points + at_once >= GOAL))
    if points + at_once + _sure_points(hand, other) >= GOAL:
        return 1
    at_stake = points_in(hand | other)
    if fallback == FOLLOWER and points + at_stake + all_marriages(hand) < GOAL:
        return 0
    if fallback == LEADER and other_points + at_stake + all_marriages(other) < GOAL:
        return 1
    return UNKNOWN


@inline
def _cheapest(cards: int) -> int:
    return lowest(cards & JACKS or cards & CHEAP_CARDS or cards)


@inline
def _next_lead(untried: int, winners: int, marriages: int) -> int:
    """Winning trumps, other winners, marriages, and then the cheapest loser."""
    if untried & winners:
        return highest(untried & winners & TRUMPS or untried & winners)
    return _cheapest(untried & marriages or untried & CHEAP_CARDS & ~TRUMPS or untried)


@hot
def leader_wins(
    memory: Ints, hand: int, other: int, points: int, other_points: int, fallback: int, rules: int
) -> bool:
    """Whether the leader, with two cards or more and no points pending, can force a win of the race."""
    # 1. Bounds, and the last two tricks.
    answer = _settled(hand, other, points, other_points, fallback, rules)
    if answer != UNKNOWN:
        return answer == 1
    memory[NODES] += 1

    # 2. The table. The stock plays no part in the key, so an entry serves every world.
    key = hand | other << 20 | fallback + 1 << 40 | (rules & (MARRIAGE_LEADS_KING | MARRIAGE_WAITS)) << 42
    entry, stored = strict_entry(key), count(hand) >= _FEWEST_CARDS_STORED
    if stored and memory[entry] == key:
        answer = recall(memory[entry + 1], points, other_points)
        if answer != UNKNOWN:
            return answer == 1

    # 3. One lead must stand against every reply.
    winners, marriages = _winning_leads(hand, other), marriage_leads(hand, rules)
    untried, wins = hand, False
    while untried and not wins:
        led = _next_lead(untried, winners, marriages)
        untried ^= 1 << led
        mine, kept = points + best_marriage(marriages & 1 << led), hand ^ 1 << led
        replies, wins = strict_replies(other, led), True
        while replies and wins:
            reply = _cheapest(replies) if winners >> led & 1 else highest(replies)
            replies ^= 1 << reply
            trick, left = CARD_POINTS[led] + CARD_POINTS[reply], other ^ 1 << reply
            if winners >> led & 1:
                wins = mine + trick >= GOAL or leader_wins(
                    memory, kept, left, mine + trick, other_points, fallback, rules
                )
            else:
                theirs = other_points + trick
                wins = theirs < GOAL and not leader_wins(memory, left, kept, theirs, mine, -fallback, rules)

    if stored:
        bounds = memory[entry + 1] if memory[entry] == key else NO_BOUNDS
        memory[entry], memory[entry + 1] = key, with_bound(bounds, points, other_points, wins)
    return wins
