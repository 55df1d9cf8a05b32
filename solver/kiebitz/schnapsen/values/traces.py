"""Worlds played to their last card with every step kept, and what happened in them, seen from seat 0."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints, hot, inline, int64, lowest
from kiebitz.schnapsen.engine.bits import CARD_POINTS, EMPTY_STOCK, TRUMPS
from kiebitz.schnapsen.engine.public import Public, after_move
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import (
    CARD,
    CLOSE,
    MARRY,
    NO_CARD,
    STATE_SIZE,
    State,
    load,
    marriageable,
    may_close,
    play,
    playable,
    store,
)
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.policy.instinct import usual_options
from kiebitz.schnapsen.policy.network import Policy, draw_move, policy_of, weigh_moves
from kiebitz.schnapsen.rules import GOAL

Flags = NDArray[np.bool_]
ME, OPP = 0, 1
# A step is a state, what both players know in it, and the move made, or NO_MOVE.
SHOWN, LACKING, MOVE = range(STATE_SIZE, STATE_SIZE + 3)
NO_MOVE = -1
_STEPS = 21  # twenty cards, and the end
COLUMN = {name: place for place, name in enumerate(State._fields)}


@inline
def _best_move(memory: Ints, state: State) -> int:
    """With open cards. Among equals it is the natural one: points now, else the cheapest card, and no close."""
    options, best, best_rank = usual_options(state), NO_MOVE, -1 << 20
    cards, marriages = playable(state, options), marriageable(state, options)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for closing in range(1 + may_close(state)):
            move = options | card | MARRY * (marriages >> card & 1) | CLOSE * closing
            after = play(state, move)
            points = after.points if after.turn == state.turn else after.other_points
            value = value_for(memory, after, state.turn, int64(0))
            rank = 10_000 * value - 2000 * closing + 12 * points - CARD_POINTS[card]
            if rank > best_rank:
                best, best_rank = move, rank
    return best


@hot
def _play_on(
    policy: Policy, memory: Ints, steps: Ints, first: int, needs: int, blind: bool, rng: Ints
) -> None:
    """Fill each world's steps after the `first`, which is given, with or without its move."""
    for world in range(len(steps)):
        rows, seed = steps[world], rng[0]
        state, move = load(rows, first), rows[first, MOVE]
        public = Public(rows[first, SHOWN], rows[first, LACKING], needs)
        for step in range(first, _STEPS):
            rng[0] = seed + step  # so that two moves meet the same luck in the players' mixing
            if state.result:
                move = NO_MOVE
            elif move == NO_MOVE and blind and state.stock != EMPTY_STOCK:
                move = draw_move(policy, weigh_moves(policy, state, public), rng)
            elif move == NO_MOVE:
                move = _best_move(memory, state)
            store(rows, step, state)
            rows[step, SHOWN], rows[step, LACKING], rows[step, MOVE] = public.shown, public.lacking, move
            if move != NO_MOVE:
                public, state, move = after_move(public, state, move), play(state, move), NO_MOVE
        rng[0] = seed + _STEPS


class Play(NamedTuple):
    """Who plays on: the network if `blind`, else two perfect players with open cards."""

    public: Public
    blind: bool
    seed: int

    def after(self, states: Ints, move: int) -> "Trace":
        steps = np.zeros((len(states), _STEPS, MOVE + 1), dtype=np.int64)
        steps[:, 0, :STATE_SIZE] = states
        steps[:, 0, STATE_SIZE:] = self.public.shown, self.public.lacking, move
        return self.resumed(steps, 0)

    def resumed(self, steps: Ints, first: int) -> "Trace":
        """The same steps, played again from one of them."""
        rng = np.array([self.seed])
        _play_on(policy_of(), thread_memory(), steps, first, self.public.needs, self.blind, rng)
        return Trace(steps)


class Trace:
    """Arrays are by world, or by world and step. Cards are the engine's bits."""

    def __init__(self, steps: Ints) -> None:
        self.steps = steps
        self.turn, self.led, self.moves = self.column("turn"), self.column("led"), steps[:, :, MOVE]

    def column(self, name: str) -> Ints:
        return self.steps[:, :, COLUMN[name]]

    def of_seat(self, seat: int, own: str, others: str) -> Ints:
        """A field that states hold twice, for the mover and for the other."""
        return np.where(self.turn == seat, self.column(own), self.column(others))

    def points(self, seat: int) -> Ints:
        return self.of_seat(seat, "points", "other_points")

    @cached_property
    def results(self) -> Ints:
        return self.column("result")[:, -1] * np.where(self.turn[:, -1] == ME, 1, -1)

    @cached_property
    def closer(self) -> Ints:
        """+1 where I have closed in the end, -1 where he has, else 0."""
        return self.column("closer")[:, -1] * np.where(self.turn[:, -1] == ME, 1, -1)

    def made(self, seat: int, option: int) -> Flags:
        """By step, whether the seat made a move with EXCHANGE, CLOSE or MARRY."""
        return (self.moves != NO_MOVE) & (self.turn == seat) & (self.moves & option != 0)

    @cached_property
    def _tricks(self) -> tuple[Ints, Ints, Ints]:
        """At each reply, the card led, the reply and the trick's winner. Elsewhere they are 0, 0 and -1."""
        ends = (self.led != NO_CARD) & (self.moves != NO_MOVE)
        cards = [ends << np.where(ends, card, 0) for card in (self.led, self.moves & CARD)]
        return cards[0], cards[1], np.where(ends, np.roll(self.turn, -1, axis=1), -1)

    def tricks_of(self, seat: int) -> Ints:
        """By step, the two cards of a trick that the seat takes."""
        led, reply, winner = self._tricks
        return (led | reply) * (winner == seat)

    def taken(self, seat: int) -> Ints:
        """All cards in the seat's tricks from here on."""
        return self.tricks_of(seat).sum(axis=1)

    def trumped(self, seat: int) -> Ints:
        """The side cards that the seat led, and the other trumped."""
        led, reply, _ = self._tricks
        return (led * ((led & TRUMPS == 0) & (reply & TRUMPS != 0) & (self.turn != seat))).sum(axis=1)

    @cached_property
    def ran_out(self) -> Flags:
        """Whether the last trick decided the deal."""
        at_most = np.maximum(self.points(ME), self.points(OPP))[:, -1]
        return (self.closer == 0) & (at_most < GOAL)
