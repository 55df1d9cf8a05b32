"""Contracts played with all cards face up."""

from kiebitz.compute.compiled import Ints, hot, inner, int64
from kiebitz.fipsen.beliefs.dealing import others
from kiebitz.fipsen.cardplay.orders import DECLARER, PLAYED, ROW, TRUMP, finish, start
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.contracts import need_of
from kiebitz.fipsen.engine.public import Public, all_shown
from kiebitz.fipsen.engine.search import makes
from kiebitz.fipsen.game.codes import DURCH, FIPS
from kiebitz.fipsen.policy.tables import TrickTable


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
