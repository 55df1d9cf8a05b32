import json

import pytest

from kiebitz import IllegalMove, ImpossiblePosition, InvalidText, fipsen

HAND = "AS KS 9S AH 7C"
OPEN = {"method": "determinization"}


def asked(hand, seat, contract, trump=None, **options):
    return fipsen.odds(hand, seat, contract=contract, trump=trump, **options).asked[0]


@pytest.mark.parametrize("seat", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("hand", "contract", "trump", "score"),
    [("AS KS QS JS TS", "5 hand", "S", 20), ("AS AH AC KS 7D", "5 hand ruten", "D", 40)],
)
def test_certain_hands(hand, contract, trump, score, seat):
    odds = fipsen.odds(hand, seat, samples=100)
    top = odds.contracts[0]
    assert (odds.best, top.trump, top.make, top.make_open_cards, top.score) == (contract, trump, 1, 1, score)


@pytest.mark.parametrize(
    ("seat", "first_lead", "chance"), [(1, "forehand", 0.80), (2, "forehand", 0.33), (2, "declarer", 0.80)]
)
def test_the_lead_matters(seat, first_lead, chance):
    row = asked(HAND, seat, "4 hand", "S", first_lead=first_lead, **OPEN)
    assert row.make == row.make_open_cards == pytest.approx(chance, abs=0.02)
    assert row.ci95 <= 0.01 and not row.blind


def test_blind_defenders_sometimes_throw_the_wrong_card():
    row = asked("AS KS QS JS 7C", 1, "5 hand", "S", samples=600)
    assert row.blind and row.make_open_cards == 0 and 0.01 < row.make < 0.15


def test_default_odds_are_all_blind():
    odds = fipsen.odds("AH 7D 9S 8C JC", 1)
    assert all(row.blind and row.ci95 <= 0.03 and row.open_cards_ci95 <= 0.02 for row in odds.contracts)
    assert all(0 <= row.make_low <= row.make <= row.make_high <= 1 for row in odds.contracts)
    assert odds.contracts[0].ci95 <= 0.01 and odds.contracts[-1].worlds < odds.contracts[0].worlds
    ruten = next(row for row in odds.contracts if row.contract == "3 ruten")
    assert ruten.make_open_cards < 2 / 3 < ruten.make and odds.highest.contract == "3 ruten"


@pytest.mark.slow
def test_rollout_plays_only_the_leaders_blind():
    odds = fipsen.odds(HAND, 1, auction="2", method="rollout")
    assert {row.name for row in odds.contracts[:2]} == {"3 hand in spades", "2 hand ruten"}
    assert [row.worlds for row in odds.contracts[:3]] == [2400, 2400, 1200]  # the close race got more
    assert "About as good" in odds.summary and odds.to_dict()["limit"] == "4 hand"
    assert all(row.blind and row.ci95 <= 0.03 for row in odds.contracts[:3])
    assert all(row.make == row.make_open_cards for row in odds.contracts if not row.blind)
    assert [row.score for row in odds.contracts] == sorted(
        (row.score for row in odds.contracts), reverse=True
    )
    assert len(odds.to_frame()) == 24


def test_contracts_listed():
    rows = fipsen.odds("AS TS 9S AH 7C", 3, contract="3 durch", samples=50, **OPEN).contracts
    names = {(row.contract, row.trump) for row in rows}
    assert len(names) == 27
    assert {
        ("kieker", None),
        ("kieker ruten", "D"),
        ("3 durch", None),
        ("2 ruten", "D"),
        ("5 hand", "C"),
    } <= names


def test_a_weak_hand_passes():
    assert fipsen.odds("9S 7S 8H 9C 8C", 2, samples=200).best == "pass"
    advice = fipsen.bid("9S 7S 8H 9C 8C", 2, "3", samples=200)
    assert (advice.best, advice.limit) == ("pass", None)


def test_siebener_fips():
    assert fipsen.odds("7S 7H 7C 7D AS", 2).contracts[0].score == 30
    assert fipsen.bid("7S 7H 7C 7D AS").best == "siebener fips"
    advice = fipsen.discard("7S 7H 7C KS AS", "7D QH", 1, 3)
    assert (advice.best.discard, advice.best.score) == (("KS", "QH"), 30)
    # Four sevens find an ace in 54 of the 190 skats, and hardly ever take five tricks otherwise.
    row = asked("7S 7H 7C 7D 8S", 2, 5, **OPEN)
    assert row.make == pytest.approx(54 / 190, abs=0.015)
    assert row.score == pytest.approx(30 * row.make - 20 * (1 - row.make), abs=0.1)


