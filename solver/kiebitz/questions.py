"""A question, declared once. Its command, a file's columns, its route and their schemas all come from that."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from kiebitz.cards import NOTATIONS
from kiebitz.compute.work import MAX_SAMPLES, MAX_SECONDS, MAX_SEED
from kiebitz.reading.fields import EFFORT, OUTPUT, Field, grouped

BUDGET = SAMPLES, TIME, SEED = grouped(
    EFFORT,
    Field.number("samples", 1, MAX_SAMPLES, "Deals of the hidden cards to try, at most."),
    Field("time", "SECONDS", "Keep working for this long, at most.", kind=float, bounds=(0, MAX_SECONDS)),
    Field.number("seed", 0, MAX_SEED, "The same seed gives the same numbers. [default: 0]"),
)
NOTATION = Field.choice(
    "notation", NOTATIONS, "Card names to print. All are read.", group=OUTPUT, envvar="KIEBITZ_NOTATION"
)


@dataclass(frozen=True)
class Question:
    """`ask` takes the `fields`, `options` and `budget` as keyword arguments, with `notation`, and `gives` an answer.

    Fields may differ from row to row of a file; options hold for all rows. `columns` and `later_columns` are keys of
    the answer's JSON, nested ones joined as in `close_value`. Columns keep their places from release to release, so
    a new one goes last among the later ones, which follow those of an error.
    """

    name: str
    summary: str
    ask: Callable[..., Any]
    gives: Any  # a class, or a union of them
    fields: tuple[Field, ...]
    _: KW_ONLY
    needs: tuple[str, ...]
    options: tuple[Field, ...] = ()
    budget: tuple[Field, ...] = BUDGET
    columns: tuple[str, ...] = ()
    later_columns: tuple[str, ...] = ()
    lines: str | None = None  # a key whose entries each get a line of the table

    def answer(self, given: Mapping[str, Any]) -> Any:
        """A field that is not given reaches `ask` as None, and that knows whether it is needed."""
        return self.ask(**{field.name: None for field in self.fields} | dict(given))
