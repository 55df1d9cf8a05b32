"""The game of a player who never peeks against an opponent who sees all, built in sequence form.

A *group* holds the worlds that look the same to the asker, seat 0, who makes one choice for all of them. The
opponent chooses in each world. Four exact cuts keep the tree small, all from open-card values:

1. A world that is alone in its group, or is lost as badly as it can be, is a leaf.
2. A group in which one fixed plan gets every world's open-card value is a leaf: nothing can do better.
3. A move is dropped if it is nowhere better, even with open cards, than one whose values are that secure.
4. Worlds that have become the same are merged.
"""

from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import (
    MOST_MOVES,
    STATE_SIZE,
    State,
    is_drawing,
    list_moves,
    load,
    play,
    store,
)

# A member of a group is a state and: its open-card value, the opponent's sequence, what the asker just saw.
VALUE, REACHED_BY, SEEN = range(STATE_SIZE, STATE_SIZE + 3)
# What the asker saw in one step: the opponent's move, and the card drawn. A path packs up to three steps.
SAW_MOVE, SAW_DRAW, DRAW_SHIFT, STEP_BITS = 1 << 8, 1 << 14, 9, 16
# A decision. PARENT is a sequence for the asker, and the end of its parents' list for the opponent.
FIRST, SIZE, PARENT, PATH, IS_GUESS = range(5)
MY_DECISIONS, MY_SEQUENCES, OPP_DECISIONS, OPP_SEQUENCES, OPP_PARENTS, LEAVES, OVERFLOW = range(7)
_DEEPEST = 24


class Tree(NamedTuple):
    counts: Ints
    my_decisions: Ints
    my_moves: Ints  # by sequence
    opp_decisions: Ints
    opp_parents: Ints
    leaves: Ints  # my sequence, the opponent's, game points
    members: Ints  # a stack of groups
    move_values: Ints  # a stack, at the same heights: each move's value in each member
    frames: Ints  # by depth: the moves, their total values, the secure ones, and the counts to return to


def empty_tree(capacity: int) -> Tree:
    def room(*shape: int) -> Ints:
        return np.empty(shape, dtype=np.int64)  # untouched pages cost nothing

    return Tree(
        np.zeros(OVERFLOW + 1, dtype=np.int64),
        room(capacity, IS_GUESS + 1),
        room(capacity),
        room(capacity, PARENT + 1),
        room(capacity),
        room(capacity, 3),
        room(capacity, SEEN + 1),
        room(capacity),
        room(_DEEPEST, 4, MOST_MOVES),
    )


@inline
def _worst_result(state: State) -> int:
    """What the asker cannot fall below."""
    if state.closer == 0 or count(state.other) == 5:
        return -3
    return state.loss if state.turn == 0 else -state.gain


@inline
def _swap(members: Ints, one: int, other: int) -> None:
    for column in range(SEEN + 1):
        members[one, column], members[other, column] = members[other, column], members[one, column]


@hot
def _add_leaves(tree: Tree, first: int, end: int, mine: int) -> None:
    for row in range(first, end):
        leaf = tree.leaves[tree.counts[LEAVES]]
        leaf[0], leaf[1], leaf[2] = mine, tree.members[row, REACHED_BY], tree.members[row, VALUE]
        tree.counts[LEAVES] += 1


@hot
def _add_member(tree: Tree, row: int, before: State, move: int, value: int, reached_by: int) -> None:
    """Store the state after a move, with what the asker sees of that move."""
    after = play(before, move)
    held, holds = (before.other if before.turn else before.hand), (after.other if after.turn else after.hand)
    drew = after.stock != before.stock and before.led >= 0
    seen = (SAW_MOVE | move if before.turn else 0) | (
        SAW_DRAW | lowest(holds & ~held) << DRAW_SHIFT if drew else 0
    )
    store(tree.members, row, after)
    tree.members[row, VALUE], tree.members[row, REACHED_BY], tree.members[row, SEEN] = value, reached_by, seen


@inline
def _add_opp_parent(tree: Tree, sequence: int) -> None:
    tree.opp_parents[tree.counts[OPP_PARENTS]] = sequence
    tree.counts[OPP_PARENTS] += 1


