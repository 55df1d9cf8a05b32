"""The result once the stock is exhausted, and nothing is hidden.

It asks `strict_play` itself: the general search knows no habit, and would double the time to compile.
"""

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest
from kiebitz.schnapsen.engine.open_stock import goal_for
from kiebitz.schnapsen.engine.state import NO_CARD, State, play
from kiebitz.schnapsen.engine.strict_play import FOLLOWER, LAST_TRICK, LEADER, leader_wins
from kiebitz.schnapsen.equilibrium.habits import Habit, move_at, moves_with
from kiebitz.schnapsen.rules import GOAL, game_points_against

_game_points_against = inline(game_points_against)


@inline
def _leaders_result(memory: Ints, state: State, guess: int) -> int:
    """Each race says whether the leader gets a target. The first asks for the `guess`, and the next goes one on."""
    low, high = -_game_points_against(state.points), _game_points_against(state.other_points)
    target = guess or 1
    while low < high:
        target = max(min(target, high), low + 1) or 1  # no deal ends with 0
        fallback = FOLLOWER if target > 1 else LEADER if target < 0 else LAST_TRICK
        mine = state.points + GOAL - goal_for(target)
        theirs = state.other_points + state.other_pending + GOAL - goal_for(1 - target)
        if leader_wins(memory, state.hand, state.other, mine, theirs, fallback, state.rules):
            low = target
        else:
            high = target - 1 or -1
    return low


@hot
def open_result(memory: Ints, state: State, habit: Habit, guess: int) -> int:
    """Seat 0's game points, with both playing as well as the habit lets them. A good `guess` only saves time."""
    sign, none = -1 if state.turn else 1, int64(0)
    if state.result:
        return sign * state.result
    if (
        state.led == NO_CARD
        and count(state.hand) > 1
        and not habit.kept & (state.hand if state.turn else state.other)
    ):
        return sign * _leaders_result(memory, state, sign * guess)
    moves, best = moves_with(state, none, habit), -3
    while moves:
        best = max(best, sign * open_result(memory, play(state, move_at(lowest(moves), none)), habit, guess))
        moves &= moves - 1
    return sign * best
