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

from kiebitz.compute.compiled import Ints, count, hot, inline, inner, int64, lowest
from kiebitz.schnapsen.engine.bits import COUNT_AFTER_CLOSE, EMPTY_STOCK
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
    moves: Ints  # by depth: the moves being tried
    totals: Ints  # by depth and move: what it loses with open cards, summed over the group


class Group(NamedTuple):
    """The members from `first` to `end`, and how the asker came to them. The stack is free from `top` up.

    Straight after a move it still holds several groups, which `_next_group` tells apart.
    """

    first: int
    end: int
    top: int
    mine: int  # the asker's sequence
    path: int  # what the asker has seen since
    depth: int
    drew: bool  # whether members may have become the same


Counts = tuple[int, int, int, int, int, int]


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
        room(_DEEPEST, MOST_MOVES),
        room(_DEEPEST, MOST_MOVES),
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


@inner
def _add_leaves(tree: Tree, first: int, end: int, mine: int) -> None:
    for row in range(first, end):
        leaf = tree.leaves[tree.counts[LEAVES]]
        leaf[0], leaf[1], leaf[2] = mine, tree.members[row, REACHED_BY], tree.members[row, VALUE]
        tree.counts[LEAVES] += 1


@inner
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
def _counts_now(tree: Tree) -> Counts:
    counts = tree.counts
    return counts[0], counts[1], counts[2], counts[3], counts[4], counts[5]


@inline
def _take_back(tree: Tree, earlier: Counts) -> None:
    """Forget all that was added since the counts were these."""
    for counter in range(OVERFLOW):
        tree.counts[counter] = earlier[counter]


@inner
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


@inner
def _next_group(tree: Tree, mixed: Group, first: int) -> tuple[Group, int]:
    """The undecided members that look like `first`, and where the others begin. Decided ones become leaves."""
    members, seen, stop = tree.members, tree.members[first, SEEN], first
    for row in range(first, mixed.end):
        if members[row, SEEN] == seen:
            _swap(members, stop, row)
            stop += 1
    live = first
    for row in range(first, stop):
        state = load(members, row)
        if not state.result and members[row, VALUE] > _worst_result(state):
            _swap(members, live, row)
            live += 1
    _add_leaves(tree, live, stop, mixed.mine)
    end = _merge(tree, first, live) if mixed.drew else live
    return Group(first, end, mixed.top, mixed.mine, mixed.path << STEP_BITS | seen, mixed.depth, False), stop


@inline
def _needs_no_guess(group: Group, state: State) -> bool:
    """Whether nothing is hidden in the group. The asker's first decisions are kept even so."""
    size = group.end - group.first
    return size == 0 or (group.mine != 0 and (size == 1 or state.stock == EMPTY_STOCK))


@inner
def _after_opp_moves(tree: Tree, memory: Ints, group: Group) -> Group:
    """Stack the members after every move of the opponent."""
    moves, top = tree.moves[group.depth], group.top
    for row in range(group.first, group.end):
        state, value = load(tree.members, row), tree.members[row, VALUE]
        choices, sequence = list_moves(state, int64(1), moves), tree.members[row, REACHED_BY]
        if choices > 1:
            _add_opp_parent(tree, sequence)
            sequence = _add_opp_decision(tree, choices)
        # Where a closed deal has two results, an undecided member has the better one, whatever the opponent does.
        stays = state.closer != 0 and not state.rules & COUNT_AFTER_CLOSE
        for n in range(choices):
            after = value if stays else value_for(memory, play(state, moves[n]), int64(0), value)
            _add_member(tree, top, state, moves[n], after, sequence + n)
            top += 1
    drew = is_drawing(load(tree.members, group.first))
    return Group(group.top, top, top, group.mine, group.path, group.depth + 1, drew)


@inline
def _value_slot(group: Group, n: int, row: int) -> int:
    """Where `move_values` keeps the open-card value of the asker's move `n` in a member."""
    return group.top + n * (group.end - group.first) + row - group.first


@inner
def _value_my_moves(tree: Tree, memory: Ints, group: Group) -> int:
    """List the asker's moves and value each in each member. Returns how many there are."""
    moves, totals = tree.moves[group.depth], tree.totals[group.depth]
    choices = list_moves(load(tree.members, group.first), int64(0), moves)
    for n in range(choices):
        totals[n] = 0
        for row in range(group.first, group.end):
            state, best = load(tree.members, row), tree.members[row, VALUE]
            value = value_for(memory, play(state, moves[n]), int64(0), best) if choices > 1 else best
            tree.move_values[_value_slot(group, n, row)] = value
            totals[n] += value - best
    return choices


