import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiebitz import ImpossiblePosition, InvalidText, LimitExceeded
from kiebitz.cards import (
    MAX_TEXT,
    NOTATIONS,
    card_name,
    parse_card,
    parse_cards,
    parse_suit,
    parse_suits,
    translate,
)
from kiebitz.reading.fields import parse_int
from kiebitz.schnapsen.game.pack import PACK

EVERY_CARD = [rank + suit for rank in "789TJQKA" for suit in "SHCD"]


@pytest.mark.parametrize(
    "text",
    [
        *("AS TH QC", "as th qc", "AS,TH,QC", "ASTHQC", "as10hqc", "SA H10 CQ", "A♠ 10♥ Q♣", "♠A ♡10 ♧Q"),
        *(
            "A♠️ 10❤️ Q♣️",
            " AS ;\tTH ,\u00a0QC\n",
            "\ufeffAS\u200b TH QC",
            "ＡＳ ＴＨ ＱＣ",
            ["AS", "10h", "qc"],
        ),
    ],
)
@pytest.mark.parametrize("notation", NOTATIONS)
def test_codes_are_read_in_every_spelling_and_notation(text, notation):
    assert parse_cards(text, notation) == ("AS", "TH", "QC")


@pytest.mark.parametrize(
    ("notation", "text", "cards"),
    [
        ("german", "Herz Ass, Karo Zehner, Pik König, Treff Dame, Kreuz Bube", "AH TD KS QC JC"),
        ("german", "HERZ-KOENIG pikkonig " + unicodedata.normalize("NFD", "Karo König"), "KH KS KD"),
        ("doppeldeutsch", "Rot Sau, Herz 10er, Schelle Daus, Eichel Zehner", "AH TH AD TC"),
        ("doppeldeutsch", "Grün König Laub Ober Blatt Unter gruen sau", "KS QS JS AS"),
    ],
)
def test_names(notation, text, cards):
    assert parse_cards(text, notation) == tuple(cards.split())


@given(
    st.lists(st.sampled_from(EVERY_CARD), unique=True),
    st.sampled_from(NOTATIONS),
    st.sampled_from([" ", ", ", ""]),
)
def test_what_is_printed_is_read_back(cards, notation, gap):
    gap = gap or " " * (notation != "standard")
    assert parse_cards(gap.join(card_name(card, notation) for card in cards), notation) == tuple(cards)


@pytest.mark.parametrize(
    ("text", "notation", "error", "message"),
    [
        ("Herz Ass", "standard", InvalidText, "use --notation german"),
        ("Eichel Ober", "german", InvalidText, "use --notation doppeldeutsch"),
        ("AS 1H", "standard", InvalidText, "'1H' is not a card"),
        ("AS 9S", "standard", InvalidText, "'9S' is not in this game's pack"),
        ("AS sa", "standard", ImpossiblePosition, "AS is there twice"),
        ("AS" + " " * MAX_TEXT + "KS", "standard", LimitExceeded, "longer than 2,000"),
        ("AS", "french", InvalidText, "not one of"),
    ],
)
def test_faults_are_named(text, notation, error, message):
    with pytest.raises(error, match=message):
        parse_cards(text, notation, PACK)


@pytest.mark.parametrize("blank", ["", "  ", None, float("nan"), [], "-", "None"])
def test_an_empty_list_means_no_cards(blank):
    assert parse_cards(blank) == ()
    with pytest.raises(InvalidText, match="should be one card"):
        parse_card(blank)


def test_suits():
    assert [parse_suit(text) for text in ("h", "♠", "Clubs", "diamond")] == list("HSCD")
    assert parse_suits("hs") == parse_suits("Herz, Laub", "doppeldeutsch") == ("H", "S")
    with pytest.raises(InvalidText, match="--notation german"):
        parse_suit("Pik")


def test_a_sentence_is_translated():
    assert translate("Lead KH in clubs. ASK.", "doppeldeutsch") == "Lead Herz-König in Eichel. ASK."


def test_whole_numbers_as_spreadsheets_write_them():
    assert {
        parse_int(value, 0, 65) for value in (41, 41.0, "41", " 41.0", "41,00", "4.1E+01", "+41", "４１")
    } == {41}
    for value in ("41.5", "4.15E+01", "1,000", "4 1", True, 66, "", 10**5000):
        with pytest.raises(InvalidText, match="not a whole number from 0 to 65"):
            parse_int(value, 0, 65)
