"""What the trainer is given for the card network, the bidding network, the response, and a probe of a bidder."""

from collections.abc import Callable, Hashable, Sequence
from itertools import product

import numpy as np

from kiebitz.fipsen.cardplay.loop import Players
from kiebitz.fipsen.policy.auctions import Bidders
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.networks import (
    BOLD,
    CALL_GRIDS,
    CALL_SHAPE,
    CARD_GRIDS,
    CARD_SHAPE,
    HONEST,
    NETWORK,
    PROBE,
    RESPONSE,
    RESPONSE_GRIDS,
    RESPONSE_SHAPE,
    TABLE,
    TIMID,
    WINNERS,
    Grids,
)
from kiebitz.fipsen.policy.tables import trick_table
from kiebitz.fipsen.training import call_examples, card_examples
from kiebitz.learning.gradients import Examples
from kiebitz.learning.network import Shorts, empty_weights, network_of
from kiebitz.learning.parts import Recipe
from kiebitz.learning.trainer import Course

Rows = Sequence[Sequence[int]]
ALL_HOUSES = list(product((0, 1), repeat=2))
# A network that meets only itself sacrifices and shuts out too much for other company, and loses to the table
# bidder among those who count winners. But in mixed company it never bluffs, and so never learns to meet a
# bluff: hence the probe among three networks. That table has three learners, and gives 60% of the examples.
MIXED_TABLES = [
    (NETWORK, seated, *[others] * 3)
    for seated, others in ((PROBE, NETWORK), (NETWORK, TABLE), (NETWORK, WINNERS))
]
# The response meets every mix of opponents, and mostly three of a kind.
_THREE_ALIKE = {HONEST: 300, TIMID: 60, BOLD: 60, NETWORK: 60, TABLE: 30}
_OPPONENTS = [
    *product(_THREE_ALIKE, repeat=3),
    *((kind,) * 3 for kind, n in _THREE_ALIKE.items() for _ in range(n)),
]


def _recipe(name: str, sizes: tuple[int, ...], place: tuple[int, ...]) -> Recipe:
    """A part of the row's own, and shared ones: for a suit's cards, an amount's steps, or a small grid's axes."""
    if name == "suit":
        ranks = [rank for rank in range(8) if place[1] >> rank & 1]
        return {(name, place): 0.3} | {(name, place[0], rank): 0.5 for rank in ranks}
    kind = tuple(index for index, size in zip(place, sizes, strict=True) if size > 0)
    recipe: dict[Hashable, float] = {(name, place): 0.5 if min(sizes) < 0 else 1.0}
    for axis, (index, size) in enumerate(zip(place, sizes, strict=True)):
        if size < 0:
            recipe |= {(name, kind, axis, step): (size / -2) ** -0.5 / 2 for step in range(index + 1)}
        elif name in ("stay", "voids", "led", "seat", "table"):
            recipe[name, "axis", axis, index] = 0.5
    return recipe


def _recipes(grids: Grids) -> list[Recipe]:
    return [
        _recipe(name, sizes, place) for name, sizes in grids.items() for place in np.ndindex(*map(abs, sizes))
    ]


def card_course(calls: Shorts | None) -> Course:
    """Card play after the auctions of a bidding network, or else of table bidders."""
    bidding, usual = (empty_weights(CALL_SHAPE), TABLE) if calls is None else (calls, NETWORK)

    def collect(weights: Shorts, examples: Examples, seed: int, done: float) -> None:
        players = Players(network_of(CARD_SHAPE, weights), trick_table())
        card_examples.fill(
            players, seat_bidders(seed, weights=bidding), usual, np.zeros((3, 6), np.int64), examples
        )

    return Course(CARD_SHAPE, collect, CARD_SHAPE.outputs, _recipes(CARD_GRIDS), rate=2e-3)


def _fill_calls(cards: Shorts, bidders: Bidders, houses: Rows, tables: Rows, examples: Examples) -> None:
    players = Players(network_of(CARD_SHAPE, cards), trick_table())
    room, scores = np.zeros((3, 6), np.int64), np.zeros((4, 256), np.int64)
    call_examples.fill(
        players, bidders, np.array(houses, np.int64), np.array(tables, np.int64), room, scores, examples
    )


def call_course(cards: Shorts, probe: Callable[[], Shorts]) -> Course:
    """Bidding under all house rules, paid by the play of a card network. `probe` gives its present weights."""

    def collect(weights: Shorts, examples: Examples, seed: int, done: float) -> None:
        _fill_calls(
            cards, seat_bidders(seed, weights=weights, probe=probe()), ALL_HOUSES, MIXED_TABLES, examples
        )

    return Course(CALL_SHAPE, collect, CALL_SHAPE.outputs, _recipes(CALL_GRIDS), rate=1.5e-3, piece=1024)


def response_course(cards: Shorts, calls: Shorts) -> Course:
    """The best response to each table of opponents, under all house rules. `calls` are those of the networks there."""
    tables = [(RESPONSE, RESPONSE, *others) for others in _OPPONENTS]

    def collect(weights: Shorts, examples: Examples, seed: int, done: float) -> None:
        _fill_calls(cards, seat_bidders(seed, weights=calls, response=weights), ALL_HOUSES, tables, examples)

    return Course(RESPONSE_SHAPE, collect, RESPONSE_SHAPE.outputs, _recipes(RESPONSE_GRIDS), rate=2e-3)


def probe_course(cards: Shorts, calls: Shorts, houses: Rows, target: int, rate: float = 5e-4) -> Course:
    """A best response in one seat to three bidders of the kind `target`, as corrections to the scores of `calls`."""

    def collect(weights: Shorts, examples: Examples, seed: int, done: float) -> None:
        _fill_calls(
            cards,
            seat_bidders(seed, weights=calls, probe=weights),
            houses,
            [(PROBE, PROBE, target, target, target)],
            examples,
        )

    return Course(CALL_SHAPE, collect, CALL_SHAPE.outputs, _recipes(CALL_GRIDS), rate=rate, piece=1024)
