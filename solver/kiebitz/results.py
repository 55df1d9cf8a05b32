"""What every answer can become: a sentence, JSON, a DataFrame, a notebook table, a line of CSV."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat

from kiebitz.language import joined, tr
from kiebitz.language.messages import Text

if TYPE_CHECKING:
    import pandas as pd

Json = dict[str, Any]


class Summary(Text):
    """An answer in words, which knows where its first sentence ends, so that no reader has to find out."""

    headline: str
    details: str

    @classmethod
    def of(cls, headline: str, *details: str) -> "Summary":
        """Whole sentences. Empty ones are left out."""
        rest = joined(details)
        whole = joined((headline, rest))
        summary = cls.made(whole, whole.form)
        summary.headline, summary.details = headline, rest
        return summary

    def to_dict(self) -> Json:
        return {"summary": str(self), "headline": self.headline, "details": self.details}


class Result(ABC):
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
    def to_dict(self) -> Json:
        """The object that the command line prints with `--json`."""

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
