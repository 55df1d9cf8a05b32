"""Bidders like people: each counts his tricks in a way of his own, and bids no more than he counts.

A *person* is drawn afresh for each hand. All that he then does in the auction follows from his *stance*, a number
whose digits are, from the lowest:

    4 digits in base 5   how many numbers he would bid (0: none, 1: only 2, 4: up to 5), with the skat, with
                         Ruten, as Hand, and as Hand Ruten
    1 bit                whether he would bid Kieker
    1 bit                whether his highest number is a stretch, which he bids only when pushed
    the rest             his manner

There are few stances, so a call is read by asking each of them.
"""

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, count, hot, inline, lowest, random_below
from kiebitz.fipsen.engine.calls import Calls, House, after_call, commitment, no_calls, standing_rank
from kiebitz.fipsen.engine.chance import random_share
from kiebitz.fipsen.engine.contracts import rank_of, value_of
from kiebitz.fipsen.game.codes import ACES, COURTS, HAND, RUTEN
from kiebitz.fipsen.policy.bidding import CODES
from kiebitz.fipsen.policy.counting import SCHOOLS, Counts
from kiebitz.fipsen.policy.networks import (
    BOLD,
    HAND_GAME,
    HAND_RUTEN,
    HOLDING,
    PASSING,
    STANCES,
    TIMID,
    WITH_SKAT,
)

# The manners: he raises as little as he can; he names his number at once; he names his options too.
_CREEPS, _JUMPS, _ANNOUNCES = range(3)
_KIEKER, _STRETCH, _MANNER = 625, 1250, 2500
_KIEKER_COLUMN = 16
_LOWEST_RANK, _STEP = 8, 4  # of a plain 2, and from one number to the next
_TENS = ACES >> 4

# What people add to their count, in tricks, at each tenth of the family. At 0 they make about two bids in three;
# most want to be surer than that.
_BOLDNESS = np.array([-1.6, -1.15, -0.9, -0.7, -0.52, -0.36, -0.2, -0.03, 0.17, 0.45, 1.3])
_END = 0.3  # the share of the family that is timid, and the share that is bold
_NEVER_HAND, _NEVER_RUTEN, _NEVER_KIEKER = 0.35, 0.45, 0.6
_SEASONED = 0.15  # the share who count by experience, and play Hand and Ruten as readily as a plain contract

# How well a call fits a stance that would have said something else: he would play that contract; he would bid
# that high; he would bid half a step or one step lower; not even that.
_OTHER_MANNER, _OTHER_CONTRACT, _OVERSTEP, _SLIP = 0.05, 0.01, 0.002, 0.00005
_TRIES = 64


@inline
def _between(state: Ints, least: float, most: float) -> float:
    return least + (most - least) * random_share(state)


@inline
def _boldness(kind: int, state: Ints) -> float:
    place = 10 * _between(state, 1 - _END if kind == BOLD else 0.0, _END if kind == TIMID else 1.0)
    tenth = int(place)
    return _BOLDNESS[tenth] + (place - tenth) * (_BOLDNESS[tenth + 1] - _BOLDNESS[tenth])


@inline
def _reluctance(state: Ints, never: float) -> float:
    """The tricks that he wants to spare before he plays an option, or so many that he never does."""
    share = random_share(state)
    return 9.0 if share < never else 0.8 * (share - never) / (1 - never)


@inline
def _numbers(tricks: float, for_five: float) -> int:
    return int(tricks >= 2) + int(tricks >= 3) + int(tricks >= 4) + int(tricks >= for_five)


@hot
def draw_stance(kind: int, hand: int, counts: Counts, extra: float, state: Ints) -> int:
    """The stance of a fresh person of a kind. `counts` are the hand's, from `trick_counts`; he adds `extra`.

    He uses as many random numbers whatever he holds, so a seed is the same person with every hand.
    """
    # His count mixes two schools, mostly one of them.
    own, other, mix = random_below(state, SCHOOLS), random_below(state, SCHOOLS), random_share(state) ** 2 / 2
    for_hand, for_ruten = _reluctance(state, _NEVER_HAND), _reluctance(state, _NEVER_RUTEN)
    if random_share(state) < _SEASONED:
        own, for_hand, for_ruten = SCHOOLS - 1, 0.0, 0.0
    noise = _between(state, 0.0, 0.7) * (random_share(state) + random_share(state) - 1)
    mood = _boldness(kind, state) + noise + extra
    plain = (1 - mix) * counts[own, 0] + mix * counts[other, 0] + mood + 0.2
    ruten = (1 - mix) * counts[own, 1] + mix * counts[other, 1] + mood + 0.1 - for_ruten
    from_skat = _between(state, 0.5, 1.0)
    stance = (
        _numbers(plain + from_skat, 5.4)
        + 5 * _numbers(ruten + from_skat / 2, 5.2)
        + 25 * _numbers(plain - for_hand, 4.9)
        + 125 * _numbers(ruten - for_hand, 4.9)
    )
    kieker = count(hand & ACES) + 0.4 * count(hand & _TENS) + mood - 2 * _reluctance(state, _NEVER_KIEKER)
    stretches = random_share(state) / 2 > (plain + from_skat) % 1 and stance % 5 > 1
    stance += _KIEKER * (kieker >= 1.8 and hand & COURTS == 0) + _STRETCH * stretches
    return stance + _MANNER * random_below(state, 3)


