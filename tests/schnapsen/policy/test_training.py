import io
import math

import numpy as np

from kiebitz import schnapsen
from kiebitz.compute.work import Budget
from kiebitz.schnapsen.policy import instinct as policy
from kiebitz.schnapsen.policy import training


def test_more_training_plays_better(monkeypatch):
    def strength(decisions):
        with np.load(io.BytesIO(training.train(decisions, Budget(seed=1)))) as saved:
            weights = [saved[name].astype(np.float32) for name in ("embedding", "hidden", "output")]
        monkeypatch.setattr(policy, "_shipped_weights", lambda: weights)
        return schnapsen.arena("expert(samples=0)", "heuristic", deals=1000, threads=1)

    little, more = strength(1), strength(500_000)
    assert more.game_points_per_deal - little.game_points_per_deal > math.hypot(little.ci95, more.ci95)
