"""Leaks and ratings: planted habits are found, players are ranked, and the intervals are honest."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from kiebitz import KiebitzError, fipsen, schnapsen
from kiebitz.fipsen.records.leaks import CATALOGUE as FIPSEN
from kiebitz.fipsen.roster import make_player
from kiebitz.records.rating import rate
from kiebitz.schnapsen.engine.encoding import decode_move
from kiebitz.schnapsen.records.leaks import CATALOGUE as SCHNAPSEN
from kiebitz.schnapsen.values.blind import opinion

QUICK = {"samples": 256, "threads": 1}


class NeverCloses:
    def choose(self, view, rng):
        if not view.stock_is_open:
            return schnapsen.make_player("network").choose(view, rng)
        codes, scores, _ = opinion(view)
        ranked = (decode_move(int(code), view.trump) for code in codes[np.argsort(-scores)])
        return next(move for move in ranked if not move.close)


class Overbids:
    def choose(self, view, rng):
        action = make_player("network").choose(view, rng)
        if view.phase == "auction" and action[0] in "234":
            return str(
                replace(bid := fipsen.Contract.parse(action), number=bid.number + 1, durch=bid.number == 4)
            )
        return action


def records_of(game, player, other, deals):
    for number in range(deals):
        deal, rng = game.Deal.shuffled(number), random.Random(number)
        seat = number % 2 if game is schnapsen else number % 4 + 1
        while deal.mover is not None:
            deal = deal.apply((player if deal.mover == seat else other).choose(deal.view(deal.mover), rng))
        yield game.Record.from_deal(deal, seat)


@pytest.mark.slow
def test_a_player_who_never_closes_has_that_as_the_first_leak():
    found = schnapsen.leaks(
        records_of(schnapsen, NeverCloses(), schnapsen.make_player("network"), 16), **QUICK
    )
    first = found.leaks[0]
    assert first.kind == "missed close" and "close" in first.examples[0]["best"]
    assert sum(leak.loss_per_deal for leak in found.leaks) == pytest.approx(
        found.rating.loss_per_deal, abs=1e-4
    )
    assert found.to_frame()["loss_per_deal"].is_monotonic_decreasing


@pytest.mark.slow
def test_a_player_who_overbids_by_one_has_that_as_the_first_leak():
    found = fipsen.leaks(records_of(fipsen, Overbids(), make_player("network"), 12), **QUICK)
    assert found.leaks[0].kind == "overbidding" and found.leaks[0].examples[0]["phase"] == "auction"


@pytest.mark.slow
def test_ratings_put_players_in_their_order():
    """`expert` and `master` are too close for so few deals; docs/measurements.md has them."""
    other = schnapsen.make_player("network")
    random_, heuristic, expert = (
        schnapsen.leaks(records_of(schnapsen, schnapsen.make_player(name), other, 8), **QUICK).rating
        for name in ("random", "heuristic", "expert")
    )
    assert random_.loss_per_deal > heuristic.loss_per_deal > expert.loss_per_deal
    assert random_.level == "novice"


def test_a_player_is_found_by_side_or_by_name(tmp_path):
    [record] = records_of(schnapsen, NeverCloses(), schnapsen.make_player("random"), 1)
    replace(record, opp_name="Dice").save(tmp_path / "one.txt")
    fipsen.Record.from_deal(fipsen.Deal.shuffled(1)).save(tmp_path / "other game.txt")
    by_name, by_side = (schnapsen.leaks(tmp_path, player=player, **QUICK) for player in ("dice", "opp"))
    assert by_name == by_side and by_name.rating.ci95 is None
    assert by_name.rating.loss_per_deal == schnapsen.review(record, **QUICK).players["opp"]["loss"]
    with pytest.raises(KiebitzError, match="no record has a player 'Bob'; they have 'me', 'opp', 'Dice'"):
        schnapsen.leaks(tmp_path, player="Bob")
    with pytest.raises(KiebitzError, match="needs records of Fipsen"):
        fipsen.leaks(record)


def test_the_interval_covers_the_true_loss_of_skewed_deals():
    losses = np.random.default_rng(0).gamma(0.8, 0.5, (400, 100))
    ratings = [rate(row.tolist(), SCHNAPSEN.levels) for row in losses]
    assert 0.9 < np.mean([abs(rating.loss_per_deal - 0.4) < rating.ci95 for rating in ratings]) < 0.98


def test_the_trend_shows_progress_and_few_deals_prove_no_level():
    rating = rate([1.0, 1.2] * 10 + [0.2, 0.4] * 10, SCHNAPSEN.levels)
    assert [(period["last"], period["loss_per_deal"]) for period in rating.trend] == [
        (10, 1.1),
        (20, 1.1),
        (30, 0.3),
        (40, 0.3),
    ]
    assert rating.change == -0.8 and 0 < rating.change_ci95 < 0.1
    lucky = rate([0.0, 0.0, 0.0], SCHNAPSEN.levels)
    assert lucky.level == lucky.level_high != lucky.level_low and lucky.trend == ()


@pytest.mark.parametrize("catalogue", [SCHNAPSEN, FIPSEN], ids=lambda catalogue: catalogue.game)
def test_the_manual_names_every_kind_and_gives_every_level(catalogue):
    pages = (Path(__file__).parents[2] / "docs" / name for name in ("games.md", "measurements.md"))
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    assert all(f"`{kind}`" in manual for kind in catalogue.kinds)
    assert list(catalogue.levels.values()) == sorted(catalogue.levels.values(), reverse=True)
    rows = [line for line in manual.splitlines() if line.startswith(f"| {catalogue.game.title()} | `")]
    for level, loss in catalogue.levels.items():
        assert any(f"| `{level}` |" in row and f"| {loss:g} ±" in row for row in rows), level
