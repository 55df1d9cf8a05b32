"""The arrays against the readable rules."""

import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from kiebitz import IllegalMove, KiebitzError, envs, fipsen, schnapsen
from kiebitz.envs.fipsen import coding as fipsen_coding
from kiebitz.envs.stepping import Progress, coding_of, mask_of
from kiebitz.fipsen.game.pack import mask_of as fipsen_mask
from tests.envs.playing import GAMES, liking, random_actions, random_rules


def play_side_by_side(game, seed, size, steps):
    """Returns the actions that were played, and the finished deals."""
    games, coding = envs.batch(game, size, seed, rules=random_rules(game, seed)), coding_of(game)
    step, weights, rng = games.reset(), liking(game), np.random.default_rng(seed)
    twins, played, finished = [Progress(games.deal(row)) for row in range(size)], set(), []
    for _ in range(steps):
        for row, (deal, begun) in enumerate(twins):
            view = deal.view(deal.mover)
            assert coding.SEATS[step.movers[row]] == deal.mover
            assert np.array_equal(step.observations[row], coding.observe(view, begun)), deal.history
            assert np.array_equal(step.action_masks[row], mask_of(games.layout, coding.legal(view, begun)))
        actions, actors = random_actions(step.action_masks, weights, rng), step.movers
        step = games.step(actions)
        played.update(games.layout.actions[action] for action in actions)
        for row, action in enumerate(actions):
            deal, _ = twins[row] = twins[row].after(coding, action)
            payoffs = [deal.payoff(seat) if deal.mover is None else 0 for seat in coding.SEATS]
            assert (step.done[row], step.payoffs[row].tolist()) == (deal.mover is None, payoffs)
            assert step.rewards[row] == payoffs[actors[row]]
            if step.done[row]:
                finished.append(deal)
                twins[row] = Progress(games.deal(row))
    return played, finished


@pytest.mark.parametrize("game", GAMES)
def test_the_arrays_follow_the_readable_rules(game):
    assert sum(len(play_side_by_side(game, seed, 4, 40)[1]) for seed in range(4)) > 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "endings"),
    [
        ("schnapsen", {"66", "last trick", "close made", "close failed"}),
        ("fipsen", {"made", "lost", "passed"}),
    ],
)
def test_the_arrays_follow_the_readable_rules_in_every_kind_of_deal(game, endings):
    runs = [play_side_by_side(game, seed, 8, 60) for seed in range(4, 16)]
    deals = [deal for _, finished in runs for deal in finished]
    assert {deal.ending if game == "fipsen" else deal.outcome.reason for deal in deals} >= endings
    words = {word for played, _ in runs for action in played for word in action.split()}
    assert words >= ({"kieker", "hold", "stop", "durch"} if game == "fipsen" else {"exchange", "marry"})


def test_a_siebener_fips_in_the_skat_ends_the_deal(monkeypatch):
    piles = ["7S 7H 7C AS 8S", "KS QS JS TS 9S", "AH KH QH JH TH", "AC KC QC JC TC", "7D 9H", "8H 9C 8C"]
    pack = [fipsen_mask(pile.split()) for pile in piles]
    monkeypatch.setattr(
        fipsen_coding, "shuffle", lambda _, count: np.array([pack] * count, int).reshape(-1, 6)
    )
    games = envs.batch("fipsen", 1)
    for name in ("2", "pass", "pass", "pass", "skat"):
        step = games.step([games.layout.actions.index(name)])
    assert step.payoffs.tolist() == [[30, -10, -10, -10]] and games.deal(0, finished=True).ending == "fips"


def test_a_dealt_siebener_fips_is_dealt_again_and_the_series_stays_the_same():
    whole, rng = fipsen_coding.shuffle(np.random.default_rng(0), 40_000), np.random.default_rng(0)
    assert np.array_equal(whole, np.concatenate([fipsen_coding.shuffle(rng, 400) for _ in range(100)]))
    hands = set(whole[:, :4].ravel().tolist())  # nine such hands would be expected
    assert not hands & {fipsen_mask(["7S", "7H", "7C", "7D", ace]) for ace in ("AS", "AH", "AC")}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("fault", ["masked", -1, 1000])
