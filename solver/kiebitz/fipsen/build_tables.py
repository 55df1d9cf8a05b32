"""Rebuilds the shipped tables: `python -m kiebitz.fipsen.build_tables WORK_FOLDER`.

Each block of classes is seeded by its place and kept in the work folder, so the command resumes after an
interruption and gives the same tables on any number of threads.
"""

import io
import sys
from collections.abc import Callable
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import ordered_map
from kiebitz.fipsen.cardplay.open_cards import play_open
from kiebitz.fipsen.cardplay.orders import SCORE
from kiebitz.fipsen.engine.search import solve_all
from kiebitz.fipsen.game.codes import COURTS, DIAMONDS, LONG_SUITS, ONLY_DIAMONDS, SKAT
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS
from kiebitz.fipsen.policy import tables
from kiebitz.reading.files import write_atomically

TRICK_WORLDS = 2500
SCORE_WORLDS = 3 * 190  # every skat three times
_BLOCK = 250
_SKATS_FIRST = np.array(
    [[*skat, *(card for card in range(20) if card not in skat)] for skat in combinations(range(20), 2)]
)


def _packs(hand: int, worlds: int, seed: list[int]) -> Ints:
    """Packs with `hand` in the first seat. They go through the 190 skats in a shuffled order."""
    random = np.random.default_rng(seed)
    others = np.array([1 << bit for bit in range(25) if not hand >> bit & 1])
    cards = others[np.resize(random.permutation(_SKATS_FIRST), (worlds, 20))]
    piles = np.add.reduceat(random.permuted(cards[:, 2:], axis=1), [0, 5, 10, 15], axis=1)
    return np.column_stack([np.full(worlds, hand), piles[:, :3], cards[:, :2].sum(axis=1), piles[:, 3]])


def trick_counts(hand: int, trump: int) -> Ints:
    """[lead offset, n - 2]: in how many of TRICK_WORLDS deals the hand takes at least n tricks."""
    hands = _packs(hand, TRICK_WORLDS, [hand, trump])[:, :SKAT]
    tricks = np.zeros((4, TRICK_WORLDS), np.int64)
    for offset in range(4):
        deals = np.column_stack([hands, np.tile([trump, offset], (TRICK_WORLDS, 1))])
        solve_all(deals, 1, tricks[offset], np.zeros(1, np.int64))
    return (tricks[:, :, None] >= np.arange(2, 6)).sum(axis=1)


def contract_scores(hand: int, table: tables.TrickTable) -> Floats:
    """[lead offset, usual contract]: a dealt hand's expected score. Hand games are read from `table`."""
    packs, number = _packs(hand, SCORE_WORLDS, [hand]), int(tables.hand_numbers(hand))
    orders, outcomes = np.zeros((2, SCORE_WORLDS, 5), np.int64)
    scores = np.full((4, len(USUAL_CONTRACTS)), tables.BARRED)
    for column, contract in enumerate(USUAL_CONTRACTS):
        for offset in range(4):
            if contract.hand:
                suits = slice(DIAMONDS, None) if contract.ruten else slice(DIAMONDS)
                chances = table.chances[table.classes[number, suits], offset]
                late_durch = 0 if contract.durch else chances[:, 5]
                scores[offset, column] = contract.value * max(3 * chances[:, contract.need] - 2 + late_durch)
            elif not (contract.kieker and hand & COURTS):
                orders[:] = 0, 0, contract.code, ONLY_DIAMONDS if contract.ruten else LONG_SUITS, 0
                orders[:, 0] = np.arange(SCORE_WORLDS)
                play_open(packs, orders, np.full(4, offset), table, outcomes, np.zeros(1, np.int64))
                scores[offset, column] = outcomes[:, SCORE].mean()
    return scores


def _in_blocks(work: Path, name: str, row: Callable[[int], np.ndarray], hands: Ints) -> np.ndarray:
    def block(first: int) -> np.ndarray:
        path = work / f"{name}-{first}.npy"
        if not path.exists():
            saved = io.BytesIO()
            np.save(saved, np.array([row(int(hand)) for hand in hands[first : first + _BLOCK]]))
            write_atomically(path, saved.getvalue())
        return np.load(path)

    return np.concatenate(list(ordered_map(block, range(0, len(hands), _BLOCK))))


def build(work: Path, folder: Path = tables.FOLDER) -> None:
    """Write both tables to `folder`."""
    work.mkdir(parents=True, exist_ok=True)
    counts = [
        _in_blocks(work, f"tricks{trump}", partial(trick_counts, trump=trump), tables.classify(trump)[0])
        for trump in (0, DIAMONDS)
    ]
    path = folder / tables.TRICKS_FILE
    np.savez_compressed(path, counts=np.concatenate(counts).astype(np.uint16), worlds=TRICK_WORLDS)
    score_row = partial(contract_scores, table=tables.trick_table_from(path))
    scores = _in_blocks(work, "scores", score_row, tables.classify(DIAMONDS)[0])
    stored = np.round(scores * tables.SCORE_UNIT).astype(np.int16)
    np.savez_compressed(folder / tables.SCORES_FILE, scores=stored, worlds=SCORE_WORLDS)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
