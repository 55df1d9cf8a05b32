import hashlib
import random
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import kiebitz
from kiebitz import InvalidText, schnapsen
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.engine.public import public_facts
from kiebitz.schnapsen.engine.state import State
from kiebitz.schnapsen.policy.features import FIRST, SHAPE
from kiebitz.schnapsen.policy.network import FACTS, USED, policy_of, weigh_moves
from kiebitz.schnapsen.policy.weights import model_of, using
from kiebitz.schnapsen.values.blind import blind_judge, opinion
from kiebitz.schnapsen.values.rollout import instinct_scores
from tests.schnapsen import naive

DIGESTS = {
    "expert": "a60f02358e8f",
    "released": "a60f02358e8f",
    "network1": "ea7dc5f2d345",
    "network2": "e0279fe1b86e",
}


def views(rules, count=60):
    deals = (naive.random_deal(seed, seed % 13, rules) for seed in range(count))
    found = [deal.view() for deal in deals if not deal.outcome and deal.face_up]
    return [view for view in found if len(view.legal_moves()) > 1]


def inputs_in(world, view):
    policy = policy_of()
    weigh_moves(policy, State(*world.tolist()), public_facts(view))
    return policy.network.inputs[: policy.table[FACTS, USED]].tolist()


@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_it_sees_only_the_view_and_chooses_among_the_legal_moves(rules):
    for view in views(rules):
        one, *others = (inputs_in(world, view) for world in Worlds(view).sample(4, 0))
        assert all(one == other for other in others)
        kinds = np.searchsorted([*FIRST, SHAPE.rows], one, side="right") - 1
        assert kinds[:19].tolist() == [0, 1, 2] * 4 + list(range(5, 12))  # each input stays within its rows
        legal = view.legal_moves()
        usual = [move for move in legal if move.exchange] or legal
        assert sorted(opinion(view).moves) == sorted(encode_moves(usual, view.trump))


def test_it_mixes_by_its_temperature():
    mixed = 0
    for view in views("standard"):
        _, scores, chances = opinion(view, model_of(temperature=0.1))
        assert chances == pytest.approx(np.exp(scores / 0.1) / np.exp(scores / 0.1).sum(), abs=1e-4)
        mixed += opinion(view).chances.max() < 0.9
    assert mixed >= 3


def test_the_names_of_the_side_suits_do_not_matter():
    one = schnapsen.Position.parse(hand="AS TS QC JH KD", trump="JD", led="KH")
    other = schnapsen.Position.parse(hand="AH TH QS JC KD", trump="JD", led="KC")
    assert sorted(opinion(one).scores) == sorted(opinion(other).scores)


def test_the_experts_weights_run_through_the_same_code():
    for view in views("standard"):
        view = replace(view, history=())
        moves, scores, _ = opinion(view, model_of("expert"))
        assert scores == pytest.approx(instinct_scores(Worlds(view), moves), abs=0.01)


def test_bad_arguments_are_named(tmp_path):
    with pytest.raises(InvalidText, match="weights: .* cannot be read"):
        schnapsen.exploitability(tmp_path / "missing.npz")
    with pytest.raises(InvalidText, match="from 0 to 1"):
        model_of(temperature=-1)
    deal = schnapsen.Deal.shuffled(1)
    assert (
        schnapsen.make_player("network(weights='released')").choose(deal.view(), random.Random(0))
        in deal.legal_moves()
    )


def at(view, need, opp_need):
    return replace(view, game_points=need, opp_game_points=opp_need)


def scores_of(view, player="network"):
    return opinion(view, schnapsen.make_player(player).model).scores.tolist()


def test_it_is_told_the_score_unless_it_is_asked_not_to_be():
    for view in views("standard", 12):
        plain, ahead = scores_of(view), at(view, 1, 5)
        assert plain != scores_of(ahead) != scores_of(at(view, 5, 1))
        assert scores_of(ahead, "network(score=no)") == plain
        assert scores_of(at(view, 12, 2)) == scores_of(at(view, 7, 2))


def test_rollouts_play_to_the_score():
    """After this lead, a player who goes for game points takes risks that can lose the match."""
    fields = {"hand": "AS TS AH KD QC", "trump": "JS", "won": "TH KH TC JC"}
    position = schnapsen.Position.parse(**fields, game_points=1, opp_game_points=1)
    states, moves = Worlds(position).sample(4000, 0), encode_moves([schnapsen.Move("AS")], "S")
    assert (blind_judge(position).results(states, moves) > 0).mean() > 0.98
    with using("network1"):
        assert (blind_judge(position).results(states, moves) > 0).mean() < 0.95


def test_a_file_from_before_the_score_loads_and_ignores_it(tmp_path):
    shipped = Path(kiebitz.__file__).with_name("schnapsen") / "policy" / "network1.npz"
    assert np.load(shipped)["name"] == "Schnapsen moves 1"
    player = f"network(weights={str(shutil.copy(shipped, tmp_path / 'mine.npz'))!r})"
    for view in views("standard", 6):
        assert (
            scores_of(at(view, 1, 2), player)
            == scores_of(view, "network(weights=network1)")
            != scores_of(view)
        )


@pytest.mark.parametrize(("name", "digest"), DIGESTS.items())
def test_shipped_weights_never_change(name, digest):
    assert hashlib.sha256(model_of(name).weights.astype("<i2").tobytes()).hexdigest()[:12] == digest
