import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiebitz import IllegalMove, InvalidText, KiebitzError, LimitExceeded
from kiebitz.fipsen import Auction, Rules

COUNT = Rules(option_ranking="count")


@pytest.mark.parametrize(
    ("calls", "turn", "holder", "bid"),
    [
        ("", 1, None, "None"),
        ("pass", 2, None, "None"),
        ("pass, 2", 3, 2, "2"),
        ("2, 2 ruten", 1, 2, "2 ruten"),
        ("2, 2 ruten, hold", 2, 1, "2 ruten"),
        ("2, 3, 4", 2, 1, "4"),
        ("2, 3, pass", 3, 2, "3"),
        ("2, 3, pass, 4", 2, 3, "4"),
        ("1:2, 2:3, 1:hold, 2:pass, 3:pass, dealer:4, forehand:pass", None, 4, "4"),
        ("pass, pass, pass, 2", None, 4, "2"),
        ("pass, pass, pass, pass", None, None, "None"),
        ("4 hand, kieker, hold, 5, hold, pass, pass, pass", None, 1, "5"),
    ],
)
def test_knockout(calls, turn, holder, bid):
    auction = Auction.parse(calls)
    assert (auction.turn, auction.holder, str(auction.bid)) == (turn, holder, bid)
    assert auction.declarer == (holder if turn is None else None)


@pytest.mark.parametrize(
    ("calls", "error", "message"),
    [
        ("hold", IllegalMove, "no bid to hold"),
        ("2, hold", IllegalMove, "only the earlier seat"),
        ("2, 2", IllegalMove, "does not outrank"),
        ("2 hand, 2 hand ruten", IllegalMove, "does not outrank"),
        ("2, 3, 3", IllegalMove, "may hold, raise or pass"),
        ("1:2, 3:3", IllegalMove, "call 2, '3:3': seat 3 calls out of turn"),
        ("2, pass, pass, pass, 3", IllegalMove, "the auction is over"),
        ("2 3", InvalidText, "commas between calls"),
        ("7:2", InvalidText, "not a seat"),
        ("2," * 2000, LimitExceeded, "longer than"),
    ],
)
def test_illegal_calls(calls, error, message):
    with pytest.raises(error, match=message):
        Auction.parse(calls)


def test_more_options_outrank_fewer_under_count():
    assert Auction.parse("2 hand, 2 hand ruten", COUNT).holder == 2


@pytest.mark.parametrize(
    ("calls", "rules", "contracts"),
    [
        ("2 hand ruten", Rules(), "2 hand ruten, 2 hand ruten durch"),
        ("2, 3 hand ruten, hold", COUNT, "3 hand ruten, 3 ruten durch, 3 hand durch, 3 hand ruten durch"),
        ("2, 5 hand, hold", Rules(), "5, 5 ruten, 5 hand, 5 hand ruten"),
        ("kieker", Rules(), "kieker, kieker ruten"),
    ],
)
def test_commitments(calls, rules, contracts):
    assert set(map(str, Auction.parse(calls, rules).commitments())) == set(contracts.split(", "))


def test_holding_options_commits_to_any_one():
    contracts = set(map(str, Auction.parse("2, 3 hand ruten, hold").commitments()))
    assert {"3 hand", "3 ruten", "3 durch"} <= contracts
    assert "3" not in contracts


def test_only_a_kieker_hand_bids_or_holds_kieker():
    plain, court = ("AS", "TS", "9S", "AH", "7C"), ("AS", "KS", "9S", "AH", "7C")
    auction = Auction.parse("2, kieker")
    assert "hold" in auction.legal_calls(plain)
    assert "hold" not in auction.legal_calls(court)
    assert "kieker" in map(str, Auction().legal_calls(plain))
    assert "kieker" not in map(str, Auction().legal_calls(court))


WORDS = ["pass", "pass", "hold", "2", "3 hand", "4", "kieker", "5 ruten", "1:2", "2:hold", ":", "", "x"]


@given(
    st.text() | st.lists(st.sampled_from(WORDS), max_size=8).map(", ".join), st.sampled_from([Rules(), COUNT])
)
def test_fuzzed_auctions_round_trip_or_are_refused(text, rules):
    try:
        auction = Auction.parse(text, rules)
    except KiebitzError as error:
        assert str(error).startswith("call ")
    else:
        assert Auction.parse(str(auction), rules) == auction
