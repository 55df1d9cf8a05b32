"""Which language a command line speaks. It is settled before click parses, so that usage errors speak it too."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from itertools import takewhile

import click

from kiebitz.errors import quoted
from kiebitz.language import ENGLISH, languages, tr
from kiebitz.results import listed

_FLAG, _VARIABLE = "--lang", "KIEBITZ_LANG"


def _known(name: str) -> str | None:
    """The language of "de", "DE", "de-AT" or "de_AT.UTF-8", if Kiebitz speaks it."""
    with_country = re.split("[.@]", name.strip())[0].replace("-", "_").lower()
    codes = {code.lower(): code for code in languages()}
    return codes.get(with_country) or codes.get(with_country.partition("_")[0])


def _system_locales() -> list[str]:
    """The user's locales, best first, in gettext's order."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not name:
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if name.partition(".")[0] in ("", "C", "POSIX"):
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), name]


def language_for(arguments: Sequence[str]) -> str:
    """The flag's language, else the variable's, else the system's. Scripts do not depend on the system's."""
    words = list(takewhile("--".__ne__, arguments))
    wanted = [os.environ.get(_VARIABLE, "")]
    for before, word in zip(["", *words], words, strict=False):
        if before == _FLAG or word.startswith(f"{_FLAG}="):
            wanted.insert(0, word.removeprefix(f"{_FLAG}="))
    if "--json" not in words and "--csv" not in words:
        wanted += _system_locales()
    return next(filter(None, map(_known, wanted)), ENGLISH)


def _check(context: click.Context, _option: click.Parameter, name: str | None) -> None:
    source, name = (_FLAG, name) if name is not None else (_VARIABLE, os.environ.get(_VARIABLE) or None)
    if source == _FLAG:
        context.meta["kiebitz.language_given"] = True
    elif isinstance(context.command, click.Group) or context.meta.get("kiebitz.language_given"):
        return  # the variable matters only when no flag follows or came before
    if name is not None and not _known(name) and not context.resilient_parsing:
        message = tr(
            "{word} is not a language of Kiebitz; use {choices}",
            word=quoted(name),
            choices=listed(languages(), "or"),
        )
        raise click.UsageError(f"{source}: {message}", context)


_OPTION = click.Option(
    [_FLAG],
    metavar="|".join(languages()),
    expose_value=False,
    callback=_check,
    help=f"The language of text. [env var: {_VARIABLE}; default: the system's]",
    shell_complete=lambda _context, _flag, start: [code for code in languages() if code.startswith(start)],
)


def add_language_flag(command: click.Command) -> None:
    """Give `--lang` to a command and to all commands below it."""
    if _OPTION not in command.params:
        command.params.append(_OPTION)
        for below in getattr(command, "commands", {}).values():
            add_language_flag(below)
