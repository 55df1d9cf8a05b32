import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from kiebitz import IllegalMove, ImpossiblePosition, InvalidText
from kiebitz.estimate import Share as Counted
from kiebitz.schnapsen import Deal, Move, Position, RoughAdvice, advise, analyze, should_close
from kiebitz.schnapsen.game.pack import PACK, card_points
from kiebitz.schnapsen.rough.answers import Share
from kiebitz.schnapsen.rough.averaging import _overall, affordable
from kiebitz.schnapsen.rough.completing import find_positions
from kiebitz.schnapsen.rough.deciding_fact import find_flip
from kiebitz.schnapsen.rough.fitting import Fitting
from kiebitz.schnapsen.rough.remembered import Remembered, Span
from kiebitz.schnapsen.rules import PRESETS, Rules

LATE = {"hand": "AS TH QC AD KD", "trump": "JD", "unseen": "JH AC TC KC TD QD"}
HAND = {"hand": "AS TS QS AH KC"}
RULE_SETS = [*PRESETS, Rules(close_needs_trick=True), Rules(count_after_close=True)]
QUICK = {"samples": 64, "positions": 12}


def true_fields(seed, rules, moves):
    """Every fact of a position from random play, or None if the deal ends before it."""
    rng, deal = random.Random(seed), Deal.shuffled(seed, rules)
    tricks, married = ([], []), ([], [])
    for _ in range(moves):
        move = rng.choice([m for m in deal.legal_moves() if not m.close or rng.random() < 0.05])
        led, seat, deal = deal.led, deal.turn, deal.play(move)
        married[seat].extend(move.card[1] * move.marry)
        tricks[deal.turn].extend([led, move.card] if led else [])
        if deal.outcome:
            return None
    me, fields = deal.turn, deal.view(hints=False).to_dict()
    fields |= {"won": tricks[me], "lost": tricks[1 - me], "marriages": married[me] or "none"}
    fields["opp_marriages"] = married[1 - me] or "none"
    fields.pop("history", None)
    return fields | {"tricks": len(tricks[me]) // 2, "opp_tricks": len(tricks[1 - me]) // 2}


def forget(fields, rng, rate):
    rough = dict(fields)
    for name in (
        "unseen",
        "marriages",
        "opp_marriages",
        "pending",
        "opp_pending",
        "known",
        "not_held",
        "shown",
    ):
        if rng.random() < (0.8 if name == "unseen" else rate):
            rough.pop(name, None)
    for name in ("won", "lost"):
        rough[name] = [card for card in fields[name] if rng.random() > rate]
    for name, slack in (("points", 12), ("opp_points", 12), ("tricks", 1), ("opp_tricks", 1)):
        if rng.random() < rate:
            span = f"{max(0, fields[name] - rng.randint(0, slack))}-{fields[name] + rng.randint(1, slack)}"
            rough[name] = rng.choice([span, span, "?"])
    return rough | ({"trump": fields["trump"][-1]} if rng.random() < rate else {})


def essence(position):
    """A position without what the players had shown each other, which is never made up."""
    return replace(position, known=(), not_held=(), shown=(), notes=())


@settings(max_examples=50)
@given(st.integers(0, 10**6), st.sampled_from(RULE_SETS), st.integers(0, 17), st.sampled_from([0.2, 0.5, 1]))
@pytest.mark.slow
def test_hiding_facts_leaves_the_position_among_those_that_fit(seed, rules, moves, rate):
    fields = true_fields(seed, rules, moves)
    assume(fields)
    truth = Position.parse(**{name: value for name, value in fields.items() if "tricks" not in name})
    remembered = Remembered.parse(forget(fields, random.Random(seed), rate))
    listing = Fitting(remembered).listing(300)
    if listing is None:  # too many to list: look among those with the true cards unseen
        narrowed = remembered.changed(
            unseen=truth.unseen, face_up=truth.face_up, won=tuple(fields["won"][2:])
        )
        listing = Fitting(narrowed.changed(lost=tuple(fields["lost"][2:]))).listing(10**5)
    assert essence(truth) in set(map(essence, listing))
    assert find_positions(remembered, 2, seed)


def test_the_positions_and_weights_are_those_of_trying_every_layout():
    fields = HAND | {"trump": "JS", "tricks": 1, "opp_tricks": 1, "won": "AD", "opp_points": "5-13"}
    pool, expected = [card for card in PACK if card not in "AS TS QS AH KC JS AD"], Counter()
    for mine in pool:
        for lost in combinations(set(pool) - {mine}, 2):
            if 5 <= card_points(lost) <= 13:
                expected[Position.parse(**HAND, trump="JS", won=["AD", mine], lost=lost)] += 1
    listing = Fitting(Remembered.parse(fields | {"marriages": "none"})).listing()
    shares = {position: weight / listing.total() for position, weight in listing.items()}
    assert shares == pytest.approx({position: n / expected.total() for position, n in expected.items()})


def test_draws_follow_the_weights(monkeypatch):
    fitting = Fitting(Remembered.parse(HAND | {"trump": "S", "tricks": 1, "opp_points": "0-8", "won": "AD"}))
    listing = fitting.listing(10**4)
    exact = sum(weight for p, weight in listing.items() if p.opp_points == 0) / listing.total()
    monkeypatch.setattr(fitting, "listing", lambda: None)
    draws = fitting.fits(600, seed=1)
    assert set(draws.positions) <= set(listing) and 0.1 < exact < 0.9
    assert sum(p.opp_points == 0 for p in draws.positions) / 600 == pytest.approx(exact, abs=0.06)


def test_a_single_fit_among_thousands_of_layouts_is_found():
    fields = {"hand": "KS QS KH QH KC", "trump": "QC", "points": 8, "opp_points": 44, "tricks": 2}
    found = find_positions(Remembered.parse(fields | {"opp_tricks": 2, "opp_marriages": "none"}), 10, 0)
    assert {card[0] for card in found.played} == {"J", "A"}


@pytest.mark.parametrize(
    "extra", [{}, {"tricks": 2, "opp_tricks": 2}, {"tricks": "1-3"}, {"opp_points": "38-38"}, {"tricks": ""}]
)
def test_a_complete_position_answers_exactly_as_before(extra):
    fields = LATE | {"points": 41, "opp_points": 38}
    position = Position.parse(**fields)
    assert advise(fields | extra, close=True, move="close as") == should_close(position, move="close AS")
    assert advise(fields | extra) == analyze(position)


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("25-40", (25, 40)),
        ("25 – 40", (25, 40)),
        ("25..40", (25, 40)),
        ([25, 40], (25, 40)),
        ("41.0", (41, 41)),
    ]
    + [("33+", (33, 65)), (">32", (33, 65)), ("Under 33", (0, 32)), ("<=33", (0, 33)), ("?", (0, 65))],
)
def test_ranges(text, span):
    remembered = Remembered.parse(LATE | {"opp_points": text})
    assert remembered.facts["opp_points"] == Span(*span)
    assert Remembered.parse(remembered.to_dict()) == remembered


