"""One language: its messages, its plurals and its way with numbers, from a gettext catalogue."""

from collections.abc import Mapping
from gettext import c2py
from numbers import Real
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol


class Catalogue(Formatter):
    """A message that is missing, or marked as fuzzy, stays English."""

    def __init__(self, file: Path) -> None:
        with file.open("rb") as lines:
            catalogue = read_po(lines, locale=file.stem)
        self.forms: dict[tuple[str, str], tuple[str, ...]] = {}
        for entry in catalogue:
            english = entry.id if isinstance(entry.id, str) else entry.id[0]
            forms = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ())
            if english and forms and all(forms) and not entry.fuzzy:
                self.forms[entry.context or "", english] = forms
        self._form_for = c2py(catalogue.plural_expr)
        self._signs = {ord("."): get_decimal_symbol(file.stem), ord(","): get_group_symbol(file.stem)}

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(self._signs) if isinstance(value, Real) else text

    def worded(self, context: str, message: str, values: Mapping[str, object]) -> str:
        return self.vformat(self.forms.get((context, message), (message,))[0], (), values)

    def counted(self, one: str, many: str, n: int, values: Mapping[str, object]) -> str:
        forms = self.forms.get(("", one))
        message = forms[self._form_for(abs(n))] if forms else one if abs(n) == 1 else many
        return self.vformat(message, (), {"n": n, **values})
