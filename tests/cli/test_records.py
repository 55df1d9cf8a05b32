import csv
import io
import json
from pathlib import Path

import pytest

from kiebitz import schnapsen

EXAMPLES = Path(__file__).parents[2] / "data" / "records"


@pytest.fixture(autouse=True)
def among_the_examples(monkeypatch):
    monkeypatch.chdir(EXAMPLES)


def test_a_trick_of_a_record_is_answered_and_its_move_judged(ask):
    position = schnapsen.Record.read("failed-close.txt").position(trick=4)
    (answer,) = ask("schnapsen close --record failed-close.txt --trick 4")
    assert answer == schnapsen.should_close(position, move="close AC").to_dict()
    assert answer["position"]["known"] == "AD" and "close AC" in answer["comment"]
    (other,) = ask("schnapsen analyze --record failed-close.txt --trick 4 --move kh")
    assert other["move"] == "KH"


def test_soft_hints_weight_the_worlds_only_on_request(ask):
    question = "schnapsen analyze --record failed-close.txt --trick 3 --samples 64 --method determinization"
    (plain,), (hinted,) = ask(question), ask(f"{question} --soft-hints")
    assert ("hints" in plain["position"], "hints" in hinted["position"]) == (False, True)
    assert plain["moves"] != hinted["moves"]


def test_a_record_is_answered_where_it_stops(ask):
    (answer,) = ask(
        "schnapsen close --record - --samples 64", input=(EXAMPLES / "in-progress.txt").read_bytes()
    )
    assert answer["position"]["hand"] == "QS AC KC AD KD" and "loss" not in answer


def test_solve_takes_all_cards_from_a_record(ask, run):
    (answer,) = ask("schnapsen solve --record match.txt --deal 2 --trick 1")
    assert answer["value"] == 3 and answer["position"]["opp_hand"] == "AC QC JC AD JD"
    result = run("schnapsen analyze --record match.txt --trick 4 --seat opp --samples 64")
    assert "Deal 4, trick 4 of the record, from the opponent's side" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("close --record failed-close.txt", "you closed at trick 4"),
        ("close --record failed-close.txt --trick 4 --points 3", "--points cannot go with it"),
        ("close --record failed-close.txt --file x", "--file cannot go with it"),
        ("close --hand AS --trick 4", "--trick needs --record"),
        ("close --record match.txt --trick 1 --rules sharp", "gives its own rules (standard)"),
        ("solve --record failed-close.txt --trick 4", "does not hold the opponent's cards"),
        ("review missing.txt", "cannot read 'missing.txt'"),
        ("review failed-close.txt --seat opp", "nothing to review"),
        ("review failed-close.txt --rules sharp", "line 7: "),
        ("review match.txt --json --csv", "exclude each other"),
    ],
)
def test_mistakes_are_named(run, arguments, message):
    result = run(f"schnapsen {arguments}")
    assert result.exit_code == 2 and message in result.stderr and not result.stdout


def test_a_users_default_rules_yield_to_the_records(ask):
    env = {"KIEBITZ_RULES": "closer-points"}
    for name, rules in (("match.txt", "standard"), ("failed-close.txt", "closer-points")):
        (answer,) = ask(f"schnapsen analyze --record {name} --trick 5", env=env)
        assert answer["position"]["rules"] == rules


@pytest.mark.slow
def test_review_as_json_csv_and_text(ask, run):
    command = "schnapsen review match.txt --deal 4 --samples 64"
    expected = schnapsen.review(schnapsen.Record.read("match.txt"), deal=4, samples=64)
    assert ask(command) == [expected.to_dict()]
    rows = list(csv.DictReader(io.StringIO(run(f"{command} --csv").stdout)))
    assert [(row["played"], float(row["loss"])) for row in rows] == [
        (d.played, d.loss) for d in expected.decisions
    ]
    text = run(f"{command} --details").stdout
    assert "Deal 4: you won 2 game points" in text and "skill made" in text and "error rate" in text
    assert text.count(" ??  ") == sum(decision.blunder for decision in expected.decisions)


def test_a_name_stays_text(run):
    record = "name: [red]AS hearts\x1b[2J\ntrump JS\nhand TH QH AC QC JD\nme close JD"
    text = run("schnapsen review - --samples 64 --notation german --details", input=record).stdout
    assert "([red]AS hearts[2J)" in text and "\x1b" not in text and "close Karo-Bube ??" in text


def test_hints_go_with_a_record_as_if_they_were_its_line(ask, tmp_path):
    text = (EXAMPLES / "failed-close.txt").read_text()
    (tmp_path / "read.txt").write_text(text.replace("4. me", "hints: TD: 0.01\n4. me"))
    question = "schnapsen analyze --trick 4 --samples 64 --record"
    (typed,), (written,) = (
        ask(f"{question} failed-close.txt --hints 'TD: 0.01'"),
        ask(f"{question} {tmp_path}/read.txt"),
    )
    assert typed == written and typed["position"]["hints"] == "TD: 0.01"
    assert typed["moves"] != ask(f"{question} failed-close.txt")[0]["moves"]


def test_a_diagram_is_a_position(ask, run):
    diagram = """Unseen cards:\n♠ —\n♥ J\n♣ ATK\n♦ TQ\nYour cards:\n♠ A\n♥ T\n♣ Q\n♦ AK\nTrump: ♦J
        Stock: 1 face-down card\nTrick points: Opponent 38, You 41\nOn lead: You""".encode()
    (answer,) = ask("schnapsen close --record -", input=diagram)
    assert (answer["verdict"], answer["best"]) == ("open", "QC")
    assert "diagram of one position" in run("schnapsen review -", input=diagram).stderr
    assert "--points cannot go" in run("schnapsen close --record - --points 3", input=diagram).stderr


def test_several_files_and_folders_are_reviewed_and_a_bad_one_is_named(run, tmp_path):
    short = "trump JS\nhand TH QH AC QC JD\nme close JD"
    (tmp_path / "club").mkdir()
    for name, text in {
        "game-10.txt": short,
        "game-2.txt": "shopping",
        "notes.md": "",
        "f.txt": "fipsen record 1",
        ".hidden.txt": "",
    }.items():
        (tmp_path / "club" / name).write_text(text)
    (tmp_path / "one").write_text(short)
    command = f"schnapsen review {tmp_path}/one {tmp_path}/club {tmp_path}/one --samples 32"
    result = run(f"{command} --json --out {tmp_path}/all.csv")
    one, bad, other = map(json.loads, result.stdout.splitlines())
    assert (
        result.exit_code == 1 and "1 of 3 records" in result.stderr and "f.txt is left out" in result.stderr
    )
    assert [Path(answer["file"]).name for answer in (one, bad, other)] == ["one", "game-2.txt", "game-10.txt"]
    assert one["decisions"] == other["decisions"] and bad["facts"]["line"] == 1
    assert (tmp_path / "all.csv").read_text(encoding="utf-8-sig") == run(f"{command} --csv").stdout
    assert "Over 2 records and 2 deals" in run(command).stdout


def test_a_file_of_several_games_is_reviewed_game_by_game(run):
    deal = "schnapsen record 1\ndealer: opp\ntrump: JS\nhand: AS TS KH QH JC\n1. {}, AH, draw TD\n"
    text = deal.format("JC") + deal.format("KD") + deal.format("QH")
    result = run("schnapsen review - --samples 4 --method determinization --json", input=text)
    first, bad, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, bad["file"], bad["facts"]["line"]) == (1, "-#2", 10)
    assert [game["decisions"][0]["played"] for game in (first, last)] == ["JC", "QH"]
