"""Schnapsen answers as text: the answer first, then the reasons, the table and the position as understood."""

from collections.abc import Iterable, Sequence

from kiebitz.schnapsen import Analysis, CloseAdvice, Deal, MoveValue, Position, Solution
from kiebitz_cli.terminal import Screen

_PLAN_LINES = 9
_METHODS = {
    "guaranteed": "Guaranteed: what you get without peeking, even if the opponent sees your cards.",
    "determinization": "Open cards: the average if both saw all cards from the next move on (determinization).",
    "rollout": "Played out: the average between two computer players who never peek (rollout).",
}
_HEADINGS = {"guaranteed": "Guaranteed", "determinization": "Open cards", "rollout": "Played out"}


def show_position(screen: Screen, position: Position, notes: Iterable[str]) -> None:
    for note in notes:
        screen.say(f"Note: {note}")
    screen.say()
    screen.say(str(position), "dim")


def show_solution(screen: Screen, solution: Solution) -> None:
    screen.say(solution.summary, "bold")
    screen.say()
    screen.table(["Move", "Game points"], [(entry.move, f"{entry.value:+d}") for entry in solution.moves])
    deal = Deal.from_position(solution.position)
    plays = [f"opponent {deal.led}"] if deal.led else []
    for move in solution.line:
        plays.append(f"{'opponent' if deal.turn else 'you'} {move}")
        deal = deal.play(move)
    screen.say("\nBest line:")
    for number, first in enumerate(range(0, len(plays), 2), solution.position.trick_number):
        screen.say(f"{number:3}. {', '.join(plays[first : first + 2])}")
    show_position(screen, solution.position, solution.position.notes)


def _percent(chance: float) -> str:
    return (
        "-"
        if chance < 1e-6
        else "<1%"
        if chance < 0.005
        else ">99%"
        if 0.995 <= chance < 1 - 1e-6
        else f"{chance:.0%}"
    )


def _figure(entry: MoveValue, method: str) -> str:
    if method == "guaranteed":
        lower, upper = entry.guaranteed, entry.guaranteed_upper
        if lower is None or upper is None:
            return ""
        return f"{lower:+.2f}" + (f" to {upper:+.2f}" if upper - lower > 0.01 else "")
    value = entry.value if entry.determinization is None else entry.determinization
    return f"{value:+.2f}" + (f" ±{entry.ci95:.2f}" if entry.ci95 else "")


def _show_moves(screen: Screen, moves: Sequence[MoveValue]) -> None:
    first = moves[0]
    methods = ["rollout" if first.determinization is None else "determinization"]
    if any(entry.guaranteed is not None for entry in moves):
        methods.insert(0 if all(entry.method == "guaranteed" for entry in moves) else 1, "guaranteed")
    match = ["Match"] if first.match_win is not None else []
    screen.table(
        [
            "Move",
            *match,
            *map(_HEADINGS.__getitem__, methods),
            *(f"{result:+d}" for result in first.outcomes),
        ],
        [
            [
                entry.move,
                *(f"{entry.match_win:.1%}" for _ in match),
                *(_figure(entry, method) for method in methods),
                *map(_percent, entry.outcomes.values()),
            ]
            for entry in moves
        ],
    )
    screen.say()
    screen.say("Values are game points; +3 to -3 are the chances of each result.", "dim")
    for method in methods:
        screen.say(_METHODS[method], "dim")
    if sampled := [entry.worlds for entry in moves if not entry.exhaustive]:
        screen.say(f"±: the 95% interval, from up to {max(sampled):,} deals of the hidden cards.", "dim")


def _show_plan(screen: Screen, entry: MoveValue) -> None:
    if not entry.plan:
        return
    screen.say(f"\nThe plan: {entry.plan[0]}")
    for line in entry.plan[1:_PLAN_LINES]:
        screen.say(f"  {line}")
    if len(entry.plan) > _PLAN_LINES:
        screen.say(
            f"  ({len(entry.plan) - _PLAN_LINES} more lines with --json, or ask again after the reply.)",
            "dim",
        )


def show_analysis(screen: Screen, analysis: Analysis) -> None:
    screen.say(analysis.summary, "bold")
    if analysis.comment:
        screen.say(analysis.comment, "bold")
    planned = analysis[analysis.best]
    if isinstance(analysis, CloseAdvice) and analysis.deciding and analysis.close:
        screen.say(analysis.deciding.text)
        planned = analysis.close if analysis.verdict == "unclear" and not planned.plan else planned
    screen.say()
    _show_moves(screen, analysis.moves)
    _show_plan(screen, planned)
    if analysis.notes:
        screen.say()
    show_position(screen, analysis.position, analysis.notes)
