"""One language: its messages, its plurals and its way with numbers, from a gettext catalogue."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from gettext import c2py
from numbers import Real
from pathlib import Path
from string import Formatter
from typing import Any

import platformdirs


def _parsed(file: Path) -> dict[str, Any]:
    from babel.messages.pofile import read_po
    from babel.numbers import get_decimal_symbol, get_group_symbol

    with file.open("rb") as lines:
        catalogue = read_po(lines, locale=file.stem)
    messages = []
    for entry in catalogue:
        english = entry.id if isinstance(entry.id, str) else entry.id[0]
        forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
        if english and forms and all(forms) and not entry.fuzzy:
            messages.append([entry.context or "", english, *forms])
    signs = {".": get_decimal_symbol(file.stem), ",": get_group_symbol(file.stem)}
    return {"messages": messages, "plural": catalogue.plural_expr, "signs": signs}


def _remembered(file: Path) -> dict[str, Any]:
    """Parsing a catalogue takes a fifth of a short command's time, so the result lies beside the kernels."""
    folder = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("kiebitz")
    kept, digest = Path(folder, f"catalogue-{file.stem}.json"), hashlib.sha256(file.read_bytes()).hexdigest()
    with suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(kept.read_bytes())[digest]
    parsed = _parsed(file)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps({digest: parsed}))
    return parsed


class Catalogue(Formatter):
    """A message that is missing, or marked as fuzzy, stays English."""

    def __init__(self, file: Path) -> None:
        parsed = _remembered(file)
        self.forms = {(context, english): tuple(forms) for context, english, *forms in parsed["messages"]}
        self._form_for = c2py(parsed["plural"])
        self._signs = str.maketrans(parsed["signs"])

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(self._signs) if isinstance(value, Real) else text

    def worded(self, context: str, message: str, values: Mapping[str, object]) -> str:
        return self.vformat(self.forms.get((context, message), (message,))[0], (), values)

    def counted(self, one: str, many: str, n: int, values: Mapping[str, object]) -> str:
        forms = self.forms.get(("", one))
        message = forms[self._form_for(abs(n))] if forms else one if abs(n) == 1 else many
        return self.vformat(message, (), {"n": n, **values})