@pytest.mark.parametrize("text", ["40-25", "70-80", "some", "-5", "<0", "25-", "2.5"])
def test_bad_ranges(text):
    with pytest.raises(InvalidText, match="opp_points") as caught:
        advise(LATE | {"opp_points": text})
    assert caught.value.field == "opp_points"


def test_few_positions_are_all_valued_as_they_would_be_alone():
    fields = LATE | {"points": "20-27", "marriages": "none", "opp_marriages": "none"}
    advice, listing = advise(fields, close=True), Fitting(Remembered.parse(fields)).listing()
    alone = {position: should_close(position) for position in listing}
    assert advice.exhaustive and advice.positions == len(listing) > 2
    for entry in advice.moves:
        mean = sum(weight * alone[p][entry.move].value for p, weight in listing.items()) / listing.total()
        assert (entry.value, entry.ci95) == (pytest.approx(mean, abs=1e-5), 0)
    for verdict, share in advice.verdicts.items():
        weight = sum(weight for p, weight in listing.items() if alone[p].verdict == verdict)
        assert share.share == pytest.approx(weight / listing.total(), abs=1e-5)
    assert all(alone[position].verdict == verdict for verdict, position in advice.examples.items())


def test_the_fact_that_flips_the_verdict_is_named():
    fields = {"hand": "TS TC KC AD KD", "trump": "JD", "points": 44, "tricks": 2, "opp_tricks": 2}
    advice = advise(fields | {"opp_points": "25-40"}, close=True, positions=40)
    assert advice.verdict == "unclear" and advice.flip.field == "opp_points"
    assert "Close the stock if the opponent had under 3" in advice.summary
    under, over = (
        advise(fields | {"opp_points": span}, close=True, positions=30) for span in ("25-32", "33-40")
    )
    assert under.verdicts["close"].share > 0.6 > 0.4 > over.verdicts["close"].share


def test_a_fact_is_not_blamed_for_chance():
    fields = HAND | {"trump": "S", "tricks": 2, "opp_tricks": 2}
    positions, weights = find_positions(Remembered.parse(fields), 50, 0).positions, [1 / 50] * 50
    noise = [[[rng.choice("ab")] for _ in positions] for rng in map(random.Random, range(12))]
    assert sum(find_flip(positions, weights, answers, False, str) is not None for answers in noise) <= 2
    flip = find_flip(positions, weights, [["ab"["AD" in p.played]] for p in positions], False, str)
    assert (flip.fact, flip.then.answer, flip.then.share) == ("AD had been played", "b", 1)


