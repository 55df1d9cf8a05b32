"""What the whole table has seen of the play. A player who is given this and his own cards cannot peek."""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, count, hot, inline
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.contracts import need_of
from kiebitz.fipsen.engine.search import beaters, suit_of
from kiebitz.fipsen.game.codes import DURCH, PACK


class Terms(NamedTuple):
    """What is fixed before the first lead, but for a late Durch."""

    code: int
    trump: int
    offset: int  # the first leader
    said: int  # the auction, as `calls.heard_by` packs it; 0 if it is not known


class Trick(NamedTuple):
    cards: int
    led: int  # all cards of the suit led; the whole pack before the lead
    beat: int  # the cards that would take it from `winner`
    winner: int
    leader: int


class Public(NamedTuple):
    """Seats are counted from the declarer, who is 0."""

    terms: Terms
    shown: Hands  # the cards that each seat has played
    barred: Hands  # all cards of the suits that each seat has shown out of
    trick: Trick
    turn: int
    taken: int  # the declarer's tricks


@inline
def begin(terms: Terms) -> Public:
    """The moment before the first lead."""
    return Public(terms, (0, 0, 0, 0), (0, 0, 0, 0), Trick(0, PACK, PACK, 0, terms.offset), terms.offset, 0)


@inline
def _adding(sets: Hands, seat: int, cards: int) -> Hands:
    return (
        sets[0] | cards * (seat == 0),
        sets[1] | cards * (seat == 1),
        sets[2] | cards * (seat == 2),
        sets[3] | cards * (seat == 3),
    )


@inline
def after_card(seen: Public, card: int) -> Public:
    """The seat on turn plays a card."""
    seat, (cards, led, beat, winner, leader) = seen.turn, seen.trick
    led = led if cards else suit_of(card)
    if beat >> card & 1:
        winner, beat = seat, beaters(card, 255 << 8 * seen.terms.trump)
    shown = _adding(seen.shown, seat, 1 << card)
    barred = _adding(seen.barred, seat, 0 if led >> card & 1 else led)
    if count(cards) < 3:
        trick = Trick(cards | 1 << card, led, beat, winner, leader)
        return Public(seen.terms, shown, barred, trick, seat + 1 & 3, seen.taken)
    return Public(
        seen.terms, shown, barred, Trick(0, PACK, PACK, 0, winner), winner, seen.taken + (winner == 0)
    )


@inline
def with_durch(seen: Public) -> Public:
    code, trump, offset, said = seen.terms
    return Public(
        Terms(code | DURCH, trump, offset, said), seen.shown, seen.barred, seen.trick, seen.turn, seen.taken
    )


@inline
def all_shown(seen: Public) -> int:
    return seen.shown[0] | seen.shown[1] | seen.shown[2] | seen.shown[3]


@inline
def tricks_lost(seen: Public) -> int:
    return count(all_shown(seen)) // 4 - seen.taken


@inline
def still_needed(seen: Public) -> int:
    return need_of(seen.terms.code) - seen.taken


@inline
def in_doubt(seen: Public) -> bool:
    """Whether the contract is neither made nor lost."""
    return still_needed(seen) > 0 and tricks_lost(seen) <= 5 - need_of(seen.terms.code)


@inline
def offers_durch(seen: Public) -> bool:
    return still_needed(seen) == 0 and seen.taken < 5 and tricks_lost(seen) == 0


@hot
def replayed(terms: Terms, cards: Ints) -> Public:
    """The play after some cards from the first lead."""
    seen = begin(terms)
    for card in cards:
        seen = after_card(seen, card)
    return seen
