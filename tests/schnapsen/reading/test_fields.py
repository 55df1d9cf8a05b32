import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiebitz import ImpossiblePosition, InvalidText, schnapsen
from kiebitz.cards import NOTATIONS, translate
from kiebitz.schnapsen import Deal, Position, Rules
from kiebitz.schnapsen.reading.fields import read_facts
from tests.schnapsen import naive

LATE = {
    "hand": "AS TH QC AD KD",
    "trump": "JD",
    "unseen": "JH AC TC KC TD QD",
    "points": 41,
    "opp_points": 38,
}
EARLY = {"hand": "AS TH QC AD KD", "trump": "JD"}


def test_played_cards_say_the_same_as_unseen_ones():
    fields = EARLY | {"played": "TS KS QS JS AH KH QH JC", "points": 41, "opp_points": 38}
    assert Position.parse(**fields) == Position.parse(**LATE)


def test_tricks_and_marriages_add_themselves_up():
    position = Position.parse(**EARLY, won="AH KH", lost="QS JS", opp_marriages="S", opp_exchanged="TD")
    assert (position.points, position.opp_points, position.known) == (15, 25, ("KS", "TD"))


def test_a_missing_count_at_closing_is_assumed_and_said():
    fields = {
        "hand": "TS QH TC AD",
        "trump": "JH",
        "unseen": "TH KH AC TD QD",
        "points": 35,
        "opp_points": 31,
    }
    position = Position.parse(**fields, closed_by="opp")
    assert position.notes == ("points_at_close was not given, so the current count, 35, is used.",)
    assert position.notes[0] in schnapsen.analyze(position).notes


def test_switches_change_a_preset():
    rules = Position.parse(**EARLY, rules="Sharp", late_close="yes").rules
    assert (rules.late_close, rules.late_exchange, str(rules)) == (True, False, "sharp, late-close yes")
    assert Rules.parse(**rules.to_dict()) == rules


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"hand": "AS AS QC AD KD"}, ImpossiblePosition, "AS is there twice"),
        ({"hand": "AS TH QC AD JD"}, ImpossiblePosition, "JD cannot be in both hand and trump"),
        ({"hand": "AS TH QC AD"}, ImpossiblePosition, "the hand has 4 cards"),
        ({"hand": "AS TH QC AD 9D"}, InvalidText, "'9D' is not in this game's pack"),
        ({"hand": ""}, InvalidText, "hand is missing"),
        ({"unseen": "JH AC TC KC TD"}, ImpossiblePosition, "5 cards unseen"),
        ({"trump": "D"}, ImpossiblePosition, "bare suit"),
        ({"points": 66}, ImpossiblePosition, "already won"),
        ({"points": 42}, ImpossiblePosition, "42 and 38 points cannot be right"),
        ({"points": 0, "opp_points": 59}, ImpossiblePosition, "must have won the last trick"),
        ({"points": "many"}, InvalidText, "'many' is not a whole number"),
        ({"pending": 20}, ImpossiblePosition, "counts at once"),
        ({"known": "KS"}, ImpossiblePosition, "may name only cards in unseen"),
        ({"known": "JH", "not_held": "JH"}, ImpossiblePosition, "and also not to"),
        ({"not_held": "JH AC"}, ImpossiblePosition, "the stock hides 1 card"),
        ({"opp_marriages": "C"}, ImpossiblePosition, "cannot have announced the marriage in clubs"),
        ({"opp_exchanged": "AC"}, ImpossiblePosition, "one of the diamonds"),
        ({"closed_by": "opp"}, ImpossiblePosition, "only the leader can close"),
        ({"points_at_close": 20}, ImpossiblePosition, "who closed"),
        ({"game_points": 3}, ImpossiblePosition, "opp_game_points is missing"),
        ({"rules": "sixty-six"}, InvalidText, "standard, closer-points, sharp, vu"),
        ({"opp_point": 3}, InvalidText, "did you mean 'opp_points'"),
    ],
)
def test_impossible_positions_name_their_cause(change, error, message):
    with pytest.raises(error, match=message):
        Position.parse(**LATE | change)


@pytest.mark.parametrize("rules", naive.RULE_SETS[:-1])
@pytest.mark.parametrize("open_cards", [False, True])
def test_generated_positions_are_legal(rules, open_cards):
    for position in schnapsen.positions(200, rules=rules, open_cards=open_cards):
        assert Position.parse(**position.to_dict()).view() == position.view()
        assert (position.opp_hand is not None) == open_cards


@pytest.mark.parametrize("trick", range(1, 11))
def test_generated_positions_keep_to_their_trick_and_seed(trick):
    few, more, others = (
        list(schnapsen.positions(n, trick=trick, seed=s)) for n, s in ((5, 1), (120, 1), (5, 2))
    )
    assert few == more[:5] != others
    assert {position.trick_number for position in more} == {trick}


@pytest.mark.parametrize(
    "words",
    [
        {"hand": "♠ A ♥ T ♣ Q ♦ AK", "trump": "♦J", "unseen": "♠ — ♥ J ♣ ATK ♦ TQ"},
        {"hand": "Pik Ass, Herz 10er, Eichel Ober, Atout Sau und König", "trump": "Atout Karo B"},
        {"hand": "zöld ász, piros tízes, makk felső, adu ász, adu király", "trump": "tök alsó"},
    ],
)
def test_a_position_in_the_words_of_the_table(words):
    assert Position.parse(**LATE | words) == Position.parse(**LATE)


def test_marriages_and_hints_may_speak_of_trumps():
    def read(name, text):
        return read_facts({name: text, "hand": "AS", "trump": "D"})[name]

    assert read("marriages", "40er und 20er in Herz") == read("marriages", "Atout, Herz") == ("D", "H")
    assert read("hints", "Atout: 3, Atout Bube: 0.2") == read("hints", "D: 3, JD: 0.2")
    for text in ("20er", "40er Herz", "20er Karo"):
        with pytest.raises(InvalidText, match="suit of each twenty"):
            read("marriages", text)


def test_errors_name_cards_as_the_user_did():
    with pytest.raises(ImpossiblePosition, match="^Pik Ass cannot be in both hand and led") as caught:
        Position.parse(**LATE | {"hand": "Pik Ass, TH QC AD KD", "led": "Grün Sau"})
    assert (caught.value.code, caught.value.facts) == ("card_twice", {"cards": ["AS"]})


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(0, 12), st.sampled_from(NOTATIONS))
def test_a_position_printed_in_any_notation_is_read_back(seed, moves, notation):
    rng, deal = random.Random(seed), Deal.shuffled(seed)
    for _ in range(moves):
        after = deal.play(rng.choice(deal.legal_moves()))
        deal = deal if after.outcome else after
    fields = deal.view().to_dict()
    printed = {name: translate(text, notation) for name, text in fields.items() if isinstance(text, str)}
    assert Position.parse(**fields | printed) == Position.parse(**fields)