@inline
def _willing(stance: int) -> int:
    """The set of the usual contracts that he would play, by their columns."""
    columns, digits = (stance // _KIEKER & 1) << _KIEKER_COLUMN, stance
    for form in range(4):
        columns |= (0x1111 & (1 << 4 * (digits % 5)) - 1) << form
        digits //= 5
    return columns


@inline
def _dearest(columns: int) -> int:
    """The column of the contract that is worth most; of equal ones, the lowest."""
    choice = lowest(columns)
    while columns:
        if value_of(CODES[lowest(columns)]) > value_of(CODES[choice]):
            choice = lowest(columns)
        columns &= columns - 1
    return choice


@inline
def _ranking_from(columns: int, least: int, counting: int) -> tuple[int, int]:
    """Those of the columns that have at least a rank, and the one that ranks lowest; -1 if there is none."""
    enough, cheapest = 0, -1
    while columns:
        column = lowest(columns)
        columns &= columns - 1
        rank = rank_of(CODES[column], counting)
        if rank >= least:
            enough |= 1 << column
            if cheapest < 0 or rank < rank_of(CODES[cheapest], counting):
                cheapest = column
    return enough, cheapest


@inline
def _way(calls: Calls, willing: int) -> int:
    """He leaves the skat if he counts enough without it, or if his call binds him to."""
    first = 4 * ((calls.bid & 7) - 2)
    as_hand, as_hand_ruten = commitment(calls, HAND), commitment(calls, HAND | RUTEN)
    if as_hand_ruten and willing >> first + 3 & 1:
        return HAND_RUTEN
    if as_hand and willing >> first + 2 & 1:
        return HAND_GAME
    if commitment(calls, RUTEN):
        return WITH_SKAT
    return HAND_GAME if as_hand else HAND_RUTEN


@hot
def stance_choice(calls: Calls, stance: int) -> int:
    """The choice of the seat that is due."""
    willing, counting, standing = _willing(stance), calls.house.counting, standing_rank(calls)
    if calls.later == 4:
        return _way(calls, willing)
    enough, column = _ranking_from(willing, standing + (calls.turn == calls.later), counting)
    if not enough:
        return PASSING
    if stance // _STRETCH & 1 and stance % 5 > 1:  # without a lower number there is no stretch
        willing &= ~(1 << 4 * (stance % 5 - 1))
    manner, aim = stance // _MANNER, _dearest(willing)
    if manner == _JUMPS and aim < _KIEKER_COLUMN and enough >> (aim & ~3) & 1:
        aim &= ~3
    if manner != _CREEPS and enough >> aim & 1:
        column = aim
    return HOLDING if rank_of(CODES[column], counting) == standing else column


@inline
def _fit(calls: Calls, stance: int, choice: int) -> float:
    if stance_choice(calls, stance) == choice:
        return 1.0
    if choice == PASSING or choice >= WITH_SKAT:
        return _OTHER_CONTRACT
    willing, counting = _willing(stance), calls.house.counting
    if choice != HOLDING and willing >> choice & 1:
        return _OTHER_MANNER
    rank = standing_rank(calls) if choice == HOLDING else rank_of(CODES[choice], counting)
    if _ranking_from(willing, rank, counting)[0]:
        return _OTHER_MANNER if choice == HOLDING else _OTHER_CONTRACT
    return _OVERSTEP if rank <= _LOWEST_RANK or _ranking_from(willing, rank - _STEP, counting)[0] else _SLIP


@hot
def fit_stances(house: House, made: Ints, choices: Ints, seat: int, fits: Floats) -> None:
    """Multiply `fits[stance]` by how well it fits a seat's part in the calls `made`, which are also given as
    `choices`. One choice more is the winner's way to play.
    """
    calls = no_calls(house)
    for step in range(len(choices)):
        if seat == (calls.turn if step < len(made) else calls.holder):
            for stance in range(STANCES):
                fits[stance] *= _fit(calls, stance, choices[step])
        if step < len(made):
            calls = after_call(calls, made[step])


@hot
def fitting_stance(kind: int, hand: int, counts: Counts, extra: float, fits: Floats, state: Ints) -> int:
    """The stance of a person who would have made the calls that `fits` tells of, or else of the nearest tried."""
    nearest = -1
    for _ in range(_TRIES):
        stance = draw_stance(kind, hand, counts, extra, state)
        if random_share(state) < fits[stance]:
            return stance
        if nearest < 0 or fits[stance] > fits[nearest]:
            nearest = stance
    return nearest


@hot
def draw_stances(kind: int, hands: Ints, counts: Counts, state: Ints, stances: Ints) -> None:
    """Fill `stances[hand, n]` with those of fresh persons."""
    for row in range(len(hands)):
        for person in range(stances.shape[1]):
            stances[row, person] = draw_stance(kind, hands[row], counts[row], 0.0, state)