def test_a_strong_bidder_lowers_my_odds():
    quiet, loud = (
        asked("KS QS 9S KH 7C", 2, 3, auction=calls, samples=2000, **OPEN) for calls in ("pass", "4")
    )
    assert quiet.make - loud.make > quiet.ci95 + loud.ci95


QUESTIONS = [
    lambda **budget: fipsen.odds(HAND, 2, auction="2", **budget),
    lambda **budget: fipsen.bid(HAND, 1, "2, 3", **budget),
    lambda **budget: fipsen.discard(HAND, "8H 9C", 3, 3, **budget),
    lambda **budget: fipsen.discard(HAND, auction="3, pass, pass, pass", **budget),
    lambda **budget: fipsen.analyze(HAND, 1, 3, "3", "C", **budget),
]


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_seed_alone_decides(question):
    one, two, other = (
        question(samples=110, seed=s, threads=t).to_dict() for s, t in [(1, 1), (1, 3), (2, 1)]
    )
    assert one == two != other
    assert json.loads(json.dumps(one, allow_nan=False)) == one


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("budget", [{"samples": 1}, {"time": 0.001}])
def test_the_smallest_budgets_still_answer(question, budget):
    shares = []
    answer = question(progress=shares.append, **budget)
    assert json.dumps(answer.to_dict(), allow_nan=False) and answer.summary in answer._repr_html_().replace(
        "&#x27;", "'"
    )
    assert shares == sorted(shares) and shares[-1] == 1


def test_discard():
    advice = fipsen.discard(HAND, "QS 8H", 1, 4, samples=200)
    assert (advice.best.discard, advice.best.trump, advice.best.blind) == (("8H", "7C"), "S", True)
    ruten = fipsen.discard("AS AH 9S 8C 7C", "7D AC", 1, 3, samples=200).best
    assert (ruten.contract, ruten.trump) == ("3 ruten", "D")


def test_kieker_discard():
    best = fipsen.discard("AS TS 9S AH 7C", "KS QS 8H 9C 8C", 2, "kieker", samples=200).best
    assert best.trump == "S" and best.make > 0.8 and len(best.discard) == 5


HELD = "2, 2 ruten, hold, pass, 3, pass, 3 hand, hold, pass"


@pytest.mark.parametrize("contract", [None, 3])
def test_every_way_to_honour_a_held_option_is_weighed(contract):
    advice = fipsen.discard("AS KS QS AH 7C", "JS TS", 3, contract, auction=HELD, samples=300)
    best = advice.best
    assert (best.discard, best.contract, best.trump, best.make, best.score) == (
        ("AH", "7C"),
        "3 durch",
        "S",
        1,
        6,
    )
    assert {row.contract for row in advice.choices} == {"3 durch", "3 ruten"}


@pytest.mark.parametrize(
    ("hand", "calls", "take"),
    [
        ("AS KS QS 9H 7C", "3, pass, pass, pass", False),
        ("AS KS 9H 8C 7C", "3, pass, pass, pass", True),
        ("AS KS 9H 8C 7C", "3 hand, pass, pass, pass", False),
        ("AS TS 9S AH 7C", "kieker, pass, pass, pass", True),
    ],
)
def test_skat_or_hand(hand, calls, take):
    advice = fipsen.discard(hand, auction=calls, samples=400)
    odds = fipsen.odds(hand, 1, auction=calls, samples=400)
    answer = advice.to_dict()
    assert advice.take_skat is take is odds.to_dict()["take_skat"] and odds.call is None
    assert (answer["with_skat"] is None, answer["without_skat"] is None) == (
        "hand" in calls,
        "kieker" in calls,
    )
    assert odds.headline == advice.headline and odds.headline.startswith("Take" if take else "Leave")


def test_odds_quotes_the_figures_of_its_own_table_for_the_skat():
    odds = fipsen.odds(HAND, 1, auction="2, pass, pass, pass")
    quoted = odds.advice.without_skat
    (listed,) = (row for row in odds.contracts if row.name == quoted.name)
    assert (listed.make, listed.score) == (quoted.make, quoted.score) and odds.advice.with_skat.ci95 <= 0.01


