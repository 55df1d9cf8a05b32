"""The auction on integers. Seats are 0 to 3, and -1 is nobody. A call is PASS, HOLD or a contract's code."""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, hot, inline
from kiebitz.fipsen.engine.contracts import level_of, rank_of
from kiebitz.fipsen.game.codes import DURCH, HAND, KIEKER, NUMBER, OPTIONS, RUTEN

PASS, HOLD = 0, 1

# What one seat has said, in 15 bits:
#
#     bit   12 ... 10 | 9 | 8 ... 5 | 4 ... 0
#           first     | R | passed  | stay
#
# `stay` is its last bid or hold, `passed` the bid at which it passed, R whether it ever said Ruten, and `first`
# the level of its first call. Each is 0 until it happens.
SAID_BITS, STAYS, PASSES, FIRSTS = 15, 26, 9, 7
_HELD = 4  # the kind of a stay, after the four mixes of Hand and Ruten


class House(NamedTuple):
    """The house rules, each 0 or 1."""

    declarer_leads: int
    counting: int


class Calls(NamedTuple):
    """Like `Auction`. It is over when `later` is 4."""

    house: House
    turn: int
    earlier: int
    later: int
    holder: int
    bid: int  # 0 without one
    spoken: int  # the options that bind the holder
    said: int


@inline
def no_calls(house: House) -> Calls:
    return Calls(house, 0, -1, 0, -1, 0, 0, 0)


@inline
def lead_offset(house: House, declarer: int) -> int:
    return 0 if house.declarer_leads else -declarer & 3


@inline
def standing_rank(calls: Calls) -> int:
    return rank_of(calls.bid, calls.house.counting)


@inline
def said_by(said: int, seat: int) -> tuple[int, int, int, int]:
    """A seat's stay, pass, Ruten and first level."""
    own = said >> SAID_BITS * seat
    return own & 31, own >> 5 & 15, own >> 9 & 1, own >> 10 & 7


@inline
def heard_by(calls: Calls, declarer: int) -> int:
    """What was said, with seats counted from the declarer."""
    cut = SAID_BITS * declarer
    return calls.said >> cut | (calls.said & (1 << cut) - 1) << 4 * SAID_BITS - cut


@inline
def _noting(calls: Calls, call: int) -> int:
    stay, passed, ruten, first = said_by(calls.said, calls.turn)
    if call == PASS:
        passed = min(2 * level_of(calls.bid) - 2 + (calls.bid & OPTIONS != 0), PASSES - 1) if calls.bid else 1
    else:
        level = level_of(calls.bid if call == HOLD else call)
        stay = 1 + 5 * (level - 2) + (_HELD if call == HOLD else call // HAND & 3)
        ruten, first = ruten | (call & RUTEN != 0), first if first else level
    shift = SAID_BITS * calls.turn
    return (
        calls.said & ~((1 << SAID_BITS) - 1 << shift)
        | (stay | passed << 5 | ruten << 9 | first << 10) << shift
    )


@inline
def after_call(calls: Calls, call: int) -> Calls:
    """The seat on turn makes a legal call."""
    house, turn, earlier, later, holder, bid, spoken, _ = calls
    said = _noting(calls, call)
    if call != PASS:
        holder, bid, spoken = turn, bid if call == HOLD else call, call & OPTIONS
    if call == PASS or earlier < 0:
        return Calls(house, later + 1, holder, later + 1, holder, bid, spoken, said)
    return Calls(house, earlier + later - turn, earlier, later, holder, bid, spoken, said)


@inline
def commitment(calls: Calls, chosen: int) -> int:
    """The holder's contract with just the `chosen` ones of Hand and Ruten; 0 if his call allows none.

    Durch is announced only where the call leaves no other way.
    """
    code = calls.bid & (NUMBER | KIEKER) | chosen | calls.spoken & DURCH
    if code & NUMBER == 5 or rank_of(code, calls.house.counting) < standing_rank(calls):
        code |= DURCH
    if calls.spoken & ~code or (code & KIEKER and code & HAND):
        return 0
    return code if rank_of(code, calls.house.counting) >= standing_rank(calls) else 0


@hot
def called(house: House, made: Ints) -> Calls:
    """The auction after some calls."""
    calls = no_calls(house)
    for call in made:
        calls = after_call(calls, call)
    return calls


@hot
def heard(calls: Calls) -> int:
    """`heard_by` for the winner."""
    return heard_by(calls, calls.holder)
