"""Inference from the play: what one seat's moves say about its hand.

Each hand that the seat may hold has a weight. A move multiplies it by the chance that the network makes that
move with that hand, and a draw spreads it evenly over the cards that may be drawn. Only what both players saw
goes in, so a deal's chance is the product of its two hands' weights, if they share no card.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, count, hot, inline, int64, lowest
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK, TRUMP_JACK, face_up_card, stock_size
from kiebitz.schnapsen.engine.encoding import encode_moves, encode_rules, mask_of
from kiebitz.schnapsen.engine.public import Public, after_move, packed_needs
from kiebitz.schnapsen.engine.state import (
    CARD,
    CLOSE,
    EXCHANGE,
    MARRY,
    NO_CARD,
    State,
    hand_after,
    load,
    marriageable,
    play,
    playable,
)
from kiebitz.schnapsen.game.history import Event, History, open_moves
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.policy.network import MOVE, ODDS, Policy, policy_of, total_odds, weigh_moves
from kiebitz.schnapsen.policy.weights import Model, shipped_model

_ALL_CARDS = (1 << len(PACK)) - 1
_HANDS = math.comb(len(PACK), HAND_SIZE)
_BINOMIALS = np.array(
    [[math.comb(card, size) for card in range(len(PACK))] for size in range(1, HAND_SIZE + 1)]
)


class Range(NamedTuple):
    """Hands as bit masks, in rising order, and their weights."""

    hands: Ints
    weights: Floats

    def weights_of(self, hands: Ints) -> Floats:
        """0 for a hand that is not in the range."""
        places = np.minimum(np.searchsorted(self.hands, hands), len(self.hands) - 1)
        return np.where(self.hands[places] == hands, self.weights[places], 0.0)


class AssumedPlay(NamedTuple):
    """Whose play is assumed. Every legal move has a chance of at least `floor`."""

    model: Model
    floor: float = 0.0


def human_play() -> AssumedPlay:
    """People are not the network: they mix more widely, and no move of theirs rules a legal hand out."""
    return AssumedPlay(shipped_model()._replace(temperature=0.1), floor=0.002)


class Step(NamedTuple):
    """One move of the seat, at `place` in the history, for each hand that could have made it."""

    place: int
    event: Event
    before: Range
    chances: Floats
    favourites: Ints  # the move that the network likes best


@inline
def seated(state: State, hand: int, hidden: int) -> State:
    """The state with this hand for the mover. A view does not tell where the other hidden cards are."""
    other, stock = hidden & ~hand, EMPTY_STOCK << 5 | face_up_card(state.stock)
    for _ in range(stock_size(state.stock) - 1):
        stock = stock << 5 | lowest(other)
    return State(hand, other, stock, *state[3:])


@hot
def _judge_move(
    policy: Policy,
    state: State,
    public: Public,
    hidden: int,
    move: int,
    hands: Ints,
    chances: Floats,
    liked: Ints,
) -> None:
    """The policy's chance of `move` with each hand, -1 where it is illegal, and the move that it likes best."""
    for row in range(len(hands)):
        own, chances[row] = seated(state, hands[row], hidden), -1
        if move & EXCHANGE and not own.hand & TRUMP_JACK:
            continue
        if not (marriageable(own, move) if move & MARRY else playable(own, move)) >> (move & CARD) & 1:
            continue
        choices, odds, favourite = weigh_moves(policy, own, public), 0, 0
        for n in range(choices):
            odds += policy.table[ODDS, n] * (policy.table[MOVE, n] == move)
            favourite = n if policy.table[ODDS, n] > policy.table[ODDS, favourite] else favourite
        chances[row], liked[row] = odds / total_odds(policy, choices), policy.table[MOVE, favourite]


@hot
def _advance(state: State, public: Public, hidden: int, move: int, size: int) -> tuple[State, Public, int]:
    """What both players know after a move from a hand of `size` cards. Any hand that allows the move will do."""
    shown = after_move(
        Public(int64(0), int64(0), int64(0)), seated(state, hidden, int64(_ALL_CARDS)), move
    ).shown
    hand = (shown | 1 << (move & CARD) | TRUMP_JACK * (move & EXCHANGE != 0)) & hidden
    while count(hand) < size:
        hand |= 1 << lowest(hidden & ~hand)
    own = seated(state, hand, hidden)
    left = (hidden & ~hand | hand_after(own, move)) & ~(1 << (move & CARD))
    return play(own, move), after_move(public, own, move), left


@inline
def _rank(hand: int) -> int:
    """The place of five cards among all such hands in rising order."""
    rank = 0
    for size in range(HAND_SIZE):
        rank, hand = rank + _BINOMIALS[size, lowest(hand)], hand & hand - 1
    return rank


@hot
def _add_draws(hands: Ints, weights: Floats, pool: int, drawn: Ints, totals: Floats) -> None:
    for row in range(len(hands)):
        cards = pool & ~hands[row]
        while cards:
            hand = hands[row] | cards & -cards
            drawn[_rank(hand)] = hand
            totals[_rank(hand)] += weights[row]
            cards &= cards - 1


def _after_draw(held: Range, pool: int) -> Range:
    hands, weights = np.zeros(_HANDS, dtype=np.int64), np.zeros(_HANDS)
    _add_draws(*held, pool, hands, weights)
    possible = np.flatnonzero(hands)
    return Range(hands[possible], weights[possible])


