"""The source files whose code or constants can end up inside a module's kernels."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# Kernels see only a module's globals, and its imports stand above its first definition. Parsing no further
# keeps the start quick.
_FIRST_DEFINITION = re.compile(r"^(?:def |class |@)", re.MULTILINE)
# These handle only text, files and threads, so that rewording a message compiles nothing. A test sees to it that
# no kernel uses a name of theirs.
NO_KERNEL_INPUT = (
    *(_PACKAGE / name for name in ("errors.py", "results.py", "reading", "language")),
    *(
        _PACKAGE / "compute" / name
        for name in ("caching.py", "cores.py", "processes.py", "stopping.py", "work.py")
    ),
)


def _file_of(place: Path) -> Path | None:
    """The file of the module or package at this path, which has no suffix."""
    return next((file for file in (place / "__init__.py", place.with_suffix(".py")) if file.is_file()), None)


def _places(statement: ast.AST, importer: Path) -> Iterator[Path]:
    """The modules and packages whose names a statement makes available."""
    if isinstance(statement, ast.Import):
        for alias in statement.names:
            parts = alias.name.split(".")  # without `as`, every package on the way can be reached
            for depth in [len(parts)] if alias.asname else range(1, len(parts) + 1):
                yield _PACKAGE.parent.joinpath(*parts[:depth])
    elif isinstance(statement, ast.ImportFrom):
        base = importer.parents[statement.level - 1] if statement.level else _PACKAGE.parent
        module = base.joinpath(*(statement.module or "").split("."))
        for alias in statement.names:
            yield module / alias.name if _file_of(module / alias.name) else module


@cache
def _imported_by(source: Path) -> list[Path]:
    try:
        text = source.read_text(encoding="utf-8")
    except OSError:
        return []
    try:
        head = ast.parse(_FIRST_DEFINITION.split(text, maxsplit=1)[0])
    except SyntaxError:  # the cut fell inside a string
        head = ast.parse(text)
    places = dict.fromkeys(place for node in ast.walk(head) for place in _places(node, source))
    files = (_file_of(place) for place in places if place.is_relative_to(_PACKAGE))
    return [file for file in files if file and not any(map(file.is_relative_to, NO_KERNEL_INPUT))]


def reachable_from(source: Path) -> list[Path]:
    """A file, and every file of Kiebitz that it imports: directly, relatively, or through re-exports."""
    files = [source]
    for file in files:
        files += [other for other in _imported_by(file) if other not in files]
    return files
