"""Reviewing a record: what each decision lost, judged on what its player could see."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Unpack

from kiebitz.compute.work import BudgetOptions
from kiebitz.errors import blaming
from kiebitz.reading.fields import is_blank
from kiebitz.records.decision import Decision
from kiebitz.records.review import GameReview, Task, judge_all, performances, total_loss
from kiebitz.results import Json, rounded
from kiebitz.schnapsen.advice.solve import open_card_values
from kiebitz.schnapsen.game.deal import SEATS, parse_seat
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.records.judging import SCALE, judge
from kiebitz.schnapsen.records.record import Record, RecordedDeal

BLUNDER = SCALE.blunder


@dataclass(frozen=True)
class Review(GameReview[Position]):
    """The `decisions` in order, a summary of each of the `players` by seat, and one of each of the `deals`."""

    game = "schnapsen"
    scale = SCALE
    subjects = {"me": "You", "opp": "The opponent"}

    def moment(self, decision: Decision[Position]) -> str:
        return f"trick {decision.trick}"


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
    with blaming("seat"):
        seats = SEATS if is_blank(seat) else (SEATS[parse_seat(seat)],)
    numbers = record.deal_numbers(deal)
    tasks = [
        Task(
            turn.deal,
            2 * turn.trick - 1 - (turn.position.led is None),
            turn.seat,
            1 + turn.position.face_down**3 * turn.position.stock_is_open,
            partial(judge, turn.position, turn.played, method=method),
        )
        for turn in record.turns(soft_hints=soft_hints)
        if turn.seat in seats and turn.deal in numbers and turn.played
    ]
    decisions = tuple(replace(decision, seat=decision.player) for decision in judge_all(tasks, budget))
    deals = tuple(
        _deal_summary(n, record.deals[n - 1], [d for d in decisions if d.deal == n], seats) for n in numbers
    )
    return Review(decisions, performances(decisions, record.names), deals)


def _deal_summary(
    number: int, deal: RecordedDeal, decisions: Sequence[Decision[Position]], seats: Sequence[str]
) -> Json:
    """For `me`: `skill` is what the opponent's moves lost less what mine did, and `luck` the rest."""
    result = deal.outcome.for_seat(0) if deal.outcome else None
    (mine, my_doubt), (theirs, their_doubt) = (
        total_loss([d for d in decisions if d.seat == s]) for s in SEATS
    )
    summary: Json = {"deal": number, "result": result, "loss": mine if "me" in seats else None}
    summary["opp_loss"] = theirs if "opp" in seats and deal.all_cards else None
    if not (deal.all_cards and len(seats) == 2 and deal.states[-1].outcome and result):
        return summary | dict.fromkeys(("dealt", "skill", "luck", "ci95"))
    start = deal.states[0]
    return summary | {
        "dealt": int(open_card_values([start.open_cards()])[0]) * (-1 if start.turn else 1),
        "skill": rounded(theirs - mine),
        "luck": rounded(result - theirs + mine),
        "ci95": rounded(math.hypot(my_doubt, their_doubt)),
    }
