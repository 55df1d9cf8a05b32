"""Machine-readable output: JSON lines, and CSV that a spreadsheet cannot mistake for formulas."""

import csv
import json
import re
import sys
from collections.abc import Sequence
from typing import Any, TextIO

from kiebitz.results import Json

_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")


def print_json(answer: Json) -> None:
    print(json.dumps(answer, allow_nan=False), flush=True)


def _cell(value: Any) -> Any:
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        value = ", ".join(map(str, value))
    elif isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False)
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
