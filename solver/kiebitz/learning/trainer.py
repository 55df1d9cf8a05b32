"""Fitting a network to examples that its own play produces: on all cores, and resumable."""

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

import numpy as np

from kiebitz.compute.work import Budget, ordered_map, subseed
from kiebitz.errors import InvalidText, quoted
from kiebitz.language import tr
from kiebitz.learning.gradients import Examples, Layers, add_gradient, empty_examples
from kiebitz.learning.network import Shape, Shorts, empty_weights, layers_of, units_of
from kiebitz.learning.parts import Parts, Recipe
from kiebitz.reading.files import write_atomically

CHECKPOINT_FORMAT = 1
_CHECKPOINT_SECONDS = 30
_WARMING_STEPS = 50


@dataclass(frozen=True)
class Course:
    """What to learn, and how.

    `collect(weights, examples, seed, done)` fills every row of `examples`, whose weights arrive as 0, by play
    with the present weights; `done` runs from 0 to 1. It is called on several threads at once.
    `recipes` names the shared parts of each input row; by default each row stands alone.
    """

    shape: Shape
    collect: Callable[[Shorts, Examples, int, float], None]
    relative: int = 0  # the first outputs, of which only differences matter
    recipes: Sequence[Recipe] | None = None
    rate: float = 1e-3  # at the start; it falls evenly to 0
    decay: float = 3e-6
    piece: int = 2048  # examples that one thread collects at a time
    pieces: int = 2  # in a step; so many threads can work


class Training:
    """A run of about `examples` examples. Its result depends on the seed, not on threads or interruptions."""

    def __init__(self, course: Course, examples: int, seed: int) -> None:
        shape, size = course.shape, course.piece * course.pieces
        self._course, self._seed, self.steps, self.done = course, seed, max(1, examples // size), 0
        self.loss = 0.0  # of an example, in the last steps
        self.weights = empty_weights(shape)
        self._real = np.zeros(shape.size, dtype=np.float32)
        self._slopes = np.zeros((course.pieces, shape.size), dtype=np.float32)
        self._parts = _first_parts(course, np.random.default_rng(seed))
        self._fold()

    def _layers(self, flat: np.ndarray) -> Layers:
        embedding, hidden, output = layers_of(self._course.shape, flat)
        return embedding, hidden, output

    def _fold(self) -> None:
        matrices = (layers_of(self._course.shape, flat) for flat in (self._real, self.weights))
        for parts, units, real, whole in zip(
            self._parts, units_of(self._course.shape), *matrices, strict=True
        ):
            parts.fold(units, real, whole)

    def _learn_piece(self, piece: int) -> float:
        course, slopes = self._course, self._slopes[piece]
        examples = empty_examples(course.shape, course.piece)
        course.collect(self.weights, examples, subseed(self._seed, self.done, piece), self.done / self.steps)
        slopes.fill(0)
        return add_gradient(self._layers(self._real), examples, course.relative, self._layers(slopes))

    def step(self, threads: int | None = None) -> None:
        course, size = self._course, self._course.piece * self._course.pieces
        loss = sum(ordered_map(self._learn_piece, range(course.pieces), threads)) / size
        total = self._slopes[0]
        for slopes in self._slopes[1:]:
            total += slopes
        total /= size
        rate = course.rate * (1 - self.done / self.steps) * min(1, (self.done + 1) / _WARMING_STEPS)
        for parts, slopes in zip(self._parts, self._layers(total), strict=True):
            parts.step(slopes, self.done + 1, rate, course.decay)
        self.done += 1
        self.loss += (loss - self.loss) / min(self.done, 200)
        self._fold()

    def _settings(self) -> str:
        course = self._course
        numbers = course.relative, course.rate, course.decay, course.piece, course.pieces
        return repr((CHECKPOINT_FORMAT, *course.shape, *numbers, self.steps, self._seed))

    def save(self, checkpoint: Path) -> None:
        file = io.BytesIO()
        states = [parts.state for parts in self._parts]
        np.savez(file, *states, settings=self._settings(), done=self.done, loss=self.loss)
        write_atomically(checkpoint, file.getvalue())

    def resume(self, checkpoint: Path) -> None:
        try:
            with np.load(checkpoint) as saved:
                settings, self.done, self.loss = (
                    str(saved["settings"]),
                    int(saved["done"]),
                    float(saved["loss"]),
                )
                states = [saved[f"arr_{layer}"] for layer in range(len(self._parts))]
        except (OSError, zipfile.BadZipFile, KeyError, ValueError, TypeError, EOFError):
            fault = tr("{file} is not a checkpoint, or it is damaged", file=quoted(checkpoint))
            raise InvalidText(fault) from None
        if settings != self._settings() or states[0].shape != self._parts[0].state.shape:
            raise InvalidText(
                tr(
                    "{file} is the checkpoint of another training; "
                    "give the same length and seed as then, or another file",
                    file=quoted(checkpoint),
                )
            )
        for parts, state in zip(self._parts, states, strict=True):
            parts.state[:] = state
        self._fold()


def _first_parts(course: Course, generator: np.random.Generator) -> list[Parts]:
    """Random parts. The stacks of a dense layer share one matrix, and start with nothing of their own."""
    shape = course.shape
    recipes = course.recipes or [{row: 1.0} for row in range(shape.rows)]
    embedding = Parts(recipes, shape.width)
    terms = shape.inputs * np.mean([sum(amount**2 for amount in recipe.values()) for recipe in recipes])
    embedding.state[0] = generator.normal(0, 0.3 / terms**0.5, embedding.state[0].shape)
    layers = [embedding]
    for below, size, spread in ((shape.width, shape.hidden, 1.4), (shape.hidden, shape.outputs, 0.2)):
        rows = [(stack, row) for stack in range(shape.stacks) for row in range(below + 1)]
        parts = Parts(
            [{row: 1.0} | ({(stack, row): 1.0} if shape.stacks > 1 else {}) for stack, row in rows], size
        )
        shared = [number for number, name in enumerate(parts.names) if name in range(below)]
        parts.state[0, shared] = generator.normal(0, spread / below**0.5, (below, size))
        layers.append(parts)
    return layers


def train(course: Course, examples: int, budget: Budget, checkpoint: Path | None = None) -> Shorts:
    """The weights after about so many examples. A run goes on from its `checkpoint`, and keeps that fresh."""
    training, saved = Training(course, examples, budget.seed), monotonic()
    if checkpoint is not None and checkpoint.exists():
        training.resume(checkpoint)
    while training.done < training.steps:
        training.step(budget.threads)
        if checkpoint is not None and (
            monotonic() - saved > _CHECKPOINT_SECONDS or training.done == training.steps
        ):
            training.save(checkpoint)
            saved = monotonic()
        budget.report(training.done / training.steps)
    return training.weights
