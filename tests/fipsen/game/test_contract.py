from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiebitz import InvalidText, KiebitzError, fipsen
from kiebitz.fipsen import Contract, Rules
from kiebitz.fipsen.game.contract import ALL_CONTRACTS
from kiebitz.fipsen.game.pack import CARDS, courts_in, has_siebener_fips, parse_seat
from tests.fipsen.naive import contract_of


@pytest.mark.parametrize(
    ("contract", "need", "made", "failed"),
    [
        ("2", 2, 2, -4),
        ("2 ruten", 2, 4, -8),
        ("2 hand ruten", 2, 8, -16),
        ("2 hand ruten durch", 5, 16, -32),
        ("3 durch", 5, 6, -12),
        ("5", 5, 10, -20),
        ("5 hand", 5, 20, -40),
        ("5 ruten", 5, 20, -40),
        ("5 hand ruten", 5, 40, -80),
        ("kieker", 5, 10, -20),
        ("kieker ruten", 5, 20, -40),
    ],
)
def test_scores(contract, need, made, failed):
    for tricks in range(6):
        result = fipsen.score(contract, tricks)
        assert (result.score, result.made) == ((made, True) if tricks >= need else (failed, False))


def test_counts_of_special_hands():
    hands = list(combinations(CARDS, 5))
    assert (len(CARDS), len(hands)) == (25, 53_130)
    assert sum(not courts_in(hand) for hand in hands) == 4_368
    assert sum(map(has_siebener_fips, hands)) == 3


def ranks(text, ranking):
    return [Contract.parse(bid).rank(Rules(option_ranking=ranking)) for bid in text.split(",")]


@pytest.mark.parametrize(
    ("ranking", "ladder"),
    [
        ("equal", "2, 2 hand, 3, 3 hand ruten durch, 4, 4 ruten, kieker, 5"),
        ("count", "2, 2 hand, 2 ruten durch, 2 hand ruten durch, 3, 4 hand ruten durch, kieker, 5, 5 hand"),
        ("count", "kieker ruten, 5, 5 ruten, 5 hand ruten"),
    ],
)
def test_ladder(ranking, ladder):
    assert all(low < high for low, high in pairwise(ranks(ladder, ranking)))


def test_options_add_one_half_step_whatever_their_number():
    assert len(set(ranks("3 hand, 3 ruten, 3 durch, 3 hand ruten durch", "equal"))) == 1
    assert len(set(ranks("5, 5 hand, 5 hand ruten", "equal"))) == 1


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Ruten HAND 2", "2 hand ruten"),
        ("5 durch", "5"),
        ("ruten Kieker", "kieker ruten"),
        (3, "3"),
        (4.0, "4"),
    ],
)
def test_spellings(text, printed):
    assert str(Contract.parse(text)) == printed


@pytest.mark.parametrize(
    "text",
    ["", "1", "6", "23", "2.5", "-3", "2 3", "hand", "3 hand hand", "kieker hand", "4 kieker", "3 hnad"],
)
def test_no_contract(text):
    with pytest.raises(InvalidText):
        Contract.parse(text)


def test_round_trips():
    assert len(ALL_CONTRACTS) == 30
    for contract in ALL_CONTRACTS:
        assert Contract.parse(str(contract)) == contract == contract_of(contract.code)


@pytest.mark.slow
@given(st.text() | st.lists(st.sampled_from([*"1256., -", "hand", "Ruten", "durch", "kieker"])).map("".join))
def test_fuzzed_contracts_are_read_or_refused(text):
    try:
        contract = Contract.parse(text)
    except KiebitzError as error:
        assert "write" in str(error) or "Kieker" in str(error)
    else:
        assert contract in ALL_CONTRACTS


def test_seats():
    assert [parse_seat(seat) for seat in ("Forehand", "2", 3.0, "dealer", "seat 2")] == [1, 2, 3, 4, 2]
    for seat in (0, 5, "north", None, True):
        with pytest.raises(InvalidText, match="1 to 4"):
            parse_seat(seat)
