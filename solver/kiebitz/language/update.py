"""`python -m kiebitz.language.update CODE FOLDER…` lists the source's messages in a catalogue, or begins one."""

import ast
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from kiebitz.language.messages import CATALOGUES
from kiebitz.language.sentences import SENTENCES

BOARD = "board"  # the note on messages that the browser needs
_KEYWORDS = {"tr": None, "tr_later": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
_READERS = {".py": "python", ".js": "javascript"}


class Marked(NamedTuple):
    message: str | tuple[str, ...]  # with its plural, if it has one
    context: str | None = None
    code: str | None = None


def marked_in(file: Path) -> list[Marked]:
    options = {"jsx": False, "template_string": True, "parse_template_string": True}
    extracted = extract_from_file(_READERS[file.suffix], file, _KEYWORDS, (), options)
    found = [Marked(message, context) for _, message, _, context in extracted]
    for node in ast.walk(ast.parse(file.read_bytes())) if file.suffix == ".py" else ():
        match node:
            case ast.Call(ast.Name("say"), [ast.Constant(str(code)), ast.Constant(str(message))]):
                found.append(Marked(message, code=code))
            case ast.Call(
                ast.Name("sayn"),
                [ast.Constant(str(code)), ast.Constant(str(one)), ast.Constant(str(many)), _],
            ):
                found.append(Marked((one, many), code=code))
    return found


def _sources(folders: Iterable[Path]) -> list[Path]:
    return sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in _READERS)


def messages_in(folders: Iterable[Path]) -> Catalog:
    """Every marked message, in the order of the files, and the sentences that only kept reviews still hold.

    A `.messages.json` file lists such messages as have no code, each as its context and its English.
    """
    found, folders = Catalog(), list(folders)
    for file in _sources(folders):
        for message, context, _ in marked_in(file):
            found.add(message, context=context, auto_comments=[BOARD] * (file.suffix == ".js"))
    for forms in json.loads(SENTENCES.read_bytes()).values():
        found.add(tuple(forms) if forms[1:] else forms[0])
    for file in sorted(file for folder in folders for file in folder.rglob("*.messages.json")):
        for context, *forms in json.loads(file.read_bytes()):
            found.add(tuple(forms) if forms[1:] else forms[0], context=context or None)
    return found


def sentences_in(folders: Iterable[Path]) -> dict[str, list[str]]:
    """Each code's English."""
    found: dict[str, list[str]] = {}
    for file in _sources(folders):
        for message, _, code in marked_in(file):
            forms = [message] if isinstance(message, str) else list(message)
            if code and found.setdefault(code, forms) != forms:
                raise ValueError(f"{file}: the code {code!r} already names another sentence")
    return found


def list_sentences(folders: Iterable[Path]) -> None:
    """A code that has left the source stays in the list, since kept reviews may hold it."""
    listed = json.loads(SENTENCES.read_bytes()) | sentences_in(folders)
    lines = (f"{json.dumps(code)}: {json.dumps(listed[code], ensure_ascii=False)}" for code in sorted(listed))
    SENTENCES.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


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
    sources = [Path(folder) for folder in sys.argv[2:]]
    list_sentences(sources)
    update(sys.argv[1], sources)
