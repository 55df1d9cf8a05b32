"""Every reader gives a result or a `KiebitzError`, whatever it is given. What it accepts, it reads back."""

import json
import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kiebitz import KiebitzError, LimitExceeded
from kiebitz.cards import NOTATIONS, parse_cards, parse_suits
from kiebitz.fipsen import Auction, Contract
from kiebitz.reading.files import decode
from kiebitz.reading.rows import parse_rows
from kiebitz.schnapsen import Deal, Move, Position, Record
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.reading.fields import FIELDS
from kiebitz.schnapsen.rough.completing import find_positions
from kiebitz.schnapsen.rough.remembered import TRICK_FIELDS, Remembered

ROOT = Path(__file__).parents[1]
FILES = [*ROOT.glob("data/records/*.txt"), *ROOT.glob("tests/schnapsen/records/*.txt")]
RECORDS = [path.read_text(encoding="utf-8") for path in sorted(FILES)]
TABLES = [
    'id,hand,trump,points\n1,"AS, TH",JD,4\n2,KS,H,\n',
    '{"hand": "AS", "points": 4}\n{"hand": ["KS"], "id": {"a": 1.5}}\n',
    '[{"hand": "AS"},\n {"trump": null}]',
]
POSITIONS = [
    {"hand": "AS TS KS AH QC", "trump": "JS"},
    {"hand": "AS TH QC AD KD", "trump": "JD", "unseen": "JH AC TC KC TD QD", "points": 41, "opp_points": 38},
    {"hand": "AS TH QC AD KD", "trump": "JD", "won": "KS QS", "lost": "AH JH", "led": "TC", "marriages": "S"},
    {"hand": "AS TH QC AD", "trump": "JD", "won": "KS QS", "closed_by": "me"},
    Deal.shuffled(1, game_points=(3, 2)).open_cards().to_dict(),
]
VOCABULARY = (
    "7D 9S 10h ♠ S H D Herz Ass Eichel Ober none - ? me opp exchange close marry draw yes no sharp vu "
    "♦ ♥ A K ATK ♦AK As B X — und Atout Pik König piros ász alsó zudrehen 40er 20er ?? ! closeclose ﬁ ǅ "
    "0 1 2 3 4 5 10 20 33 40 65 66 1-3 25-40 33+ <33 0.5 hand ruten durch kieker pass hold "
    "deal result stock trump dealer rules name seed İ ſ ß \u212a ² ٣ ½ ¨ … \x00 \x1b \ud800 \u2028 \ufeff"
)
WORDS = [*PACK, *VOCABULARY.split(" "), *' ,;:.#"{}[]\n\t']
PLAUSIBLE = "AS QS TH JH KC AD QD S H me opp 0 1 2 20 33 40 1-3 25-40 vu yes"


def fuzz(examples):
    """KIEBITZ_FUZZ=20 tries twenty times as much."""
    return settings(
        max_examples=examples * int(os.environ.get("KIEBITZ_FUZZ", "1")),
        suppress_health_check=list(HealthCheck),
    )


words = st.sampled_from(WORDS)
texts = st.one_of(
    words,
    st.builds(str.join, st.sampled_from(["", " ", ", "]), st.lists(words, max_size=6)),
    st.text(st.characters(codec=None), max_size=30),
)
scalars = st.one_of(texts, st.none(), st.booleans(), st.integers(-1, 70), st.floats(), st.just(10**400))
values = st.one_of(texts, scalars, st.lists(scalars, max_size=3), st.dictionaries(words, scalars, max_size=1))
notations = st.sampled_from(NOTATIONS)


@st.composite
def damaged(draw, samples):
    """A sample with a few pieces cut, replaced or repeated."""
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 2, 2, 3, 12, 40, 10**4]))
        text = text[:start] + draw(st.one_of(st.just(""), words, st.just(text[start:end] * 2))) + text[end:]
    return text


@st.composite
def positions(draw, names):
    fields = dict(draw(st.sampled_from(POSITIONS)))
    for name in draw(st.lists(st.sampled_from(sorted(fields)), max_size=2)):
        fields[name] = draw(st.one_of(st.none(), words))
    plausible = st.sampled_from(PLAUSIBLE.split())
    return fields | draw(st.dictionaries(st.sampled_from(names), st.one_of(plausible, values), max_size=2))


