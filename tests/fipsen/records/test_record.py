import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiebitz import InvalidText, KiebitzError, games
from kiebitz.cards import NOTATIONS, translate
from kiebitz.fipsen import Deal, Record, Rules
from kiebitz.fipsen.game.pack import CARDS, SEATS

SAMPLE = (Path(__file__).parent / "version-1.txt").read_text(encoding="utf-8")
RULES = [Rules(), Rules("declarer", "count")]
FIRST = "seat: 1\nhand: AS KS 9S AH 7C\nauction: 2, 3, hold, pass, pass, pass\n"
PLAYED = f"{FIRST}skat: QS 8H\ndiscard: 8H 7C\ntrump: S\nAS 7S 8S JS\nKS TS 7H 7D\nQS 9H 9C 8C\n"


def random_deal(seed, rules=RULES[0], actions=99):
    """Random actions, but with low bids mostly, so that play goes on, and a Kieker whenever one is allowed."""
    rng, deal = random.Random(seed), Deal.shuffled(seed, rules)
    while deal.turn and len(deal.history) < actions:
        legal = deal.legal_actions()
        if deal.phase == "auction":
            legal = ["kieker"] if "kieker" in legal else legal if rng.random() < 0.1 else ["pass", *legal[:3]]
        deal = deal.apply(rng.choice(legal))
    return deal


deals = st.builds(random_deal, st.integers(0, 10**6), st.sampled_from(RULES), st.integers(0, 50))


def test_the_sample_of_version_1_is_read_and_printed_as_it_is():
    record = Record.parse(SAMPLE)
    assert str(record) == SAMPLE and games.parse_record(SAMPLE) == record
    assert record.names == {"me": "Table #1", "left": "Jürgen", "across": None, "right": None}
    assert record.turn().position.hand == ("KS", "QS", "TS", "9S")


def test_the_sample_of_version_2_names_the_opponents():
    text = (Path(__file__).parent / "version-2.txt").read_text(encoding="utf-8")
    record = Record.parse(text)
    assert str(record) == text and record.real_opponents.names == ("bold", "honest", "timid")
    assert Record.parse(text.replace("opponents: bold, honest, timid\n", "")).version == 1


@pytest.mark.parametrize(
    ("header", "opponents"),
    [
        ("", "honest"),
        ("level: network", "network"),
        ("level: table\nopponents: bold", "bold"),
        ("left name: Jürgen\nright name: table", "honest, honest, table"),
    ],
)
def test_a_record_knows_the_players_that_it_really_had(header, opponents):
    assert str(Record.parse(f"{header}\n{FIRST}").real_opponents) == opponents


def test_the_score_sheet_follows_the_players_round_the_seats():
    record = Record.parse(SAMPLE)
    assert [(row["declarer"], row["contract"], row["tricks"], row["result"]) for row in record.sheet()] == [
        ("me", "3 durch", 5, 6),
        ("right", "2 ruten", None, 0),
        (None, None, None, 0),
        ("left", None, None, 0),
        ("me", "kieker", None, None),
    ]
    assert record.totals == (6, 30, 0, -8)


@settings(max_examples=100)
@given(deals, st.sampled_from(SEATS))
def test_records_round_trip_and_one_seat_sees_what_it_saw_in_the_deal(deal, seat):
    whole, mine = Record.from_deal(deal, seat), Record.from_deal(deal, seat, all_cards=False)
    assert whole.deals[0].states == deal.states()
    assert Record.parse(str(mine)) == mine and mine.totals == whole.totals
    assert mine.turns() == [turn for turn in whole.turns() if turn.player == "me"]
    assert whole.deals[0].continues(mine.deals[0]) and not mine.deals[0].continues(whole.deals[0])


@settings(max_examples=25)
@given(deals, st.sampled_from(NOTATIONS), st.booleans())
def test_any_notation_reads_back(deal, notation, all_cards):
    record = Record.from_deal(deal, 2, all_cards=all_cards)
    assert Record.parse(translate(str(record), notation)) == record


def test_one_seats_record_holds_no_card_that_it_did_not_see():
    for seed in range(40):
        deal = random_deal(seed, actions=14)
        view, text = deal.view(3), str(Record.from_deal(deal, 3, all_cards=False))
        seen = {*view.hand, *view.drawn, *view.discards, *(view.play.cards if view.play else ())}
        hidden = {card for hand in (*deal.start.hands, deal.skat, deal.spare) for card in hand} - seen
        assert hidden and not any(card in text for card in hidden)


