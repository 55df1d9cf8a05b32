import datetime
import io
import random
import zipfile
from contextlib import suppress

import openpyxl
import pytest

from kiebitz import InvalidText, KiebitzError, LimitExceeded
from kiebitz.reading import workbooks
from kiebitz.reading.rows import read_rows

FIELDS = ("hand", "trump", "opp_points", "closing")
TABLE = [["Hand", "trump", "opp's points", "id"], ["AS TH", "JD", 38, "Plzeň ♠"], ["KS, QS", "JD", 0.0, 7]]
EXPECTED = [
    ({"hand": "AS TH", "trump": "JD", "opp_points": "38"}, {"id": "Plzeň ♠"}),
    ({"hand": "KS, QS", "trump": "JD", "opp_points": "0"}, {"id": "7"}),
]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows, change=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def edited(data, name, edit):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, edit(old.read(part)) if part == name else old.read(part))
    return saved.getvalue()


@pytest.fixture
def read(tmp_path):
    def rows(data):
        (tmp_path / "rows").write_bytes(data)
        return read_rows(tmp_path / "rows", FIELDS)

    return rows


def hidden_sheet_first(book):
    book.create_sheet("old", 0).sheet_state = "hidden"
    book.active = 1


FORMULA = workbook([TABLE[0], ["AS TH", "JD", "=30+8", "Plzeň ♠"], TABLE[2]])
SAVED = {
    "plain": workbook(TABLE),
    "title and gaps": workbook([["Tuesday's hands"], [], TABLE[0], TABLE[1], [], [None, " "], TABLE[2]]),
    "from column C": workbook([[None, None, *row] for row in TABLE]),
    "merged": workbook(TABLE, lambda book: book.active.merge_cells("B2:B3")),
    "cover sheet": workbook(TABLE, lambda book: book.create_sheet("About", 0).append(["Club night"])),
    "hidden sheet": workbook(TABLE, hidden_sheet_first),
    "wrong dimensions": edited(workbook(TABLE), SHEET, lambda xml: xml.replace(b"A1:D3", b"A1:A1")),
    "formula": edited(
        FORMULA, SHEET, lambda xml: xml.replace(b"<v />", b"<v/>").replace(b"<v/>", b"<v>38</v>")
    ),
    "one column": workbook([["Hand;trump;opp's points;id"], ["AS TH;JD;38;Plzeň ♠"], ["KS, QS;JD;0;7"]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_workbooks_as_people_keep_them(read, name):
    assert [(row.fields, row.extras) for row in read(SAVED[name])] == EXPECTED


def test_values_become_the_text_that_a_csv_would_have(read):
    (row,) = read(
        workbook([["closing", "opp_points", "share"], [True, datetime.datetime(2026, 3, 1), 0.1 + 0.2, "x"]])
    )
    assert row.fields == {"closing": "TRUE", "opp_points": "2026-03-01"}  # "1-3", as a spreadsheet mangles it
    assert row.extras == {"share": "0.3", "column_4": "x"}


def test_other_sheets_are_mentioned(read):
    assert "Only the sheet 'Sheet'" in read(workbook(TABLE, lambda book: book.create_sheet("more"))).notes[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (FORMULA, "cell C2 has a formula without its value"),
        (workbook([]), "no rows"),
        (workbook(TABLE[1:]), "no header row"),
        (workbook(TABLE)[:2000], "damaged"),
        (edited(workbook(TABLE), SHEET, lambda xml: xml[:-200]), "damaged"),
        (workbook(TABLE).replace(b"xl/workbook.xml", b"wo/document.xml"), "no .xlsx workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_are_named(read, data, message):
    with pytest.raises(InvalidText, match=message):
        read(data)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_UNPACKED_BYTES", "MAX_PARTS"])
def test_limits_are_checked_before_anything_is_unpacked(read, monkeypatch, limit):
    data = workbook(TABLE)
    monkeypatch.setattr(workbooks, limit, 3)
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    with pytest.raises(LimitExceeded, match="limit of 3 "):
        read(data)


def test_a_sparse_sheet_is_held_to_its_limits(read, monkeypatch):
    far_down = edited(workbook(TABLE), SHEET, lambda xml: xml.replace(b'<row r="3"', b'<row r="2000000000"'))
    monkeypatch.setattr(workbooks, "_LAST_ROW", 1000)
    with pytest.raises(LimitExceeded, match="rows"):
        read(far_down)
    monkeypatch.setattr(workbooks, "MAX_CELLS", 10_000)
    with pytest.raises(LimitExceeded, match="cells"):
        read(workbook(TABLE, lambda book: book.active.cell(2, 16_000, "far")))


def test_a_damaged_workbook_gives_rows_or_an_error(read):
    rng = random.Random(0)

    def damage(data):
        at = rng.randrange(len(data))
        return data[:at] + rng.choice([b"", b"0", b'"', b"<"]) + data[at + rng.choice([0, 1, 9]) :]

    for _ in range(40):
        for data in (damage(SAVED["merged"]), edited(SAVED["merged"], SHEET, damage)):
            with suppress(KiebitzError):
                assert len(read(data)) <= 3
