"""Schnapsen in OpenSpiel, and OpenSpiel's check of our solver."""

import pickle
import random
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from kiebitz import IllegalMove, KiebitzError, schnapsen
from kiebitz.envs.schnapsen import coding
from kiebitz.schnapsen.equilibrium.limits import DEEPEST
from kiebitz.schnapsen.game.pack import PACK, in_order
from tests.envs.playing import random_deal, random_rules

pyspiel = pytest.importorskip("pyspiel", reason="the extra 'rl' is not installed")

from open_spiel.python import policy  # noqa: E402
from open_spiel.python.algorithms import best_response, exploitability, ismcts, mcts  # noqa: E402

from kiebitz.envs import open_spiel  # noqa: E402

TRICK_4 = {
    "hand": "AH TH QH AC QD",
    "trump": "JS",
    "unseen": "AS TS QS KH QC AD TD KD",
    "points": 18,
    "opp_points": 6,
}


def sampler(seed):
    return pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0)


def state_after(game, actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def states_of(deal):
    """OpenSpiel's state beside each of a finished deal's."""
    start = deal.start
    first = (start.face_up, *start.seats[0].hand, *start.seats[1].hand)
    state, stock = state_after(open_spiel.load(rules=deal.rules), map(PACK.index, first)), iter(start.stock)
    for before, (_, move) in zip(deal.states(), deal.history, strict=False):
        yield before, state
        state = state.child(coding.ACTION_OF[move])
        while state.is_chance_node():
            state.apply_action(PACK.index(next(stock)))
    yield deal, state


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"rules": "sharp", "count_after_close": "yes"},
        TRICK_4 | {"opp_range": "AS TS QS KH QC: 2.5; AS QC AD TD KD"},
        pytest.param(
            {"hand": "TH QH AC QD", "trump": "JS", "history": "me close AH/ opp JH"}, marks=pytest.mark.slow
        ),
    ],
)
def test_openspiels_own_test_passes(parameters):
    game = pyspiel.load_game("kiebitz_schnapsen", parameters)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    assert str(pickle.loads(pickle.dumps(game))) == str(game)


def test_it_follows_the_readable_rules_and_shows_the_same_observation():
    for seed in range(25):
        for deal, state in states_of(random_deal("schnapsen", seed)):
            assert state.legal_actions() == coding.legal(deal.view())
            assert state.is_terminal() or state.current_player() == deal.mover
            for seat in (0, 1):
                assert state.information_state_tensor(seat) == coding.observe(deal.view(seat)).tolist()
        assert state.returns() == [deal.payoff(0), deal.payoff(1)]


def random_states(game, rng):
    state = game.new_initial_state()
    while not state.is_terminal():
        actions = state.legal_actions()
        open_ones = [action for action in actions if "close" not in state.action_to_string(action)]
        state = state.child(rng.choice(open_ones if rng.random() < 0.9 else actions))
        yield state


@pytest.mark.parametrize("ending", [{}, TRICK_4])
def test_a_resampled_state_looks_the_same_and_is_legal(ending):
    """Every action of a resampled state is checked as it is applied."""
    changed = 0
    for seed in range(6):
        game = open_spiel.load(**ending, rules="standard" if ending else random_rules("schnapsen", seed))
        for state in random_states(game, random.Random(seed)):
            for seat in (0, 1):
                other = state.resample_from_infostate(seat, sampler(seed))
                assert other.information_state_string(seat) == state.information_state_string(seat)
                assert other.observation_tensor(seat) == state.observation_tensor(seat)
                changed += str(other) != str(state)
    assert changed > 50


def test_resampling_weighs_the_worlds_as_chance_does():
    """The opponent leads KH at trick 5: he was dealt it, or has just drawn it."""
    hands = {"AS TS QS KH QC": 1, "AS TS QS QC AD": 3, "AS TS QC TD KD": 6, "TS QS AD TD KD": 2}
    game = open_spiel.load(**TRICK_4, range=TRICK_4["hand"], opp_range=hands)
    script, exact = ["QH", "TS", None, "TD", "KH"], Counter()

    def walk(state, steps, chance):
        if not steps:
            exact[str(state)] += chance
            return [state]
        options = (
            state.chance_outcomes() if state.is_chance_node() else [(a, 1) for a in state.legal_actions()]
        )
        wanted = [(a, p) for a, p in options if steps[0] in (None, state.action_to_string(a))]
        return [end for a, p in wanted for end in walk(state.child(a), steps[1:], chance * p)]

    state, *_ = walk(game.new_initial_state(), [None, None, *script], 1)
    source = sampler(0)
    found = Counter(str(state.resample_from_infostate(0, source)) for _ in range(1000))
    assert found.keys() == exact.keys() and len(exact) == 3
    for world, chance in exact.items():
        assert found[world] / 1000 == pytest.approx(chance / exact.total(), abs=0.05)


