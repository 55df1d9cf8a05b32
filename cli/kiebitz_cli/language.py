"""Which language a command line speaks. It is settled before click parses, so that usage errors speak it too."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from itertools import takewhile

import click

from kiebitz.errors import quoted
from kiebitz.language import ENGLISH, current, languages, tr, tr_later
from kiebitz.language.messages import catalogue_of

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
        from kiebitz.results import listed  # which `kiebitz --help` does without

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


# Click passes its messages through `gettext`, which knows only the process's locale and compiled catalogues. So
# its modules get a lookup that follows `speaking`. A message that is not listed here stays English.
_USAGE_ERRORS = {
    tr_later("Error: {message}"),
    tr_later("Try '{command} {option}' for help."),
    tr_later("Missing command."),
    tr_later("Missing argument"),
    tr_later("Missing option"),
    tr_later("Choose from:\n\t{choices}"),
    tr_later("No such command {name!r}."),
    tr_later("No such option: {name}"),
    tr_later("No such option {name!r}."),
    tr_later("Did you mean {possibility}?"),
    tr_later("(Possible options: {possibilities})"),
    tr_later("(Did you mean one of: {possibilities}?)"),
    tr_later("Got unexpected extra argument ({args})"),
    tr_later("Got unexpected extra arguments ({args})"),
    tr_later("Option {name!r} requires an argument."),
    tr_later("Option {name!r} does not take a value."),
    tr_later("Invalid value: {message}"),
    tr_later("Invalid value for {param_hint}: {message}"),
    tr_later("{value!r} is not one of {choices}."),
    tr_later("{value!r} is not a valid {number_type}."),
    tr_later("{value} is not in the range {range}."),
}


def _worded(message: str) -> str:
    if current() == ENGLISH or message not in _USAGE_ERRORS:
        return message
    return catalogue_of(current()).forms.get(("", message), (message,))[0]


def _counted(one: str, many: str, n: int) -> str:
    return _worded(one if n == 1 else many)


def translate_click() -> None:
    for module in (click.core, click.exceptions, click.parser, click.types):
        vars(module).update(_=_worded, ngettext=_counted)