def test_the_default_budget_buys_fewer_early_positions():
    early, late = (
        affordable(
            find_positions(Remembered.parse(HAND | {"trump": "S", "tricks": 1, "opp_tricks": n}), 100, 0)
        )
        for n in (0, 3)
    )
    assert 20 < len(early.positions) < len(late.positions) == 100


def test_no_flip_is_made_up_where_the_answer_does_not_change():
    advice = advise(
        {"hand": "TH QH AC QC JD", "trump": "S", "tricks": 1, "opp_tricks": 0}, close=True, **QUICK
    )
    assert (advice.verdict, advice.flip) == ("open", None)
    assert not advice.exhaustive and advice.verdicts["open"].ci95 > 0 and advice.moves[0].ci95 > 0


def test_a_rough_answer_is_the_same_on_any_threads_and_changes_with_the_seed():
    fields = HAND | {"trump": "S", "points": 28, "opp_points": "25-40"}
    one, two, other = (advise(fields, threads=t, seed=s, **QUICK) for t, s in ((1, 0), (2, 0), (2, 1)))
    assert isinstance(one, RoughAdvice) and one == two != other
    assert json.loads(json.dumps(one.to_dict()))["best"] == one.to_frame()["move"][0]


@pytest.mark.parametrize(
    ("hand", "move", "judgement"),
    [("JH QH JC QC JD", "close JH", "wrong close"), ("AS TS KS AH JC", "close AS", "right")],
)
def test_a_move_is_judged_over_the_positions(hand, move, judgement):
    advice = advise({"hand": hand, "trump": "S", "points": "35-45", "opp_tricks": 1}, move=move, **QUICK)
    assert advice.judgement == judgement and (advice.loss > 0.3) == (judgement != "right")


@pytest.mark.slow
def test_only_positions_in_which_the_move_was_legal_count():
    fields = {"hand": "JS QS AH KC JD", "trump": "S", "tricks": 1, "opp_tricks": 2}
    advice = advise(fields, move="exchange marry KS", **QUICK)
    assert {position.face_up for position in advice.examples.values()} == {"KS"}
    assert advice.positions == QUICK["positions"]
    with pytest.raises(IllegalMove, match="not in the hand"):
        advise(fields, move="AD", **QUICK)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"tricks": 1, "points": 30, "opp_points": "10-20"}, "tricks 1 and points 30 clash.*can be 2-"),
        ({"tricks": 4, "opp_tricks": 3, "won": "AD"}, "opp_tricks 3 and tricks 4 clash"),
        ({"won": "AD TD AC", "points": "10-20", "opp_tricks": 1}, "points 10-20 and won AD TD AC clash"),
        ({"opp_marriages": "S", "tricks": 1}, "opp_marriages S cannot be right"),
        ({"points": 70}, "already won"),
        ({"won": "AS", "tricks": 1}, "AS cannot be in both hand and won"),
        ({"closed_by": "me", "tricks": 0, "opp_tricks": 2}, "leave out closed_by"),
    ],
)
def test_if_nothing_fits_the_facts_that_clash_are_named(facts, message):
    with pytest.raises(ImpossiblePosition, match=message):
        advise({"hand": "AS TS QS AH JC", "trump": "S", "marriages": "none"} | facts, close=True)


def test_wrong_points_beside_all_the_cards_are_still_an_error():
    with pytest.raises(ImpossiblePosition, match="41 and 37 points cannot be right"):
        advise(LATE | {"points": 41, "opp_points": 37})


def test_whole_tricks_are_taken_as_all_unless_a_count_says_otherwise():
    fields = HAND | {"trump": "S", "won": "AD TD"}
    assert {p.trick_number for p in find_positions(Remembered.parse(fields), 50, 0).positions} == {2}
    more = find_positions(Remembered.parse(fields | {"trump": "JS", "points": 35}), 50, 0).positions
    assert all(p.points == 35 and p.trick_number > 2 and {"AD", "TD"} <= set(p.played) for p in more)


def test_progress_can_cancel_and_time_cuts_short():
    def cancel(done):
        if done > 0.2:
            raise TimeoutError

    fields = HAND | {"trump": "S", "tricks": 2, "opp_tricks": 0}
    with pytest.raises(TimeoutError):
        advise(fields, progress=cancel, **QUICK)
    hurried = advise(fields, time=1e-6, **QUICK)
    assert 2 <= hurried.positions < QUICK["positions"] and not hurried.exhaustive


def test_a_fact_is_not_named_on_the_strength_of_a_few_positions():
    fields = HAND | {"trump": "S", "tricks": 2, "opp_tricks": 2}
    positions = find_positions(Remembered.parse(fields), 100, 0).positions
    played, kept = ([p for p in positions if ("AD" in p.played) == side] for side in (True, False))

    def flip(count, exhaustive):
        some = played[:count] + kept[:30]
        answers = [["ab"["AD" in position.played]] for position in some]
        return find_flip(some, [1 / len(some)] * len(some), answers, exhaustive, str)

    assert flip(3, exhaustive=False) is None
    assert flip(12, exhaustive=False).fact == flip(3, exhaustive=True).fact == "AD had been played"


