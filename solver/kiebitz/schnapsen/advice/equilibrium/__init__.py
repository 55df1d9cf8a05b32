"""`solve_equilibrium`: an ending with both players blind."""

from dataclasses import replace
from typing import Unpack

from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import blaming
from kiebitz.reading.fields import is_blank, parse_int, parse_positive
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.equilibrium.answer import Equilibrium, HabitGain
from kiebitz.schnapsen.advice.equilibrium.fields import RangeText, parse_gap, parse_habit, parse_range
from kiebitz.schnapsen.advice.solve import require_turn
from kiebitz.schnapsen.equilibrium.limits import DEEPEST, DEFAULT_MEMORY, GIGABYTE
from kiebitz.schnapsen.game.position import Position


def solve_equilibrium(
    position: Position,
    *,
    range: RangeText | None = None,
    opp_range: RangeText | None = None,
    opp_habit: str | None = None,
    gap: float | None = None,
    memory: float | None = None,
    depth: int | None = None,
    **budget: Unpack[BudgetOptions],
) -> Equilibrium:
    """Solve a closed deal, or an open one from trick 4 on, for two players who never peek.

    The ranges are hands with weights, by default from the history. `opp_habit` is `never close` or `keep` and a
    card. It ends at `gap` (0.001), and refuses to take more than `memory` gigabytes (4). The answer's `strategy`
    reaches `depth` moves (1). Nothing is sampled, so the budget's `samples` and `seed` have no effect.
    """
    require_turn(position)
    position, limits = position.view(), Budget(**budget)
    with blaming("range"):
        mine = parse_range(range, position, len(position.hand))
    with blaming("opp_range"):
        theirs = parse_range(opp_range, position, position.opp_hand_size)
    with blaming("opp_habit"):
        habit = parse_habit(opp_habit, position)
    with blaming("gap"):
        gap = parse_gap(gap)
    with blaming("memory"):
        most_bytes = DEFAULT_MEMORY if is_blank(memory) else int(parse_positive(memory, 10_000) * GIGABYTE)
    with blaming("depth"):
        depth = 1 if is_blank(depth) else parse_int(depth, 1, DEEPEST - 1)
    from kiebitz.schnapsen.advice.equilibrium.solving import answer_to, question_of

    question = question_of(position, mine, theirs, gap, most_bytes)
    if habit is None:
        return answer_to(question, None, depth, limits)
    usual = answer_to(question, None, 1, limits.part(0, 0.5))
    bound = answer_to(question, habit, depth, limits.part(0.5, 1))
    in_match = None
    if bound.match_win is not None and usual.match_win is not None:
        in_match = rounded(max(0, bound.match_win - usual.match_win))
    # A habit cannot help the opponent, so outside a match anything below 0 is what the gaps left.
    gain = bound.value - usual.value if in_match is not None else max(0, bound.value - usual.value)
    hand_gain = rounded(bound.hand_value - usual.hand_value)
    return replace(bound, habit=HabitGain(habit, rounded(gain), hand_gain, in_match, usual.best, usual.value))
