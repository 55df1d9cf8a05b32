"""Records as people write and keep them: in German, with several games, with revokes, and with mistakes."""

from pathlib import Path

import pytest

from kiebitz import KiebitzError, fipsen, schnapsen
from kiebitz.cards import parse_cards
from kiebitz.games import parse_record, parse_records, read_record
from kiebitz.reading.lines import MOST_FAULTS

HERE = Path(__file__).parent
DATA = HERE.parents[1] / "data" / "records"
CLOSE, FIPSEN, GERMAN = (
    file.read_text(encoding="utf-8")
    for file in (DATA / "failed-close.txt", DATA / "fipsen-deal.txt", HERE / "deutsch.txt")
)
START = "dealer: opp\ntrump: AD\nhand: AS KS QS KH AC\n"
FIVE_TRICKS = CLOSE[CLOSE.index("dealer") : CLOSE.index("6. ")].replace("KH, opp AH", "AS, opp QD")
GERMAN_FIPSEN = """Fipsen-Mitschrift
Spiel 1
Platz: 1
Meine Karten: Pik Ass, Pik König, Pik 9, Herz Ass, Kreuz 7
Reizung: ich 2, links 3, ich halte, links passt, gegenüber passt, rechts weg
Skat: Pik 10, Herz 8
Gedrückt: Herz 8, Kreuz 7
Ansage: 3
Trumpf: Pik
Stich 1: ich spiele Pik Ass, links gibt Pik 7 zu, gegenüber Pik 8, rechts wirft Kreuz Dame ab
2. KS 9H JS 7D
3. AH KH 7H JH
4. TS 9C QS 8C
Ergebnis: ich verliere 12
"""


def errors_of(text):
    with pytest.raises(KiebitzError) as caught:
        parse_record(text)
    errors = caught.value.facts["errors"]
    assert (
        len(str(caught.value).splitlines()) == len(errors) and caught.value.facts["line"] == errors[0]["line"]
    )
    return errors


def test_a_german_record_is_the_english_one():
    german = parse_record(GERMAN)
    assert german.deals == parse_record(CLOSE).deals and german.names == {"me": "Anna", "opp": "Tibor"}
    assert parse_record(GERMAN_FIPSEN).deals == parse_record(FIPSEN).deals


def test_the_german_page_shows_a_record_that_is_read():
    page = (HERE.parents[1] / "docs" / "deutsch.md").read_text(encoding="utf-8")
    shown = parse_record(page.partition("```text\n")[2].partition("```")[0])
    assert parse_record(GERMAN).holds(shown) and len(shown.deals[0].trick_lines()) == 4


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("dealer: opp", "Geber er"),
        ("dealer: opp", "1. Spiel\nTeiler: der Gegner"),
        ("trump: AD", "Trumpf = Karo As"),
        ("hand: AS KS QS KH AC", "Blatt: Blatt Sau, Blatt König, Blatt Ober, Herz König, Eichel Sau"),
        (
            "1. me marry KS, opp TS, draw TH",
            "1. Stich: ich sage 20 an mit Pik König, er sticht TS, TH abgehoben",
        ),
        (
            "me marry KS, opp TS, draw TH",
            "Pik König angesagt, Gegner Pik Zehner, dann hebe ich Herz Zehner ab",
        ),
        ("opp TS, draw TH", "er hat mit dem TS gestochen, ich habe den TH gezogen"),
        ("opp exchange JH, me TH", "sie tauscht aus und spielt den Herz Buben aus, ich steche mit TH"),
        ("me close AC, opp TC", "ich drehe zu: AC, er gibt TC zu"),
        ("me close AC, opp TC", "ich spiele AC und drehe zu, er wirft TC ab"),
        ("opp AD, me QC", "Atout Ass, ich gebe QC zu"),
        ("8. opp QD, me AS", "8. opp QD, me AS\nErgebnis: ich verliere zwei Punkte"),
        ("8. opp QD, me AS", "8. opp QD, me AS\nResultat: 2 für ihn"),
        ("8. opp QD, me AS", "8. opp QD, me AS\nresult: he won 2 game points"),
    ],
)
def test_german_as_it_is_spoken(old, new):
    assert old in CLOSE and parse_record(CLOSE.replace(old, new)).deals == parse_record(CLOSE).deals


@pytest.mark.parametrize("text", [GERMAN, GERMAN_FIPSEN])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac-roman"])
def test_line_ends_encodings_and_letter_case_make_no_difference(tmp_path, text, encoding):
    capitals = str if encoding == "mac-roman" else str.upper  # it is known by its small umlauts
    for end, case in (("\r\n", capitals), ("\r", str.lower), ("\n", str)):
        (tmp_path / "a.txt").write_bytes(case(text).replace("\n", end).encode(encoding))
        assert read_record(tmp_path / "a.txt").deals == parse_record(text).deals


def test_every_bad_line_is_named_at_once_and_no_other():
    text = (
        "game points: 99\nGebr: er\ntrump: AD\nhand: AS KS QS KH Xy\n1. me KS opp\n2. opp JH, me TH, draw QC\n"
        "deal 2\ndealer: me\ntrump: AD\nhand: AS KS QS KH AC\n1. opp AS, me KS, draw TH\n2. blah\nresult: me 7\n"
        "deal 3\ntrump: AD\nhand: AS KS QS KH AC\n1. KS TS draw TH\n"
    )
    errors = errors_of(text)
    assert [error["line"] for error in errors] == [1, 2, 4, 5, 11, 12, 13]
    assert "'Geber'" in errors[1]["reason"] and "AS is in your hand" in errors[4]["reason"]
    bad = FIPSEN.replace("AH 7C", "AH 7X").replace("hold", "holt").replace("9H JS", "9H JX")
    assert [error["line"] for error in errors_of(bad)] == [5, 6, 12]
    assert len(errors_of("what?\n" * 5000)) == MOST_FAULTS


