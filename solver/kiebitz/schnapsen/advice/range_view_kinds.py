"""Hands and moves sorted as a player would. Everything here works on arrays of hands, as the engine's masks."""

import numpy as np

from kiebitz.compute.compiled import Ints
from kiebitz.schnapsen.advice.range_view_answer import ACTIONS, MANY, Kind
from kiebitz.schnapsen.engine.bits import ABOVE, BEATERS, CHEAP_CARDS, QUEENS, TRUMP_JACK, TRUMPS
from kiebitz.schnapsen.engine.encoding import mask_of
from kiebitz.schnapsen.engine.state import CARD, EXCHANGE, MARRY
from kiebitz.schnapsen.game.position import Position

_CARDS = np.arange(len(ABOVE))


def holding(hands: Ints) -> Ints:
    """1 or 0, by hand and card."""
    return hands[:, None] >> _CARDS & 1


def _in_play(position: Position) -> int:
    """The cards that may still meet those of a hand."""
    drawable = position.face_up if position.stock_is_open else None
    return mask_of(filter(None, (*position.hand, *position.unseen, position.led, drawable)), position.trump)


def kinds_of(hands: Ints, position: Position) -> tuple[list[Kind], Ints]:
    """The kinds that occur, the strongest first, and each hand's place among them."""
    held, couples = holding(hands), hands & hands >> 1 & QUEENS
    tops = (held & (ABOVE & (_in_play(position) & ~hands)[:, None] == 0)).sum(axis=1)
    marriages = np.where(couples & TRUMPS, 40, np.where(couples, 20, 0))
    traits = np.stack([np.minimum(held[:, :5].sum(axis=1), MANY), np.minimum(tops, MANY), marriages], axis=1)
    kinds, places = np.unique(-traits, axis=0, return_inverse=True)
    return [Kind(*kind) for kind in (-kinds).tolist()], places.ravel()


def actions_of(move: int, hands: Ints, position: Position) -> Ints:
    """What a move is for each hand, as a place in `ACTIONS`."""
    card, place = move & CARD, list(ACTIONS).index
    is_trump, is_cheap = TRUMPS >> card & 1, CHEAP_CARDS >> card & 1
    if position.led is not None:
        led = mask_of([position.led], position.trump).bit_length() - 1
        winning = "take" if ABOVE[led] >> card & 1 else "trump"
        action = winning if BEATERS[led] >> card & 1 else "give_low" if is_cheap else "give_high"
        return np.full(len(hands), place(action))
    if move & MARRY:
        return np.full(len(hands), place("marriage"))
    if move & EXCHANGE and position.face_up:
        hands = hands ^ TRUMP_JACK | mask_of([position.face_up], position.trump)
    top, other = (
        ("top_trump", "low_trump") if is_trump else ("top_card", "low_card" if is_cheap else "high_card")
    )
    return np.where(ABOVE[card] & _in_play(position) & ~hands, place(other), place(top))
