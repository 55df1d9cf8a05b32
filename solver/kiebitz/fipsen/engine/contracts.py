"""What a contract's code says. `game.codes` has the layout."""

from kiebitz.compute.compiled import count, inline
from kiebitz.fipsen.game.codes import ACES, DIAMONDS, DURCH, KIEKER, NUMBER, OPTIONS, RUTEN, SEVENS


@inline
def need_of(code: int) -> int:
    return 5 if code & DURCH else code & NUMBER


@inline
def value_of(code: int) -> int:
    return (code & NUMBER) << count(code & OPTIONS)


@inline
def level_of(code: int) -> int:
    """Its place among 2, 3, 4, Kieker (5) and 5 (6)."""
    return 6 if code & (NUMBER | KIEKER) == 5 else code & NUMBER


@inline
def rank_of(code: int, counting: int) -> int:
    """Its place as a bid. With `counting`, more options outrank fewer."""
    options = count(code & OPTIONS)
    return 4 * level_of(code) + (options if counting else min(options, 1))


@inline
def named(code: int, trump: int) -> int:
    """A contract once trumps are named."""
    return code | RUTEN if trump == DIAMONDS else code


@inline
def holds_fips(cards: int) -> bool:
    return cards & SEVENS == SEVENS and cards & ACES != 0
