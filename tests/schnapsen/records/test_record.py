import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiebitz import IllegalMove, InvalidText, KiebitzError, LimitExceeded
from kiebitz.cards import NOTATIONS, translate
from kiebitz.reading.lines import MAX_RECORD_BYTES
from kiebitz.schnapsen import Deal, Position, Record, Rules
from kiebitz.schnapsen.records.record import RecordedDeal
from kiebitz.schnapsen.rules import PRESETS

SAMPLE = (Path(__file__).parent / "version-1.txt").read_text(encoding="utf-8")
EXAMPLES = Path(__file__).parents[3] / "data" / "records"
CLOSE = (EXAMPLES / "failed-close.txt").read_text(encoding="utf-8")


def random_record(seed, rules="standard", moves=20):
    """A deal of random moves, in which closing is rare enough for the stock to run out now and then."""
    rng, states = random.Random(seed), [Deal.shuffled(seed, rules, leader=seed % 2)]
    while states[-1].outcome is None and len(states) <= moves:
        legal = [move for move in states[-1].legal_moves() if not move.close or rng.random() < 0.1]
        states.append(states[-1].play(rng.choice(legal)))
    return Record(deals=(RecordedDeal(tuple(states), all_cards=True),))


def one_seat(record):
    lines = str(record).splitlines()
    return Record.parse("\n".join(line for line in lines if not line.startswith(("opp hand", "stock"))))


records = st.builds(random_record, st.integers(0, 10**6), st.sampled_from(list(PRESETS)), st.integers(0, 40))


def test_the_sample_of_version_1_is_read_and_printed_as_it_is():
    record = Record.parse(SAMPLE)
    assert str(record) == SAMPLE
    assert (record.name, record.opp_name, record.rules) == ("Table #1", "Gäste", Rules(late_close=False))
    position = record.position()
    assert (position.hand, position.led) == (("AS", "QS", "JS", "JC", "KD"), "QH")
    assert (position.points, position.opp_points) == (13, 12)
    assert (position.game_points, position.opp_game_points, position.dealer) == (6, 4, "me")


@settings(max_examples=60)
@given(records)
def test_records_round_trip_and_one_seat_sees_what_it_sees_in_the_full_record(record):
    assert Record.parse(str(record)) == record
    mine = one_seat(record)
    assert Record.parse(str(mine)) == mine
    assert mine.turns() == [turn for turn in record.turns() if turn.seat == "me"]
    assert mine.deals[0].outcome == record.deals[0].outcome
    for turn in record.turns():
        assert Position.parse(**turn.position.to_dict()) == turn.position


@settings(max_examples=40)
@given(
    records, st.integers(0, 19), st.sampled_from(["", "exchange ", "marry ", "close "]), st.integers(0, 19)
)
def test_one_seats_record_refuses_no_move_that_the_true_cards_allow(record, index, words, card):
    states = record.deals[0].states[: index + 1]
    move = words + "ATKQJ"[card % 5] + "SHCD"[card // 5]
    for candidate in (move, *states[-1].legal_moves()):
        try:
            longer = Record(deals=(RecordedDeal((*states, states[-1].play(candidate)), all_cards=True),))
        except IllegalMove:
            continue
        assert one_seat(longer).deals[0].states[-1].view(0) == longer.deals[0].states[-1].view(0)


def test_a_position_has_all_that_the_play_has_shown():
    record = Record.parse(CLOSE)
    before = record.position(trick=4)
    assert (before.face_up, before.known, before.points, before.opp_points) == ("JD", ("AD",), 39, 14)
    assert record.position(trick=5).closed_by == "me"


def test_a_reply_in_strict_play_shows_what_the_opponent_lacks():
    position = Record.parse("dealer opp\ntrump JS\nhand AS AH TH KC QD\nclose AH, QC").position()
    assert set(position.not_held) == {"KH", "QH", "JH", "TS", "KS", "QS"}


@settings(max_examples=30)
@given(records, st.sampled_from(NOTATIONS))
def test_any_notation_reads_back_without_being_named(record, notation):
    for written in (record, one_seat(record)):
        assert Record.parse(translate(str(written), notation)) == written


def test_a_notation_line_is_still_read():
    text = translate(SAMPLE, "german").replace("rules:", "notation: german\nrules:")
    assert Record.parse(text) == Record.parse(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("me close AC", "me closes AC"),
        ("me close AC", "I closed with the A ♣"),
        ("me close AC", "ich: Treff Ass zudrehen"),
        ("me close AC", "me close AC??"),
        ("me close AC", "me close AC ?"),
        ("me close AC", "me close AC!?"),
        ("me marry KS", "me marriage KS"),
        ("me marry KS", "me 20er Pik König"),
        ("opp TS, draw TH", "he answers 10 ♠ and I drew the TH"),
        ("opp exchange JH", "Opponent exchanges: JH"),
        ("opp AD", "opp Atout Ass"),
        ("hand: AS KS QS KH AC", "* hand: ♠ AKQ ♥ K ♣ A"),
        ("dealer: opp", "• Dealer: he"),
        ("3. me QS", "- me QS"),
        ("3. me QS", "\x1b[32m3. me \x1b[1;31mQS\x1b[0m"),
        ("3. me QS", "• 3. me QS"),
        ("3. me QS", "3 I play QS"),
    ],
)
def test_tricks_are_read_as_people_word_them(old, new):
    assert old in CLOSE and Record.parse(CLOSE.replace(old, new)) == Record.parse(CLOSE)


