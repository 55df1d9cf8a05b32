"""A sentence is a code and facts. It reads as a string in the language of its making, and can be worded again.

Stored, a text is JSON: a plain value, `{"code", "facts"}`, `{"message", "facts"}` for a part that has no code,
such as a suit's name or a number, `{"join", "parts"}` or `{"capital"}`.
"""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from kiebitz.language.messages import CATALOGUES, Text, as_fact, trc, trn

# Each code's English, as `update` finds it in the source, so that reading a stored sentence imports no game.
SENTENCES = CATALOGUES / "sentences.json"
_MARK = "$text"  # the only key of an object that holds a stored text


class Sentence(Text):
    """Programs and tests read `code` and `facts`; the words may change."""

    @property
    def code(self) -> str:
        return self.form["code"]

    @property
    def facts(self) -> dict[str, Any]:
        return self.form["facts"]


def _coded(words: str, code: str, facts: dict[str, object]) -> Sentence:
    return Sentence.made(
        words, {"code": code, "facts": {name: as_fact(fact) for name, fact in facts.items()}}
    )


def say(code: str, message: str, /, **facts: object) -> Sentence:
    """`tr` with a lasting name: `say("bad_luck", "It fails {share}.", share=percent(0.1))`.

    Kept reviews store the code, so it keeps its meaning and its facts in every release.
    """
    return _coded(trc("", message, **facts), code, facts)


def sayn(code: str, one: str, many: str, n: int, /, **facts: object) -> Sentence:
    """`trn` with a lasting name."""
    return _coded(trn(one, many, n, **facts), code, {"n": n, **facts})


def joined(parts: Iterable[str], between: str = " ") -> Text:
    """`between.join(parts)`, without the empty ones, and without forgetting what each is made of."""
    kept = [part for part in parts if part]
    return Text.made(between.join(kept), {"join": between, "parts": kept})


def capital(text: str) -> Text:
    return Text.made(text[:1].upper() + text[1:], {"capital": text})


def stored(value: Any) -> Any:
    """JSON in which each text has become its form, which belongs to no language."""
    if isinstance(value, Text):
        return stored(value.form)
    if isinstance(value, dict):
        return {key: stored(inner) for key, inner in value.items()}
    return [stored(inner) for inner in value] if isinstance(value, list | tuple) else value


@cache
def _english() -> dict[str, list[str]]:
    return json.loads(SENTENCES.read_bytes())


def code_of(message: str, many: str | None = None) -> str | None:
    """The code of the sentence with this English, if there is one."""
    return _codes().get((message, many) if many else (message,))


@cache
def _codes() -> dict[tuple[str, ...], str]:
    return {tuple(forms): code for code, forms in _english().items()}


def worded(form: Any) -> Any:
    """A `stored` text in the language that is spoken now."""
    if isinstance(form, list):
        return [worded(inner) for inner in form]
    if not isinstance(form, dict):
        return form
    if "capital" in form:
        return capital(worded(form["capital"]))
    if "join" in form:
        return joined(worded(form["parts"]), form["join"])
    facts = {name: worded(fact) for name, fact in form["facts"].items()}
    if "code" in form:
        one, *many = _english()[form["code"]]
        code = form["code"]
        return sayn(code, one, many[0], facts.pop("n"), **facts) if many else say(code, one, **facts)
    if "many" in form:
        return trn(form["message"], form["many"], facts.pop("n"), **facts)
    return trc(form.get("context", ""), form["message"], **facts)


def dumps(value: Any) -> str:
    """Any JSON, with each text in it `stored`."""
    return json.dumps(_marked(value))


def _marked(value: Any) -> Any:
    if isinstance(value, Text):
        return {_MARK: stored(value)}
    if isinstance(value, dict):
        return {key: _marked(inner) for key, inner in value.items()}
    return [_marked(inner) for inner in value] if isinstance(value, list | tuple) else value


def loads(text: str | bytes) -> Any:
    """What `dumps` wrote, with each text `worded`."""
    return json.loads(text, object_hook=lambda found: worded(found[_MARK]) if _MARK in found else found)
