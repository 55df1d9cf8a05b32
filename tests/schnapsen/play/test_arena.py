import json
import random
import sys

import pytest

from kiebitz import InvalidText, KiebitzError, schnapsen
from kiebitz.schnapsen import Deal, Rules
from kiebitz.schnapsen.players.network import NetworkPlayer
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


class Refereed(NetworkPlayer):
    """The arena compiles only the games of the built-in class."""


@pytest.mark.parametrize(
    "options",
    [
        {"deals": 40},
        {"deals": 30, "rules": "sharp", "game_points": 1, "opp_game_points": 4},
        {"matches": 8, "rules": Rules(count_after_close=True, marriage_waits=True), "game_points": 5},
    ],
)
def test_compiled_games_are_those_of_the_referee(options, monkeypatch):
    rival, options = "network(weights='network1', temperature=0.1)", options | {"luck_adjusted": False}
    refereed = schnapsen.arena(Refereed, rival, threads=1, **options)
    monkeypatch.setattr(NetworkPlayer, "choose", lambda *_: pytest.fail("this game was not compiled"))
    compiled = schnapsen.arena("network", rival, **options)
    assert [(*game[:5], game.decisions) for game in compiled.games] == [
        (*game[:5], game.decisions) for game in refereed.games
    ]
    assert (compiled.scores, compiled.match_win) == (refereed.scores, refereed.match_win)


def test_at_a_score_each_player_is_told_its_own_need():
    seen = set()

    class Noting(FirstMove):
        def choose(self, view, rng):
            seen.add((view.game_points, view.opp_game_points))
            return super().choose(view, rng)

    result = schnapsen.arena(Noting, "random", deals=6, game_points=2, opp_game_points=5, threads=1)
    assert seen == {(2, 5)}
    assert result.luck_adjusted is None and result.match_win_even > 0.7


def test_at_one_all_the_match_goes_with_the_deal():
    result = schnapsen.arena("heuristic", "random", deals=20, game_points=1)
    assert (result.match_win, result.match_win_even) == (result.win_rate, 0.5)


def test_single_deals_and_whole_matches_agree_with_the_match_table():
    score = {"game_points": 2, "opp_game_points": 4}
    for size in ({"deals": 2000}, {"matches": 1000}):
        result = schnapsen.arena("network", "network", **size, **score)
        assert result.match_win == pytest.approx(result.match_win_even, abs=1.5 * result.match_win_ci95)
        assert result.match_win_ci95 < 0.03


def test_whole_matches_are_played_in_duplicate_and_kept_as_records(tmp_path):
    assert schnapsen.arena("random", "random", matches=3).match_win == 0.5
    result = schnapsen.arena("heuristic", "random", matches=4, game_points=6, opp_game_points=3, threads=1)
    result.save_records(tmp_path)
    records = [schnapsen.Record.read(path) for path in sorted(tmp_path.iterdir())]
    assert (len(records), sum(len(record.deals) for record in records)) == (4, result.deals)
    assert all((record.totals[0] >= 6) != (record.totals[1] >= 3) for record in records)
    assert result.match_win == sum(record.totals[0] >= 6 for record in records) / 4
    assert list(result.to_frame().columns[-3:]) == ["match", "need", "opp_need"]


def test_a_fault_in_a_match_names_what_replays_it():
    with pytest.raises(KiebitzError, match="illegal") as first:
        schnapsen.arena(Cheat, "random", matches=20, game_points=4, threads=1)
    with pytest.raises(KiebitzError) as again:
        schnapsen.arena(Cheat, "random", **first.value.facts["options"])
    assert str(again.value) == str(first.value)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"matches": 2, "deals": 2}, "matches"),
        ({"matches": 0}, "matches"),
        ({"matches": 10**6}, "matches"),
        ({"game_points": 13}, "game_points"),
        ({"game_points": 1, "opp_game_points": 0}, "opp_game_points"),
    ],
)
def test_bad_scores_and_sizes_are_named(options, field):
    with pytest.raises(KiebitzError) as error:
        schnapsen.arena("random", "random", **options)
    assert error.value.field == field


def test_between_networks_only_the_first_games_have_their_luck_measured(monkeypatch):
    monkeypatch.setattr(sys.modules["kiebitz.schnapsen.play.arena"], "_LUCK_ADJUSTED_DEALS", 40)
    few, many = (schnapsen.arena("network", "network(temperature=1)", deals=n, threads=1) for n in (40, 200))
    assert many.luck_adjusted_ci95 < min(many.ci95, few.luck_adjusted_ci95)
    assert many.luck_adjusted == pytest.approx(many.game_points_per_deal, abs=many.ci95)


def test_the_network_is_stronger_for_knowing_the_score(ask):
    (answer,) = ask(
        "schnapsen arena network network(score=no) --game-points 1 --opp-game-points 1 --deals 12000"
    )
    assert answer["match_win"] - answer["match_win_ci95"] > 0.5
