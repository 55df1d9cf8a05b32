"""Playing one deal of either game, with the clock and the blame for faults."""

import random
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from kiebitz.compute.work import subseed
from kiebitz.errors import IllegalMove, InvalidText, KiebitzError
from kiebitz.language import tr, tr_later
from kiebitz.play.roster import PlayerSpec, Roster
from kiebitz.play.watch import Activity, Watch
from kiebitz.protocols import Deal, Player
from kiebitz.records.record import GameRecord


class PlayerFault(KiebitzError):
    """A player crashed, died, made an illegal move or ran out of time. The facts name it, and the deal's seed."""

    @classmethod
    def of(cls, activity: Activity, code: str, fault: str, **values: object) -> "PlayerFault":
        """`fault` is a message that may also name the `player`, and say `when` it happened."""
        message = tr(fault, player=activity.player, when=activity.when, **values)
        return cls(message, code=code, player=activity.player, seed=activity.seed)


@dataclass
class Clock:
    """One player's CPU time and moves in a deal. `watch` is told while it thinks."""

    activity: Activity
    watch: Watch | None = None
    seconds: float = 0.0
    moves: int = 0

    @contextmanager
    def thinking(self) -> Iterator[None]:
        if self.watch:
            self.watch.set(self.activity)
        started = time.process_time()
        try:
            yield
        except PlayerFault:
            raise
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = tr("{file}, line {number}", file=Path(frame.filename).name, number=frame.lineno)
            fault = tr_later("{player} crashed with {kind} {when}: {detail}")
            values = {"kind": type(error).__name__, "detail": f"{error} ({place})".lstrip()}
            raise PlayerFault.of(self.activity, "player_crashed", fault, **values) from error
        self.seconds += time.process_time() - started
        if self.watch:
            self.watch.set(None)

    def illegal(self, reason: object) -> PlayerFault:
        fault = tr_later("{player} made an illegal move in the deal with seed {seed}: {reason}")
        return PlayerFault.of(self.activity, "illegal_move", fault, seed=self.activity.seed, reason=reason)


@dataclass(frozen=True)
class Referee(ABC):
    """Deals, plays out and scores a game under fixed rules, for the arena and for tournaments."""

    game: ClassVar[str]
    roster: ClassVar[Roster]
    seats: ClassVar[tuple[int, ...]]
    unit: ClassVar[str]  # what payoffs are counted in
    span: ClassVar[float]  # how far a rare payoff may lie from the usual ones
    deals_a_shuffle: ClassVar[int]  # what a shuffle's two games count as, in a number of `deals`

    rules: Any
    measures_luck: bool = False  # it takes a few milliseconds a game
    weights: str | None = (
        None  # those of `shipped_weights` that the built-in players use; by default the newest
    )

    def shipped_weights(self) -> Sequence[str]:
        """The names of the built-in players' weights, oldest first, if there is a choice."""
        return ()

    @abstractmethod
    def shuffled(self, seed: int) -> Deal: ...

    def shuffled_at(self, seed: int, needs: tuple[int, int]) -> Deal:
        """A deal of a match in which the seats need so many points, for a game whose players heed that."""
        return self.shuffled(seed)

    @abstractmethod
    def make_player(self, spec: PlayerSpec, seed: int) -> Any: ...

    @abstractmethod
    def compared_seat(self, seed: int) -> int:
        """The seat that two players take in turn on a shuffle."""

    @abstractmethod
    def ending(self, deal: Any) -> str:
        """How a finished deal ended, in a word or two."""

    @abstractmethod
    def record(self, deal: Any, seat: int, name: str, others: str) -> GameRecord[Any]:
        """A finished deal with all its cards, in which `seat` is `me`."""

    @abstractmethod
    def luck(self, deal: Any, seat: int, seed: int, players: Mapping[int, Any]) -> float:
        """What chance gave a seat in a finished deal. On average it is the same in both games of a shuffle."""

    def play_out(
        self, deal: Deal, players: Mapping[int, Player], clocks: Mapping[int, Clock], seed: int
    ) -> Deal:
        """Play to the end. Each player, by seat, gets only its view, and a generator of its own."""
        generators = {seat: random.Random(subseed(seed, "seat", seat)) for seat in self.seats}
        while (seat := deal.mover) is not None:
            view, clock = deal.view(seat), clocks[seat]
            with clock.thinking():
                action = players[seat].choose(view, generators[seat])
            clock.moves += 1
            try:
                deal = deal.apply(action)
            except (IllegalMove, InvalidText) as error:
                raise clock.illegal(error) from None
        return deal
