"""The players of the duplicate matches keep their habits, and never peek."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from kiebitz.schnapsen import Deal, Rules
from kiebitz.schnapsen.engine.encoding import decode_move, encode, encode_rules, mask_of
from kiebitz.schnapsen.engine.state import State
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.pack import POINTS, beats
from kiebitz.schnapsen.policy.network import MOVE, SCORE, policy_of, weigh_moves
from kiebitz.schnapsen.values.rollout import public_facts
from kiebitz.study.schnapsen import styles, thumb
from kiebitz.study.schnapsen.styles import Style

COUNTER = Style(styles.CLOSES_BY_COUNT, 2, 5, 50)


def positions(count):
    """Positions with the stock open and all cards known."""
    rng = random.Random(0)
    for seed in range(count):
        deal = Deal.shuffled(seed)
        for _ in range(seed % 9):
            deal = (
                deal
                if deal.outcome
                else deal.play(rng.choice([m for m in deal.legal_moves() if not m.close]))
            )
        if not deal.outcome:
            yield deal.open_cards()


def moves_in(position, style):
    """The network's favourite move, and the one with the habit."""
    state, public, network = State(*encode([position])[0]), public_facts(position), policy_of()
    choices = network.table[:, : weigh_moves(network, state, public)]
    wanted = choices[MOVE, choices[SCORE].argmax()]
    return [
        decode_move(move, position.trump)
        for move in (wanted, styles.styled_move(network, state, public, style, wanted))
    ]


def forbidden(style, position, move):
    """The habits again, on readable cards."""
    hand, trump = position.hand_after(move.exchange), position.trump
    if style.habit == styles.LOW_LEADS:
        return position.led is None and move.card[0] in "AT" and any(card[0] in "KQJ" for card in hand)
    if style.habit == styles.KEEPS_COURTS:
        partners = {card: {"K": "Q", "Q": "K"}.get(card[0], "") + card[1] for card in hand}
        hopeful = [card for card in hand if partners[card] in set(position.unseen) - set(position.known)]
        return move.card in hopeful and len(hopeful) < len(hand)
    if style.habit == styles.SHEDS_JACKS:
        takes = position.led and beats(move.card, position.led, trump)
        jacks = [card for card in hand if card[0] == "J" and card[1] != trump]
        return not takes and jacks and move.card not in jacks
    if style.habit == styles.CLOSES_BY_COUNT:
        tops = [
            card
            for card in hand
            if not any(o[1] == card[1] and POINTS[o] > POINTS[card] for o in position.unseen)
        ]
        surplus = Counter(card[1] for card in hand)
        surplus.subtract(card[1] for card in position.unseen)
        winners = {*tops, *(card for card in hand if card[1] == trump or surplus[card[1]] > 0)}
        marriage = max((40 if s == trump else 20) * ({"K" + s, "Q" + s} <= set(hand)) for s in "SHCD")
        count = position.points + position.pending + marriage + sum(POINTS[card] + 2 for card in winners)
        return move.close != (position.led is None and count + 5 * min(0, surplus[trump]) >= 50)
    return move.exchange if style.habit == styles.NO_EXCHANGE else move.close


@pytest.mark.parametrize("style", [*map(Style, range(styles.LOW_LEADS, styles.CLOSES_BY_COUNT)), COUNTER])
def test_a_habit_is_kept_without_peeking(style):
    changes = 0
    for position in positions(250):
        wanted, move = moves_in(position, style)
        assert move in position.legal_moves()
        exempt = style.habit < styles.NO_EXCHANGE and (wanted.close or wanted.marry)
        assert (
            move == wanted
            if exempt or not forbidden(style, position, wanted)
            else not forbidden(style, position, move)
        )
        changes += move != wanted
        hidden, size = (position.opp_hand + position.stock)[::-1], len(position.opp_hand)
        assert moves_in(replace(position, opp_hand=hidden[:size], stock=hidden[size:]), style) == [
            wanted,
            move,
        ]
    assert changes >= 5


def test_a_match_counts_only_what_the_habit_changes():
    def match(style):
        games = np.zeros((400, 2, 3), np.int64)
        styles.play_match(policy_of(), thread_memory(), np.array([1]), encode_rules(Rules()), style, games)
        return games[..., styles.GAIN], games[..., styles.MATTERED] == 1

    assert not np.any(match(Style(styles.FREE)))
    gain, mattered = match(Style(styles.CLOSES_BY_COUNT, 0, 0, -99))  # closes at every chance
    assert not gain[~mattered].any() and (gain.mean(axis=0) < -1).all()


def test_a_ten_and_its_jack_change_places():
    others = ["AS TS KS QS", "JS AH KH QH AC", "TC KC QC JC AD TD KD QD JD"]
    for cards in (
        f"TH {others[0]} {others[1]} JH {others[2]}",
        f"JH {others[0]} TH {others[1][3:]} JS {others[2]}",
    ):
        exchanged = cards.replace("TH", "xx").replace("JH", "TH").replace("xx", "JH")
        before, after = (
            State(*encode([Deal.from_cards(text).open_cards()])[0]) for text in (cards, exchanged)
        )
        assert styles._swapped.py_func(before, mask_of(["JH"], "D").bit_length() - 1) == after


def test_the_closing_count_finds_a_planted_rule():
    rng = np.random.default_rng(0)
    closes = pd.DataFrame(
        {
            name: rng.integers(low, high, 5000)
            for name, low, high in (("in_sight", 45, 75), ("winners", 0, 6), ("trumps_short", 0, 5))
        }
    )
    count = closes["in_sight"] + 3 * closes["winners"] - 5 * closes["trumps_short"]
    fit = thumb.Fit(Rules())
    fit.add(closes.assign(gain=np.where(count >= 57, 1, -1), **{"other gain": np.where(count >= 62, 1, -1)}))
    assert fit.best() == {
        Rules(): Style(styles.CLOSES_BY_COUNT, 3, 5, 57),
        Rules.parse("closer-points"): Style(styles.CLOSES_BY_COUNT, 3, 5, 62),
    }
    assert [style[1:3] for style in fit.rivals()] == [(0, 0), (0, 5), (3, 5)]


def test_a_step_that_gains_little_is_left_out_of_the_count():
    closes = pd.DataFrame({"in_sight": [60] * 100 + [50] * 31, "winners": [0] * 130 + [5], "trumps_short": 0})
    gain = [1] * 100 + [-1] * 30 + [1]
    fit = thumb.Fit(Rules())
    fit.add(closes.assign(gain=gain, **{"other gain": gain}))
    assert fit.best()[Rules()].per_winner == 0 < fit.rivals()[-1].per_winner
