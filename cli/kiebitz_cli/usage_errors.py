"""Click's common usage errors, from Kiebitz's catalogues.

Click passes its messages through `gettext`, which knows only the process's locale and compiled catalogues. So
its modules get a lookup that follows `speaking`. A message that is not listed here stays English.
"""

import click

from kiebitz.language import ENGLISH, current, tr_later
from kiebitz.language.messages import catalogue_of

_MESSAGES = {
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
    if current() == ENGLISH or message not in _MESSAGES:
        return message
    return catalogue_of(current()).forms.get(("", message), (message,))[0]


def _counted(one: str, many: str, n: int) -> str:
    return _worded(one if n == 1 else many)


def translate_click() -> None:
    for module in (click.core, click.exceptions, click.parser, click.types):
        vars(module).update(_=_worded, ngettext=_counted)
