"""An answer agrees with itself, and with the answers to the same position under other budgets."""

import json
from dataclasses import replace

import pytest

from kiebitz import schnapsen
from kiebitz.language import speaking
from kiebitz.language.sentences import stored, worded
from kiebitz.schnapsen import Position, analyze, should_close
from kiebitz.schnapsen.advice import blind_values, model_error
from kiebitz.schnapsen.records.judging import decision_of
from tests.schnapsen.advice.sentences import codes_of, sentences_of

OPENING = Position.parse(hand="JS KH QH AC TD", trump="AS")
FOURTH = Position.parse(
    hand="JH AC QC TD JD", trump="JC", unseen="AH TH KH QH TC KC AD KD", points=39, opp_points=14, shown="QC"
)
FIFTH = Position.parse(hand="JS AH TH KC JD", trump="QS", won="AC JC KD QD", lost="TC QC JH KH")
MIXING = Position.parse(
    hand="AH TH QH AC QD", trump="JS", unseen="AS TS QS KH QC AD", points=24, opp_points=14
)


@pytest.mark.slow
def test_a_close_that_only_the_network_defends_badly_is_solved():
    advice = should_close(FOURTH)
    assert "solved_in_doubt" in advice.note_codes
    assert advice.verdict == "either"
    assert (advice.close.value, advice["JH"].value) == pytest.approx((0.56, 0.56), abs=0.03)
    assert advice.close.model_error == advice.close.ci95 == 0


def test_doubt_at_trick_4_calls_the_solver_if_the_budget_allows(monkeypatch):
    small = replace(FOURTH, shown=("AC", "QC", "TD"), known=("TH", "KC"))
    exact = should_close(small, method="equilibrium")
    monkeypatch.setattr(blind_values, "_QUICK_VISITS", 0)
    monkeypatch.setattr(model_error, "SHARES", dict.fromkeys(model_error.SHARES, 10.0))
    solved, scant = should_close(small, samples=1024), should_close(small, samples=64)
    assert solved.moves == exact.moves == analyze(small, samples=1024).moves
    assert "solved_in_doubt" in solved.note_codes
    assert (scant.verdict, scant.open.method) == ("unclear", "rollout")
    assert "budget_changed_method" in scant.note_codes


def test_trick_5_has_one_answer_for_every_budget():
    default, *others = (analyze(FIFTH, samples=samples).to_dict() for samples in (None, 1024, 64))
    assert others == [default, default]


def test_a_close_far_above_its_floor_is_in_doubt():
    position = Position.parse(
        hand="TS KS QS TH KC",
        trump="JC",
        unseen="AC TC QC AD TD KD QD JD",
        points=38,
        opp_points=15,
        shown="KC",
    )
    assert "budget_changed_method" in should_close(position, samples=1000).note_codes


def test_the_budget_changes_the_method_only_where_it_says_so():
    closed = replace(FOURTH, closed_by="me", points_at_close=39, opp_points_at_close=14, shown=("AC", "QC"))
    default, smaller, scant = (analyze(closed, samples=samples) for samples in (None, 1024, 64))
    assert smaller.to_dict() == default.to_dict()
    assert scant.note_codes[0] == "budget_changed_method"


def test_at_1_to_1_the_values_play_for_the_match():
    fields = {"hand": "AS TS AH KD QC", "trump": "JS", "won": "TH KH TC JC"}
    answer = analyze(Position.parse(**fields, game_points=1, opp_game_points=1), move="AS", samples=2048)
    assert answer.asked.match_win > 0.98
    assert answer.judgement == "right"


def test_a_floor_in_front_names_one_move_and_its_blind_value():
    answer = analyze(FIFTH)
    (sentence,) = sentences_of(answer.summary)
    assert sentence.facts["moves"] == answer.best == "exchange KC"
    assert (
        sentence.facts["worth"].form["facts"]["floor"],
        sentence.facts["worth"].form["facts"]["blind"],
    ) == (
        "-2.00 game points",
        f"{answer[answer.best].blind:+.2f}",
    )


@pytest.mark.parametrize("seed", [0, 2])
def test_level_cards_are_no_mix(seed):
    answer = analyze(OPENING, samples=1024, seed=seed)
    assert codes_of(answer.summary) == ["best_move", "either_card"]
    assert [entry.frequency for entry in answer.moves if entry.frequency] == [1]


def test_a_mix_that_earns_something_is_shown():
    answer = analyze(MIXING, method="equilibrium")
    assert codes_of(answer.summary) == ["best_move", "mix_earns"]
    assert answer["TH"].frequency == pytest.approx(2 / 3, abs=0.03)


def test_the_figures_of_a_row_are_over_the_same_hands():
    position = Position.parse(hand="AS TS AH KD QC", trump="JS", history="opp KH, me TH; me TC, opp JC")
    read, unread = (
        should_close(replace(position, read_play=reads), closing_only=True, samples=256)
        for reads in (True, False)
    )
    assert abs(read["close AS"].guaranteed - unread["close AS"].guaranteed) > 0.05
    for entry in read.moves:
        assert entry.guaranteed <= min(entry.blind, entry.determinization) + 0.003


def test_the_deciding_cards_explain_the_closes_own_chance():
    position = Position.parse(hand="AS TS KS AH QC", trump="JS", rules="sharp")
    advice = should_close(position, method="rollout", closing_only=True, samples=4096)
    risk, card = sentences_of(advice.deciding.text)
    assert advice.deciding.chance > 1 - advice.close.win + 0.1
    assert risk.facts["risk"] == f"{1 - advice.close.win:.0%}"
    held, not_held = (float(card.facts[name].rstrip("%")) / 100 for name in ("held", "not_held"))
    chance = advice.opp_cards[card.facts["card"]]
    assert chance * held + (1 - chance) * not_held == pytest.approx(1 - advice.close.win, abs=0.03)


def test_a_close_that_is_near_its_floor_has_a_narrow_band():
    position = Position.parse(hand="AS TS AH KD QC", trump="JS", won="TH KH TC JC")
    floored, bare = (should_close(position, method=method) for method in ("auto", "rollout"))
    assert floored.close.model_error < 0.7 * bare.close.model_error
    assert floored.verdict == "close"


def test_only_rollouts_have_a_model_error_and_a_mark_clears_it():
    assert all(entry.model_error == 0 for entry in analyze(FIFTH).moves)
    answer = analyze(OPENING, samples=256)
    assert answer.to_dict()["model_error"] == answer[answer.best].model_error > 0
    worst = replace(answer.moves[-1], loss=0.6, loss_ci95=0.1)
    marks = [
        decision_of(
            replace(answer, asked=replace(worst, loss_model_error=error), judgement="wrong card")
        ).blunder
        for error in (0.4, 0.6)
    ]
    assert marks == [True, False]


def test_a_parsed_position_gets_the_answer_of_its_fields():
    assert schnapsen.advise(FIFTH, close=True) == schnapsen.advise(FIFTH.to_dict(), close=True)


@pytest.mark.parametrize("position", [MIXING, replace(FIFTH, game_points=2, opp_game_points=3), FOURTH])
def test_every_text_can_be_stored_and_worded_again(position):
    def texts():
        advice = should_close(position, move=position.legal_moves()[-1], samples=64)
        return [advice.summary, advice.comment, advice.deciding.text, *advice.notes, *advice.close.plan]

    kept = json.dumps(stored(texts()))
    with speaking("de"):
        assert worded(json.loads(kept)) == texts()