def test_an_illegal_action_names_its_row_and_changes_nothing(game, fault):
    games, twin = envs.batch(game, 3, seed=5), envs.batch(game, 3, seed=5)
    masks = games.reset().action_masks
    legal, wrong = masks.argmax(axis=1), masks.argmax(axis=1)
    wrong[2] = masks[2].argmin() if fault == "masked" else fault
    choices = np.flatnonzero(masks[2]).tolist()
    masks[:] = 1  # the caller's copy
    with pytest.raises(IllegalMove) as caught:
        games.step(wrong)
    assert caught.value.facts == {"row": 2, "choices": choices}
    for actions in (legal[:2], legal.astype(float), None):
        with pytest.raises(IllegalMove):
            games.step(actions)
    assert all(map(np.array_equal, games.step(legal), twin.step(legal)))


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"game": "skat"}, "game"),
        ({"size": 0}, "size"),
        ({"size": 10**9}, "size"),
        ({"seed": -1}, "seed"),
        ({"opponent": "heuristic"}, "opponent"),
        ({"game": "fipsen", "opponent": "table"}, "opponent"),
        ({"rules": "blunt"}, "rules"),
        ({"first_lead": "declarer"}, None),
        ({"game": "fipsen", "closing": False}, None),
    ],
)
def test_bad_arguments_are_named(options, field):
    with pytest.raises(KiebitzError) as caught:
        envs.batch(**{"game": "schnapsen", "size": 2} | options)
    assert caught.value.field == field


def deals_against(game, opponent, size, steps, **rules):
    """Each finished deal, with the player's number in it."""
    games, rng = envs.batch(game, size, seed=3, opponent=opponent, **rules), np.random.default_rng(0)
    step, weights, deals = games.reset(), liking(game), []
    for _ in range(steps):
        assert step.movers.tolist() == [row % games.players for row in range(size)]
        step = games.step(random_actions(step.action_masks, weights, rng))
        for row in np.flatnonzero(step.done):
            deals.append((games.deal(row, finished=True), row % games.players))
            assert step.rewards[row] == deals[-1][0].payoff(coding_of(game).SEATS[row % games.players])
    return deals


@pytest.mark.parametrize("name", ["network(temperature=0)", "network(weights=expert)"])
def test_schnapsens_opponent_is_the_player_of_that_name(name):
    player, agreed = schnapsen.make_player(name), Counter()
    for deal, seat in deals_against("schnapsen", name, 8, 20, rules="sharp"):
        for before, (mover, move) in zip(deal.states(), deal.history, strict=False):
            if mover != seat and before.stock:
                agreed[player.choose(before.view(), random.Random(0)) == move] += 1
            elif mover != seat:
                values = dict(schnapsen.solve(before.open_cards()).moves)
                assert values[move] == max(values.values())
    assert agreed[True] > 50 * max(agreed[False], 1)  # a tie may fall either way


@pytest.mark.slow
@pytest.mark.parametrize("name", ["network", "timid"])
def test_fipsens_opponent_is_the_player_of_that_name(name):
    """The seed decides the network's mixing and which person bids, so some seed must give the same call."""
    players, phases = [fipsen.make_player(name, seed) for seed in range(1000)], set()
    for deal, number in deals_against("fipsen", name, 8, 16, first_lead="declarer"):
        for before, (seat, action) in zip(deal.states(), deal.history, strict=False):
            if seat != number + 1:
                assert any(player.act(before.view(seat)) == action for player in players), before.history
                phases.add(before.phase)
    assert phases >= {"auction", "skat", "discard", "trumps", "play"}


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_fixes_the_deals_and_the_opponent(game):
    games = envs.batch(game, 64, opponent="network")

    def run(seed):
        steps = [games.reset(seed)]
        for _ in range(12):
            steps.append(games.step(steps[-1].action_masks.argmax(axis=1)))
        return np.stack([step.observations for step in steps])

    assert np.array_equal(run(1), run(1)) and not np.array_equal(run(1), run(2))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("follows", [False, True])
def test_advice_is_legal_after_any_play_and_asking_changes_nothing(game, follows):
    games, twin = (envs.batch(game, 200, opponent="network") for _ in range(2))
    step, weights, rng, rewards = games.reset(), liking(game), np.random.default_rng(0), []
    for _ in range(40):
        advice = games.advice()
        assert step.action_masks[np.arange(200), advice].all()
        actions = advice if follows else random_actions(step.action_masks, weights, rng)
        step = games.step(actions)
        assert np.array_equal(step.observations, twin.step(actions).observations)
        rewards.extend(step.rewards[step.done])
    assert (np.mean(rewards) > -0.5) == follows


@pytest.mark.slow
def test_only_the_two_adapters_need_the_extra():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium", "pyspiel", "open_spiel"]))
from kiebitz import KiebitzError, envs, schnapsen
envs.batch("schnapsen", 1)
envs.player("schnapsen", lambda _, mask: mask.argmax()).choose(schnapsen.Deal.shuffled().view())
for attempt in (lambda: envs.env("fipsen"), lambda: __import__("kiebitz.envs.open_spiel")):
    try:
        attempt()
    except KiebitzError as error:
        print(error.code)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["missing_extra"] * 2
