"""Schnapsen answers as text: the answer first, then the reasons, the table and the position as understood."""

from collections.abc import Iterable

from kiebitz.estimate import percent
from kiebitz.language import number, tr, trc, trn
from kiebitz.schnapsen.advice.answers import Analysis, CloseAdvice, MoveValue, with_interval
from kiebitz.schnapsen.advice.solve import Solution
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.rough.answers import RoughAdvice
from kiebitz_cli.terminal import Screen

_PLAN_LINES = 9
_COLUMNS = ("blind", "guaranteed", "determinization")


def _heading_and_legend(column: str) -> tuple[str, str]:
    if column == "blind":
        return trc("schnapsen", "Blind"), tr(
            "Blind: what happens when nobody peeks, against a strong opponent."
        )
    if column == "guaranteed":
        return trc("schnapsen", "Guaranteed"), tr(
            "Guaranteed: what you get without peeking, even if the opponent sees your cards."
        )
    return trc("schnapsen", "Open cards"), tr(
        "Open cards: the average if both saw all cards from the next move on (determinization)."
    )


def play_in_words(by_opponent: bool, move: str) -> str:
    """One player's part of a trick."""
    return tr("opponent {move}", move=move) if by_opponent else tr("you {move}", move=move)


def show_position(screen: Screen, position: object, notes: Iterable[str]) -> None:
    for note in notes:
        screen.say(tr("Note: {note}", note=note))
    screen.say()
    screen.say(str(position), "dim")


def show_solution(screen: Screen, solution: Solution) -> None:
    screen.say(solution.summary, "bold")
    screen.say()
    screen.table(
        [trc("schnapsen", "Move"), trc("schnapsen", "Game points")],
        [(entry.move, f"{entry.value:+d}") for entry in solution.moves],
    )
    deal = Deal.from_position(solution.position)
    plays = [play_in_words(True, deal.led)] if deal.led else []
    for move in solution.line:
        plays.append(play_in_words(deal.turn == 1, move))
        deal = deal.play(move)
    screen.say("\n" + tr("Best line:"))
    for trick, first in enumerate(range(0, len(plays), 2), solution.position.trick_number):
        screen.say(f"{trick:3}. {', '.join(plays[first : first + 2])}")
    show_position(screen, solution.position, solution.position.notes)


def _percent(chance: float) -> str:
    if chance < 0.005:
        return "-" if chance < 1e-6 else "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-6 else number(chance, ".0%")


def _figure(entry: MoveValue, column: str) -> str:
    value = getattr(entry, column)
    if value is None:
        return ""
    if column == "guaranteed":
        upper = entry.guaranteed_upper or 0.0
        return (
            tr("{low:+.2f} to {high:+.2f}", low=value, high=upper)
            if upper - value > 0.01
            else number(value, "+.2f")
        )
    return with_interval(value, getattr(entry, f"{column}_ci95"))


def _columns(analysis: Analysis) -> list[str]:
    """The kinds of figure that the moves have, with that of the values first. With nothing hidden, all are one."""
    moves = analysis.moves
    columns = [name for name in _COLUMNS if any(getattr(entry, name) is not None for entry in moves)]
    if all(entry.method == "guaranteed" for entry in moves):
        columns.sort(key=lambda name: name != "guaranteed")
    elif "blind" not in columns:
        columns.reverse()
    return columns if analysis.position.face_down else columns[:1]


def _show_moves(screen: Screen, analysis: Analysis) -> None:
    moves, columns = analysis.moves, _columns(analysis)
    first = moves[0]
    match = [trc("schnapsen", "Match")] if first.match_win is not None else []
    mixing = [trc("schnapsen", "Play")] if first.frequency is not None and first.frequency < 0.995 else []
    screen.table(
        [
            trc("schnapsen", "Move"),
            *mixing,
            *match,
            *(_heading_and_legend(name)[0] for name in columns),
            *(f"{result:+d}" for result in first.outcomes),
        ],
        [
            [
                entry.move,
                *(_percent(entry.frequency or 0.0) for _ in mixing),
                *(number(entry.match_win or 0.0, ".1%") for _ in match),
                *(_figure(entry, name) for name in columns),
                *map(_percent, entry.outcomes.values()),
            ]
            for entry in moves
        ],
    )
    screen.say()
    screen.say(tr("Values are game points; +3 to -3 are the chances of each result."), "dim")
    if mixing:
        screen.say(tr("Play: how often to choose each move, so as not to be read."), "dim")
    for name in columns:
        screen.say(_heading_and_legend(name)[1], "dim")
    if sampled := [entry.worlds for entry in moves if not entry.exhaustive]:
        screen.say(
            tr("±: the 95% interval, from up to {deals:,} deals of the hidden cards.", deals=max(sampled)),
            "dim",
        )
        widest = max(0.01, *(entry.outcomes_ci95 for entry in moves))
        screen.say(
            tr(
                "The chances of sampled moves are within {points:.0f} percentage points.", points=100 * widest
            ),
            "dim",
        )


