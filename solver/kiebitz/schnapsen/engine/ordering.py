"""Which card the search tries first while the stock is open. This affects speed only.

The weights were fitted by coordinate descent on the node count of random deals. A ranking is the five scores
of a hand, each with its card in the low five bits.
"""

from kiebitz.compute.compiled import Ints, inline
from kiebitz.schnapsen.engine.bits import ABOVE, BEATERS, CARD_POINTS, TRUMPS, five_cards, married, stock_size
from kiebitz.schnapsen.engine.transpositions import LEAD_HISTORY, REPLY_HISTORY

Ranking = tuple[int, int, int, int, int]
FIRST = 1 << 30  # above every score


@inline
def lead_history(stock: int, card: int) -> int:
    return LEAD_HISTORY + stock_size(stock) // 2 * 20 + card


@inline
def reply_history(stock: int, led: int, reply: int) -> int:
    return REPLY_HISTORY + (stock_size(stock) // 2 * 20 + led) * 20 + reply


@inline
def _lead_score(memory: Ints, card: int, hand: int, other: int, stock: int, favourite: int) -> int:
    is_trump = TRUMPS >> card & 1
    if other & BEATERS[card]:
        score = -CARD_POINTS[card] - 10 * (other & ABOVE[card] != 0) - 10 * is_trump
    else:
        score = 5 - 2 * is_trump
    to_be_married = married(hand | 1 << (stock & 31)) | married(hand | 1 << (stock >> 5 & 31))
    score += 50 * (married(hand) >> card & 1) - 10 * (to_be_married >> card & 1) + 50 * (card == favourite)
    return (score + (27 * memory[lead_history(stock, card)] >> 8)) << 5 | card


@inline
def _reply_score(memory: Ints, card: int, hand: int, led: int, stock: int) -> int:
    is_trump = TRUMPS >> card & 1
    if BEATERS[led] >> card & 1:
        couples = married(hand | 1 << (stock & 31))
        score = CARD_POINTS[card] + CARD_POINTS[led] - 10 - 8 * is_trump
        score += 8 * (couples != 0) - 29 * (couples >> card & 1)
    else:
        couples = married(hand | 1 << (stock >> 5 & 31))
        score = -(3 * CARD_POINTS[card] >> 1) - 13 * is_trump - 12 * (couples >> card & 1)
    return (score + (18 * memory[reply_history(stock, led, card)] >> 8)) << 5 | card


@inline
def rank_leads(memory: Ints, hand: int, other: int, stock: int, favourite: int) -> Ranking:
    a, b, c, d, e = five_cards(hand)
    return (
        _lead_score(memory, a, hand, other, stock, favourite),
        _lead_score(memory, b, hand, other, stock, favourite),
        _lead_score(memory, c, hand, other, stock, favourite),
        _lead_score(memory, d, hand, other, stock, favourite),
        _lead_score(memory, e, hand, other, stock, favourite),
    )


@inline
def rank_replies(memory: Ints, hand: int, led: int, stock: int) -> Ranking:
    a, b, c, d, e = five_cards(hand)
    return (
        _reply_score(memory, a, hand, led, stock),
        _reply_score(memory, b, hand, led, stock),
        _reply_score(memory, c, hand, led, stock),
        _reply_score(memory, d, hand, led, stock),
        _reply_score(memory, e, hand, led, stock),
    )


@inline
def next_best(ranking: Ranking, previous: int) -> int:
    """The highest score below `previous`."""
    best = -FIRST
    for place in range(5):
        best = max(best, ranking[place] if ranking[place] < previous else -FIRST)
    return best
