"""Random shares and random cards. `state` is that of `random_below`."""

from kiebitz.compute.compiled import Ints, inline, random_below, random_member
from kiebitz.fipsen.game.codes import PACK, SKAT, SPARE

_GRAIN = 2**19


@inline
def random_share(state: Ints) -> float:
    """A uniform number between 0 and 1."""
    return (random_below(state, _GRAIN) + 0.5) / _GRAIN


@inline
def random_cards(state: Ints, cards: int, number: int) -> int:
    """So many of `cards`."""
    drawn = 0
    for _ in range(number):
        drawn |= 1 << random_member(state, cards & ~drawn)
    return drawn


@inline
def shuffle(state: Ints, pack: Ints) -> None:
    rest = PACK
    for pile in range(SPARE):
        pack[pile] = random_cards(state, rest, 2 if pile == SKAT else 5)
        rest ^= pack[pile]
    pack[SPARE] = rest