def _show_read(screen: Screen, analysis: Analysis) -> None:
    if not analysis.read and not analysis.position.own_hints:
        return
    screen.say()
    for read in analysis.read:
        screen.say(read.text)
    likeliest = sorted(analysis.opp_cards.items(), key=lambda item: -item[1])
    chances = ", ".join(f"{card} {percent(chance)}" for card, chance in likeliest)
    screen.say(tr("He holds: {chances}.", chances=chances), "dim")


def _show_plan(screen: Screen, entry: MoveValue) -> None:
    if not entry.plan:
        return
    screen.say()
    if entry.method == "guaranteed":
        screen.say(tr("The plan: {plan}", plan=entry.plan[0]))
    else:
        screen.say(tr("The plan behind the guaranteed value: {plan}", plan=entry.plan[0]))
    for line in entry.plan[1:_PLAN_LINES]:
        screen.say(f"  {line}")
    if len(entry.plan) > _PLAN_LINES:
        screen.say(
            "  "
            + trn(
                "({n} more line with --json, or ask again after the reply.)",
                "({n} more lines with --json, or ask again after the reply.)",
                len(entry.plan) - _PLAN_LINES,
            ),
            "dim",
        )


def show_analysis(screen: Screen, analysis: Analysis) -> None:
    screen.say(analysis.summary, "bold")
    if analysis.comment:
        screen.say(analysis.comment, "bold")
    for reason in analysis.explanation:
        screen.say(reason.text)
    screen.say(tr("The likely line: {line}.", line=analysis.likely_line), "dim")
    planned = analysis[analysis.best]
    if isinstance(analysis, CloseAdvice) and analysis.deciding and analysis.close:
        screen.say(analysis.deciding.text)
        planned = analysis.close if analysis.verdict == "unclear" and not planned.plan else planned
    _show_read(screen, analysis)
    screen.say()
    _show_moves(screen, analysis)
    _show_plan(screen, planned)
    if analysis.notes:
        screen.say()
    show_position(screen, analysis.position, analysis.notes)


def _show_rough(screen: Screen, advice: RoughAdvice) -> None:
    """The answer and its table, which the facts as they were understood then follow."""
    screen.say(advice.summary, "bold")
    if advice.comment:
        screen.say(advice.comment, "bold")
    screen.say()
    sure = (
        [trc("schnapsen", "Guaranteed")]
        if any(e.guaranteed not in (None, e.value) for e in advice.moves)
        else []
    )
    screen.table(
        [
            trc("schnapsen", "Move"),
            trc("schnapsen", "Value"),
            *sure,
            trc("schnapsen", "Loses"),
            trc("schnapsen", "Best in"),
            trc("schnapsen", "Wins"),
        ],
        [
            [
                entry.move + (" *" if entry.legal < 1 else ""),
                with_interval(entry.value, entry.ci95),
                *("" if entry.guaranteed is None else number(entry.guaranteed, "+.2f") for _ in sure),
                with_interval(entry.loss, entry.loss_ci95, ".2f") if entry.loss else "-",
                str(entry.share),
                percent(entry.win),
            ]
            for entry in advice.moves
        ],
    )
    screen.say()
    screen.say(
        tr("Averages over the positions, in game points; ± and brackets give the 95% interval."), "dim"
    )
    screen.say(tr("Loses: against the best move of each position. Wins: the chance to win the deal."), "dim")
    if sure:
        screen.say(
            tr("Guaranteed: what you get without peeking, even if the opponent sees your cards."), "dim"
        )
    if any(entry.legal < 1 for entry in advice.moves):
        screen.say(tr("*: possible in only some of the positions, and averaged over those."), "dim")
    screen.say()


def show_advice(screen: Screen, advice: Analysis | RoughAdvice) -> None:
    if isinstance(advice, RoughAdvice):
        _show_rough(screen, advice)
        show_position(screen, advice.position, advice.notes)
    else:
        show_analysis(screen, advice)
