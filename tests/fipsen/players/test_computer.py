import random
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from kiebitz import IllegalMove, fipsen
from kiebitz.estimate import mean_of
from kiebitz.fipsen import Auction, ComputerPlayer, Deal, NetworkPlayer, Rules, selfplay
from kiebitz.fipsen.game.codes import DURCH, FIPS
from kiebitz.fipsen.game.pack import SEATS, cards_of, in_order, mask_of
from kiebitz.fipsen.players.computer import Adviser
from kiebitz.fipsen.policy import bidder, tables
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.networks import PROBE, TABLE
from kiebitz.fipsen.selfplay import dealt_fips, finish_auctions, play_auctions, play_contracts, shuffle_packs
from tests.fipsen import naive
from tests.fipsen.naive import contract_of

RULES = [Rules(), Rules("declarer", "count")]


def table_auctions(packs, rules):
    return finish_auctions(packs, Auction(rules), bidder.seat_bidders(0, [TABLE] * 4), 0, as_listed=True)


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
@pytest.mark.parametrize(
    ("player", "deals"),
    [
        (ComputerPlayer(seed=3), 25),
        (NetworkPlayer(seed=3), 25),
        *((fipsen.make_player(name, 3), 25) for name in ("honest", "timid", "bold")),
        pytest.param(Adviser(3, samples=10), 2, marks=pytest.mark.slow),
    ],
)
def test_hidden_cards_never_change_a_seeded_action(rules, player, deals):
    phases = set()
    for seed in range(deals):
        deal = Deal.shuffled(seed, rules)
        while seat := deal.turn:
            action = player.act(deal.view(seat))
            other = with_hidden_cards_shuffled(deal, seat, random.Random(seed))
            assert action == player.act(other.view(seat))
            assert action in deal.legal_actions()
            phases.add(deal.phase)
            deal = deal.apply(action)
    assert len(phases) >= (6 if deals > 10 else 4)


@pytest.mark.parametrize("skills", [None, selfplay.EQUAL_SKILLS, selfplay.BY_NETWORK])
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
    fast = play_auctions(packs, table_auctions(packs, rules), rules, 0, None)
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


def test_redeals_and_siebener_fips_in_self_play():
    deals = [naive.stacked("KS QS JS TS 9S", "7S 7H 7C 7D AH"), naive.stacked("7S 7H 7C KS AH", skat="7D 8S")]
    packs = np.array([[mask_of(pile) for pile in (*d.hands, d.skat, d.spare)] for d in [*deals, deals[1]]])
    outcomes = play_contracts(packs, [0, 0, -1], 2, Rules(), 0)
    dealt_fips(packs, outcomes)
    assert outcomes.declarer.tolist() == [1, 0, -1]
    assert outcomes.played.tolist() == [FIPS, FIPS, 0]
    assert outcomes.advantage(1).tolist() == [-10, 30, 0]


def test_more_worlds_play_better():
    packs = shuffle_packs(1500, 6)
    good, poor = (play_contracts(packs, 1, 3, Rules(), 1, skills=(8, skill, 8, 8)).score for skill in (32, 1))
    gain = mean_of(good - poor)
    assert gain.mean > gain.ci95


@pytest.mark.slow
def test_believing_the_declarer_helps_the_defence(monkeypatch):
    packs, table = shuffle_packs(4000, 7), tables.trick_table()
    deals = packs, table_auctions(packs, Rules()), Rules(), 1, selfplay.EQUAL_SKILLS
    believing = play_auctions(*deals).score
    monkeypatch.setattr(
        selfplay, "trick_table", lambda: table._replace(credence=np.ones_like(table.credence))
    )
    gain = mean_of(play_auctions(*deals).score - believing)
    assert gain.mean > gain.ci95


@pytest.mark.parametrize(
    ("hand", "call"),
    [("AS KS 9S AH 8C", "4"), ("KS QS 9S 8H 7C", "2"), ("QS 9S AH 8C 7D", "2"), ("QS 9S KH 8C 7D", "pass")],
)
def test_counting_winners(hand, call):
    worth = policy.winners_worth(np.array([mask_of(hand.split())]))[0]
    assert str(bidder.listed_call(Auction(), worth)) == call


@pytest.mark.parametrize("rules", RULES)
def test_the_compiled_networks_play_the_deals_of_the_network_player(rules, monkeypatch):
    monkeypatch.setattr(bidder, "choice_of", partial(bidder.choice_of, kind=PROBE))  # a probe never mixes
    packs, endings, different = shuffle_packs(150, 8), set(), 0
    fast = selfplay.bid_and_play(packs, Auction(rules), bidder.seat_bidders(0, [PROBE] * 4), 0)
    for pack, (declarer, _, played, _, _, _, score) in zip(packs.tolist(), np.array(fast).T, strict=True):
        deal = Deal.from_pack(sum(map(cards_of, pack), ()), rules)
        while seat := deal.turn:
            deal = deal.apply(NetworkPlayer().act(deal.view(seat)))
        different += ((deal.auction.declarer or 0) - 1, sum(deal.scores)) != (declarer, score)
        endings.add((deal.ending, deal.took_skat, bool(played & DURCH)))
    assert len(endings) >= 6 and different <= 1  # an exact tie between calls is drawn by lot


@pytest.mark.parametrize("declaring", [True, False])
@pytest.mark.slow
def test_the_network_plays_the_cards_better_than_a_short_search(declaring):
    packs, rules = shuffle_packs(5000, 9), Rules()
    _, declarers, codes, _, _ = table_auctions(packs, rules).orders.T
    mixed = np.where((np.arange(4) == declarers[:, None]) == declaring, 0, 4)
    network, search = (play_contracts(packs, declarers, codes, rules, 1, skills=s).score for s in (mixed, 4))
    gain = mean_of(network - search if declaring else search - network)
    assert gain.mean > gain.ci95


def test_the_bolder_the_player_the_more_he_opens():
    views = [Deal.shuffled(seed).view(1) for seed in range(150)]
    timid, honest, bold = (
        sum(
            fipsen.make_player(name, seed).act(view) != "pass" for seed, view in enumerate(views) if view.turn
        )
        for name in ("timid", "honest", "bold")
    )
    assert timid < honest < bold


def test_nobody_acts_out_of_turn():
    with pytest.raises(IllegalMove, match="not seat 2's turn"):
        ComputerPlayer().act(Deal.shuffled(1).view(2))
