from functools import partial

import numpy as np
import pytest

from kiebitz import InvalidText, fipsen
from kiebitz.estimate import mean_of
from kiebitz.fipsen import Rules
from kiebitz.fipsen.play.referee import FipsenReferee, skat_luck
from kiebitz.fipsen.selfplay import BY_NETWORK, play_contracts, shuffle_packs


class Timid:
    def choose(self, view, rng):
        return view.legal_actions()[0]


@pytest.mark.slow
def test_the_table_beats_counting_winners():
    duel = fipsen.arena("table", "winners", 800)
    assert duel.gain.mean > duel.gain.ci95
    assert fipsen.arena("table", "table", 20).gain.mean == 0


@pytest.mark.parametrize("first_lead", ["forehand", "declarer"])
@pytest.mark.parametrize("option_ranking", ["equal", "count"])
@pytest.mark.slow
def test_the_network_outbids_the_table(first_lead, option_ranking):
    duel = fipsen.arena(
        "network", "table", 12_000, cards="network", first_lead=first_lead, option_ranking=option_ranking
    )
    assert duel.luck_adjusted.mean > duel.luck_adjusted.ci95 and duel.luck_adjusted.ci95 < duel.gain.ci95


def test_the_luck_of_the_skat_is_nothing_on_average_and_explains_much():
    packs, declarers, bids = shuffle_packs(3000, 1), np.zeros(3000, np.int64), np.full(3000, 3)
    luck = skat_luck(packs, declarers, bids, 1, Rules())
    scores = play_contracts(packs, declarers, bids, Rules(), 1, skills=BY_NETWORK).score
    assert abs(luck.mean()) < 1.5 * mean_of(luck).ci95 and (scores - luck).var() < 0.7 * scores.var()


def test_the_adviser_takes_part():
    one, two = (fipsen.arena("adviser", "winners", 12, samples=20, threads=threads) for threads in (1, 2))
    assert one == two
    assert one.gain.mean != 0


def test_any_player_takes_part(tmp_path):
    duel = fipsen.arena("network", Timid, 24, others="network", records=tmp_path, threads=1)
    assert (duel.second, duel.gain.n) == ("Timid", 24) and list(tmp_path.iterdir())
    swapped = fipsen.arena(Timid, "network", 24, others="network", threads=1)
    assert duel.gain.mean == pytest.approx(-swapped.gain.mean) and duel.gain.mean != 0
    assert fipsen.arena("advice", "random", 2, others="network", samples=5, threads=1).gain.n == 2


@pytest.mark.parametrize(
    "players", [("network", "table", "network"), ("winners", "table", "table"), ("bold", "timid", "honest")]
)
def test_records_and_a_move_time_leave_the_games_as_they_are(tmp_path, players):
    play = partial(fipsen.arena, *players[:2], 24, others=players[2], seed=1, threads=1)
    assert play() == play(records=tmp_path) == play(move_time=5) and play().gain.mean != 0
    ends = [fipsen.Record.parse(file.read_text("utf-8")).deals[0].states[-1] for file in tmp_path.iterdir()]
    assert len(ends) == 24 and all(deal.ending for deal in ends)


def test_records_hold_the_games_that_were_counted_and_know_their_opponents(tmp_path):
    duel = fipsen.arena("bold", "timid", 16, others="honest", records=tmp_path / "bold", threads=1)
    fipsen.arena("timid", "bold", 16, others="honest", records=tmp_path / "timid", threads=1)
    bold, timid = (
        [fipsen.Record.parse(file.read_text("utf-8")) for file in (tmp_path / name).iterdir()]
        for name in ("bold", "timid")
    )
    totals = [sum(one.deals[0].states[-1].payoff(one.deals[0].seat) for one in own) for own in (bold, timid)]
    assert duel.gain.mean == pytest.approx((totals[0] - totals[1]) / 16) and duel.gain.mean != 0
    assert {str(record.real_opponents) for record in bold} == {"honest"}


def test_built_in_players_and_guests_get_the_same_cards_and_seats(tmp_path):
    for name, second in (("arrays", "table"), ("referee", Timid)):
        fipsen.arena("winners", second, 6, others="winners", records=tmp_path / name, seed=3, threads=1)
    arrays, referee = (
        [
            fipsen.Record.parse(file.read_text("utf-8")).deals[0]
            for file in sorted((tmp_path / name).iterdir())
        ]
        for name in ("arrays", "referee")
    )
    for one, other in zip(arrays, referee, strict=True):
        assert (one.seat, one.states[0].hands) == (other.seat, other.states[0].hands)
        assert one.states[-1].auction == other.states[-1].auction


def test_a_stored_tournament_keeps_the_advice_that_began_it():
    first, *_, newest = FipsenReferee(Rules()).shipped_weights()
    methods = [
        FipsenReferee(Rules(), weights=name).make_player("advice", 0).method for name in (first, newest)
    ]
    assert methods == ["network", None]


def test_only_built_in_bidders_can_leave_their_cards_to_another():
    with pytest.raises(InvalidText, match="cards: it is only for"):
        fipsen.arena("network", Timid, 4, cards="table")


@pytest.mark.slow
def test_a_probe_learns_to_gain_more_on_a_weak_bidder():
    probed = fipsen.exploitability(20_000, bidder="winners", examples=100_000)
    assert probed.gain.mean > probed.untrained.mean > probed.untrained.ci95
