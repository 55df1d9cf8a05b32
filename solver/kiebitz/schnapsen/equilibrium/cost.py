"""What an ending will cost, known before anything is built."""

from typing import NamedTuple

from kiebitz.errors import LimitExceeded
from kiebitz.language import tr
from kiebitz.schnapsen.equilibrium.ending import Ending
from kiebitz.schnapsen.equilibrium.limits import GIGABYTE

# Measured on positions from play. Visits for each deal on average, as leader and as follower: in strict play
# by the cards in the hand, and with the stock open by the cards face down.
_STRICT_VISITS = {1: (2, 1), 2: (4, 2), 3: (8, 3), 4: (35, 10), 5: (250, 90)}
_OPEN_VISITS = {1: (200, 5), 3: (4000, 1500)}
_MOST_OPEN_VISITS = (80_000_000, 10_000_000)  # deals merge after a draw, so that more of them add less
# Bytes for each visit at most, by the cards face down: the more are hidden, the more choices are guesses.
_BYTES_A_VISIT = {0: 2, 1: 2, 3: 3, 5: 5, 7: 6, 9: 7}
_BYTES_A_DEAL = 100
_THREAD_SHARE = 10
_BYTES_BEFORE = 200_000_000  # Python and the kernels


class Cost(NamedTuple):
    """`visits` estimates `Solved.visits`, to which the time is proportional. `memory` is a generous estimate."""

    deals: int
    visits: int
    memory: int  # bytes, on up to two threads

    @property
    def for_a_thread(self) -> int:
        """The bytes that each further thread takes while it builds a piece."""
        return (self.memory - _BYTES_BEFORE) // _THREAD_SHARE + 1


def cost_of(ending: Ending) -> Cost:
    deals, position = int(ending.meetings.sum()), ending.position
    following = position.led is not None
    if position.stock_is_open:
        visits = min(deals * _OPEN_VISITS[position.face_down][following], _MOST_OPEN_VISITS[following])
    else:
        visits = deals * _STRICT_VISITS[len(position.hand)][following]
    return Cost(
        deals, visits, _BYTES_BEFORE + deals * _BYTES_A_DEAL + visits * _BYTES_A_VISIT[position.face_down]
    )


def check_memory(needed: int, limit: int) -> None:
    if needed > limit:
        raise LimitExceeded(
            tr(
                "this ending needs about {needed:.2g} GB of memory, over the limit of {limit:g} GB; "
                "raise the limit, or narrow the ranges",
                needed=needed / GIGABYTE,
                limit=limit / GIGABYTE,
            ),
            "memory",
            code="too_large",
            limit=limit / GIGABYTE,
            needed=round(needed / GIGABYTE, 2),
        )
