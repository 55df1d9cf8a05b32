import json

import pytest

from kiebitz import InvalidText, KiebitzError, LimitExceeded
from kiebitz.reading import files, rows
from kiebitz.reading.rows import parse_rows, read_rows

FIELDS = ("hand", "trump", "opp_points", "tricks")
CLEAN = "hand,trump,opp_points,id\nAS TH,JD,38,König\nKS QS,H,0,b\n"
EXPECTED = [
    ({"hand": "AS TH", "trump": "JD", "opp_points": "38"}, {"id": "König"}),
    ({"hand": "KS QS", "trump": "H", "opp_points": "0"}, {"id": "b"}),
]
OBJECTS = [fields | extras for fields, extras in EXPECTED]
LINES = "\n".join(map(json.dumps, OBJECTS))


def contents(found):
    assert [(row.number, row.error) for row in found] == [(n + 1, None) for n in range(len(found))]
    return [(row.fields, row.extras) for row in found]


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", delimiter) for delimiter in (",", ";", "\t", "|", ", ")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Tuesday's hands,,,\n,,,\n" + CLEAN,
        CLEAN.replace("\n", "\n\n,,,\n# a remark\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("hand,trump,opp_points", " HAND ,Trump,Opp Points"),
        CLEAN.replace("opp_points", "oppPoints"),
        CLEAN.replace("\nKS", "\nhand,trump,opp_points,id\nKS"),
        "\n".join(",".join(f'"{cell}"' for cell in line.split(",")) for line in CLEAN.splitlines()),
        LINES,
        f"# from Tuesday\n\n{LINES}\n\n",
        json.dumps(OBJECTS),
        f"// exported\n{json.dumps(OBJECTS, indent=1)}",
        f"```json\n{json.dumps(OBJECTS, indent=1)}\n```\n",
        f"```csv\n{CLEAN}```\n",
        json.dumps(OBJECTS, indent=2, ensure_ascii=False),
    ],
)
def test_tables_and_json_as_people_save_them(text):
    assert contents(parse_rows(text, FIELDS)) == EXPECTED


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    (tmp_path / "rows").write_bytes(CLEAN.replace("\n", line_end).encode(encoding))
    assert contents(read_rows(tmp_path / "rows", FIELDS)) == EXPECTED


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("hand,trump\nAS,JD\nAS,TH,JD\nKS,H", "3 cells and the header 2"),
        ('{"hand": "AS"}\n{"hand": \n{"hand": "KS"}', "line 2 is not valid JSON"),
        ('[{"hand": "AS"}, 7, {"hand": "KS"}]', "not a JSON object"),
        ('{"hand": "AS"}\n{"hand": "AS", "Hand": "TS"}\n{"hand": "KS"}', "hand is there twice"),
    ],
)
def test_a_bad_row_spares_the_others(text, error):
    first, bad, last = parse_rows(text, FIELDS)
    assert (first.fields["hand"], last.fields["hand"], bad.number) == ("AS", "KS", 2) and error in str(
        bad.error
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no rows"),
        (b"hand,trump\n", "no rows"),
        (b"AS TH,JD\n", "no header row"),
        (b"hand,Hand\nAS,KS", "there twice"),
        (b"hand,trmup\nAS,JD", "typo for 'trump'"),
        (b'{"hand": "AS", "opp_pionts": 3}', "typo for 'opp_points'"),
        (b'[{"hand": "AS"},', "not valid JSON"),
        (b'hand,trump\n"AS,JD\nKS,H\n', "line 2 has a quote left open"),
        (b"PK\x03\x04" + bytes(30), "workbook is damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(30), "old or encrypted workbook"),
        (b"hand,trump\nAS\x00,JD\n", "binary"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_cause(tmp_path, data, message):
    (tmp_path / "rows").write_bytes(data)
    with pytest.raises(InvalidText, match=message):
        read_rows(tmp_path / "rows", FIELDS)


def test_missing_values_are_missing_in_fields_and_infinity_is_not():
    (row,) = parse_rows("hand,opp_points,id\nAS,NA,NA", FIELDS)
    assert (row.fields["opp_points"], row.extras["id"]) == (None, "NA")
    (row,) = parse_rows('{"tricks": NaN, "opp_points": Infinity}', FIELDS)
    assert row.fields == {"tricks": None, "opp_points": "Infinity"}


def test_a_column_like_a_field_is_copied_if_it_can_be_no_typo():
    (row,) = parse_rows("hand,hands,trick\nAS,2,4", FIELDS)
    assert row.extras == {"hands": "2", "trick": "4"}


def test_limits_and_missing_files(tmp_path, monkeypatch):
    (tmp_path / "rows").write_text(CLEAN, encoding="utf-8")
    for limit, value in (("MAX_ROWS", 1), ("MAX_COLUMNS", 3), ("MAX_FILE_BYTES", 20)):
        with monkeypatch.context() as patch:
            patch.setattr(rows, limit, value)
            with pytest.raises(LimitExceeded, match=str(value)):
                read_rows(tmp_path / "rows", FIELDS)
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(KiebitzError, match="cannot read"):
            read_rows(path, FIELDS)


@pytest.mark.parametrize(
    ("start", "row", "encoding"),
    [
        ("", '{"hand": "AS TH QC AD KD", "trump": "JD"}\n', "utf-8"),
        ("hand,trump\r\n", '"AS TH QC AD KD",JD\r\n', "utf-16"),
    ],
)
def test_too_many_rows_are_refused_unparsed(tmp_path, monkeypatch, start, row, encoding):
    monkeypatch.setattr(rows, "MAX_ROWS", 400)
    path = tmp_path / "rows"
    path.write_bytes((start + row * 400 + "\n" * 200).encode(encoding))
    assert len(read_rows(path, FIELDS)) == 400
    path.write_bytes((start + row * 500).encode(encoding))
    monkeypatch.setattr(rows, "_matched", None)
    with pytest.raises(LimitExceeded, match="400 rows"):
        read_rows(path, FIELDS)


def test_a_file_that_another_program_holds_is_refused_early_or_saved_beside(tmp_path, monkeypatch):
    """As on Windows, where such a file passes `os.access`."""

    def held(*_):
        raise PermissionError(13, "Access is denied")

    (path := tmp_path / "out.csv").write_bytes(b"old")
    files.check_writable(path)
    with monkeypatch.context() as patch, pytest.raises(KiebitzError, match="open in another program"):
        patch.setattr(files, "open", held, raising=False)
        files.check_writable(path)
    monkeypatch.setattr(files.os, "replace", held)
    with pytest.raises(KiebitzError) as refusal:
        files.write_atomically(path, b"new")
    saved = refusal.value.facts["saved"]
    assert {str(file): file.read_bytes() for file in tmp_path.iterdir()} == {str(path): b"old", saved: b"new"}
