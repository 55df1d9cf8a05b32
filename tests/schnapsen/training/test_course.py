import math
from dataclasses import replace

import numpy as np
import pytest

from kiebitz import schnapsen
from kiebitz.learning.gradients import empty_examples
from kiebitz.learning.network import UNIT, plain_scores
from kiebitz.schnapsen.policy.features import SHAPE
from kiebitz.schnapsen.policy.weights import shipped_model
from kiebitz.schnapsen.training import course as teaching


@pytest.mark.slow
def test_more_training_plays_better(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    course = replace(teaching.course(), piece=256, pieces=2, rate=0.004)  # small steps learn sooner
    monkeypatch.setattr(teaching, "course", lambda: course)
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
        teaching.teach(model, teaching.ending_from_play(model, seed), examples, seed)
        for inputs, used, stack, targets, weights in zip(*examples, strict=True):
            if (moves := np.flatnonzero(weights)).size:
                scores = plain_scores(SHAPE, model.weights, inputs[:used], stack)[moves] / UNIT
                opinions += list(scores - scores.mean())
                labels += list(targets[moves] - targets[moves].mean())
    assert np.corrcoef(opinions, labels)[0, 1] == pytest.approx(1, abs=0.4)