@inner
def _after_my_move(tree: Tree, group: Group, decision: int, n: int, choices: int) -> Group:
    """Add move `n` to the decision, and stack the members after it, above the values of all `choices`."""
    move = tree.moves[group.depth, n]
    first = end = _value_slot(group, choices, group.first)
    for row in range(group.first, group.end):
        value = tree.move_values[_value_slot(group, n, row)]
        _add_member(tree, end, load(tree.members, row), move, value, tree.members[row, REACHED_BY])
        end += 1
    drew = is_drawing(load(tree.members, group.first))
    return Group(first, end, end, _add_my_move(tree, decision, move), int64(0), group.depth + 1, drew)


@inner
def _somewhere_better(tree: Tree, group: Group, moves: int, rival: int) -> int:
    """Those of the `moves`, a bit for each, that beat the rival in some member with open cards."""
    better, values = 0, tree.move_values
    while moves:
        n = lowest(moves)
        moves &= moves - 1
        for row in range(group.first, group.end):
            if values[_value_slot(group, n, row)] > values[_value_slot(group, rival, row)]:
                better |= 1 << n
                break
    return better


@inline
def _best_untried(totals: Ints, untried: int) -> int:
    best = lowest(untried)
    for n in range(best, MOST_MOVES):
        if untried >> n & 1 and totals[n] > totals[best]:
            best = n
    return best


@inline
def _settle(tree: Tree, group: Group, earlier: Counts, move: int) -> None:
    """Replace all below a group by leaves, as the asker's `move` secures every open-card value."""
    _take_back(tree, earlier)
    sequence = group.mine or _add_my_move(
        tree, _add_my_decision(tree, 1, group.mine, group.path, False), move
    )
    _add_leaves(tree, group.first, group.end, sequence)


@inline
def _has_room(tree: Tree, top: int, size: int) -> bool:
    used = top
    for counter in range(OVERFLOW):
        used = max(used, tree.counts[counter])
    tree.counts[OVERFLOW] |= used + size * (MOST_MOVES + 2) >= len(tree.leaves)
    return tree.counts[OVERFLOW] == 0


@inner
def _grow(tree: Tree, memory: Ints, mixed: Group) -> bool:
    """Add the game below the members. Returns whether a fixed plan gets each of them its open-card value.

    The asker's first decisions, those under sequence 0, are kept even so, for the plan in words.
    """
    first, all_secure = mixed.first, True
    while first < mixed.end and _has_room(tree, mixed.top, mixed.end - first):
        group, first = _next_group(tree, mixed, first)
        state, earlier, secure = load(tree.members, group.first), _counts_now(tree), True

        # 1. Nothing to guess.
        if _needs_no_guess(group, state):
            _add_leaves(tree, group.first, group.end, group.mine)

        # 2. The opponent moves, in each world apart.
        elif state.turn:
            secure = _grow(tree, memory, _after_opp_moves(tree, memory, group))
            if secure and group.mine:
                _take_back(tree, earlier)
                _add_leaves(tree, group.first, group.end, group.mine)

        # 3. The asker moves, in all alike. The best moves come first, so that a secure one drops many others.
        else:
            choices, totals = _value_my_moves(tree, memory, group), tree.totals[group.depth]
            untried, secure = (1 << choices) - 1, False
            is_guess = totals[_best_untried(totals, untried)] < 0
            decision = _add_my_decision(tree, choices, group.mine, group.path, is_guess)
            while untried and not secure and not tree.counts[OVERFLOW]:
                n = _best_untried(totals, untried)
                untried ^= 1 << n
                if _grow(tree, memory, _after_my_move(tree, group, decision, n, choices)):
                    secure, untried = totals[n] == 0, _somewhere_better(tree, group, untried, n)
            if secure:
                _settle(tree, group, earlier, tree.moves[group.depth, n])
        all_secure &= secure
    return all_secure


@hot
def build(tree: Tree, memory: Ints, states: Ints, move: int, values: Ints) -> None:
    """The game after the asker's `move`, given its open-card `values`. World n is the opponent's sequence n."""
    tree.counts[MY_SEQUENCES], tree.counts[OPP_SEQUENCES] = 1, len(states)
    for row in range(len(states)):
        _add_member(tree, row, load(states, row), move, values[row], row)
    zero, size = int64(0), len(states)
    _grow(tree, memory, Group(zero, size, size, zero, zero, zero, is_drawing(load(tree.members, 0))))
