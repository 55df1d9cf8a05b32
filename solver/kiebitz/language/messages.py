"""Which language is spoken now, and a message in it. English needs no catalogue, and loads none."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from kiebitz.language.catalogue import Catalogue

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")


class Text(str):
    """Words that know their `form`: the message and the facts that they were made of. See `sentences`."""

    form: dict[str, Any]

    @classmethod
    def made(cls, words: str, form: dict[str, Any]) -> Self:
        text = cls(words)
        text.form = form
        return text


def as_fact(value: Any) -> Any:
    """A value as JSON can hold it."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return [as_fact(inner) for inner in value] if type(value) in (list, tuple) else str(value)


_language = ContextVar("language", default=ENGLISH)


@cache
def languages() -> tuple[str, ...]:
    """English, and the code of each catalogue."""
    return (ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.po")))


def current() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word the answers and errors inside in this language, on the threads that they start too."""
    if language not in languages():
        raise LookupError(f"there is no catalogue for {language!r}, only for {', '.join(languages())}")
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def _with_form(text: str, context: str, message: str, many: str | None, values: dict[str, object]) -> Text:
    form: dict[str, Any] = {
        "message": message,
        "facts": {name: as_fact(value) for name, value in values.items()},
    }
    if context:
        form["context"] = context
    if many:
        form["many"] = many
    return Text.made(text, form)


@cache
def catalogue_of(language: str) -> "Catalogue":
    from kiebitz.language.catalogue import Catalogue

    return Catalogue(CATALOGUES / f"{language}.po")


def tr(message: str, /, **values: object) -> str:
    """A message with its `{placeholders}` filled: `tr("Play {move}: {value:+.2f}.", move=…, value=…)`."""
    return trc("", message, **values)


def trc(context: str, message: str, /, **values: object) -> str:
    """The same, for English words that translate in two ways. The context says which is meant."""
    if current() == ENGLISH:
        text = message.format_map(values)
    else:
        text = catalogue_of(current()).worded(context, message, values)
    return _with_form(text, context, message, None, values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """A message in the form that the number `n` asks for: `trn("{n} card", "{n:,} cards", 2)`."""
    if current() == ENGLISH:
        text = (one if abs(n) == 1 else many).format(n=n, **values)
    else:
        text = catalogue_of(current()).counted(one, many, n, values)
    return _with_form(text, "", one, many, {"n": n, **values})


def tr_later(message: str) -> str:
    """Marks a constant for the catalogues. `tr` translates it where it is used."""
    return message


def number(value: float, spec: str = "") -> str:
    """A number outside a sentence, by a format such as "+.2f", with the language's decimal sign."""
    text = format(value, spec) if current() == ENGLISH else catalogue_of(current()).format_field(value, spec)
    return _with_form(text, "", f"{{value:{spec}}}", None, {"value": value})