def test_the_skat_is_worth_more_with_the_choice_of_options_than_with_either():
    hand, options = "AS KS AH 9C 8C", {"auction": HELD, "samples": 1000}
    either = fipsen.discard(hand, **options).with_skat
    assert (either.contract, either.alternative) == ("3 durch", "3 ruten")
    assert all(either.score > asked(hand, 3, name, **options).score for name in ("3 durch", "3 ruten"))


def test_bid():
    advice = fipsen.bid(HAND, 1, "2, 3", samples=300)
    values = {call.call: call for call in advice.calls}
    assert advice.best != "pass" and advice.limit in ("4", "4 hand")
    assert values["pass"].loss > 1 and values["pass"].score == 0
    assert values["pass"].blind and advice.calls[0].blind
    assert {"hold", "3 hand", "5"} <= set(values) and not {"3", "kieker"} & set(values)


def test_a_sure_five_is_bid_at_once():
    advice = fipsen.bid("AS KS QS JS TS", 4, "pass, pass, pass", samples=50)
    assert (advice.plan, advice.calls[0].value) == ("5 hand", 20)
    assert {call.call: call.value for call in advice.calls}["pass"] == 0


@pytest.mark.parametrize("seed", range(6))
def test_odds_bid_and_hints_tell_one_story(seed):
    deal = fipsen.Deal.shuffled(seed)
    for _ in range(seed % 3):
        deal = deal.apply(fipsen.NetworkPlayer().act(deal.view(deal.turn)))
    view, budget = deal.view(deal.turn), {"samples": 200}
    question = {"hand": view.hand, "seat": view.seat, "auction": str(view.auction), **budget}
    odds, bid = fipsen.odds(**question), fipsen.bid(**question)
    assert odds.call == bid.best == fipsen.hint(view, **budget).action
    assert (odds.headline, odds.to_dict()["reason"]) == (bid.headline, bid.reason)
    assert sum(call.frequency for call in bid.calls) == pytest.approx(1)
    assert bid.calls[0].frequency == max(call.frequency for call in bid.calls)
    assert bid.reason or bid.best in (odds.best, "hold")


@pytest.mark.parametrize("contract", ["3 ruten", "2 durch"])
def test_asking_for_a_contract_changes_no_other_figure(contract):
    plain, named = (fipsen.odds("AH 7D 9S 8C JC", 2, contract=name) for name in (None, contract))
    assert set(plain.contracts) <= set(named.contracts) and plain.highest == named.highest
    assert named.summary.startswith(f"{contract} makes") and plain.call is None


def test_level_calls_go_to_the_plainest():
    advice = fipsen.bid("AS KS QS 9H 7C", 4, "pass, pass, pass", samples=500)
    values = {call.call: call.value for call in advice.calls}
    assert (advice.best, advice.plan, advice.why.code) == ("3", "3 hand", "keeps_choice")
    assert values["3 hand"] == pytest.approx(values["3"], abs=0.1)


@pytest.mark.parametrize("hand", ["9S KH JH 7H JC", "TS 9S TH QC JC", "AH 7D 9S 8C JC"])
def test_the_network_does_not_fall_for_a_hopeless_opening(hand):
    advice = fipsen.bid(hand, 1, samples=500)
    calls = {call.call: call for call in advice.calls}
    assert all(calls[call].loss > calls[call].loss_ci95 for call in ("3 hand", "3 hand ruten", "4 hand", "5"))


TWO_TRICKS = "AS 7S 8S 9S KS TS 7H 8H"


@pytest.mark.parametrize(("hand", "best"), [("AS KS QS JS AH", "durch"), ("AS KS QS 9H 7C", "stop")])
def test_stop_or_durch(hand, best):
    advice = fipsen.analyze(hand, 1, 1, "2 hand", "S", TWO_TRICKS, samples=100)
    assert advice.best == best
    assert {move.move: move.score for move in advice.moves}["stop"] == 4
    assert len(advice.moves) == 2


def test_leading_again_adds_durch():
    advice = fipsen.analyze("KH QH 9C", 2, 1, "2 hand", "S", f"{TWO_TRICKS} AH", samples=20)
    assert str(advice.contract) == "2 hand durch"
    assert {move.move for move in advice.moves} == {"KH", "QH"}


