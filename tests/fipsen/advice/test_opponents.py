"""Advice for the table that you sit at."""

import pytest

from kiebitz import InvalidText, fipsen, games
from kiebitz.fipsen.advice import call_words
from kiebitz.fipsen.game.auction import parse_word
from kiebitz.fipsen.play import puzzles
from kiebitz.fipsen.play.match import Sitting

HAND, HEARTS = "AS KS 9S AH 7C", "AH KH QH 8C 7S"
QUICK = {"samples": 250, "threads": 1}


def calls_of(advice):
    return {call.call: call for call in advice.calls}


def passed_out(auction):
    while auction.turn:
        auction = auction.after("pass")
    return str(auction)


def test_a_sure_contract_is_not_thrown_away():
    advice = fipsen.bid(HEARTS, 1, **QUICK)
    assert (advice.plan, advice.standing.trump, advice.calls[0].if_it_stands) == ("3 hand", "H", 6)
    trap = calls_of(advice)["2 hand ruten"]
    assert trap.gamble and trap.if_it_stands < -4 and trap.frequency == 0
    assert (calls_of(advice)["pass"].if_it_stands, calls_of(advice)["pass"].gamble) == (0, False)


def test_a_gamble_that_pays_is_only_pointed_out():
    question = {"hand": "9S TH 8H 7H 8C", "auction": "pass, pass", "samples": 1500}
    advice, own_bidders = (
        fipsen.bid(**question, opponents="network"),
        fipsen.bid(**question, method="network"),
    )
    assert own_bidders.calls[0].gamble and own_bidders.tempting is None
    assert not advice.calls[0].gamble and advice.tempting.value > advice.calls[0].value
    sentence = call_words.gamble(advice.tempting, advice.calls[0])
    assert sentence in advice.summary and sentence.code == "fipsen_gamble"
    assert sentence.facts["score"] == advice.tempting.if_it_stands < -1


def test_a_modest_hand_opens_where_people_pass():
    def gain(opponents):
        calls = calls_of(fipsen.bid("AS 8H 9H JC 7C", 1, opponents=opponents, samples=1000))
        return calls["2"].value - calls["pass"].value

    assert gain("timid") > gain("honest") > max(0.5, gain("bold"))


@pytest.mark.parametrize(
    ("hand", "calls", "opponents"),
    [
        (HAND, "", None),
        ("KS QS JS 8H 7C", "pass, 2", "timid"),
        ("AS AH 9S 8C 7D", "2, 3", "bold, table, network"),
    ],
)
def test_discard_finds_what_the_call_was_said_to_score(hand, calls, opponents):
    advice = fipsen.bid(hand, auction=calls, opponents=opponents, **QUICK)
    for call in [call for call in advice.calls if call.call != "pass"][:3]:
        won = passed_out(advice.auction.after(parse_word(call.call)))
        game = fipsen.discard(hand, auction=won, opponents=opponents, samples=500, seed=1).best
        assert abs(game.score - call.if_it_stands) <= game.score_ci95 + call.if_it_stands_ci95


@pytest.mark.parametrize(
    ("hand", "limit", "above"), [(HEARTS, "4", "4 hand"), ("AS 8H 9H JC 7C", "2", "2 hand")]
)
def test_the_limit_holds_when_the_auction_gets_there(hand, limit, above):
    advice = fipsen.bid(hand, 1, samples=500)
    assert advice.limit == limit
    assert fipsen.bid(hand, 1, f"{advice.best}, {above}", samples=500, seed=1).best == "pass"
    if limit != advice.best:
        later = fipsen.bid(hand, 1, f"{advice.best}, {limit}", samples=500, seed=1)
        assert (later.best, later.limit) == ("hold", limit)


def test_nobody_is_told_to_pass_above_the_highest_bid():
    for ranking, code in (("equal", "fipsen_say_up_to_top"), ("count", "fipsen_say_up_to")):
        auction = fipsen.Auction(fipsen.Rules(option_ranking=ranking))
        assert call_words.advice(auction, fipsen.Contract(4), "5").code == code


def test_a_score_that_counts_on_durch_says_so():
    sure, stopping = (
        fipsen.discard(hand, auction="3, pass, pass, pass", **QUICK) for hand in ("AS KS QS JS TS", HEARTS)
    )
    assert (sure.best.score, sure.best.late_durch, sure.best.durch_note.code) == (
        12,
        1,
        "fipsen_counts_on_durch",
    )
    assert sure.best.durch_note in sure.summary and not stopping.best.durch_note


def test_a_timid_bid_tells_of_a_stronger_hand():
    def made_by(opponents):
        position = "KS 9S QH 8C 7C", 1, 2, "3 hand", "H"
        return fipsen.analyze(*position, auction="p, 3 hand, p, p", opponents=opponents, samples=1000).moves[
            0
        ]

    timid, bold = made_by("timid, bold, bold"), made_by("bold, timid, timid")
    assert timid.make - bold.make > timid.ci95 + bold.ci95


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({}, "honest"),
        ({"method": "auto"}, "honest"),
        ({"method": "network"}, "network"),
        ({"method": "determinization"}, "table"),
        ({"method": "determinization", "opponents": ["Bold", "table", "bold"]}, "bold, table, bold"),
    ],
)
def test_every_answer_names_the_opponents(options, named):
    options = options | {"samples": 5}
    answers = [
        fipsen.odds(HAND, 3, auction="2", **options),
        fipsen.bid(HAND, auction="4", **options),
        fipsen.bid("7S 7H 7C 7D AS", **options),
        fipsen.discard(HAND, auction="3, p, p, p", **options),
        fipsen.discard(HAND, "QS 8H", 1, 4, **options),
        fipsen.analyze(HAND, 1, 3, "3", "C", auction="p, p, 3, p", **options),
    ]
    assert {answer.to_dict()["opponents"] for answer in answers} == {named}


def test_unknown_opponents_are_blamed():
    with pytest.raises(InvalidText) as caught:
        fipsen.bid(HAND, opponents="timmid")
    assert (caught.value.field, caught.value.code) == ("opponents", "not_a_choice")


RECORD = "seat: 1\nhand: AS 8H 9H JC 7C\nauction: pass, pass, pass, pass\n"


def test_a_game_is_judged_against_the_players_that_it_had():
    def judged(header, **options):
        review = fipsen.review(fipsen.Record.parse(f"{header}\n{RECORD}"), **options, **QUICK)
        return review.to_dict()["opponents"], review.decisions[0].loss

    timid, network = judged("opponents: timid"), judged("level: network")
    assert (timid[0], network[0], judged("")[0]) == ("timid", "network", "honest") and timid[1] > network[
        1
    ] + 0.5
    assert judged("level: network", opponents="timid") == timid
    assert judged("level: table", method="network")[0] == "network"
    assert judged("opponents: bold", method="network")[0] == "bold"


def test_the_tutor_the_trainer_and_leaks_go_by_the_same_players():
    record = fipsen.Record.parse(f"opponents: timid\n{RECORD}")
    decision = fipsen.review(record).decisions[0].to_dict()
    assert games.judge("fipsen", decision["position"], "pass").loss == decision["loss"]
    assert puzzles.check("mistake", decision["position"], "pass", None)["loss"] == decision["loss"]
    assert [fipsen.leaks([record], opponents=given, samples=5).opponents for given in (None, "bold")] == [
        "timid",
        "bold",
    ]
    assert Sitting.start(1, level="bold").hint(samples=5).opponents == "bold"
