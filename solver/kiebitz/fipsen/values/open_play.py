"""Playing contracts on dealt packs, with open cards. `blind_play` and `network_play` take the same orders.

A pack is a row of six masks: seats 1 to 4, the skat and the spare cards. An order says what to play on which
pack, and an outcome what came of it; the constants below name their columns.
"""

from kiebitz.compute.compiled import Ints, highest, hot, inline, inner, int64
from kiebitz.fipsen.beliefs.dealing import others
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.contracts import holds_fips, named, need_of, value_of
from kiebitz.fipsen.engine.public import Public, all_shown
from kiebitz.fipsen.engine.search import makes
from kiebitz.fipsen.game.codes import ACES, DURCH, FIPS, FIPS_SCORE, HAND, KIEKER, SEVENS, SKAT, SPARE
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


@inner
def finish_open(hands: Hands, leader: int, table: int, taken: int, outcome: Ints, nodes: Ints) -> None:
    """Complete `outcome` with open cards, `taken` tricks in. Durch is added exactly when it succeeds."""
    code, trump = outcome[PLAYED], outcome[TRUMP]
    made = makes(hands, trump, leader, table, need_of(code) - taken, nodes)
    if made and not code & DURCH and makes(hands, trump, leader, table, 5 - taken, nodes):
        code |= DURCH
    finish(outcome, made, code, made)


@hot
def play_open(
    packs: Ints, orders: Ints, offsets: Ints, table: TrickTable, outcomes: Ints, nodes: Ints
) -> None:
    """Fill `outcomes` for play with open cards. `offsets` are the lead offsets of the four declarers.

    The discard and trumps are still chosen unseen.
    """
    for index in range(len(orders)):
        order, outcome = orders[index], outcomes[index]
        offset = offsets[order[DECLARER]]
        hands = start(packs[order[ROW]], order, offset, table, outcome)
        if outcome[PLAYED] != FIPS:
            finish_open(hands, offset, int64(0), int64(0), outcome, nodes)


@hot
def resume_open(packs: Ints, declarer: int, seen: Public, outcomes: Ints, nodes: Ints) -> None:
    """Finish each pack's play from `seen` with open cards. A pack holds the hands as play began."""
    live = ~all_shown(seen) | seen.trick.cards
    for row in range(len(packs)):
        left, across, right = others(packs[row], declarer)
        hands = packs[row, declarer] & live, left & live, across & live, right & live
        outcomes[row, PLAYED], outcomes[row, TRUMP] = seen.terms.code, seen.terms.trump
        finish_open(hands, seen.trick.leader, seen.trick.cards, seen.taken, outcomes[row], nodes)


@hot
def honour_all(packs: Ints, declarer: int, codes: Ints, offset: int, table: TrickTable, chosen: Ints) -> None:
    """Fill `chosen` with what the declarer of each pack makes of a plain contract and a Ruten; see `honour`."""
    for row in range(len(packs)):
        cards = packs[row, declarer] | taken_up(packs[row], codes[0])
        chosen[row, 0], chosen[row, 1] = honour(cards, codes[0], codes[1], offset, table)
