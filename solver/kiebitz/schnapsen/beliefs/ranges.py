"""The hands that a position allows, weighted by the play so far and by the user's own hints."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kiebitz.cards import Card
from kiebitz.schnapsen.beliefs.inference import AssumedPlay, Inference, Range, even_range, human_play
from kiebitz.schnapsen.beliefs.worlds import Worlds, hint_weights
from kiebitz.schnapsen.engine.encoding import mask_of
from kiebitz.schnapsen.game.history import ME, OPP
from kiebitz.schnapsen.game.position import Position


class Belief(NamedTuple):
    """The `worlds` that a player believes in. `inference` is what weighted them, if the play was read."""

    worlds: Worlds
    inference: Inference | None = None

    def opp_cards(self) -> dict[Card, float]:
        """Each unseen card's chance to be in the opponent's hand."""
        worlds, position = self.worlds, self.worlds.position
        holding = {card: worlds.hands & mask_of([card], position.trump) != 0 for card in position.unseen}
        return {card: float(worlds.chances[hands].sum()) for card, hands in holding.items()}


def can_be_read(position: Position) -> bool:
    """Whether moves are on record, and cards are still hidden."""
    return position.face_down > 0 and bool(position.events())


def belief_of(position: Position, read: bool, assumed: AssumedPlay | None = None) -> Belief:
    """With `read`, a history weights the hands, in place of the automatic hints of a view."""
    if not read or not can_be_read(position):
        return Belief(Worlds(position))
    inference = Inference(position, OPP, mask_of(position.unseen, position.trump), assumed or human_play())
    worlds = Worlds(replace(position, hints=position.own_hints))
    return Belief(worlds.weighted(inference.range.weights_of(worlds.hands)), inference)


def ranges_of(
    position: Position, read: bool = True, assumed: AssumedPlay | None = None
) -> tuple[Range, Range]:
    """My range and the opponent's as both of us know them, over the cards of `hand` and `unseen` together."""
    trump, reads = position.trump, read and can_be_read(position)
    cards, shown, known = (
        mask_of(c, trump) for c in (position.hand + position.unseen, position.shown, position.known)
    )
    mine = even_range(cards & ~known, len(position.hand), shown)
    theirs = even_range(cards & ~shown & ~mask_of(position.not_held, trump), position.opp_hand_size, known)
    hints = position.own_hints if reads else position.hints
    ranges = []
    for seat, (hands, weights) in (
        (ME, mine),
        (OPP, theirs._replace(weights=hint_weights(theirs.hands, hints, trump))),
    ):
        if reads:
            weights = weights * Inference(position, seat, cards, assumed or human_play()).range.weights_of(
                hands
            )
        possible = np.flatnonzero(weights)
        ranges.append(Range(hands[possible], weights[possible] / weights.sum()))
    return ranges[0], ranges[1]
