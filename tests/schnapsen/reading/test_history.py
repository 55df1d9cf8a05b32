"""The history of a position: from views, as text, and against the other fields."""

import random
from dataclasses import replace

import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.schnapsen import Deal, Position
from kiebitz.schnapsen.game.hints import Hint
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.play.board import Line
from kiebitz.schnapsen.reading.fields import parse_hints
from kiebitz.schnapsen.rules import SWITCHES
from tests.schnapsen import naive
from tests.schnapsen.opening import opening_of

HISTORY = "opp JD, me AD, draw QS; me JH, opp TH, draw JS; opp QC"
TOLD = {"hand": "AS QS JS AC KD", "trump": "KS", "history": HISTORY}


def deals(rules, count=5):
    """Every moment of some deals with many exchanges and marriages."""
    for seed in range(count):
        deal, rng = naive.random_deal(seed, 0, rules), random.Random(seed)
        while deal.outcome is None:
            yield deal
            moves = naive.all_moves(deal)
            deal = deal.play(*rng.choices(moves, [0.03**m.close * 4**m.exchange * 4**m.marry for m in moves]))


def test_a_history_gives_the_rest_of_the_position():
    position = Position.parse(**TOLD)
    assert (position.points, position.opp_points, position.led) == (13, 12, "QC")
    assert position.played == ("TH", "JH", "AD", "JD")
    assert position.to_dict()["history"] == HISTORY
    assert opening_of(position)[:3] == (("AS", "JH", "AC", "AD", "KD"), "KS", 1)


@pytest.mark.parametrize(
    "change",
    [
        {"history": "JD AD draw QS; JH TH draw JS; QC"},
        {"history": "1. opp JD, me AD, draw QS\n2. me JH, opp TH, draw JS\n3. opp QC\n"},
        {"history": HISTORY.split("; ")},
        {"history": HISTORY.removesuffix("; opp QC"), "led": "QC"},
        {"points": 13, "opp_points": 12, "won": "AD JD", "led": "QC"},
    ],
)
def test_other_ways_to_write_it(change):
    assert Position.parse(**TOLD | change) == Position.parse(**TOLD)


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"points": 33}, "points", "points is 33, but the history gives 13"),
        ({"led": "KC"}, "led", "led is KC, but the history gives QC"),
        ({"trump": "S"}, "trump", "which card lies face up; give it as trump: TS or KS"),
        ({"won": "TH JH"}, "won", "history gives AD JD"),
        ({"closed_by": "opp"}, "closed_by", "history gives none"),
        ({"history": HISTORY.removesuffix("; opp QC")}, "history", "the opponent is to move"),
        ({"history": HISTORY.replace("draw QS", "draw TS")}, "history", "trick 1: you drew TS"),
        ({"history": HISTORY.replace("opp QC", "opp AS")}, "history", "trick 3: .* AS is in your hand"),
        ({"history": "opp JD, me AD, draw QS; opp TH"}, "history", "trick 2: me plays here"),
        ({"history": "opp JD; what"}, "history", "trick 2: "),
        ({"history": "JD AD;" * 11}, "history", "11 tricks are too many"),
        ({"hand": "AS QS JS AC"}, "history", "dealt 4 cards"),
    ],
)
def test_a_history_that_does_not_fit_is_refused(change, field, cause):
    with pytest.raises(KiebitzError, match=cause) as caught:
        Position.parse(**TOLD | change)
    assert caught.value.field == field


@pytest.mark.slow
@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_a_view_is_read_back_whole_and_from_its_history_alone(rules):
    for deal in deals(rules):
        view = deal.view()
        fields = view.to_dict()
        assert view.has_history and view.own_hints == ()
        assert Position.parse(**fields) == view
        kept = {"hand", "trump", "history", "exchanged", "opp_exchanged", "rules", *SWITCHES}
        assert Position.parse(**{n: v for n, v in fields.items() if n in kept}) == deal.view(hints=False)
        guessed = Position.parse(**{n: v for n, v in fields.items() if not n.endswith("exchanged")})
        assert replace(guessed, history=view.history, notes=()) == view


@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_the_opening_is_what_the_mover_was_dealt(rules):
    for deal in deals(rules):
        opening, start = opening_of(deal.view()), deal.start
        assert (opening.hand, opening.leader) == (start.seats[deal.turn].hand, start.turn ^ deal.turn)
        assert opening.face_up == start.face_up or deal.face_up is None
        assert [(e.seat ^ deal.turn, e.move) for e in opening.events] == list(deal.history)


