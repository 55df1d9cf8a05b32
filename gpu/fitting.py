"""One step of learning: the losses of the player and the critic, and their optimizers."""

import copy

import torch
from torch import Tensor

from gpu.device import MOVES, VALUE
from gpu.networks import HAS_GPU, REAL, Player, Small, Views, Wide
from gpu.playing import Examples, chances_of, legal_of, unpacked

_FOCUS_SPREAD, _LEAST_FOCUS = 0.08, 0.02  # a move's weight is the latter, plus its chance at that temperature
_MEAN_RATE = 0.004


def _orthogonal(matrices: Tensor) -> Tensor:
    """Nearly the nearest orthogonal matrices, by five steps of Newton and Schulz."""
    norms = matrices.norm(dim=(1, 2), keepdim=True) + 1e-9
    guess = (matrices / norms).to(torch.bfloat16 if HAS_GPU else REAL).mT
    for _ in range(5):
        square = guess @ guess.mT
        factor = torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315)
        guess = torch.baddbmm(guess, factor, guess, beta=3.4445)
    return guess.mT


class Fitter:
    """Muon (Jordan et al., 2024) for a wide network's large matrices, and Adam for the rest.

    `mean` is a running mean of the network, which plays better than any one step's.
    """

    def __init__(self, network: Player, rate: float) -> None:
        self.network, self.mean, self._rate = network, copy.deepcopy(network), rate
        self._matrices = [network.first, network.hidden] if isinstance(network, Wide) else []
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        rest = [one for one in network.parameters() if all(one is not matrix for matrix in self._matrices)]
        self._adam = torch.optim.AdamW(
            rest, torch.tensor(rate), betas=(0.9, 0.99), weight_decay=0.01, fused=HAS_GPU, capturable=HAS_GPU
        )

    @torch.no_grad()
    def step(self, pace: Tensor) -> None:
        """Follow the gradients, at this share of the rate."""
        parameters = list(self.network.parameters())
        for parameter in parameters:
            parameter.grad.nan_to_num_(0, 0, 0)
        self._adam.param_groups[0]["lr"].copy_(self._rate * pace)
        self._adam.step()
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            direction = _orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95))
            matrix.mul_(1 - 0.02 * self._rate * pace)
            matrix.addcmul_(direction, pace.view(1, 1, 1), value=-0.2 * matrix.shape[1] ** 0.5 * self._rate)
        if isinstance(self.network, Small):
            self.network.hold_in_range()
        torch._foreach_lerp_(list(self.mean.parameters()), parameters, _MEAN_RATE)
        self.network.zero_grad()


def _add_gradients(player: Player, critic: Wide, batch: Examples, correcting: float) -> Tensor:
    """The batch's `words` are unpacked. Returns the critic's mean squared error.

    The player is pulled towards the critic's values; for the move made, by `correcting` also towards its result.
    """
    views, legal = Views(batch.words, batch.inputs, batch.facts[:, 1]), legal_of(batch.facts)
    values = critic.move_values(views)
    outputs, overflow = player.with_overflow(views) if isinstance(player, Small) else (player(views), 0.0)
    scores, surprise = outputs[:, :MOVES], batch.targets[:, None] - values.gather(1, batch.moves)
    with torch.no_grad():
        focus = (chances_of(scores, legal, _FOCUS_SPREAD) + _LEAST_FOCUS) * legal
        slopes = focus * (scores - values)
        trust = (focus.gather(1, batch.moves) / batch.chances[:, None]).clamp(max=1)
        slopes.scatter_add_(1, batch.moves, -correcting * trust * surprise)
        # Only differences between moves count. A weak pull keeps their level near 0.
        slopes -= focus * slopes.sum(1, keepdim=True) / focus.sum(1, keepdim=True)
        slopes += 0.01 * focus * (focus * scores).sum(1, keepdim=True)
    own = (slopes * scores).sum(1) + 0.025 * (outputs[:, VALUE] - batch.values).square()
    loss = (batch.weights * own).sum() + 0.5 * surprise.square().sum() + 0.01 * overflow
    (loss / 16).backward()  # float16 has little room
    return surprise.detach().square().mean()


class Learner:
    """Fits both networks to batches of one size. `error` is the critic's on the last.

    On a GPU a step is recorded once and replayed, as launching its kernels takes longer than running them.
    """

    def __init__(self, player: Fitter, critic: Fitter, correcting: float) -> None:
        self._player, self._critic, self._correcting = player, critic, correcting
        self._pace, self.error = torch.zeros(()), torch.zeros(())
        self._recorded: tuple[torch.cuda.CUDAGraph, Examples] | None = None

    def _step(self, batch: Examples) -> None:
        self.error = _add_gradients(self._player.network, self._critic.network, batch, self._correcting)
        self._player.step(self._pace)
        self._critic.step(self._pace)

    def _record(self, batch: Examples) -> torch.cuda.CUDAGraph:
        """Recording needs warm steps on a stream of their own. The pace is still 0, so they move no weight."""
        graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            self._step(batch)
            self._step(batch)
        torch.cuda.synchronize()
        with torch.cuda.graph(graph, stream=stream):
            self._step(batch)
        return graph

    def fit(self, batch: Examples, pace: float) -> None:
        batch = batch._replace(words=unpacked(batch.words))
        if HAS_GPU and self._recorded is None:
            self._recorded = self._record(batch), batch
        self._pace.fill_(pace)
        if self._recorded is None:
            self._step(batch)
        else:
            graph, room = self._recorded
            torch._foreach_copy_(list(room), list(batch))
            graph.replay()
