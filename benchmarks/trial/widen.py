"""Turn the released policy.npz into the trial's weights: the same player, with room for more units and inputs.

python widen.py policy.npz start.bin
"""

import sys

import numpy as np

ROWS, WIDTH, HIDDEN = 8061, 256, 96
saved, rng = np.load(sys.argv[1]), np.random.default_rng(0)
embedding, hidden, output = (saved[name] for name in ("embedding", "hidden", "output"))
first, second, third = (
    np.zeros(shape, "f4") for shape in ((ROWS, WIDTH), (WIDTH + 1, HIDDEN), (HIDDEN + 1, 48))
)
first[: len(embedding)] = np.hstack([embedding, rng.normal(0, 0.03, (len(embedding), WIDTH - 128))])
second[:128, :64], second[-1, :64], second[:-1, 64:] = (
    hidden[:-1],
    hidden[-1],
    rng.normal(0, 0.05, (WIDTH, HIDDEN - 64)),
)
third[:64], third[-1] = output[:-1], output[-1]
np.concatenate([layer.ravel() for layer in (first, second, third)]).tofile(sys.argv[2])
