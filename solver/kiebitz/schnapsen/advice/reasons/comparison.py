"""Two moves played out in the same worlds, and the tests by which a fact counts as their reason."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from kiebitz.cards import Card
from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import subseed
from kiebitz.explanation import Reason, widest_ci95
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves, mask_of
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.rules import GOAL
from kiebitz.schnapsen.values.blind import table_facts
from kiebitz.schnapsen.values.match_equity import stakes_of
from kiebitz.schnapsen.values.traces import COLUMN, ME, MOVE, NO_MOVE, OPP, Flags, Play, Trace

WORLDS = 1024
DECISIVE = np.inf  # the share of a fact that leaves nothing else to say
_NOTICEABLE = 0.08  # a smaller difference between two chances is lost in the rounding of a sentence


class Candidate(NamedTuple):
    """A true fact, the `share` of the gap between the moves that it accounts for, and the worlds that show it."""

    reason: Reason
    share: float
    worlds: Flags | None = None


class Comparison:
    """`move` is the better one, and `other` the worse. `first` and `second` are their traces."""

    def __init__(self, worlds: Worlds, move: Move, other: Move, blind: bool, seed: int) -> None:
        self.position, self.move, self.other = worlds.position, move, other
        states, chances, self.exhaustive = worlds.at_most(WORLDS, subseed(seed, "reasons"))
        times = (
            WORLDS // len(states) if blind and self.position.face_down else 1
        )  # the players mix their moves
        self.states, self.chances = states.repeat(times, axis=0), chances.repeat(times) / times
        self._utility = stakes_of(self.position).utility
        self._play = Play(table_facts(self.position), blind, subseed(seed, "traces") >> 8)
        self.first, self.second = self.played(move), self.played(other)
        self.gaps = self._worth(self.first) - self._worth(self.second)
        self.gap = self.mean(self.gaps)
        self.next_lead = 1 if self.position.led else 2  # the step after this trick

    def played(self, move: Move) -> Trace:
        return self._play.after(self.states, int(encode_moves([move], self.position.trump)[0]))

    def _worth(self, trace: Trace) -> Floats:
        return self._utility[trace.results + 3]

    def mean(self, values: Any) -> float:
        return round(float(self.chances @ values), 9)

    def bits(self, cards: Iterable[Card]) -> int:
        return mask_of(cards, self.position.trump)

    def reason(self, code: str, words: Callable[..., str], **facts: Any) -> Reason:
        """Its chances are within `ci95` of those over all worlds."""
        reason = Reason.of(code, words, move=self.move, other=self.other, **facts)
        if not any(isinstance(fact, float) for fact in facts.values()):
            return reason
        ci95 = 0.0 if len(self.states) == 1 else widest_ci95(len(self.states))
        return Reason(code, reason.text, {**reason.facts, "worlds": len(self.states), "ci95": ci95})

    def event(
        self,
        code: str,
        words: Callable[..., str],
        happens: Callable[[Trace], Flags],
        *,
        good: bool,
        **facts: Any,
    ) -> Candidate | None:
        """Something that the better move makes more likely if it is `good`, else less.

        Its share is what the gap is larger by in the worlds where the moves differ in it. Where all worlds differ
        alike, that cannot be told, and the share is whole.
        """
        first, second = happens(self.first), happens(self.second)
        differs = (first.astype(float) - second) * (1 if good else -1)
        if (lead := self.mean(differs)) < _NOTICEABLE:
            return None
        spread = self.mean((differs - lead) ** 2)
        share = self.mean((differs - lead) * self.gaps) / spread * lead / self.gap if spread > 1e-6 else 1.0
        chances = {"chance": self.mean(first), "other_chance": self.mean(second)}
        return Candidate(self.reason(code, words, **chances, **facts), share, differs > 0)

    def _share_without(self, change: Callable[[Ints, Ints], None]) -> float:
        """How much of the gap goes when `change` mends the worse move's states after this trick."""
        steps = self.second.steps.copy()
        row = steps[:, self.next_lead]
        row[:, MOVE] = NO_MOVE
        change(row, row[:, COLUMN["turn"]])
        mended = self._play.resumed(steps, self.next_lead)
        return self.mean(self._worth(mended) - self._worth(self.second)) / self.gap

    @cached_property
    def share_of_points(self) -> float:
        """Of the gap, what the counts after this trick account for."""

        def move_the_counts(row: Ints, turn: Ints) -> None:
            for own, others in (("points", "other_points"), ("pending", "other_pending")):
                mine, his = (self.first.of_seat(seat, own, others)[:, self.next_lead] for seat in (ME, OPP))
                row[:, COLUMN[own]] = np.minimum(np.where(turn == ME, mine, his), GOAL - 1)
                row[:, COLUMN[others]] = np.minimum(np.where(turn == ME, his, mine), GOAL - 1)

        return self._share_without(move_the_counts)

    @cached_property
    def share_of_card(self) -> float:
        """Of the gap, what it accounts for that the better move keeps the other's card, and not its own."""
        if self.move.card == self.other.card or self.move.exchange != self.other.exchange:
            return 0.0
        both = self.bits([self.move.card, self.other.card])

        def swap_the_card(row: Ints, turn: Ints) -> None:
            row[:, COLUMN["hand"]] ^= both * (turn == ME)
            row[:, COLUMN["other"]] ^= both * (turn == OPP)

        return self._share_without(swap_the_card)
