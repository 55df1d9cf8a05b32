"""The language of a request, and the messages that the pages need in theirs."""

from functools import cache
from gettext import c2py
from typing import TypedDict

from babel import Locale
from babel.messages.pofile import read_po
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from kiebitz.games import GAMES, game_named
from kiebitz.language import ENGLISH, languages, speaking, tr
from kiebitz.language.messages import CATALOGUES
from kiebitz.language.update import BOARD
from kiebitz.reading.fields import RULES, Field
from kiebitz.results import Json
from kiebitz.schnapsen.questions import WEIGHTY_NOTES

HEADER = "Kiebitz-Language"  # not Accept-Language, which clients send unasked
_COUNTS = range(200)  # beyond these, a plural's form goes by the last two digits


def first_known(wishes: str) -> str:
    """Of codes such as "fr, de-AT, en", the first that is spoken here, with its region or without."""
    known = {code.lower(): code for code in languages()}
    for wish in wishes.lower().replace("-", "_").split(","):
        for code in (wish.strip(), wish.strip().partition("_")[0]):
            if code in known:
                return known[code]
    return ENGLISH


def language_of(scope: Scope) -> str:
    return first_known(Headers(scope=scope).get(HEADER, ""))


class Speaking:
    """Answers each request in the language that it asks for."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with speaking(language_of(scope)):
            await self._app(scope, receive, send)


class Labelled(TypedDict):
    """A field, for a menu. A switch has no `choices`."""

    label: str
    is_rule: bool
    choices: list[list[str]]  # each value, and its label


class Messages(TypedDict):
    language: str
    languages: dict[str, str]
    plural_forms: list[int]
    messages: dict[str, list[str]]
    weighty_notes: list[str]  # the codes of those that may change what to do
    fields: dict[str, dict[str, Labelled]]  # by game and name


def _labelled(field: Field) -> Labelled:
    choices = [[value, tr(label) if label else value] for value, label in (field.choices or {}).items()]
    return Labelled(label=tr(field.label), is_rule=field.group == RULES, choices=choices)


def _fields_of(game: str) -> dict[str, Labelled]:
    fields = (field for question in game_named(game).questions for field in question.fields)
    return {field.name: _labelled(field) for field in fields if field.label}


@cache
def board_messages(language: str) -> Json:
    """Each message is keyed as in gettext: by its English, after its context and an EOT if it has one.

    The pages may run no code that they fetch, so the plural rule goes as a table: the form for each count.
    """
    messages: dict[str, list[str]] = {}
    rule = "n != 1"
    if language != ENGLISH:
        with (CATALOGUES / f"{language}.po").open("rb") as lines:
            catalogue = read_po(lines, locale=language)
        rule = catalogue.plural_expr
        for entry in catalogue:
            english = entry.id if isinstance(entry.id, str) else entry.id[0]
            forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
            if BOARD in entry.auto_comments and forms and all(forms) and not entry.fuzzy:
                messages[f"{entry.context}\x04{english}" if entry.context else english] = forms
    with speaking(language):
        fields = {game: _fields_of(game) for game in GAMES}
    return {
        "language": language,
        "languages": {code: Locale.parse(code).get_display_name() for code in languages()},
        "plural_forms": list(map(c2py(rule), _COUNTS)),
        "messages": messages,
        "weighty_notes": list(WEIGHTY_NOTES),
        "fields": fields,
    }
