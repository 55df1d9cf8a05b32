import csv
import json

import pytest

POSITION = ["--hand", "AS TH QC AD KD", "--trump", "JD", "--unseen", "JH AC TC KC TD QD"]
COMMAND = ["schnapsen", "equilibrium", *POSITION, "--points", "41", "--opp-points", "38"]
ROW = {"hand": "AS TH QC AD KD", "trump": "JD", "unseen": "JH AC TC KC TD QD", "points": 41, "opp_points": 38}


def test_text_json_and_csv_agree(run):
    answer = json.loads(run([*COMMAND, "--json", "--gap", "0.005"]).stdout)
    assert answer["lower"] <= answer["value"] <= answer["upper"] <= answer["lower"] + 0.005
    assert {"move", "frequency", "value"} <= answer["moves"][0].keys()
    assert run([*COMMAND, "--gap", "0.005"]).stdout.startswith(answer["headline"])
    (line,) = csv.DictReader(run([*COMMAND, "--csv", "--gap", "0.005"]).stdout.splitlines())
    assert (float(line["value"]), line["best"]) == (answer["value"], answer["best"])


def test_a_file_of_ranges_saves_each_rows_strategy(run, tmp_path):
    rows = [ROW | {"range": {ROW["hand"]: 2, "AS TH QC AD QD": 1}}, ROW | {"range": "AS"}, ROW]
    source, out = tmp_path / "endings.jsonl", tmp_path / "strategy.json"
    source.write_text("\n".join(map(json.dumps, rows)))
    result = run(["schnapsen", "equilibrium", "--file", str(source), "--json", "--out", str(out)])
    answers, lines = list(map(json.loads, result.stdout.splitlines())), json.loads(out.read_text())
    assert (result.exit_code, answers[1]["field"]) == (1, "range")
    assert [len({line["hand"] for line in lines if line["row"] == row}) for row in (1, 2, 3)] == [2, 0, 462]
    again = run(["schnapsen", "equilibrium", "--file", str(source), "--out", str(source)])
    assert again.exit_code
    assert len(source.read_text().splitlines()) == 3


def test_the_strategy_as_csv_with_the_opponents_answers(run, tmp_path):
    out = tmp_path / "strategy.csv"
    assert run([*COMMAND, "--out", str(out), "--depth", "2", "--opp-habit", "keep TD"]).exit_code == 0
    lines = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    answers = [line for line in lines if line["player"] == "opp" and line["after"] == "AS"]
    assert any("TD" in line["hand"] for line in answers)
    assert all(line["move"] != "TD" for line in answers)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--out", "strategy.txt"], "should end in one of"),
        (["--depth", "2"], "needs --out"),
        (["--gap", "0"], "--gap"),
    ],
)
def test_bad_flags(run, flags, words):
    result = run([*COMMAND, *flags])
    assert result.exit_code
    assert words in result.stderr