@inline
def _add_opp_decision(tree: Tree, size: int) -> int:
    """Finish a decision whose parents were just added. Returns its first sequence."""
    decision, first = tree.opp_decisions[tree.counts[OPP_DECISIONS]], tree.counts[OPP_SEQUENCES]
    decision[FIRST], decision[SIZE], decision[PARENT] = first, size, tree.counts[OPP_PARENTS]
    tree.counts[OPP_DECISIONS] += 1
    tree.counts[OPP_SEQUENCES] += size
    return first


@inline
def _add_my_decision(tree: Tree, room: int, parent: int, path: int, is_guess: bool) -> int:
    """A decision with no moves yet, and sequences set aside for `room` of them."""
    number = tree.counts[MY_DECISIONS]
    decision = tree.my_decisions[number]
    decision[FIRST], decision[SIZE], decision[PARENT] = tree.counts[MY_SEQUENCES], 0, parent
    decision[PATH], decision[IS_GUESS] = path, is_guess
    tree.counts[MY_DECISIONS] += 1
    tree.counts[MY_SEQUENCES] += room
    return number


@inline
def _add_my_move(tree: Tree, decision: int, move: int) -> int:
    sequence = tree.my_decisions[decision, FIRST] + tree.my_decisions[decision, SIZE]
    tree.my_decisions[decision, SIZE] += 1
    tree.my_moves[sequence] = move
    return sequence


@inline
def _copy_counts(source: Ints, target: Ints) -> None:
    for counter in range(OVERFLOW):
        target[counter] = source[counter]


@hot
def _next_group(tree: Tree, first: int, end: int, mine: int) -> tuple[int, int]:
    """Gather the members that look like the first. Returns where the undecided ones end, and where all end."""
    members, seen, stop = tree.members, tree.members[first, SEEN], first
    for row in range(first, end):
        if members[row, SEEN] == seen:
            _swap(members, stop, row)
            stop += 1
    live = first
    for row in range(first, stop):
        state = load(members, row)
        if not state.result and members[row, VALUE] > _worst_result(state):
            _swap(members, live, row)
            live += 1
    _add_leaves(tree, live, stop, mine)
    return live, stop


@hot
def _merge(tree: Tree, first: int, end: int) -> int:
    """Merge equal members, by a decision with one choice and many parents. Returns the group's new end."""
    members, row = tree.members, first
    while row < end:
        state, end_before = load(members, row), end
        for twin in range(end - 1, row, -1):
            other = load(members, twin)
            if (other.hand, other.other) == (state.hand, state.other) and (
                state.closer or other.stock == state.stock
            ):
                _add_opp_parent(tree, members[twin, REACHED_BY])
                end -= 1
                _swap(members, twin, end)
        if end < end_before:
            _add_opp_parent(tree, members[row, REACHED_BY])
            members[row, REACHED_BY] = _add_opp_decision(tree, 1)
        row += 1
    return end


@hot
def _add_opp_moves(tree: Tree, memory: Ints, first: int, end: int, top: int, moves: Ints) -> int:
    """Stack the members after every move of the opponent from `top` up, and return the new top."""
    for row in range(first, end):
        state, value = load(tree.members, row), tree.members[row, VALUE]
        choices, sequence = list_moves(state, int64(1), moves), tree.members[row, REACHED_BY]
        if choices > 1:
            _add_opp_parent(tree, sequence)
            sequence = _add_opp_decision(tree, choices)
        for n in range(choices):
            # A closed deal that the asker can win with open cards stays won whatever the opponent does.
            after = value if state.closer else value_for(memory, play(state, moves[n]), int64(0), value)
            _add_member(tree, top, state, moves[n], after, sequence + n)
            top += 1
    return top


@hot
def _value_my_moves(
    tree: Tree, memory: Ints, first: int, end: int, top: int, moves: Ints, totals: Ints
) -> int:
    """Value each move in each member, from `top` up. A total is 0 if the move loses nothing anywhere."""
    choices = list_moves(load(tree.members, first), int64(0), moves)
    for n in range(choices):
        totals[n] = 0
        for row in range(first, end):
            best = tree.members[row, VALUE]
            value = (
                value_for(memory, play(load(tree.members, row), moves[n]), int64(0), best)
                if choices > 1
                else best
            )
            tree.move_values[top + n * (end - first) + row - first] = value
            totals[n] += value - best
    return choices


@inline
def _nowhere_better(values: Ints, top: int, size: int, move: int, rival: int) -> bool:
    for member in range(size):  # noqa: SIM110 (numba has no generator expressions)
        if values[top + move * size + member] > values[top + rival * size + member]:
            return False
    return True


@inline
def _best_untried(totals: Ints, untried: int) -> int:
    best = lowest(untried)
    for n in range(best, MOST_MOVES):
        if untried >> n & 1 and totals[n] > totals[best]:
            best = n
    return best


@inline
def _has_room(tree: Tree, top: int, size: int) -> bool:
    used = top
    for counter in range(OVERFLOW):
        used = max(used, tree.counts[counter])
    tree.counts[OVERFLOW] |= used + size * (MOST_MOVES + 2) >= len(tree.leaves)
    return tree.counts[OVERFLOW] == 0


@hot
def _grow(
    tree: Tree, memory: Ints, first: int, top: int, mine: int, path: int, depth: int, merging: bool
) -> bool:
    """Add the game below the members from `first` to `top`, which the asker's sequence `mine` leads to.

    Returns whether a fixed plan gets each of them its open-card value. The asker's first decisions, those
    under sequence 0, are kept even so, for the plan in words.
    """
    moves, totals, secure_moves, mark = tree.frames[depth]
    all_secure = True
    while first < top and _has_room(tree, top, top - first):
        end, stop = _next_group(tree, first, top, mine)
        end = _merge(tree, first, end) if merging else end
        state, size = load(tree.members, first), end - first
        here = path << STEP_BITS | tree.members[first, SEEN]
        drawing, secure = is_drawing(state), True
        _copy_counts(tree.counts, mark)

        if size == 0 or (mine and (size == 1 or state.stock == EMPTY_STOCK)):
            _add_leaves(tree, first, end, mine)
        elif state.turn:
            new_top = _add_opp_moves(tree, memory, first, end, top, moves)
            secure = _grow(tree, memory, top, new_top, mine, here, depth + 1, drawing)
            if secure and mine:
                _copy_counts(mark, tree.counts)
                _add_leaves(tree, first, end, mine)
        else:
            choices = _value_my_moves(tree, memory, first, end, top, moves, totals)
            untried, below, secure, rivals = (1 << choices) - 1, top + choices * size, False, 0
            decision = _add_my_decision(tree, choices, mine, here, totals[_best_untried(totals, untried)] < 0)
            while untried and not secure:
                n = _best_untried(totals, untried)
                untried ^= 1 << n
                dominated = False
                for rival in secure_moves[:rivals]:
                    dominated |= _nowhere_better(tree.move_values, top, size, n, rival)
                if dominated:
                    continue
                for k in range(size):
                    value, reached_by = (
                        tree.move_values[top + n * size + k],
                        tree.members[first + k, REACHED_BY],
                    )
                    _add_member(tree, below + k, load(tree.members, first + k), moves[n], value, reached_by)
                sequence = _add_my_move(tree, decision, moves[n])
                if _grow(tree, memory, below, below + size, sequence, int64(0), depth + 1, drawing):
                    secure_moves[rivals], rivals, secure = n, rivals + 1, totals[n] == 0
                if tree.counts[OVERFLOW]:
                    return False
            if secure:
                _copy_counts(mark, tree.counts)
                sequence = mine or _add_my_move(tree, _add_my_decision(tree, 1, mine, here, False), moves[n])
                _add_leaves(tree, first, end, sequence)
        all_secure &= secure
        first = stop
    return all_secure


@hot
def build(tree: Tree, memory: Ints, states: Ints, move: int, values: Ints) -> None:
    """The game after the asker's `move`, given its open-card `values`. World n is the opponent's sequence n."""
    tree.counts[MY_SEQUENCES], tree.counts[OPP_SEQUENCES] = 1, len(states)
    for row in range(len(states)):
        _add_member(tree, row, load(states, row), move, values[row], row)
    zero = int64(0)
    _grow(tree, memory, zero, len(states), zero, zero, zero, is_drawing(load(tree.members, 0)))
