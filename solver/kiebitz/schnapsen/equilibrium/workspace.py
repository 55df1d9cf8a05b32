"""The arrays in which one thread grows the game below one first move.

A *holding* is one player's side of a deal, in one integer:

    bit   62 .. 34 | 33 .. 20 | 19 .. 0
          sequence |   slot   |  cards

The sequence is the run of choices that the player has made with these cards. The slot numbers the hand as it
was at the start, or at the last draw: all that has left it since is public, so the slot stands for it.

A set of *outcomes* has bit 3 + r for each result r that seat 0 may still get.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints, inline
from kiebitz.schnapsen.engine.state import MOST_MOVES
from kiebitz.schnapsen.equilibrium.habits import Habit
from kiebitz.schnapsen.equilibrium.limits import DEEPEST

CARDS, SLOT_SHIFT, SEQUENCE_SHIFT = (1 << 20) - 1, 20, 34
SLOTS = 1 << SEQUENCE_SHIFT - SLOT_SHIFT
ANY_OUTCOME = 0b111_0_111

# A deal: both holdings, by seat; the next deal in which the mover has the same hand; and where in `outcomes`
# the node above waits for this deal's.
NEXT, REPORT = 2, 3
OUTCOMES_WIDTH = MOST_MOVES + 1  # one for each move, and one for a deal that has no node above
# A hand of the mover: its holding, its first deal, its first sequence (0 if it has one move), the moves tried
# so far, and four sets of moves, by their options.
HOLDING, HEAD, FIRST, TRIED, MOVES = range(5)
# A sequence: the one before it, its flags, and its number once packed. The first of a decision has the number
# of choices above its flags. A LINK adds its parent to the merged sequence that stands in NUMBER.
PARENT, FLAGS, NUMBER = range(3)
SEAT, DROPPED, USED, MERGED, LINK, CHOICES_SHIFT = 1, 2, 4, 8, 16, 8
# A line of the diary: a hand, the sequence of its move, how many moves came before, and those with its own.
HAND, SEQUENCE, DEPTH, PATH = range(4)
SEQUENCES, LEAVES, LINES, VISITS, OVERFLOW = range(5)


class Task(NamedTuple):
    move: int  # seat 0's first
    habit: Habit
    recorded: int  # the moves before this depth go into the diary


class Workspace(NamedTuple):
    counts: Ints
    deals: Ints  # a stack
    outcomes: NDArray[np.uint8]  # by deal and move
    hands: Ints  # a stack
    places: Ints  # by slot: where the hand was last put in `hands`
    sequences: NDArray[np.int32]
    leaves: NDArray[np.int32]  # seat 0's sequence, seat 1's, and 3 + the result
    diary: NDArray[np.int32]  # its first line holds the moves being tried


class Node(NamedTuple):
    """The deals from `first` to `end`, in which the same moves were seen. `pool` holds the cards not yet seen."""

    first: int
    end: int
    first_hand: int  # the stack of hands is free from here
    pool: int
    depth: int


def new_workspace(deals: int, capacity: int, recording: bool) -> Workspace:
    """Room for `deals` deals at the top and `capacity` sequences and leaves. Untouched pages cost nothing."""

    def room(kind: type, *shape: int) -> NDArray[Any]:
        return np.empty(shape, dtype=kind)

    stacked = DEEPEST * (deals + 2772)  # no node has more than the one above, except after a draw
    return Workspace(
        np.zeros(OVERFLOW + 1, dtype=np.int64),
        room(np.int64, stacked, REPORT + 1),
        room(np.uint8, stacked * OUTCOMES_WIDTH),
        room(np.int64, DEEPEST * SLOTS, MOVES + 4),
        np.zeros(SLOTS, dtype=np.int64),
        room(np.int32, capacity, NUMBER + 1),
        room(np.int32, capacity, 3),
        room(np.int32, capacity if recording else 1, PATH + DEEPEST),
    )


@inline
def holding_of(sequence: int, slot: int, cards: int) -> int:
    return sequence << SEQUENCE_SHIFT | slot << SLOT_SHIFT | cards


@inline
def slot_of(holding: int) -> int:
    return holding >> SLOT_SHIFT & SLOTS - 1


@inline
def has_room(work: Workspace, more: int) -> bool:
    """Whether `more` sequences and leaves fit. Once they have not, nothing does."""
    if max(work.counts[SEQUENCES], work.counts[LEAVES]) + more > len(work.leaves):
        work.counts[OVERFLOW] = 1
    return work.counts[OVERFLOW] == 0


@inline
def add_sequence(work: Workspace, parent: int, flags: int) -> int:
    sequence = work.counts[SEQUENCES]
    work.sequences[sequence, PARENT], work.sequences[sequence, FLAGS] = parent, flags
    work.counts[SEQUENCES] += 1
    return sequence


@inline
def add_leaf(work: Workspace, seat: int, own: int, other: int, outcome: int) -> None:
    """A leaf after the sequences of `seat` and of the other, with 3 + the result."""
    leaf = work.counts[LEAVES]
    work.leaves[leaf, seat], work.leaves[leaf, 1 - seat], work.leaves[leaf, 2] = own, other, outcome
    work.counts[LEAVES] += 1


@inline
def group_by_hand(work: Workspace, node: Node, seat: int) -> int:
    """Stack the seat's hands, each with the chain of its deals. Returns the new top of the stack."""
    top = node.first_hand
    for deal in range(node.first, node.end):
        holding = work.deals[deal, seat]
        hand = work.places[slot_of(holding)]
        if not (node.first_hand <= hand < top and work.hands[hand, HOLDING] == holding):
            hand = work.places[slot_of(holding)] = top
            work.hands[hand, HOLDING], work.hands[hand, HEAD] = holding, -1
            top += 1
        work.deals[deal, NEXT], work.hands[hand, HEAD] = work.hands[hand, HEAD], deal
    return top
