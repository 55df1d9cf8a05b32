"""A small network over sparse inputs, in exact 16-bit arithmetic, and its weights files.

    inputs -> sum of their rows -> clip -> hidden layer -> clip -> scores

An input is the number of a row. The two dense layers exist once for each *stack*, and the caller picks the
stack, such as the stage of the deal: that adds knowledge at no cost in time.

The arithmetic is part of the file format, so that no tuning and no machine changes an answer:
- Sums, biases and scores count in units of 1 / `UNIT`, and wrap at 16 bits, so their order is free.
- A signal is a sum clipped to 0 ... `MOST_SIGNAL` units. Dense weights count in units of 1 / `WEIGHT_UNIT`.
- A dense layer adds `2 * signal * weight >> 16` for each signal above 0, and then half their number,
  which makes up for rounding down.
"""

import io
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.errors import InvalidText, cause_of, quoted
from kiebitz.language import tr

Shorts = NDArray[np.int16]
Singles = NDArray[np.float32]

FORMAT = 1
UNIT, WEIGHT_UNIT = 2048, 32768
MOST_SIGNAL = 8 * UNIT - 1
LANES = 16  # every layer's size is a multiple of this


class Shape(NamedTuple):
    """`name` says what the inputs and outputs mean. Change it when they change, and old files are refused."""

    name: str
    rows: int
    inputs: int  # at most so many rows at a time
    width: int
    hidden: int
    outputs: int
    stacks: int = 1

    @property
    def layers(self) -> tuple[tuple[int, int], ...]:
        """The three matrices. In the dense ones the stacks follow each other, each with its bias last."""
        return (
            (self.rows, self.width),
            (self.stacks * (self.width + 1), self.hidden),
            (self.stacks * (self.hidden + 1), self.outputs),
        )

    @property
    def size(self) -> int:
        return sum(rows * columns for rows, columns in self.layers)


class Network(NamedTuple):
    """Weights, which threads may share, and one thread's room for inputs and scores."""

    weights: Shorts
    inputs: NDArray[np.int32]
    scores: Shorts


def network_of(shape: Shape, weights: Shorts) -> Network:
    return Network(weights, np.zeros(shape.inputs, dtype=np.int32), np.zeros(shape.outputs, dtype=np.int16))


def empty_weights(shape: Shape) -> Shorts:
    """Zeros that start on a cache line, so that no vector straddles two."""
    room = np.zeros(shape.size + 32, dtype=np.int16)
    start = -room.ctypes.data % 64 // 2
    return room[start : start + shape.size]


def layers_of(shape: Shape, flat: np.ndarray) -> list[np.ndarray]:
    """The three matrices, as views."""
    ends = np.cumsum([rows * columns for rows, columns in shape.layers])
    return [part.reshape(size) for part, size in zip(np.split(flat, ends[:-1]), shape.layers, strict=True)]


def units_of(shape: Shape) -> list[Singles]:
    """For each row of each matrix, how many integer units make 1."""
    units = [np.full(shape.rows, UNIT, dtype=np.float32)]
    for below in (shape.width, shape.hidden):
        units.append(np.tile(np.array([WEIGHT_UNIT] * below + [UNIT], dtype=np.float32), shape.stacks))
    return units


def quantized(shape: Shape, layers: list[Singles]) -> Shorts:
    """Real weights as integers. Dense weights must lie within ±1."""
    weights = empty_weights(shape)
    for whole, real, units in zip(layers_of(shape, weights), layers, units_of(shape), strict=True):
        whole[:] = np.clip(np.rint(real * units[:, None]), -32767, 32767)
    return weights


def plain_scores(shape: Shape, weights: Shorts, inputs: NDArray[np.int32], stack: int) -> Shorts:
    """The arithmetic, written out. `vectors.evaluator` gives the same, fast."""
    embedding, *dense = layers_of(shape, weights)
    sums = embedding[inputs].sum(axis=0).astype(np.int16)
    for layer in dense:
        *_, bias = rows = np.split(layer, shape.stacks)[stack].astype(np.int64)
        signals = np.clip(sums, 0, MOST_SIGNAL).astype(np.int64)
        terms = 2 * signals[:, None] * rows[:-1] >> 16
        sums = (bias + terms.sum(axis=0) + np.count_nonzero(signals) // 2).astype(np.int16)
    return sums


def weights_file(shape: Shape, weights: Shorts) -> bytes:
    """The content of a weights file. High and low bytes are stored apart, which packs better."""
    file = io.BytesIO()
    planes = weights.astype("<i2").view(np.uint8).reshape(-1, 2).T.copy()
    np.savez_compressed(file, format=FORMAT, name=shape.name, shape=np.array(shape[1:]), planes=planes)
    return file.getvalue()


def read_weights(shape: Shape, path: Path | str) -> Shorts:
    """The weights in a file, which must have been made for this shape."""
    file = quoted(path)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > 8 * shape.size + 4096:
                raise InvalidText(
                    tr("{file} is too large to hold weights for {name}", file=file, name=shape.name)
                )
        with np.load(path) as saved:
            if int(saved["format"]) > FORMAT:
                raise InvalidText(tr("{file} was written by a newer Kiebitz; please upgrade", file=file))
            if (str(saved["name"]), *saved["shape"].tolist()) != shape:
                names = {"found": str(saved["name"]), "wanted": shape.name}
                raise InvalidText(
                    tr("{file} holds weights for {found}, not for {wanted}", file=file, **names)
                )
            weights, (low, high) = empty_weights(shape), saved["planes"]
            weights[:] = low | high.astype(np.int16) << 8
    except InvalidText:
        raise
    except OSError as error:
        raise InvalidText(tr("{file} cannot be read: {cause}", file=file, cause=cause_of(error))) from None
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, EOFError):
        raise InvalidText(
            tr("{file} is not a weights file of Kiebitz, or it is damaged", file=file)
        ) from None
    return weights
