import unicodedata
from contextlib import suppress
from itertools import groupby, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiebitz import ImpossiblePosition, InvalidText, KiebitzError, LimitExceeded
from kiebitz.cards import (
    MAX_TEXT,
    NOTATIONS,
    as_typed,
    card_name,
    parse_card,
    parse_cards,
    parse_suit,
    parse_suits,
    scan,
    translate,
)
from kiebitz.fipsen.game.pack import CARDS
from kiebitz.reading import vocabulary
from kiebitz.reading.fields import parse_int
from kiebitz.reading.vocabulary import TRUMP, fold
from kiebitz.schnapsen.game.move import MOVE_WORDS, Move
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
    ("text", "cards"),
    [
        ("Herz Ass, Karo Zehner, Pik König, Treff Dame, Kreuz Bube", "AH TD KS QC JC"),
        ("HERZ-KOENIG pikkonig " + unicodedata.normalize("NFD", "Karo König"), "KH KS KD"),
        ("Rot Sau, Herz 10er, Schelle Daus, Eichel Zehner", "AH TH AD TC"),
        ("Grün König Laub Ober Blatt Unter gruen sau", "KS QS JS AS"),
        ("Karo Sau, Treff D, Karo B, Pik Ass und Herz Ober", "AD QC JD AS QH"),
        ("zöld ász, piros tízes, makk felső, tök alsó", "AS TH QC JD"),
        ("ZOLD ASZ piros X és tok also", "AS TH JD"),
        ("Atout Ass, Trumpf-König, adu felső, Atoutbube", "AD KD QD JD"),
        ("Herz As, König Karo", "AH KD"),
        ("As Herz, As Pik", "AH AS"),
        ("Herz König und Dame, AS", "KH QH AS"),
        ("ace of spades and ten of hearts", "AS TH"),
        *(
            (hand, "AS TH QC AD KD")
            for hand in (
                *("♠ A ♥ T ♣ Q ♦ AK", "♠A ♥10 ♣Q ♦A K", "♠A♥T♣Q♦AK", "♠: A; ♥: 10; ♣: D; ♦: A, K"),
                *(
                    "A♠ T♥ Q♣ AK♦",
                    "A ♠ 10 ♥ Q ♣ A K ♦",
                    "S A H T C Q D AK",
                    "SA HT CQ DAK",
                    "Pik A Herz 10 Treff D Karo A K",
                ),
                *("♠ A\n♥ T\n♣ Q\n♦ A-K", "['AS', 'TH', 'QC', 'AD', 'KD']", "AS/TH/QC/AD/KD"),
            )
        ),
        ("♠ — ♥ J ♣ ATK ♦ TQ", "JH AC TC KC TD QD"),
        ("♠ ♥ J ♣ A10K ♦ void", "JH AC TC KC"),
        ("♠ A K ♥ ♣ T ♦ Q", "AS KS TC QD"),
        ("♣ AKDB", "AC KC QC JC"),
        ("Treff KD", "KC QC"),
        ("♣K AD", "KC AD"),
    ],
)
def test_cards_are_read_without_a_notation_and_under_each(text, cards):
    for notation in (None, *NOTATIONS):
        assert parse_cards(text, notation, trump="D") == tuple(cards.split())


def spellings(words, *tables):
    """Each meaning with all of its spellings."""
    return [
        (meaning, word) for meaning, text in words.items() for word in text.split() if meaning != TRUMP
    ] + [(meaning, word.upper()) for table in tables for word, meaning in table.items()]


SUIT_SPELLINGS = spellings(vocabulary.SUIT_WORDS, vocabulary.SUIT_SIGNS)
RANK_SPELLINGS = spellings(vocabulary.RANK_WORDS, vocabulary.RANK_LETTERS, vocabulary.RANK_INITIALS)


def read_or_asked(text):
    try:
        return parse_cards(text)
    except InvalidText as error:
        assert error.code == "ambiguous_cards", text
        return None


