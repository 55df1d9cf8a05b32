import numpy as np
import pytest

from kiebitz import schnapsen
from kiebitz.schnapsen import Move
from kiebitz.schnapsen.advice.deciding_cards import _in_words
from kiebitz.schnapsen.advice.figures import Valued, ranked, verdict_of
from kiebitz.schnapsen.advice.remarks import judge
from kiebitz.schnapsen.values.match_equity import Stakes
from kiebitz.schnapsen.values.sampling import Average
from tests.schnapsen.advice.sentences import sentences_of

POINTS = Stakes(np.arange(-3.0, 4.0), None)


def winning(move, chance, noise=0.0, error_share=0.0):
    """A move that wins or loses one game point. With `noise` it is sampled, in 400 blocks."""
    chances = np.array([0, 0, 1 - chance, 0, chance, 0, 0])
    blocks = chances + noise * np.resize([1, -1], 400)[:, None] * [0, 0, -1, 0, 1, 0, 0] if noise else None
    return Valued(
        Move(move), POINTS, "rollout", blind=Average(chances, 10**6, blocks), error_share=error_share
    )


@pytest.mark.parametrize(("chance", "unlucky"), [(0.9, True), (0.998, True), (0.34, False), (0.002, False)])
def test_what_is_likely_is_not_bad_luck(chance, unlucky):
    best = winning("AS", chance)
    comment = judge(best, [best], best)[1]
    assert (comment.code == "right_bad_luck") == unlucky
    assert " 100%" not in comment and " 0%" not in comment


@pytest.mark.parametrize(
    ("chance", "noise", "judgement"), [(0.795, 0, "right"), (0.76, 0.6, "right"), (0.76, 0, "wrong close")]
)
def test_a_loss_too_small_or_too_unsure_is_not_marked(chance, noise, judgement):
    best, close = winning("AS", 0.8), winning("close AS", chance, noise)
    assert judge(close, [best, close], best)[0] == judgement


@pytest.mark.parametrize(
    ("chance", "noise", "verdict"),
    [(0.81, 0.05, "close"), (0.79, 0.05, "open"), (0.802, 0.05, "either"), (0.802, 0.7, "unclear")],
)
def test_verdicts_between_blind_values(chance, noise, verdict):
    assert verdict_of([winning("AS", 0.8), winning("close AS", chance, noise)]) == verdict


@pytest.mark.parametrize(
    ("chance", "share", "verdict", "judgement"),
    [
        (0.7, 0.1, "open", "wrong close"),
        (0.7, 0.3, "unclear", "right"),
        (0.9, 0.1, "close", "right"),
        (0.9, 0.3, "unclear", "right"),
    ],
)
def test_verdicts_and_judgements_clear_the_models_error(chance, share, verdict, judgement):
    valued = ranked(
        [winning("AS", 0.8, error_share=share), close := winning("close AS", chance, error_share=share)]
    )
    assert (verdict_of(valued), judge(close, valued, valued[0])[0]) == (verdict, judgement)


def test_a_sentence_has_one_unit():
    position = schnapsen.Position.parse(
        hand="KS JH AH JC AC",
        trump="JS",
        unseen="QS AS QH KH TH KC JD KD TD AD",
        points=26,
        opp_points=0,
        game_points=5,
        opp_game_points=4,
    )
    sentences = {s.code: s for s in sentences_of(schnapsen.should_close(position, samples=512).summary)}
    figures, floor = sentences["close_and_open_values"], sentences["close_floor"]
    assert [("%" in sentence, "+" in sentence) for sentence in (figures, floor)] == [
        (True, False),
        (False, True),
    ]


def test_held_and_stocked_cards_read_one_way():
    case = (("TC", True), ("AH", False), ("TH", False))
    assert _in_words([case], 5) == "the opponent holds TC while AH and TH are in the stock"
