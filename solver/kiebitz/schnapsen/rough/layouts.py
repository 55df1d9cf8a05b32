"""Every way to place the cards that a player has forgotten, counted without being listed.

The cards are placed a group at a time: a king with its queen, since a marriage involves both, and the others
alone. All that matters of the groups so far is their *tally*, which packs seven sums into a byte each. A layer
holds the tallies that can be reached and their weights. Walking back through the layers lists or draws layouts.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kiebitz.cards import SUITS, Card, Suit
from kiebitz.compute.stopping import checkpoint
from kiebitz.schnapsen.game.pack import PACK, card_points, couple, marriage_points
from kiebitz.schnapsen.reading.fields import Facts

Number = TypeVar("Number")
Integers = NDArray[np.signedinteger]
Weights = NDArray[np.float64]

_UNMENTIONED = 0.1  # the weight of a marriage that the player did not mention, against none


class Tally(NamedTuple, Generic[Number]):
    """Cards in each side's tricks, their points, the marriage points, and how many cards lie face up."""

    won: Number
    lost: Number
    points: Number
    opp_points: Number
    marriages: Number
    opp_marriages: Number
    face_up: Number


def unpack(tallies: Integers) -> Tally[Integers]:
    in_bytes = tallies.astype("<i8").view(np.uint8).reshape(-1, 8)
    return Tally(*in_bytes.T[: len(Tally._fields)].astype(np.int16, order="C"))


class Placement(NamedTuple):
    """One way to place a group: the cards, or the suit of a marriage, that it adds to each field."""

    fields: dict[str, list[str]]
    tally: int
    weight: float


def _announcers(suit: Suit, place: Mapping[Card, str], facts: Facts) -> Iterator[tuple[str | None, float]]:
    """Who can have married in a suit. A marriage leads one card, and the other stays until it is played."""
    stated = [name for name in ("marriages", "opp_marriages") if suit in facts.get(name, ())]
    if not stated:
        yield None, 1.0
    where = {"stock" if card in facts.get("not_held", ()) else place[card] for card in couple(suit)}
    for name, gone, kept in (
        ("marriages", {"won", "lost"}, "hand"),
        ("opp_marriages", {"won", "lost", "led"}, "unseen"),
    ):
        if where & gone and where <= {*gone, kept} and (stated == [name] or not (stated or name in facts)):
            yield name, 1.0 if stated else _UNMENTIONED


def _choices(
    group: Sequence[Card], places: Mapping[Card, Sequence[str]], facts: Facts
) -> Iterator[Placement]:
    suit = group[0][1]
    for chosen in product(*(places[card] for card in group)):
        place = dict(zip(group, chosen, strict=True))
        fields = {name: [card for card in group if place[card] == name] for name in chosen}
        tricks = [fields.get(name, []) for name in ("won", "lost")]
        for name, weight in _announcers(suit, place, facts) if len(group) == 2 else [(None, 1.0)]:
            married = [marriage_points(suit, facts["trump"]) * (name == side) for side in Tally._fields[4:6]]
            sums = (*map(len, tricks), *map(card_points, tricks), *married, chosen.count("trump"))
            tally = sum(number << 8 * byte for byte, number in enumerate(sums))
            yield Placement(fields | ({name: [suit]} if name else {}), tally, weight)


class Layouts:
    """The layouts with each card in one of its `places`, no sum above that in `most`, and `played` cards gone.

    `tallies` and `weights` are those of the last layer. A *path* gives the number of each group's choice.
    """

    def __init__(
        self, places: Mapping[Card, Sequence[str]], facts: Facts, most: Tally[int], played: range
    ) -> None:
        groups = [*map(couple, SUITS), *((card,) for card in PACK if card[0] not in "KQ")]
        self._groups = [list(_choices(group, places, facts)) for group in groups]
        self._layers: list[tuple[Integers, Weights]] = []
        self.tallies, self.weights = np.zeros(1, dtype=np.int64), np.ones(1)
        playable = {card for card in PACK if {"won", "lost"} & set(places[card])}
        for group, choices in zip(groups, self._groups, strict=True):
            checkpoint()
            self._layers.append((self.tallies, self.weights))
            steps, factors = _columns(choices)
            tallies, weights = (
                np.add.outer(steps, self.tallies).ravel(),
                np.outer(factors, self.weights).ravel(),
            )
            playable -= set(group)
            sums = unpack(tallies)
            kept = np.all([own <= limit for own, limit in zip(sums, most, strict=True)], axis=0)
            kept &= (sums.won + sums.lost < played.stop) & (
                sums.won + sums.lost + len(playable) >= played.start
            )
            self.tallies, index = np.unique(tallies[kept], return_inverse=True)
            self.weights = np.bincount(index, weights[kept]).astype(np.float64)

    def _steps_back(self, group: int, tallies: Integers) -> tuple[Integers, Weights]:
        """For each tally and choice, the tally before it and the weight of the layouts that lead there."""
        (known, weights), (steps, factors) = self._layers[group], _columns(self._groups[group])
        before = np.subtract.outer(tallies, steps)
        at = np.searchsorted(known, before).clip(max=len(known) - 1)
        return before, np.where(known[at] == before, weights[at] * factors, 0.0)

    def all_paths(self, shares: Weights, limit: int) -> tuple[Integers, Weights] | None:
        """Every path and its share, if the last tallies have these shares; None if there are over `limit`."""
        tallies, shares = self.tallies[shares > 0], shares[shares > 0]
        paths = np.zeros((len(tallies), 0), dtype=np.int64)
        for group in reversed(range(len(self._groups))):
            before, weights = self._steps_back(group, tallies)
            rows, choices = np.nonzero(weights)
            if len(rows) > limit:
                return None
            tallies, paths = before[rows, choices], np.column_stack([choices, paths[rows]])
            shares = shares[rows] * weights[rows, choices] / weights.sum(axis=1)[rows]
        return paths, shares

    def draw_paths(self, shares: Weights, count: int, rng: np.random.Generator) -> Integers:
        """Independent paths, each as likely as `all_paths` would say."""
        tallies = self.tallies[np.searchsorted(shares.cumsum(), rng.random(count) * shares.sum(), "right")]
        paths = np.zeros((count, len(self._groups)), dtype=np.int64)
        for group in reversed(range(len(self._groups))):
            before, weights = self._steps_back(group, tallies)
            running = weights.cumsum(axis=1)
            paths[:, group] = (running <= rng.random((count, 1)) * running[:, -1:]).sum(axis=1)
            tallies = before[np.arange(count), paths[:, group]]
        return paths

    def fields_of(self, path: Sequence[int]) -> dict[str, list[str]]:
        fields: dict[str, list[str]] = {}
        for choices, number in zip(self._groups, path, strict=True):
            for name, added in choices[number].fields.items():
                fields.setdefault(name, []).extend(added)
        return fields


def _columns(choices: Sequence[Placement]) -> tuple[Integers, Weights]:
    steps = np.array([choice.tally for choice in choices], dtype=np.int64)
    return steps, np.array([choice.weight for choice in choices])
