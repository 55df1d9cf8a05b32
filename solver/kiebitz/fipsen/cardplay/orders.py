"""What is to be played on a dealt pack, and what came of it.

A pack is a row of six masks: seats 1 to 4, the skat and the spare cards. An order says what to play on which
pack, and an outcome what came of it; the constants below name their columns.
"""

from kiebitz.compute.compiled import Ints, highest, hot, inline
from kiebitz.fipsen.beliefs.dealing import others
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.contracts import holds_fips, named, value_of
from kiebitz.fipsen.game.codes import ACES, FIPS, FIPS_SCORE, HAND, KIEKER, SEVENS, SKAT, SPARE
from kiebitz.fipsen.policy.declaring import declare, honour
from kiebitz.fipsen.policy.tables import TrickTable

# An order: the pack's row, the declarer (0 to 3), the contract, the suits he may name, and the cards he must
# keep (0 to let him choose).
ROW, DECLARER, CODE, SUITS, KEEP = range(5)
# An outcome: the contract as played (or FIPS), trumps, the five cards kept, whether the bid was made (also
# when a late Durch then failed), and the score.
PLAYED, TRUMP, KEPT, MADE, SCORE = range(5)


@inline
def taken_up(pack: Ints, code: int) -> int:
    """The cards that a contract lets the declarer take up."""
    return (0 if code & HAND else pack[SKAT]) | (pack[SPARE] if code & KIEKER else 0)


@inline
def cards_in_reach(pack: Ints, order: Ints) -> int:
    return pack[order[DECLARER]] | taken_up(pack, order[CODE])


@hot
def start(pack: Ints, order: Ints, offset: int, table: TrickTable, outcome: Ints) -> Hands:
    """Take the skat, discard and name trumps, noting it in `outcome`. A Siebener Fips completes it."""
    cards, declarer = order[KEEP] if order[KEEP] else cards_in_reach(pack, order), order[DECLARER]
    if holds_fips(cards):
        kept = SEVENS | 1 << highest(cards & ACES)
        outcome[PLAYED], outcome[TRUMP], outcome[MADE], outcome[SCORE] = FIPS, -1, 1, FIPS_SCORE
    else:
        kept, trump = declare(cards, order[CODE], order[SUITS], offset, table)
        outcome[PLAYED], outcome[TRUMP] = named(order[CODE], trump), trump
    outcome[KEPT] = kept
    return (kept, *others(pack, declarer))


@inline
def finish(outcome: Ints, made: bool, code: int, won: bool) -> None:
    """Note whether the bid was `made`, and whether the final contract, late Durch included, was `won`."""
    outcome[PLAYED], outcome[MADE] = code, made
    outcome[SCORE] = value_of(code) * (1 if won else -2)


@hot
def honour_all(packs: Ints, declarer: int, codes: Ints, offset: int, table: TrickTable, chosen: Ints) -> None:
    """Fill `chosen` with what the declarer of each pack makes of a plain contract and a Ruten; see `honour`."""
    for row in range(len(packs)):
        cards = packs[row, declarer] | taken_up(packs[row], codes[0])
        chosen[row, 0], chosen[row, 1] = honour(cards, codes[0], codes[1], offset, table)
