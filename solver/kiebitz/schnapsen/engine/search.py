"""The open-card value of any state: the door to the two searches, `open_stock` and `strict_play`."""

import numpy as np

from kiebitz.compute.compiled import Ints, count, hot, inline, inner, int64, lowest
from kiebitz.schnapsen.engine.bits import COUNT_AFTER_CLOSE, NEEDS_TRICK
from kiebitz.schnapsen.engine.open_stock import goal_for, head_start, leader_reaches
from kiebitz.schnapsen.engine.ordering import FIRST, next_best, rank_replies, reply_history
from kiebitz.schnapsen.engine.state import (
    CLOSE,
    EXCHANGE,
    MARRY,
    NO_CARD,
    State,
    is_drawing,
    load,
    marriageable,
    may_close,
    may_exchange,
    play,
    playable,
)
from kiebitz.schnapsen.engine.strict_play import leader_wins
from kiebitz.schnapsen.engine.transpositions import NODES, learn

# The targets to ask about, by the value that is guessed (-3 to 3). "Who wins?" costs most, so it comes last.
_PROBES = np.array(
    [[-2, -1, 2, 3, 1]] + [[-1, -2, 2, 3, 1]] * 3 + [[2, 3, -1, -2, 1]] * 2 + [[3, 2, -1, -2, 1]],
    dtype=np.int64,
)


@inline
def _is_plain_lead(state: State) -> bool:
    """Whether the two searches can take over. They know no closing lead, and no rule that needs a trick."""
    if state.led != NO_CARD or count(state.hand) < 2 or (state.closer and count(state.hand) == 5):
        return False
    return state.points > 0 or not state.rules & NEEDS_TRICK


@inner
def reaches(memory: Ints, state: State, target: int) -> bool:
    """Whether the seat to move can force at least `target` game points, from -2 to 3."""
    # 1. The deal is over, or the counts already decide.
    if state.result:
        return state.result >= target
    if state.closer == 0:
        if target > 1 and state.other_points >= goal_for(1 - target):
            return False
        if target < 0 and state.points >= goal_for(target):
            return True
    elif count(state.other) < 5 and not state.loss < target <= state.gain:
        return target <= state.loss

    # 2. The fast searches.
    if _is_plain_lead(state):
        theirs = state.other_points + state.other_pending
        if state.closer:
            mine = state.points + (head_start(target, state.rules) if state.closer < 0 else 0)
            theirs += head_start(1 - target, state.rules) if state.closer > 0 else 0
            return leader_wins(memory, state.hand, state.other, mine, theirs, -state.closer, state.rules)
        return leader_reaches(
            memory, state.hand, state.other, state.points, theirs, state.stock, target, state.rules
        )

    # 3. A reply with the stock open: the order matters, as a large search lies under each.
    if state.led != NO_CARD and is_drawing(state):
        replies, ranked = rank_replies(memory, state.hand, state.led, state.stock), FIRST
        for _ in range(5):
            ranked = next_best(replies, ranked)
            after = play(state, ranked & 31)
            stays = after.turn == state.turn
            works = reaches(memory, after, target if stays else 1 - target) == stays
            learn(memory, reply_history(state.stock, state.led, ranked & 31), works)
            if works:
                return True
        return False

    # 4. Anything else: every move in turn.
    for options in (EXCHANGE | CLOSE, CLOSE, EXCHANGE, 0):
        if (options & CLOSE and not may_close(state)) or (options & EXCHANGE and not may_exchange(state)):
            continue
        cards, marriages = playable(state, options), marriageable(state, options)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            after = play(state, options | card | MARRY * (marriages >> card & 1))
            stays = after.turn == state.turn
            if reaches(memory, after, target if stays else 1 - target) == stays:
                return True
    return False


@hot
def value_for(memory: Ints, state: State, seat: int, guess: int) -> int:
    """A seat's game points with best play on both sides. A good `guess` only saves time."""
    sign = 1 if state.turn == seat else -1
    low, high = -3, 3
    two_results = state.closer != 0 and count(state.other) < 5 and not state.rules & COUNT_AFTER_CLOSE
    for probe in range(5):
        target = _PROBES[sign * guess + 3, probe]
        if low < target <= high:
            if reaches(memory, state, target):
                low = target
            else:
                high = -1 if target == 1 else target - 1
            if two_results:  # one search tells which
                low, high = (state.gain, state.gain) if low > state.loss else (low, high)
                low, high = (state.loss, state.loss) if high < state.gain else (low, high)
    return sign * low


@hot
def value_states(memory: Ints, states: Ints, forget: bool, values: Ints) -> None:
    """Each state's value for the seat to move. With `forget`, no state profits from an earlier one."""
    for row in range(len(states)):
        if forget:
            for slot in range(NODES + 1, len(memory)):
                memory[slot] = 0
        state = load(states, row)
        values[row] = value_for(memory, state, state.turn, int64(0))


@hot
def value_moves(memory: Ints, states: Ints, moves: Ints, values: Ints) -> None:
    """`values[state, move]`: what each move is worth to its player in each state."""
    for row in range(len(states)):
        state, guess = load(states, row), int64(0)
        for column in range(len(moves)):
            guess = value_for(memory, play(state, moves[column]), state.turn, guess)
            values[row, column] = guess
