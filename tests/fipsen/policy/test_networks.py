from functools import partial
from itertools import permutations

import numpy as np
import pytest

from kiebitz.compute.work import Budget
from kiebitz.fipsen import Auction, Rules
from kiebitz.fipsen.beliefs.calls import likelihoods
from kiebitz.fipsen.game.codes import DIAMONDS, HAND, RUTEN
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import mask_of
from kiebitz.fipsen.policy import networks, tables
from kiebitz.fipsen.policy.networks import CALL_SHAPE, CARD_SHAPE
from kiebitz.fipsen.selfplay import BY_NETWORK, play_contracts, shuffle_packs
from kiebitz.fipsen.training import sparring
from kiebitz.fipsen.training.__main__ import build_calls, build_cards
from kiebitz.learning.network import empty_weights, read_weights

NETWORKS = Opponents.parse("network")


def packs_with(hand, seat, count=300):
    mask, numbers = mask_of(hand.split()), np.random.default_rng(1)
    rest = numbers.permuted(
        np.tile([1 << bit for bit in range(25) if not mask >> bit & 1], (count, 1)), axis=1
    )
    return np.insert(np.add.reduceat(rest, [0, 5, 10, 15, 17], axis=1), seat - 1, mask, axis=1)


@pytest.mark.parametrize("trained", [True, False])
@pytest.mark.parametrize(
    ("hand", "seat", "code", "suit", "score"),
    [
        ("AS AH AC KS 7D", 3, 2 | HAND | RUTEN, DIAMONDS, 16),
        ("AS KS QS JS AH", 1, 2 | HAND, 0, 8),
        ("7D AS KS AH 8C", 1, 4 | HAND | RUTEN, DIAMONDS, 16),
        ("AS KS QS JS 7C", 2, 4 | HAND, 0, 8),
    ],
)
def test_sure_hands_stay_sure_whatever_the_weights(hand, seat, code, suit, score, trained, monkeypatch):
    if not trained:
        weights = empty_weights(CARD_SHAPE)
        monkeypatch.setattr(networks, "shipped", lambda _: weights)
    outcomes = play_contracts(
        packs_with(hand, seat), seat - 1, code, Rules(), 0, skills=BY_NETWORK, suits=1 << suit
    )
    assert outcomes.made.all() and np.median(outcomes.score) == score


def test_the_long_suits_are_alike_to_the_networks():
    packs, means = shuffle_packs(300, 3), set()
    for order in permutations(range(3)):
        swapped = sum((packs >> 8 * old & 255) << 8 * new for new, old in enumerate(order)) | packs & 1 << 24
        suit = 1 << order.index(0)
        means.add(play_contracts(swapped, 1, 2 | HAND, Rules(), 0, skills=BY_NETWORK, suits=suit).made.mean())
    assert max(means) - min(means) < 0.01  # only ties between suits are broken by their names


@pytest.mark.parametrize("calls", ["2", "pass", "5 hand ruten", "2 durch", "2, 3, hold", "kieker, 5"])
def test_no_call_rules_out_a_hand_that_may_make_it(calls):
    auction = Auction.parse(calls)
    fits = likelihoods(auction, 4, NETWORKS)[0]
    assert (fits > 0).sum() == (4368 if "kieker" in calls else len(tables.all_hands()))


@pytest.mark.parametrize("call", ["4", "5", "2 durch", "4 hand ruten"])
def test_high_calls_speak_of_strength_even_if_the_network_avoids_them(call):
    fits, aces = likelihoods(Auction.parse(call), 4, NETWORKS)[0], tables.all_hands() & 0x808080 != 0
    assert fits @ aces / fits.sum() > aces.mean() + 0.2


@pytest.mark.slow
def test_the_training_ignores_the_threads(tmp_path):
    for name, threads in (("one", 1), ("two", 2), ("one", 2)):
        for build in (build_cards, build_calls):
            build(tmp_path / name / "work", tmp_path / name, share=0.0004, threads=threads)
    for shape, file in ((CARD_SHAPE, networks.CARDS_FILE), (CALL_SHAPE, networks.CALLS_FILE)):
        one, two = (read_weights(shape, tmp_path / name / file) for name in ("one", "two"))
        assert one.any() and (one == two).all()


def test_an_interrupted_bidder_resumes_with_its_probe(tmp_path, monkeypatch):
    def interrupt(done):
        if done > 0.7:
            raise KeyboardInterrupt

    monkeypatch.setattr(sparring, "_STEPS_A_CHECKPOINT", 2)
    run, steps = partial(sparring.train_calls, networks.shipped(CARD_SHAPE), 4 * 2048), []
    with pytest.raises(KeyboardInterrupt):
        run(Budget(progress=interrupt), tmp_path / "broken")
    resumed = run(Budget(progress=steps.append), tmp_path / "broken")
    assert steps == [0.75, 1] and (resumed == run(Budget(), tmp_path / "whole")).all()
    assert sorted(file.name for file in (tmp_path / "broken").iterdir()) == ["bidder.npz", "probe-4.npz"]