def test_no_word_has_two_meanings():
    words = [*SUIT_SPELLINGS, *RANK_SPELLINGS, *spellings(MOVE_WORDS)]
    words += [(TRUMP, word) for word in vocabulary.SUIT_WORDS[TRUMP].split()]
    meanings = {}
    for meaning, word in words:
        assert meanings.setdefault(fold(word), meaning) == meaning, word
    for _, word in spellings(MOVE_WORDS):
        with pytest.raises(InvalidText):
            parse_cards(word)


def test_every_suit_goes_with_every_rank_in_either_order():
    asked = set()
    for (suit, suit_word), (rank, rank_word) in product(SUIT_SPELLINGS, RANK_SPELLINGS):
        for text in (f"{suit_word} {rank_word}", f"{suit_word}-{rank_word}", f"{rank_word} {suit_word}"):
            if (cards := read_or_asked(text)) is None:
                asked.add(frozenset(text.replace("-", " ").split()))
            else:
                assert cards == (rank + suit,), text
    assert asked == {frozenset((suit, "A")) for suit in ("zöld", "piros", "makk", "tök")}


@st.composite
def written_cards(draw):
    """Cards, and a text for them in which each suit or card is spelled in a way of its own."""
    cards = draw(st.lists(st.sampled_from(EVERY_CARD), unique=True, max_size=8))
    grouped, suit_first, pieces = draw(st.booleans()), draw(st.booleans()), []
    for suit, run in groupby(cards, lambda card: card[1]):
        run = list(run)
        for group in [run] if grouped else [[card] for card in run]:
            name = draw(st.sampled_from([word for meaning, word in SUIT_SPELLINGS if meaning == suit]))
            ranks = [
                draw(st.sampled_from([word for meaning, word in RANK_SPELLINGS if meaning == card[0]]))
                for card in group
            ]
            words = [name, *ranks] if suit_first else [*ranks, name]
            as_codes = not grouped and draw(st.booleans())
            pieces.append(group[0] if as_codes else " ".join(words))
    return tuple(cards), draw(st.sampled_from([" ", ", ", "\n", " und "])).join(pieces)


@settings(max_examples=400)
@given(written_cards())
def test_mixed_spellings_are_read_rightly_or_asked_about(written):
    cards, text = written
    if "As" in text.split() or "As," in text.split():  # the German ace, or the ace of spades
        with suppress(InvalidText):
            assert parse_cards(text) == cards
    else:
        assert read_or_asked(text) in (cards, None)


@given(
    st.lists(st.sampled_from(EVERY_CARD), unique=True),
    st.sampled_from(NOTATIONS),
    st.sampled_from([" ", ", ", ""]),
)
def test_what_is_printed_is_read_back(cards, notation, gap):
    gap = gap or " " * (notation != "standard")
    assert parse_cards(gap.join(card_name(card, notation) for card in cards)) == tuple(cards)


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("piros A", ["piros ász", "piros alsó"]),
        ("♣AKD", ["AC KC QC", "AC KD"]),
        ("Karo AD", ["AD QD", "AD"]),
        ("Herz König As", ["AH", "AS"]),
        ("♠A K Q♥", ["AS KS QH", "AS KH QH"]),
    ],
)
def test_two_readings_are_asked_about(text, choices):
    with pytest.raises(InvalidText, match="two ways") as caught:
        parse_cards(text)
    assert caught.value.facts["choices"] == choices


@pytest.mark.parametrize(
    ("text", "code", "word", "suggestion"),
    [
        ("Pik Zener", "not_a_card", "Zener", "Zehner"),
        ("Herz Ass, Trefff Dame", "not_a_card", "Trefff", "Treff"),
        ("piros-kirlay", "not_a_card", "kirlay", "király"),
        ("AS 1H", "not_a_card", "1H", None),
        ("AS so", "not_a_card", "so", None),
        ("DS", "not_a_card", "DS", None),
        ("AS K", "suit_missing", "K", None),
        ("Herz Ass, König Pik, Dame", "suit_missing", "Dame", None),
        ("Herz Ass Pik", "rank_missing", "Pik", None),
        ("♠ A K ♥ ♣ T", "rank_missing", "♥", None),
        ("Atout Ass", "trump_unknown", "Atout", None),
        ("AS Herz Acht", "not_in_pack", "Herz Acht", None),
        ("AS Pik Sau", "card_twice", "Pik Sau", None),
    ],
)
def test_the_right_word_is_blamed(text, code, word, suggestion):
    with pytest.raises(KiebitzError) as caught:
        parse_cards(text, pack=PACK)
    error = caught.value
    assert (error.code, error.facts["word"], error.facts.get("suggestion")) == (code, word, suggestion)
    assert word in str(error) and (suggestion or "") in str(error) and "--" not in str(error)


