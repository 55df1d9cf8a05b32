import codecs
import csv
import io
import json

import openpyxl
import pytest

from kiebitz_cli.formats import CsvTable

SCORE = "fipsen score --file -"


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_rows_are_answered_in_order_and_flags_fill_the_gaps(ask):
    rows = "contract;tricks\n" + "2;\n3;1\n4 hand;4\n" * 30
    assert [answer["score"] for answer in ask(f"{SCORE} --tricks 2", input=rows)] == [
        2,
        -6,
        8,
    ] * 30


def test_an_empty_card_list_means_no_cards_even_beside_a_flag(ask):
    rows = "hand,trump,unseen,points,opp_points,known\nAS TH QC AD KD,JD,JH AC TC KC TD QD,41,38,"
    (answer,) = ask("schnapsen analyze --file - --known JH", input=rows)
    assert "known" not in answer["position"]


def test_other_columns_are_copied_and_renamed_where_the_name_is_taken(ask):
    row = {"contract": 3, "tricks": 3, "id": [1, {"a": None}], "score": "mine", "input_score": 2, "error": ""}
    (answer,) = ask(SCORE, input=json.dumps(row))
    assert (answer["score"], answer["id"], answer["input_score"]) == (3, [1, {"a": None}], 2)
    assert (answer["input_input_score"], answer["input_error"]) == ("mine", "") and "error" not in answer


def test_a_bad_row_is_reported_and_the_others_answered(run):
    rows = "id,contract,tricks\na,2,2\nb,7,2\nc,3,3\n"
    result = run(f"{SCORE} --json", input=rows)
    first, bad, last = objects(result)
    assert (first["score"], bad["row"], bad["id"], last["score"]) == (2, 2, "b", 3) and "'7'" in bad["error"]
    assert result.exit_code == 1 and "1 of 3 rows" in result.stderr
    flat = table(run(f"{SCORE} --csv", input=rows).stdout)
    assert [(row["id"], row["score"], bool(row["error"])) for row in flat] == [
        ("a", "2", False),
        ("b", "", True),
        ("c", "3", False),
    ]
    assert "Row 2  id: b\nError: " in run(SCORE, input=rows).stdout


def test_a_bad_file_ends_with_status_2_and_no_answers(run):
    result = run(f"{SCORE} --json", input="contrat,tricks\n2,2\n")
    assert (result.exit_code, result.stdout) == (2, "") and "'contrat' looks like a typo" in result.stderr


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_csv_never_starts_a_formula(run, text):
    row = {"contract": 3, "tricks": 0, "note": text, text: 1}
    (answer,) = table(run(f"{SCORE} --csv", input=json.dumps(row)).stdout)
    assert (answer["note"], answer[f"'{text}"], answer["score"]) == (f"'{text}", "1", "-6")


def test_csv_keeps_numbers_and_quotes_what_another_delimiter_would_split():
    stream = io.StringIO()
    CsvTable(["a", "b", "c"], stream).add({"a": "-1.5", "b": "x;=1", "c": ["AS", "TH"]})
    assert stream.getvalue() == 'a,b,c\n"-1.5","x;=1","AS, TH"\n'


def test_a_users_text_is_neither_markup_nor_cards(run):
    row = {"contract": 3, "tricks": 3, "note": "[bold]AS\x1b[2J hearts"}
    assert "note: [bold]AS [2J hearts" in run(f"{SCORE} --notation german", input=json.dumps(row)).stdout


def test_text_that_is_not_unicode_is_passed_on_without_a_crash(run):
    row = '{"contract": 3, "tricks": 3, "note": "a\\ud800"}'
    assert objects(run(f"{SCORE} --json", input=row))[0]["note"] == "a\ud800"
    assert "Row 1  note: a" in run(SCORE, input=row).stdout


def test_a_bad_row_has_its_code_and_field(run):
    rows = "contract,tricks\n3,many\n"
    (bad,) = objects(run(f"{SCORE} --json", input=rows))
    assert (bad["code"], bad["field"], bad["facts"]) == ("not_a_number", "tricks", {"low": 0, "high": 5})
    (bad,) = table(run(f"{SCORE} --csv", input=rows).stdout)
    assert (bad["error_code"], bad["error_field"]) == ("not_a_number", "tricks")


def test_every_run_says_which_columns_it_only_copied(run):
    for form in ("", "--json", "--csv"):
        result = run(f"{SCORE} {form}", input="player,contract,Tricks taken,win\nN,3,3,1\n")
        assert result.stderr.splitlines() == [
            "The column 'Tricks taken' is read as tricks.",
            "Only copied, and not used for the answers: 'player' and 'win'.",
        ]
    assert run(SCORE, input="contract,tricks\n3,3\n").stderr == ""


NOTES = ["Plzeň ♠", "=1+1", "#N/A", "007", "a\x01b"]
NOTED = "\n".join(json.dumps({"contract": 3, "tricks": 0, "note": note}) for note in NOTES)


def test_out_saves_csv_that_a_spreadsheet_knows_for_utf_8(run, tmp_path):
    result = run(f"{SCORE} --out {tmp_path / 'a.csv'}", input=NOTED)
    assert (result.exit_code, result.stdout) == (0, "") and "Saved 5 rows" in result.stderr
    printed = run(f"{SCORE} --csv", input=NOTED).stdout
    assert (tmp_path / "a.csv").read_bytes() == codecs.BOM_UTF8 + printed.encode()


def test_out_saves_a_workbook_in_which_text_is_text(run, tmp_path):
    result = run(f"{SCORE} --json --out {tmp_path / 'a.XLSX'}", input=NOTED + '\n{"contract": 9}')
    assert (result.exit_code, len(objects(result))) == (1, 6)
    header, *rows = openpyxl.load_workbook(tmp_path / "a.XLSX").active.rows
    cells = [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]
    assert [(row["note"].value, row["note"].data_type) for row in cells[:5]] == [
        (note.replace("\x01", "\ufffd"), "s") for note in NOTES
    ]
    assert (cells[0]["score"].value, cells[5]["error_field"].value) == (-6, "contract")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("a.txt", "end in .csv or .xlsx"),
        ("missing/a.csv", "cannot write"),
        ("in.csv", "replace the questions"),
    ],
)
def test_a_bad_out_is_refused_before_the_work(run, tmp_path, name, message):
    (tmp_path / "in.csv").write_text("contract,tricks\n3,3\n")
    result = run(f"fipsen score --csv --file {tmp_path / 'in.csv'} --out {tmp_path / name}")
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr
