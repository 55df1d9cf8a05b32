"""Files of many questions: CSV, TSV, JSON and JSON Lines, told apart by their content."""

import csv
import io
import json
import math
import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from kiebitz.errors import InvalidText, LimitExceeded, quoted
from kiebitz.reading.fields import is_blank, tidy
from kiebitz.reading.files import read_text

MAX_FILE_BYTES = 100_000_000
MAX_ROWS = 1_000_000
_TITLE_ROWS = 50
_NO_TYPOS = ("trick",)  # a letter away from a field, but a word of its own
_COMMENTS = ("#", "//", "```")
_MISSING = ("NA", "NaN", "nan", "<NA>", "NULL")  # as R, pandas and databases write an empty cell

Record = Sequence[tuple[str, Any]] | str  # a row's columns and values, or why it is unreadable


@dataclass(frozen=True, slots=True)
class Row:
    """One question. `number` counts rows with content from 1; `extras` are the columns that are no fields."""

    number: int
    fields: dict[str, Any] = field(default_factory=dict)
    extras: dict[str, Any] = field(default_factory=dict)
    error: str | None = None


def read_rows(path: str | os.PathLike[str], fields: Collection[str]) -> list[Row]:
    """The rows of a file ("-" is standard input) whose columns may be any of `fields`."""
    return parse_rows(read_text(path, MAX_FILE_BYTES), fields)


def parse_rows(text: str, fields: Collection[str]) -> list[Row]:
    """The rows in the text of a file. An unreadable row has an `error`; an unreadable file raises one."""
    is_json = re.search(r'^\s*(?:\[\s*)?\{\s*["}\']|\A\s*(?:\{|\[\s*\]\s*\Z)', text[:2000], re.MULTILINE)
    records = list(islice(_json_records(text) if is_json else _table_records(text, fields), MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        raise LimitExceeded(f"the file has more than {MAX_ROWS:,} rows; split it")
    if not records:
        raise InvalidText("the file has no rows to answer")
    columns = dict.fromkeys(name for record in records if not isinstance(record, str) for name, _ in record)
    meanings = {column: _field_name(column) for column in columns}
    _refuse_typos(meanings, fields)
    return [_row(number, record, meanings, fields) for number, record in enumerate(records, 1)]


def _row(number: int, record: Record, meanings: dict[str, str], fields: Collection[str]) -> Row:
    if isinstance(record, str):
        return Row(number, error=record)
    row = Row(number)
    for column, value in record:
        name = meanings[column]
        if name in row.fields:
            return Row(number, error=f"{name} is given twice")
        if name in fields:
            row.fields[name] = None if value in _MISSING else value
        else:
            row.extras[column] = value
    return row


def _field_name(column: str) -> str:
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", tidy(column))
    return re.sub(r"[\s_-]+", "_", words.lower()).strip("_")


def _one_typo_apart(first: str, second: str) -> bool:
    """Whether one letter added, dropped or changed, or two swapped, turns one word into the other."""
    same = len(os.path.commonprefix([first, second]))
    first, second = first[same:], second[same:]
    swapped = first[:2] == second[1::-1] and first[2:] == second[2:]
    return swapped or first[1:] in (second, second[1:]) or first == second[1:]


def _refuse_typos(meanings: dict[str, str], fields: Collection[str]) -> None:
    lacking = [name for name in fields if name not in meanings.values()]
    for column, meaning in meanings.items():
        for name in lacking:
            if meaning not in (*fields, *_NO_TYPOS) and _one_typo_apart(meaning, name):
                raise InvalidText(
                    f"the column {quoted(column)} looks like a typo for {name!r}; "
                    "correct it, or give it a name less like a field's"
                )


def _finite(text: str) -> float | str | None:
    """JSON has no NaN or infinity, but Python writes them. NaN is a missing value; infinity stays text."""
    number = float(text)
    return number if math.isfinite(number) else None if math.isnan(number) else text


def _load(text: str) -> Any:
    return json.loads(text, parse_float=_finite, parse_constant=_finite)


def _json_record(value: object) -> Record:
    return list(value.items()) if isinstance(value, dict) else f"{quoted(value)} is not a JSON object"


def _json_records(text: str) -> Iterator[Record]:
    lines = [line.strip().lstrip("\ufeff") for line in text.split("\n")]
    lines = ["" if line.startswith(_COMMENTS) else line for line in lines]
    text = "\n".join(lines)
    try:
        document = _load(text)
    except (ValueError, RecursionError) as error:
        if re.match(r"\s*(\[|\{\s*\n)", text):
            raise InvalidText(f"the file is not valid JSON: {error}") from None
    else:
        yield from map(_json_record, document if isinstance(document, list) else [document])
        return
    for number, line in enumerate(lines, 1):
        if line:
            try:
                yield _json_record(_load(line.removesuffix(",")))
            except (ValueError, RecursionError) as error:
                yield f"line {number} is not valid JSON ({getattr(error, 'msg', error)}): {quoted(line)}"


def _cells(text: str, skipped: int, delimiter: str) -> Iterator[list[str]]:
    """The rows after `skipped` lines. A blank line is added, which only a quote left open can swallow."""
    lines = islice(io.StringIO(text.removesuffix("\n") + "\n"), skipped, None)
    reader = csv.reader(chain(lines, ["\n"]), delimiter=delimiter, skipinitialspace=True)
    cells: list[str] = []
    start = end = 0
    try:
        for cells in reader:
            start, end = end, reader.line_num
            yield cells
    except csv.Error as error:
        raise InvalidText(
            f"line {skipped + end + 1} is not valid CSV: {error}; is a quote left open?"
        ) from None
    if cells:
        raise InvalidText(f"line {skipped + start + 1} has a quote left open; close or remove it")


def _find_header(text: str, fields: Collection[str]) -> tuple[int, str]:
    """The line near the top, and the delimiter, that show the most field names."""
    most, best = 0, (0, ",")
    for number, line in enumerate(islice(io.StringIO(text), _TITLE_ROWS)):
        for delimiter in ",;\t|":
            found = len({_field_name(cell.strip(' "\n')) for cell in line.split(delimiter)} & set(fields))
            if found > most:
                most, best = found, (number, delimiter)
    if not most:
        names = ", ".join(list(fields)[:4])
        raise InvalidText(f"the file has no header row; its columns need names such as {names}")
    return best


def _table_records(text: str, fields: Collection[str]) -> Iterator[Record]:
    if not text.strip():
        return
    start, delimiter = _find_header(text, fields)
    rows = _cells(text, start, delimiter)
    header = [cell.strip() for cell in next(rows)]
    names = [name if (name := _field_name(cell)) in fields else cell for cell in header if cell]
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise InvalidText(f"the column {quoted(twice[0])} is there twice; remove or rename one")
    for cells in rows:
        if all(map(is_blank, cells)) or [cell.strip() for cell in cells] == header:
            continue
        if cells[0].startswith(_COMMENTS) and all(map(is_blank, cells[1:])):
            continue
        if not all(map(is_blank, cells[len(header) :])):
            yield (
                f"the row has {len(cells)} cells and the header {len(header)}; "
                f"put quotes round a cell that holds {delimiter!r}"
            )
            continue
        columns = enumerate(zip(header, cells, strict=False), 1)
        yield [(name or f"column_{at}", cell) for at, (name, cell) in columns if name or not is_blank(cell)]
