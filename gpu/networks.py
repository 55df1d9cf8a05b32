"""The two kinds of network, and their files."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gpu.device import INPUTS, MOVES, NO_ROW, OUTPUTS, ROWS, STACKS, VALUE

HAS_GPU = torch.cuda.is_available()
REAL = torch.float16 if HAS_GPU else torch.float32
_UNIT, _WEIGHT_UNIT, _MOST_SIGNAL = 2048, 32768, 8  # as in kiebitz/learning/network.py
_SAFE_SUM = 11  # in integers, a sum wraps at 16


class Views(NamedTuple):
    """Many decisions: as bits for a wide network, and as input rows and a stack for a small one."""

    bits: Tensor
    inputs: Tensor
    stacks: Tensor


class Wide(nn.Module):
    """A residual network over the first `inputs` bits of a view. With all of them it is the critic."""

    def __init__(self, inputs: int, width: int, blocks: int) -> None:
        super().__init__()
        self.first = nn.Parameter(torch.randn(1, width, inputs) * 0.05)
        self.hidden = nn.Parameter(torch.randn(2 * blocks, width, width) * width**-0.5 * 0.7)
        self.biases = nn.Parameter(torch.zeros(2 * blocks + 1, width))
        self.last = nn.Parameter(torch.zeros(OUTPUTS, width))
        self.last_bias = nn.Parameter(torch.zeros(OUTPUTS))

    def forward(self, views: Views) -> Tensor:
        hidden, biases = self.hidden.to(REAL).unbind(), self.biases.to(REAL).unbind()
        seen = views.bits[:, : self.first.shape[2]]
        signals = functional.linear(seen, self.first[0].to(REAL), biases[-1]).relu_()
        for layer in range(0, len(hidden), 2):
            inner = functional.linear(signals, hidden[layer], biases[layer]).relu_()
            signals = signals + functional.linear(inner, hidden[layer + 1], biases[layer + 1])
        return functional.linear(signals.relu(), self.last.to(REAL), self.last_bias.to(REAL)).float()

    def move_values(self, views: Views) -> Tensor:
        """A critic's outputs are the position's value, and what each move adds to it."""
        outputs = self(views)
        return outputs[:, :MOVES] + outputs[:, VALUE, None]


class Small(nn.Module):
    """Kiebitz's network, in real numbers. A dense layer has a matrix for each stack, with its bias last."""

    def __init__(self, embedding: Tensor, middle: Tensor, last: Tensor) -> None:
        super().__init__()
        self.embedding, self.middle, self.last = map(nn.Parameter, (embedding, middle, last))

    def forward(self, views: Views) -> Tensor:
        return self.with_overflow(views)[0]

    def with_overflow(self, views: Views) -> tuple[Tensor, Tensor | float]:
        """The outputs, and in training a penalty for sums that come near wrapping."""
        table = functional.pad(self.embedding.to(REAL), (0, 0, 0, NO_ROW + 8 - ROWS))
        if torch.is_grad_enabled():  # on a GPU a dense product has the faster gradient
            chosen = torch.zeros(len(views.inputs), len(table), dtype=REAL).scatter_(
                1, views.inputs.long(), 1.0
            )
            sums = chosen @ table
        else:
            sums = functional.embedding_bag(views.inputs.int(), table, mode="sum")
        overflow = 0.0
        for layer in (self.middle, self.last):
            if torch.is_grad_enabled():
                overflow = overflow + (sums.abs() - _SAFE_SUM).relu().float().square().sum()
            weights, size = layer.to(REAL).transpose(0, 1).flatten(1), layer.shape[2]
            by_stack = torch.addmm(weights[-1], sums.clamp(0, _MOST_SIGNAL), weights[:-1]).view(
                -1, STACKS, size
            )
            sums = by_stack.gather(1, views.stacks.view(-1, 1, 1).expand(-1, 1, size)).squeeze(1)
        return sums.float(), overflow

    def hold_in_range(self) -> None:
        """In integers, dense weights lie within ±1."""
        for layer in (self.middle, self.last):
            layer[:, :-1].clamp_(-0.999, 0.999)


Player = Wide | Small


def _units(layer: Tensor) -> Tensor:
    return torch.tensor([_WEIGHT_UNIT] * (layer.shape[1] - 1) + [_UNIT]).view(1, -1, 1)


def _read_small(path: str) -> Small:
    """A file from before the network knew the score gets zeros for the score's rows."""
    with np.load(path) as saved:
        (low, high), (rows, _, width, hidden, _, _) = saved["planes"], saved["shape"].tolist()
    sizes = [rows * width, STACKS * (width + 1) * hidden, STACKS * (hidden + 1) * OUTPUTS]
    embedding, middle, last = torch.tensor(low | high.astype(np.int16) << 8).float().split(sizes)
    embedding = functional.pad(embedding.view(rows, width), (0, 0, 0, ROWS - rows))
    middle, last = middle.view(STACKS, -1, hidden), last.view(STACKS, -1, OUTPUTS)
    return Small(embedding / _UNIT, middle / _units(middle), last / _units(last))


def _write_small(path: str, player: Small) -> None:
    layers = [
        player.embedding * _UNIT,
        player.middle * _units(player.middle),
        player.last * _units(player.last),
    ]
    whole = torch.cat([layer.flatten() for layer in layers]).detach().round().clamp(-32767, 32767)
    planes = whole.cpu().numpy().astype("<i2").view(np.uint8).reshape(-1, 2).T.copy()
    shape = [ROWS, INPUTS, player.embedding.shape[1], player.middle.shape[2], OUTPUTS, STACKS]
    np.savez_compressed(path, format=1, name="Schnapsen moves 2", shape=shape, planes=planes)


def load_wide(path: str, part: str) -> Wide:
    """The `player` or the `critic` of a checkpoint."""
    state = torch.load(path, map_location=torch.get_default_device())[part]
    _, width, inputs = state["first"].shape
    network = Wide(inputs, width, len(state["hidden"]) // 2)
    network.load_state_dict(state)
    return network


def load_player(path: str) -> Player:
    """A small player from a weights file of Kiebitz (.npz), or a wide one from a checkpoint."""
    return _read_small(path) if path.endswith(".npz") else load_wide(path, "player")


def save(path: str, player: Player, critic: Wide) -> None:
    """A small player as a weights file of Kiebitz; a wide one with its critic, as a checkpoint."""
    if isinstance(player, Small):
        _write_small(path, player)
        return
    states = {"player": player.state_dict(), "critic": critic.state_dict()}
    halved = {
        part: {name: tensor.half().cpu() for name, tensor in state.items()} for part, state in states.items()
    }
    torch.save(halved, path)
