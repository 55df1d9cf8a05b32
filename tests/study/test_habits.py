"""The questions about trumping, tells and defence, on rows whose answers are known."""

import pandas as pd

from kiebitz.study.fipsen import defence
from kiebitz.study.schnapsen import habits, tells
from kiebitz.study.schnapsen.frames import Frames, prepare
from kiebitz.study.tally import Tally


def test_a_tell_counts_the_cards_that_are_left():
    rows = [
        (1, "TH AH KC QC JS", None, "TH"),
        (1, "TH JH KC QD AD", None, "TH"),
        (1, "TH JH KC QC AD", None, "marry KC"),
        (2, "JC QC AD KD TD", "AH", "JC"),
        (2, "JS QS AD KD TD", "AH", "JS"),
    ]
    decisions = pd.DataFrame(rows, columns=["decision", "hand", "led", "played_move"])
    tally = Tally(span=1)
    tells.measure(Frames(None, decisions.assign(deal=range(5), stock_open=True), None, None, None), tally)
    summary = tally.summary()
    for measure in ("suit ace", "marriage", "trump"):
        assert summary.figure("tells of leads", measure, "the first lead is", "a side ten")[::2] == (0.5, 2)
    held = summary.by_case("tells of replies", "trumps", "the reply")
    assert {case: own.mean for case, own in held.items()} == {
        "trumps an ace or ten": 1,
        "lets an ace or ten go": 0,
    }


def test_trumping_an_ace_or_ten_gains_more_than_trumping_a_jack(schnapsen):
    tally = Tally(span=1)
    habits.measure_trumping(
        prepare({name: schnapsen.table(name) for name in ("deals", "decisions", "moves")}), tally
    )
    gains = tally.summary().by_case("trumping", "gain", "the card led is a")
    assert max(gains[rank].mean for rank in ("ace", "ten") if rank in gains) > gains["jack"].mean


def test_a_defenders_card_is_placed_in_its_trick():
    """Seat 4 is last to play, and can trump. Seat 1 declares in the first deal, and seat 2 in the second."""
    deals = pd.DataFrame({"deal": [0, 1], "declarer": [1, 2], "trump": "S"})
    decisions = pd.DataFrame({"deal": [0, 1], "decision": 9, "seat": 4, "phase": "play"})
    decisions = decisions.assign(hand="7S AC 8C 9C 7D", plays_so_far="AH KH QH")
    moves = pd.DataFrame({"deal": [0, 0, 1, 1], "decision": 9, "move": ["7S", "8C"] * 2, "pick": 0.0})
    tally = Tally(span=6)
    defence.measure(
        {"deals": deals, "decisions": decisions, "moves": moves.assign(value=[2, 0, 0, 1])}, tally
    )
    gains = tally.summary().by_case("defence", "gain", "the defender")
    assert {case: own.mean for case, own in gains.items()} == {
        "trumps the declarer's card": 2,
        "overtakes a partner who beats the declarer": -1,
    }