@fuzz(300)
@given(values, notations)
def test_cards_suits_and_moves(value, notation):
    for parse in (parse_cards, parse_suits, Move.parse):
        with suppress(KiebitzError):
            read = parse(value, notation)
            assert parse(read, "standard") == read
    with suppress(KiebitzError):
        assert Move.parse(value, trump="D").card in PACK


@fuzz(300)
@given(
    st.one_of(values, damaged(["2, 2 ruten, hold, pass, 3 hand, kieker", "1:2, 2:3, 1:hold", "4 hand ruten"]))
)
def test_contracts_and_auctions(value):
    for parse in (Contract.parse, Auction.parse):
        with suppress(KiebitzError):
            read = parse(value)
            assert parse(str(read)) == read


@fuzz(400)
@given(positions(FIELDS))
def test_complete_positions(fields):
    try:
        position = Position.parse(**fields)
    except KiebitzError:
        return
    assert Position.parse(**position.to_dict()).to_dict() == position.to_dict()
    assert position.legal_moves() and str(position)


@fuzz(150)
@given(positions([*FIELDS, *TRICK_FIELDS * 6]))
def test_rough_positions(fields):
    try:
        remembered = Remembered.parse(fields)
        found = find_positions(remembered, 3, 0)
    except KiebitzError:
        return
    assert Remembered.parse(json.loads(json.dumps(remembered.to_dict()))) == remembered and str(remembered)
    for position in [found] if isinstance(found, Position) else found.positions:
        assert set(position.hand) == set(remembered.facts["hand"]) and position.legal_moves()


@pytest.mark.slow
@fuzz(400)
@given(st.one_of(damaged(RECORDS), damaged(RECORDS), texts))
def test_records(text):
    try:
        record = Record.parse(text)
    except KiebitzError as error:
        assert str(error).startswith(("line ", "the record holds no deal"))
        return
    assert Record.parse(str(record).encode().decode()) == record
    for turn in record.turns():
        assert Position.parse(**turn.position.to_dict()).hand == turn.position.hand


@fuzz(300)
@given(st.one_of(damaged(TABLES), texts, st.binary()))
def test_files_of_rows(content):
    with suppress(KiebitzError):
        rows = parse_rows(content if isinstance(content, str) else decode(content), FIELDS)
        assert rows and all(row.fields.keys() <= set(FIELDS) for row in rows)


@pytest.mark.parametrize("unit", ["A", " ", "\n", "close ", "2,", "[", '"', "a b ", "a-", "1", "hand,"])
def test_long_repetitions_are_refused_without_a_hang(unit):
    text = unit * (90_000 // len(unit)) + "!"
    readers = (parse_cards, Move.parse, Contract.parse, Auction.parse, Record.parse)
    for read in (*readers, lambda text: Remembered.parse(POSITIONS[0] | {"points": text})):
        with pytest.raises(KiebitzError):
            read(text)
    with suppress(KiebitzError):
        assert all(row.error or row.fields for row in parse_rows(text, FIELDS))
    with pytest.raises(LimitExceeded):
        Record.parse(text * 2)


@pytest.mark.parametrize(
    "unit", ["A", "♠", "♠A", "AS", "♠ A ", "Herz", "Herz ", "close", "marry", "-", "?", "ß"]
)
def test_repetitions_within_the_limit_are_answered_without_a_hang(unit):
    for end in ("", "x", " ♥"):
        for read in (parse_cards, parse_suits, Move.parse):
            with suppress(KiebitzError):
                assert len(read(unit * (990 // len(unit)) + end)) <= 8


def test_values_too_big_to_print_are_refused():
    readers = [parse_cards, Move.parse, Contract.parse, Auction.parse]
    readers += [lambda value, name=name: Remembered.parse(POSITIONS[0] | {name: value}) for name in FIELDS]
    for read in readers:
        for value in (10**5000, [10**5000]):
            with pytest.raises(KiebitzError):
                read(value)


def test_deep_nesting_in_a_file_is_a_bad_row(run):
    rows = "\n".join(
        f'{{"contract": {"[" * depth}{"]" * depth}, "tricks": 2}}' for depth in range(850, 1010, 4)
    )
    result = run("fipsen score --file - --json", input=rows)
    assert result.exit_code == 1 and "40 of 40 rows" in result.stderr
