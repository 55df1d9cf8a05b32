"""The source files whose code or constants can end up inside a module's kernels."""

import ast
import hashlib
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[2]
# Kernels see only a module's globals, and its imports stand above its first definition. Parsing no further
# keeps the start quick.
_FIRST_DEFINITION = re.compile(rb"^(?:def |class |@)", re.MULTILINE)
# These handle only text, files and threads, so that rewording a message compiles nothing. A test sees to it that
# no kernel uses a name of theirs.
NO_KERNEL_INPUT = (
    *(f"kiebitz.{name}" for name in ("errors", "results", "reading", "language")),
    *(f"kiebitz.compute.{name}" for name in ("caching", "cores", "processes", "stopping", "work")),
)


def module_of(source: Path) -> str:
    """The dotted name of a file, which for a package ends in `__init__`."""
    inside = source.relative_to(_ROOT) if source.is_relative_to(_ROOT) else Path(source.name)
    return ".".join(inside.with_suffix("").parts)


@cache
def _file_of(module: str) -> Path | None:
    place = os.path.join(_ROOT, *module.split("."))
    return next(
        (Path(file) for file in (f"{place}/__init__.py", f"{place}.py") if os.path.isfile(file)), None
    )


def _modules(statement: ast.AST, importer: Path) -> Iterator[str]:
    """The modules and packages whose names a statement makes available."""
    if isinstance(statement, ast.Import):
        for alias in statement.names:
            parts = alias.name.split(".")  # without `as`, every package on the way can be reached
            for depth in [len(parts)] if alias.asname else range(1, len(parts) + 1):
                yield ".".join(parts[:depth])
    elif isinstance(statement, ast.ImportFrom):
        base = module_of(importer).split(".")[: -statement.level] if statement.level else []
        module = ".".join(filter(None, [*base, statement.module]))
        is_package = (file := _file_of(module)) and file.name == "__init__.py"
        for alias in statement.names:
            yield f"{module}.{alias.name}" if is_package and _file_of(f"{module}.{alias.name}") else module
    else:
        for inner in ast.iter_child_nodes(statement):
            if not isinstance(inner, ast.expr):
                yield from _modules(inner, importer)


def _can_reach_a_kernel(module: str) -> bool:
    ignored = any(f"{module}.".startswith(f"{name}.") for name in NO_KERNEL_INPUT)
    return module.partition(".")[0] == "kiebitz" and not ignored


@cache
def _read(source: Path) -> tuple[bytes, list[Path]]:
    """A file's bytes, and the files that it imports."""
    content = source.read_bytes()
    try:
        head = ast.parse(_FIRST_DEFINITION.split(content, maxsplit=1)[0])
    except SyntaxError:  # the cut fell inside a string
        head = ast.parse(content)
    modules = filter(_can_reach_a_kernel, dict.fromkeys(_modules(head, source)))
    return content, [file for file in map(_file_of, modules) if file]


def fingerprint(source: Path) -> str:
    """A hash of a module's name, its file, and every file of Kiebitz that it imports, also through others."""
    digest, files, seen = hashlib.sha256(module_of(source).encode()), [source], {source}
    for file in files:
        content, imported = _read(file)
        digest.update(content)
        files += [other for other in imported if other not in seen]
        seen.update(imported)
    return digest.hexdigest()
