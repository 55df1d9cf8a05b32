"""The answer for a rough position as text."""

from kiebitz.estimate import percent
from kiebitz.language import number, tr, trc
from kiebitz.schnapsen import RoughAdvice
from kiebitz.schnapsen.advice.answers import with_interval
from kiebitz_cli.terminal import Screen


def show_rough(screen: Screen, advice: RoughAdvice) -> None:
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
