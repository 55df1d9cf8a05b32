"""The one loop in which four blind players finish a deal.

A part of `Players` that is None is left out when the loop is compiled, so each kind of table gets a loop of its own.
numba leaves it out only where it is an argument, and hence the helpers take the parts one by one.
"""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, count, hot, inline
from kiebitz.fipsen.beliefs.dealing import others
from kiebitz.fipsen.cardplay.orders import (
    DECLARER,
    PLAYED,
    ROW,
    TRUMP,
    cards_in_reach,
    finish,
    start,
    taken_up,
)
from kiebitz.fipsen.cardplay.searching import Search, choose_card, risks_durch
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.contracts import need_of
from kiebitz.fipsen.engine.public import (
    Public,
    Terms,
    after_card,
    all_shown,
    begin,
    in_doubt,
    offers_durch,
    still_needed,
    tricks_lost,
    with_durch,
)
from kiebitz.fipsen.game.codes import DURCH, FIPS
from kiebitz.fipsen.policy.card_network import claims_the_rest, pick_card, plays_on
from kiebitz.fipsen.policy.tables import TrickTable
from kiebitz.learning.network import Network

NOT_OFFERED = -1


class Players(NamedTuple):
    """What the four card players go by, for one thread. With both a network and a search, its skills decide."""

    network: Network | None
    table: TrickTable  # for discards and trumps, and for what a searching defender believes
    search: Search | None = None
    log: Ints | None = (
        None  # for the last deal's cards in their order, each as (seat from the declarer, card)
    )


class Plays(NamedTuple):
    """How deals were played, an entry for each."""

    cards: Ints  # copies of `Players.log`
    lengths: Ints  # how many cards were played
    durch_wins: Ints  # 1 or 0 wherever a late Durch was on offer, risked or not; else NOT_OFFERED


@inline
def _card(
    network: Network | None, search: Search | None, table: TrickTable, seen: Public, hand: int, discards: int
) -> int:
    if search is not None and search.skills[seen.turn]:
        return choose_card(seen, hand, discards, table, search)
    return -1 if network is None else pick_card(network, seen, hand, discards)


@inline
def _plays_on(network: Network | None, search: Search | None, seen: Public, hand: int, discards: int) -> bool:
    if search is not None and search.skills[0]:
        return risks_durch(seen, hand, discards, search)
    return False if network is None else plays_on(network, seen, hand, discards)


@inline
def _claims(search: Search | None, log: Ints | None, seen: Public, hand: int, discards: int) -> bool:
    """The network never gives away a sure trick, so it need not play those that nobody notes."""
    return search is None and log is None and claims_the_rest(seen, hand, discards)


@inline
def _note(log: Ints | None, seen: Public, card: int) -> None:
    if log is not None:
        played = count(all_shown(seen))
        log[played, 0], log[played, 1] = seen.turn, card


@inline
def _seed(search: Search | None) -> int:
    return 0 if search is None else search.state[0]


@inline
def _reseed(search: Search | None, seed: int) -> None:
    if search is not None:
        search.state[0] = seed


@inline
def _seat(search: Search | None, skills: Ints, declarer: int) -> None:
    if search is not None:
        for place in range(4):
            search.skills[place] = skills[declarer + place & 3]


@hot
def play_out(players: Players, seen: Public, hands: Hands, discards: int, outcome: Ints) -> Public:
    """Finish the deal from `seen`, and return where play stopped. `hands` are as play began."""
    (network, table, search, log), bid = players, need_of(seen.terms.code)
    while True:
        seat = seen.turn
        hand = hands[seat] & ~seen.shown[seat]
        if not in_doubt(seen):
            if not (offers_durch(seen) and _plays_on(network, search, seen, hand, discards)):
                finish(outcome, seen.taken >= bid, seen.terms.code, still_needed(seen) <= 0)
                return seen
            seen = with_durch(seen)
        if _claims(search, log, seen, hand, discards):
            finish(outcome, True, seen.terms.code | DURCH * (tricks_lost(seen) == 0), True)
            return seen
        card = _card(network, search, table, seen, hand, 0 if seat else discards)
        _note(log, seen, card)
        seen = after_card(seen, card)


@hot
def play_order(players: Players, pack: Ints, order: Ints, offset: int, said: int, outcome: Ints) -> None:
    hands = start(pack, order, offset, players.table, outcome)
    if outcome[PLAYED] != FIPS:
        seen = begin(Terms(outcome[PLAYED], outcome[TRUMP], offset, said))
        play_out(players, seen, hands, cards_in_reach(pack, order) & ~hands[0], outcome)


@hot
def play_orders(
    players: Players, packs: Ints, orders: Ints, offsets: Ints, said: Ints, skills: Ints, outcomes: Ints
) -> None:
    """Like `play_open`. Each order has its entry in `said` and its row of `skills`, by seat.

    All orders on one pack share their random numbers.
    """
    seed = _seed(players.search)
    for index in range(len(orders)):
        order = orders[index]
        _reseed(players.search, seed + order[ROW])
        _seat(players.search, skills[index], order[DECLARER])
        play_order(players, packs[order[ROW]], order, offsets[order[DECLARER]], said[index], outcomes[index])


@hot
def play_noting(
    players: Players,
    packs: Ints,
    orders: Ints,
    offsets: Ints,
    said: Ints,
    skills: Ints,
    outcomes: Ints,
    plays: Plays,
    spare: Ints,
) -> None:
    """Like `play_orders`, for players with a log. A Durch that is declined is played on the side, into `spare`."""
    seed, log = _seed(players.search), players.log
    assert log is not None
    for index in range(len(orders)):
        order, outcome = orders[index], outcomes[index]
        pack, offset = packs[order[ROW]], offsets[order[DECLARER]]
        hands = start(pack, order, offset, players.table, outcome)
        code, discards = outcome[PLAYED], cards_in_reach(pack, order) & ~hands[0]
        if code == FIPS:
            continue
        _reseed(players.search, seed + order[ROW])
        _seat(players.search, skills[index], order[DECLARER])
        end = play_out(
            players, begin(Terms(code, outcome[TRUMP], offset, said[index])), hands, discards, outcome
        )
        plays.lengths[index] = count(all_shown(end))
        for card in range(plays.lengths[index]):
            plays.cards[index, card, 0], plays.cards[index, card, 1] = log[card, 0], log[card, 1]
        if offers_durch(end):
            end = play_out(players, with_durch(end), hands, discards, spare)
        plays.durch_wins[index] = NOT_OFFERED if end.terms.code == code else int(end.taken == 5)


@hot
def resume(players: Players, packs: Ints, declarer: int, seen: Public, outcomes: Ints) -> None:
    """Like `resume_open`."""
    seed = _seed(players.search)
    for row in range(len(packs)):
        pack = packs[row]
        _reseed(players.search, seed + row)
        hands = (pack[declarer], *others(pack, declarer))
        play_out(players, seen, hands, taken_up(pack, seen.terms.code), outcomes[row])