@pytest.mark.parametrize("successes", [0, 1, 7, 10, 18, 20])
def test_a_share_of_positions_has_the_bounds_of_any_counted_share(successes):
    counted = Counted.of(successes, 20)
    assert Share(counted.share, counted.ci95).interval == pytest.approx(counted)


def test_no_close_is_fitted_before_a_trick_where_it_needs_one():
    fields = {"hand": "AS TS QS AH", "trump": "JS", "closed_by": "me", "tricks": "1-2", "opp_tricks": 0}
    for needs_trick, face_down in ((False, {7, 9}), (True, {7})):
        found = find_positions(Remembered.parse(fields | {"close_needs_trick": needs_trick}), 40, 0)
        assert {position.face_down for position in found.positions} == face_down


def test_my_exchange_leaves_the_jack_face_up():
    fields = HAND | {"trump": "S", "exchanged": "KS", "tricks": 1, "opp_tricks": 1}
    found = find_positions(Remembered.parse(fields), 30, 0).positions
    assert len(found) == 30 and all(p.face_up == "JS" and "KS" in p.played for p in found)


def test_a_history_is_never_rough_and_counts_beside_it_must_agree():
    fields = HAND | {"trump": "JS", "history": "opp JD, me AD, draw QS"}
    agreeing = fields | {"points": "10-20", "tricks": 1, "opp_tricks": "?"}
    assert find_positions(Remembered.parse(agreeing), 5, 0) == Position.parse(**fields)
    for name, value in (("points", "20-30"), ("opp_tricks", 1)):
        with pytest.raises(ImpossiblePosition, match=f"{name} is {value}, but the history gives"):
            advise(fields | {name: value})


def test_a_led_card_may_still_be_among_the_unseen():
    fields = LATE | {"points": 41, "opp_points": 38, "led": "JH"}
    advice = advise(fields)
    assert (set(advice.best_moves), advice.moves[0].value) == ({"TH", "QC"}, 1)
    assert advice.notes[0] == "JH has been led, so it was taken out of unseen."
    assert advice.position.notes == Position.parse(**fields).notes
    assert advice.notes[0] in advise(fields | {"points": "30-45"}, **QUICK).notes


def test_the_headline_is_the_blind_value_that_each_position_has_alone():
    fields = {
        "hand": "KS QS AH JH JC",
        "trump": "KD",
        "won": "AS",
        "tricks": 1,
        "opp_tricks": 0,
        "points": 21,
    }
    advice, listing = advise(fields, samples=2000), Fitting(Remembered.parse(fields)).listing()
    alone = {position: analyze(position, samples=2000, seed=5) for position in listing}
    best = advice.moves[0]
    assert advice.exhaustive and advice.positions == 4
    assert (best.method, best.value, best.ci95) == (
        "rollout",
        best.blind,
        best.blind_ci95,
    ) and best.move.marry
    mean = sum(weight * alone[p][best.move].value for p, weight in listing.items()) / listing.total()
    assert best.value == pytest.approx(mean, abs=2.5 * best.ci95) and best.ci95 < 0.06
    assert sum(entry.frequency for entry in advice.moves) == pytest.approx(1, abs=1e-4)
    assert "played out blind" in advice.notes[-1]


def test_what_is_likely_is_not_called_bad_luck():
    fields = {"hand": "AS KH TC QD JD", "trump": "S", "tricks": 1, "opp_tricks": 0}
    comment = advise(fields, move="JD", **QUICK).comment
    assert "the deal is still lost" in comment and "luck" not in comment


def test_a_verdict_is_the_one_that_its_shares_support():
    facts = {"hand": "AS TS KS AH QC", "trump": "S", "points": "25-40"}
    advice = advise(facts, close=True, positions=12)
    assert advice.verdicts["either"].share > 0.8
    assert advice.verdict == "either"


@pytest.mark.parametrize(
    ("close", "stay", "best", "verdict"),
    [
        (0, 0.05, "close AS", "either"),
        (0, 0.3, "AS", "open"),
        (0.05, 0.3, "close AS", "unclear"),
        (0.3, 0.3, "AS", "unclear"),
    ],
)
def test_the_verdict_over_all_positions(close, stay, best, verdict):
    shares = {"close": close, "open": stay, "either": 1 - close - stay}
    moves = {m: SimpleNamespace(move=Move(m), loss=0.0 if m == best else 0.1) for m in ("close AS", "AS")}
    assert (
        _overall({name: Share(share, 0) for name, share in shares.items()}, moves[best], *moves.values())
        == verdict
    )
