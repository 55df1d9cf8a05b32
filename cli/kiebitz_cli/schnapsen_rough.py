"""The answer for a rough position as text."""

from kiebitz.estimate import percent
from kiebitz.schnapsen import RoughAdvice
from kiebitz_cli.terminal import Screen


def _figure(value: float, ci95: float, form: str = "+.2f") -> str:
    return f"{value:{form}}" + (f" ±{max(ci95, 0.01):.2f}" if ci95 else "")


def show_rough(screen: Screen, advice: RoughAdvice) -> None:
    """The answer and its table, which the facts as they were understood then follow."""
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
                _figure(entry.value, entry.ci95),
                *("" if entry.guaranteed is None else f"{entry.guaranteed:+.2f}" for _ in sure),
                _figure(entry.loss, entry.loss_ci95, ".2f") if entry.loss else "-",
                str(entry.share),
                percent(entry.win),
            ]
            for entry in advice.moves
        ],
    )
    screen.say()
    screen.say("Averages over the positions, in game points; ± and brackets give the 95% interval.", "dim")
    screen.say("Loses: against the best move of each position. Wins: the chance to win the deal.", "dim")
    if sure:
        screen.say("Guaranteed: what you get without peeking, even if the opponent sees your cards.", "dim")
    if any(entry.legal < 1 for entry in advice.moves):
        screen.say("*: possible in only some of the positions, and averaged over those.", "dim")
    screen.say()
