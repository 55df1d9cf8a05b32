from dataclasses import replace

import numpy as np
import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.compute.work import Budget
from kiebitz.schnapsen import Position, Rules
from kiebitz.schnapsen.values import match_equity as match

START = Position.parse(hand="AS TH QC AD KD", trump="JD")


def at(position, need, opp_need, dealer="me"):
    return replace(position, game_points=need, opp_game_points=opp_need, dealer=dealer)


@pytest.fixture(scope="module")
def fresh_tables():
    return match.build_tables(5000, Budget(seed=9))["rules"]


@pytest.mark.parametrize("rules", match.RULE_SETS)
def test_the_shipped_table_is_consistent_and_matches_fresh_play(rules, fresh_tables):
    table = match.shipped_tables()["rules"][rules]
    leading, following = (np.array(table["win"][lead]) for lead in ("leading", "following"))
    assert leading + following.T == pytest.approx(np.ones((12, 12)), abs=1e-4)
    assert (np.diff(leading, axis=0) < 0).all()
    assert (np.diff(leading, axis=1) > 0).all()
    fresh = fresh_tables[rules]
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


@pytest.mark.slow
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
    assert worth_of_scoring(at(doubled, 9, 1)) > worth_of_scoring(at(START, 9, 1))


def test_matches_go_up_to_twelve():
    fields = {"hand": "AS TH QC AD KD", "trump": "JD", "opp_game_points": 12}
    chances = match.stakes_of(Position.parse(**fields, game_points=12)).match_win
    assert 0.2 < chances[0] < chances[2] < 0.5 < chances[4] < chances[6] < 0.8
    assert schnapsen.Match(game_points=9).needs == (9, 9)
    with pytest.raises(KiebitzError, match="12"):
        Position.parse(**fields, game_points=13)


def test_counting_on_has_a_table_of_its_own_where_the_stock_can_be_closed():
    def chances(preset, **switches):
        return match.stakes_of(
            at(replace(START, rules=Rules.parse(preset, **switches)), 6, 3)
        ).match_win.tolist()

    assert chances("standard", count_after_close=True) != chances("standard", close_needs_trick=True)
    assert chances("vu", count_after_close=True) == chances("vu")
