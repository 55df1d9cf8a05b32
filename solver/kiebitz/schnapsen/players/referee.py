"""Playing one deal between two players, with the clock and the blame for faults."""

import random
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kiebitz.compute.work import subseed
from kiebitz.errors import IllegalMove, InvalidText, KiebitzError
from kiebitz.protocols import Player
from kiebitz.schnapsen.game.deal import Deal


class PlayerFault(KiebitzError):
    """A player crashed, or made an illegal move."""


@dataclass
class Clock:
    """One player's CPU time and moves in a deal."""

    name: str
    seconds: float = 0.0
    moves: int = 0

    @contextmanager
    def thinking(self) -> Iterator[None]:
        started = time.process_time()
        try:
            yield
        except PlayerFault:
            raise
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(frame.filename).name}, line {frame.lineno}"
            raise PlayerFault(
                f"{self.name} crashed with {type(error).__name__}: {error} ({where})"
            ) from error
        self.seconds += time.process_time() - started

    def illegal(self, reason: object) -> PlayerFault:
        return PlayerFault(f"{self.name} made an illegal move: {reason}")


def play_deal(deal: Deal, players: Sequence[Player], clocks: Sequence[Clock], seed: int) -> Deal:
    """Play to the end. Each player, by seat, gets only its view, and a generator of its own."""
    generators = [random.Random(subseed(seed, "seat", seat)) for seat in (0, 1)]
    while deal.outcome is None:
        view, clock = deal.view(), clocks[deal.turn]
        with clock.thinking():
            move = players[deal.turn].choose(view, generators[deal.turn])
        clock.moves += 1
        try:
            deal = deal.play(move)
        except (IllegalMove, InvalidText) as error:
            raise clock.illegal(error) from None
    return deal
