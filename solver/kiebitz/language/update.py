"""`python -m kiebitz.language.update CODE FOLDER…` lists the source's messages in a catalogue, or begins one."""

import sys
from collections.abc import Iterable
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from kiebitz.language.messages import CATALOGUES

BOARD = "board"  # the note on messages that the browser needs
_KEYWORDS = {"tr": None, "tr_later": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
_READERS = {".py": "python", ".js": "javascript"}


def messages_in(folders: Iterable[Path]) -> Catalog:
    """Every marked message, in the order of the files."""
    found = Catalog()
    for file in sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in _READERS):
        options = {"jsx": False, "template_string": True, "parse_template_string": True}
        for _, message, _, context in extract_from_file(_READERS[file.suffix], file, _KEYWORDS, (), options):
            found.add(message, context=context, auto_comments=[BOARD] * (file.suffix == ".js"))
    return found


def save(catalogue: Catalog, file: Path) -> None:
    for entry in catalogue:
        entry.flags -= {"python-format", "python-brace-format"}
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    catalogue.revision_date = catalogue.creation_date
    with file.open("wb") as out:
        write_po(out, catalogue, width=0, no_location=True, ignore_obsolete=True)


def update(language: str, folders: Iterable[Path]) -> None:
    file = CATALOGUES / f"{language}.po"
    catalogue = Catalog(locale=language, project="Kiebitz", fuzzy=False)
    if file.exists():
        with file.open("rb") as lines:
            catalogue = read_po(lines, locale=language)
    catalogue.update(messages_in(folders), update_creation_date=False)
    save(catalogue, file)


if __name__ == "__main__":
    update(sys.argv[1], map(Path, sys.argv[2:]))
