"""The sheets of an .xlsx workbook, as the cells of text that saving it as CSV would give."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from kiebitz.errors import InvalidText, KiebitzError, LimitExceeded, quoted
from kiebitz.language import tr, tr_later

MARK = b"PK\x03\x04"
MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_PARTS = 1_000
MAX_CELLS = 10_000_000  # empty ones too, up to the last one of each row
_SHEETS_TRIED = 5
_LAST_ROW = 2**20  # of any sheet

_LIMITS = {
    "bytes": tr_later("{limit:,} bytes"),
    "unpacked": tr_later("{limit:,} bytes when unpacked"),
    "parts": tr_later("{limit:,} parts"),
    "cells": tr_later("{limit:,} cells"),
    "rows": tr_later("{limit:,} rows"),
}


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    has_others: bool


def _too_large(what: str, limit: int) -> LimitExceeded:
    size = tr(_LIMITS[what], limit=limit)
    return LimitExceeded(
        tr("the workbook is over the limit of {size}; save it as CSV", size=size), limit=limit
    )


def _checked(data: bytes) -> zipfile.ZipFile:
    """The archive, of which only the table of contents is read. No part unpacks to more than that states."""
    if len(data) > MAX_BYTES:
        raise _too_large("bytes", MAX_BYTES)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if len(archive.infolist()) > MAX_PARTS:
        raise _too_large("parts", MAX_PARTS)
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise _too_large("unpacked", MAX_UNPACKED_BYTES)
    if "xl/workbook.xml" not in archive.namelist():
        message = tr("the file is an archive, but no .xlsx workbook; save it as .xlsx or CSV")
        raise InvalidText(message, code="not_text")
    return archive


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else str(value)


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows: list[list[str]] = []
    cells = 0
    for row in sheet.iter_rows(values_only=True):
        cells += len(row)
        if cells > MAX_CELLS:
            raise _too_large("cells", MAX_CELLS)
        if len(rows) == _LAST_ROW:
            raise _too_large("rows", _LAST_ROW)
        rows.append([] if row.count(None) == len(row) else [_text(value) for value in row])
    return rows


def _formulas_and_merges(archive: zipfile.ZipFile, sheet: Any) -> Iterator[Element]:
    """What openpyxl does not stream beside the values."""
    with archive.open(sheet._worksheet_path) as xml:
        for _, element in iterparse(xml):
            name = element.tag.rpartition("}")[2]
            if name == "mergeCell" or (name == "c" and element.find("{*}f") is not None):
                yield element
            elif name == "row":
                element.clear()


def _refuse_uncalculated(cell: Element) -> None:
    """A formula that a program wrote has no value yet, and would pass for an empty cell."""
    if not cell.findtext("{*}v") and cell.get("t") != "str":
        message = tr(
            "cell {cell} has a formula without its value; open and save the workbook in a spreadsheet",
            cell=cell.get("r"),
        )
        raise InvalidText(message, code="formula_without_value", word=cell.get("r"))


def _fill_merged(rows: list[list[str]], ranges: list[str]) -> None:
    """A cell merged over several rows holds for each of them."""
    from openpyxl.utils import range_boundaries

    filled = 0
    for column, first, _, last in map(range_boundaries, ranges):
        merged = rows[first - 1 : last]
        filled += len(merged) * column
        if filled > MAX_CELLS:
            raise _too_large("cells", MAX_CELLS)
        if merged and column <= len(merged[0]):
            for row in filter(None, merged[1:]):
                row += [""] * (column - len(row))
                row[column - 1] = merged[0][column - 1]


def sheets(data: bytes) -> Iterator[Sheet]:
    """The sheets that are not hidden. Formulas give the values that were last calculated."""
    try:
        archive = _checked(data)
        import openpyxl

        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible[:_SHEETS_TRIED]:
            merges = []
            for element in _formulas_and_merges(archive, sheet):
                if cells := element.get("ref"):
                    merges.append(cells)
                else:
                    _refuse_uncalculated(element)
            with warnings.catch_warnings(action="ignore"):
                rows = _rows(sheet)
            _fill_merged(rows, merges)
            yield Sheet(sheet.title, rows, len(visible) > 1)
    except KiebitzError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl each have errors of their own
        message = tr("the workbook is damaged ({cause}); save it again, or as CSV", cause=quoted(error))
        raise InvalidText(message, code="damaged_file") from None
