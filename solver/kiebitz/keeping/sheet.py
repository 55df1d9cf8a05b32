"""Puzzles with their answers, for a printed sheet. Nothing of them is kept."""

from dataclasses import dataclass
from typing import Any

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress
from kiebitz.declarations import Solved
from kiebitz.errors import blaming
from kiebitz.games import game_named
from kiebitz.keeping.trainer import GENERATED, Posed
from kiebitz.reading.fields import is_blank, parse_choice, tidy
from kiebitz.records.decision import Seen
from kiebitz.results import Json, Key, Keyed, Part

CLARITIES = ("plain", "fine")


@dataclass(frozen=True)
class Exercise(Keyed):
    kind: str
    game: str
    seed: int
    position: Json
    solved: Solved

    KEYS = (
        "kind",
        "game",
        "seed",
        Key("position", Seen),
        Part(Posed, lambda own: game_named(own.game).puzzles.question(own.kind, own.position)),
        Part(Solved, lambda own: own.solved),
    )


def exercise(
    kind: str,
    *,
    seed: int = DEFAULT_SEED,
    reason: str | None = None,
    clarity: str | None = None,
    rules: Any = None,
    progress: Progress | None = None,
) -> Exercise | None:
    """The trainer's puzzle of a seed, or None if its answer lacks that code of a `reason`, or that `clarity`."""
    with blaming("kind"):
        kind = parse_choice(kind, tuple(GENERATED))
    with blaming("clarity"):
        clarity = None if is_blank(clarity) else parse_choice(clarity, CLARITIES)
    seed, puzzles = Budget(seed=seed).seed, game_named(GENERATED[kind]).puzzles
    position = puzzles.pose(kind, seed, rules, progress)
    solved = puzzles.solution(kind, position, progress)
    if clarity and (solved.lead >= puzzles.PLAIN) != (clarity == "plain"):
        return None
    if not is_blank(reason) and tidy(reason) not in [found.code for found in solved.explanation]:
        return None
    return Exercise(kind, GENERATED[kind], seed, position, solved)
