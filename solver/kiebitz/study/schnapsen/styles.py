"""Instinct with one habit that it never breaks, against instinct without it. Like instinct, it never peeks."""

from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest
from kiebitz.schnapsen.engine import bits
from kiebitz.schnapsen.engine import state as rules
from kiebitz.schnapsen.engine.public import Public, after_move
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import CLOSE, MARRY, NO_CARD, State
from kiebitz.schnapsen.policy.instinct import (
    Network,
    instinct,
    score_moves,
    usual_options,
)
from kiebitz.schnapsen.policy.selfplay import fresh_deal
from kiebitz.schnapsen.policy.suits import output_of

FREE, LOW_LEADS, KEEPS_COURTS, SHEDS_JACKS, NO_EXCHANGE, NO_CLOSE, CLOSES_BY_COUNT = range(7)
GAIN, MATTERED, FACE_UP = range(3)  # what `play_match` notes of a game


class Style(NamedTuple):
    """A habit. The other fields are those of the closing count; see `thumb`."""

    habit: int
    per_winner: int = 0
    per_trump_out: int = 0
    threshold: int = 0


@hot
def closing_facts(hand: int, unseen: int) -> tuple[int, int, int]:
    """The points in a hand's marriage and winners; how many winners it has; and how many of them are top cards.

    A top card is the highest of its suit that is left. The winners are the top cards and all trumps.
    """
    tops, rest = 0, hand
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        if not unseen & bits.ABOVE[card]:
            tops |= 1 << card
    winners = tops | hand & bits.TRUMPS
    return bits.best_marriage(bits.married(hand)) + bits.points_in(winners), count(winners), count(tops)


@inline
def _counts_up(style: Style, state: State, hand: int, unseen: int) -> bool:
    points, winners, _ = closing_facts(hand, unseen)
    extras = style.per_winner * winners - style.per_trump_out * count(unseen & bits.TRUMPS)
    return state.points + state.pending + points + extras >= style.threshold


@inline
def _habitual_cards(habit: int, state: State, hand: int, within_reach: int, wanted: int) -> int:
    """The cards that the habit allows in place of `wanted`, with the stock left open; 0 if it has no view."""
    if habit == LOW_LEADS and state.led == NO_CARD:
        return hand & bits.CHEAP_CARDS
    if habit == KEEPS_COURTS:
        return hand & ~((within_reach & bits.KINGS) >> 1 | (within_reach & bits.QUEENS) << 1)
    if habit == SHEDS_JACKS:
        takers = 0 if state.led == NO_CARD else bits.BEATERS[state.led]
        return 0 if takers >> wanted & 1 else hand & bits.JACKS & ~bits.TRUMPS & ~takers
    return 0


@hot
def styled_move(network: Network, state: State, public: Public, style: Style, wanted: int) -> int:
    """Instinct's best move among those that the habit allows. `wanted` is its choice without the habit."""
    if not rules.is_drawing(state):
        return wanted
    unseen = state.other | bits.face_down_cards(state.stock)
    options = 0 if style.habit == NO_EXCHANGE else usual_options(state)
    cards = hand = rules.hand_after(state, options)
    may_stay, may_close = True, rules.may_close(state) and style.habit != NO_CLOSE
    if style.habit == CLOSES_BY_COUNT:
        may_close = may_close and _counts_up(style, state, hand, unseen)
        may_stay = not may_close
    elif style.habit < NO_EXCHANGE:
        cards = _habitual_cards(style.habit, state, hand, unseen & ~public.shown, wanted & rules.CARD)
        if wanted & (CLOSE | MARRY) or not cards:
            return wanted
        may_close = False
    order, marriages = score_moves(network, state, public, options), rules.marriageable(state, options)
    best, best_score = 0, -np.inf
    for card in range(20):
        for closing in range(1 - may_stay, 1 + may_close if cards >> card & 1 else 0):
            move = options | card | MARRY * (marriages >> card & 1) | CLOSE * closing
            if network.scores[output_of(move, order)] > best_score:
                best, best_score = move, network.scores[output_of(move, order)]
    return best


@hot
def _play_game(network: Network, memory: Ints, state: State, seat: int, style: Style) -> tuple[int, bool]:
    """The game points of the seat with the habit, and whether it changed any move."""
    public, mattered = Public(int64(0), int64(0)), False
    while not state.result and state.stock != bits.EMPTY_STOCK:
        move = wanted = instinct(network, state, public)
        if state.turn == seat and style.habit != FREE:
            move = styled_move(network, state, public, style, wanted)
        mattered |= move != wanted
        public, state = after_move(public, state, move), rules.play(state, move)
    return value_for(memory, state, seat, int64(0)), mattered


@hot
def play_match(network: Network, memory: Ints, rng: Ints, switches: int, style: Style, games: Ints) -> None:
    """Fill `games[shuffle, seat]`. The gain is what the seat scores with the habit, less what it scores without."""
    free = Style(int64(FREE), int64(0), int64(0), int64(0))
    for shuffle in range(len(games)):
        state, usual = fresh_deal(rng, switches), 0
        for seat in range(2):
            result, mattered = _play_game(network, memory, state, seat, style)
            if seat == 0:
                usual = _play_game(network, memory, state, seat, free)[0] if mattered else result
            game, own = games[shuffle, seat], -usual if seat else usual
            game[GAIN], game[MATTERED] = result - own, mattered
            game[FACE_UP] = bits.face_up_card(state.stock)