def test_a_card_that_was_played_is_as_likely_drawn_as_any_other():
    cards = "JS AH TH KH QH JH AC TC KC QC JC"
    actions = [
        *map(PACK.index, cards.split()),
        *map(PACK.index, ["AH", "JC", "AD", "TD", "TH", "QC", "KD", "QD"]),
    ]
    state, source = state_after(open_spiel.load(), actions), sampler(0)
    drawn = Counter(PACK[state.resample_from_infostate(0, source).history()[14]] for _ in range(1000))
    assert drawn["JC"] == 0 and drawn["QC"] / 1000 == pytest.approx(1 / 5, abs=0.04)


def test_an_illegal_action_changes_nothing():
    for state in random_states(open_spiel.load(), random.Random(0)):
        before = state.history(), str(state)
        with pytest.raises(IllegalMove):
            state.apply_action(next(action for action in range(112) if action not in state.legal_actions()))
        assert (state.history(), str(state)) == before


@pytest.mark.parametrize(
    "fields",
    [
        {"rules": "blunt"},
        {"hand": "AS TS KS AH QC", "trump": "JS"},
        {"game_points": 1},
        TRICK_4 | {"range": "AS"},
    ],
)
def test_bad_parameters_are_refused(fields):
    with pytest.raises(KiebitzError):
        open_spiel.load(**fields)


def test_a_bot_in_the_arena_is_shown_its_own_view():
    class Noting:
        def step(self, state):
            self.state = state
            return state.legal_actions()[0]

    bot = Noting()
    player = open_spiel.player(lambda game, seed: bot)
    for seed in range(12):
        for deal, state in list(states_of(random_deal("schnapsen", seed)))[:-1]:
            player.choose(deal.view(), random.Random(seed))
            assert bot.state.information_state_tensor() == state.information_state_tensor()


def test_ismcts_plays_in_the_arena():
    def searcher(game, seed):
        rng = np.random.RandomState(seed)
        return ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 10, random_state=rng)

    result = schnapsen.arena(open_spiel.player(searcher), "random", deals=2, rules="vu", luck_adjusted=False)
    assert (result.a, result.deals) == ("searcher", 2)


class OurStrategy(policy.Policy):
    """`Equilibrium.strategy`. Where that is silent any move will do, until the stock is exhausted."""

    def __init__(self, game, solved, purified=False):
        super().__init__(game, [0, 1])
        self.position, self.mixes, self.purified = solved.position, defaultdict(dict), purified
        self.known = {}
        for line in solved.strategy:
            self.mixes[line.after, line.hand][coding.ACTION_OF[line.move]] = line.frequency

    def action_probabilities(self, state, player_id=None):
        if (seen := state.information_state_string()) not in self.known:
            self.known[seen] = dict.fromkeys(state.legal_actions(), 0.0) | self.mix_in(state)
        return self.known[seen]

    def mix_in(self, state):
        layout = coding.LAYOUT
        hand, unseen = (
            [layout.cards[place] for place in np.flatnonzero(bits)]
            for bits in np.reshape(state.information_state_tensor()[:40], (2, 20))
        )
        moves = [layout.actions[step.action] for step in state.full_history() if step.player >= 0]
        if mix := self.mixes.get((", ".join(moves), " ".join(hand))):
            if self.purified:
                return {max(mix, key=mix.get): 1.0}
            return {action: share / sum(mix.values()) for action, share in mix.items()}
        if len(unseen) > len(hand) or not self.position.stock_is_open or len(state.legal_actions()) == 1:
            return {state.legal_actions()[0]: 1.0}
        return {coding.ACTION_OF[schnapsen.solve(self.deal_of(state).open_cards()).best]: 1.0}

    def deal_of(self, state):
        """Once the stock is exhausted, the true cards are no secret."""
        steps, told = state.full_history(), self.game.new_initial_state()
        hands = []
        for step in steps[:2]:
            hands.append(tuple(told.action_to_string(step.action).split()))
            told.apply_action(step.action)
        stock = tuple(PACK[step.action] for step in steps[2:] if step.player < 0)
        stock += tuple({*self.position.hand, *self.position.unseen}.difference(*hands, stock))
        cards = {"hand": hands[0], "opp_hand": hands[1], "stock": stock, "unseen": in_order(hands[1] + stock)}
        deal = schnapsen.Deal.from_position(replace(self.position, **cards))
        for step in steps[2:]:
            deal = deal.play(coding.MOVES[step.action]) if step.player >= 0 else deal
        return deal


