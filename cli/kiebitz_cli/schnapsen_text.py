"""Schnapsen answers as text: the answer first, then the reasons, the table and the position as understood."""

from collections.abc import Iterable, Sequence

from kiebitz.results import Json, counted
from kiebitz.schnapsen import Analysis, CloseAdvice, Deal, Decision, MoveValue, Review, RoughAdvice, Solution
from kiebitz.schnapsen.records.review import BLUNDER
from kiebitz_cli.terminal import Screen

_PLAN_LINES = 9
_METHODS = {
    "guaranteed": "Guaranteed: what you get without peeking, even if the opponent sees your cards.",
    "determinization": "Open cards: the average if both saw all cards from the next move on (determinization).",
    "rollout": "Played out: the average between two computer players who never peek (rollout).",
}
_HEADINGS = {"guaranteed": "Guaranteed", "determinization": "Open cards", "rollout": "Played out"}


def show_position(screen: Screen, position: object, notes: Iterable[str]) -> None:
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
    if chance < 0.005:
        return "-" if chance < 1e-6 else "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-6 else f"{chance:.0%}"


def _figure(entry: MoveValue, method: str) -> str:
    if method == "guaranteed":
        lower, upper = entry.guaranteed, entry.guaranteed_upper
        if lower is None or upper is None:
            return ""
        return f"{lower:+.2f}" + (f" to {upper:+.2f}" if upper - lower > 0.01 else "")
    value = entry.value if entry.determinization is None else entry.determinization
    return _signed(value, entry.ci95)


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
        widest = max(0.01, *(entry.outcomes_ci95 for entry in moves))
        screen.say(f"The chances of sampled moves are within ±{widest:.0%}.", "dim")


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


def _signed(value: float, ci95: float) -> str:
    return f"{value:+.2f}" + (f" ±{max(ci95, 0.01):.2f}" if ci95 else "")


def _loss(loss: float, ci95: float) -> str:
    return _signed(loss, ci95).removeprefix("+") if loss else "-"


def _show_rough(screen: Screen, advice: RoughAdvice) -> None:
    screen.say(advice.summary, "bold")
    if advice.comment:
        screen.say(advice.comment, "bold")
    screen.say()
    sure = ["Guaranteed"] if any(e.guaranteed not in (None, e.value) for e in advice.moves) else []
    screen.table(
        ["Move", "Value", *sure, "Loses", "Best in", "Wins"],
        [
            [
                entry.move + (" *" if entry.legal < 1 else ""),
                _signed(entry.value, entry.ci95),
                *("" if entry.guaranteed is None else f"{entry.guaranteed:+.2f}" for _ in sure),
                _loss(entry.loss, entry.loss_ci95),
                _percent(entry.best_share) + (f" ±{entry.best_share_ci95:.0%}" * bool(entry.best_share_ci95)),
                _percent(entry.win),
            ]
            for entry in advice.moves
        ],
    )
    screen.say()
    screen.say("Averages over the positions, in game points; ± is the 95% interval.", "dim")
    screen.say("Loses: against the best move of each position. Wins: the chance to win the deal.", "dim")
    if sure:
        screen.say(_METHODS["guaranteed"], "dim")
    if any(entry.legal < 1 for entry in advice.moves):
        screen.say("*: possible in only some of the positions, and averaged over those.", "dim")
    screen.say()
    show_position(screen, advice.position, advice.notes)


def show_advice(screen: Screen, advice: Analysis | RoughAdvice) -> None:
    if isinstance(advice, RoughAdvice):
        _show_rough(screen, advice)
    else:
        show_analysis(screen, advice)


def _decision_row(decision: Decision) -> list[str]:
    remark = "only move" if decision.forced else decision.judgement or ""
    return [
        str(decision.trick),
        "you" if decision.seat == "me" else "opponent",
        decision.played + (" ??" if decision.blunder else ""),
        decision.best if decision.loss else "",
        "" if remark == "right" else remark,
        _loss(decision.loss, decision.ci95),
        _signed(decision.value, decision.value_ci95),
    ]


def _show_reviewed_deal(screen: Screen, deal: Json, decisions: Sequence[Decision]) -> None:
    result = deal["result"]
    ending = f"you {'won' if result > 0 else 'lost'} {counted(abs(result), 'game point')}" if result else ""
    screen.say(f"\nDeal {deal['deal']}: {ending or 'not finished'}", "bold underline")
    if decisions:
        headings = ["Trick", "Player", "Played", "Better", "", "Loss", "Value"]
        screen.table(headings, map(_decision_row, decisions), left=5)
    for decision in decisions:
        if decision.seat == "me" and (decision.blunder or decision.played.close):
            screen.say(f"Trick {decision.trick}: {decision.comment}")
    if deal["luck"] is not None:
        skill, luck = (_signed(deal[name], deal["ci95"]) for name in ("skill", "luck"))
        screen.say(
            f"Of your {result:+d}, skill made {skill} and luck {luck}. "
            f"With all cards face up, the deal was worth {deal['dealt']:+d} to you."
        )


def show_review(screen: Screen, review: Review) -> None:
    screen.say(review.summary, "bold")
    for deal in review.deals:
        _show_reviewed_deal(screen, deal, [d for d in review.decisions if d.deal == deal["deal"]])
    screen.say()
    for seat, player in review.players.items():
        who = ("You" if seat == "me" else "Opponent") + (f" ({player['name']})" if player["name"] else "")
        interval = f" ±{player['error_rate_ci95']:.3f}" if player["error_rate_ci95"] else ""
        screen.verbatim(f"{who}: error rate {player['error_rate']:.3f}{interval} game points a decision")
    screen.say()
    position = review.decisions[0].position
    scaled = ", scaled to the match score" if position.game_points else ""
    screen.say(f"Loss: game points given away{scaled}; ?? marks a blunder, {BLUNDER} or more.", "dim")
    screen.say("Value: the best move's game points, for that player. ± is the 95% interval.", "dim")
    screen.say(f"Rules: {position.rules}", "dim")
