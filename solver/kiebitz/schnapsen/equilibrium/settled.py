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
from kiebitz.schnapsen.engine.strict_play import line_wins
from kiebitz.schnapsen.rules import GOAL

_LEAST_POINTS = 2


@inline
def _cannot_make_it(points: int, closer: int, defender: int, marriages: int) -> bool:
    """Whether the closer falls short even with every trick that the defender's top trumps leave."""
    top_trumps = defender & TRUMPS & -1 << highest(closer & TRUMPS) + 1
    lost = points_in(top_trumps) + _LEAST_POINTS * count(top_trumps)
    return points + marriages + points_in(closer | defender) - lost < GOAL


@inline
def _share_won(state: State) -> float:
    """With two cards in the mover's hand and no marriage to lead: the share of the lines that the mover wins."""
    mine, theirs = state.points + state.pending, state.other_points + state.other_pending
    if state.led == NO_CARD:
        leader, follower, leads, facts = state.hand, state.other, state.hand, (mine, theirs, -state.closer)
    else:
        leads = 1 << state.led
        leader, follower, facts = state.other | leads, state.hand, (theirs, mine, state.closer)
    lines, won = 2 * count(leads), 0
    while leads:
        led = lowest(leads)
        leads &= leads - 1
        last, replies = lowest(leader ^ 1 << led), strict_replies(follower, led)
        won += line_wins(led, lowest(replies), last, follower, *facts)
        won += line_wins(led, highest(replies), last, follower, *facts)
    return (won if state.led == NO_CARD else lines - won) / lines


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
    if count(state.hand) == 2 and (table or not married(state.hand)):
        makes_it = abs(_share_won(state) - (0 if mover_closed else 1))
        if makes_it == 0:
            return failed
        stakes_are_fixed = abs(made) == 1 or not state.rules & COUNT_AFTER_CLOSE
        return made if stakes_are_fixed and makes_it == 1 else 0

    # 3. Too few points are left.
    closer, defender = (
        (state.hand, state.other | table) if mover_closed else (state.other | table, state.hand)
    )
    return failed if _cannot_make_it(points, closer, defender, all_marriages(closer & ~table)) else 0
