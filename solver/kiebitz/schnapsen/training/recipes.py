"""The parts that the network's input rows share in training: what is alike is learned together."""

from collections.abc import Hashable

import numpy as np

from kiebitz.learning.parts import Recipe
from kiebitz.schnapsen.policy.features import SIZES, Inputs

_OWN = 0.5  # the amount of a part that few rows hold; the smaller, the more slowly it follows noise


def _holding(kind: str, place: int, cards: int) -> Recipe:
    """A set of cards of one suit. The side suits are alike but for their outputs."""
    return {(kind, place, cards): _OWN} | {(kind, place, "card", n): 1.0 for n in range(5) if cards >> n & 1}


def _number(kind: object, value: int, steps: tuple[int, ...], amount: float) -> Recipe:
    """A number at several grains. Each grain is there twice, half a step apart, so neighbours share most."""
    grains = {(step, shift) for step in steps for shift in (0, step // 2)}
    return {(kind, step, shift, (value + shift) // step): amount for step, shift in sorted(grains)}


def _recipe(kind: str, index: tuple[int, ...]) -> Recipe:
    own: dict[object, float] = {(kind, *index): _OWN}
    if kind == "suit":
        place, digits = index[0], [index[1] // 3**n % 3 for n in range(5)]
        mine, theirs = (sum((digit == side) << n for n, digit in enumerate(digits)) for side in (1, 2))
        sizes = (kind, "sizes", place, mine.bit_count(), theirs.bit_count())
        return own | {sizes: 1.0, **_holding("my", place, mine), **_holding("their", place, theirs)}
    if kind in ("mine", "theirs"):
        return own | {(kind, "card", *index[:2], n): _OWN for n in range(5) if index[2] >> n & 1}
    if kind in ("my_count", "other_count", "cash", "trump_cash", "threat"):
        *context, value = index
        steps, size = ((1, 4, 16) if "count" in kind else (1, 4)), SIZES[kind][-1]
        slopes: dict[Hashable, float] = {
            (kind, "slope"): 4 * value / size - 2,
            (kind, "slope", *context): 2 * value / size - 1,
        }
        return {
            **slopes,
            **_number(kind, value, steps, _OWN),
            **_number((kind, *context), value, steps, _OWN / 2),
        }
    if kind == "known":
        return _holding(kind, *index)
    if kind == "led":
        return own | {(kind, "card", index[1]): 1.0, (kind, "rank", index[1] < 5, index[1] % 5): 1.0}
    if kind == "moment":
        return own | {(kind, *index[:3]): 1.0, (kind, "detail", index[0], index[3]): 1.0}
    return own | {(kind, "any", *index[1:]): 1.0}


def recipes() -> list[Recipe]:
    """One for each input row, in order."""
    return [_recipe(kind, index) for kind in Inputs._fields for index in np.ndindex(SIZES[kind])]
