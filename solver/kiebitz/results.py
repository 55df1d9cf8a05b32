"""What every answer can become: a sentence, JSON, a DataFrame, a notebook table, a line of CSV.

A class lists its JSON keys once, in `KEYS`. `to_dict` writes them, and the board's OpenAPI schema describes them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from html import escape
from types import EllipsisType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, SupportsFloat

from kiebitz.language import joined, tr
from kiebitz.language.messages import Text

if TYPE_CHECKING:
    import pandas as pd

Json = dict[str, Any]


class Key(NamedTuple):
    """A key whose value is not just an attribute. It is there only `when` that holds of the answer."""

    name: str
    kind: Any = None  # its type; by default that of the attribute
    get: Callable[[Any], Any] | None = None
    when: Callable[[Any], object] | None = None

    def written(self, answer: Any) -> Json:
        if self.when and not self.when(answer):
            return {}
        return {self.name: as_json(self.get(answer) if self.get else getattr(answer, self.name))}


class Part(NamedTuple):
    """The keys of another object as the answer's own. Where `only` some are taken, None makes them null."""

    kind: Any
    get: Callable[[Any], Any]
    only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()

    def written(self, answer: Any) -> Json:
        part = self.get(answer)
        if part is None:
            return dict.fromkeys(self.only)
        entry = part.to_dict() if isinstance(part, Keyed) else as_json(part)
        return {name: entry[name] for name in self.only or entry if name not in self.without}


Keys = tuple[str | EllipsisType | Key | Part, ...]


class Keyed:
    """`KEYS` are, in order: names of fields or properties, `...` for all fields, `Key`s and `Part`s.

    A key that is named again keeps its first place, and gets its last value.
    """

    KEYS: ClassVar[Keys] = (...,)
    OMITS_NULL: ClassVar[bool] = False
    ROUNDS: ClassVar[bool] = False  # its own floats

    def to_dict(self) -> Json:
        """The object that the command line prints with `--json`."""
        answer: Json = {}
        for entry in keys_of(type(self)):  # type: ignore[arg-type]
            answer |= entry.written(self)
        return {
            name: rounded(value) if self.ROUNDS and isinstance(value, float) else value
            for name, value in answer.items()
            if value is not None or not self.OMITS_NULL
        }


@cache
def keys_of(kind: Any) -> tuple[Key | Part, ...]:
    """The `KEYS` of a class, spelled out. A dataclass or a named tuple without any has those of its fields."""
    entries: dict[str | int, Key | Part] = {}
    for place, entry in enumerate(getattr(kind, "KEYS", (...,))):
        if isinstance(entry, Part):
            entries[place] = entry
        elif isinstance(entry, Key):
            entries[entry.name] = entry
        elif isinstance(entry, str):
            entries[entry] = Key(entry)
        else:
            names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind._fields
            entries |= {name: Key(name) for name in names}
    return tuple(entries.values())


def as_json(value: Any) -> Any:
    """Texts stay as they are, so a sentence keeps its code."""
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "_asdict"):
        return as_json(value._asdict())
    if isinstance(value, Mapping):
        return {key if isinstance(key, str) else str(key): as_json(inner) for key, inner in value.items()}
    return [as_json(inner) for inner in value] if isinstance(value, list | tuple) else value


def spaced(name: str) -> Key:
    """An attribute that holds cards, as one text."""
    return Key(name, str, lambda answer: " ".join(getattr(answer, name)))


def as_text(name: str) -> Key:
    """An attribute, as `str` writes it."""
    return Key(name, str, lambda answer: str(getattr(answer, name)))


def bounds(name: str, share: Callable[[Any], Any], when: Callable[[Any], object] | None = None) -> list[Key]:
    """The ends of an `estimate.Share`, to stand beside the key `name`."""
    return [
        Key(f"{name}_low", float, lambda answer: rounded(share(answer).low), when),
        Key(f"{name}_high", float, lambda answer: rounded(share(answer).high), when),
    ]


class Summary(Text, Keyed):
    """An answer in words, which knows where its first sentence ends, so that no reader has to find out."""

    headline: str
    details: str

    KEYS = (Key("summary", str, lambda summary: summary), "headline", "details")

    @classmethod
    def of(cls, headline: str, *details: str) -> "Summary":
        """Whole sentences. Empty ones are left out."""
        rest = joined(details)
        whole = joined((headline, rest))
        summary = cls.made(whole, whole.form)
        summary.headline, summary.details = headline, rest
        return summary


SUMMARY = Part(Summary, lambda answer: answer.summary)


class Result(Keyed, ABC):
    """A frozen answer."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """The answer in plain words."""

    @property
    def headline(self) -> str:
        """The first sentence of the summary, where that is a `Summary`."""
        return getattr(self.summary, "headline", self.summary)

    @abstractmethod
    def _table(self) -> Iterable[Json]:
        """The rows of the answer's table: its moves, contracts or decisions."""

    def to_frame(self) -> "pd.DataFrame":
        """The answer's table as a DataFrame."""
        import pandas as pd

        return pd.DataFrame([flatten(row) for row in self._table()])

    def _repr_html_(self) -> str:
        table = self.to_frame().to_html(index=False, na_rep="", float_format="{:.3f}".format)
        return f"<p>{escape(self.summary)}</p>{table}"


def flatten(answer: Mapping[str, Any]) -> Json:
    """Nested objects as columns: `{"close": {"value": 1}}` becomes `{"close_value": 1}`."""
    flat: Json = {}
    for key, value in answer.items():
        if isinstance(value, Mapping):
            flat |= {f"{key}_{name}": inner for name, inner in flatten(value).items()}
        else:
            flat[key] = value
    return flat


def rounded(value: SupportsFloat) -> float:
    """A figure for JSON: six decimals, and no negative zero."""
    return round(float(value), 6) + 0.0


def listed(names: Sequence[object], word: Literal["and", "or"] = "and") -> str:
    """Names for a sentence: "AS, TH and QC"."""
    texts = [name if isinstance(name, str) else str(name) for name in names]
    if len(texts) < 2:
        return joined(texts)
    parts = {"most": joined(texts[:-1], ", "), "last": texts[-1]}
    return tr("{most} or {last}", **parts) if word == "or" else tr("{most} and {last}", **parts)
