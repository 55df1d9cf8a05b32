"""The stored rows, checked against the readable rules of both games."""

import re

import numpy as np
import pandas as pd
import pytest

from kiebitz import fipsen as fipsen_game
from kiebitz import schnapsen as schnapsen_game
from kiebitz import study
from kiebitz.compute.work import subseed
from kiebitz.fipsen import selfplay
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.networks import TABLE
from kiebitz.study.fipsen.experiments import Rival, bid_block
from kiebitz.study.fipsen.hands import masks_of, shapes_of
from kiebitz.study.fipsen.rows import shuffled_block
from kiebitz.study.settings import Settings

NOT_A_FIELD = ["deal", "decision", "player", "trick", "stock_open", "played_move", "analysed", "result"]
either_players = pytest.mark.parametrize("name", ["fipsen", "fipsen_by_network"])


def test_schnapsen_rows_replay_and_hold_only_the_players_view(schnapsen):
    decisions = schnapsen.decisions.groupby("deal")
    for row in schnapsen.deals.head(40).itertuples():
        deal = schnapsen_game.Deal.from_cards(f"{row.leader_hand} {row.dealer_hand} {row.stock} {row.trump}")
        assert schnapsen_game.solve(deal.open_cards()).value == row.result_open_cards
        own = decisions.get_group(row.deal)
        for fields, move in zip(
            own.drop(columns=NOT_A_FIELD).to_dict("records"), own["played_move"], strict=True
        ):
            assert str(schnapsen_game.Position.parse(**fields)) == str(deal.view())
            deal = deal.play(move)
        assert (deal.outcome.for_seat(0), deal.outcome.reason) == (row.result, row.ending)
        assert own["result"].tolist() == [
            row.result * (1 if who == "leader" else -1) for who in own["player"]
        ]


def test_analysed_moves_agree_with_the_close_command(schnapsen):
    moves = schnapsen.table("moves")
    analysed = schnapsen.decisions[schnapsen.decisions["analysed"]]
    assert set(zip(moves["deal"], moves["decision"], strict=True)) == set(
        zip(analysed["deal"], analysed["decision"], strict=True)
    )
    closes = moves[moves["guaranteed"].notna()].merge(analysed.drop(columns=["hints", "history"])).head(8)
    assert len(closes) == 8
    for row in closes.to_dict("records"):
        position = schnapsen_game.Position.parse(
            **{name: row[name] for name in analysed if name in row and name not in NOT_A_FIELD}
        )
        answer = next(
            m for m in schnapsen_game.should_close(position, closing_only=True).moves if m.move == row["move"]
        )
        assert (row["determinization"], row["guaranteed"]) == pytest.approx(
            (answer.determinization, answer.guaranteed), abs=0.003
        )


def test_a_move_is_picked_and_judged_on_different_worlds(schnapsen):
    moves = schnapsen.table("moves").query("ci95 > 0")
    by_decision = moves.groupby(["deal", "decision"])
    gap = by_decision["pick"].mean() - by_decision["value"].mean()  # on the same worlds it would be 0
    assert gap.abs().median() > 0.01
    assert abs(gap.mean()) < 0.03
    assert moves["pick"].corr(moves["value"]) > 0.95


@pytest.mark.slow
@either_players
def test_fipsen_rows_replay(request, name):
    fipsen = request.getfixturevalue(name)
    decisions = fipsen.decisions.groupby("deal")
    for row in fipsen.deals.head(250).itertuples():
        deal = fipsen_game.Deal.from_pack(
            " ".join([row.hand_1, row.hand_2, row.hand_3, row.hand_4, row.skat, row.spare])
        )
        for made in decisions.get_group(row.deal).itertuples():
            assert (deal.phase, deal.turn, " ".join(deal.view(made.seat).hand)) == (
                made.phase,
                made.seat,
                made.hand,
            )
            if fipsen.players == "network":
                so_far = str(deal.auction), " ".join(deal.play.cards if deal.play else ())
                assert (made.calls_so_far, made.plays_so_far) == so_far
            deal = deal.apply(made.choice)
            if deal.phase == "skat" and fipsen.players == "released":
                deal = deal.apply("hand" if "hand" in row.bid else "skat")
        assert not any(deal.scores) if pd.isna(row.declarer) else deal.scores[row.declarer - 1] == row.score
        assert str(deal.auction) == row.auction
        assert not deal.play or (str(deal.contract), " ".join(deal.play.cards)) == (row.contract, row.plays)


@either_players
def test_a_late_durch_is_played_out_whether_risked_or_not(request, name):
    fipsen = request.getfixturevalue(name)
    offers = fipsen.decisions.query("phase == 'durch'").merge(fipsen.deals)
    assert len(offers) == fipsen.deals["durch_wins"].notna().sum()
    risked, declined = offers[offers["choice"] == "durch"], offers[offers["choice"] == "stop"]
    assert (risked["durch_wins"] == (risked["score"] > 0)).all()
    assert 0.03 < declined["durch_wins"].mean() < 5 / 6


