"""Two choices played out by the network in the same worlds, with every card kept."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.cards import SUITS, Card
from kiebitz.explanation import GOOD_PART, REPRODUCED, WORTH_ADDING, Reason, how_often, widest_ci95
from kiebitz.fipsen.game.codes import DURCH
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import bit_of
from kiebitz.fipsen.game.tricks import Play
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.seeing import seen_after
from kiebitz.fipsen.selfplay import BY_NETWORK, card_players
from kiebitz.results import rounded

Flags = NDArray[np.bool_]
WORLDS = 2_500
_NOTICEABLE = 0.015  # between two chances
_AFTERTHOUGHTS = ("winner", "partner")  # beside another reason, these only say its result again


class Trace:
    """Arrays are by world and trick. Seats count from the declarer, and are -1 in a trick that was not played."""

    def __init__(self, packs: Ints, play: Play, contract: Contract, said: int) -> None:
        from kiebitz.fipsen.cardplay.noting import resume_noting
        from kiebitz.fipsen.cardplay.orders import PLAYED, SCORE

        logs, outcomes = np.full((len(packs), 20, 2), -1), np.zeros((len(packs), 5), np.int64)
        for place, (seat, card) in enumerate(zip(play.seats, play.cards, strict=True)):
            logs[:, place] = (seat - play.declarer) % 4, bit_of(card)
        players = card_players(np.array(BY_NETWORK), 0)._replace(log=np.zeros((20, 2), np.int64))
        resume_noting(players, packs, play.declarer - 1, seen_after(play, contract, (), said), outcomes, logs)

        self.seats, self.cards = logs.reshape(-1, 5, 4, 2).transpose(3, 0, 1, 2)
        suits, trump = self.cards >> 3, SUITS.index(play.trump)
        strength = 16 * (suits == trump) + 8 * (suits == suits[:, :, :1]) + self.cards % 8
        top = strength.argmax(axis=2)[:, :, None]
        self.winner, self.winning = (np.take_along_axis(a, top, 2)[:, :, 0] for a in (self.seats, self.cards))
        self.led = suits[:, :, 0]
        self.trumped = (self.winning >> 3 == trump) & (self.led != trump)
        self.score = outcomes[:, SCORE]
        self.late_durch = (outcomes[:, PLAYED] & ~contract.code & DURCH != 0) & (self.score > 0)

    def takes_a_trick(self, cards: Iterable[Card]) -> Flags:
        return np.any(np.isin(self.winning, [bit_of(card) for card in cards]), axis=1)


class Candidate(NamedTuple):
    """A true fact, and the share of the gap that lies in the worlds where the two choices differ in it."""

    reason: Reason
    share: float


class Traces:
    """`first` follows the better choice. `sign` is -1 for a defender."""

    def __init__(self, first: Trace, second: Trace, sign: int, **compared: Any) -> None:
        self.first, self.second, self._compared = first, second, compared
        self._gaps = sign * (first.score - second.score)

    def show(self, gap: float) -> bool:
        return bool(self._gaps.mean() > REPRODUCED * gap)

    def fact(self, code: str, text: str, **facts: Any) -> Candidate:
        """Something in which the choices differ in every world."""
        return Candidate(Reason(code, text, {**self._compared, **facts}), 1.0)

    def event(
        self,
        code: str,
        words: Callable[..., str],
        first: Flags,
        second: Flags,
        good: bool = True,
        **facts: Any,
    ) -> Candidate | None:
        """Something that the better choice makes more likely if it is `good`, else less."""
        chance, other_chance = float(first.mean()), float(second.mean())
        if (chance - other_chance if good else other_chance - chance) < _NOTICEABLE:
            return None
        text = words(
            chance=how_often(chance, 100), other_chance=how_often(other_chance, 100), **self._compared
        )
        figures = {"chance": rounded(chance), "other_chance": rounded(other_chance), "worlds": len(first)}
        facts = {**self._compared, **figures, "ci95": widest_ci95(len(first)), **facts}
        return Candidate(Reason(code, text, facts), self._gaps[first != second].sum() / self._gaps.sum())


def weightiest(candidates: Iterable[Candidate | None]) -> list[Reason]:
    """The candidates come with the plainest first, and keep that order unless one accounts for clearly more."""
    found = [candidate for candidate in candidates if candidate and candidate.share >= GOOD_PART]
    found.sort(key=lambda candidate: candidate.share < 2 * GOOD_PART)
    others = [c for c in found[1:] if c.share >= WORTH_ADDING and c.reason.code not in _AFTERTHOUGHTS]
    return [c.reason for c in found[:1] + [c for c in others if c.reason.code != found[0].reason.code][:1]]
