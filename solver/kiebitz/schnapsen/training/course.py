"""The network's whole training: self-play, and towards the end also endings solved with both players blind.

A solved ending gives every hand's exact values at once, with none of a rollout's luck. But it costs as much as
thousands of rollouts and shows one situation only, so it is a small share of the examples.
"""

import io
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from kiebitz.compute.compiled import Ints, hot
from kiebitz.compute.work import Budget, subseed
from kiebitz.learning import trainer
from kiebitz.learning.gradients import Examples, keep_inputs
from kiebitz.learning.network import Shorts, weights_file
from kiebitz.learning.parts import Parts
from kiebitz.reading.files import write_atomically
from kiebitz.schnapsen.beliefs.inference import AssumedPlay, seated
from kiebitz.schnapsen.beliefs.ranges import ranges_of
from kiebitz.schnapsen.engine.encoding import decode_move
from kiebitz.schnapsen.engine.public import Public
from kiebitz.schnapsen.engine.state import load
from kiebitz.schnapsen.equilibrium.cost import cost_of
from kiebitz.schnapsen.equilibrium.ending import Ending, ending_of
from kiebitz.schnapsen.equilibrium.solver import solve_ending
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.policy.features import SCORELESS_SHAPE, SHAPE
from kiebitz.schnapsen.policy.network import FACTS, MOVE, ORDER, STACK, USED, Policy, policy_of, weigh_moves
from kiebitz.schnapsen.policy.suits import output_of
from kiebitz.schnapsen.policy.weights import Model
from kiebitz.schnapsen.rules import PRESETS
from kiebitz.schnapsen.training.examples import random_needs, self_play
from kiebitz.schnapsen.training.recipes import recipes
from kiebitz.schnapsen.values.blind import opinion, table_facts
from kiebitz.schnapsen.values.match_equity import stakes_of

_FROM = 0.8  # of the training
_HANDS = 24  # examples from one ending
_FEWEST_VISITS, _MOST_VISITS = 2_000, 150_000
_SPREAD, _LEAST_WEIGHT = 0.15, 0.05  # a move's weight is the latter, plus its chance at that temperature


def ending_from_play(model: Model, seed: int) -> Ending:
    """A late decision of the network's own play that is quick to solve, with the ranges as they really are."""
    rng = random.Random(seed)
    while True:
        rules = rng.choice([*PRESETS, "standard", "standard"])
        deal = Deal.shuffled(rng.getrandbits(62), rules, game_points=random_needs(rng))
        first = rng.randrange(6, 12)
        while deal.outcome is None and deal.face_up is not None:
            view = deal.view(hints=False)
            moves, _, chances = opinion(view, model)
            if (
                len(deal.history) >= first
                and len(moves) > 1
                and view.face_down <= (1 if view.stock_is_open else 5)
            ):
                ending = ending_of(view, *ranges_of(view, assumed=AssumedPlay(model)))
                if _FEWEST_VISITS <= cost_of(ending).visits <= _MOST_VISITS:
                    return ending
            deal = deal.play(decode_move(rng.choices(moves.tolist(), chances.tolist())[0], deal.trump))


@hot
def _look(
    policy: Policy,
    states: Ints,
    public: Public,
    hand: int,
    pool: int,
    examples: Examples,
    row: int,
    outputs: Ints,
) -> int:
    """Give an example the inputs of one hand. Lists the outputs of its choices, and returns how many they are."""
    choices, facts = weigh_moves(policy, seated(load(states, 0), hand, pool), public), policy.table[FACTS]
    if choices > 1:
        keep_inputs(examples, row, policy.network, facts[USED], facts[STACK])
        for n in range(choices):
            outputs[n] = output_of(policy.table[MOVE, n], facts[ORDER])
    return choices


def teach(model: Model, ending: Ending, examples: Examples, seed: int) -> None:
    """Replace the first examples by hands of this ending, drawn by their chances."""
    utility, policy = stakes_of(ending.position).utility, policy_of(model)
    solved = solve_ending(ending, Budget(threads=1), utility=utility, gap=0.005)
    public, places = table_facts(ending.position), {move: n for n, move in enumerate(solved.moves.tolist())}
    outputs = np.zeros(policy.table.shape[1], dtype=np.int64)
    for row, hand in enumerate(
        np.random.default_rng(seed).choice(len(ending.chances), _HANDS, p=ending.chances)
    ):
        choices = _look(
            policy, ending.states, public, ending.mine.hands[hand], ending.pool, examples, row, outputs
        )
        if choices > 1:
            values = solved.values[[places[move] for move in policy.table[MOVE, :choices].tolist()], hand]
            odds = np.exp((values - values.max()) / _SPREAD)
            examples.weights[row] = 0
            examples.weights[row, outputs[:choices]] = _LEAST_WEIGHT + odds / odds.sum()
            examples.targets[row, outputs[:choices]] = values


def course() -> trainer.Course:
    played = self_play()

    def collect(weights: Shorts, examples: Examples, seed: int, done: float) -> None:
        played.collect(weights, examples, seed, done)
        if done >= _FROM and seed % 2:
            model = Model(weights)
            teach(model, ending_from_play(model, subseed(seed, "ending")), examples, seed)

    return replace(played, collect=collect)


def _add_the_score(checkpoint: Path) -> None:
    """A checkpoint from before the network knew the score gets zeros for the score's parts, which come last."""
    earlier, present = (repr(tuple(shape))[1:-1] for shape in (SCORELESS_SHAPE, SHAPE))
    try:
        with np.load(checkpoint) as saved:
            if earlier not in str(saved["settings"]):
                return
            fields = dict(saved)
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, TypeError, EOFError):
        return  # there is none yet, or the trainer will say what is wrong with it
    missing = len(Parts(recipes(), 1).names) - fields["arr_0"].shape[1]
    fields["arr_0"] = np.pad(fields["arr_0"], ((0, 0), (0, missing), (0, 0)))
    fields["settings"] = str(fields["settings"]).replace(earlier, present)
    np.savez(file := io.BytesIO(), **fields)
    write_atomically(checkpoint, file.getvalue())


def train(decisions: int, budget: Budget, checkpoint: Path | None = None) -> bytes:
    """Learn from this many decisions. Returns the content of a weights file."""
    if checkpoint is not None:
        _add_the_score(checkpoint)
    return weights_file(SHAPE, trainer.train(course(), decisions, budget, checkpoint))
