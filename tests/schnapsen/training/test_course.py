import math
from dataclasses import replace

import numpy as np
import pytest

from kiebitz import schnapsen
from kiebitz.compute.work import Budget
from kiebitz.learning.gradients import empty_examples
from kiebitz.learning.network import UNIT, layers_of, plain_scores, read_weights
from kiebitz.learning.trainer import Training
from kiebitz.schnapsen.policy.features import FIRST, SCORELESS_SHAPE, SHAPE
from kiebitz.schnapsen.policy.weights import shipped_model
from kiebitz.schnapsen.training import course
from kiebitz.schnapsen.training.examples import self_play


@pytest.mark.slow
def test_more_training_plays_better(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small = replace(course.course(), piece=256, pieces=2, rate=0.004)  # small steps learn sooner
    monkeypatch.setattr(course, "course", lambda: small)
    for name, decisions in (("little", 1), ("more", 70_000)):
        result = run(f"schnapsen train --decisions {decisions} --out {name}.npz --checkpoint {name}.run")
        assert result.exit_code == 0, result.stderr
    little, more = (
        schnapsen.arena(f"network(weights='{name}.npz')", "heuristic", deals=200, threads=1)
        for name in ("little", "more")
    )
    assert more.game_points_per_deal - little.game_points_per_deal > math.hypot(little.ci95, more.ci95)


def test_solved_endings_label_the_moves_that_the_network_scores():
    """Labels on the wrong outputs would have nothing to do with the trained network's opinion."""
    model, opinions, labels = shipped_model(), [], []
    for seed in range(12):
        examples = empty_examples(SHAPE, 24)
        course.teach(model, course.ending_from_play(model, seed), examples, seed)
        for inputs, used, stack, targets, weights in zip(*examples, strict=True):
            if (moves := np.flatnonzero(weights)).size:
                scores = plain_scores(SHAPE, model.weights, inputs[:used], stack)[moves] / UNIT
                opinions += list(scores - scores.mean())
                labels += list(targets[moves] - targets[moves].mean())
    assert np.corrcoef(opinions, labels)[0, 1] == pytest.approx(1, abs=0.4)


@pytest.mark.slow
def test_self_play_labels_each_score_by_what_is_at_stake():
    """At 1:1 only winning counts, so a deal that is played out to its end is worth 3 either way."""
    examples = empty_examples(SHAPE, 3000)
    self_play().collect(shipped_model().weights, examples, 5, 0.5)
    labels = {"plain": set(), "1:1": set(), "other": set()}
    for inputs, used, stack, targets, weights in zip(*examples, strict=True):
        rows = inputs[:used][inputs[:used] >= FIRST.needs]
        if stack == 7:  # the reply at trick 5, after which the search settles the deal
            kind = "plain" if not rows.size else "1:1" if rows[0] == FIRST.needs else "other"
            labels[kind] |= set(np.abs(targets[weights > 0]).round(4).tolist())
    assert (labels["plain"], labels["1:1"]) == ({1, 2, 3}, {3})
    assert len(labels["other"]) > 10


@pytest.mark.slow
def test_a_checkpoint_from_before_the_score_goes_on(tmp_path):
    present = course.course()
    earlier = Training(replace(present, shape=SCORELESS_SHAPE, recipes=present.recipes[: FIRST.needs]), 1, 0)
    earlier.done = earlier.steps
    earlier.save(tmp_path / "run")
    (tmp_path / "weights.npz").write_bytes(course.train(1, Budget(), tmp_path / "run"))
    found = layers_of(SHAPE, read_weights(SHAPE, tmp_path / "weights.npz"))
    for layer, known in zip(found, layers_of(SCORELESS_SHAPE, earlier.weights), strict=True):
        assert (layer[: len(known)] == known).all() and not layer[len(known) :].any()
