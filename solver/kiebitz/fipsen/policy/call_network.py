"""The networks that bid: one that learned among its like, and the response to a table of given bidders.

A bidder is given a `Calls` and his own five cards, so he cannot peek. He makes a *choice*: a usual contract by
its column in the score table, a pass or a hold; or, once he has won the auction, a way to play. The network's
score for a choice is his expected score less the mean of the others', up to a constant.
"""

import math

from kiebitz.compute.compiled import Floats, Ints, count, hot, inline, lowest
from kiebitz.fipsen.engine.bounds import holding
from kiebitz.fipsen.engine.calls import (
    FIRSTS,
    HOLD,
    PASS,
    PASSES,
    STAYS,
    Calls,
    commitment,
    lead_offset,
    said_by,
    standing_rank,
)
from kiebitz.fipsen.engine.contracts import level_of, rank_of, value_of
from kiebitz.fipsen.game.codes import COURTS, DURCH, HAND, KIEKER, NUMBER, RUTEN
from kiebitz.fipsen.policy.bidding import CODES, GAMBLE, Worth
from kiebitz.fipsen.policy.declaring import hand_number
from kiebitz.fipsen.policy.networks import (
    CALL_GRIDS,
    CALL_SHAPE,
    COLUMNS,
    HAND_GAME,
    HAND_RUTEN,
    HOLDING,
    PASSING,
    RESPONSE_SHAPE,
    WITH_SKAT,
    Book,
    first_rows,
)
from kiebitz.learning.network import UNIT, Network
from kiebitz.learning.vectors import evaluator

_WORTH, _SUIT, _SEAT, _STANDING, _BOUND, _STAY, _PASSED, _FIRST, _TABLE = first_rows(CALL_GRIDS)
POINTS = 4  # what a score of 1 is worth
TEMPERATURE = 0.05  # a choice that scores so many points less is made e times less often
_HOPELESS = -12.0  # no sacrifice is worth this open-card score, and the network is not asked about it
_BLIND_GAIN = (
    0.3  # what blind defenders and weak hands may add to an open-card score, for each point at stake
)

evaluate, _evaluate_response = evaluator(CALL_SHAPE), evaluator(RESPONSE_SHAPE)


@inline
def seat_to_choose(calls: Calls) -> int:
    return calls.turn if calls.later < 4 else calls.holder


@inline
def entry(book: Book, calls: Calls, hand: int) -> tuple[int, int]:
    """Where the book's scores have the worth of a hand, for the seat that is due."""
    return book.classes[hand_number(hand)], lead_offset(calls.house, seat_to_choose(calls))


@inline
def call_of(choice: int) -> int:
    return PASS if choice == PASSING else HOLD if choice == HOLDING else CODES[choice]


@inline
def contracts_of(calls: Calls, way: int) -> tuple[int, int]:
    """What the winner may play in one way: with a long suit as trumps, and with diamonds. Either may be 0."""
    options = 0 if way == WITH_SKAT else HAND
    return commitment(calls, options) * (way != HAND_RUTEN), commitment(calls, options | RUTEN) * (
        way != HAND_GAME
    )


@inline
def contract_worth(worth: Worth, code: int) -> float:
    """An announced Durch is played like a 5."""
    first = 16 if code & KIEKER else 12 if code & DURCH else 4 * (code & NUMBER) - 8
    column = first + 2 * (code & HAND != 0) + (code & RUTEN != 0)
    return worth[column] * value_of(code) / value_of(CODES[column]) if code else -math.inf


@inline
def ways_of(calls: Calls, worth: Worth) -> tuple[int, int]:
    """The set of the winner's ways that are not hopeless, and the way that the worth favours."""
    menu, best, favourite = 0, -math.inf, 0
    for way in range(WITH_SKAT, HAND_RUTEN + 1):
        plain, ruten = contracts_of(calls, way)
        score = max(contract_worth(worth, plain), contract_worth(worth, ruten))
        menu |= (score > _HOPELESS) << way
        if score > best:
            best, favourite = score, way
    return menu, favourite


@inline
def _menu(calls: Calls, hand: int, worth: Worth, least: float, slack: float) -> int:
    """The legal choices, without calls that score `least` or worse even with some `slack` for each point at stake."""
    if calls.later == 4:
        menu, favourite = ways_of(calls, worth)
        return menu | 1 << favourite
    menu, standing = 1 << PASSING, standing_rank(calls)
    for column in range(COLUMNS - 2 * (hand & COURTS != 0)):
        code = CODES[column]
        rank = rank_of(code, calls.house.counting)
        with_hand = column if code & KIEKER else column | 2
        best = max(worth[column], worth[column | 1], worth[with_hand], worth[with_hand | 1])
        if best + slack * value_of(code) > least:
            menu |= (rank > standing) << column
            holds = calls.turn == calls.earlier and rank >= standing and level_of(code) == level_of(calls.bid)
            menu |= holds << HOLDING
    return menu


@hot
def menu_of(calls: Calls, hand: int, worth: Worth) -> int:
    """The set of the choices that are legal and not hopeless. It is never empty."""
    return _menu(calls, hand, worth, _HOPELESS, 0.0)