def test_a_nine_is_of_another_game_only_in_schnapsen():
    with pytest.raises(InvalidText, match="'9S' is not in this game's pack.*Sixty-Six"):
        parse_cards("AS 9S", pack=PACK)
    with pytest.raises(InvalidText, match="whose diamonds are 7$"):
        parse_cards("9D", pack=CARDS)


def test_limits_and_notations_are_checked():
    with pytest.raises(LimitExceeded, match="longer than 2,000"):
        parse_cards("AS" + " " * MAX_TEXT + "KS")
    with pytest.raises(InvalidText, match="not one of"):
        parse_cards("AS", "french")


def test_errors_name_cards_as_they_were_typed():
    with pytest.raises(ImpossiblePosition) as caught, as_typed(), as_typed():
        parse_cards("Pik AS, ♦ Q K, th")
        raise ImpossiblePosition("AS, KD, TH and JC are in two places")
    assert str(caught.value) == "Pik AS, ♦K, TH and JC are in two places"


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *(("zudrehen Pik Ass", "close AS"), ("Pik Ass zudrehen", "close AS"), ("closeAS", "close AS")),
        *(("closes AC??", "close AC"), ("closed, A ♣!", "close AC"), ("takar adu ász", "close AD")),
        *(("40er Karo König", "marry KD"), ("40er König", "marry KD"), ("Herz Dame 20er", "marry QH")),
        ("marriage with the king of hearts", "marry KH"),
        ("austauschen und zudrehen, Atout Ass", "exchange close AD"),
    ],
)
def test_moves(text, move):
    assert Move.parse(text, trump="D") == move


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("40er", "marry KD, or marry QD"),
        ("20er Karo König", "worth 40 in trumps"),
        ("40er Herz König", "worth 40 in trumps"),
        ("zudrehn AS", "did you mean 'zudrehen'"),
        *((text, "is not a move") for text in ("close", "close close AS", "AS KS", "")),
    ],
)
def test_faulty_moves(text, message):
    with pytest.raises(KiebitzError, match=message):
        Move.parse(text, trump="D")


def test_cards_among_other_words():
    words = {"me": "me i", "opp": "opp", "draw": "drew", "?": "?", **MOVE_WORDS}
    tokens = scan("• I closed A ♠?, opp ?, drew Herz D", words)
    assert [token.meaning for token in tokens] == ["me", "close", "AS", "opp", "?", "draw", "QH"]


@pytest.mark.parametrize("blank", ["", "  ", None, float("nan"), [], "-", "None"])
def test_an_empty_list_means_no_cards(blank):
    assert parse_cards(blank) == ()
    with pytest.raises(InvalidText, match="should be one card"):
        parse_card(blank)


def test_suits():
    assert [parse_suit(text) for text in ("h", "♠", "Clubs", "diamond")] == list("HSCD")
    assert (
        parse_suits("hs")
        == parse_suits("Herz und Laub")
        == parse_suits("piros, Atout", trump="S")
        == ("H", "S")
    )
    with pytest.raises(InvalidText, match="did you mean 'Karo'"):
        parse_suit("Karro")


def test_a_sentence_is_translated():
    assert translate("Lead KH in clubs. ASK.", "doppeldeutsch") == "Lead Herz-König in Eichel. ASK."


def test_whole_numbers_as_spreadsheets_write_them():
    assert {
        parse_int(value, 0, 65) for value in (41, 41.0, "41", " 41.0", "41,00", "4.1E+01", "+41", "４１")
    } == {41}
    for value in ("41.5", "4.15E+01", "1,000", "4 1", True, 66, "", 10**5000):
        with pytest.raises(InvalidText, match="not a whole number from 0 to 65"):
            parse_int(value, 0, 65)
