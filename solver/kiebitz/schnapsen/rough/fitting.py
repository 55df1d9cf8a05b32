"""The complete positions that fit what a player remembers, or the facts that leave none.

Before the facts narrow them, every split of the tricks is equally likely, and so is every layout of the cards
within one split.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from kiebitz.cards import Card
from kiebitz.compute.stopping import checkpoint
from kiebitz.errors import IllegalMove, ImpossiblePosition, KiebitzError
from kiebitz.language import tr, trc
from kiebitz.reading.fields import named
from kiebitz.results import Json, listed
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rough.layouts import Integers, Layouts, Tally, Weights, unpack
from kiebitz.schnapsen.rough.remembered import TRICK_FIELDS, Remembered, Span
from kiebitz.schnapsen.rules import GOAL

Check = Callable[[Position], object]

_SIDES = ("", "opp_")
_COUNTS = ("points", "opp_points", *TRICK_FIELDS)
_AT_CLOSE = ("points_at_close", "opp_points_at_close")
_DOUBTFUL = (
    *("hints", "shown", "dealer", "game_points", "opp_game_points", "not_held", "known", "opp_exchanged"),
    *("exchanged", "face_up", *_AT_CLOSE, "pending", "opp_pending", "marriages", "opp_marriages"),
    *("unseen", "played", "won", "lost", *_COUNTS),
)
_MOST_LISTED = 1500  # layouts
_TRIES = 750  # draws that all fail the last checks, before none is taken to fit
_BATCH = 256


class Fits(NamedTuple):
    """Positions and their weights: all that fit if `exhaustive`, else independent draws that may repeat."""

    positions: list[Position]
    weights: list[float]
    exhaustive: bool


class Fitting:
    """`open_stock` keeps to positions in which cards are still drawn; `check` raises `IllegalMove` for others."""

    def __init__(self, remembered: Remembered, open_stock: bool = False, check: Check | None = None) -> None:
        self.remembered, self._facts = remembered, remembered.facts
        self._open_stock, self._check = open_stock, check
        self._fault: KiebitzError | None = None
        tricks = [2 * self._span(name).high for name in TRICK_FIELDS]
        points = [self._span(f"{side}points").high for side in _SIDES]
        most = Tally(tricks[0], tricks[1], points[0], points[1], 100, 100, 1)
        totals = [total for total, _ in self._stages()]
        played = range(2 * min(totals), 2 * max(totals) + 1)
        self._layouts = Layouts({card: self._places(card) for card in PACK}, self._facts, most, played)
        self._sums = unpack(self._layouts.tallies)
        self._shares = self._layouts.weights * self._allowed() * self._prior()

    def _span(self, name: str) -> Span:
        return self._facts.get(name, Span(0, 9 if name in TRICK_FIELDS else GOAL - 1))

    def _places(self, card: Card) -> list[str]:
        facts = self._facts
        allowed = {"won", "lost", "unseen"}
        may_lie = card[1] == facts["trump"] and (
            card[0] == "J" or not facts.keys() & {"exchanged", "opp_exchanged"}
        )
        allowed |= {"trump"} if may_lie and "face_up" not in facts else set()
        for place, cards in (
            ("hand", facts["hand"]),
            ("led", [facts.get("led")]),
            ("trump", [facts.get("face_up")]),
        ):
            allowed = {place} if card in cards else allowed
        for name in ("won", "lost", "unseen"):
            allowed &= {name} if card in facts.get(name, ()) else allowed
        if card in facts.get("known", ()) + facts.get("not_held", ()):
            allowed &= {"unseen"}
        if card == facts.get("exchanged"):
            allowed -= {"unseen"}
        if card in facts.get("played", ()):
            allowed &= {"won", "lost"}
        elif "played" in facts and not self.remembered.has_tricks:
            allowed -= {"won", "lost"}
        if "unseen" in facts and card not in facts["unseen"]:
            allowed -= {"unseen"}
        return sorted(allowed)

    def _stages(self) -> list[tuple[int, int]]:
        """How many tricks can have been played, and whether a card then lies face up."""
        since = HAND_SIZE - len(self._facts["hand"])
        if "closed_by" in self._facts:
            return [(since + before, 1) for before in range(self._facts["rules"].close_needs_trick, 5)]
        stages = [] if since else [(total, 1) for total in range(5)]
        return stages if stages and self._open_stock else [*stages, (5 + since, 0)]

    def _pendings(self, side: str) -> Sequence[int | None]:
        """None leaves it to the marriages. Where they wait for the next trick, any of them may still wait."""
        if f"{side}pending" in self._facts:
            return [self._facts[f"{side}pending"]]
        return [0, 20, 40] if self._facts["rules"].marriage_waits else [None]

    def _side_fits(self, side: str, cards: Integers, in_cards: Integers, married: Integers) -> np.ndarray:
        tricks, span = self._span(f"{side}tricks"), self._span(f"{side}points")
        least = max(span.low, self._span(f"{side}points_at_close").low)
        fits = np.zeros(len(cards), dtype=bool)
        for stated in self._pendings(side):
            pending = married * (cards == 0) if stated is None else stated
            points = in_cards + married - pending
            whole = np.where(cards == 0, pending == married, pending <= married)
            fits |= whole & (least <= points) & (points <= min(span.high, GOAL - 1))
        return fits & (cards % 2 == 0) & (2 * tricks.low <= cards)

    def _allowed(self) -> np.ndarray:
        sums, played = self._sums, self._sums.won + self._sums.lost
        stages = [(played == 2 * total) & (sums.face_up == face_up) for total, face_up in self._stages()]
        leader_has_trick = (sums.lost if "led" in self._facts else sums.won) > 0
        return (
            np.any(stages, axis=0)
            & (leader_has_trick | (played == 0))
            & self._side_fits("", sums.won, sums.points, sums.marriages)
            & self._side_fits("opp_", sums.lost, sums.opp_points, sums.opp_marriages)
        )

    def _prior(self) -> Weights:
        pool = len(PACK) - len(self._facts["hand"]) - ("led" in self._facts)
        sizes = range(len(PACK) + 1)
        ways = [
            [math.comb(pool, won) * math.comb(max(0, pool - won), lost) for lost in sizes] for won in sizes
        ]
        return 1 / np.maximum(1, ways)[self._sums.won, self._sums.lost]

    def _extras(self) -> list[Json]:
        """Every choice of the counts that the cards leave open."""
        options = {f"{side}pending": self._pendings(side) for side in _SIDES}
        for name in _AT_CLOSE:
            if name in self._facts:
                options[name] = range(self._facts[name].low, self._facts[name].high + 1)
        return [dict(zip(options, values, strict=True)) for values in product(*options.values())]

    def _position(self, path: Sequence[int], extras: Json) -> Position | None:
        """The layout as a position, if it passes the checks of any other."""
        checkpoint()
        fields = {name: value for name, value in self.remembered.to_dict().items() if name not in _COUNTS}
        placed = self._layouts.fields_of(path)
        fields |= {"played": None, **placed, **extras, "trump": placed.get("trump", [fields["trump"]])[0]}
        try:
            position = Position.parse(**fields)
            if self._check:
                self._check(position)
        except (ImpossiblePosition, IllegalMove) as error:
            self._fault = self._fault if self.refused else error
            return None
        spans = ((self._span("points"), position.points), (self._span("opp_points"), position.opp_points))
        return replace(position, notes=()) if all(low <= n <= high for (low, high), n in spans) else None

    def listing(self, limit: int = _MOST_LISTED) -> Counter[Position] | None:
        """Every position that fits, with its weight; None if that means looking at over `limit` layouts."""
        extras, found = self._extras(), Counter[Position]()
        if not self._shares.any():
            return found
        if (every := self._layouts.all_paths(self._shares, limit // len(extras))) is None:
            return None
        for (path, share), extra in product(zip(every[0].tolist(), every[1].tolist(), strict=True), extras):
            if position := self._position(path, extra):
                found[position] += share
        return found

    def _draws(self, seed: int) -> Iterator[Position]:
        rng, extras, failures = np.random.default_rng(seed), self._extras(), 0
        while self._shares.any() and failures < _TRIES:
            for path in self._layouts.draw_paths(self._shares, _BATCH, rng).tolist():
                position = self._position(path, extras[int(rng.random() * len(extras))])
                failures = 0 if position else failures + 1
                if position:
                    yield position

    def fits(self, count: int, seed: int) -> Fits:
        """All positions, in a random order, if they are no more than `count`; else so many draws."""
        listing, rng = self.listing(), np.random.default_rng(seed)
        if listing is None:
            drawn = list(islice(self._draws(seed), count))
            return Fits(drawn, [1.0] * len(drawn), False)
        positions, weights = list(listing), np.array(list(listing.values()))
        if len(positions) <= count:
            order = np.argsort(rng.random(len(positions)))
            return Fits([positions[n] for n in order], weights[order].tolist(), True)
        picks = np.searchsorted(weights.cumsum(), rng.random(count) * weights.sum(), "right")
        return Fits([positions[n] for n in picks], [1.0] * count, False)

    @property
    def refused(self) -> bool:
        """Whether `check` has turned down a position that fits."""
        return isinstance(self._fault, IllegalMove)

    def clash(self) -> KiebitzError:
        """Why nothing fits: a set of facts of which none can be spared, and what one of them could be."""
        if self._fault:
            return self._fault.within(tr("no position fits"))
        core = self.remembered
        for name in _DOUBTFUL:
            if name in core.facts and not Fitting(fewer := core.changed(**{name: None}))._shares.any():
                core = fewer
        fields = core.to_dict() | {"face_up": core.facts.get("face_up")}
        names = [name for name in _DOUBTFUL[::-1] if name in core.facts]
        facts = [f"{named(name.replace('face_up', 'trump'))} {fields[name]}" for name in names]
        lead = trc("given", "the opponent's lead") if "led" in core.facts else trc("given", "you on lead")
        if "closed_by" in core.facts:
            setting = tr("given your hand, {lead} and a close", lead=lead)
        else:
            setting = tr("given your hand, {lead} and no close", lead=lead)
        if names[1:]:
            message = tr("no position fits: {facts} clash, {setting}", facts=listed(facts), setting=setting)
        else:
            message = tr(
                "no position fits: {facts} cannot be right, {setting}", facts=listed(facts), setting=setting
            )
        for name in [name for name in names if name in _COUNTS][:1]:
            values = Fitting(core.changed(**{name: None}))._values(name)
            if names[1:]:
                message += ". " + tr(
                    "With the others as they are, {name} can be {values}", name=named(name), values=values
                )
            else:
                message += ". " + tr("{name} can be {values}", name=named(name), values=values)
        clashing = [name.replace("face_up", "trump") for name in names]
        return ImpossiblePosition(message, (*clashing, "hand")[0], code="facts_clash", fields=clashing)

    def _values(self, name: str) -> str:
        """The values that a count takes in the layouts that fit, as runs: "0, 4-8, 12"."""
        sums = Tally(*(column[self._shares > 0] for column in self._sums))
        cards, points, married = sums[name.startswith("opp_") : 6 : 2]
        pending = self._facts.get(name.replace("points", "pending"), 0)
        values = np.unique(cards // 2 if name in TRICK_FIELDS else (points + married - pending) * (cards > 0))
        runs = np.split(values, np.flatnonzero(np.diff(values) > 1) + 1)
        return listed([Span(run[0], run[-1]) for run in runs], "or")
