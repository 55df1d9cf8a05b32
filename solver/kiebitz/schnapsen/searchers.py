"""The computer players that search. Their budgets are counts of worlds, so their games can be replayed."""

import random
from dataclasses import replace

import numpy as np

from kiebitz.compiled import Floats, Ints, hot, int64
from kiebitz.errors import blaming
from kiebitz.fields import parse_int
from kiebitz.schnapsen.averaging import DETERMINIZATION, Judge
from kiebitz.schnapsen.encoding import encode_moves
from kiebitz.schnapsen.match import stakes_of
from kiebitz.schnapsen.memory import thread_memory
from kiebitz.schnapsen.move import Move
from kiebitz.schnapsen.policy import Network, Public, output_of, score_moves, shipped_network
from kiebitz.schnapsen.position import Position
from kiebitz.schnapsen.rollout import public_facts, rollout_judge
from kiebitz.schnapsen.search import value_for
from kiebitz.schnapsen.state import EXCHANGE, MOST_MOVES, list_moves, load, play
from kiebitz.schnapsen.worlds import Worlds
from kiebitz.work import MAX_SAMPLES, Budget

_TIE = 1e-3
_TRAP_WORLDS = 32


def _parse_samples(samples: int, fewest: int) -> int:
    with blaming("samples"):
        return parse_int(samples, fewest, MAX_SAMPLES)


def _some_worlds(worlds: Worlds, samples: int, seed: int) -> tuple[Ints, Floats]:
    """All worlds if they are no more than `samples`, else a sample."""
    drawing = worlds.position.stock_is_open
    if (len(worlds) if drawing else len(worlds.hands)) <= samples:
        return worlds.enumerate(stock_orders=drawing)
    return worlds.sample(samples, seed), np.full(samples, 1 / samples)


def _mean_utility(judge: Judge, worlds: Worlds, moves: Ints, samples: int, seed: int) -> Floats:
    states, chances = _some_worlds(worlds, samples, seed)
    return (chances[:, None] * stakes_of(worlds.position).utility[judge.results(states, moves) + 3]).sum(
        axis=0
    )


def _best(scores: Floats) -> Ints:
    return np.flatnonzero(scores >= scores.max() - _TIE)


class DeterminizationPlayer:
    """Solves `samples` equally likely worlds with open cards and plays the best move on average."""

    def __init__(self, samples: int = 256) -> None:
        self.samples = _parse_samples(samples, 1)

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        worlds, codes = Worlds(replace(view, hints=())), encode_moves(moves, view.trump)
        scores = _mean_utility(DETERMINIZATION, worlds, codes, self.samples, rng.getrandbits(62))
        return moves[rng.choice(_best(scores).tolist())]


@hot
def _after_a_slip(memory: Ints, states: Ints, moves: Ints, replies: Ints, totals: Floats) -> None:
    """Add up each move's open-card value if the opponent's next move, should one follow, is a random one."""
    for row in range(len(states)):
        for column in range(len(moves)):
            after = play(load(states, row), moves[column])
            slips = 0 if after.result or after.turn == 0 else list_moves(after, int64(0), replies)
            if slips == 0:
                totals[column] += value_for(memory, after, int64(0), int64(0))
            for reply in replies[:slips]:
                totals[column] += value_for(memory, play(after, reply), int64(0), int64(0)) / slips


@hot
def _instinct_scores(network: Network, states: Ints, public: Public, moves: Ints, scores: Floats) -> None:
    for column in range(len(moves)):
        order = score_moves(network, load(states, 0), public, moves[column] & EXCHANGE)
        scores[column] = network.scores[output_of(moves[column], order)]


def instinct_scores(worlds: Worlds, moves: Ints) -> Floats:
    """The network's opinion of each move, in game points below its favourite with the same exchange."""
    scores, any_world = np.zeros(len(moves)), worlds.sample(1, 0)  # the network sees only the view
    _instinct_scores(shipped_network(), any_world, public_facts(worlds.position), moves, scores)
    for alike in (moves & EXCHANGE == 0, moves & EXCHANGE != 0):
        scores[alike] -= scores[alike].max(initial=-np.inf)
    return scores


class Expert:
    def __init__(
        self,
        samples=1024,
        rollouts=True,
        guaranteed=False,
        hints=True,
        traps=True,
        det=0.0,
        dets=0,
        prior=200,
        late=0.0,
    ) -> None:
        self.__dict__.update(locals())

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if self.rollouts and view.face_down > 1 and any(move.exchange for move in moves):
            moves = [move for move in moves if move.exchange]
        if len(moves) == 1:
            return moves[0]
        worlds, seed = Worlds(view if self.hints else replace(view, hints=())), rng.getrandbits(62)
        codes = encode_moves(moves, view.trump)
        if self.rollouts and view.face_up:
            scores = prior = instinct_scores(worlds, codes)
            if self.samples:
                keep = prior > -0.8
                share = self.samples / (self.samples + self.prior)
                scores = np.full(len(moves), -9.0)
                scores[keep] = (
                    share * _mean_utility(rollout_judge(view), worlds, codes[keep], self.samples, seed)
                    + (1 - share) * prior[keep]
                )
                if self.late and (view.face_down <= 3 or view.closed_by):
                    scores[keep] += self.late * _mean_utility(DETERMINIZATION, worlds, codes[keep], 336, seed)
                elif self.det:
                    scores[keep] += self.det * _mean_utility(
                        DETERMINIZATION, worlds, codes[keep], self.dets, seed
                    )
        else:
            scores = _mean_utility(DETERMINIZATION, worlds, codes, max(1, self.samples), seed)
            if self.guaranteed:
                from kiebitz.schnapsen.valuation import value_moves

                for n in np.argsort(-scores):
                    if (moves[n].close or view.closed_by == "me") and scores[n] >= scores.max() - _TIE:
                        scores[n] = value_moves(
                            worlds, [moves[n]], stakes_of(view), "guaranteed", Budget(threads=1)
                        )[0].merit
        best = _best(scores)
        if self.traps and len(best) > 1:
            totals = np.zeros(len(best))
            states, _ = _some_worlds(worlds, _TRAP_WORLDS, seed)
            _after_a_slip(thread_memory(), states, codes[best], np.zeros(MOST_MOVES, dtype=np.int64), totals)
            best = best[_best(totals)]
        return moves[rng.choice(best.tolist())]
