import json
import random
from pathlib import Path

import pytest

from kiebitz import games
from kiebitz.fipsen import Deal, Record, hint, make_player, review
from kiebitz.fipsen.records.judging import read_position

SAMPLE = Record.read(Path(__file__).parent / "version-1.txt")
QUICK = {"samples": 96}
STRONG = "seat: 1\nhand: AS KS QS JS AH\n"


@pytest.fixture(scope="module")
def reviewed():
    return review(SAMPLE, **QUICK)


def test_every_kind_of_action_is_judged_and_the_rest_is_named(reviewed):
    assert {d.phase for d in reviewed.decisions} == {"auction", "skat", "discard", "trumps", "play", "durch"}
    assert list(reviewed.players) == ["me", "left", "across", "right"]
    assert {d.player for d in reviewed.decisions if d.deal > 1} == {"me"}
    assert reviewed.unjudged == ((4, None, "no cards"),) and "only its result" in reviewed.notes[0]
    assert reviewed.deals[-1]["totals"] == {"me": 6, "left": 30, "across": 0, "right": -8}
    mine = sum(deal["losses"].get("me", 0) for deal in reviewed.deals)
    assert mine == pytest.approx(reviewed.players["me"]["loss"], abs=1e-4)
    assert len(reviewed.to_frame()) == len(reviewed.decisions)


def test_hidden_cards_change_no_judgement(reviewed):
    alone = review(Record.from_deal(SAMPLE.deals[0].states[-1], 1, all_cards=False), **QUICK)
    assert alone.decisions == tuple(d for d in reviewed.decisions if (d.deal, d.player) == (1, "me"))
    assert alone.decisions == review(SAMPLE, deal=1, seat="me", **QUICK).decisions


def test_each_loss_is_that_of_hint_for_the_position_in_the_json(reviewed):
    stored = json.loads(json.dumps(reviewed.to_dict()))["decisions"]
    for decision, entry in zip(reviewed.decisions, stored, strict=True):
        assert read_position(entry["position"]) == decision.position
        assert SAMPLE.deals[decision.deal - 1].history[decision.step] == (decision.seat, decision.played)
    worst = max(stored, key=lambda entry: entry["loss"])
    advice = hint(read_position(worst["position"]), move=worst["played"], **QUICK)
    assert (worst["loss"], worst["best"]) == (
        pytest.approx(advice.choice(worst["played"]).loss),
        advice.action,
    )
    assert games.judge("fipsen", worst["position"], worst["best"], **QUICK).loss == 0


def test_the_reviews_of_single_deals_join_into_the_whole(reviewed):
    parts = [review(SAMPLE, deal=number, **QUICK).to_dict() for number in SAMPLE.deal_numbers()]
    assert games.joined(json.loads(json.dumps(parts))) == reviewed.to_dict()


@pytest.mark.parametrize(
    ("text", "judgement"),
    [
        ("seat: 1\nhand: JS 8S 9H 7H QC\nauction: 5 hand", "overbid"),
        (f"{STRONG}auction: pass", "underbid"),
        (f"{STRONG}auction: 4, p, p, p\nskat: 7C 8H\ndiscard: AS KS", "wrong discard"),
        (f"{STRONG}auction: 4, p, p, p\ncontract: 4 hand\ntrump: C", "wrong trumps"),
        (
            "seat: 1\nhand: AS KS 7H 8H 7C\nauction: 2, p, p, p\ncontract: 2 hand\ntrump: S\n"
            "AS 7S 8S 9S\nKS TS JS 8C\ndurch: yes",
            "wrong durch",
        ),
        (
            f"{STRONG}auction: 2, p, p, p\ncontract: 2 hand\ntrump: S\nAS 7S 8S 9S\nKS TS 7H 8C\ndurch: no",
            "missed durch",
        ),
    ],
)
def test_a_plain_blunder_is_marked_and_named(text, judgement):
    last = review(Record.parse(text), **QUICK).decisions[-1]
    assert (last.judgement, last.blunder) == (judgement, True)
    assert last.loss == pytest.approx(last.value - last.played_value, abs=1e-4)


def test_the_summary_names_the_costliest_action_in_words():
    summary = review(
        Record.parse(f"{STRONG}auction: 4, p, p, p\nskat: 7C 8H\ndiscard: AS KS"), **QUICK
    ).summary
    assert "The costliest was putting away AS KS, where putting away 8H 7C was better." in summary


def test_a_careless_player_loses_far_more_than_the_computer():
    losses = {"me": 0.0, "left": 0.0}
    for seed in range(4):
        rng, deal, computer = random.Random(seed), Deal.shuffled(seed), make_player("network")
        while seat := deal.mover:
            view = deal.view(seat)
            deal = deal.apply(rng.choice(view.legal_actions()) if seat == 1 else computer.choose(view, rng))
        for who in losses:
            losses[who] += review(Record.from_deal(deal), seat=who, **QUICK).players[who]["loss"]
    assert losses["me"] > 5 * losses["left"] + 10
