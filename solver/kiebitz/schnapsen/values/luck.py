"""A deal's result with most of its luck taken out, and no bias.

Let V be what a state is worth if the network plays on for both. A result is V at the deal, plus the change of V
at every draw, plus its change at every move. The first cancels when the same cards are played from both seats,
and the draws add nothing on average. What is left is each move's *edge* over the network's own choices: the idea
of AIVAT (Burch et al., 2018).

An edge may be averaged over whatever the players' moves cannot have depended on: always the order of the stock,
and a card that the other player has only just drawn. Against a player who *is* the network, that player's edges
are 0 on average, and the other's are averaged over the network's exact range, which leaves far less luck.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from kiebitz.compute.work import subseed
from kiebitz.schnapsen.beliefs.inference import AssumedPlay
from kiebitz.schnapsen.beliefs.ranges import belief_of
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode, encode_moves
from kiebitz.schnapsen.engine.search import value_states
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.policy.weights import Model
from kiebitz.schnapsen.values.blind import opinion, played_out, table_facts
from kiebitz.schnapsen.values.match_equity import stakes_of

_WORLDS, _RANGE_WORLDS = 160, 256
_RARE = 0.1  # a choice of the network that is rarer is played out only now and then, and then counts for more


def rivals_of(view: Position, move: int, model: Model | None, seed: int) -> dict[int, float]:
    """The network's other choices, with weights whose means are their chances."""
    codes, _, chances = opinion(view, model)
    tried = (codes != move) & (np.random.default_rng(seed).random(len(codes)) * _RARE < chances)
    return dict(zip(codes[tried].tolist(), np.maximum(chances[tried], _RARE).tolist(), strict=True))


def edge(
    view: Position,
    worlds: Worlds,
    move: int,
    rivals: Mapping[int, float],
    size: int,
    seed: int,
    model: Model | None,
) -> float:
    """What a move gains on its rivals, over a sample of the worlds."""
    codes = np.array([move, *rivals])
    results = played_out(worlds.sample(size, seed), table_facts(view), codes, seed + 1, model)
    means = stakes_of(view).utility[results + 3].mean(axis=0)
    return float((means[0] - means[1:]) @ list(rivals.values()))


def exact_worlds(view: Position, model: Model) -> Worlds:
    """The worlds as they really are against this network: at its true temperature, and with no floor."""
    return belief_of(view, True, AssumedPlay(model)).worlds


def _worlds_as_dealt(view: Position, deal: Deal, before: Deal | None) -> Worlds:
    """The opponent's true hand, but for cards that he has had no move with."""
    held = deal.seats[1 - deal.turn].hand
    if before is None:
        held = ()
    elif before.stock != deal.stock:
        held = tuple(card for card in held if card in before.seats[1 - deal.turn].hand)
    return Worlds(replace(view, known=held))


def luck_adjusted(deal: Deal, seat: int, seed: int, models: Mapping[int, Model | None]) -> float:
    """A finished deal's worth to a seat. Over both seats of fresh deals, its mean is that of the plain results.

    `models` has, by seat, the network that the player is known to be, if any.
    """
    network = next((other for other in (1 - seat, seat) if models.get(other) is not None), None)
    model, states, total = None if network is None else models[network], deal.states(), 0.0
    for place, (state, (mover, move)) in enumerate(zip(states, deal.history, strict=False)):
        sign = 1 if mover == seat else -1
        if state.face_up is None:  # nothing is hidden any more, so the rest is mistakes
            value = np.zeros(1, dtype=np.int64)
            value_states(thread_memory(), encode([state.open_cards()]), False, value)
            return total + deal.payoff(seat) - sign * int(value[0])
        if mover == network:
            continue
        view, own_seed = state.view(hints=False), subseed(seed, "luck", place)
        (code,) = encode_moves([move], view.trump).tolist()
        if rivals := rivals_of(view, code, model, own_seed):
            worlds = (
                exact_worlds(view, model)
                if model
                else _worlds_as_dealt(view, state, states[place - 1] if place else None)
            )
            total += sign * edge(
                view, worlds, code, rivals, _RANGE_WORLDS if model or not place else _WORLDS, own_seed, model
            )
    return total
