"""Reviewing a record: what each call, skat decision, discard and card lost, on what its player could see."""

from dataclasses import dataclass
from functools import partial
from typing import Unpack

from kiebitz.compute.work import BudgetOptions
from kiebitz.errors import blaming
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.opponents import Company, Opponents
from kiebitz.fipsen.reading.fields import read_optional
from kiebitz.fipsen.records.judging import SCALE, in_words, judge
from kiebitz.fipsen.records.record import PLAYERS, Record, SheetLine, Turn, seat_of
from kiebitz.language import say, tr_later
from kiebitz.reading.fields import is_blank
from kiebitz.records.decision import Decision
from kiebitz.records.review import GameReview, Task, Unjudged, judge_all, performances, total_loss
from kiebitz.results import Key

_EFFORT = {"auction": 8, "skat": 4, "discard": 8, "trumps": 2, "play": 1, "durch": 1}


@dataclass(frozen=True)
class Review(GameReview[View]):
    """The `decisions` in order, a summary of each of the `players`, and in `deals` the score sheet."""

    game = "fipsen"
    scale = SCALE
    subjects = {
        "me": "You",
        "left": tr_later("The player on your left"),
        "across": tr_later("The player across"),
        "right": tr_later("The player on your right"),
    }

    KEYS = (
        *GameReview.KEYS,
        Key("deals", list[SheetLine]),
        Key("decisions", list[Decision[View]]),
        "opponents",
    )

    @property
    def opponents(self) -> str | None:
        """How the others bid, from the left of the first player who is judged."""
        first = next(iter(self.players), None)
        return next(
            (d.position.to_dict().get("opponents") for d in self.decisions if d.player == first), None
        )

    def in_words(self, phase: str, action: str) -> str:
        return in_words(phase, action)


def review(
    record: Record,
    *,
    deal: int | None = None,
    seat: int | str | None = None,
    method: str | None = None,
    opponents: Company = None,
    **budget: Unpack[BudgetOptions],
) -> Review:
    """Judge every action as `hint` values it: those of `seat`, or of all whose cards are recorded.

    `seat` is a player (`me`, `left`, `across`, `right`), or a number for whoever sat there. `deal` keeps to one
    deal. `samples` applies to each decision, and `time` to the whole review. `opponents`, from the left of `me`,
    are by default the players that the record really had.
    """
    numbers = record.deal_numbers(deal)
    company = read_optional("opponents", Opponents.parse, opponents) or record.opponents

    def faced(turn: Turn) -> Opponents | None:
        return company and company.seen_from(turn.position.seat, record.deals[turn.deal - 1].seat)

    def wanted(turn: Turn) -> bool:
        with blaming("seat"):
            return is_blank(seat) or turn.position.seat == seat_of(seat, record.deals[turn.deal - 1].seat)

    tasks = [
        Task(
            t.deal,
            t.step,
            t.player,
            _EFFORT[t.position.phase],
            partial(judge, t.position, t.played, method=method, opponents=faced(t)),
        )
        for t in record.turns(deal)
        if t.played and wanted(t)
    ]
    decisions, sheet = judge_all(tasks, budget), record.sheet()
    rows, unjudged, remarks = [], [], []
    for number in numbers:
        own = {who: [d for d in decisions if (d.deal, d.player) == (number, who)] for who in PLAYERS}
        rows.append(sheet[number - 1] | {"losses": {who: total_loss(d)[0] for who, d in own.items() if d}})
        recorded = record.deals[number - 1]
        if not recorded.own_cards:
            unjudged.append(Unjudged(number, None, "no cards"))
        play = recorded.states[-1].play
        if play and recorded.revoked:
            remarks.append(
                say(
                    "fipsen_revoke",
                    "In deal {deal}, seat {seat} revoked at trick {trick}. It is reviewed up to there, and the "
                    "written result stands.",
                    deal=number,
                    seat=recorded.revoked,
                    trick=len(play.winners) + 1,
                )
            )
        elif play and recorded.surplus:
            remarks.append(
                say(
                    "fipsen_decided_early",
                    "Deal {deal} was decided with trick {trick}, and is reviewed up to there.",
                    deal=number,
                    trick=len(play.winners),
                )
            )
    return Review(
        decisions, performances(decisions, record.names), tuple(rows), tuple(unjudged), tuple(remarks)
    )