@hot
def _list_hands(pool: int, size: int, hands: Ints) -> None:
    hand = 0
    for row in range(len(hands)):
        # The next subset of the pool with that many cards: carry the lowest run up, and refill from below.
        hand = (hand | ~pool) + (hand & -hand) & pool
        while count(hand) < size:
            hand |= 1 << lowest(pool & ~hand)
        hands[row] = hand


def even_range(pool: int, size: int, known: int = 0) -> Range:
    """Every hand of `size` cards from `pool` that holds the `known` ones, alike."""
    pool, size = pool & ~known, size - known.bit_count()
    hands = np.zeros(math.comb(pool.bit_count(), size), dtype=np.int64)
    _list_hands(pool, size, hands)
    return Range(hands | known, np.ones(len(hands)))


@hot
def _choose(policy: Policy, states: Ints, public: Public, hidden: int, hands: Ints, chances: Floats) -> None:
    for place in range(len(hands)):
        choices = weigh_moves(policy, seated(load(states, 0), hands[place], hidden), public)
        for n in range(choices):
            chances[policy.table[MOVE, n], place] = policy.table[ODDS, n] / total_odds(policy, choices)


def network_choices(states: Ints, public: Public, hidden: int, hands: Ints) -> tuple[Ints, Floats]:
    """The moves that any of the hands makes in the one state, and their chances by move and hand.

    `hidden` holds both hands and the face-down cards. The stock is not exhausted.
    """
    chances = np.zeros(((CARD | EXCHANGE | CLOSE | MARRY) + 1, len(hands)))
    _choose(policy_of(), states, public, hidden, hands, chances)
    moves = np.flatnonzero(chances.any(axis=1))
    return moves, chances[moves]


class Inference:
    """The `range` of seat 0 (the position's player) or 1, over the hands within `cards`, and the `steps` to it.

    The position's whole play must be known, and its stock not exhausted.
    """

    def __init__(self, position: Position, seat: int, cards: int, assumed: AssumedPlay) -> None:
        self._events: History = position.events() or ()
        self._position, self._seat, self._cards = position, seat, cards
        self._moves: list[int] = encode_moves([event.move for event in self._events], position.trump).tolist()
        taken = [event.taken for event in self._events if event.taken]
        self._face_up = mask_of(taken or [position.face_up or ""], position.trump)  # the first one
        self._policy, self._floor = policy_of(assumed.model), assumed.floor
        self._judged: dict[int, tuple[Floats, Ints]] = {}
        self.steps: list[Step] = []
        self.range = self._follow(self.steps)

    def without(self, place: int) -> Range:
        """The range if the move at this place of the history told no more than that it was legal."""
        return self._follow([], ignored=place)

    def _moments(self) -> Iterator[tuple[State, Public, int]]:
        """Before each move and after the last: the state, what is public, and the cards that are hidden."""
        stock = (EMPTY_STOCK << 5 | self._face_up.bit_length() - 1) << 5 * (2 * HAND_SIZE - 1)
        rules, leader = encode_rules(self._position.rules), self._events[0].seat if self._events else 0
        state = State(0, 0, stock, 0, 0, 0, 0, NO_CARD, 0, 0, 0, rules, leader, 0)
        needs = packed_needs(self._position.game_points, self._position.opp_game_points)
        moment = state, Public(0, 0, needs), _ALL_CARDS ^ self._face_up
        drawing = open_moves(self._events)
        for place, move in enumerate(self._moves):
            yield moment
            moment = _advance(*moment, move, HAND_SIZE - max(0, place - drawing) // 2)
        yield moment

    def _follow(self, steps: list[Step], ignored: int | None = None) -> Range:
        pool, drawing = self._cards, open_moves(self._events)
        for event, move in zip(self._events, self._moves, strict=True):
            pool |= (1 << (move & CARD) | TRUMP_JACK * event.move.exchange) * (event.seat == self._seat)
        moments = list(self._moments())
        held = even_range(pool & moments[0][2], HAND_SIZE)
        for place, (event, move) in enumerate(zip(self._events, self._moves, strict=True)):
            if event.seat == self._seat:
                chances, liked = self._judge(place, moments[place], held.hands)
                kept = np.flatnonzero((chances >= 0) & (chances + self._floor > 0))
                before = Range(held.hands[kept], held.weights[kept])
                steps.append(Step(place, event, before, chances[kept] + self._floor, liked[kept]))
                hands = before.hands ^ TRUMP_JACK | self._face_up if move & EXCHANGE else before.hands
                weights = before.weights if place == ignored else before.weights * steps[-1].chances
                held = Range(hands ^ 1 << (move & CARD), weights)
            if place % 2 and place < drawing:
                held = _after_draw(held, pool & moments[place + 1][2])
        order = np.argsort(held.hands)
        return Range(held.hands[order], held.weights[order] / held.weights.sum())

    def _judge(self, place: int, moment: tuple[State, Public, int], hands: Ints) -> tuple[Floats, Ints]:
        if place not in self._judged:
            self._judged[place] = np.zeros(len(hands)), np.zeros(len(hands), dtype=np.int64)
            _judge_move(self._policy, *moment, self._moves[place], hands, *self._judged[place])
        return self._judged[place]
