"""Kernels for ranges: what a declarer may have kept, how well hands fit the cards played, and drawing worlds."""

import math
from typing import NamedTuple

from kiebitz.compute.compiled import Floats, Ints, count, hot, inline, lowest
from kiebitz.fipsen.engine.chance import random_cards, random_share
from kiebitz.fipsen.engine.contracts import holds_fips
from kiebitz.fipsen.engine.public import Public, Terms, after_card, begin, offers_durch, with_durch
from kiebitz.fipsen.engine.search import playable
from kiebitz.fipsen.game.codes import COURTS, KIEKER, PACK, SKAT, SPARE
from kiebitz.fipsen.policy import card_network as cards
from kiebitz.fipsen.policy.declaring import declare, hand_number, honour
from kiebitz.fipsen.policy.tables import TrickTable
from kiebitz.learning.network import UNIT, Network

# People are not the network. Its choice of a card is softened, and some cards are taken to be played at random.
_TEMPERATURE, _AT_RANDOM = 0.04 * UNIT, 0.05
_UNUSUAL = 0.2  # how much less likely another of several equal cards is than the usual one
_ODD_DURCH = 0.1


class Range(NamedTuple):
    """The five cards that one seat may have begun the play with, what it put away, and a weight for each pair."""

    hands: Ints
    asides: Ints
    weights: Floats


@inline
def _picked(places: int, pool: int) -> int:
    """The cards of `pool` at some places, counted from its lowest."""
    picked = 0
    while places:
        picked |= (pool & -pool) * (places & 1)
        pool &= pool - 1
        places >>= 1
    return picked


@inline
def _next_places(places: int) -> int:
    """The next higher number with as many bits set (Gosper's trick). After 0 there is none."""
    if not places:
        return PACK + 1
    carried = places + (places & -places)
    return carried | (places ^ carried) >> 2 + lowest(places)


@inline
def _dealt_weight(held: int, dealt: Floats) -> float:
    """The summed weight of all dealt hands among some cards."""
    total, places = 0.0, 31
    while places < 1 << count(held):
        total += dealt[hand_number(_picked(places, held))]
        places = _next_places(places)
    return total


@hot
def list_keeps(
    terms: Terms,
    codes: Ints,
    shown: int,
    free: int,
    size: int,
    share: float,
    dealt: Floats,
    table: TrickTable,
    state: Ints,
    found: Range,
) -> int:
    """List what a declarer who goes by the table may have kept, and return how many entries that takes.

    He held `shown` and `size` of the `free` cards before discarding, and chose between the two `codes`. `dealt`
    weights the hands that he may have been dealt. Only a random `share` of the holdings is tried.
    """
    places, filled = (1 << size) - 1, 0
    while places < 1 << count(free) and filled < len(found.hands):
        held, places = shown | _picked(places, free), _next_places(places)
        if holds_fips(held) or (share < 1 and random_share(state) > share):
            continue
        code, suits = honour(held, codes[0], codes[1], terms.offset, table)
        kept, trump = declare(held, code, suits, terms.offset, table)
        if trump == terms.trump and kept & shown == shown:
            found.hands[filled], found.asides[filled] = kept, held ^ kept
            found.weights[filled] = _dealt_weight(held & ~COURTS if code & KIEKER else held, dealt) / share
            filled += 1
    return filled


@hot
def put_away_at_random(free: int, size: int, state: Ints, found: Range) -> None:
    for row in range(len(found.hands)):
        found.asides[row] = random_cards(state, free & ~found.hands[row], size)


@inline
def _card_chance(network: Network, seen: Public, hand: int, aside: int, card: int) -> float:
    unseen = cards.unseen_by(seen, hand, aside)
    moves = cards.moves_of(seen, hand, unseen)
    sound, move = cards.sound_moves(seen, hand, unseen, moves), cards.move_for(moves, card)
    chance = float(sound >> move & 1)
    if chance and count(sound) > 1:
        slots, total = cards.slots_of(seen, hand, unseen), 0.0
        cards.think(network, cards.look(network, seen, hand, unseen, slots), cards.stack_of(seen))
        own = float(network.scores[cards.output_of(seen, moves, slots, move)])
        while sound:
            total += math.exp(
                (network.scores[cards.output_of(seen, moves, slots, lowest(sound))] - own) / _TEMPERATURE
            )
            sound &= sound - 1
        chance /= total
    if cards.card_for(seen, hand, unseen, move) != card:
        chance *= _UNUSUAL
    return (1 - _AT_RANDOM) * chance + _AT_RANDOM / count(playable(hand, seen.trick.led))


@hot
def read_cards(network: Network, terms: Terms, played: Ints, seat: int, found: Range) -> None:
    """Weight a range by the chance of its seat's cards among those `played`. `terms` lack any late Durch."""
    for row in range(len(found.hands)):
        seen, hand, aside = begin(terms), found.hands[row], found.asides[row]
        for card in played:
            if offers_durch(seen):
                if seat == 0 and not cards.plays_on(network, seen, hand, aside):
                    found.weights[row] *= _ODD_DURCH
                seen = with_durch(seen)
            if seen.turn == seat:
                found.weights[row] *= _card_chance(network, seen, hand, aside, card)
                hand ^= 1 << card
            seen = after_card(seen, card)


@inline
def _drawn_row(sums: Floats, state: Ints) -> int:
    """A row in proportion to its weight, from the running sums of the weights."""
    mark, first, size = (random_share(state) + (random_share(state) - 0.5) / 2**19) * sums[-1], 0, len(sums)
    while size > 1:
        half = size >> 1
        first += half * (sums[first + half - 1] <= mark)
        size -= half
    return first


@hot
def draw_packs(
    known: Ints, seats: Ints, first: Range, second: Range, third: Floats, tries: int, state: Ints, packs: Ints
) -> bool:
    """Fill `packs` with completions of `known`, in proportion to the product of three `seats`' weights.

    Two hands are drawn from their ranges, whose weights are running sums. The last is dealt from the other
    cards, and accepted with the chance `third[hand number]`. Returns whether so many `tries` were enough.
    """
    free = PACK & ~(known[0] | known[1] | known[2] | known[3] | known[SKAT] | known[SPARE])
    filled = 0
    for _ in range(tries):
        one, two = _drawn_row(first.weights, state), _drawn_row(second.weights, state)
        taken = first.hands[one] | first.asides[one]
        if taken & second.hands[two]:
            continue
        rest = free & ~(taken | second.hands[two])
        last = known[seats[2]] | random_cards(state, rest, 5 - count(known[seats[2]]))
        if random_share(state) >= third[hand_number(last)]:
            continue
        pack, aside = packs[filled], known[SKAT] | known[SPARE] | first.asides[one]
        for seat in range(4):
            pack[seat] = known[seat]
        pack[seats[0]], pack[seats[1]], pack[seats[2]] = first.hands[one], second.hands[two], last
        pack[SKAT] = random_cards(state, aside if aside else rest & ~last, 2)
        pack[SPARE] = PACK ^ (pack[0] | pack[1] | pack[2] | pack[3] | pack[SKAT])
        filled += 1
        if filled == len(packs):
            return True
    return False
