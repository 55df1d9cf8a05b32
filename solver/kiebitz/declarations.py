"""What is declared once for each game, so that code for both need not know which it serves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from kiebitz.compute.work import Progress
from kiebitz.explanation import Reason
from kiebitz.play.match import Sitting
from kiebitz.play.roster import Roster
from kiebitz.play.tournament import Tournament
from kiebitz.questions import Question
from kiebitz.reading.fields import Field
from kiebitz.records.decision import Decision
from kiebitz.records.leaks import Catalogue, Leaks
from kiebitz.records.review import GameReview
from kiebitz.results import Json


class Solved(NamedTuple):
    """A puzzle's answer, and its `lead` over the tempting one."""

    headline: str
    explanation: tuple[Reason, ...]
    lead: float


class Puzzles(Protocol):
    """A game's `play/puzzles.py`. A position is its JSON."""

    PLAIN: float

    def pose(self, kind: str, seed: int, rules: Any, progress: Progress | None) -> Json: ...

    def question(self, kind: str, fields: Json) -> Json: ...

    def solution(self, kind: str, fields: Json, progress: Progress | None) -> Solved: ...

    def check(self, kind: str, fields: Json, choice: str, progress: Progress | None) -> Json: ...


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's `declaration.py` holds one, and `kiebitz.games.game_named` finds it."""

    name: str
    questions: tuple[Question, ...]
    rule_fields: tuple[Field, ...]
    Rules: Any  # the classes of these names, which share no base
    Deal: Any
    Record: Any
    Review: type[GameReview[Any]]
    Sitting: type[Sitting[Any]]
    read_position: Callable[[Mapping[str, Any]], Any]  # from a decision's JSON
    judge: Callable[..., Decision[Any]]
    review: Callable[..., GameReview[Any]]
    leaks: Callable[..., Leaks]
    catalogue: Catalogue  # the kinds of leak
    puzzles: Puzzles
    roster: Roster
    tournament: Callable[..., Tournament]
