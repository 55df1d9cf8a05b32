"""Rebuilds a shipped network: `python -m kiebitz.fipsen.training cards|calls|responses WORK_FOLDER`.

Every stage keeps a checkpoint in the work folder: the command resumes after an interruption, and gives the same
file on any number of threads.
"""

import argparse
from pathlib import Path

from kiebitz.compute.work import Budget
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.networks import (
    CALL_SHAPE,
    CALLS_FILE,
    CARD_SHAPE,
    CARDS_FILE,
    RESPONSE_SHAPE,
    RESPONSES_FILE,
)
from kiebitz.fipsen.training.courses import card_course, response_course
from kiebitz.fipsen.training.sparring import train_calls
from kiebitz.learning.network import read_weights, weights_file
from kiebitz.learning.trainer import train
from kiebitz.reading.files import write_atomically

EXAMPLES = {
    "rough cards": 6_000_000,
    "rough calls": 2_000_000,
    "cards": 20_000_000,
    "calls": 8_000_000,
    "responses": 12_000_000,
}


def _stage(name: str, share: float, threads: int | None) -> tuple[int, Budget]:
    return int(share * EXAMPLES[name]), Budget(seed=list(EXAMPLES).index(name), threads=threads)


def build_cards(work: Path, folder: Path, share: float = 1.0, threads: int | None = None) -> None:
    """Write the card network to `folder`, trained on a share of the usual number of examples.

    It has to hear auctions, and a bidder has to be paid by card play. So rough networks of both kinds come first.
    """
    work.mkdir(parents=True, exist_ok=True)
    rough = train(card_course(None), *_stage("rough cards", share, threads), work / "rough-cards.npz")
    calls = train_calls(rough, *_stage("rough calls", share, threads), work / "rough-calls")
    cards = train(card_course(calls), *_stage("cards", share, threads), work / "cards.npz")
    write_atomically(folder / CARDS_FILE, weights_file(CARD_SHAPE, cards))


def build_calls(work: Path, folder: Path, share: float = 1.0, threads: int | None = None) -> None:
    """The same for the bidding network, which is paid by the card network in `folder`."""
    cards = read_weights(CARD_SHAPE, folder / CARDS_FILE)
    calls = train_calls(cards, *_stage("calls", share, threads), work / "calls")
    write_atomically(folder / CALLS_FILE, weights_file(CALL_SHAPE, calls))


def build_responses(work: Path, folder: Path, share: float = 1.0, threads: int | None = None) -> None:
    """The same for the response, which is paid by that card network, and has that bidder among its opponents."""
    cards, calls = (
        read_weights(CARD_SHAPE, folder / CARDS_FILE),
        read_weights(CALL_SHAPE, folder / CALLS_FILE),
    )
    work.mkdir(parents=True, exist_ok=True)
    weights = train(
        response_course(cards, calls), *_stage("responses", share, threads), work / "responses.npz"
    )
    write_atomically(folder / RESPONSES_FILE, weights_file(RESPONSE_SHAPE, weights))


def main() -> None:
    builders = {"cards": build_cards, "calls": build_calls, "responses": build_responses}
    parser = argparse.ArgumentParser(
        "python -m kiebitz.fipsen.training", description="Rebuild a shipped network."
    )
    parser.add_argument("network", choices=builders)
    parser.add_argument("work_folder", type=Path, help="for the checkpoints")
    parser.add_argument("--threads", type=int, help="it can use up to two")
    given = parser.parse_args()
    builders[given.network](given.work_folder, tables.FOLDER, threads=given.threads)


if __name__ == "__main__":
    main()
