"""Reviewing a record: what each decision lost, judged on what its player could see."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Unpack

from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import InvalidText, blaming
from kiebitz.reading.fields import is_blank, parse_int
from kiebitz.results import Json, Result, counted, rounded
from kiebitz.schnapsen.advice.analyze import analyze
from kiebitz.schnapsen.advice.answers import Analysis, MoveValue
from kiebitz.schnapsen.advice.solve import open_card_values
from kiebitz.schnapsen.game.deal import SEATS, parse_seat
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.records.record import Record, RecordedDeal, Turn

BLUNDER = 0.5  # game points
_LEAST_SECONDS = 0.05


@dataclass(frozen=True, kw_only=True)
class Decision:
    """One move. `value` is what the best move was worth to its player, and `played_value` the one played.

    `ci95` belongs to `loss`. A `forced` move was the only legal one.
    """

    deal: int
    trick: int
    seat: str
    played: Move
    best: Move
    loss: float
    ci95: float
    value: float
    value_ci95: float
    played_value: float
    played_value_ci95: float
    blunder: bool
    forced: bool
    judgement: str | None
    comment: str | None
    position: Position = field(repr=False)

    def to_dict(self) -> Json:
        return vars(self) | {"position": self.position.to_dict()}


@dataclass(frozen=True)
class Review(Result):
    """The `decisions` in order, a summary of each of the `players` by seat, and one of each of the `deals`."""

    decisions: tuple[Decision, ...]
    players: dict[str, Json]
    deals: tuple[Json, ...]

    @property
    def summary(self) -> str:
        sentences = [
            f"{'You' if seat == 'me' else 'The opponent'} lost {player['loss']:.2f} game points in "
            f"{counted(player['decisions'], 'decision')}, with {counted(player['blunders'], 'blunder')}."
            for seat, player in self.players.items()
        ]
        seat = next(iter(self.players))
        worst = max((d for d in self.decisions if d.seat == seat), key=lambda decision: decision.loss)
        if worst.loss > worst.ci95:
            where = f"deal {worst.deal}, trick {worst.trick}" if self.deals[1:] else f"trick {worst.trick}"
            sentences.insert(
                1, f"The costliest was {worst.played} at {where}, where {worst.best} was better."
            )
        return " ".join(sentences)

    def to_dict(self) -> Json:
        answer: Json = {"summary": self.summary, "players": self.players, "deals": list(self.deals)}
        return answer | {"decisions": [decision.to_dict() for decision in self.decisions]}

    def _table(self) -> list[Json]:
        return [{key: value for key, value in vars(d).items() if key != "position"} for d in self.decisions]


def review(
    record: Record,
    *,
    deal: int | None = None,
    seat: str | None = None,
    method: str = "auto",
    soft_hints: bool = False,
    **budget: Unpack[BudgetOptions],
) -> Review:
    """Judge every move as `analyze` would with `move`: those of `seat`, or of all whose cards are recorded.

    `deal` keeps to one deal. `samples` applies to each decision, and `time` to the whole review.
    """
    limits = Budget(**budget)
    with blaming("seat"):
        seats = SEATS if is_blank(seat) else (SEATS[parse_seat(seat)],)
    with blaming("deal"):
        numbers = range(1, len(record.deals) + 1) if deal is None else [parse_int(deal, 1, len(record.deals))]
    turns = [
        turn for turn in record.turns(soft_hints=soft_hints) if turn.seat in seats and turn.deal in numbers
    ]
    if not turns:
        raise InvalidText(
            "there is nothing to review: the record has no move with that player's cards", "record"
        )
    efforts = [1 + turn.position.face_down**3 * turn.position.stock_is_open for turn in turns]
    decisions = []
    for number, turn in enumerate(turns):
        done, rest = sum(efforts[:number]), sum(efforts[number:])
        part = limits.part(done / sum(efforts), (done + efforts[number]) / sum(efforts))
        options: Any = {**budget, "progress": part.progress}
        if limits.time is not None:
            left = limits.time * (1 - limits.time_used())
            options["time"] = max(_LEAST_SECONDS, left * efforts[number] / rest)
        decisions.append(_decision(turn, analyze(turn.position, method=method, move=turn.played, **options)))
    names = dict(zip(SEATS, (record.name, record.opp_name), strict=True))
    players = {
        side: {"name": names[side]} | _performance(own)
        for side in seats
        if (own := [decision for decision in decisions if decision.seat == side])
    }
    deals = tuple(
        _deal_summary(n, record.deals[n - 1], [d for d in decisions if d.deal == n], both=len(seats) == 2)
        for n in numbers
    )
    return Review(tuple(decisions), players, deals)


def _merit(entry: MoveValue) -> tuple[float, float]:
    """The game points by which `analyze` ranks a move, and their interval."""
    return (entry.value, entry.ci95) if entry.guaranteed is None else (entry.guaranteed, 0.0)


def _decision(turn: Turn, analysis: Analysis) -> Decision:
    played = analysis.asked
    assert played is not None
    (value, doubt), (played_value, played_doubt) = _merit(analysis[analysis.best]), _merit(played)
    return Decision(
        deal=turn.deal,
        trick=turn.trick,
        seat=turn.seat,
        played=played.move,
        best=played.move if played.move in analysis.best_moves else analysis.best,
        loss=played.loss,
        ci95=played.loss_ci95,
        value=value,
        value_ci95=doubt,
        played_value=played_value,
        played_value_ci95=played_doubt,
        blunder=played.loss >= BLUNDER and analysis.judgement not in ("right", "gamble"),
        forced=len(analysis.moves) == 1,
        judgement=analysis.judgement,
        comment=analysis.comment,
        position=turn.position,
    )


def _performance(decisions: Sequence[Decision]) -> Json:
    """The error rate is the mean loss of the decisions that offered a choice."""
    choices = sum(not decision.forced for decision in decisions)
    loss, doubt = sum(d.loss for d in decisions), math.hypot(*(d.ci95 for d in decisions))
    return {
        "decisions": choices,
        "blunders": sum(decision.blunder for decision in decisions),
        "loss": rounded(loss),
        "error_rate": rounded(loss / max(1, choices)),
        "error_rate_ci95": rounded(doubt / max(1, choices)),
    }


def _deal_summary(number: int, deal: RecordedDeal, decisions: Sequence[Decision], both: bool) -> Json:
    """For `me`: `skill` is what the opponent's moves gave away less what mine did, and `luck` the rest."""
    result = deal.outcome.for_seat(0) if deal.outcome else None
    summary: Json = {"deal": number, "result": result} | dict.fromkeys(("dealt", "skill", "luck", "ci95"))
    if not (deal.all_cards and both and deal.states[-1].outcome and result):
        return summary
    start = deal.states[0]
    dealt = int(open_card_values([start.open_cards()])[0]) * (-1 if start.turn else 1)
    skill = sum((d.value - d.played_value) * (-1 if d.seat == "me" else 1) for d in decisions)
    doubt = math.hypot(*(math.hypot(d.value_ci95, d.played_value_ci95) for d in decisions if d.ci95))
    return summary | {
        "dealt": dealt,
        "skill": rounded(skill),
        "luck": rounded(result - skill),
        "ci95": rounded(doubt),
    }
