import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from kiebitz import schnapsen

LATE = '--hand "AS TH QC AD KD" --trump JD --unseen "JH AC TC KC TD QD" --points 41 --opp-points 38'
OPEN = '--hand "AS TH QC AD KD" --trump JD --opp-hand "AC TC KC TD QD" --stock JH --points 41 --opp-points 38'
DATA = Path(__file__).parents[2] / "data"


def test_close_gives_the_library_s_answer_under_the_promised_keys(ask):
    (answer,) = ask(f"schnapsen close {LATE}")
    assert answer == schnapsen.should_close(schnapsen.Position.parse(**answer["position"])).to_dict()
    assert (answer["verdict"], answer["best"], answer["close"]["value"]) == ("open", "QC", 0.5)
    keys = {"move", "value", "method", "ci95", "worlds", "exhaustive", "win", "outcomes", "determinization"}
    assert answer["open"].keys() >= keys | {"guaranteed", "guaranteed_upper"}
    assert list(answer["open"]["outcomes"]) == ["3", "2", "1", "-1", "-2", "-3"]


def test_the_text_answers_first_and_shows_the_position(run):
    lines = run(f"schnapsen close {LATE} --rules closer-points --details").stdout.splitlines()
    assert lines[0].startswith("Keep the stock open: play QC.")
    assert lines[-1].split() == ["Rules:", "closer-points"]


def test_a_close_is_advised_in_plain_words(run):
    cards = '--hand "QS AD KD QD JD" --trump JS --unseen "AS KS AH KH QH AC KC QC JC TD" --points 32'
    assert run(f"schnapsen close {cards}").stdout.startswith("Close the stock and play AD.")


def test_a_short_hand_is_blamed_in_a_rough_position_too(run):
    assert "the hand has 3 cards" in run('schnapsen close --hand "AS TH QC" --trump JD --tricks 2').stderr


def test_solve(ask, run):
    (answer,) = ask(f"schnapsen solve {OPEN}")
    assert (answer["value"], answer["best"], answer["line"][0]) == (1, "QC", "QC")
    assert "Best line" in run(f"schnapsen solve {OPEN}").stdout


def test_a_match_score_adds_the_chance_to_win_it(ask):
    (answer,) = ask(f"schnapsen analyze {LATE} --game-points 1 --opp-game-points 2 --move 'close TH'")
    assert answer["moves"][0]["match_win"] == 1
    assert answer["loss"] > 0


def test_defaults_from_the_environment(run):
    settings = {"KIEBITZ_NOTATION": "german", "KIEBITZ_RULES": "sharp"}
    text = run(f"schnapsen analyze {LATE.replace('QC', 'Treff Dame')}", env=settings).stdout
    assert text.startswith("Play Treff-Dame")
    assert "Rules: sharp." in text


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "command"), [("--open-cards", "solve"), ("--trick 5", "analyze")])
@pytest.mark.parametrize("form", ["--json", "--csv"])
def test_generated_positions_feed_the_other_commands(flags, command, form, run, ask):
    rows = run(f"schnapsen positions --count 30 --rules sharp --late-close {flags} {form}").stdout
    answers = ask(f"schnapsen {command} --file -", input=rows)
    expected = run(f"schnapsen positions --count 30 --rules sharp --late-close {flags}").stdout.splitlines()
    assert [answer["position"] for answer in answers] == [json.loads(line) for line in expected]


def test_the_example_positions(run):
    result = run(["schnapsen", "close", "--file", str(DATA / "schnapsen_positions.csv"), "--csv"])
    verdicts = {row["id"]: row["verdict"] for row in csv.DictReader(io.StringIO(result.stdout))}
    assert (result.exit_code, verdicts["one card decides"], verdicts["a clear close"]) == (0, "open", "close")


def test_bad_input_is_one_message(run):
    result = run(f"schnapsen close {LATE} --points 42")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


def test_arena_with_a_class_of_one_s_own(ask, tmp_path, monkeypatch):
    bot = "class Bot:\n    def choose(self, view, rng):\n        print('hm')\n        return view.legal_moves()[0]\n"
    (tmp_path / "own_bot.py").write_text(bot)
    monkeypatch.chdir(tmp_path)
    (answer,) = ask("schnapsen arena own_bot:Bot random --deals 10 --out games.csv")
    assert answer.keys() >= {"game_points_per_deal", "ci95", "p_value", "win_rate_ci95", "ms_per_move"}
    points = [int(row["game_points"]) for row in csv.DictReader(io.StringIO(Path("games.csv").read_text()))]
    assert (answer["deals"], answer["game_points_per_deal"]) == (10, pytest.approx(sum(points) / 10))


@pytest.mark.slow
def test_match_table(ask, run):
    (tables,) = ask("schnapsen match-table --deals 1000")
    assert tables["rules"]["standard"]["win"]["leading"][6][6] == pytest.approx(0.5, abs=0.03)
    assert "Your chance to win the match" in run("schnapsen match-table").stdout


@pytest.mark.parametrize("game", ["schnapsen", "fipsen"])
def test_bench_prints_the_yardstick_s_keys(game, ask):
    (answer,) = ask(f"bench {game} --deals 20")
    assert (list(answer), answer["deals"]) == (["deals", "seconds", "nodes", "checksum"], 20)


def test_the_package_and_its_help_load_no_numerical_library():
    code = (
        "import sys, kiebitz.schnapsen; from kiebitz_cli.main import kiebitz; "
        "kiebitz(['schnapsen', '--help'], standalone_mode=False); print({'numpy', 'numba'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "analyze" in result.stdout and result.stdout.endswith("set()\n")


def test_flags_a_record_and_a_review_give_one_answer(ask):
    record = repr((Path(__file__).parents[2] / "data" / "records" / "failed-close.txt").as_posix())
    (analysis,) = ask(f"schnapsen analyze --record {record} --trick 3 --samples 32")
    (advice,) = ask(
        "schnapsen close --hand 'AS QS KH AC QC' --trump AD --move QS --samples 32 "
        "--history 'me marry KS, opp TS, draw TH; opp exchange JH, me TH, draw QC'"
    )
    (review,) = ask(f"schnapsen review {record} --samples 32")
    assert advice["moves"] == analysis["moves"]
    decision = review["decisions"][2]
    assert (decision["loss"], decision["comment"]) == (analysis["loss"], analysis["comment"])