@pytest.mark.parametrize(
    "pack",
    [
        "AS KS QS JS TS 7S 7H 7C 7D AH",  # dealt to seat 2
        "7S 7H 7C AS 8S KS QS JS TS 9S AH KH QH JH TH AC KC QC JC TC 7D",  # completed by the skat
    ],
)
@pytest.mark.parametrize("seat", [1, 2, 3])
def test_a_siebener_fips_scores_from_every_seats_view(pack, seat):
    deal = Deal.from_pack((*pack.split(), *(card for card in CARDS if card not in pack)))
    for action in ("2", "pass", "pass", "pass", "skat"):
        deal = deal.apply(action) if deal.turn else deal
    assert Record.from_deal(deal, seat, all_cards=False).deals[0].outcome == (deal.fips, 30)


def test_a_hurried_record_reads_like_a_neat_one():
    hurried = """Seat forehand
        • HAND = ♠ AK9 ♥ A ♣ 7
        auction: me 2, left 3, me hold, p, p, seat 4: pass
        skat Pik Dame, 8h
        discard 8h,7c
        contract 3 durch
        trump spades
        - 1) as 7s 8s js
        trick 2: me KS!, left 10s, across 7h, right 7d
        3: QS / 9H / 9C / 8C
        4 9s kh qh jh
        ahackcqc
        result: +6"""
    assert Record.parse(hurried).turns() == [t for t in Record.parse(SAMPLE).turns(1) if t.player == "me"]
    assert games.parse_record(hurried).game == "fipsen"


@pytest.mark.parametrize(
    ("more", "action", "outcome"),
    [
        ("", "8C", None),
        ("durch: no", "stop", (1, 3)),
        ("result: me +3", "stop", (1, 3)),
        ("deal 2\nresult: passed", "stop", (1, 3)),
        ("durch: yes", "durch", None),
        ("result: -12", "durch", (1, -12)),
        ("9S", "9S", None),
    ],
)
def test_whether_the_declarer_played_on_follows_from_what_comes_next(more, action, outcome):
    deal = Record.parse(PLAYED + more).deals[0]
    assert (deal.history[-1][1], deal.outcome) == (action, outcome)


