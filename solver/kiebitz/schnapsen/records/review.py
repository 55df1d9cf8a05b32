"""Reviewing a record: what each decision lost, judged on what its player could see."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypedDict, Unpack

from kiebitz.compute.work import BudgetOptions
from kiebitz.errors import blaming
from kiebitz.language import say, tr_later
from kiebitz.reading.fields import is_blank, parse_bool, parse_choice
from kiebitz.records.decision import Decision
from kiebitz.records.review import GameReview, Task, Unjudged, judge_all, performances, total_loss
from kiebitz.results import Json, Key, rounded
from kiebitz.schnapsen.advice.analyze import METHODS
from kiebitz.schnapsen.advice.solve import open_card_values
from kiebitz.schnapsen.game.deal import SEATS, Deal, parse_seat
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.records.forgotten import judge_roughly
from kiebitz.schnapsen.records.judging import SCALE, judge
from kiebitz.schnapsen.records.record import Record, RecordedDeal
from kiebitz.schnapsen.rules import GOAL

_ROUGH_EFFORT = 4


class DealSummary(TypedDict):
    deal: int
    result: int | None
    loss: float | None
    opp_loss: float | None
    dealt: int | None
    skill: float | None
    luck: float | None
    ci95: float | None


@dataclass(frozen=True)
class Review(GameReview[Position]):
    """The `decisions` in order, a summary of each of the `players` by seat, and one of each of the `deals`."""

    game = "schnapsen"
    scale = SCALE
    subjects = {"me": "You", "opp": tr_later("The opponent")}

    KEYS = (*GameReview.KEYS, Key("deals", list[DealSummary]), Key("decisions", list[Decision[Position]]))


def review(
    record: Record,
    *,
    deal: int | None = None,
    seat: str | None = None,
    method: str = "auto",
    soft_hints: bool = False,
    read_play: bool | None = None,
    **budget: Unpack[BudgetOptions],
) -> Review:
    """Judge every move as `analyze` would with `move`: those of `seat`, or of all whose cards are recorded.

    `deal` keeps to one deal. `samples` applies to each decision, and `time` to the whole review.
    `read_play` is as in a position.
    """
    with blaming("seat"):
        seats = SEATS if is_blank(seat) else (SEATS[parse_seat(seat)],)
    with blaming("method"):
        method = parse_choice(method, METHODS)
    with blaming("read_play"):
        reads = None if is_blank(read_play) else parse_bool(read_play)

    def seen(state: Deal) -> Position:
        return replace(state.view(hints=soft_hints), read_play=reads)

    chosen = {number: record.deals[number - 1] for number in record.deal_numbers(deal)}
    found = [
        task for number, recorded in chosen.items() for task in _tasks(number, recorded, seats, seen, method)
    ]
    if method == "auto":
        from kiebitz.schnapsen.advice.blind_values import prepare_for_endings

        prepare_for_endings(budget.get("threads"))
    judged = judge_all([task for task in found if isinstance(task, Task)], budget)
    decisions = tuple(replace(decision, seat=decision.player) for decision in judged)
    return Review(
        decisions,
        performances(decisions, record.names),
        tuple(
            _deal_summary(n, d, [each for each in decisions if each.deal == n], seats)
            for n, d in chosen.items()
        ),
        tuple(gap for gap in found if isinstance(gap, Unjudged)),
        tuple(note for number, recorded in chosen.items() for note in _remarks(number, recorded)),
    )


def _tasks(
    number: int, deal: RecordedDeal, seats: Sequence[str], seen: Callable[[Deal], Position], method: str
) -> Iterator[Task | Unjudged]:
    """For each move of those seats whose cards are known: how to judge it, or why that cannot be done."""
    if not deal.own_cards:
        yield Unjudged(number, None, "no cards")
    for step, (_, move) in enumerate(deal.history):
        movers = {way[step].turn for way in deal.ways}
        if not any(SEATS[seat] in seats and (seat == 0 or deal.all_cards) for seat in movers):
            continue
        position, who = seen(deal.states[step]), SEATS[deal.states[step].turn]
        effort = 1 + position.face_down**3 * position.stock_is_open
        if deal.is_forgotten(step) or len(movers) > 1:
            yield Unjudged(number, step // 2 + 1, "forgotten")
        elif deal.memory and not deal.is_certain(step):
            positions = [seen(way[step]) for way in deal.ways]
            roughly = partial(judge_roughly, positions, deal.memory.exhaustive, move, method)
            yield Task(number, step, who, _ROUGH_EFFORT * effort, roughly)
        else:
            yield Task(number, step, who, effort, partial(judge, position, move, method=method))
    if deal.memory and deal.memory.cut_short:
        yield Unjudged(number, len(deal.history) // 2 + 1, "too many gaps")


def _remarks(number: int, deal: RecordedDeal) -> Iterator[str]:
    if deal.opens_match:
        length = deal.states[0].seats[0].game_points
        yield say(
            "new_match",
            "Deal {deal} begins a new match, to {length} game points.",
            deal=number,
            length=length,
        )
    if deal.memory and (revoke := deal.memory.revoke):
        yield _on_revoke(number, revoke.trick, revoke.seat)
    if deal.memory is None or not deal.memory.late:
        return
    trick = (len(deal.history) + 1) // 2
    if deal.states[-1].seats[0].points >= GOAL:
        yield say(
            "could_have_claimed",
            "In deal {deal}, you reached 66 at trick {trick} and could have claimed. It is reviewed "
            "up to there.",
            deal=number,
            trick=trick,
        )
    else:
        yield say(
            "opp_could_have_claimed",
            "In deal {deal}, the opponent reached 66 at trick {trick} and could have claimed. It is "
            "reviewed up to there.",
            deal=number,
            trick=trick,
        )
    if deal.conceded:
        yield say(
            "written_result_stands",
            "The written result of deal {deal} is not the one that a claim at 66 gives. It stands "
            "for the score.",
            deal=number,
        )


def _on_revoke(deal: int, trick: int, seat: int) -> str:
    if seat:
        return say(
            "opp_revoke",
            "In deal {deal}, the opponent revoked at trick {trick}. It is reviewed up to there, and the written "
            "result stands.",
            deal=deal,
            trick=trick,
        )
    return say(
        "revoke",
        "In deal {deal}, you revoked at trick {trick}. It is reviewed up to there, and the written result stands.",
        deal=deal,
        trick=trick,
    )


def _deal_summary(
    number: int, deal: RecordedDeal, decisions: Sequence[Decision[Position]], seats: Sequence[str]
) -> Json:
    """For `me`: `skill` is what the opponent's moves lost less what mine did, and `luck` the rest."""
    result = deal.outcome.for_seat(0) if deal.outcome else None
    (mine, my_doubt), (theirs, their_doubt) = (
        total_loss([d for d in decisions if d.seat == s]) for s in SEATS
    )
    summary: Json = {
        "deal": number,
        "result": result,
        "loss": mine if "me" in seats and deal.own_cards else None,
    }
    summary["opp_loss"] = theirs if "opp" in seats and deal.all_cards else None
    if not (
        deal.all_cards and len(seats) == 2 and deal.states[-1].outcome and result and len(deal.ways) == 1
    ):
        return summary | dict.fromkeys(("dealt", "skill", "luck", "ci95"))
    start = deal.states[0]
    return summary | {
        "dealt": int(open_card_values([start.open_cards()])[0]) * (-1 if start.turn else 1),
        "skill": rounded(theirs - mine),
        "luck": rounded(result - theirs + mine),
        "ci95": rounded(math.hypot(my_doubt, their_doubt)),
    }
