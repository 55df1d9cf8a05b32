"""Guaranteed values: what the best plan that never peeks gets against an opponent who sees everything."""

from typing import NamedTuple

import numpy as np

from kiebitz import cfr
from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import Budget
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.values import guaranteed_tree as trees
from kiebitz.schnapsen.values.sampling import RESULTS, chances_of

_GAP = 0.002  # between the bounds, in game points
_EXACT_GAP = 1e-7
_POLISHING_WORK = 600_000  # leaves times rounds that may go into a narrower gap
_ROUND_COST = 2000  # a round's overhead, in leaves
_MOST_ROUNDS = 5000


class Guarantee(NamedTuple):
    """`lower` is what the plan gets against any opponent, and no plan is sure of more than `upper`.

    `chances` are those of each result against the opponent's best answer. The arrays after it describe the
    plan: the asker's decisions, and by sequence its last move and the chance that it is played.
    """

    lower: float
    upper: float
    gap: float  # between the bounds on the utility
    chances: Floats
    decisions: Ints
    moves: Ints
    played: Floats
    met: Floats  # the chance that the deal ends with this sequence


def build_game(states: Ints, chances: Floats, move: int, values: Ints) -> tuple[cfr.Game, trees.Tree]:
    """The game after `move`, in game points. `values` are its open-card values in the worlds `states`."""
    capacity = 1 << 20
    while True:
        tree = trees.empty_tree(capacity)
        trees.build(tree, thread_memory(), states, move, np.ascontiguousarray(values))
        if not tree.counts[trees.OVERFLOW]:
            break
        capacity *= 4
    counts = tree.counts.tolist()
    first, size, parent = tree.my_decisions[: counts[trees.MY_DECISIONS], : trees.PARENT + 1].T.copy()
    me = cfr.Choices(np.ones(1), first, size, np.arange(len(first) + 1), parent, counts[trees.MY_SEQUENCES])
    first, size, parent_end = tree.opp_decisions[: counts[trees.OPP_DECISIONS]].T.copy()
    parents = tree.opp_parents[: counts[trees.OPP_PARENTS]].copy()
    opponent = cfr.Choices(
        chances, first, size, np.append(0, parent_end), parents, counts[trees.OPP_SEQUENCES]
    )
    mine, theirs, results = tree.leaves[: counts[trees.LEAVES]].T.copy()
    return cfr.Game((me, opponent), (mine, theirs), results.astype(np.float64)), tree


def guarantee(
    states: Ints, chances: Floats, move: int, values: Ints, utility: Floats, budget: Budget
) -> Guarantee:
    """Solve for the plan that maximizes `utility`, an array over results. The bounds are in game points."""
    in_points, tree = build_game(states, chances, move, values)
    results = in_points.payoffs.astype(np.int64)
    game = in_points._replace(payoffs=utility[results + 3].astype(np.float64))

    def good_enough(gap: float, rounds: int) -> bool:
        budget.report(0)
        polished = rounds * (len(results) + _ROUND_COST) > _POLISHING_WORK
        return gap <= (_GAP if polished else _EXACT_GAP) or rounds >= _MOST_ROUNDS or budget.out_of_time()

    lower, upper, (plan, their_plan) = cfr.solve(game, good_enough)
    gap = upper - lower
    if not np.array_equal(utility, RESULTS):
        lower, upper = (
            cfr.best_response(in_points, 1, plan)[0],
            cfr.best_response(in_points, 0, their_plan)[0],
        )
    mine, theirs = game.leaves
    answer = cfr.best_response(game, 1, plan)[1]
    return Guarantee(
        lower,
        min(upper, max(lower, float(chances @ values))),
        gap,
        chances_of(results, plan[mine] * answer[theirs]),
        tree.my_decisions[: len(game.players[0].first)].copy(),
        tree.my_moves[: len(plan)].copy(),
        plan,
        np.bincount(mine, plan[mine] * their_plan[theirs], len(plan)).astype(np.float64),
    )