def test_errors_name_cards_as_the_record_does():
    with pytest.raises(IllegalMove, match="line 9: .*Pik Zehner has been played"):
        Record.parse(translate(CLOSE.replace("opp KC", "opp TS"), "german"))


def test_a_forgotten_close_is_suggested():
    with pytest.raises(InvalidText, match="line 10: .*drew is missing.*If the stock was closed"):
        Record.parse(CLOSE.replace("close AC", "AC"))


@settings(max_examples=20)
@given(records, st.integers(0, 1))
def test_a_deal_becomes_a_record_from_either_seat(record, seat):
    deal = record.deals[0].states[-1]
    whole, own = (Record.from_deal(deal, seat, all_cards=shown, name="Bot\n1") for shown in (True, False))
    views = [state.view(hints=False) for state in deal.states()[:-1] if state.turn == seat]
    assert [turn.position for turn in own.turns()] == views and "stock" not in str(own)
    assert whole.deals[0].continues(own.deals[0]) and whole.name == "Bot 1"


def test_a_hurried_record_reads_like_a_neat_one():
    hurried = """HAND as,ks,qs,kh,ac
        Trump = a♦
        me: marry ks  opp: 10s  draw 10h
        2) EXCHANGE jh / 10h / draw qc
        trick 3: qs kc draw jc
        4 close ac - tc
        khah
        ad;qc
        td jc.
        qd as"""
    assert Record.parse(hurried).deals == Record.parse(CLOSE).deals


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_line_ends_and_stray_spaces_change_nothing(tmp_path, encoding, line_end):
    text = SAMPLE.replace(", ", " ,\u00a0 ").replace(": ", "\t: ").replace("\n", f"  {line_end} ")
    (tmp_path / "game").write_bytes(text.encode(encoding))
    assert Record.read(tmp_path / "game") == Record.parse(SAMPLE)


@pytest.mark.parametrize("change", [str.upper, str.lower, str.title])
def test_letter_case_changes_nothing(change):
    assert Record.parse(change(SAMPLE)).deals == Record.parse(SAMPLE).deals


def test_names_and_remarks_in_any_script_are_kept():
    text = SAMPLE.replace("Gäste", "客 👩\u200d💻 №1").replace("not noted", "не записано ①")
    assert str(Record.parse(text)) == text


def test_rules_given_from_outside_apply_only_where_the_record_names_none():
    assert Record.parse(CLOSE, rules="closer-points").rules == PRESETS["closer-points"]
    assert Record.parse(SAMPLE, rules="closer-points").rules.failed_close == "standard"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("record 1", "record 4", 1, "version 3, not '4'"),
        ("schnapsen record", "fipsen record", 1, "of Fipsen, not of Schnapsen"),
        ("game points: 7", "game points: 13", 6, "from 1 to 12"),
        ("rules: standard", "rules: loose", 4, "'loose' is not one of"),
        ("late close: no", "late close: perhaps", 5, "neither yes nor no"),
        ("rules:", "rulez:", 4, "did you mean 'rules'"),
        ("opp name: Gäste", "opp name: " + "x" * 61, 3, "longer than 60"),
        ("trump: AC", "trump: clubs", 12, "is a suit"),
        ("trump: AC\n", "", 10, "no trump line"),
        ("hand: KH QH TC KD JD", "hand: KH QH TC KD", 13, "4 cards, but should have 5"),
        ("opp hand: KS", "opp hand: KH", 14, "KH is on line 13 too"),
        ("stock: KC JS TH AD AS JC TS JH AH\n", "", 10, "both opp hand and stock"),
        ("opp TD, me TC", "me TC, opp TD", 16, "opp plays here, because me dealt"),
        ("opp TD, me TC", "opp TD, me 9C", 16, "not in this game's pack"),
        ("opp TD, me TC", "opp AD, me TC", 16, "AD is not in the hand"),
        ("me TC, draw KC", "me TC, draw JS", 16, "KC was next in the stock"),
        ("me TC, draw KC", "me TC KC", 16, "is not a trick"),
        ("opp TD, me TC, draw KC", "opp TD", 17, "trick 1 has no reply"),
        ("3. opp TH", "4. opp TH", 18, "trick 3 comes next"),
        ("result: me 1", "result: me 2", 22, "me won 1 game point"),
        ("result: me 1", "7. me TC", 22, "TC has been played"),
        ("result: me 1", "closing: no", 22, "before the first trick"),
        ("deal 2\n", "", 24, "already given on line 11"),
        ("deal 2", "deal 3", 24, "deal 2 should begin here"),
        ("deal 2", "schnapsen record 1", 24, "a second record"),
        ("dealer: opp", "dealer: me", 25, "alternates"),
        ("opp TS, draw TH", "opp TS", 28, "card that you drew is missing"),
        ("opp TS, draw TH", "opp AS, draw TH", 28, "AS is in your hand"),
        ("opp TS, draw TH", "opp TS, draw AD", 28, "it lay face up"),
        ("opp exchange JH", "opp exchange JD", 29, "JD lies face up"),
        ("opp exchange JH", "opp marry KC JH", 29, "is not a trick"),
        ("opp exchange JH", "opp marry QH", 29, "KH is in your hand"),
        ("opp KC, draw JC", "opp KC, draw AD", 30, "the opponent has shown that card"),
        ("opp KC, draw JC", "opp TS, draw JC", 30, "TS has been played"),
        ("close AC, opp TC", "close AC, opp AH", 31, "had to be answered with AD"),
        ("close AC, opp TC", "close AC, opp TC, draw AH", 31, "the stock is closed"),
        ("result: opp 2\n", "", 34, "deal 2 is not over"),
        ("result: opp 2", "result: lost", 33, "such as 'me 2'"),
    ],
)
def test_a_damaged_record_names_its_line_and_the_cause(old, new, line, cause):
    assert old in SAMPLE
    with pytest.raises(KiebitzError, match=f"^line {line}: .*{cause}") as caught:
        Record.parse(SAMPLE.replace(old, new, 1))
    assert (caught.value.field, caught.value.facts["line"]) == ("record", line)


