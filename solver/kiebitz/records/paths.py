"""The record files that a list of files and folders stands for, and the games in them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from kiebitz.errors import InvalidText, KiebitzError
from kiebitz.language import tr
from kiebitz.reading.files import read_text
from kiebitz.reading.lines import MAX_RECORD_BYTES, split_games

SUFFIX = ".txt"


class Written(NamedTuple):
    """One game of a file, unparsed. `name` is the file, with the game's number if it holds several."""

    file: str
    name: str
    content: str | KiebitzError

    def text(self) -> str:
        """It raises the error of a file that could not be read."""
        if isinstance(self.content, KiebitzError):
            raise self.content
        return self.content


def written_games(paths: Iterable[str | os.PathLike[str]]) -> list[Written]:
    """Each game in the `record_files`."""
    found = []
    for file in record_files(paths):
        try:
            texts = split_games(read_text(file, MAX_RECORD_BYTES))
        except KiebitzError as error:
            found.append(Written(file, file, error))
        else:
            found += [
                Written(file, f"{file}#{n}" if texts[1:] else file, text) for n, text in enumerate(texts, 1)
            ]
    return found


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
