import json
import random

import pytest

from kiebitz import InvalidText, KiebitzError, schnapsen
from kiebitz.schnapsen import Deal
from tests.schnapsen import naive

PLAYERS = [
    "random",
    "heuristic",
    "determinization(samples=8)",
    "expert(samples=0)",
    "expert(samples=32)",
    "expert(8, rollouts=no)",
    "network",
    "advice(samples=32)",
    "master(samples=32, solve=no)",
]


class FirstMove:
    def choose(self, view, rng):
        return view.legal_moves()[0]


class Cheat(FirstMove):
    def choose(self, view, rng):
        return view.unseen[0] if view.hand[0] == "KS" else super().choose(view, rng)


class Crash(FirstMove):
    def choose(self, view, rng):
        return view.legal_moves()[0 if view.hand[0] != "KS" else 99]


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_hidden_cards_never_change_a_seeded_move(name, rules):
    for moves in range(14):
        deal = naive.random_deal(2, moves, rules)
        twin = schnapsen.sample_deal(deal.view(), seed=1)
        views = [deal.view(), twin.view(), twin.open_cards()]  # even a leaked hand must not be used
        views[2] = schnapsen.Position.parse(**views[1].to_dict() | views[2].to_dict() | {"unseen": None})
        chosen = {schnapsen.make_player(name).choose(view, random.Random(1)) for view in views}
        assert len(chosen) == 1
        assert chosen <= set(deal.legal_moves())


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [("heuristic", "random"), ("determinization(samples=16)", "heuristic"), ("expert(32)", "heuristic")],
)
@pytest.mark.slow
def test_the_levels_differ(stronger, weaker):
    result = schnapsen.arena(stronger, weaker, deals=300, threads=1, luck_adjusted=False)
    assert result.game_points_per_deal > result.ci95
    assert result.p_value < 0.05


def test_a_player_ties_with_itself_on_duplicate_deals():
    result = schnapsen.arena("random", "random", deals=19, threads=1)
    assert (result.deals, result.game_points_per_deal, result.win_rate) == (20, 0, 0.5)


def test_games_are_the_same_on_any_number_of_cores_and_can_be_replayed():
    one, two = (
        schnapsen.arena(FirstMove, "random", deals=60, seed=4, threads=n, luck_adjusted=False) for n in (1, 2)
    )
    assert [game[:5] for game in one.games] == [game[:5] for game in two.games]
    for game in one.games:
        deal = Deal.shuffled(game.seed)
        for move in game.moves.split(", "):
            deal = deal.play(move)
        assert deal.outcome.for_seat(0 if game.a_leads else 1) == game.game_points


@pytest.mark.parametrize(
    ("player", "fault"), [(Cheat, "made an illegal move"), (Crash, "crashed with IndexError")]
)
def test_a_fault_names_the_seed_that_replays_it(player, fault):
    with pytest.raises(KiebitzError, match=fault) as first:
        schnapsen.arena(player, "random", deals=100, threads=1)
    with pytest.raises(KiebitzError) as again:
        schnapsen.arena(player, "random", **first.value.facts["options"])
    assert str(again.value) == str(first.value)


@pytest.mark.parametrize(
    ("name", "error", "message"),
    [
        ("champion", InvalidText, "is not a player"),
        ("expert(depth=3)", InvalidText, "cannot take these arguments"),
        ("expert(samples=open('x'))", InvalidText, "plain arguments"),
        ("expert(hints=maybe)", KiebitzError, "neither yes nor no"),
        ("no_such_module:Bot", KiebitzError, "cannot load"),
        ("collections:Counter", KiebitzError, "is no player"),
    ],
)
def test_bad_players(name, error, message):
    with pytest.raises(error, match=message):
        schnapsen.make_player(name)


def test_the_interval_of_the_deals_won_stays_within_all_and_none():
    for players in (("heuristic", "random"), ("random", "heuristic")):
        answer = schnapsen.arena(*players, deals=20).to_dict()
        assert 0 <= answer["win_rate_low"] < answer["win_rate"] < answer["win_rate_high"] <= 1
        assert answer["win_rate_ci95"] == pytest.approx(0.272, abs=0.001) and "% ±" not in answer["summary"]


def test_games_are_kept_as_records_from_the_first_players_side(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = "schnapsen arena heuristic random --deals 8 --records new"
    run(f"{command} --out games.jsonl")
    rows = map(json.loads, (tmp_path / "games.jsonl").read_text().splitlines())
    for row, path in zip(rows, sorted((tmp_path / "new").iterdir()), strict=True):
        record = schnapsen.Record.read(path)
        assert (record.name, record.opp_name, record.deals[0].all_cards) == ("heuristic", "random", True)
        assert record.deals[0].outcome.for_seat(0) == row["game_points"]
    again = run(f"{command} --seed 1")
    assert again.exit_code == 2 and "already holds text files" in again.stderr


@pytest.mark.slow
def test_the_luck_adjusted_result_estimates_the_same_more_closely():
    result = schnapsen.arena("network", "heuristic", deals=200, threads=1)
    assert abs(result.luck_adjusted - result.game_points_per_deal) < result.ci95
    assert result.luck_adjusted > result.luck_adjusted_ci95 and result.luck_adjusted_ci95 < 0.7 * result.ci95
    assert result.to_dict()["luck_adjusted"] == result.luck_adjusted and "luck" in result.summary
    swapped = [
        schnapsen.arena(*pair, deals=6) for pair in (("network", "heuristic"), ("heuristic", "network"))
    ]
    assert swapped[0].luck_adjusted == -swapped[1].luck_adjusted
    assert schnapsen.arena("random", "heuristic", deals=2, luck_adjusted=False).luck_adjusted is None
