"""The round robin, in both games, with players that need no kernels."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kiebitz import KiebitzError, fipsen, schnapsen
from kiebitz.fipsen.records.record import Record as FipsenRecord
from kiebitz.play import tournament as round_robin
from kiebitz.schnapsen.players.simple import HeuristicPlayer, RandomPlayer

PAIR = ["heuristic", "random"]


def careless(share):
    """A player that is the weaker the more of its moves are random."""

    class Careless:
        def choose(self, view, rng):
            return (RandomPlayer if rng.random() < share else HeuristicPlayer)().choose(view, rng)

    Careless.__name__ = f"careless {share}"
    return Careless


class Passer:
    def choose(self, view, rng):
        return view.legal_actions()[0]


class Gambler:
    def choose(self, view, rng):
        return rng.choice(view.legal_actions())


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(round_robin, "_GAMES_A_CHUNK", 8)


@pytest.fixture(scope="module")
def unbroken():
    return schnapsen.tournament(PAIR, deals=120, seed=3, threads=1)


@pytest.mark.slow
def test_ratings_recover_the_order_of_four_players_of_known_strength():
    result = schnapsen.tournament([careless(share) for share in (0.5, 1, 0, 0.2)], deals=160, threads=1)
    assert [rating.player for rating in result.players] == [f"careless {share}" for share in (0, 0.2, 0.5, 1)]
    assert sum(rating.rating for rating in result.players) == pytest.approx(0, abs=1e-5)
    cross = result.cross_table().fillna(0)
    assert cross.mean(axis=1).tolist() == pytest.approx(result.to_frame().rating.tolist(), abs=1e-5)
    assert (cross + cross.T).abs().max().max() == 0


def test_a_pair_agrees_with_the_arena(unbroken):
    alone = schnapsen.arena(*PAIR, deals=120, seed=3, threads=1, luck_adjusted=False)
    assert unbroken.pairs == ((*PAIR, alone.game_points_per_deal, alone.ci95, alone.p_value),)
    assert unbroken.games().moves.tolist() == [game.moves for game in alone.games]


def test_the_rows_are_the_same_after_a_kill(tmp_path, unbroken):
    script = (
        "import os, signal; from kiebitz import schnapsen; from kiebitz.play import tournament;"
        "tournament._GAMES_A_CHUNK = 8;"
        f"schnapsen.tournament({PAIR}, deals=120, seed=3, threads=1, out={str(tmp_path)!r},"
        "progress=lambda done: done > 0.3 and os.kill(os.getpid(), getattr(signal, 'SIGKILL', 15)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode != 0
    kept = {file: file.stat().st_mtime_ns for file in tmp_path.glob("games/*.parquet")}
    assert 0 < len(kept) < 15
    resumed = schnapsen.tournament(PAIR[::-1], deals=120, seed=3, threads=1, out=tmp_path)
    assert resumed.rows.equals(unbroken.rows) and resumed == unbroken
    assert kept == {file: file.stat().st_mtime_ns for file in kept}
    assert schnapsen.tournament(PAIR, deals=10, seed=3, out=tmp_path).rows.equals(unbroken.rows[:10])


def test_a_folder_of_format_1_opens_and_extends(tmp_path, unbroken):
    out = shutil.copytree(Path(__file__).with_name("samples") / "format-1", tmp_path / "league")
    assert schnapsen.tournament(PAIR, deals=8, seed=3, out=out).rows.equals(unbroken.rows[:8])
    assert len(list(out.glob("games/*.parquet"))) == 2


@pytest.mark.parametrize(("sample", "weights"), [("format-1-networks", "network1"), ("format-2", "network2")])
def test_a_folder_goes_on_with_the_weights_that_began_it(tmp_path, sample, weights):
    """Each sample holds 8 deals, and in later.txt the next 8 as the Kiebitz that began it played them."""
    out = shutil.copytree(Path(__file__).with_name("samples") / sample, tmp_path / "league")
    manifest, players = (out / "manifest.json").read_text(), ["master(samples=64, solve=no)", "network"]
    longer = schnapsen.tournament(players, deals=16, seed=3, out=out, threads=1)
    assert longer.rows["moves"].to_pylist()[8:] == (out / "later.txt").read_text().splitlines()
    assert (longer.table.weights, (out / "manifest.json").read_text()) == (weights, manifest)


@pytest.mark.slow
def test_the_rows_are_the_same_after_losing_a_dask_worker(small_chunks, unbroken):
    distributed = pytest.importorskip("distributed")
    quiet = {
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
        "silence_logs": 50,
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **quiet) as running,
        distributed.Client(running, set_as_default=False) as client,
    ):
        pids, killed = client.run(os.getpid), []

        def kill_a_busy_worker(done):
            if done >= 0.3 and not killed:
                busy = [address for address, tasks in client.processing().items() if tasks]
                killed.append(pids[busy[0] if busy else min(pids)])
                os.kill(killed[0], signal.SIGKILL)

        address = client.scheduler.address
        found = schnapsen.tournament(PAIR, deals=120, seed=3, scheduler=address, progress=kill_a_busy_worker)
    assert killed and found.rows.equals(unbroken.rows)


def test_other_settings_or_a_changed_player_do_not_join_a_folder(bots, tmp_path):
    players, out = ["random", "guests.py:Dice"], tmp_path / "league"
    schnapsen.tournament(players, deals=2, out=out)
    with pytest.raises(KiebitzError, match="another tournament: its setting 'players'"):
        schnapsen.tournament(PAIR, deals=2, out=out)
    bots.write_text(bots.read_text().replace("0.5", "0.25"))
    with pytest.raises(KiebitzError, match="source of guests.py:Dice"):
        schnapsen.tournament(players, deals=4, out=out)


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (["random"], {}, "at least two"),
        ("random", {}, "at least two"),
        (["random", "heuristic", "random"], {}, "'random' is given twice"),
        (["random", "champion"], {}, "is not a player"),
        ([f"expert({n})" for n in range(65)], {}, "limit of 64"),
        ([*PAIR, "expert"], {"deals": 10**6}, "over the limit"),
    ],
)
def test_a_bad_field_is_refused(players, options, cause):
    with pytest.raises(KiebitzError, match=cause):
        schnapsen.tournament(players, **options)


def test_fipsen_players_sit_alone_among_three_of_the_other(tmp_path):
    result = fipsen.tournament([Gambler, Passer], deals=24, first_lead="declarer", threads=1)
    assert result.players[0].player == "Passer" and result.pairs[0].margin > result.pairs[0].ci95
    assert result.to_dict()["first_lead"] == "declarer" and "points_per_deal" in result.to_dict()["pairs"][0]
    games = result.games()
    assert set(games.seat) == {1, 2, 3, 4} and (games.groupby("shuffle").seat.nunique() == 1).all()
    result.save_records(tmp_path)
    records = [FipsenRecord.read(path) for path in sorted((tmp_path / "Gambler").iterdir())]
    assert {(record.name, record.left_name, record.rules) for record in records} == {
        ("Gambler", "Passer", fipsen.Rules("declarer"))
    }
    payoffs = [record.totals[0] - sum(record.totals[1:]) / 3 for record in records]
    assert payoffs == pytest.approx(games[games.player == "Gambler"].result.tolist())


def test_the_command_prints_ratings_and_keeps_each_players_records(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = "schnapsen tournament heuristic random --deals 6 --rules sharp --out league"
    answer = json.loads(run(f"{command} --json --records games").stdout)
    assert (answer["rules"], [row["player"] for row in answer["players"]]) == ("sharp", PAIR)
    for name, sign in zip(PAIR, (1, -1), strict=True):
        records = [schnapsen.Record.read(path) for path in (tmp_path / "games" / name).iterdir()]
        assert [record.name for record in records] == [name] * 6
        mean = sum(record.deals[0].outcome.for_seat(0) for record in records) / 6
        assert mean == pytest.approx(sign * answer["pairs"][0]["game_points_per_deal"], abs=1e-5)
    assert "Against 2" in run(f"{command} --records games").stdout
    assert run(f"{command} --csv").stdout.startswith("player,rating,ci95,against heuristic,against random\n")
