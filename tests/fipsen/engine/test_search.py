import json
from pathlib import Path

import pytest

from kiebitz import IllegalMove, ImpossiblePosition, InvalidText, fipsen
from kiebitz.fipsen import bench
from kiebitz.fipsen.advice.solve import OpenDeal
from tests.fipsen import naive

DEALS = [json.loads(line) for line in Path(__file__).with_name("deals.jsonl").read_text().splitlines()]
HANDS = "AS KS 9S AH 7C / QS 8S KH 9H AC / JS QH 7H KC 9C / TS JH QC 8C 7D"


def tricks_of(rows):
    return [OpenDeal.parse(row["hands"], row["trump"], row["seat"]).tricks() for row in rows]


def test_sample_of_reference_deals():
    assert tricks_of(DEALS) == [row["expect"] for row in DEALS]


def test_all_reference_deals(shared_cases):
    rows = shared_cases("fipsen_deals")
    assert tricks_of(rows) == [row["expect"] for row in rows]


def test_node_count_is_pinned():
    """More nodes mean a slower search. Lower the figure when the search improves."""
    result = bench.run(DEALS)
    assert (result["deals"], result["checksum"]) == (200, sum(row["expect"] for row in DEALS))
    assert result["nodes"] == 56_341


def test_drawn_deals_are_seeded_and_solvable():
    rows = bench.draw(50, 1)
    assert rows == bench.draw(50, 1) != bench.draw(50, 2)
    assert bench.run(rows)["checksum"] == sum(tricks_of(rows))


@pytest.mark.parametrize("first_lead", ["forehand", "declarer"])
@pytest.mark.parametrize(
    ("played", "positions"), [(0, 2), (2, 3), *((n, 20) for n in range(5, 21)), (8, 150)]
)
def test_naive_twin_agrees(first_lead, played, positions):
    for seed in range(positions):
        dealt, play, hands = naive.random_position(f"{played} {positions} {seed}", played, first_lead)
        deal = OpenDeal.parse(list(dealt.values()), play.trump, play.declarer, None, play.cards, first_lead)
        assert naive.makes(play, hands, deal.tricks())
        assert not naive.makes(play, hands, deal.tricks() + 1)


def test_every_card_of_the_line_keeps_the_value():
    for row in DEALS[:10]:
        solution = fipsen.solve(row["hands"], row["trump"], row["seat"])
        assert (solution.tricks, len(solution.line)) == (row["expect"], 20)
        for played in range(21):
            again = OpenDeal.parse(row["hands"], row["trump"], row["seat"], plays=solution.line[:played])
            assert again.tricks() == row["expect"]


def test_contract_and_plays():
    assert fipsen.solve(HANDS, "S", 1, contract=4).made
    assert not fipsen.solve(HANDS, "S", 1, contract="4 durch").made
    assert "made" not in fipsen.solve(HANDS, "S", 1).to_dict()
    whole = fipsen.solve(HANDS, "S", 1, plays="AS 8S")
    assert whole == fipsen.solve(HANDS.replace("AS ", "").replace("8S ", ""), "S", 1, plays="AS 8S")
    assert len(whole.line) == 18


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"hands": HANDS.replace("7D", "8D")}, InvalidText, "'8D' is not in this game's pack"),
        ({"hands": HANDS.replace("7D", "AS")}, ImpossiblePosition, "AS cannot be in two places"),
        ({"hands": HANDS.replace(" 7D", "")}, ImpossiblePosition, "seat 4 needs 5 cards"),
        ({"hands": "AS KS 9S AH 7C"}, InvalidText, "four hands"),
        ({"plays": "QS"}, IllegalMove, "it is seat 1's turn"),
        ({"plays": "AS KH"}, IllegalMove, "must follow suit"),
        ({"plays": "7S"}, ImpossiblePosition, "6 cards"),
        ({"contract": "3 ruten"}, ImpossiblePosition, "diamonds"),
        ({"trump": None}, InvalidText, "trump: none is given"),
    ],
)
def test_impossible_deals_are_refused(change, error, message):
    with pytest.raises(error, match=message):
        fipsen.solve(**{"hands": HANDS, "trump": "S", "seat": 1} | change)
