"""`kiebitz schnapsen what-if`."""

import io
from functools import partial
from pathlib import Path
from typing import Any

import click

from kiebitz.errors import InvalidText, quoted
from kiebitz.language import number, tr, trc
from kiebitz.reading.fields import OUTPUT
from kiebitz.reading.files import check_writable, write_atomically
from kiebitz.reading.rows import Row
from kiebitz.schnapsen.advice.answers import with_interval
from kiebitz.schnapsen.advice.what_if.answer import Case, WhatIf, stretches
from kiebitz.schnapsen.questions import WHAT_IF
from kiebitz_cli.batch import answer
from kiebitz_cli.brief import COLUMNS, details_option
from kiebitz_cli.help import command, option
from kiebitz_cli.options import out_option, question_options
from kiebitz_cli.schnapsen.recorded import from_record, turn_options
from kiebitz_cli.terminal import Screen

_MARKS = {"close": "C", "open": "o"}
_PICTURES = (".png", ".svg", ".pdf")
_MOST_STRETCHES = 3


def _mark(case: Case) -> str:
    return _MARKS.get(case.verdict, "~")


def _show_cases(screen: Screen, found: WhatIf, cases: list[Case]) -> None:
    verdicts = {"close": trc("the stock", "Close"), "open": tr("Keep open")}
    screen.table(
        [*filter(None, found.axes), tr("Verdict"), trc("schnapsen", "Move"), tr("Closing gains")],
        [
            [
                *filter(None, case.at),
                verdicts.get(case.verdict, tr("Close call")),
                case.best,
                with_interval(case.margin, case.ci95 + case.model_error, gap=" "),
            ]
            for case in cases
        ],
        left=4 if found.axes[0] else 3,
    )


def _show_counts(screen: Screen, found: WhatIf) -> None:
    """A mark for each count above a scale, and the cases on either side of the turns."""
    marks = {int(case.at[1]): _mark(case) for case in found.cases}
    screen.verbatim("".join(marks.get(count, " ") for count in range(max(marks) + 1)))
    screen.verbatim("".join(f"{count:<10}" for count in range(0, max(marks) + 1, 10)).rstrip(), "dim")
    screen.say()
    runs = [run for _, run in stretches(found.cases)]
    longest = sorted(sorted(runs, key=len, reverse=True)[:_MOST_STRETCHES], key=lambda run: int(run[0].at[1]))
    ends = [case for run in longest for case in (run[0], run[-1])]
    _show_cases(screen, found, list({case.at: case for case in ends[1:-1] or ends}.values()))


def _show_grid(screen: Screen, found: WhatIf) -> None:
    rows, columns = (list(dict.fromkeys(case.at[side] for case in found.cases)) for side in (0, 1))
    cells = {case.at: number(case.margin, "+.1f") + _mark(case) for case in found.cases}
    screen.table(["", *columns], [[row, *(cells.get((row, c), "") for c in columns)] for row in rows])
    screen.say(tr("Rows: {rows}. Columns: {columns}.", rows=found.axes[0], columns=found.axes[1]), "dim")


def _show(screen: Screen, found: WhatIf, details: bool) -> None:
    screen.paragraph(found.summary.headline, COLUMNS, "bold")
    screen.paragraph(found.summary.details, COLUMNS)
    screen.say()
    if details:
        _show_cases(screen, found, list(found.cases))
        screen.say(tr("The intervals cover sampling and model error."), "dim")
    elif found.cases:
        (_show_grid if found.axes[0] else _show_counts)(screen, found)
        legend = tr(
            "C: close. o: keep open. ~: a close call. Figures are what closing gains, in game points."
        )
        screen.paragraph(
            " ".join((legend, tr("--details gives every case with its interval."))), COLUMNS, "dim"
        )


def _save_picture(path: str, row: Row, found: WhatIf) -> None:
    picture = io.BytesIO()
    found.plot().savefig(picture, format=Path(path).suffix[1:].lower(), dpi=130)
    write_atomically(path, picture.getvalue())


@command("what-if", short_help="From how many points, at which score, with which card?")
@question_options(WHAT_IF)
@details_option
@option("--plot", metavar="FILE", help="Save the picture, as FILE.png, FILE.svg or FILE.pdf.", group=OUTPUT)
@turn_options
@out_option
def what_if(plot: str | None, **flags: Any) -> None:
    """Whether to close, with one fact changed at a time.

    \b
      kiebitz schnapsen what-if --hand "AS TS AH KD QC" --trump JS --won "TH KH TC JC"
      kiebitz schnapsen what-if --record game.txt --trick 3 --vary cards
    """
    if plot is not None:
        if Path(plot).suffix.lower() not in _PICTURES:
            message = tr("{word} should end in .png, .svg or .pdf", word=quoted(plot))
            raise InvalidText(message, "plot", code="not_a_choice")
        if flags["file"] is not None:
            raise click.UsageError(tr("--plot draws one position, so it cannot go with --file"))
        check_writable(plot)
    keep = partial(_save_picture, plot) if plot else None
    answer(WHAT_IF, flags, partial(_show, details=flags["details"]), keep, **from_record(flags))
