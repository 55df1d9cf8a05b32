"""Files of many questions: CSV, TSV, JSON, JSON Lines and workbooks, told apart by their content."""

import csv
import io
import json
import math
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from typing import Any

from kiebitz.errors import InvalidText, KiebitzError, LimitExceeded, quoted
from kiebitz.language import tr, trn
from kiebitz.reading import workbooks
from kiebitz.reading.fields import is_blank, tidy
from kiebitz.reading.files import decode, read_bytes
from kiebitz.reading.headers import field_meant, match_columns, plain_name
from kiebitz.results import listed

MAX_FILE_BYTES = 100_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
_TITLE_ROWS = 50
_NAMED_COLUMNS = 20  # in a note
_COMMENTS = ("#", "//", "```")
_MISSING = ("NA", "NaN", "nan", "<NA>", "NULL")  # as R, pandas and databases write an empty cell
_JSON_START = re.compile(r"""^[^\S\n]*(?:\[\s*)?\{\s*["}']|\A\s*(?:\{|\[\s*\]\s*\Z)""", re.MULTILINE)
_JSON_ROW = re.compile(r"\n\{")
_TABLE_ROW = re.compile(r"""\n[ ,;|\t"]*[^\s,;|"#/`]""")

Record = dict[str, Any] | KiebitzError  # a row's columns and values, or why it is unreadable


@dataclass(frozen=True, slots=True)
class Row:
    """One question. `number` counts rows with content from 1; `extras` are the columns that are no fields."""

    number: int
    fields: dict[str, Any] = field(default_factory=dict)
    extras: dict[str, Any] = field(default_factory=dict)
    error: KiebitzError | None = None


class Rows(list[Row]):
    """The rows of a file, and what whoever answers them must say about how it was read."""

    def __init__(self) -> None:
        super().__init__()
        self.renamed: dict[str, str] = {}  # the field of each column that only means one
        self.sheet: str | None = None  # the one that was read, of several

    @property
    def copied(self) -> list[str]:
        """The columns that are no fields."""
        return list(dict.fromkeys(chain.from_iterable(row.extras for row in self)))

    @property
    def notes(self) -> list[str]:
        notes = [tr("Only the sheet {sheet} is read.", sheet=quoted(self.sheet))] if self.sheet else []
        notes += [
            tr("The column {column} is read as {field}.", column=quoted(column), field=name)
            for column, name in self.renamed.items()
        ]
        if copied := [quoted(column) for column in self.copied]:
            if len(copied) > _NAMED_COLUMNS:
                copied[_NAMED_COLUMNS:] = [trn("{n:,} more", "{n:,} more", len(copied) - _NAMED_COLUMNS)]
            notes.append(tr("Only copied, and not used for the answers: {columns}.", columns=listed(copied)))
        return notes


def _too_many_rows() -> LimitExceeded:
    return LimitExceeded(
        tr("the file has more than {limit:,} rows; split it", limit=MAX_ROWS), limit=MAX_ROWS
    )


def read_rows(path: str | os.PathLike[str], fields: Collection[str], given: Collection[str] = ()) -> Rows:
    """The rows of a file ("-" is standard input) whose columns may be any of `fields`.

    `given` are the fields that the caller has for rows that lack them.
    """
    data = read_bytes(path, MAX_FILE_BYTES)
    if not data.startswith(workbooks.MARK):
        return parse_rows(decode(data), fields, given)
    faults = []
    for sheet in workbooks.sheets(data):
        try:
            return _rows_of(sheet, fields, given)
        except InvalidText as error:
            if error.code not in ("no_header", "no_rows"):  # else a cover sheet, or one left empty
                raise
            faults.append(error)
    raise faults[0] if faults else InvalidText(tr("the workbook has no sheet to read"), code="no_rows")


def _rows_of(sheet: workbooks.Sheet, fields: Collection[str], given: Collection[str]) -> Rows:
    lines = [cells for cells in sheet.rows if cells]
    if lines and not any(any(cells[1:]) for cells in lines) and re.search("[,;\t|]", lines[0][0]):
        # CSV that a spreadsheet took for a single column
        rows = parse_rows("\n".join(cells[0] for cells in lines), fields, given)
    else:
        start = _header_among(lines[:_TITLE_ROWS], fields) if lines else 0
        rows = _matched(_table_records(iter(lines[start:]), None), fields, given)
    rows.sheet = sheet.name if sheet.has_others else None
    return rows


def parse_rows(text: str, fields: Collection[str], given: Collection[str] = ()) -> Rows:
    """The rows in the text of a file. An unreadable row has an `error`; an unreadable file raises one."""
    is_json = _JSON_START.search(text[:2000]) or not text.strip()
    row_starts = (_JSON_ROW if is_json else _TABLE_ROW).finditer(text)
    if any(islice(row_starts, MAX_ROWS + _TITLE_ROWS, None)):  # long before so many could be parsed
        raise _too_many_rows()
    if is_json:
        return _matched(_json_records(text), fields, given, own_columns=True)
    lines = list(islice(io.StringIO(text[: _TITLE_ROWS * csv.field_size_limit()]), _TITLE_ROWS))
    splits = [(at, delimiter) for at in range(len(lines)) for delimiter in ",;\t|"]
    start, delimiter = splits[_header_among([lines[at].split(delimiter) for at, delimiter in splits], fields)]
    return _matched(_table_records(_cells(text, start, delimiter), delimiter), fields, given)


