import random
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest

from kiebitz import IllegalMove, schnapsen
from kiebitz.schnapsen import Deal, Position
from kiebitz.schnapsen.beliefs.inference import AssumedPlay, even_range, human_play
from kiebitz.schnapsen.beliefs.ranges import belief_of, ranges_of
from kiebitz.schnapsen.engine.encoding import cards_of, encode_moves, mask_of
from kiebitz.schnapsen.players.network import NetworkPlayer
from kiebitz.schnapsen.players.simple import RandomPlayer
from kiebitz.schnapsen.policy.weights import shipped_model
from kiebitz.schnapsen.values.blind import opinion


def played(seed, moves, player, rules="standard", needs=None):
    """A deal after so many moves, or None if by then nothing is hidden."""
    deal, rng = Deal.shuffled(seed, rules, game_points=needs), random.Random(seed)
    for _ in range(moves):
        deal = deal.play(player.choose(deal.view(), rng))
        if deal.outcome or not deal.face_up:
            return None
    return deal


def likelihood(start, history, seat, reader):
    """The chance of one seat's moves in a whole deal, by the readable rules."""
    deal, product = start, 1.0
    for mover, move in history:
        if mover == seat:
            codes, _, chances = opinion(deal.view(), reader.model)
            product *= chances[codes == encode_moves([move], deal.trump)[0]].sum() + reader.floor
        try:
            deal = deal.play(move)
        except IllegalMove:
            return 0.0
    return product


def weight_by_brute_force(deal, hand, reader):
    """The sum over every first hand and order of draws that leave the opponent with this hand."""
    start, opponent = deal.start, 1 - deal.turn
    held = {card for state in deal.states() for card in state.seats[opponent].hand} - {start.face_up}
    cards = (held - set(deal.seats[opponent].hand)) | (set(hand) - {start.face_up})
    slots = [place for place, card in enumerate(start.stock) if card in held]
    face_down = sorted(set(deal.view().unseen) - set(hand))
    total = 0.0
    for draws in permutations(sorted(cards), len(slots)):
        stock = [*start.stock[: len(start.stock) - len(face_down)], *face_down]
        for place, card in zip(slots, draws, strict=True):
            stock[place] = card
        hands = [start.seats[0].hand, start.seats[1].hand]
        hands[opponent] = sorted(cards - set(draws))
        needs = start.seats[0].game_points and [seat.game_points for seat in start.seats]
        world = Deal.from_cards([*hands[0], *hands[1], *stock, start.face_up], deal.rules, game_points=needs)
        total += likelihood(world, deal.history, opponent, reader)
    return total


@pytest.mark.parametrize(("rules", "needs"), [("standard", None), ("sharp", (1, 4))])
@pytest.mark.parametrize("player", [NetworkPlayer, RandomPlayer])
def test_ranges_equal_brute_force_bayes(player, rules, needs):
    deals = [deal for seed in range(7) if (deal := played(seed, 1 + seed % 6, player(), rules, needs))]
    assert len(deals) >= 4
    for deal in deals:
        worlds = belief_of(deal.view(), read=True).worlds
        some = np.argsort(worlds.chances)[np.linspace(0, len(worlds.hands) - 1, 4).astype(int)]
        hands = [cards_of(hand, deal.trump) for hand in worlds.hands[some].tolist()]
        weights = np.array([weight_by_brute_force(deal, hand, human_play()) for hand in hands])
        assert worlds.chances[some] / worlds.chances[some].sum() == pytest.approx(weights / weights.sum())


def test_wild_play_never_empties_a_range():
    for seed in range(120):
        if deal := played(seed, 1 + seed % 14, RandomPlayer()):
            assert belief_of(deal.view(), read=True).worlds.chances.min() > 0


def test_the_exact_range_holds_the_networks_true_hand():
    narrowed = 0
    for seed in range(120):
        if deal := played(seed, 1 + seed % 12, NetworkPlayer()):
            worlds = belief_of(deal.view(), True, AssumedPlay(shipped_model())).worlds
            assert worlds.chances[worlds.hands == mask_of(deal.seats[1 - deal.turn].hand, deal.trump)] > 0
            narrowed += worlds.chances.min() == 0
    assert narrowed > 30


def test_both_ranges_agree_with_what_one_player_believes():
    for deal in filter(None, (played(seed, 5 + seed % 5, NetworkPlayer()) for seed in range(12))):
        view = deal.view()
        worlds, (mine, theirs) = belief_of(view, read=True).worlds, ranges_of(view)
        weights = theirs.weights_of(worlds.hands)
        assert weights / weights.sum() == pytest.approx(worlds.chances)
        assert mask_of(view.hand, view.trump) in mine.hands


def test_a_users_hints_multiply_what_is_read():
    position = Position.parse(hand="AS TH QC AD KD", trump="JD", led="JH")
    hinted = Position.parse(**position.to_dict(), hints="C: 0.1, TD: 4")
    plain, read = (belief_of(p, read=True).worlds for p in (position, hinted))
    hands = [cards_of(hand, "D") for hand in plain.hands.tolist()]
    factors = [0.1 ** any(card[1] == "C" for card in hand) * 4 ** ("TD" in hand) for hand in hands]
    assert read.chances == pytest.approx(plain.weighted(np.array(factors)).chances)


def test_reading_replaces_the_automatic_hints():
    view = next(d.view() for s in range(50) if (d := played(s, 3, NetworkPlayer())) and d.view().hints)
    with_hints, without = (belief_of(p, read=True).worlds for p in (view, replace(view, hints=())))
    assert np.array_equal(with_hints.chances, without.chances)


@pytest.mark.parametrize("size", [1, 3, 5])
def test_even_ranges_list_every_hand_in_order(size):
    cards = [1 << card for card in (0, 2, 3, 7, 11, 12, 19)]
    assert even_range(sum(cards), size).hands.tolist() == sorted(map(sum, combinations(cards, size)))
    assert even_range(sum(cards), size, 4).hands.tolist() == sorted(
        sum(c) for c in combinations(cards, size) if 4 in c
    )


def test_an_ace_that_was_not_trumped_is_told():
    fields = {"hand": "KS QH JD TD KC", "trump": "QD", "history": "me AS, opp JS, draw KC"}
    read, unread = (
        schnapsen.analyze(Position.parse(**fields, read_play=r), samples=64) for r in (None, False)
    )
    (tell,) = (tell for tell in read.read if tell.fact == "trump")
    assert tell.text.startswith("He would probably have trumped your ace at trick 1: a trump in his hand is")
    assert tell.even_chance == pytest.approx(1 - 252 / 792, abs=1e-6)  # two trumps among twelve cards
    assert tell.chance < tell.even_chance - 0.12
    assert sum(read.opp_cards.values()) == pytest.approx(5, abs=1e-4)
    assert (unread.read, set(unread.opp_cards.values())) == ((), {round(5 / 12, 6)})