@hot
def sound_menu(calls: Calls, hand: int, worth: Worth) -> int:
    """The same without the gambles, as far as the table can tell them."""
    return _menu(calls, hand, worth, GAMBLE, _BLIND_GAIN)


@hot
def look(network: Network, calls: Calls, hand: int, worth: Worth) -> int:
    """Fill the network's inputs, and return their number."""
    inputs, seat, house, used = network.inputs, seat_to_choose(calls), calls.house, 4
    first = second = third = 0
    for suit in range(3):
        key = count(holding(hand, suit)) << 8 | holding(hand, suit)
        first, second, third = max(first, key), max(second, min(first, key)), max(third, min(second, key))
    inputs[0] = _SUIT + (first & 255)
    inputs[1] = _SUIT + 256 + (second & 255)
    inputs[2] = _SUIT + 512 + (third & 255)
    inputs[3] = _SEAT + ((house.declarer_leads * 2 + house.counting) * 4 + seat) * 2 + (hand >> 24)
    for column in range(COLUMNS):
        step = min(int(6 * (worth[column] / value_of(CODES[column]) + 2)), 24)
        inputs[used] = _WORTH + 25 * column + step
        used += step > 0
    if calls.bid:
        inputs[used] = (
            _STANDING + (house.counting * 5 + level_of(calls.bid) - 2) * 8 + (calls.bid // HAND & 7)
        )
        inputs[used + 1] = _BOUND + calls.spoken // HAND
        used += 2
    for other in range(4):
        stay, passed, ruten, level = said_by(calls.said, other)
        who = 0 if other == seat else 1 if other == calls.holder else 2
        inputs[used] = _PASSED + PASSES * other + passed
        used += passed != 0
        inputs[used] = _STAY + (who * 4 + other) * STAYS + stay
        inputs[used + 1] = _FIRST + (who * 2 + ruten) * FIRSTS + level
        used += 2 * (stay != 0)
    return used


@inline
def stack_of(calls: Calls) -> int:
    """For each seat: opening, answering as the later seat, as the earlier seat, and having won."""
    stage = 3 if calls.later == 4 else 0 if calls.bid == 0 else 1 + (calls.turn == calls.earlier)
    return 4 * seat_to_choose(calls) + stage


@hot
def think(network: Network, calls: Calls, hand: int, worth: Worth) -> int:
    """Fill the network's scores. Returns the number of its inputs."""
    used = look(network, calls, hand, worth)
    evaluate(network, used, stack_of(calls))
    return used


@hot
def respond(network: Network, kinds: Ints, calls: Calls, hand: int, worth: Worth) -> int:
    """`think` for the response, which also sees the `kinds` of the other seats' bidders."""
    used, seat = look(network, calls, hand, worth), seat_to_choose(calls)
    for other in range(4):
        if other != seat:
            network.inputs[used] = _TABLE + 8 * other + kinds[other]
            used += 1
    if calls.bid and calls.holder != seat:
        network.inputs[used] = _TABLE + 8 * 4 + kinds[calls.holder]
        used += 1
    _evaluate_response(network, used, stack_of(calls))
    return used


@inline
def points(network: Network, choice: int) -> float:
    return network.scores[choice] * (POINTS / UNIT)


@inline
def top_points(network: Network, menu: int) -> float:
    top = -math.inf
    while menu:
        top = max(top, points(network, lowest(menu)))
        menu &= menu - 1
    return top


@inline
def _appeal(network: Network, choice: int, top: float, temperature: float) -> float:
    behind = (top - points(network, choice)) / temperature
    return math.exp(-behind) if behind < 12 else 0.0


@inline
def _total_appeal(network: Network, menu: int, top: float, temperature: float) -> float:
    total = 0.0
    while menu:
        total += _appeal(network, lowest(menu), top, temperature)
        menu &= menu - 1
    return total


@hot
def drawn_choice(network: Network, menu: int, temperature: float, share: float) -> int:
    """The choice at a uniform `share` of the softmax of the scores."""
    top = top_points(network, menu)
    left = share * _total_appeal(network, menu, top, temperature)
    while count(menu) > 1:
        left -= _appeal(network, lowest(menu), top, temperature)
        if left < 0:
            break
        menu &= menu - 1
    return lowest(menu)


@hot
def chances_of(
    network: Network,
    book: Book,
    calls: Calls,
    choice: int,
    hands: Ints,
    temperatures: Floats,
    chances: Floats,
) -> None:
    """`chances[hand, temperature]`: how often the network makes one choice."""
    for row in range(len(hands)):
        worth = book.scores[entry(book, calls, hands[row])]
        menu = menu_of(calls, hands[row], worth)
        if menu >> choice & 1:
            think(network, calls, hands[row], worth)
            top = top_points(network, menu)
            for n in range(len(temperatures)):
                total = _total_appeal(network, menu, top, temperatures[n])
                chances[row, n] = _appeal(network, choice, top, temperatures[n]) / total
