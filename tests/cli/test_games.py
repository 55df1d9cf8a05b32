"""`games` and `leaks`."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from kiebitz import schnapsen
from kiebitz.games import parse_record, read_record
from kiebitz.keeping import Games

RECORDS = Path(__file__).parents[2] / "data" / "records"


@pytest.fixture(autouse=True)
def records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    shutil.copy(RECORDS / "failed-close.txt", "mine/=AS.txt")
    Path("mine/match.txt").write_text((RECORDS / "match.txt").read_text(encoding="utf-8"), encoding="utf-16")


def test_import_list_export_and_delete(run, ask):
    assert run("games list").stdout.startswith("No such game is kept.")
    assert run("games import mine").stdout == "Imported 2 games.\n"
    assert [row["new"] for row in ask("games import mine")] == [False, False]
    running = Games().start("fipsen", 1).id
    [listed] = ask("games list --game schnapsen")
    match, single = (entry["id"] for entry in listed["games"])
    assert all(text in run("games list").stdout for text in (match, running, "=AS.txt"))
    assert [row["name"] for row in csv.DictReader(run("games list --csv").stdout.splitlines())][
        -1
    ] == "'=AS.txt"

    assert run(f"games export {match}").stdout == str(read_record("mine/match.txt"))
    assert run("games export --out backup").stdout == "Wrote 3 records to backup.\n"
    Games().act(running, "pass")
    assert run("games export --out backup").exit_code == 0
    assert sorted(file.read_text() for file in Path("backup").iterdir()) == sorted(
        Games().export(game) for game in (match, single, running)
    )
    refused = run(f"games delete {match} abc")
    assert refused.exit_code == 2 and "there is no game 'abc'" in refused.stderr
    assert run(f"games delete {match} {single}").stdout == "Deleted 2 games.\n"
    assert ask("games list")[0]["total"] == 1


def test_an_edited_export_is_not_replaced(run):
    run("games import mine/match.txt")
    run("games export --out backup")
    [file] = Path("backup").iterdir()
    file.write_text(edited := file.read_text() + "# my own note\n")
    assert "is not replaced" in run("games export --out backup").stderr and file.read_text() == edited


def test_a_bad_file_is_named_and_the_others_are_imported(run):
    Path("mine/notes.txt").write_text("buy a new pack")
    result = run("games import mine")
    assert (result.exit_code, result.stdout) == (2, "Imported 2 games.\n") and "notes.txt: " in result.stderr
    assert "notes.txt: " in run("schnapsen leaks mine").stderr


@pytest.mark.slow
def test_leaks_of_files_and_of_kept_games_agree(run, ask):
    run("games import mine/=AS.txt")
    [kept], [files] = ask("schnapsen leaks"), ask("schnapsen leaks mine/=AS.txt")
    assert (kept["deals"], kept["rating"], kept["leaks"][0]["kind"]) == (1, files["rating"], "thin close")
    text = run("schnapsen leaks").stdout
    assert text.startswith("The costliest leak: thin closes") and kept["leaks"][0]["advice"] in text
    assert run("schnapsen leaks --csv").stdout.splitlines()[1].startswith("thin close,")
    assert "go with record files" in run("schnapsen leaks --samples 5").stderr


def test_a_file_of_several_games_is_imported_and_reviewed_game_by_game(run, ask):
    deal = "schnapsen record 1\ndealer: opp\ntrump: {}\nhand: AS KS QS KH AC\n1. AS\n"
    Path("both.txt").write_text(deal.format("AD") + deal.format("XX") + deal.format("JD"))
    result = run("games import both.txt")
    assert (result.exit_code, result.stdout) == (2, "Imported 2 games.\n") and "line 8: " in result.stderr
    lines = map(json.loads, run("schnapsen review both.txt --json --samples 8").stdout.splitlines())
    assert [(line["file"], "error" in line) for line in lines] == [
        (f"both.txt#{number}", number == 2) for number in (1, 2, 3)
    ]


def test_a_look_alike_is_kept_and_named_and_can_be_put_in_the_others_place(run, ask):
    [first] = ask("games import mine/=AS.txt")
    Path("new.txt").write_text(Path("mine/=AS.txt").read_text().replace("opp KC", "opp QH"))
    assert first["id"] in run("games import new.txt").stdout
    Games().delete(Games().list().games[0]["id"])
    assert ask(f"games import --replace {first['id']} new.txt")[0]["outcome"] == "replaced"
    assert [Games().export(entry["id"]) for entry in Games().list().games] == [str(read_record("new.txt"))]


def test_a_damaged_file_is_exported_as_far_as_it_can_be_read(run, ask):
    single, _ = ask("games import mine")
    Games().path.write_bytes(Games().path.read_bytes().replace(b"or unlucky?", b"or \xffnlucky?"))
    result = run("games export --out saved")
    assert (
        result.exit_code == 2 and f"{single['id']} (=AS.txt)" in result.stderr and "backups" in result.stderr
    )
    assert [read_record(file) for file in Path("saved").iterdir()] == [read_record("mine/match.txt")]
    assert re.search("(?s)is damaged.*games export --out", run("games list --json").stderr)


@pytest.mark.parametrize("game", ["schnapsen", "fipsen"])
def test_the_german_help_shows_a_german_record_of_the_same_deal(run, game):
    english, german = (run(f"{game} review --help --lang {language}").stdout for language in ("en", "de"))
    examples = (
        "\n".join(re.findall(r"(?m)^    (\S.*)", text.partition("Options:")[0])) for text in (english, german)
    )
    assert len({str(parse_record(example)) for example in examples}) == 1 and "Blatt:" in german


def test_a_record_that_is_imported_and_then_resumed_is_one_game(run):
    match = schnapsen.Match("beginner", seed=5)
    match.record(resumable=True).save("begun.txt")
    run("games import begun.txt")
    [before] = Games().list().games
    assert run("schnapsen play --resume begun.txt", input="JC\n").exit_code == 0
    [after] = Games().list().games
    assert (after["id"], after["status"]) == (before["id"], "running") and "JC" in Games().get(
        after["id"]
    ).match.log
