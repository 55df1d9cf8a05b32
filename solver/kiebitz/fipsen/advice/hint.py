"""Hints: the answer of `bid`, `discard` or `analyze` for any view, with the value of each of its actions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Unpack

from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.explanation import Reason
from kiebitz.fipsen.advice.analyze import PlayAdvice, advise_play
from kiebitz.fipsen.advice.bid import BidAdvice, advise_call
from kiebitz.fipsen.advice.calls import CallValue, value_calls
from kiebitz.fipsen.advice.discard import DiscardAdvice, weigh_discards, weigh_plans
from kiebitz.fipsen.advice.odds import Odds
from kiebitz.fipsen.advice.rating import SIEBENER_FIPS, Plan, Rated
from kiebitz.fipsen.advice.reasons.calls import between_calls
from kiebitz.fipsen.advice.situation import Model, Situation
from kiebitz.fipsen.advice.skat import weigh_skat
from kiebitz.fipsen.game.auction import parse_word
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import LEAVE_SKAT, TAKE_SKAT, View, naming
from kiebitz.fipsen.game.opponents import HONEST, Company
from kiebitz.fipsen.game.pack import in_order
from kiebitz.fipsen.game.tricks import without
from kiebitz.fipsen.reading.fields import read_action, read_optional, require_turn
from kiebitz.results import SUMMARY, Json, Keyed, Result, Summary

Answer = BidAdvice | Odds | DiscardAdvice | PlayAdvice


@dataclass(frozen=True)
class ValuedAction(Keyed):
    """An action's value to the seat that takes it: its expected score less the mean of the others'.

    `loss` is what it costs against the advised action, compared world by world. `make` is the declarer's chance,
    and None for a call.
    """

    action: str
    value: float
    ci95: float
    loss: float
    loss_ci95: float
    make: float | None = None

    ROUNDS = True


@dataclass(frozen=True)
class Hint(Result):
    """The advised action, the full answer behind it, and all `choices` with the advised one first."""

    action: str
    text: Summary
    answer: Answer
    phase: str
    choices: tuple[ValuedAction, ...]
    opponents: str = HONEST

    KEYS = ("action", "phase", SUMMARY, "choices", "answer", "opponents", "explanation")

    @property
    def explanation(self) -> tuple[Reason, ...]:
        """Why the advised action is better than the `move` that was named, or than the next idea."""
        return self.answer.explanation

    @property
    def summary(self) -> Summary:
        return self.text

    def choice(self, action: str) -> ValuedAction:
        """The figures of an action, spelled as in `legal_actions`."""
        return {choice.action: choice for choice in self.choices}[action]

    def _table(self) -> list[Json]:
        return list(self.answer._table())


def _choices(rows: Iterable[tuple[str, Rated]], defending: bool = False) -> tuple[ValuedAction, ...]:
    """Each action by the first of its rows. A defender bears a third of the declarer's score."""
    share, choices = 1 / 3 if defending else 1.0, dict[str, ValuedAction]()
    for action, row in rows:
        value = -row.score if defending else row.score
        figures = share * value, share * row.score_ci95, share * row.loss, share * row.loss_ci95
        choices.setdefault(action, ValuedAction(action, *figures, row.make))
    return tuple(choices.values())


def _call_choices(calls: Iterable[CallValue]) -> tuple[ValuedAction, ...]:
    return tuple(ValuedAction(call.call, call.value, call.ci95, call.loss, call.loss_ci95) for call in calls)


def _advise(
    view: View, move: str | None, model: Model, budget: Budget
) -> tuple[Summary, Answer, tuple[ValuedAction, ...]]:
    if view.play:
        card = advise_play(view, model, budget, against=move)
        return (
            card.summary,
            card,
            _choices(((row.move, row) for row in card.moves), view.seat != view.play.declarer),
        )
    dealt = in_order(without(view.hand + view.discards, view.drawn))
    situation = Situation(dealt, view.seat, view.auction, model, view.drawn)
    if view.phase == "auction":
        call = advise_call(situation, budget, parse_word(move) if move else None)
        return call.summary, call, _call_choices(call.calls)
    if view.phase == "skat":
        skat = weigh_skat(situation, view.open_contracts(), budget)
        return (
            skat.summary,
            Odds(dealt, view.seat, view.auction, skat.choices, (), skat, skat.opponents),
            _choices((TAKE_SKAT if row is skat.with_skat else LEAVE_SKAT, row) for row in skat.choices),
        )
    namings = list(view.namings().values())
    if view.phase == "discard":
        away = weigh_discards(situation, namings, budget, also=tuple((move or "").split()))
        return away.summary, away, _choices((" ".join(row.discard), row) for row in away.choices)
    trumps = weigh_plans(situation, [Plan(*named, view.hand, view.discards) for named in namings], budget)
    rows = [(naming(Contract.parse(row.contract), row.trump or ""), row) for row in trumps.choices]
    trumps = replace(trumps, against=dict(rows).get(move or ""))
    return Summary.of(trumps.trump_advice), trumps, _choices(rows)


def hint(
    view: View,
    move: str | None = None,
    *,
    method: str | None = None,
    opponents: Company = None,
    **budget: Unpack[BudgetOptions],
) -> Hint:
    """What `bid`, `discard` or `analyze` advises the seat on turn, as one of its legal actions.

    Every legal action is valued, except bids that announce Durch and discards that keep a lower card of a suit
    than they put away. A `move` is valued in any case. For `opponents`, see `bid`; by default they are the view's.
    """
    require_turn(view)
    asked, model = (
        read_optional("move", read_action, move, view),
        Model.read(method, opponents, view.opponents),
    )
    text, answer, choices = _advise(view, asked, model, Budget(**budget))
    return Hint(
        choices[0].action if choices else SIEBENER_FIPS,
        text,
        answer,
        view.phase,
        choices,
        str(model.opponents),
    )


def weigh(
    view: View,
    move: str | None = None,
    *,
    method: str | None = None,
    opponents: Company = None,
    **budget: Unpack[BudgetOptions],
) -> tuple[tuple[ValuedAction, ...], Callable[[], tuple[Reason, ...]]]:
    """The `choices` of `hint`, without the work on its words, and a way to ask what is wrong with `move`."""
    if view.phase != "auction":
        advice = hint(view, move, method=method, opponents=opponents, **budget)
        return advice.choices, lambda: advice.explanation
    require_turn(view)
    also = read_optional("move", read_action, move, view)
    situation = Situation(view.hand, view.seat, view.auction, Model.read(method, opponents, view.opponents))
    calls, _, _, standings = value_calls(situation, Budget(**budget), parse_word(also) if also else None)
    named = {call.call: call for call in calls}
    return _call_choices(calls), lambda: between_calls(
        situation, standings.of, calls[0], named[also or calls[0].call]
    )


def weigh_actions(view: View, move: str | None = None, **options: Any) -> tuple[ValuedAction, ...]:
    return weigh(view, move, **options)[0]
