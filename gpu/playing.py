"""Playing many deals at once, for their results or for examples to learn from."""

from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor

from gpu import device
from gpu.device import CRITIC_BITS, DEAL_WORDS, INPUTS, MOVES, NEEDS_WORD
from gpu.networks import HAS_GPU, REAL, Player, Views, Wide

DEALS = 1 << 17 if HAS_GPU else 512  # in a round
_WINS = {1: 0.151, 2: 0.231, 3: 0.118}  # each player's chance to win so many game points in a deal
_MOST_NEED = 7
_LEAST_BELIEF = 0.25  # that one unusual move leaves


class Mix(NamedTuple):
    """The deals to play; see the kernel `shuffle`."""

    mixed: int = 0
    forgetting: int = 0
    matches: int = 0
    score: int = 0


class Contest(NamedTuple):
    """The player meets itself, or a `rival`. Against that, it has the seat of each deal's parity."""

    mix: Mix
    temperature: float
    rival: Player | None = None
    rival_temperature: float = 0.02


class Examples(NamedTuple):
    """Decisions. `chances` are those with which the `moves` were drawn.

    `weights` say how like its true policy the opponent had played. `targets` are what the moves turned out to be
    worth, and `values` what the positions were.
    """

    words: Tensor
    inputs: Tensor
    facts: Tensor
    moves: Tensor
    chances: Tensor
    weights: Tensor
    targets: Tensor
    values: Tensor


class _Step(NamedTuple):
    """One decision in each of the deals `which`, with the critic's values of the position and of the move."""

    which: Tensor
    signs: Tensor
    expected: Tensor
    taken: Tensor
    ratios: Tensor  # the move's chance by the true policy over that by the exploring one, at most 1
    seen: tuple[Tensor, ...]  # the first columns of `Examples`


@cache
def _kernels() -> device.Launch:
    return device.on_the_gpu() if HAS_GPU else device.on_the_cpu()


def _launch(name: str, rows: int, *arguments: Tensor | int) -> None:
    _kernels()(name, rows, *(one.data_ptr() if torch.is_tensor(one) else int(one) for one in arguments))


@cache
def _match_chance(need: int, other: int) -> float:
    if min(need, other) <= 0:
        return float(need <= 0)
    return sum(
        chance * (_match_chance(need - won, other) + _match_chance(need, other - won))
        for won, chance in _WINS.items()
    )


def _utility(need: int, other: int) -> list[float]:
    """What the results -3 to 3 are worth: game points, or the chance of the match stretched to the same range."""
    worth = [float(result) for result in range(-3, 4)]
    if need and other:
        worth = [_match_chance(need - max(result, 0), other + min(result, 0)) for result in range(-3, 4)]
    return [6 * (one - worth[0]) / (worth[-1] - worth[0]) - 3 for one in worth]


@cache
def _utilities() -> Tensor:
    needs = range(_MOST_NEED + 1)
    return torch.tensor([[_utility(need, other) for other in needs] for need in needs])


def unpacked(words: Tensor) -> Tensor:
    bits = torch.empty(len(words), CRITIC_BITS, dtype=torch.float16)
    _launch("unpack", 4 * words.numel(), words, bits)
    return bits.to(REAL)


def legal_of(facts: Tensor) -> Tensor:
    return (facts[:, :1] >> torch.arange(MOVES) & 1).bool()


def chances_of(scores: Tensor, legal: Tensor, temperature: float) -> Tensor:
    return (scores.masked_fill(~legal, -1e4) / temperature).softmax(1)


def _observe(deals: Tensor, which: Tensor, duel: bool) -> tuple[Tensor, Tensor, Tensor]:
    words = torch.empty(len(which), CRITIC_BITS // 32, dtype=torch.int32)
    inputs = torch.empty(len(which), INPUTS, dtype=torch.int16)
    facts = torch.empty(len(which), 3, dtype=torch.int64)
    _launch("observe", len(which), deals, which, words, inputs, facts, duel)
    return words, inputs, facts


@torch.no_grad()
def _play(seed: int, player: Player, contest: Contest, critic: Wide | None) -> tuple[Tensor, list[_Step]]:
    """What each deal is worth to seat 0. With a critic the player explores, and its steps are noted."""
    deals, which, steps = torch.empty(DEALS, DEAL_WORDS, dtype=torch.int32), torch.arange(DEALS), []
    _launch("shuffle", DEALS, deals, seed, *contest.mix)
    beliefs = torch.ones(DEALS, 2)  # how like its true policy each seat has played
    while len(which):
        # 1. Each mover's true policy, and the one that it acts by.
        words, inputs, facts = _observe(deals, which, duel=contest.rival is not None)
        views, legal, seats = Views(unpacked(words), inputs, facts[:, 1]), legal_of(facts), facts[:, 2]
        scores, learns = player(views)[:, :MOVES], torch.ones(len(which), dtype=torch.bool)
        acting = policy = chances_of(scores, legal, contest.temperature)
        if critic is not None:
            wider = chances_of(scores, legal, 0.25)
            acting = 0.94 * policy + 0.045 * wider + 0.015 * legal / legal.sum(1, keepdim=True)
        if contest.rival is not None:
            learns = seats == which % 2
            theirs = chances_of(contest.rival(views)[:, :MOVES], legal, contest.rival_temperature)
            acting, policy = (torch.where(learns[:, None], own, theirs) for own in (acting, policy))

        # 2. Dividing by exponential noise and taking the greatest draws a move by those chances.
        moves = (acting / torch.empty_like(acting).exponential_().clamp_(min=1e-20)).argmax(1, keepdim=True)
        if critic is not None:
            values, chances = critic.move_values(views), acting.gather(1, moves)[:, 0]
            ratios = (policy.gather(1, moves)[:, 0] / chances).clamp(max=1)
            seen = words, inputs, facts, moves, chances, beliefs[which, 1 - seats] * learns
            expected, taken = (policy * values).sum(1), values.gather(1, moves)[:, 0]
            steps.append(_Step(which, 1 - 2 * seats, expected, taken, ratios, seen))
            beliefs[which, seats] *= ratios.clamp(min=_LEAST_BELIEF)

        # 3. The deals with no blind decision left drop out.
        live = torch.empty(len(which), dtype=torch.bool)
        _launch("advance", len(which), deals, which, moves, live)
        which = which[live]
    results = torch.empty(DEALS)
    _launch("settle", DEALS, deals, results)
    need, other = deals[:, NEEDS_WORD:].long().T
    return _utilities()[need, other, results.long() + 3], steps


def examples_of(seed: int, player: Player, critic: Wide, contest: Contest, trace: float) -> Examples:
    """A round of deals. Retrace carries a result back through its deal, fading by `trace` at each decision."""
    returns, steps = _play(seed, player, contest, critic)
    rows = []
    for step in reversed(steps):
        targets = returns[step.which] * step.signs
        values = step.expected + trace * step.ratios * (targets - step.taken)
        returns[step.which] = values * step.signs
        rows.append((*step.seen, targets, values))
    return Examples(*map(torch.cat, zip(*reversed(rows), strict=True)))


def gain_of(player: Player, contest: Contest, rounds: int) -> str:
    """What the player gains a deal on the contest's rival, with its 95% interval."""
    signs = 1 - 2 * (torch.arange(DEALS) % 2)
    results = torch.cat(
        [_play(seed, player, contest, None)[0] * signs for seed in range(rounds if HAS_GPU else 2)]
    )
    return f"{results.mean():+.4f} ± {1.96 * results.std() / len(results) ** 0.5:.4f}"