ENDINGS = {
    "closed, defending": (
        {"hand": "KS JH JC", "trump": "JD", "unseen": "AS QS TH TC KD QD", "points": 29, "opp_points": 60}
        | {"closed_by": "opp", "points_at_close": 0, "opp_points_at_close": 60},
        "KS JH QD: 4; AS KS JH: 2; KS JC QD: 2; JH JC QD: 3; KS JH JC: 3; AS JH JC: 3; KS TC JC; JH TC JC: 4",
        "AS QS QD: 3; AS KS QS: 4; QS TH QD; KS QS TH: 2; AS TH QD; AS QS TH: 2; QS TH TC: 4; AS TH TC: 2",
    ),
    "closed, closing": (
        {"hand": "AS KH KD", "trump": "JS", "unseen": "QS AH TH QH AC QC", "points": 33, "opp_points": 25}
        | {"closed_by": "me", "points_at_close": 21, "opp_points_at_close": 13},
        "AS TH KH: 2; AS AH KH: 2; AS KH QC: 2; AS KH KD; AS TH KD: 3; AS AH KD: 2; AS QC KD: 4; KH QC KD: 2",
        "AS TH QH: 2; AH TH QH: 2; AS QH AC: 4; AS TH AC: 3; TH QH AC: 4; AH QH AC: 4; QH AC QC: 2; TH AC QC: 2",
    ),
    "trick 5": (
        {"hand": "TS KH TC TD QD", "trump": "JS", "unseen": "AS KS TH AC JD", "points": 39, "opp_points": 61}
        | {"led": "QH"},
        "AS TS KH TC TD: 3; TS TH KH TD QD: 4; TS KH TC TD QD: 4; TS TH TC TD QD: 4",
        "AS KS TH JD: 3; AS KS AC JD: 4; KS TH AC JD: 4; AS TH AC JD: 3",
    ),
    "trick 4": (
        {"hand": "KS JH JC KD JD", "trump": "JS", "unseen": "AS TH KH QH TC QC AD", "points": 53}
        | {"opp_points": 56, "led": "QD"},
        "KS JH JC KD JD",
        "AS KH QC AD: 4; AS TC QC AD: 3",
    ),
}


def solved_in_both(name):
    fields, mine, theirs = ENDINGS[name]
    position, ranges = schnapsen.Position.parse(**fields), {"range": mine, "opp_range": theirs}
    solved = schnapsen.solve_equilibrium(position, **ranges, depth=DEEPEST - 1, threads=1)
    return open_spiel.load(position, **ranges), solved


@pytest.mark.parametrize(
    "name",
    ["trick 5", *(pytest.param(name, marks=pytest.mark.slow) for name in ENDINGS if name != "trick 5")],
)
def test_openspiel_finds_our_equilibrium_no_more_exploitable_than_its_gap(name):
    """NashConv, twice the exploitability, is what both players together gain by a best response."""
    game, solved = solved_in_both(name)
    ours, root = OurStrategy(game, solved), game.new_initial_state()
    upper, lower = (best_response.BestResponsePolicy(game, seat, ours).value(root) for seat in (0, 1))
    assert (-lower, upper) == pytest.approx((solved.lower, solved.upper), abs=2e-5)
    assert 2 * exploitability.exploitability(game, ours) <= solved.gap + 2e-5 <= 0.00102


def test_openspiel_exploits_our_strategy_without_its_mixing():
    game, solved = solved_in_both("closed, defending")
    assert exploitability.nash_conv(game, OurStrategy(game, solved, purified=True)) > 0.01
