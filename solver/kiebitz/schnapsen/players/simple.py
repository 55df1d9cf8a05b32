"""The simple computer players."""

import random

from kiebitz.cards import Card
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import POINTS, beats, couple, marriage_points
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import GOAL


class RandomPlayer:
    """Any legal move, closing included."""

    def choose(self, view: Position, rng: random.Random) -> Move:
        return rng.choice(view.legal_moves())


class HeuristicPlayer:
    """A club beginner's habits, with no search.

    It exchanges and marries when it can, leads and discards cheaply, takes what is worth taking, cashes its
    winners in strict play, and closes when those winners alone promise 66.
    """

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if view.led is not None:
            return self._follow(view, view.led, moves)
        exchange = any(move.exchange for move in moves)
        hand = view.hand_after(exchange)
        winners = [card for card in hand if not any(_outranks(other, card) for other in view.unseen)]
        marriages = [marriage_points(move.card[1], view.trump) for move in moves if move.marry]
        promised = view.points + max(marriages, default=0) + sum(POINTS[card] + 3 for card in winners)
        trumps, out = (sum(card[1] == view.trump for card in cards) for cards in (hand, view.unseen))
        close = promised >= GOAL and trumps >= min(2, out) and view.why_no_close() is None
        moves = [move for move in moves if (move.exchange, move.close) == (exchange, close)]
        cashing = [move for move in moves if move.card in winners and (close or not view.stock_is_open)]
        if cashing:
            return max(cashing, key=lambda move: (move.marry, move.card[1] == view.trump, POINTS[move.card]))
        return min(moves, key=lambda move: (not move.marry, _cost(move.card, view)))

    def _follow(self, view: Position, led: Card, moves: list[Move]) -> Move:
        taking = [move for move in moves if beats(move.card, led, view.trump)]
        out = [
            move for move in taking if view.points + view.pending + POINTS[led] + POINTS[move.card] >= GOAL
        ]
        in_suit = [move for move in taking if move.card[1] == led[1] != view.trump]
        if out or in_suit:
            return max(out or in_suit, key=lambda move: POINTS[move.card])
        return min(taking if taking and POINTS[led] >= 10 else moves, key=lambda move: _cost(move.card, view))


def _outranks(card: Card, other: Card) -> bool:
    return card[1] == other[1] and POINTS[card] > POINTS[other]


def _cost(card: Card, view: Position) -> int:
    """How much it hurts to part with a card."""
    may_marry = card in couple(card[1]) and all(half in view.hand + view.unseen for half in couple(card[1]))
    return POINTS[card] + 12 * (card[1] == view.trump) + 4 * may_marry