def test_tricks_after_the_contract_is_decided_are_kept_but_do_not_count():
    record = Record.parse(f"{PLAYED}durch: no\n9S KH QH JH")
    assert (record.deals[0].outcome, record.deals[0].surplus) == ((1, 3), (("9S", "KH", "QH", "JH"),))
    assert Record.parse(str(record)) == record


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("record 1", "record 3", 1, "up to version 2, not '3'"),
        ("fipsen record", "schnapsen record", 1, "of Schnapsen, not of Fipsen"),
        ("lead: forehand", "lead: dealer", 4, "not one of"),
        ("seat: 1", "seat: 5", 9, "not a seat"),
        (" / JS JH QC 8C 7D", "", 10, "four hands are needed"),
        ("skat: QS 8H", "skat: QS AH", 11, "two places"),
        ("skat: QS 8H\n", "", 8, "should have 2"),
        ("2:3, 1:hold", "2:2, 1:hold", 12, "call 2.*does not outrank"),
        (", 4:pass\ndiscard", "\ndiscard", 13, "seat 4's turn; give every call"),
        ("discard: 8H 7C", "discard: 8H 8C", 13, "cannot put away 8C"),
        ("discard: 8H 7C\n", "", 13, "discard is missing"),
        ("contract: 3", "contract: 4", 14, "4 cannot be played"),
        ("contract: 3", "contract: 3 hand", 13, "Hand game has no discard"),
        ("contract: 3", "contract: 3 ruten", 14, "makes diamonds trumps"),
        ("trump: S\n", "", 14, "trumps are missing"),
        ("trump: S", "trumps: S", 15, "did you mean 'trump'"),
        ("2:7S, 3:8S", "3:8S, 2:7S", 16, "seat 2 plays here"),
        ("2:7S, 3:8S", "2:7S, 3:?", 16, "cannot hold a forgotten card"),
        ("4:JS", "4:JS, 1:KS", 16, "not one of the five tricks"),
        (", 4:JS", "", 17, "trick 1 has only 3 cards"),
        ("2. 1:KS", "3. 1:KS", 17, "trick 2 comes next"),
        ("2:TS, 3:7H", "2:7S, 3:7H", 17, "7S has been played"),
        ("4:QC", "4:TC", 22, "TC is seat 4's to play"),
        ("seat 1 +6", "seat 1 +3", 23, "does not agree with the play"),
        ("hand: AS KS 9S AH JH\n", "", 25, "no hand line"),
        ("contract: 2 ruten\n", "", 29, "contract is missing"),
        ("contract: 2 ruten", "skat: 8S 9H\ncontract: 2 ruten", 29, "only a declarer who takes it up"),
        ("contract: 2 ruten", "declarer: 2\ncontract: 2 ruten", 29, "not the declarer"),
        ("1:TC, 2:AC", "1:AH, 2:AC", 31, "AH is your card"),
        ("4:KS, 1:QH", "4:AH, 1:QH", 32, "must follow suit"),
        ("seat 3 -8", "seat 3 -4", 33, "cannot score -4"),
        ("seat 3 -8", "seat 2 -8", 33, "does not agree with the auction"),
        ("result: seat 3 -8\n", "", 34, "deal 2 is not over"),
        ("seat 3 +30", "+30", 43, "say who scored"),
        ("hand: AS TS 9S AH 8C", "hand: AS TS 9S KH 8C", 48, "Kieker needs a hand without"),
        ("skat: KS QS 7H KC 9C", "skat: KS QS", 49, "the 5 cards that you took up"),
    ],
)
def test_a_damaged_record_names_its_line_and_the_cause(old, new, line, cause):
    assert old in SAMPLE
    with pytest.raises(KiebitzError, match=f"^line {line}: .*{cause}") as caught:
        Record.parse(SAMPLE.replace(old, new, 1))
    assert (caught.value.field, caught.value.facts["line"]) == ("record", line)


def test_hidden_hands_must_be_possible():
    start = "seat: 1\nhand: AS KS QS AH KH\nauction: 2, pass, pass, pass\ncontract: 2 hand\ntrump: S\n"
    assert Record.parse(f"{start}AS JS 7C 8S\nAH 7H 9C TH")
    with pytest.raises(KiebitzError, match="no hands of the other seats fit"):
        Record.parse(f"{start}AS JC 7C 8C\nAH QC 9C TC")
    with pytest.raises(KiebitzError, match="bid a Kieker, and so cannot hold JS"):
        Record.parse(start.replace("2, pass", "2, kieker, 5, pass").replace("2 hand", "5 hand") + "AS JS")


def test_choosing_a_turn():
    record = Record.parse(SAMPLE)
    turn = record.turn(deal=1, trick=2, seat="across")
    assert (turn.player, turn.played, turn.position.seat) == ("across", "7H", 3)
    assert turn == record.turn(deal=1, trick=2, seat=3)
    for where, cause in [
        ({"deal": 1}, "deal is over"),
        ({"deal": 2, "trick": 4}, "no card to play in trick 4"),
        ({"deal": 2, "trick": 1, "seat": 2}, "does not hold the cards of seat 2"),
        ({"seat": "left"}, "stops with seat 1 to act"),
    ]:
        with pytest.raises(KiebitzError, match=cause):
            record.turn(**where)


def test_saving_replaces_only_an_earlier_state_of_the_same_game(tmp_path):
    path, early, late = tmp_path / "game.txt", random_deal(1, actions=3), random_deal(1, actions=6)
    Record.from_deal(early, all_cards=False).save(path)
    Record.from_deal(late).save(path)
    for other in (Record.from_deal(early), Record.from_deal(random_deal(2)), Record.from_deal(late, 2)):
        with pytest.raises(KiebitzError, match="not replaced"):
            other.save(path)
    assert Record.read(path) == Record.from_deal(late)


def test_a_name_from_a_program_cannot_add_lines():
    record = Record.from_deal(random_deal(1), name="Bot\nseed: 5")
    assert (record.name, record.seed) == ("Bot seed: 5", None)
    with pytest.raises(InvalidText, match="same rules"):
        Record.from_deals([random_deal(1, rules) for rules in RULES])