def test_several_games_in_one_file_keep_their_remarks_and_their_line_numbers():
    text = f"{CLOSE}\n# Tuesday\n{FIPSEN}{GERMAN}"
    first, second, third = parse_records(text)
    assert (first, second.comments[0].text, third) == (parse_record(CLOSE), "Tuesday", parse_record(GERMAN))
    with pytest.raises(KiebitzError) as caught:
        parse_records(text.replace("9H JS", "9H JX"))
    assert "9H JS" in text.splitlines()[caught.value.facts["line"] - 1]
    assert errors_of(CLOSE + CLOSE)[0]["code"] == "several_games"


@pytest.mark.parametrize(
    "heading", ["deal 4", "deal 1", "Bummerl 2\nSpiel 1", "2. Bummerl", "match 2\ndeal 4"]
)
@pytest.mark.parametrize(("dealer", "lead"), [("me", "opp JH"), ("opp", "me KH")])
def test_a_deal_after_the_end_of_a_match_begins_the_next(heading, dealer, lead):
    first = "dealer: opp\nresult: me 3\ndeal 2\nresult: me 3\ndeal 3\nresult: me 2\n"
    record = parse_record(f"{first}{heading}\ntrump: AD\nhand: AS KS QS KH AC\n1. {lead}\n")
    view = record.deals[3].states[0].view(0)
    assert (view.game_points, view.opp_game_points, view.dealer) == (7, 7, dealer)
    assert (record.version, record.winner) == (3, None) and parse_record(str(record)) == record


def test_numbers_do_not_begin_anew_within_a_match():
    assert "deal 2 should begin here" in errors_of("deal 1\nresult: me 3\ndeal 1\nresult: me 1")[0]["reason"]


@pytest.mark.parametrize(
    ("tricks", "result", "revoke"),
    [
        (f"{FIVE_TRICKS}6. opp AH, me JC\n", "opp 3", (6, 0)),
        (f"{FIVE_TRICKS}6. opp AH, me JC\n7. opp AD, me KH\n", "opp 3", (6, 0)),
        (FIVE_TRICKS.replace("draw QC", "draw ?") + "6. opp AH, me JC\n", "opp 3", (6, 0)),
        (f"{START}1. me close AC, opp JH\n2. me AS, opp JS\n3. me KS, opp TC\n", "me 3", (1, 1)),
        (FIVE_TRICKS.replace("opp TC", "opp AH").partition("5. ")[0], "me 2", (4, 1)),
    ],
)
def test_a_revoke_ends_the_deal_if_the_result_goes_against_it(tricks, result, revoke):
    record = parse_record(f"{tricks}result: {result}\n")
    [deal] = record.deals
    assert deal.memory.revoke == revoke and len(deal.history) == 2 * revoke[0] - 1
    assert deal.closing_lines() == [f"result: {result}"] and record.version == 3
    assert parse_record(str(record)) == record and len(deal.trick_lines()) == tricks.count(". ")
    for other in ("", "result: me 1" if "opp" in result else "result: opp 1"):
        assert f"If trick {revoke[0]} was a revoke" in errors_of(tricks + other)[0]["reason"]


@pytest.mark.parametrize(
    ("old", "new", "score", "seat", "tricks"),
    [
        ("AS 7S 8S QC", "AS 7S TC QC", "+3", 3, 0),
        ("3. AH KH 7H JH", "3. AH KH 7H KC\n4. TS 9C QS JH", "+3", 4, 2),
    ],
)
def test_a_revoke_in_fipsen(old, new, score, seat, tricks):
    text = FIPSEN.replace(old, new).replace("4. TS 9C QS 8C", "")
    record = parse_record(f"{text}result: {score}\n")
    [deal] = record.deals
    assert (deal.revoked, len(deal.states[-1].play.winners), record.totals[0]) == (seat, tricks, 3)
    assert record.version == 2 and parse_record(str(record)) == record
    assert "after showing out" in errors_of(f"{text}result: -6\n")[0]["reason"]


def test_the_samples_of_the_newest_versions_are_printed_as_they_are():
    for sample in (
        HERE.parent / "schnapsen/records/version-3.txt",
        HERE.parent / "fipsen/records/revoke.txt",
    ):
        assert str(read_record(sample)) == sample.read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_review_stops_at_a_revoke_and_says_so():
    review = schnapsen.review(
        read_record(HERE.parent / "schnapsen/records/version-3.txt"), samples=32, threads=1
    )
    assert [decision.trick for decision in review.decisions if decision.deal == 2] == [1, 2, 3, 4, 5]
    assert (
        review.note_codes == ("new_match", "revoke", "unjudged_no_cards") and review.deals[1]["result"] == -3
    )
    review = fipsen.review(read_record(HERE.parent / "fipsen/records/revoke.txt"), samples=32, threads=1)
    assert review.note_codes == ("fipsen_revoke",) and review.decisions[-1].trick == 2


@pytest.mark.parametrize(
    "text",
    [
        "Card.ACE_SPADES, KING_SPADES, Card.TEN_HEARTS",
        "[Card.ACE_SPADES, Card.KING_SPADES, Card.TEN_HEARTS]",
        "cards={ace_of_spades, king_of_spades, 10_of_hearts}",
        "SPADES_ACE SPADES_KING HEARTS_TEN",
    ],
)
def test_cards_as_programs_print_them(text):
    assert parse_cards(text) == ("AS", "KS", "TH")