@pytest.mark.slow
@pytest.mark.parametrize("method", ["auto", "rollout", "determinization"])
def test_card_advice(method):
    declarer = fipsen.analyze("AS KS QS JS 7C", 1, 1, "4 hand durch", "S", method=method, samples=300)
    assert {move.move: move.make for move in declarer.moves}["7C"] < 0.01
    defender = fipsen.analyze("AH 8H 9C 8C 7D", 4, 1, "5 hand", "S", "KH 7H 9H", method=method, samples=100)
    assert (defender.best, defender.moves[0].make, defender.moves[0].score) == ("AH", 0, -40)
    assert defender.moves[1].make > 0


def test_a_named_move_is_compared_with_the_best():
    position = "AH 8H 9C 8C 7D", 4, 1, "5 hand", "S", "KH 7H 9H"
    wrong, right = (fipsen.analyze(*position, move=move, samples=200) for move in ("8h", "AH"))
    assert (
        wrong.move.loss == pytest.approx(wrong.move.score + 40) and "8H gives the declarer" in wrong.summary
    )
    assert right.to_dict()["move"]["loss"] == 0 and right.summary.endswith("AH is right.")
    with pytest.raises(IllegalMove, match="move: seat 4 must follow suit"):
        fipsen.analyze(*position, move="9C")


def test_the_declarer_counts_his_discards():
    position = "KS QS JS TS 9S", 1, 1, 5, "S"
    assert fipsen.analyze(*position, discard="AS 7C", samples=100).moves[0].make == 1
    assert fipsen.analyze(*position, discard="8C 7C", samples=100).moves[0].make < 0.4


@pytest.mark.parametrize(
    ("question", "error", "message"),
    [
        (lambda: fipsen.odds("AS KS 9S AH 8D", 1), InvalidText, "hand: '8D' is not in this game's pack"),
        (lambda: fipsen.odds("AS KS", 1), ImpossiblePosition, "5 cards are needed"),
        (lambda: fipsen.odds(HAND, 1, contract="kieker"), ImpossiblePosition, "holds KS"),
        (lambda: fipsen.odds(HAND, 1, auction="kieker"), ImpossiblePosition, "holds KS"),
        (lambda: fipsen.odds(HAND, 1, contract="3 ruten", trump="S"), ImpossiblePosition, "diamonds"),
        (lambda: fipsen.odds(HAND, 1, first_lead="dealer"), InvalidText, "forehand, declarer"),
        (lambda: fipsen.odds(HAND, 1, method="guess"), InvalidText, "method"),
        (lambda: fipsen.bid(HAND, 3, "2"), IllegalMove, "out of turn"),
        (lambda: fipsen.bid(HAND, 1, "2, pass, pass, pass"), IllegalMove, "over"),
        (lambda: fipsen.discard(HAND, "AS 8H", 1, 3), ImpossiblePosition, "AS cannot be in two places"),
        (lambda: fipsen.discard(HAND, "8H", 1, 3), ImpossiblePosition, "skat: 2 cards"),
        (lambda: fipsen.discard(HAND, "8H 9H", 1, "3 hand"), ImpossiblePosition, "no discard"),
        (lambda: fipsen.discard(HAND, "8H 9H", 1, 3, auction="pass"), ImpossiblePosition, "passed"),
        (lambda: fipsen.discard(HAND, "8H 9H", 1, 3, auction="2,p,p,p"), ImpossiblePosition, "won it at 2"),
        (lambda: fipsen.discard(HAND, "8H 9H", 1, auction="2"), InvalidText, "contract: none is given"),
        (lambda: fipsen.discard(HAND, None, 2, auction="2,p,p,p"), ImpossiblePosition, "seat 1 won it"),
        (lambda: fipsen.analyze(HAND, 2, 1, 3, "S"), IllegalMove, "seat 1's turn"),
        (lambda: fipsen.analyze(HAND, 1, None, 3, "S"), InvalidText, "declarer: none is given"),
        (
            lambda: fipsen.analyze(HAND, 1, 2, 3, "S", discard="8H 9H"),
            ImpossiblePosition,
            "only the declarer",
        ),
        (lambda: fipsen.analyze(HAND, 1, 1, 5, "S", "7C 8C 9C TC"), IllegalMove, "stopped after trick 1"),
        (
            lambda: fipsen.analyze(HAND, 1, 1, 4, "S", "AS 7H 8S 7S KS QS"),
            IllegalMove,
            "showing out of spades",
        ),
        (lambda: fipsen.score("3", 6), InvalidText, "tricks"),
    ],
)
def test_clear_errors(question, error, message):
    with pytest.raises(error, match=message):
        question()
