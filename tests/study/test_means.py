"""Intervals that allow for shared deals, comparisons without selection bias, and verdicts from figures."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from kiebitz import KiebitzError, study
from kiebitz.estimate import Estimate
from kiebitz.study.findings import either, judge, shown
from kiebitz.study.tally import Tally, bands, cases


def test_one_row_a_deal_gives_students_interval():
    values = np.random.default_rng(0).normal(size=12)
    found = study.mean(pd.DataFrame({"deal": range(12), "x": values}), "x").iloc[0]
    assert found.tolist() == pytest.approx(
        [values.mean(), stats.t.ppf(0.975, 11) * stats.sem(values), 12, 12], rel=0.01
    )


@pytest.mark.parametrize("column", ["number", "flag"])
def test_copies_of_a_row_add_no_certainty(column):
    rows = pd.DataFrame({"deal": range(200), "number": np.random.default_rng(1).normal(size=200)})
    rows["flag"] = rows["number"] > 0.5
    once, copied = study.mean(rows, column).iloc[0], study.mean(pd.concat([rows] * 5), column).iloc[0]
    assert copied.tolist()[:4] == pytest.approx([once["mean"], once["ci95"], 1000, 200])


def test_intervals_cover_the_truth_when_rows_share_deals():
    random = np.random.default_rng(2)
    deal = np.repeat(np.arange(60_000), random.integers(1, 8, 60_000))
    values = random.normal(size=60_000)[deal] + random.normal(size=len(deal))
    rows = pd.DataFrame(
        {"deal": deal, "trial": deal // 60, "x": values, "weight": random.uniform(1, 4, len(deal))}
    )
    found = study.mean(rows, "x", by="trial")
    assert 0.925 < (found["mean"].abs() < found["ci95"]).mean() < 0.97


def test_a_share_of_none_is_not_certain_and_missing_values_do_not_count():
    rows = pd.DataFrame({"deal": range(50), "won": pd.array([False] * 40 + [None] * 10, "boolean")})
    found = study.mean(rows, "won").iloc[0]
    assert found.tolist()[:4] == pytest.approx(
        [0, stats.binomtest(0, 40).proportion_ci(method="wilson").high, 40, 40]
    )


def test_batches_add_up_to_the_whole():
    random = np.random.default_rng(3)
    rows = pd.DataFrame(
        {"deal": np.arange(600) // 3, "x": random.normal(size=600), "kind": random.integers(0, 2, 600)}
    )
    tally = Tally(span=0)
    for batch in (rows[:90], rows[90:90], rows[90:]):
        tally.add("t", batch, {"x": batch["x"]}, {"kind": cases(batch["kind"], ["a", "b"])}, overall=False)
    whole = study.mean(rows, "x", by="kind")
    assert tally.summary().frame[list(whole)].to_numpy() == pytest.approx(whole.to_numpy())


def test_a_habit_with_more_moves_to_choose_from_gains_nothing_by_noise():
    random = np.random.default_rng(4)
    moves = pd.DataFrame({"deal": np.arange(10_000) // 5, "decision": 1, "move": list("abcde") * 2000})
    moves = moves.assign(pick=random.normal(size=10_000), value=random.normal(size=10_000))
    fair = study.mean(study.compare(moves, moves["move"] != "e"), "gain").iloc[0]
    unfair = study.mean(study.compare(moves.assign(pick=moves["value"]), moves["move"] != "e"), "gain").iloc[
        0
    ]
    assert abs(fair["mean"]) < fair["ci95"] < 0.1 and unfair["mean"] > 0.9


def test_compare_needs_both_kinds_of_move():
    moves = pd.DataFrame(
        {
            "deal": [0, 0, 0, 1],
            "decision": 1,
            "move": ["JH", "AH", "TH", "JH"],
            "pick": [0, 1, 2, 0],
            "value": [1, 3, 0.5, 0],
        }
    )
    pairs = study.compare(moves, (moves["move"] == "JH")[::-1])
    assert pairs[["deal", "move", "alternative", "gain"]].to_numpy().tolist() == [[0, "JH", "TH", 0.5]]
    assert study.compare(moves, moves["move"] == "JH", moves["move"] == "AH")["gain"].tolist() == [-2]
    for habit in (moves["move"], [True], (moves["move"] == "JH")[:2]):
        with pytest.raises(KiebitzError, match="habit: give yes or no for each of the 4 moves"):
            study.compare(moves, habit)
    with pytest.raises(KiebitzError, match="no column 'gain'"):
        study.mean(moves, "gain")
    with pytest.raises(KiebitzError, match="'move' holds neither numbers"):
        study.mean(moves, "move")


@pytest.mark.parametrize(
    ("effects", "size", "verdict", "sentence"),
    [
        ((1, 1, 1), 900, "holds", "Holds."),
        ((-1, -1, 0), 900, "fails", "Fails."),
        ((2, 2, -1), 900, "holds except when", "Holds, except when the count is 20 or more."),
        ((-4, 1, 1), 900, "holds only when", "Holds only when the count is 10 or more."),
        ((-5, -5, 1), 60, "fails", "Fails. Some possible exceptions are too rare here to judge."),
        ((0, 0, 0), 900, "unclear", "Unclear: any effect is too small to see."),
        ((9, 9, 9), 29, "unclear", "This study has too few cases to tell."),
    ],
)
def test_the_verdict_follows_the_figures(effects, size, verdict, sentence):
    rows, tally = pd.DataFrame({"deal": range(size)}), Tally(span=0)
    gain = np.array(effects)[rows["deal"] % 3] + np.random.default_rng(5).normal(size=size)
    tally.add("t", rows, {"gain": gain}, {"the count is": bands(rows["deal"] % 3 * 10, [10, 20])})
    assert judge(tally.summary(), "t") == (verdict, sentence)


def test_figures_in_words():
    assert shown(Estimate(-0.1234, 0.031, 9)) == "−0.12 ± 0.03"
    assert shown(Estimate(0.000226, 0.00007, 9), "%") == "0.023% (0.015–0.030%)"
    assert shown(Estimate(151.2, 18.3, 9), "") == "151 ± 18"
    assert either(["20 to 32", "45 to 54", "55 or more"]) == "20 to 32 or 45 or more"


def test_a_share_has_bounds_within_0_and_1():
    rows, tally = pd.DataFrame({"deal": range(20), "won": np.arange(20) < 18}), Tally(span=0)
    assert study.mean(rows, "won").iloc[0][["low", "high"]].tolist() == pytest.approx(
        [0.699, 0.972], abs=0.001
    )
    tally.add("t", rows, {"won": rows["won"]})
    assert shown(tally.summary().figure("t", "won"), "%") == "90% (69–98%)"
    assert shown(Estimate(0.9, 0.2, 20), "%") == "90% (70–100%)"
