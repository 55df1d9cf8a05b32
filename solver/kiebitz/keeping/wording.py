"""Stored text that belongs to no language: its messages with their values, which are worded when they are read.

A wording is JSON: a string that stands as it is, a list of wordings to join, `{"capital": wording}`, or a
message as `{"context", "message", "many", "values"}`, whose values are numbers or wordings.
"""

import re
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

from kiebitz.language import trc, trn
from kiebitz.language.messages import Said
from kiebitz.results import Json

Wording = str | list[Any] | Json

_OPENING = re.compile(r"\{(\w+)\}.*\.")  # a sentence that begins with a value


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def worded(wording: Any) -> Any:
    """A wording in the language that is spoken now. A number, or None, stays as it is."""
    if isinstance(wording, list):
        return "".join(map(worded, wording))
    if not isinstance(wording, dict):
        return wording
    if "capital" in wording:
        return _capital(worded(wording["capital"]))
    context, message, many = wording["context"], wording["message"], wording["many"]
    values = {name: worded(value) for name, value in wording["values"].items()}
    return trc(context, message, **values) if many is None else trn(message, many, values.pop("n"), **values)


class Unworder:
    """Takes texts apart again, by what `listening` heard while they were made."""

    def __init__(self, heard: Mapping[str, Said]) -> None:
        self._heard = {text: said for text, said in heard.items() if text}
        self._plain = {_capital(text): text for text in self._heard} | {text: text for text in self._heard}
        known = "|".join(map(re.escape, sorted(self._plain, key=len, reverse=True))) or "(?!)"
        self._pieces = re.compile(rf"(?<!\w)({known})(?!\w)")

    def __call__(self, text: str, within: tuple[str, ...] = ()) -> Wording:
        """A message may be nothing but its value, so those that a text lies `within` are not tried again."""
        parts = [self._piece(piece, within) for piece in self._pieces.split(text) if piece]
        return parts[0] if len(parts) == 1 else parts

    def _piece(self, piece: str, within: tuple[str, ...]) -> Wording:
        text = self._plain.get(piece)
        if text is None or text in within:
            return piece
        said = self._heard[text]
        values = {name: self._value(value, (*within, text)) for name, value in said.values.items()}
        opening = _OPENING.fullmatch(said.message)
        if opening and isinstance(values[opening[1]], dict) and str(said.values[opening[1]])[0].isupper():
            values[opening[1]] = {
                "capital": values[opening[1]]
            }  # "Pik" shows no sign of it, but "spades" needs it
        message = said._asdict() | {"values": values}
        return message if text == piece else {"capital": message}

    def _value(self, value: object, within: tuple[str, ...]) -> Any:
        if isinstance(value, Real):
            return int(value) if isinstance(value, Integral) else float(value)
        return self(str(value), within)


def in_decision(decision: Json, change: Callable[[Any], Any]) -> Json:
    """A decision's JSON, or an example's, with `change` made to each of its texts."""
    changed = decision | {"comment": decision["comment"] and change(decision["comment"])}
    return changed | {"plan": list(map(change, decision["plan"]))} if "plan" in decision else changed


def in_review(review: Json, change: Callable[[Any], Any]) -> Json:
    """The same for a deal's review. Its summary is left out, as it is made anew when reviews are joined."""
    kept = {key: value for key, value in review.items() if key not in ("summary", "headline", "details")}
    return kept | {
        "decisions": [in_decision(decision, change) for decision in review["decisions"]],
        "notes": list(map(change, review["notes"])),
    }
