"""Plain-text output: sentences and tables with cards in the user's notation, and progress on stderr."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING

from kiebitz.cards import CARD_CODE, SUIT_SYMBOLS, card_name, translate
from kiebitz.compute.clock import CLOCK
from kiebitz.compute.work import Progress
from kiebitz.language import tr

if TYPE_CHECKING:  # rich is imported where it is used, so that `--help` stays quick
    from rich.text import Text

_SUIT_STYLES = {"S": "bold", "H": "bold red", "C": "bold green", "D": "bold dark_orange"}
_QUIET_SECONDS = 1.0
_LOG_SECONDS = 5.0


class Screen:
    """Prints the library's sentences. Card codes in them become coloured symbols on a terminal."""

    def __init__(self, notation: str = "standard") -> None:
        from rich.console import Console

        self._notation = notation
        self._console = Console(highlight=False, markup=False, emoji=False)
        if not self._console.is_terminal:
            self._console.width = 200

    def styled(self, sentence: str, style: str = "") -> "Text":
        from rich.text import Text

        text = Text(style=style)
        for piece in re.split(f"({CARD_CODE.pattern})", sentence):
            if not CARD_CODE.fullmatch(piece):
                text.append(translate(piece, self._notation))
            elif self._notation == "standard" and self._shows_symbols():
                text.append(piece[0].replace("T", "10") + SUIT_SYMBOLS[piece[1]], _SUIT_STYLES[piece[1]])
            else:
                text.append(card_name(piece, self._notation), _SUIT_STYLES[piece[1]])
        return text

    def _shows_symbols(self) -> bool:
        return self._console.is_terminal and self._console.encoding.startswith("utf")

    def say(self, sentence: str = "", style: str = "") -> None:
        self._console.print(self.styled(sentence, style), soft_wrap=not self._console.is_terminal)

    def wrapped(self, sentence: str, width: int, style: str = "") -> list["Text"]:
        return list(self.styled(sentence, style).wrap(self._console, width))

    def paragraph(self, sentence: str, width: int, style: str = "") -> None:
        """Like `say`, but in lines of at most `width`, also in a file."""
        for line in self.wrapped(sentence, min(width, self._console.width), style):
            line.rstrip()
            self._console.print(line, soft_wrap=True)

    def verbatim(self, text: str, style: str = "") -> None:
        """Print a user's own text: no cards are translated, and no control character reaches the terminal."""
        from rich.text import Text

        shown = "".join(letter if letter.isprintable() else " " for letter in text)
        self._console.print(Text(shown, style=style), soft_wrap=True)

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> None:
        """The first `left` columns are aligned left, the rest right."""
        from rich import box
        from rich.table import Table

        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for column, heading in enumerate(headings):
            table.add_column(
                self.styled(heading), justify="left" if column < left else "right", overflow="fold"
            )
        for row in rows:
            table.add_row(*map(self.styled, row))
        self._console.print(table)


def _to_stderr(text: str) -> None:
    with suppress(OSError):  # no note is worth an answer
        sys.stderr.write(text)
        sys.stderr.flush()


def note(text: str) -> None:
    """A line on standard error."""
    _to_stderr(f"{text}\n")


@contextmanager
def progress_line(label: str) -> Iterator[Progress]:
    """A callback that shows the share done and the time left on stderr, once work has taken a second.

    A terminal gets one line that is rewritten and finally erased; a log gets a line now and then.
    """
    on_terminal = sys.stderr.isatty()
    due = monotonic() + (_QUIET_SECONDS if on_terminal else _LOG_SECONDS / 2)
    first = (0.0, 0.0)  # the pace is measured from the first progress, which also waited for the start
    shown = ""

    def report(done: float) -> None:
        nonlocal due, first, shown
        now, working = monotonic(), CLOCK.now()
        if not first[1]:
            first = working, done
        if now < due or done >= 1:
            return
        line = f"{label}: {done:.0%}"
        if done > first[1] and working - first[0] >= _QUIET_SECONDS:
            minutes, seconds = divmod(round((working - first[0]) * (1 - done) / (done - first[1])), 60)
            line += ", " + tr("{minutes}:{seconds:02} left", minutes=minutes, seconds=seconds)
        # The cursor goes back to the margin, so that a note overwrites the line and does not trail it.
        _to_stderr(f"{line:{len(shown)}}\r" if on_terminal else f"{line}\n")
        due, shown = now + (0.2 if on_terminal else _LOG_SECONDS), line

    try:
        yield report
    finally:
        if shown and on_terminal:
            _to_stderr(f"\r{'':{len(shown)}}\r")
