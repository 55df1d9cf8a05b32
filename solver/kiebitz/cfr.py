"""Two-player zero-sum games in sequence form, solved by predictive CFR+.

The method is that of Farina, Kroer and Sandholm (2021), with alternating updates and quadratic averaging.
A *sequence* is a run of one player's choices; a *plan* gives each sequence the chance that the player makes
all its choices. Player 0 maximizes.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, hot, inner


class Choices(NamedTuple):
    """One player's decisions, each listed after all that lead to it.

    Decision d offers the sequences from `first[d]` on, `size[d]` of them, and is reached by any of the
    sequences `parents[parent_start[d]:parent_start[d + 1]]`: paths may merge where the past no longer matters.
    The first sequences are not chosen, but have the chances in `given`: just 1, or those of a deal.
    """

    given: Floats
    first: Ints
    size: Ints
    parent_start: Ints
    parents: Ints
    sequences: int


class Game(NamedTuple):
    """Leaf n pays player 0 `payoffs[n]` when the sequences `leaves[0][n]` and `leaves[1][n]` are played."""

    players: tuple[Choices, Choices]
    leaves: tuple[Ints, Ints]
    payoffs: Floats


class Equilibrium(NamedTuple):
    """`plans[0]` earns at least `lower` against anything, and `plans[1]` concedes at most `upper`."""

    lower: float
    upper: float
    plans: tuple[Floats, Floats]


@hot
def _follow(choices: Choices, behaviour: Floats, plan: Floats) -> None:
    """The plan of a player who takes each sequence's last step with the chance in `behaviour`."""
    for sequence in range(len(choices.given)):
        plan[sequence] = choices.given[sequence]
    for d in range(len(choices.first)):
        reach = 0.0
        for link in range(choices.parent_start[d], choices.parent_start[d + 1]):
            reach += plan[choices.parents[link]]
        for sequence in range(choices.first[d], choices.first[d] + choices.size[d]):
            plan[sequence] = reach * behaviour[sequence]


@inner
def _pass_up(choices: Choices, d: int, value: float, gains: Floats) -> None:
    for link in range(choices.parent_start[d], choices.parent_start[d + 1]):
        gains[choices.parents[link]] += value


@hot
def _update(choices: Choices, gains: Floats, predicted: Floats, regrets: Floats, behaviour: Floats) -> None:
    """One step of regret matching+, from the leaves up, expecting the next gains to repeat these."""
    for d in range(len(choices.first) - 1, -1, -1):
        options = range(choices.first[d], choices.first[d] + choices.size[d])
        value, expected = 0.0, 0.0
        for sequence in options:
            value += behaviour[sequence] * gains[sequence]
            expected += behaviour[sequence] * predicted[sequence]
        total = 0.0
        for sequence in options:
            regrets[sequence] = max(0.0, regrets[sequence] + gains[sequence] - value)
            total += max(0.0, regrets[sequence] + predicted[sequence] - expected)
        next_value = 0.0
        for sequence in options:
            if total > 0:
                behaviour[sequence] = max(0.0, regrets[sequence] + predicted[sequence] - expected) / total
            next_value += behaviour[sequence] * predicted[sequence]
        _pass_up(choices, d, value, gains)
        _pass_up(choices, d, next_value, predicted)


@hot
def _choose_best(choices: Choices, gains: Floats, behaviour: Floats) -> None:
    """Set the best choice of each decision to 1, and add the gains up towards the given sequences."""
    for d in range(len(choices.first) - 1, -1, -1):
        best = choices.first[d]
        for sequence in range(best, best + choices.size[d]):
            if gains[sequence] > gains[best]:
                best = sequence
        behaviour[best] = 1.0
        _pass_up(choices, d, gains[best], gains)


def _gains(game: Game, player: int, other_plan: Floats) -> Floats:
    """What each of a player's sequences earns at its own leaves."""
    earned = game.payoffs * other_plan[game.leaves[1 - player]]
    sums = np.bincount(game.leaves[player], -earned if player else earned, game.players[player].sequences)
    return sums.astype(np.float64, copy=False)


def _plan_of(choices: Choices, behaviour: Floats) -> Floats:
    plan = np.zeros(choices.sequences)
    _follow(choices, behaviour, plan)
    return plan


def best_response(game: Game, player: int, other_plan: Floats) -> tuple[float, Floats]:
    """Player 0's payoff when `player` answers the other's plan as well as possible, and that answer."""
    choices, gains = game.players[player], _gains(game, player, other_plan)
    behaviour = np.zeros(choices.sequences)
    _choose_best(choices, gains, behaviour)
    value = float((gains[: len(choices.given)] * choices.given).sum())
    return -value if player else value, _plan_of(choices, behaviour)


def _uniform(choices: Choices) -> Floats:
    behaviour = np.zeros(choices.sequences)
    steps = np.arange(choices.size.sum()) - np.repeat(np.cumsum(choices.size) - choices.size, choices.size)
    behaviour[np.repeat(choices.first, choices.size) + steps] = np.repeat(1 / choices.size, choices.size)
    return behaviour


def solve(game: Game, good_enough: Callable[[float, int], bool]) -> Equilibrium:
    """Iterate until `good_enough(upper - lower, rounds)`. The bounds hold whenever it stops."""
    behaviours = [_uniform(choices) for choices in game.players]
    regrets, sums = ([np.zeros(choices.sequences) for choices in game.players] for _ in range(2))
    plans = [
        _plan_of(choices, behaviour) for choices, behaviour in zip(game.players, behaviours, strict=True)
    ]
    best, floors = list(plans), [-np.inf, -np.inf]
    rounds, total_weight, next_check = 0, 0, 2
    while True:
        rounds += 1
        total_weight += rounds**2
        for player, choices in enumerate(game.players):
            gains = _gains(game, player, plans[1 - player])
            _update(choices, gains, gains.copy(), regrets[player], behaviours[player])
            plans[player] = _plan_of(choices, behaviours[player])
            sums[player] += rounds**2 * plans[player]
        if rounds < next_check:
            continue
        next_check += min(next_check, 10)
        for player, sign in enumerate((1, -1)):
            for plan in (
                sums[player] / total_weight,
                plans[player],
            ):  # the last is often better than the mean
                floor = sign * best_response(game, 1 - player, plan)[0]
                if floor > floors[player]:
                    floors[player], best[player] = floor, plan
        lower, upper = floors[0], max(floors[0], -floors[1])
        if good_enough(upper - lower, rounds):
            return Equilibrium(lower, upper, (best[0], best[1]))
