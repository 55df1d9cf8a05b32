"""Building an ending's game on all cores, one piece for each first move."""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints
from kiebitz.compute.stopping import result_of
from kiebitz.compute.work import Budget, ordered_map
from kiebitz.schnapsen.engine.state import CLOSE, EXCHANGE, MARRY, MOST_MOVES, State
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.equilibrium import workspace as ws
from kiebitz.schnapsen.equilibrium.cost import check_memory, cost_of
from kiebitz.schnapsen.equilibrium.dealing import add_settled, deal_ranges
from kiebitz.schnapsen.equilibrium.ending import Ending
from kiebitz.schnapsen.equilibrium.first_move import Flags, moves_of_hands
from kiebitz.schnapsen.equilibrium.growing import grow
from kiebitz.schnapsen.equilibrium.habits import Habit
from kiebitz.schnapsen.equilibrium.packing import pack
from kiebitz.schnapsen.equilibrium.rounds import Piece

_LONG_WALK = 1_000_000  # visits: a tenth of a second
_LEAST_CAPACITY = 1 << 18
_CLOSED_SHARE = 0.3  # the work below a closing lead, against that below an open one


class Game(NamedTuple):
    """`diaries` list, for each piece, the moves that were kept down to the recorded depth; see `_diary`."""

    moves: Ints
    legal: Flags  # by move and hand
    pieces: list[Piece]
    diaries: list[NDArray[np.int32]]
    visits: int  # of one deal to one node


def _first_moves(ending: Ending) -> tuple[Ints, Flags]:
    """The moves that any hand has, in the order that settles ties, and which hands have each."""
    legal = moves_of_hands(ending.states, ending.mine.hands)
    found = np.flatnonzero(legal.any(axis=1)).tolist()
    moves = np.array(sorted(found, key=lambda move: (move & CLOSE, -(move & MARRY), -(move & EXCHANGE))))
    return moves, legal[moves]


def _walk(work: ws.Workspace, memory: Ints, task: ws.Task, ending: Ending, hands: Ints) -> None:
    """Grow the game after the task's move, which all of seat 0's `hands` allow."""
    node = deal_ranges(work, hands, ending.theirs.hands, ending.pool)
    if grow(work, memory, task, State(*ending.states[0].tolist()), node):
        add_settled(work, node)


def _walk_stoppably(work: ws.Workspace, memory: Ints, task: ws.Task, ending: Ending, hands: Ints) -> None:
    """A kernel is deaf to a stop, so it gets a thread of its own, and is told that it has run out of room."""
    with ThreadPoolExecutor(1) as pool:
        try:
            result_of(pool.submit(_walk, work, memory, task, ending, hands))
        except BaseException:
            work.counts[ws.OVERFLOW] = 1
            raise


def _diary(work: ws.Workspace) -> NDArray[np.int32]:
    """The diary's lines without dropped moves. SEQUENCE becomes twice the packed one, plus the seat."""
    lines = work.diary[1 : work.counts[ws.LINES]]
    flags, numbers = work.sequences[lines[:, ws.SEQUENCE], ws.FLAGS :].T
    lines[:, ws.SEQUENCE] = 2 * numbers + (flags & ws.SEAT)
    return lines[flags & ws.DROPPED == 0]


def build(ending: Ending, habit: Habit, recorded: int, memory: int, budget: Budget) -> Game:
    """Raises `LimitExceeded` if the game outgrows `memory` bytes, in spite of the estimate."""
    moves, legal = _first_moves(ending)
    deals, own = legal @ ending.meetings, threading.local()
    shares = deals * np.where(moves & CLOSE, _CLOSED_SHARE, 1)
    visits = cost_of(ending).visits * shares / shares.sum()

    def one(n: int) -> tuple[Piece, NDArray[np.int32], int]:
        places, task = np.flatnonzero(legal[n]), ws.Task(int(moves[n]), habit, recorded)
        walk = _walk_stoppably if visits[n] > _LONG_WALK else _walk
        capacity = _LEAST_CAPACITY + MOST_MOVES * int(deals.max())
        while True:
            if not hasattr(own, "work"):
                own.work = ws.new_workspace(int(deals.max()), capacity, recorded > 0)
            work = own.work
            work.counts[:] = 0
            work.counts[ws.LINES] = 1
            walk(work, thread_memory(), task, ending, ending.mine.hands[places])
            if not work.counts[ws.OVERFLOW]:
                return pack(work, places, len(ending.theirs.hands)), _diary(work), int(work.counts[ws.VISITS])
            check_memory(work.sequences.nbytes + work.leaves.nbytes + work.diary.nbytes, memory)
            capacity = 2 * len(work.leaves)
            del own.work

    pieces, diaries, visited, size = [], [], 0, 0
    for n, (piece, diary, count) in enumerate(ordered_map(one, range(len(moves)), budget.threads)):
        pieces.append(piece)
        diaries.append(diary)
        visited, size = visited + count, size + piece.size + diary.nbytes
        check_memory(size, memory)
        budget.report(shares[: n + 1].sum() / shares.sum())
    return Game(moves, legal, pieces, diaries, visited)
