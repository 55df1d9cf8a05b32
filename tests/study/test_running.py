"""Resuming, extending and refusing: whatever happens to a run, the rows end up the same."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from filelock import FileLock

from kiebitz import KiebitzError, study
from kiebitz.study.schnapsen import rows

SAMPLES = Path(__file__).with_name("samples")
each_sample = pytest.mark.parametrize(
    ("version", "game", "deals"),
    [
        *((version, *game) for version in (1, 2) for game in (("schnapsen", 4), ("fipsen", 12))),
        (3, "fipsen", 12),
    ],
)
STOPPING_RUN = """
import os, sys
from kiebitz.compute import chunks
from kiebitz.study import settings
from kiebitz_cli.main import main

settings.GAMES["schnapsen"] = settings.GAMES["schnapsen"]._replace(chunk=3)
write, written, signal = chunks.write_atomically, [], int(sys.argv.pop())

def write_and_stop(path, data):
    write(path, data)
    written.append(path)
    if len(written) == 8:  # the manifest, two chunks, and one table of the third
        os.kill(os.getpid(), signal)

chunks.write_atomically = write_and_stop
main()
"""


def contents(folder):
    return {
        file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file() and file.name != ".lock"
    }


@pytest.mark.slow
def test_rows_do_not_depend_on_chunks_or_processes(tmp_path, small_chunks, schnapsen, assert_prefix):
    shares = []
    found = study.run("schnapsen", tmp_path, 10, seed=7, threads=2, progress=shares.append)
    assert_prefix(found, schnapsen, 10)
    assert shares == [0, 0.3, 0.6, 0.9, 1]


@pytest.mark.slow
def test_a_larger_size_extends_and_a_smaller_one_loses_nothing(tmp_path, fipsen, assert_prefix):
    study.run("fipsen", tmp_path, 7, seed=7, players="released")
    before = contents(tmp_path)
    assert_prefix(study.run("fipsen", tmp_path, 30, seed=7), fipsen, 30)
    assert before.items() < contents(tmp_path).items()
    assert_prefix(study.run("fipsen", tmp_path, 5, seed=7), fipsen, 30)


@pytest.mark.slow
def test_released_and_table_name_the_same_players(tmp_path):
    study.run("fipsen", tmp_path, 1, players="released", threads=1)
    longer = study.run("fipsen", tmp_path, 2, players="table", threads=1)
    assert (len(longer), longer.opponents) == (2, "table")
    with pytest.raises(KiebitzError, match="holds another study"):
        study.run("fipsen", tmp_path, 3, players="network", opponents="table")


def test_seeds_and_blocks_give_other_deals(tmp_path, fipsen):
    assert not set(study.run("fipsen", tmp_path, 5, players="released").deals["plays"]) & set(
        fipsen.deals["plays"]
    )
    assert fipsen.deals["deal"].tolist() == list(range(1040))
    assert not fipsen.deals.duplicated(["hand_1", "hand_2"]).any()


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
@pytest.mark.slow
def test_a_stopped_run_resumes(tmp_path, schnapsen, assert_prefix, stop, status):
    command = ["stats", "schnapsen", "--deals", "12", "--seed", "7", "--threads", "1", "--out", tmp_path]
    stopped = subprocess.run(
        [sys.executable, "-c", STOPPING_RUN, *command, str(int(stop))],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    assert stopped.returncode == status, stopped.stderr
    assert ("the same command goes on" in stopped.stderr) == (stop == signal.SIGINT)
    assert_prefix(study.load(tmp_path), schnapsen, 6)
    assert_prefix(study.run("schnapsen", tmp_path, 12, seed=7), schnapsen, 12)
    assert pd.read_parquet(tmp_path / "deals")["deal"].tolist() == list(range(12))  # no stray piece is left


def test_a_full_disk_loses_no_finished_chunk(tmp_path, small_chunks, monkeypatch, schnapsen, assert_prefix):
    room = iter(range(5))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(KiebitzError, match="No space left"):
        patch.setattr(os, "fsync", fsync)
        study.run("schnapsen", tmp_path, 8, seed=7, threads=1)
    assert_prefix(study.load(tmp_path), schnapsen, 3)
    assert_prefix(study.run("schnapsen", tmp_path, 8, seed=7, threads=1), schnapsen, 8)


def test_a_damaged_file_is_named_and_can_be_replaced(tmp_path, small_chunks, schnapsen, assert_prefix):
    study.run("schnapsen", tmp_path, 9, seed=7, threads=1)
    damaged = tmp_path / "moves" / "000000003-000000005.parquet"
    damaged.write_bytes(damaged.read_bytes()[:500])
    with pytest.raises(KiebitzError, match="000000003-000000005.parquet' is damaged"):
        study.load(tmp_path).table("moves")
    damaged.unlink()
    assert len(study.load(tmp_path)) == 6
    assert_prefix(study.run("schnapsen", tmp_path, 9, seed=7, threads=1), schnapsen, 9)


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("fipsen", {}),
        ("schnapsen", {"seed": 1}),
        ("schnapsen", {"players": "released"}),
        ("schnapsen", {"rules": "sharp"}),
        ("schnapsen", {"closing": False}),
    ],
)
def test_other_settings_are_refused(tmp_path, game, settings):
    study.run("schnapsen", tmp_path, 1)
    before = contents(tmp_path)
    with pytest.raises(
        KiebitzError,
        match=r"holds another study \(Schnapsen, seed 0, network players, weights: \w+, rules: standard\)",
    ):
        study.run(game, tmp_path, 2, **settings)
    assert contents(tmp_path) == before


def test_other_players_are_refused(tmp_path, monkeypatch):
    study.run("schnapsen", tmp_path, 2)
    monkeypatch.setattr(rows, "choose", lambda mind, seed: mind.view.legal_moves()[0])
    with pytest.raises(KiebitzError, match="plays the deals in .* differently"):
        study.run("schnapsen", tmp_path, 4)
    assert len(study.load(tmp_path)) == 2


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(KiebitzError, match="holds other files"):
        study.run("fipsen", tmp_path, 1)
    assert [file.name for file in tmp_path.iterdir()] == ["report.html"]
    with pytest.raises(KiebitzError, match="cannot use .* as a study's folder"):
        study.run("fipsen", tmp_path / "report.html", 1)


def test_a_second_run_is_refused(tmp_path):
    with FileLock(tmp_path / ".lock"), pytest.raises(KiebitzError, match="another run is writing"):
        study.run("fipsen", tmp_path, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "skat"}, "game: 'skat' is not one of"),
        ({"deals": 0}, "deals: '0' is not a whole number from 1 to 100,000,000"),
        ({"deals": 10**9}, "deals: "),
        ({"seed": -1}, "seed: "),
        ({"players": "expert"}, "players: 'expert' is not one of"),
        ({"opponents": "shy"}, "opponents: 'shy' is not one of"),
        ({"opponents": "bold", "players": "table"}, "opponents: the table players bid by the table"),
        ({"game": "schnapsen", "weights": "mine"}, "weights: 'mine' is not one of"),
        ({"threads": 0}, "threads: "),
        ({"first_led": "declarer"}, "'first_led' is not a Fipsen rule"),
        ({"first_lead": "me"}, "first_lead: 'me' is not one of"),
        ({"scheduler": " "}, "scheduler: give its address"),
        ({"out": ""}, "needs the name of a folder"),
    ],
)
def test_bad_input_makes_no_folder(tmp_path, arguments, message):
    with pytest.raises(KiebitzError, match=message):
        study.run(**{"game": "fipsen", "out": tmp_path / "new", **arguments})
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@each_sample
def test_a_study_of_each_format_opens(tmp_path, version, game, deals):
    sample = study.load(shutil.copytree(SAMPLES / f"format-{version}-{game}", tmp_path / game))
    assert (sample.game, sample.seed, len(sample)) == (game, 3, deals)
    assert sample.players == ("released" if version == 1 else "network")
    for name, schema in sample._folder.tables.items():
        assert sample._folder.read(name, sample._chunks).schema == schema
        assert len(sample.table(name)) > 0
    assert "too few cases" in sample.write_report().read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (None, "is not a study: it has no manifest.json"),
        ("{", "is not the manifest of a study"),
        ("[1]", "is not the manifest of a study"),
        (json.dumps({"format": 1, "kiebitz": "0.1.0", "game": "fipsen"}), "it has no 'seed'"),
        (json.dumps({"format": 4}), "a study of format '4', but Kiebitz .* reads formats 1 to 3"),
    ],
)
def test_what_is_no_study_does_not_open(tmp_path, manifest, message):
    if manifest:
        (tmp_path / "manifest.json").write_text(manifest)
    with pytest.raises(KiebitzError, match=message):
        study.load(tmp_path)


def test_tables_and_columns_are_checked(fipsen):
    assert list(fipsen.table("trials", ["score", "deal"])) == ["score", "deal"]
    with pytest.raises(KiebitzError, match="'moves' is not one of: deals, decisions, trials, replays"):
        fipsen.table("moves")
    with pytest.raises(KiebitzError, match="no column 'scroe'"):
        fipsen.table("deals", ["scroe"])


@pytest.mark.parametrize("game", ["schnapsen", "fipsen"])
def test_types_follow_the_schema_with_or_without_gaps(request, tmp_path, game):
    large, small = (
        request.getfixturevalue(game),
        study.run(game, tmp_path, 1, players=request.getfixturevalue(game).players),
    )
    for name, schema in large._folder.tables.items():
        kinds = large.table(name).dtypes
        for column in schema:
            if pa.types.is_integer(column.type) or pa.types.is_boolean(column.type):
                assert kinds[column.name].kind == ("b" if pa.types.is_boolean(column.type) else "i")
                assert kinds[column.name] == small.table(name).dtypes[column.name]


def test_other_random_numbers_are_refused_at_resuming(tmp_path, monkeypatch):
    """Here the cards stay the same, and only the lots that choose decisions for analysis differ."""

    class OtherStreams(np.random.Generator):
        def random(self, size):
            return 1 - super().random(size)

    study.run("schnapsen", tmp_path, 2)
    monkeypatch.setattr(np.random, "default_rng", lambda seed: OtherStreams(np.random.PCG64(seed)))
    with pytest.raises(KiebitzError, match="differently.*the numpy that began it"):
        study.run("schnapsen", tmp_path, 4)
    assert len(study.load(tmp_path)) == 2


@pytest.mark.slow
@each_sample
def test_a_stored_study_resumes_and_extends_with_its_own_players(tmp_path, version, game, deals):
    """The first chunk is lost and played again; then the study grows."""
    sample = study.load(SAMPLES / f"format-{version}-{game}")
    shutil.copytree(sample.folder, tmp_path / "grown")
    shutil.copytree(sample.folder, tmp_path / "resumed", ignore=shutil.ignore_patterns("decisions"))
    for folder in ("grown", "resumed"):
        longer = study.run(game, tmp_path / folder, deals + 2, seed=3, threads=1, **sample.rules.to_dict())
        assert (len(longer), longer.players) == (deals + 2, sample.players)
        assert (longer.weights, longer.opponents) == (sample.weights, sample.opponents)
        for name in sample._folder.tables:
            rows = longer.table(name)
            pd.testing.assert_frame_equal(rows[rows["deal"] < deals], sample.table(name))