def test_the_opponent_cannot_play_what_an_earlier_reply_ruled_out():
    with pytest.raises(IllegalMove, match="line 5: .*does not hold KH"):
        Record.parse("dealer opp\ntrump JS\nhand AS AH TH KC QD\nclose AH, QC\nTH, KH")


def test_empty_and_oversized_records_are_refused(tmp_path):
    with pytest.raises(InvalidText, match="no deal"):
        Record.parse("# nothing\n")
    (tmp_path / "big").write_text("#" * (MAX_RECORD_BYTES + 1))
    with pytest.raises(LimitExceeded):
        Record.read(tmp_path / "big")


def test_choosing_a_turn():
    record = Record.parse(SAMPLE)
    assert record.turn(deal=1, trick=2, seat="opp")[:3] == (1, 2, "opp")
    assert record.turn(deal=1, trick=2).played == "marry QH"
    assert record.turn(deal=1, trick=1, open_cards=True).position.opp_hand == ("KS", "QS", "QC", "QD")
    for where, cause in [
        ({"deal": 1}, "deal is over, so choose one of its 6 tricks"),
        ({"deal": 1, "trick": 7}, "no turn in trick 7"),
        ({"deal": 4}, "from 1 to 3"),
        ({"deal": 2, "trick": 1, "seat": "opp"}, "does not hold the opponent's cards"),
        ({"deal": 2, "trick": 1, "open_cards": True}, "does not hold the opponent's cards"),
        ({"seat": "opp"}, "stops with you to move"),
    ]:
        with pytest.raises(KiebitzError, match=cause):
            record.turn(**where)
    with pytest.raises(IllegalMove, match="stops with the opponent to move"):
        Record.parse(SAMPLE.removesuffix("3. opp QH\n")).position()


def test_saving_replaces_only_an_earlier_state_of_the_same_game(tmp_path):
    path, early, late = tmp_path / "game.txt", random_record(1, moves=3), random_record(1, moves=6)
    one_seat(early).save(path)
    late.save(path)
    for other in (early, random_record(2), one_seat(late)):
        with pytest.raises(KiebitzError, match="not replaced"):
            other.save(path)
    assert Record.read(path) == late
    for text in ("a shopping list", f"{late}# a remark added since\n", str(replace(late, seed=1))):
        path.write_text(text)
        with pytest.raises(KiebitzError, match="not replaced"):
            late.save(path)
        assert path.read_text() == text


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    early = random_record(1, moves=3)
    early.save(tmp_path / "game.txt")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(KiebitzError, match="No space left"):
        random_record(1, moves=6).save(tmp_path / "game.txt")
    assert [Record.read(path) for path in tmp_path.iterdir()] == [early]


def test_a_file_that_appears_while_saving_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "game.txt"
    monkeypatch.setattr("os.fsync", lambda _: path.write_text("another game"))
    with pytest.raises(KiebitzError, match="exists"):
        random_record(1).save(path)
    assert path.read_text() == "another game"
