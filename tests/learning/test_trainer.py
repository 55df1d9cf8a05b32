import numpy as np
import pytest

from kiebitz import InvalidText
from kiebitz.compute.work import Budget
from kiebitz.learning import trainer
from kiebitz.learning.gradients import add_gradient, empty_examples
from kiebitz.learning.network import UNIT, Shape, layers_of, plain_scores
from kiebitz.learning.trainer import Course, train

SHAPE = Shape("toy 1", rows=12, inputs=2, width=32, hidden=16, outputs=16, stacks=2)


def rule(one, other, stack):
    """No sum of the two inputs' effects gives this."""
    return (one + other + stack) % 2 * 2.0 - 1


def collect(weights, examples, seed, done):
    generator, size = np.random.default_rng(seed), len(examples.used)
    examples.inputs[:] = generator.integers(0, 6, (size, 2)) + [0, 6]
    examples.used[:], examples.stacks[:] = 2, generator.integers(0, 2, size)
    level = generator.normal(0, 5, size)  # of the first two outputs, only the difference can be learned
    examples.targets[:, 0], examples.targets[:, 1] = level + rule(*examples.inputs.T, examples.stacks), level
    examples.targets[:, 2], examples.weights[:, :3] = 1.5, 1


RECIPES = [{row: 1.0, ("parity", row // 6, row % 2): 0.5} for row in range(12)]
COURSE = Course(SHAPE, collect, relative=2, recipes=RECIPES, rate=0.01, piece=32, pieces=3)


def loss_in_numpy(flat, examples, relative):
    embedding, *dense = layers_of(SHAPE, flat)
    loss = 0.0
    for inputs, used, stack, targets, weights in zip(*examples, strict=True):
        sums = embedding[inputs[:used]].sum(axis=0)
        for layer in dense:
            matrix = np.split(layer, SHAPE.stacks)[stack]
            loss += (np.maximum(abs(sums) - 12, 0) ** 2).sum() / 2
            sums = np.clip(sums, 0, 8 - 1 / UNIT) @ matrix[:-1] + matrix[-1]
        errors = sums - targets
        errors[:relative] -= np.average(errors[:relative], weights=weights[:relative])
        loss += weights @ errors**2 / 2
    return loss


@pytest.mark.parametrize("spread", [0.5, 6], ids=["usual", "clipped"])
def test_gradient_by_finite_differences(spread):
    generator, examples = np.random.default_rng(0), empty_examples(SHAPE, 4)
    collect(None, examples, 0, 0)
    examples.weights[:] = generator.random(examples.weights.shape) * (np.arange(16) < 9)
    flat, slopes = generator.normal(0, 0.3, SHAPE.size).astype("f4"), np.zeros(SHAPE.size, "f4")
    layers_of(SHAPE, flat)[0][:] *= spread / 0.3
    loss = add_gradient(tuple(layers_of(SHAPE, flat)), examples, 5, tuple(layers_of(SHAPE, slopes)))
    assert loss == pytest.approx(loss_in_numpy(flat.astype(float), examples, 5), rel=1e-5)
    for index in range(0, SHAPE.size, 3):
        nudge = 1e-6 * (np.arange(SHAPE.size) == index)
        rise = loss_in_numpy(flat + nudge, examples, 5) - loss_in_numpy(flat - nudge, examples, 5)
        assert slopes[index] == pytest.approx(rise / 2e-6, abs=2e-3, rel=1e-3)


def test_it_learns_differences_and_levels():
    weights = train(COURSE, 60_000, Budget(threads=1))
    for one, other, stack in np.ndindex(6, 6, 2):
        scores = plain_scores(SHAPE, weights, np.array([one, other + 6]), stack) / UNIT
        assert (scores[0] - scores[1], scores[2]) == pytest.approx((rule(one, other, stack), 1.5), abs=0.1)


def test_neither_threads_nor_an_interruption_change_the_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_CHECKPOINT_SECONDS", -1)
    checkpoint, shares = tmp_path / "checkpoint.npz", []

    def interrupt(done):
        if done >= 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(COURSE, 1920, Budget(threads=3, progress=interrupt), checkpoint)
    resumed = train(COURSE, 1920, Budget(threads=2, progress=shares.append), checkpoint)
    assert shares[0] == 0.55
    assert np.array_equal(resumed, train(COURSE, 1920, Budget(threads=1)))
    assert not np.array_equal(resumed, train(COURSE, 1920, Budget(threads=1, seed=1)))
    with pytest.raises(InvalidText, match="another training"):
        train(COURSE, 3840, Budget(), checkpoint)
    checkpoint.write_text("a shopping list")
    with pytest.raises(InvalidText, match="not a checkpoint"):
        train(COURSE, 1920, Budget(), checkpoint)
    assert checkpoint.read_text() == "a shopping list"
