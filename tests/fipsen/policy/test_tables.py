from itertools import permutations

import numpy as np
import pytest

from kiebitz import fipsen
from kiebitz.fipsen import build_tables
from kiebitz.fipsen.game.codes import COURTS
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS
from kiebitz.fipsen.game.pack import cards_of, mask_of
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.selfplay import shuffle_packs

HANDS = shuffle_packs(6, 11)[:, 0].tolist() + [mask_of(["AS", "TS", "9S", "AH", "7C"])]


def chances(hand, trump):
    table = tables.trick_table()
    return table.chances[table.classes[tables.hand_numbers(hand), trump]]


def test_every_hand_has_a_row():
    table = tables.trick_table()
    assert len(np.unique(tables.all_hands())) == 53_130
    assert len(table.chances) == table.classes.max() + 1 == 36_470
    assert (np.diff(table.chances, axis=2) <= 0).all()
    barred = tables.score_table()[tables.score_rows(tables.all_hands()), 0, -1] == tables.BARRED
    assert (barred == (tables.all_hands() & COURTS != 0)).all()


def test_swapping_suits_changes_nothing():
    hand = "AS KS 9H 8C 7D"
    for suits in permutations("SHC"):
        swapped = mask_of(hand.translate(str.maketrans("SHC", "".join(suits))).split())
        assert (chances(swapped, "SHC".index(suits[0])) == chances(mask_of(hand.split()), 0)).all()
        assert (chances(swapped, 3) == chances(mask_of(hand.split()), 3)).all()


@pytest.mark.parametrize("hand", HANDS)
def test_trick_table_matches_a_fresh_count(hand):
    for trump in range(4):
        fresh = build_tables.trick_counts(hand, trump) / build_tables.TRICK_WORLDS
        assert chances(hand, trump)[:, 2:] == pytest.approx(fresh, abs=0.05)


@pytest.mark.parametrize("hand", HANDS)
def test_score_table_matches_odds(hand):
    seat = hand % 4 + 1
    worth = policy.hand_worth(cards_of(hand), seat, fipsen.Rules())
    rows = fipsen.odds(cards_of(hand), seat, method="determinization", samples=3000).contracts
    fresh = {row.contract: row.score for row in reversed(rows)}
    for contract, score in zip(USUAL_CONTRACTS, worth, strict=True):
        assert score == pytest.approx(fresh.get(str(contract), tables.BARRED), abs=0.25 * contract.value)


def test_the_build_resumes_from_its_work_folder(tmp_path, monkeypatch):
    few = {trump: (tables.classify(trump)[0][-3:], tables.classify(trump)[1] % 3) for trump in range(4)}
    monkeypatch.setattr(tables, "classify", few.get)
    build_tables.build(tmp_path / "work", tmp_path)
    first = np.load(tmp_path / tables.SCORES_FILE)["scores"]
    monkeypatch.setattr(build_tables, "_packs", None)  # a second run must not sample again
    build_tables.build(tmp_path / "work", tmp_path)
    assert first.shape == (3, 4, 18)
    assert (np.load(tmp_path / tables.SCORES_FILE)["scores"] == first).all()
