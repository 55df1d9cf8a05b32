import pytest

from kiebitz.errors import ImpossiblePosition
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


@pytest.mark.parametrize(
    ("hand", "auction", "phase"),
    [
        (COURTS, "2, 3", "auction"),
        (COURTS, "2, pass, pass, pass", "declaring"),
        (COURTS, "pass, 2, pass, pass", "defending"),
        (COURTS, "pass, pass, pass, pass", "passed_out"),
        ("7S 7H 7C 7D AS", "", "fips"),
    ],
)
def test_only_a_running_auction_asks_for_a_call(hand, auction, phase):
    board = prospects(hand, 1, auction)
    assert (board["phase"], bool(board["options"]), bool(board["turn"])) == (phase, *[phase == "auction"] * 2)


def test_the_skat_is_read_in_any_spelling_and_checked_against_the_hand():
    assert prospects(COURTS, 1, skat="js 10s")["skat"] == "JS TS"
    with pytest.raises(ImpossiblePosition, match="skat: AS cannot be in two places"):
        prospects(COURTS, 1, skat="AS JS")
