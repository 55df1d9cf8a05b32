from importlib import import_module

import pandas as pd
import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.schnapsen.play.dataset import dataset

FIELDS = (
    "hand trump unseen led known not_held shown closed_by history points opp_points pending opp_pending "
    "points_at_close opp_points_at_close rules"
)
SMALL = {"samples": 16, "seed": 3, "threads": 1}


@pytest.fixture(scope="module")
def rows():
    return dataset(12, **SMALL).to_frame()


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(import_module("kiebitz.schnapsen.play.dataset"), "_CHUNK", 2)


def test_each_position_has_its_legal_moves_and_the_labels_of_the_commands(rows):
    assert rows["position"].unique().tolist() == list(range(12)) and rows["trick"].nunique() > 3
    for _, moves in rows.groupby("position"):
        first = moves.iloc[0]
        fields = first[FIELDS.split()].dropna().to_dict()
        assert schnapsen.Position.parse(**fields).legal_moves() == moves["move"].tolist()
        assert moves["best"].sum() == moves["played"].sum() == 1
        assert moves["policy"].isna().all() or moves["policy"].sum() == pytest.approx(1)
        assert moves["value"].max() == moves.loc[moves["best"], "value"].item()
        shown = {key: value for key, value in fields.items() if key not in ("unseen", "history")}
        truth = schnapsen.Position.parse(**shown, opp_hand=first["true_opp_hand"], stock=first["true_stock"])
        assert dict(schnapsen.solve(truth).moves) == dict(
            zip(moves["move"], moves["open_cards"], strict=True)
        )
    assert rows["blind"].notna().all() and rows["guaranteed"].notna().any()


def test_an_interrupted_run_goes_on_and_ends_with_the_same_rows(tmp_path, rows, small_chunks, run):
    def interrupt(done):
        if done >= 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dataset(12, tmp_path / "rows.parquet", **SMALL, progress=interrupt)
    assert [file.name for file in tmp_path.iterdir()] == ["rows.parquet.chunks"]
    with pytest.raises(KiebitzError, match="its setting 'seed' is 3, not 4"):
        dataset(12, tmp_path / "rows.parquet", **SMALL | {"seed": 4})
    shares = []
    made = dataset(7, tmp_path / "rows.parquet", **SMALL, progress=shares.append)
    assert shares[0] == 6 / 7 and [file.name for file in tmp_path.iterdir()] == ["rows.parquet"]
    pd.testing.assert_frame_equal(made.to_frame(), rows[rows["position"] < 7])


def test_the_command_writes_flat_csv(tmp_path, rows, ask, run):
    [answer] = ask(f"schnapsen dataset --count 3 --samples 16 --seed 3 --threads 1 --out {tmp_path}/rows.csv")
    saved, expected = pd.read_csv(answer["out"]), rows[rows["position"] < 3]
    assert list(saved) == list(rows) and answer["rows"] == len(expected)
    assert saved["blind"].tolist() == pytest.approx(expected["blind"].tolist())
    assert (
        "should end in .parquet or .csv" in run(f"schnapsen dataset --count 3 --out {tmp_path}/x.txt").stderr
    )
