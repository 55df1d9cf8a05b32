"""The default answer: a verdict, its reason, a value for each leading choice, and only the notes that matter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kiebitz.language import capital, tr, trn
from kiebitz_cli.help import option
from kiebitz_cli.terminal import Screen

LINES, COLUMNS = 16, 100
_FEWEST_ROWS, _MOST_ROWS = 2, 5
_ABOVE_THE_ROWS = 3  # an empty line, the headings and their rule

details_option = option(
    "--details", is_flag=True, help="The full text: every column, the legend and every note."
)


def sentences(text: str) -> list[str]:
    """The sentences that a text was joined from."""
    form = getattr(text, "form", {})
    if "capital" in form and (parts := sentences(form["capital"])):
        return [capital(parts[0]), *parts[1:]]
    if form.get("join") == " ":
        return [sentence for part in form["parts"] for sentence in sentences(part)]
    return [text] if text else []


@dataclass(frozen=True)
class Brief:
    """`reasons`, `notes` and `rows` come in the order of their weight, and the last are left out for want of room.

    The `pinned` rows are always shown. The first `left` columns are aligned left.
    """

    verdict: Sequence[str]
    reasons: Sequence[str]
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    legend: Sequence[str]
    pinned: Sequence[int] = ()
    notes: Sequence[str] = ()
    left: int = 1

    def _footer(self, hidden_notes: int) -> str:
        if hidden_notes:
            more = trn(
                "--details shows more, and {n:,} more note.",
                "--details shows more, and {n:,} more notes.",
                hidden_notes,
            )
        else:
            more = tr("--details shows more.")
        return " ".join([*filter(None, self.legend), more])

    def show(self, screen: Screen) -> None:
        def height(*texts: str) -> int:
            return sum(len(screen.wrapped(text, COLUMNS)) for text in texts)

        def fitting(texts: Sequence[str], room: int) -> Sequence[str]:
            while height(*texts) > room and texts:
                texts = texts[:-1]
            return texts

        places = {*range(min(_FEWEST_ROWS, len(self.rows))), *self.pinned}
        room = LINES - height(*self.verdict, self._footer(len(self.notes)))
        room -= _ABOVE_THE_ROWS + len(places) if places else 0
        notes = fitting(
            [tr("Note: {note}", note=note) for note in self.notes[:LINES]], room - height(*self.reasons[:1])
        )
        reasons = fitting(self.reasons[:LINES], room - height(*notes))
        further = [place for place in range(min(_MOST_ROWS, len(self.rows))) if place not in places]
        places.update(further[: max(0, min(_MOST_ROWS - len(places), room - height(*notes, *reasons)))])

        for text in self.verdict:
            screen.paragraph(text, COLUMNS, "bold")
        for text in reasons:
            screen.paragraph(text, COLUMNS)
        if places:
            screen.say()
            screen.table(self.headings, [self.rows[place] for place in sorted(places)], self.left)
        for text in notes:
            screen.paragraph(text, COLUMNS, "yellow")
        screen.paragraph(self._footer(len(self.notes) - len(notes)), COLUMNS, "dim")


def text_of(
    brief: Callable[..., Brief], full: Callable[..., None], flags: dict[str, Any]
) -> Callable[[Screen, Any], None]:
    """How the flags want an answer shown. Both ways take `show_all`, where the command has that flag."""
    choices = {"show_all": flags["show_all"]} if "show_all" in flags else {}
    if flags["details"]:
        return partial(full, **choices)
    return lambda screen, answer: brief(answer, **choices).show(screen)
