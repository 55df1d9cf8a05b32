"""Closed deals whose result no choice can change any more. Nothing here assumes that anybody plays well."""

from kiebitz.compute.compiled import count, highest, inline, lowest
from kiebitz.schnapsen.engine.bits import (
    BEATERS,
    CARD_POINTS,
    COUNT_AFTER_CLOSE,
    TRUMPS,
    all_marriages,
    married,
    points_in,
    strict_replies,
)
from kiebitz.schnapsen.engine.state import NO_CARD, State
from kiebitz.schnapsen.engine.strict_play import _line_wins as line_wins
from kiebitz.schnapsen.rules import GOAL

_LEAST_POINTS = 2


@inline
def _cannot_make_it(points: int, closer: int, defender: int, marriages: int) -> bool:
    """Whether the closer falls short even with every trick that the defender's top trumps leave."""
    top_trumps = defender & TRUMPS & -1 << highest(closer & TRUMPS) + 1
    lost = points_in(top_trumps) + _LEAST_POINTS * count(top_trumps)
    return points + marriages + points_in(closer | defender) - lost < GOAL


@inline
def _winning_lines(state: State, led: int) -> int:
    """With two cards each: how many of the follower's lowest and highest reply lose to this lead."""
    last, replies = lowest(state.hand ^ 1 << led), strict_replies(state.other, led)
    counts = state.points, state.other_points + state.other_pending
    low = line_wins(led, lowest(replies), last, state.other, *counts, -state.closer)
    return int(low) + int(line_wins(led, highest(replies), last, state.other, *counts, -state.closer))


@inline
def settled_result(state: State) -> int:
    """The game points of the seat to move in a closed deal, if every line gives the same; else 0."""
    mover_closed, table = state.closer > 0, 0 if state.led == NO_CARD else 1 << state.led
    made, failed = (state.gain, state.loss) if mover_closed else (state.loss, state.gain)
    points = state.points + state.pending if mover_closed else state.other_points + state.other_pending

    # 1. The last trick.
    if not table and count(state.hand) == 1:
        led, reply = lowest(state.hand), lowest(state.other)
        closer_takes = (BEATERS[led] >> reply & 1 == 0) == mover_closed
        return made if closer_takes and points + CARD_POINTS[led] + CARD_POINTS[reply] >= GOAL else failed

    # 2. The last two, line by line. A close that is made may still be worth more or less.
    if not table and count(state.hand) == 2 and not married(state.hand):
        lines = _winning_lines(state, lowest(state.hand)) + _winning_lines(state, highest(state.hand))
        if lines == (0 if mover_closed else 4):
            return failed
        stakes_are_fixed = abs(made) == 1 or not state.rules & COUNT_AFTER_CLOSE
        return made if stakes_are_fixed and lines == (4 if mover_closed else 0) else 0

    # 3. Too few points are left.
    closer, defender = (
        (state.hand, state.other | table) if mover_closed else (state.other | table, state.hand)
    )
    return failed if _cannot_make_it(points, closer, defender, all_marriages(closer & ~table)) else 0