def _matched(
    found: Iterable[Record], fields: Collection[str], given: Collection[str], own_columns: bool = False
) -> Rows:
    """Sort each row's columns into fields and others. With `own_columns`, each row has a header of its own."""
    records = list(islice(found, MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        raise _too_many_rows()
    if not records:
        raise InvalidText(tr("the file has no rows to answer"), code="no_rows")
    headers: dict[tuple[str, ...], dict[str, str]] = {}
    for record in records:
        if isinstance(record, dict):
            examples = headers.setdefault(tuple(record) if own_columns else (), {})
            examples |= {name: _example(value) for name, value in record.items() if not examples.get(name)}
    if len(set().union(*headers.values())) > MAX_COLUMNS:
        raise LimitExceeded(
            tr("the file has more than {limit:,} columns", limit=MAX_COLUMNS), limit=MAX_COLUMNS
        )
    matches = {header: _match(examples, fields, given) for header, examples in headers.items()}
    refusals = [match for match in matches.values() if isinstance(match, KiebitzError)]
    if refusals and len(refusals) == len(matches):
        raise refusals[0]
    rows = Rows()
    for match in matches.values():
        if isinstance(match, dict):
            rows.renamed |= {column: name for column, name in match.items() if plain_name(column) != name}
    for number, record in enumerate(records, 1):
        if isinstance(record, KiebitzError):
            rows.append(Row(number, error=record))
        elif isinstance(match := matches[tuple(record) if own_columns else ()], KiebitzError):
            rows.append(Row(number, error=match))
        else:
            values = {
                match[name]: None if v in _MISSING else v for name, v in record.items() if name in match
            }
            rows.append(Row(number, values, {name: v for name, v in record.items() if name not in match}))
    return rows


def _example(value: Any) -> str:
    value = value[0] if isinstance(value, list) and value else value
    return tidy(value)[:100] if isinstance(value, str | int | float) and value not in _MISSING else ""


def _match(
    examples: dict[str, str], fields: Collection[str], given: Collection[str]
) -> dict[str, str] | KiebitzError:
    try:
        return match_columns(examples, fields, given)
    except KiebitzError as error:
        return error


def _finite(text: str) -> float | str | None:
    """JSON has no NaN or infinity, but Python writes them. NaN is a missing value; infinity stays text."""
    number = float(text)
    return number if math.isfinite(number) else None if math.isnan(number) else text


def _load(text: str) -> Any:
    return json.loads(text, parse_float=_finite, parse_constant=_finite)


def _json_record(value: object) -> Record:
    return (
        value
        if isinstance(value, dict)
        else InvalidText(tr("{word} is not a JSON object", word=quoted(value)), code="bad_json")
    )


def _json_records(text: str) -> Iterator[Record]:
    lines = [line.strip().lstrip("\ufeff") for line in text.split("\n")]
    lines = ["" if line.startswith(_COMMENTS) else line for line in lines]
    text = "\n".join(lines)
    try:
        document = _load(text)
    except (ValueError, RecursionError) as error:
        if re.match(r"\s*(\[|\{\s*\n)", text):
            raise InvalidText(
                tr("the file is not valid JSON: {cause}", cause=error), code="bad_json"
            ) from None
    else:
        yield from map(_json_record, document if isinstance(document, list) else [document])
        return
    for number, line in enumerate(lines, 1):
        if line:
            try:
                yield _json_record(_load(line.removesuffix(",")))
            except (ValueError, RecursionError) as error:
                message = tr(
                    "line {number} is not valid JSON ({cause}): {text}",
                    number=number,
                    cause=getattr(error, "msg", error),
                    text=quoted(line),
                )
                yield InvalidText(message, code="bad_json", line=number)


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
        line = skipped + end + 1
        message = tr(
            "line {number} is not valid CSV: {cause}; is a quote left open?", number=line, cause=error
        )
        raise InvalidText(message, code="bad_csv", line=line) from None
    if cells:
        line = skipped + start + 1
        raise InvalidText(
            tr("line {number} has a quote left open; close or remove it", number=line),
            code="bad_csv",
            line=line,
        )


def _header_among(candidates: Sequence[Sequence[str]], fields: Collection[str]) -> int:
    """Which of these lines, each split into cells, names the most fields."""
    named = [
        {field_meant(cell.strip(' "\n'), fields) for cell in cells[:MAX_COLUMNS]} - {None}
        for cells in candidates
    ]
    exact = [sum(plain_name(cell[:100]) in fields for cell in cells[:MAX_COLUMNS]) for cells in candidates]
    if not any(named):
        names = ", ".join(list(fields)[:4])
        raise InvalidText(
            tr("the file has no header row; its columns need names such as {names}", names=names),
            code="no_header",
        )
    return max(range(len(named)), key=lambda at: (len(named[at]), exact[at]))


def _table_records(rows: Iterator[list[str]], delimiter: str | None) -> Iterator[Record]:
    """The rows under the first, which is the header. A workbook's have no delimiter."""
    header = [cell.strip() for cell in next(rows, [])]
    if twice := [name for name, count in Counter(filter(None, header)).items() if count > 1]:
        message = tr("the column {column} is there twice; remove or rename one", column=quoted(twice[0]))
        raise InvalidText(message, code="column_twice", word=twice[0])
    for cells in rows:
        if all(map(is_blank, cells)) or [cell.strip() for cell in cells] == header:
            continue
        if cells[0].startswith(_COMMENTS) and all(map(is_blank, cells[1:])):
            continue
        if delimiter and not all(map(is_blank, cells[len(header) :])):
            yield InvalidText(
                tr(
                    "the row has {cells} cells and the header {columns}; put "
                    "quotes round a cell that holds {delimiter!r}",
                    cells=len(cells),
                    columns=len(header),
                    delimiter=delimiter,
                ),
                code="bad_csv",
            )
            continue
        pairs = zip(header, cells, strict=False) if delimiter else zip_longest(header, cells, fillvalue="")
        columns = enumerate(pairs, 1)
        yield {name or f"column_{at}": cell for at, (name, cell) in columns if name or not is_blank(cell)}
