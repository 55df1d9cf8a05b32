from dataclasses import replace

import numpy as np
import pytest

from kiebitz import schnapsen
from kiebitz.compute.work import Budget
from kiebitz.schnapsen import Position, Rules
from kiebitz.schnapsen.rules import PRESETS
from kiebitz.schnapsen.values import match_equity as match

START = Position.parse(hand="AS TH QC AD KD", trump="JD")


def at(position, need, opp_need, dealer="me"):
    return replace(position, game_points=need, opp_game_points=opp_need, dealer=dealer)


@pytest.mark.parametrize("rules", PRESETS)
def test_the_shipped_table_is_consistent_and_matches_fresh_play(rules):
    table = match.shipped_tables()["rules"][rules]
    leading, following = (np.array(table["win"][lead]) for lead in ("leading", "following"))
    assert leading + following.T == pytest.approx(np.ones((7, 7)), abs=1e-4)
    assert (np.diff(leading, axis=0) < 0).all()
    assert (np.diff(leading, axis=1) > 0).all()
    fresh = match.build_tables(5000, Budget(seed=9))["rules"][rules]
    assert np.abs(leading - fresh["win"]["leading"]).max() < 2 * fresh["ci95"]


def test_the_first_lead_alternates():
    leader_always_wins_one = np.array([0, 0, 0, 0, 1.0, 0, 0])
    table = match.tables_from(leader_always_wins_one)["win"]
    assert (table["leading"][2][2], table["leading"][3][2], table["following"][2][3]) == (1, 0, 1)


def test_the_dealer_leads_the_next_deal():
    table = match.shipped_tables()["rules"]["standard"]["win"]
    assert match.stakes_of(at(START, 3, 2, "me")).match_win[3 + 1] == table["leading"][1][1]
    assert match.stakes_of(at(START, 3, 2, "opp")).match_win[3 + 1] == table["following"][1][1]
    assert match.stakes_of(at(START, 3, 2)).match_win[[0, 1, 6]].tolist() == [0, 0, 1]


def test_the_score_can_change_the_best_move():
    changed = 0
    for position in schnapsen.positions(60, trick=5):
        plain, last_point = schnapsen.analyze(position), schnapsen.analyze(at(position, 1, 1))
        chances = [entry.match_win for entry in last_point.moves]
        assert chances == sorted(chances, reverse=True)
        assert chances == pytest.approx([entry.win for entry in last_point.moves], abs=1e-5)
        changed += plain.best not in last_point.best_moves
    assert changed


def test_a_doubled_shutout_makes_the_first_point_precious():
    doubled = replace(START, rules=Rules(shutout_doubles=True))

    def worth_of_scoring(position):
        utility = match.stakes_of(position).utility
        return utility[3 + 1] - utility[3 - 1]

    assert worth_of_scoring(at(doubled, 7, 1)) > worth_of_scoring(at(START, 7, 1))
    assert worth_of_scoring(at(doubled, 6, 1)) == worth_of_scoring(at(START, 6, 1))
