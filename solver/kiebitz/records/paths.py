"""The record files that a list of files and folders stands for."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from kiebitz.errors import InvalidText
from kiebitz.language import tr

SUFFIX = ".txt"


def record_files(paths: Iterable[str | os.PathLike[str]]) -> list[str]:
    """The files, each once. A folder stands for the `.txt` files in and below it, with game-2 before game-10."""
    files: dict[str, str] = {}
    for path in (os.fspath(given) for given in paths):
        for file in _below(path) if path != "-" and os.path.isdir(path) else [path]:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _below(folder: str) -> list[str]:
    found = [
        str(file)
        for file in Path(folder).rglob("*")
        if file.suffix.lower() == SUFFIX
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]
    if not found:
        raise InvalidText(
            tr("the folder {folder!r} holds no record: no {suffix} file", folder=folder, suffix=SUFFIX),
            code="no_records",
        )
    return sorted(found, key=lambda name: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name))
