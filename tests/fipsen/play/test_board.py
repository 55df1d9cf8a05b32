import pytest

from kiebitz.fipsen.play.board import prospects

COURTS, NO_COURTS = "AS KS 9S AH 7C", "AS TS 9S AH 7C"


def test_only_my_own_cards_rule_out_a_kieker():
    assert "kieker" not in prospects(COURTS, 1)["options"]
    assert "kieker" in prospects(COURTS, 2)["options"]


@pytest.mark.parametrize(
    ("hand", "auction", "contracts"),
    [
        (COURTS, "2, 4", {"4": 2, "4 ruten": 2, "5": 2, "5 ruten": 2}),
        (COURTS, "pass", {}),
        (COURTS, "3 hand, pass, pass, pass", {}),
        (NO_COURTS, "kieker, pass, pass, pass", {"kieker": 5, "kieker ruten": 5}),
    ],
)
def test_the_calls_narrow_the_contracts_with_the_skat(hand, auction, contracts):
    assert {row["contract"]: row["draws"] for row in prospects(hand, 1, auction)["contracts"]} == contracts
