"""A local best response: a player who knows a network exactly, and searches one move ahead against it."""

import random

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import subseed
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import decode_move
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.game.score import Needs
from kiebitz.schnapsen.policy.weights import Model
from kiebitz.schnapsen.rules import Rules
from kiebitz.schnapsen.values.blind import opinion, played_out, table_facts
from kiebitz.schnapsen.values.luck import edge, exact_worlds, rivals_of
from kiebitz.schnapsen.values.match_equity import stakes_of

STAGES = ("1", "2", "3", "4", "5", "closer", "defender")
# A share of the worlds, and how far behind a move may be then.
_ROUNDS = ((1 / 16, 0.45), (1 / 4, 0.15), (1, 0.0))
_PRICING_WORLDS = 128
_LOYALTY = 0.01  # to the network's own choice, in game points


def _best_reply(view: Position, worlds: Worlds, usual: int, model: Model, samples: int, seed: int) -> int:
    moves, public, utility = opinion(view, model).moves, table_facts(view), stakes_of(view).utility
    totals, done = np.zeros(len(moves)), 0
    for number, (share, margin) in enumerate(_ROUNDS):
        if len(moves) > 1:
            size, own_seed = max(1, round(share * samples)), subseed(seed, number)
            results = played_out(worlds.sample(size, own_seed), public, moves, own_seed + 1, model)
            totals += utility[results + 3].sum(axis=0)
            done += size
            scores = totals / done + _LOYALTY * (moves == usual)
            moves, totals = (column[scores >= scores.max() - margin] for column in (moves, totals))
    return int(moves[0])


def probe_deal(
    model: Model, rules: Rules, seat: int, samples: int, seed: int, needs: Needs | None = None
) -> Floats:
    """What the probe gains in one deal, by stage: the edges of its moves, each priced on fresh worlds.

    With `needs`, by seat, both play to that score, and the gain is in `Stakes.utility`.
    """
    deal = Deal.shuffled(seed, rules, game_points=needs)
    rng, gains = random.Random(seed + 1), np.zeros(len(STAGES))
    while deal.outcome is None and deal.face_up is not None:
        view, own_seed = deal.view(hints=False), subseed(seed, len(deal.history))
        codes, _, chances = opinion(view, model)
        move = rng.choices(codes.tolist(), chances.tolist())[0]
        if deal.turn == seat and len(codes) > 1:
            worlds = exact_worlds(view, model)
            move = _best_reply(view, worlds, move, model, samples, own_seed)
            if rivals := rivals_of(view, move, model, own_seed):
                stage = {"me": "closer", "opp": "defender", None: str(view.trick_number)}[view.closed_by]
                gains[STAGES.index(stage)] += edge(
                    view, worlds, move, rivals, _PRICING_WORLDS, own_seed, model
                )
        deal = deal.play(decode_move(move, view.trump))
    return gains