def test_draws_may_be_left_out():
    for deal in deals("standard"):
        view = deal.view(hints=False)
        bare = replace(view, history=tuple(event._replace(drawn=None) for event in view.history))
        assert Position.parse(**bare.to_dict()) == bare
        assert len(opening_of(bare).hand) == 5


def test_the_first_trick_needs_no_history():
    for deal in deals("standard", 60):
        if len(deal.history) < 2:
            view = deal.view(hints=False)
            typed = Position.parse(**view.to_dict() | {"history": None})
            assert typed.has_history and typed.events() == view.history
            if view.opp_pending < 40 and (view.known or not view.history or not view.history[0].taken):
                assert replace(typed, history=()).events() == view.history
    later = Position.parse(**Position.parse(**TOLD).to_dict() | {"history": None}, read_play="yes")
    assert not later.has_history and opening_of(later) is None
    assert "no history to read" in later.notes[0]


def test_the_card_taken_for_the_jack_is_asked_for_where_it_matters():
    fields = {"hand": "AH TH KH QH JH", "trump": "JS", "history": "opp exchange JD"}
    with pytest.raises(KiebitzError, match="give opp_exchanged: AS, TS, KS or QS"):
        Position.parse(**fields)
    answers = ({"opp_exchanged": "TS"}, {"known": "TS"}, {"trump": "TS"})
    (position,) = {Position.parse(**fields | answer) for answer in answers}
    assert (position.known, position.face_up) == (("TS",), "JS")


def test_sampled_deals_and_the_board_carry_it_on():
    position = Position.parse(**TOLD, read_play="no", hints="AH: 3")
    assert schnapsen.sample_deal(position).view(0) == position
    assert Line.parse(position, "AC, draw TC").position.to_dict()["history"] == f"{HISTORY}, me AC, draw TC"
    first = Position.parse(hand="AS JH AC AD KD", trump="KS", led="JD")
    assert Line.parse(first, "AD, draw QS, JH, TH, draw JS, QC").position.history == position.history


def test_hints_take_suits_and_weights_above_one():
    hints = parse_hints("KH QH: 0.2, hearts: 3; AS any clubs: 1000")
    assert hints == (Hint(("KH", "QH"), 0.2), Hint(("H",), 3), Hint(("AS", "C"), 1000))
    assert [hint.fits(["AS", "KH"]) for hint in hints] == [False, True, False]
    position = Position.parse(hand="TS JH AC AD KD", trump="KS", hints="KH QH: 0.000001, H: 3, AS C: 1000")
    assert Position.parse(**position.to_dict()) == position and len(position.hints) == 3
    for bad in ("H: 0", "H: 1001", "H: -1", ": 2", "any: 2", "none: 2", "H", "XX: 2"):
        with pytest.raises(KiebitzError):
            parse_hints(bad)


def test_own_hints_fade_with_draws_and_end_when_borne_out():
    deal = Deal.from_cards("AS JH AC AD KD  JD TH QC KH KC  QS TS TC JS AH QH JC TD QD  KS", leader=1)
    deal = deal.with_hints(parse_hints("H: 6, KC QC: 0.5")).play("JD").play("AD")
    assert deal.view().own_hints == deal.view(hints=False).hints == parse_hints("H: 5, KC QC: 0.68")
    assert len(deal.view().hints) > 2
    assert deal.play("JH").play("TH").play("QC").view().own_hints == parse_hints("KC: 0.795")


def test_a_garbled_history_gives_a_position_that_adds_up_or_a_clear_error():
    rng, accepted = random.Random(0), 0
    words = [*PACK, "me", "opp", "draw", "close", "marry", "exchange", ";", "?", ""]
    for deal in deals("standard", 10):
        fields = deal.view(hints=False).to_dict()
        for _ in range(4):
            text = fields.get("history", "").replace(",", "").replace(";", " ;").split()
            at = rng.randint(0, len(text))
            text[at : at + rng.choice((0, 1, 1, 2, 7))] = [rng.choice(words)]
            kept = {
                name: value
                for name, value in fields.items()
                if name in ("hand", "trump") or rng.random() < 0.1
            }
            try:
                position = Position.parse(**kept | {"history": " ".join(text)})
            except KiebitzError:
                continue
            accepted += 1
            assert replace(position, notes=()) == replace(Position.parse(**position.to_dict()), notes=())
            assert not position.has_history or len(opening_of(position).hand) == 5
    assert accepted