def test_replays_equal_whole_deals_played_afresh(fipsen):
    """Deals whose auction is unchanged are not played again; that must not show."""
    seed, rules = subseed(7, "block", 0), fipsen.rules
    packs = selfplay.shuffle_packs(1000, seed)[:300]
    replays, other = fipsen.table("replays"), fipsen_game.Rules("declarer")
    for rows, optimism, own_rules in (
        (fipsen.deals, 0, rules),
        (replays[replays["variant"] == "bold 20"], 0.2, rules),
        (replays[replays["variant"] == "other lead"], 0, other),
    ):
        bidders = seat_bidders(0, [TABLE] * 4)
        bidders.optimism[1] = optimism
        opening, second = fipsen_game.Auction(own_rules), range(1, 300, 4)
        auctions = selfplay.finish_auctions(packs, opening, bidders, seed, rows=second, as_listed=True)
        afresh = selfplay.play_auctions(packs, auctions, own_rules, seed, selfplay.EQUAL_SKILLS)
        assert rows["score"].iloc[second].tolist() == afresh.score.tolist()


def test_weighted_trials_stand_for_all_hands(fipsen):
    hands = fipsen.table("trials").drop_duplicates(["deal", "seat"])
    hands = hands.assign(length=shapes_of(masks_of(hands["hand"])).length)
    true, found = shapes_of(tables.all_hands()).length.mean(), study.mean(hands, "length").iloc[0]
    assert abs(found["mean"] - true) < found["ci95"] < hands["length"].mean() - true


def test_shapes():
    shapes = shapes_of(masks_of(["AS KS 9S AH 7D", "TS 7S AH 7H 7C", "KS QS AC QC 8H"]))
    assert pd.DataFrame(shapes._asdict())[
        ["length", "head", "side_aces", "top_cards", "sevens", "kieker"]
    ].to_numpy().tolist() == [
        [3, 3, 1, 3, 1, 0],
        [2, 2, 0, 1, 3, 1],
        [2, 2, 0, 1, 0, 0],
    ]
    assert np.sum(shapes_of(tables.all_hands()).kieker) == 4368


def test_the_report_explains_every_column(fipsen_by_network):
    report = fipsen_by_network.write_report().read_text(encoding="utf-8")
    for table in ("deals", "decisions", "moves", "trials", "replays"):
        section = report.split(f"Columns: {table}")[1].split("</details>")[0]
        named = " ".join(re.findall("<code>(.*?)</code>", section)).split()
        assert named == list(fipsen_by_network.table(table).columns)


def test_fipsen_moves_compare_cards_as_advice_does(fipsen_by_network):
    moves = fipsen_by_network.table("moves").merge(fipsen_by_network.decisions)
    assert moves["analysed"].all() and {"auction", "play"} <= set(moves["phase"])
    assert moves["pick"].corr(moves["value"]) > 0.9 and (moves["pick"] != moves["value"]).mean() > 0.3
    own = study.mean(study.compare(moves, moves["move"] == moves["choice"]), "gain").iloc[0]
    assert own["mean"] > 0  # the network's choice beats the best of the others, on the whole


def test_a_study_seats_its_opponents():
    def declarers(opponents):
        block = shuffled_block(Settings.parse("fipsen", 7, {"opponents": opponents}), range(1000))
        return bid_block(block, block.settings.rules).orders[:, 1]

    redeals = [np.mean(declarers(name) < 0) for name in ("network", "bold", "honest", "timid")]
    assert redeals[0] == 0 and redeals[1] < redeals[2] < redeals[3]
    mixed = declarers("bold, honest, timid")
    _, left, across, right = np.bincount(((mixed - np.arange(1000)) % 4)[mixed >= 0])
    assert left > across > right


def test_bidding_for_the_table_gains_on_it(fipsen_by_network):
    gain = fipsen_by_network.summary().query("table == 'advised' and measure == 'gain'").iloc[0]
    assert fipsen_by_network.opponents == "honest" and gain["mean"] > gain["ci95"]


def test_a_bold_bidder_differs_from_the_network_by_his_optimism_alone(fipsen_by_network):
    block = shuffled_block(Settings.parse("fipsen", 7, {"opponents": "network"}), range(300))
    usual, unbiased = (
        bid_block(block, block.settings.rules, Rival(optimism=bias), True) for bias in (0.0, 1e-9)
    )
    assert (usual.calls == unbiased.calls).all()
    replays = fipsen_by_network.table("replays").dropna(subset="seat")
    declared = (replays["declarer"] == replays["seat"]).groupby(replays["variant"]).sum()
    assert declared["timid 10"] < declared["bold 10"] < declared["bold 30"]
