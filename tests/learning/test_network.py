import numpy as np
import pytest

from kiebitz import InvalidText
from kiebitz.compute.compiled import hot
from kiebitz.learning import network as networks
from kiebitz.learning.network import UNIT, Shape, network_of, plain_scores, quantized
from kiebitz.learning.vectors import evaluator

SHAPE = Shape("toy 1", rows=50, inputs=7, width=160, hidden=48, outputs=16, stacks=3)
evaluate = evaluator(SHAPE)


@hot
def fast_scores(network, used, stack):
    evaluate(network, used, stack)


def real_layers(generator):
    return [
        generator.normal(0, s, size).astype("f4")
        for size, s in zip(SHAPE.layers, (0.3, 0.1, 0.1), strict=True)
    ]


@pytest.mark.parametrize("largest", [3000, 32767], ids=["usual", "wrapping"])
def test_vector_instructions_follow_the_plain_arithmetic(largest):
    generator = np.random.default_rng(1)
    network = network_of(SHAPE, generator.integers(-largest, largest, SHAPE.size).astype(np.int16))
    for case in range(96):
        used, stack = case % 8, case % 3
        network.inputs[:] = generator.integers(0, SHAPE.rows, SHAPE.inputs)
        fast_scores(network, used, stack)
        assert (
            network.scores.tolist()
            == plain_scores(SHAPE, network.weights, network.inputs[:used], stack).tolist()
        )


def test_integers_stay_close_to_real_numbers():
    generator = np.random.default_rng(2)
    layers, inputs = real_layers(generator), generator.integers(0, SHAPE.rows, 7)
    sums = layers[0][inputs].sum(axis=0)
    for layer in layers[1:]:
        matrix = np.split(layer, 3)[1]
        sums = np.maximum(sums, 0) @ matrix[:-1] + matrix[-1]
    assert plain_scores(SHAPE, quantized(SHAPE, layers), inputs, 1) / UNIT == pytest.approx(sums, abs=0.004)


def test_weights_files(tmp_path, monkeypatch):
    weights, path = quantized(SHAPE, real_layers(np.random.default_rng(3))), tmp_path / "weights.npz"
    content = networks.weights_file(SHAPE, weights)
    path.write_bytes(content)
    assert np.array_equal(networks.read_weights(SHAPE, path), weights)
    with pytest.raises(InvalidText, match="weights for toy 1, not for toy 2"):
        networks.read_weights(SHAPE._replace(name="toy 2"), path)
    with pytest.raises(InvalidText, match="cannot be read"):
        networks.read_weights(SHAPE, tmp_path / "missing.npz")
    for damaged in (b"", b"text", content[: len(content) // 2]):
        path.write_bytes(damaged)
        with pytest.raises(InvalidText, match="damaged"):
            networks.read_weights(SHAPE, path)
    with monkeypatch.context() as patch:
        patch.setattr(networks, "FORMAT", 2)
        path.write_bytes(networks.weights_file(SHAPE, weights))
    with pytest.raises(InvalidText, match="newer"):
        networks.read_weights(SHAPE, path)
