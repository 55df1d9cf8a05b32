"""What a search remembers: a node counter, move histories and two tables, all in one array per thread.

More points never hurt a player. So a table entry holds, for one layout of the cards, a pair of counts with
which the leader succeeded and one with which the leader failed, and answers for every pair beyond either.
Keys hold everything that an answer depends on, so entries stay true across worlds, deals and rules.
"""

import threading

import numpy as np

from kiebitz.compute.compiled import Ints, inline

NODES = 0
LEAD_HISTORY = 8  # by stock size and card
REPLY_HISTORY = LEAD_HISTORY + 6 * 20  # by stock size, card led and reply
_STRICT_BITS, _OPEN_BITS = 14, 13
_STRICT_TABLE = REPLY_HISTORY + 6 * 20 * 20  # entries of two words: key, bounds
_OPEN_TABLE = _STRICT_TABLE + (2 << _STRICT_BITS)  # four words: key, bounds, stock, best lead
_SIZE = _OPEN_TABLE + (4 << _OPEN_BITS)

UNKNOWN = -1
NO_BOUNDS = 0xFF0000FF  # four bytes: the leader's and follower's counts in a success, and in a failure

_own = threading.local()


def new_memory() -> Ints:
    return np.zeros(_SIZE, dtype=np.int64)


def thread_memory() -> Ints:
    """This thread's memory. It changes how fast answers come, never what they are."""
    if not hasattr(_own, "memory"):
        _own.memory = new_memory()
    return _own.memory


@inline
def _spread(key: int, bits: int) -> int:
    return (int(key) * 0x1E3779B97F4A7C15 & (1 << 62) - 1) >> 62 - bits


@inline
def strict_entry(key: int) -> int:
    return _STRICT_TABLE + 2 * _spread(key, _STRICT_BITS)


@inline
def open_entry(key: int, stock: int) -> int:
    return _OPEN_TABLE + 4 * _spread(key + stock * 1021, _OPEN_BITS)


@inline
def recall(bounds: int, points: int, other_points: int) -> int:
    """1 or 0 if the bounds decide these counts, else UNKNOWN."""
    if points >= bounds & 255 and other_points <= bounds >> 8 & 255:
        return 1
    if points <= bounds >> 16 & 255 and other_points >= bounds >> 24:
        return 0
    return UNKNOWN


@inline
def with_bound(bounds: int, points: int, other_points: int, succeeded: bool) -> int:
    counts = points | other_points << 8
    return bounds & ~0xFFFF | counts if succeeded else bounds & 0xFFFF | counts << 16


@inline
def learn(memory: Ints, slot: int, worked: bool) -> None:
    """Move a history halfway to +256 or -256."""
    memory[slot] = (memory[slot] + (256 if worked else -256)) >> 1
