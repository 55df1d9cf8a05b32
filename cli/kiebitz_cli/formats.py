"""Machine-readable output: JSON lines, and tables in which a spreadsheet cannot mistake text for formulas."""

import csv
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO

from kiebitz.errors import InvalidText, LimitExceeded, quoted
from kiebitz.language import tr
from kiebitz.reading.files import check_writable, write_atomically
from kiebitz.results import Json

_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SHEET_ROWS, _CELL_CHARACTERS = 2**20, 32_767


def print_json(answer: Json) -> None:
    print(json.dumps(answer, allow_nan=False), flush=True)


def _flat(value: Any) -> Any:
    if isinstance(value, list | tuple) and not any(isinstance(item, dict | list) for item in value):
        return ", ".join(map(str, value))
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | tuple) else value


def _cell(value: Any) -> Any:
    value = _flat(value)
    if not isinstance(value, str) or _NUMBER.fullmatch(value):
        return value
    is_formula = value.startswith(("\t", "\r")) or value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if is_formula else value


class CsvTable:
    """Writes rows under a header. Text that could start a formula gets a leading apostrophe."""

    def __init__(self, columns: Sequence[str], stream: TextIO | None = None) -> None:
        self._columns = columns
        self._stream = stream or sys.stdout
        self._write(columns)

    def add(self, row: Json) -> None:
        self._write([row.get(column) for column in self._columns])

    def _write(self, values: Sequence[Any]) -> None:
        cells = [_cell(value) for value in values]
        # A spreadsheet that splits at semicolons or tabs must not find a formula inside a cell either.
        splits = any(isinstance(cell, str) and re.search(r"[;\t\r]", cell) for cell in cells)
        quoting: Any = csv.QUOTE_NONNUMERIC if splits else csv.QUOTE_MINIMAL
        csv.writer(self._stream, lineterminator="\n", quoting=quoting).writerow(cells)
        self._stream.flush()


def check_table_path(path: str | os.PathLike[str]) -> None:
    """Refuse, before the work, a file that `save_table` could not write."""
    if Path(path).suffix.lower() not in (".csv", ".xlsx"):
        raise InvalidText(
            tr("{word} should end in .csv or .xlsx", word=quoted(path)), "out", code="not_a_choice"
        )
    check_writable(path)


def _workbook(columns: Sequence[str], rows: Iterable[Json]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Kiebitz")
    sheet.freeze_panes = "A2"

    def cell(value: Any) -> Any:
        value = _flat(value)
        if not isinstance(value, str) and not (isinstance(value, int) and abs(value) >= 10**15):
            return value
        text = _NOT_IN_XML.sub("\ufffd", str(value))
        written = WriteOnlyCell(
            sheet, text if len(text) <= _CELL_CHARACTERS else f"{text[: _CELL_CHARACTERS - 1]}…"
        )
        written.data_type = "s"  # never a formula or an error value
        return written

    sheet.append([cell(column) for column in columns])
    for row in rows:
        sheet.append([cell(row.get(column)) for column in columns])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def save_table(path: str | os.PathLike[str], columns: Sequence[str], rows: Sequence[Json]) -> None:
    """Write a workbook, or else CSV with the byte-order mark by which spreadsheets know UTF-8."""
    if Path(path).suffix.lower() == ".xlsx":
        if len(rows) >= _SHEET_ROWS:
            raise LimitExceeded(
                tr("a sheet holds {limit:,} rows; save as .csv", limit=_SHEET_ROWS), "out", limit=_SHEET_ROWS
            )
        write_atomically(path, _workbook(columns, rows))
        return
    text = io.StringIO()
    table = CsvTable(columns, text)
    for row in rows:
        table.add(row)
    write_atomically(path, text.getvalue().encode("utf-8-sig", "backslashreplace"))
