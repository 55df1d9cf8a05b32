import random
from dataclasses import replace

import numpy as np
import pytest

from kiebitz import IllegalMove, fipsen
from kiebitz.estimate import mean_of
from kiebitz.fipsen import Auction, ComputerPlayer, Contract, Deal, Rules, selfplay
from kiebitz.fipsen.game.codes import DURCH, FIPS
from kiebitz.fipsen.game.pack import SEATS, cards_of, in_order, mask_of
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.selfplay import play_contracts, play_deals, shuffle_packs
from kiebitz.fipsen.values.blind_play import BARRED, TAKEN, TURN
from kiebitz.fipsen.values.resuming import seen_after
from tests.fipsen import naive
from tests.fipsen.naive import contract_of

RULES = [Rules(), Rules("declarer", "count")]


def with_hidden_cards_shuffled(deal, seat, numbers):
    """The same deal for `seat`, with every card that it cannot see moved at random."""
    piles = {other: deal.hands[other - 1] for other in SEATS if other != seat}
    piles |= {
        name: getattr(deal, name) for name in ("skat", "spare") if getattr(deal, name)[0] not in deal.drawn
    }
    if seat != deal.auction.declarer:
        piles["discards"] = deal.discards
    hidden = [card for pile in piles.values() for card in pile]
    numbers.shuffle(hidden)
    moved = {name: in_order(hidden.pop() for _ in pile) for name, pile in piles.items()}
    hands = tuple(moved.pop(other, deal.hands[other - 1]) for other in SEATS)
    return replace(deal, hands=hands, **moved)


@pytest.mark.parametrize("rules", RULES)
def test_hidden_cards_never_change_a_seeded_action(rules):
    player, phases = ComputerPlayer(seed=3), set()
    for seed in range(25):
        deal = Deal.shuffled(seed, rules)
        while seat := deal.turn:
            action = player.act(deal.view(seat))
            other = with_hidden_cards_shuffled(deal, seat, random.Random(seed))
            assert action == player.act(other.view(seat))
            assert action in deal.legal_actions()
            phases.add(deal.phase)
            deal = deal.apply(action)
    assert len(phases) == 6


@pytest.mark.parametrize("skills", [None, selfplay.EQUAL_SKILLS])
def test_compiled_declarers_choose_without_seeing_the_defenders(skills):
    packs = shuffle_packs(100, 2)
    one, other = (
        play_contracts(p, 0, 3, Rules(), 1, skills=skills) for p in (packs, packs[:, [0, 3, 1, 2, 4, 5]])
    )
    assert (one.kept == other.kept).all() and (one.trump == other.trump).all()
    assert (one.score != other.score).any()


@pytest.mark.parametrize("rules", RULES)
def test_compiled_deals_agree_with_the_readable_rules(rules):
    packs, player = shuffle_packs(120, 4), ComputerPlayer()
    fast = play_deals(packs, policy.table_worth(packs[:, :4], rules), rules, 0, skills=None)
    for pack, (declarer, _, played, trump, kept, made, score) in zip(
        packs.tolist(), np.array(fast).T, strict=True
    ):
        deal = Deal.from_pack(sum(map(cards_of, pack), ()), rules)
        while deal.turn and not deal.play:
            deal = deal.apply(player.act(deal.view(deal.turn)))
        assert (deal.auction.declarer, mask_of(deal.hands[declarer])) == (declarer + 1, kept)
        assert (deal.play.trump, deal.contract.code | DURCH) == ("SHCD"[trump], played | DURCH)
        tricks = fipsen.solve(deal.hands, deal.play.trump, declarer + 1, **rules.to_dict()).tricks
        assert (made, score) == (tricks >= deal.contract.need, contract_of(played).score(tricks))


def test_compiled_public_state_agrees_with_the_readable_rules():
    for seed in range(200):
        _, play, _ = naive.random_position(seed, seed % 21)
        seen = seen_after(play, Contract(2))
        assert (seen[TAKEN], seen[TURN]) == (play.taken, (play.turn - play.declarer) % 4)
        for seat in SEATS:
            barred = cards_of(seen[BARRED + (seat - play.declarer) % 4])
            assert {card[1] for card in barred} == play.voids(seat)


def test_redeals_and_siebener_fips_in_self_play():
    deals = [naive.stacked("KS QS JS TS 9S", "7S 7H 7C 7D AH"), naive.stacked("7S 7H 7C KS AH", skat="7D 8S")]
    packs = np.array([[mask_of(pile) for pile in (*d.hands, d.skat, d.spare)] for d in [*deals, deals[1]]])
    worth = np.full((3, 4, 18), -1.0)
    worth[:2, 0, 0] = 1
    outcomes = play_deals(packs, worth, Rules(), 0)
    assert outcomes.declarer.tolist() == [1, 0, -1]
    assert outcomes.played.tolist() == [FIPS, FIPS, 0]
    assert outcomes.advantage(1).tolist() == [-10, 30, 0]


def test_more_worlds_play_better():
    packs = shuffle_packs(1500, 6)
    good, poor = (play_contracts(packs, 1, 3, Rules(), 1, skills=(8, skill, 8, 8)).score for skill in (32, 1))
    gain = mean_of(good - poor)
    assert gain.mean > gain.ci95


def test_believing_the_declarer_helps_the_defence(monkeypatch):
    packs, table = shuffle_packs(4000, 7), tables.trick_table()
    worth = policy.table_worth(packs[:, :4], Rules())
    believing = play_deals(packs, worth, Rules(), 1).score
    monkeypatch.setattr(
        selfplay, "trick_table", lambda: table._replace(credence=np.ones_like(table.credence))
    )
    assert believing.mean() < play_deals(packs, worth, Rules(), 1).score.mean()


@pytest.mark.parametrize(
    ("hand", "call"),
    [("AS KS 9S AH 8C", "4"), ("KS QS 9S 8H 7C", "2"), ("QS 9S AH 8C 7D", "2"), ("QS 9S KH 8C 7D", "pass")],
)
def test_counting_winners(hand, call):
    worth = policy.winners_worth(np.array([mask_of(hand.split())]))[0]
    assert str(policy.next_call(Auction(), worth)) == call


def test_hints_are_legal_in_every_phase():
    phases = set()
    for calls in ("2, pass, pass, pass, skat", "2, 2 hand, hold, pass, pass, pass, skat", "2", "3 durch"):
        deal = naive.after(naive.stacked("AS KS QS AH 7C", skat="JS 8H"), calls)
        while deal.turn:
            hint = fipsen.hint(deal.view(deal.turn), samples=10)
            assert hint.to_dict()["action"] in deal.legal_actions()
            phases.add(deal.phase)
            deal = deal.apply(hint.action)
    assert len(phases) == 6


def test_nobody_acts_out_of_turn():
    with pytest.raises(IllegalMove, match="not seat 2's turn"):
        ComputerPlayer().act(Deal.shuffled(1).view(2))


def test_arena():
    duel = fipsen.arena("table", "winners", 800)
    assert duel.gain.mean > duel.gain.ci95
    assert fipsen.arena("table", "table", 20).gain.mean == 0


def test_the_adviser_takes_part_in_the_arena():
    one, two = (fipsen.arena("adviser", "winners", 12, samples=20, threads=threads) for threads in (1, 2))
    assert one == two
    assert one.gain.mean != 0
