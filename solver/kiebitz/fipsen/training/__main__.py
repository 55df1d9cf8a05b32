"""Rebuilds both shipped networks: `python -m kiebitz.fipsen.training WORK_FOLDER`.

Each network needs the other, so rough ones come first. Every stage keeps a checkpoint in the work folder: the
command resumes after an interruption, and gives the same files on any number of threads.
"""

import sys
from pathlib import Path

from kiebitz.compute.work import Budget
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.networks import CALL_SHAPE, CALLS_FILE, CARD_SHAPE, CARDS_FILE
from kiebitz.fipsen.training.courses import call_course, card_course
from kiebitz.learning.network import Shorts, weights_file
from kiebitz.learning.trainer import Course, train
from kiebitz.reading.files import write_atomically

EXAMPLES = {"rough cards": 6_000_000, "rough calls": 2_000_000, "cards": 20_000_000, "calls": 16_000_000}


def build(work: Path, folder: Path = tables.FOLDER, share: float = 1.0, threads: int | None = None) -> None:
    """Write both networks to `folder`, trained on a share of the usual number of examples."""
    for place in (work, folder):
        place.mkdir(parents=True, exist_ok=True)

    def stage(name: str, course: Course) -> Shorts:
        budget = Budget(seed=list(EXAMPLES).index(name), threads=threads)
        return train(course, int(share * EXAMPLES[name]), budget, work / f"{name.replace(' ', '-')}.npz")

    rough = stage("rough calls", call_course(stage("rough cards", card_course(None))))
    cards = stage("cards", card_course(rough))
    calls = stage("calls", call_course(cards))
    write_atomically(folder / CARDS_FILE, weights_file(CARD_SHAPE, cards))
    write_atomically(folder / CALLS_FILE, weights_file(CALL_SHAPE, calls))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
