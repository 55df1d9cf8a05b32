from importlib import import_module

import pandas as pd
import pytest

from kiebitz import KiebitzError, fipsen

SMALL = {"samples": 16, "seed": 3, "threads": 1, "first_lead": "declarer"}


@pytest.fixture(scope="module")
def rows():
    return fipsen.dataset(10, **SMALL).to_frame()


def test_each_position_has_its_legal_actions_and_their_labels(rows):
    assert rows["position"].unique().tolist() == list(range(10)) and set(rows["phase"]) >= {"auction", "play"}
    for _, moves in rows.groupby("position"):
        first = moves.iloc[0].dropna()
        assert moves["best"].sum() == moves["played"].sum() == 1
        assert moves.loc[moves["best"] | moves["played"], "value"].notna().all()
        assert moves.loc[moves["best"], "loss"].item() == 0
        hands = first["true_hands"].split(" / ")
        assert hands[first["seat"] - 1] == first["hand"]
        assert moves["open_tricks"].notna().all() == (first["phase"] == "play")
        if first["phase"] == "auction":
            calls = fipsen.Auction.parse(first.get("auction")).legal_calls(first["hand"].split())
            assert moves["move"].tolist() == list(map(str, calls))
        if first["phase"] == "play":
            asked = {name: first.get(name) for name in ("trump", "plays", "first_lead")}
            best_for = max if first["seat"] == first["declarer"] else min
            assert (
                best_for(moves["open_tricks"]) == fipsen.solve(hands, seat=first["declarer"], **asked).tricks
            )


@pytest.mark.slow
def test_the_declarers_choices_are_labelled_too():
    rows = fipsen.dataset(40, **SMALL, opponents="bold").to_frame()
    assert set(rows["phase"]) >= {"skat", "discard", "trumps"} and set(rows["opponents"]) == {"bold"}
    assert rows.loc[rows["best"], "value"].notna().sum() == rows["played"].sum() == 40


def test_an_interrupted_run_goes_on_and_ends_with_the_same_rows(tmp_path, rows, monkeypatch):
    def interrupt(done):
        if done >= 0.5:
            raise KeyboardInterrupt

    monkeypatch.setattr(import_module("kiebitz.fipsen.play.dataset"), "_CHUNK", 2)
    with pytest.raises(KeyboardInterrupt):
        fipsen.dataset(4, tmp_path / "rows.parquet", **SMALL, progress=interrupt)
    with pytest.raises(KiebitzError, match="opponents"):
        fipsen.dataset(4, tmp_path / "rows.parquet", **SMALL, opponents="bold")
    made = fipsen.dataset(4, tmp_path / "rows.parquet", **SMALL)
    pd.testing.assert_frame_equal(made.to_frame(), rows[rows["position"] < 4])


def test_the_command_writes_flat_csv(tmp_path, rows, ask):
    flags = "--count 3 --samples 16 --seed 3 --threads 1 --first-lead declarer --opponents honest"
    [answer] = ask(f"fipsen dataset {flags} --out {tmp_path}/rows.csv")
    saved, expected = pd.read_csv(answer["out"]), rows[rows["position"] < 3]
    assert list(saved) == list(rows) and answer["rows"] == len(expected)
    assert saved["value"].tolist() == pytest.approx(expected["value"].tolist(), nan_ok=True)
