"""The PettingZoo environments."""

import copy

import numpy as np
import pytest

from kiebitz import IllegalMove, KiebitzError, envs, schnapsen
from tests.envs.playing import GAMES, liking, random_actions, random_rules

pettingzoo_tests = pytest.importorskip("pettingzoo.test", reason="the extra 'rl' is not installed")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_pettingzoos_own_tests_pass(game, seed):
    def make():
        env = envs.env(game, rules=random_rules(game, seed))
        env.reset(seed)
        return env

    pettingzoo_tests.api_test(make())
    pettingzoo_tests.seed_test(make)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("schnapsen", {"rules": "sharp", "closing": False}), ("fipsen", {"option_ranking": "count"})],
)
def test_a_seed_gives_the_same_games_as_on_arrays(game, rules):
    env, games = envs.env(game, **rules), envs.batch(game, 1, seed=9, **rules)
    step, weights, rng = games.reset(), liking(game), np.random.default_rng(0)
    for number in range(12):
        env.reset(seed=None if number else 9)
        rewards = {}
        for agent in env.agent_iter():
            seen, rewards[agent], over, _, _ = env.last()
            action = None
            if not over:
                assert agent == f"player_{step.movers[0]}"
                assert np.array_equal(seen["observation"], step.observations[0])
                assert np.array_equal(seen["action_mask"], step.action_masks[0])
                step = games.step([action := random_actions(seen["action_mask"], weights, rng)])
            env.step(action)
        assert [rewards[agent] for agent in env.possible_agents] == step.payoffs[0].tolist()
        assert env.deal == games.deal(0, finished=True)


@pytest.mark.parametrize("game", GAMES)
def test_an_illegal_action_changes_nothing(game):
    env, weights, rng = envs.env(game), liking(game), np.random.default_rng(1)
    env.reset(seed=1)
    while not env.terminations["player_0"]:
        before, mask = copy.deepcopy(env), env.observe(env.agent_selection)["action_mask"]
        for action in (rng.choice(np.flatnonzero(mask == 0)), -1, len(mask), None, 0.0, "pass"):
            with pytest.raises(IllegalMove) as caught:
                env.step(action)
            assert caught.value.facts["choices"] == np.flatnonzero(mask).tolist()
        assert (env.deal, env.agent_selection, env.rewards) == (
            before.deal,
            before.agent_selection,
            before.rewards,
        )
        assert np.array_equal(env.last()[0]["observation"], before.last()[0]["observation"])
        env.step(random_actions(mask, weights, rng))
    with pytest.raises(IllegalMove):
        env.step(0)


def test_the_others_see_nothing_of_a_discard_in_progress():
    env = envs.env("fipsen")
    env.reset(seed=0)
    for name in ("2", "pass", "pass", "pass", "skat"):
        env.step(env.layout.actions.index(name))
    before = [env.observe(agent) for agent in env.agents]
    env.step(before[0]["action_mask"].argmax())
    same = [
        np.array_equal(env.observe(agent)["observation"], seen["observation"])
        for agent, seen in zip(env.agents, before, strict=True)
    ]
    assert same == [False, True, True, True] and not any(seen["action_mask"].any() for seen in before[1:])


def test_it_starts_from_a_given_deal_and_renders_one_view():
    env, deal = envs.env("schnapsen", render_mode="ansi"), schnapsen.Deal.shuffled(3, leader=1)
    with pytest.raises(KiebitzError, match="call reset first"):
        env.step(0)
    env.reset(options={"deal": deal})
    assert (env.deal, env.agent_selection) == (deal, "player_1")
    assert f"hand: {' '.join(deal.seats[1].hand)}" in env.render()
    with pytest.raises(KiebitzError):
        envs.env("fipsen").reset(options={"deal": deal})
