"""The review loop of both games, and its answer."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypedDict

from kiebitz.compute.cores import all_cores
from kiebitz.compute.work import Budget, BudgetOptions, ordered_map
from kiebitz.errors import InvalidText
from kiebitz.language import Sentence, say, tr, tr_later, trn
from kiebitz.records.decision import Decision, Scale, View, unit_in_words
from kiebitz.results import SUMMARY, Json, Key, Keys, Result, Summary, rounded

_LEAST_SECONDS = 0.05


class Task(NamedTuple):
    """A decision to judge. `judge` takes the budget's options; `effort` is its cost against the others'."""

    deal: int
    step: int
    player: str
    effort: float
    judge: Callable[..., Decision[Any]]


class Unjudged(NamedTuple):
    """What a record does not let us judge. `reason` is `forgotten`, `no cards` or `too many gaps`."""

    deal: int
    trick: int | None
    reason: str

    @property
    def note(self) -> Sentence:
        if self.reason == "no cards":
            return say(
                "unjudged_no_cards", "Deal {deal} is not judged: only its result is known.", deal=self.deal
            )
        if self.reason == "forgotten":
            return say(
                "unjudged_forgotten",
                "Deal {deal}, trick {trick} is not judged: the record leaves open what was played.",
                deal=self.deal,
                trick=self.trick,
            )
        return say(
            "unjudged_too_many_gaps",
            "Deal {deal} is not judged from trick {trick} on: too many cards are forgotten.",
            deal=self.deal,
            trick=self.trick,
        )

    def __str__(self) -> str:
        return self.note


def judge_all(tasks: Sequence[Task], budget: BudgetOptions) -> tuple[Decision[Any], ...]:
    """Each task's decision, in its place. `samples` applies to each, and `time` is shared out by effort.

    Much of one decision's work cannot be split, so where there are enough of them, each gets a thread.
    """
    limits = Budget(**budget)
    side_by_side = limits.time is None and len(tasks) >= 2 * (limits.threads or all_cores()) > 2
    total = sum(task.effort for task in tasks)
    before = [0.0, *accumulate(task.effort for task in tasks)]

    def judged(number: int) -> Decision[Any]:
        task, done = tasks[number], before[number]
        part = limits.part(done / total, (done + task.effort) / total)
        options: Any = {**budget, "progress": None if side_by_side else part.progress}
        if limits.time is not None:
            left = limits.time * (1 - limits.time_used())
            options["time"] = max(_LEAST_SECONDS, left * task.effort / (total - done))
        return replace(task.judge(**options), deal=task.deal, step=task.step, player=task.player)

    decisions: list[Decision[Any]] = []
    limits.report(0)
    for decision in ordered_map(judged, range(len(tasks)), limits.threads if side_by_side else 1):
        decisions.append(decision)
        limits.report(before[len(decisions)] / total)
    return tuple(decisions)


def total_loss(decisions: Sequence[Decision[Any]]) -> tuple[float, float]:
    """The sum of the losses, and its interval."""
    return rounded(sum(d.loss for d in decisions)), rounded(math.hypot(*(d.ci95 for d in decisions)))


class Performance(TypedDict):
    name: str | None
    decisions: int
    mistakes: int
    blunders: int
    loss: float
    loss_ci95: float
    error_rate: float
    error_rate_ci95: float


def performances(decisions: Sequence[Decision[Any]], names: Mapping[str, str | None]) -> dict[str, Json]:
    """For each player who was judged. The error rate is the mean loss of the decisions that offered a choice."""
    players = {}
    for player, name in names.items():
        if own := [decision for decision in decisions if decision.player == player]:
            choices, (loss, doubt) = sum(not decision.forced for decision in own), total_loss(own)
            players[player] = {
                "name": name,
                "decisions": choices,
                "mistakes": sum(decision.mistake for decision in own),
                "blunders": sum(decision.blunder for decision in own),
                "loss": loss,
                "loss_ci95": doubt,
                "error_rate": rounded(loss / max(1, choices)),
                "error_rate_ci95": rounded(doubt / max(1, choices)),
            }
    return players


@dataclass(frozen=True)
class GameReview(Result, Generic[View]):
    """The `decisions` in order, a summary of each of the `players` and of the `deals`, and what is `unjudged`."""

    game: ClassVar[str]
    scale: ClassVar[Scale]
    subjects: ClassVar[Mapping[str, str]]  # each player, to begin a sentence

    decisions: tuple[Decision[View], ...]
    players: dict[str, Json]
    deals: tuple[Json, ...]
    unjudged: tuple[Unjudged, ...] = ()
    remarks: tuple[str, ...] = ()

    KEYS: ClassVar[Keys] = (
        Key("game", str),
        Key("unit", str, lambda review: review.scale.unit),
        SUMMARY,
        Key(
            "costliest",
            int | None,
            lambda review: review.costliest and review.decisions.index(review.costliest),
        ),
        Key("players", dict[str, Performance]),
        "deals",
        "decisions",
        "unjudged",
        "notes",
        "note_codes",
    )

    def __post_init__(self) -> None:
        if not (self.decisions or self.unjudged or self.remarks):
            fault = tr("there is nothing to review: the record has no move with that player's cards")
            raise InvalidText(fault, "record", code="nothing_to_review")

    @classmethod
    def joined(cls, parts: Sequence[Json]) -> Self:
        """One review from the JSON of the reviews of single deals. Positions stay as JSON."""
        decisions = tuple(Decision.from_dict(entry) for part in parts for entry in part["decisions"])
        names = {who: player["name"] for part in parts for who, player in part["players"].items()}
        return cls(
            decisions,
            performances(decisions, {who: names[who] for who in cls.subjects if who in names}),
            tuple(deal for part in parts for deal in part["deals"]),
            tuple(Unjudged(**gap) for part in parts for gap in part["unjudged"]),
            tuple(note for part in parts for note in part["notes"][: -len(part["unjudged"]) or None]),
        )

    def in_words(self, phase: str, action: str) -> str:
        """An action as it stands in a sentence."""
        return action

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed in reading the record, and what could not be judged."""
        return (*self.remarks, *(gap.note for gap in self.unjudged))

    @property
    def note_codes(self) -> tuple[str, ...]:
        """A code for each note. One that was kept before notes had codes may have none, and is a `remark`."""
        return tuple(note.code if isinstance(note, Sentence) else "remark" for note in self.notes)

    @property
    def costliest(self) -> Decision[View] | None:
        """The first player's largest mistake, if there was one."""
        player = next(iter(self.players), None)
        mistakes = [d for d in self.decisions if d.player == player and d.mistake]
        return max(mistakes, key=lambda decision: decision.loss, default=None)

    @property
    def summary(self) -> Summary:
        sentences = [self._on_player(who, player) for who, player in self.players.items()]
        if worst := self.costliest:
            sentences.insert(1, self._on_costliest(worst))
        return Summary.of(*sentences or [tr("No decision could be judged.")])

    def _on_player(self, who: str, player: Json) -> str:
        blunders = trn("with {n:,} blunder", "with {n:,} blunders", player["blunders"])
        values = {"loss": player["loss"], "unit": unit_in_words(self.scale.unit), "blunders": blunders}
        if who == "me":
            return trn(
                "You lost {loss:.2f} {unit} in {n:,} decision, {blunders}.",
                "You lost {loss:.2f} {unit} in {n:,} decisions, {blunders}.",
                player["decisions"],
                **values,
            )
        return trn(
            "{player} lost {loss:.2f} {unit} in {n:,} decision, {blunders}.",
            "{player} lost {loss:.2f} {unit} in {n:,} decisions, {blunders}.",
            player["decisions"],
            player=tr(self.subjects[who]),
            **values,
        )

    def _on_costliest(self, worst: Decision[View]) -> str:
        if len(self.deals) > 1 and worst.trick:
            said = tr_later(
                "The costliest was {played} at deal {deal}, trick {trick}, where {best} was better."
            )
        elif len(self.deals) > 1:
            said = tr_later("The costliest was {played} in deal {deal}, where {best} was better.")
        elif worst.trick:
            said = tr_later("The costliest was {played} at trick {trick}, where {best} was better.")
        else:
            said = tr_later("The costliest was {played}, where {best} was better.")
        played, best = (self.in_words(worst.phase, action) for action in (worst.played, worst.best))
        return tr(said, played=played, best=best, deal=worst.deal, trick=worst.trick)

    def _table(self) -> list[Json]:
        return [decision.to_row() for decision in self.decisions]
