import numpy as np
import pytest

from kiebitz.compute.racing import StoppingRule, growing_rounds, lead_over, race
from kiebitz.compute.work import Budget
from kiebitz.estimate import Estimate

WORTHS = np.array([0.0, 1.0, 0.98, -2.0])


def measure(running, block):
    generator = np.random.default_rng(block)
    return (WORTHS + generator.normal(0, 5) + generator.normal(0, 0.2, 4))[list(running)]


def sift(blocks, running):
    best = max(running, key=lambda choice: np.mean(blocks[choice]))
    leads = {choice: lead_over(np.array(blocks[best]), np.array(blocks[choice])) for choice in running}
    return [choice for choice, lead in leads.items() if lead.mean <= lead.ci95]


def test_only_close_choices_get_more_worlds_whatever_the_threads():
    one, three = (race(measure, 4, growing_rounds(8, 40), sift, Budget(threads=n)) for n in (1, 3))
    assert one == three
    assert [len(blocks) for blocks in one] == [8, 40, 40, 8]


def test_a_race_ends_when_nobody_goes_on_or_the_time_is_up():
    assert len(race(measure, 4, [4, 8], lambda blocks, running: [], Budget())[0]) == 4
    assert len(race(measure, 4, [4, 8], sift, Budget(time=1e-9))[0]) == 2


def test_the_stopping_rule_drops_the_beaten_and_ends_a_settled_race():
    values = {
        0: Estimate(1.0, 0.1, 9),
        1: Estimate(0.99, 0.1, 9),
        2: Estimate(0.85, 0.1, 9),
        3: Estimate(0, 0.1, 9),
    }

    def lead(one, other):
        return Estimate(values[one].mean - values[other].mean, 0.02, 9)

    assert StoppingRule().going_on(values, lead) == [0, 1, 2]
    assert StoppingRule(negligible=0.01).going_on(values, lead) == [0, 1]
    assert StoppingRule(negligible=0.05).going_on(values, lead, needed=[3]) == [0, 3]
    assert StoppingRule(precision=0.1).going_on(values, lead) == [0, 1, 2]
    assert StoppingRule(precision=0.1, level=0.02).going_on(values, lead) == []
    assert StoppingRule(precision=0.2).going_on(values, lead) == []
    assert StoppingRule(precision=0.2).going_on(values, lead, rivals=[1.05]) == [0, 1, 2]


def test_rounds():
    assert growing_rounds(4, 20) == [4, 8, 16, 20]
    assert growing_rounds(16, 50, later=8, growth=0.25) == [16, 24, 32, 40, 50]
    assert growing_rounds(16, 3) == [3]


def test_shared_luck_drops_out_of_a_lead():
    luck = np.random.default_rng(0).normal(0, 5, 50)
    assert lead_over(luck + 1, luck[:30]) == pytest.approx((1, 0, 30))
