"""The networks' weights: those that are shipped, by name, and users' own files.

Shipped weights are never dropped and never change, as stored studies and tournaments go on with them.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.language import tr
from kiebitz.learning.network import Shorts, empty_weights, layers_of, read_weights
from kiebitz.reading.fields import parse_choice
from kiebitz.schnapsen.policy import instinct
from kiebitz.schnapsen.policy.features import SCORELESS_SHAPE, SHAPE

NETWORKS = ("network1", "network2")  # the second knows the match score
FIRST, NEWEST = NETWORKS[0], NETWORKS[-1]
EXPERT_NAMES = ("expert", "released")  # the second is its former name
TEMPERATURE = 0.02  # in game points

_in_use = ContextVar("weights", default=NEWEST)


class Model(NamedTuple):
    """Weights and a temperature. `as_expert` says that the weights take the inputs of `instinct`."""

    weights: Shorts
    temperature: float = TEMPERATURE
    as_expert: bool = False
    knows_score: bool = True


@contextmanager
def using(name: str) -> Iterator[None]:
    """Within the block, all rollouts, readings of the play and players rest on this one of the `NETWORKS`."""
    with blaming("weights"):
        token = _in_use.set(parse_choice(name, NETWORKS))
    try:
        yield
    finally:
        _in_use.reset(token)


def name_in_use() -> str:
    return _in_use.get()


def _read(path: str | Path) -> Shorts:
    """A file from before the network knew the score gets zeros for the score's rows."""
    with suppress(InvalidText):
        earlier, weights = read_weights(SCORELESS_SHAPE, path), empty_weights(SHAPE)
        for layer, known in zip(layers_of(SHAPE, weights), layers_of(SCORELESS_SHAPE, earlier), strict=True):
            layer[: len(known)] = known
        return weights
    return read_weights(SHAPE, path)


@cache
def _named(name: str) -> Model:
    if name in EXPERT_NAMES:  # rounded to integers; it does not mix
        return Model(instinct.as_integers(SHAPE), 0.0, as_expert=True)
    return Model(_read(Path(__file__).with_name(f"{name}.npz")))


def shipped_model() -> Model:
    """The newest network, unless another is in use."""
    return _named(name_in_use())


def model_of(weights: str | os.PathLike[str] | None = None, temperature: float | None = None) -> Model:
    """Shipped weights by their name, or a file from `train`; and the temperature."""
    if weights is None or weights in (*NETWORKS, *EXPERT_NAMES):
        model = _named(weights or name_in_use())
    else:
        with blaming("weights"):
            model = Model(_read(os.fspath(weights)))
    if temperature is None:
        return model
    if isinstance(temperature, bool) or not isinstance(temperature, int | float) or not 0 <= temperature <= 1:
        raise InvalidText(
            tr("temperature: {value} is not a number from 0 to 1", value=quoted(temperature)), "temperature"
        )
    return model._replace(temperature=float(temperature))
