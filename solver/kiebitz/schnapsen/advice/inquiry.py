"""One question about one position: its moves are valued once, and the answer is put together from them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kiebitz.compute.work import Budget
from kiebitz.explanation import are_level
from kiebitz.language import Sentence, say, trc
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.answers import (
    BLUNDER,
    MATTERS,
    NEGLIGIBLE,
    TIE,
    Analysis,
    CloseAdvice,
    DecidingCards,
    MoveValue,
)
from kiebitz.schnapsen.advice.blind_values import is_quick_to_solve
from kiebitz.schnapsen.advice.deciding_cards import Premise, deciding_cards
from kiebitz.schnapsen.advice.figures import (
    Valued,
    best_of,
    best_of_each_kind,
    gain_by_closing,
    verdict_of,
    with_failed_close_rule,
)
from kiebitz.schnapsen.advice.open_values import as_guaranteed
from kiebitz.schnapsen.advice.plan import plan_in_words
from kiebitz.schnapsen.advice.reasons.choosing import explain
from kiebitz.schnapsen.advice.remarks import full_margin, judge, method_notes
from kiebitz.schnapsen.advice.tells import reads_of
from kiebitz.schnapsen.advice.valuation import (
    FULL_SAMPLES,
    Valuation,
    can_wait_for_the_solver,
    deciding_values,
    solved_instead,
    value_position,
)
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import FAILED_CLOSE_RULES

_BEFORE_SOLVING = 0.3  # of the progress


def is_in_doubt(valuation: Valuation) -> bool:
    """Whether the errors of rollouts leave the verdict on closing open, or the mark of a blunder."""
    best, asked = valuation.best, valuation.asked
    if asked and BLUNDER <= best.utility - asked.utility < BLUNDER + full_margin(best, asked):
        return True
    close, keep_open = best_of_each_kind(valuation.valued)
    if close is None or keep_open is None:
        return False
    verdict = verdict_of(valuation.valued)
    if verdict == "close" and close.guarantee:
        # Far above its floor, a close lives on the defender's errors, and perfect play can take half of that away.
        return (close.utility + float(close.guarantee.chances @ close.stakes.utility)) / 2 < keep_open.utility
    if verdict in ("close", "open"):
        return False
    least, most = gain_by_closing(close, keep_open)
    return max(-least, most) > MATTERS


class Inquiry:
    """A `brief` one gives the leading moves the same figures, and may leave out all that stands beside them."""

    def __init__(
        self,
        position: Position,
        moves: Sequence[Move],
        asked: Move | None,
        method: str,
        budget: Budget,
        against: Move | None = None,
        brief: bool = False,
    ) -> None:
        self._against, self._brief = against, brief
        self._position, self._method, self._budget = position.view(), method, budget
        self._notes = list(position.notes)
        if position.opp_hand is not None and position.face_down:
            self._notes.append(
                say(
                    "open_cards_ignored",
                    "opp_hand and stock were treated as unseen; solve answers with all cards face up.",
                )
            )
        self._valuation = self._value(moves, asked)
        self.valued, self._best = self._valuation.valued, self._valuation.best
        self._open, self._close = (
            next((v for v in self.valued if v.move.close == closes), None) for closes in (False, True)
        )

    def _value(self, moves: Sequence[Move], asked: Move | None) -> Valuation:
        """By the method. `auto` turns to the equilibrium at trick 4 where rollouts leave an important doubt."""
        position, budget = self._position, self._budget
        if self._method == "auto" and position.stock_is_open and position.face_down == 1:
            budget = replace(budget, samples=None)  # rollouts err most here, and solving takes a moment
        fourth = self._method == "auto" and position.stock_is_open and position.trick_number == 4
        may_solve = fourth and can_wait_for_the_solver(budget)
        valuation = value_position(
            position,
            moves,
            asked,
            self._method,
            budget.part(0, _BEFORE_SOLVING) if may_solve else budget,
            self._brief,
        )
        if self._method != "auto" or valuation.gap is not None:
            return valuation
        in_doubt = fourth and is_in_doubt(valuation)
        if in_doubt and may_solve:
            self._notes.append(
                say(
                    "solved_in_doubt",
                    "Playing the moves out left the answer in doubt, so the ending was solved.",
                )
            )
            return solved_instead(position, valuation, budget.part(_BEFORE_SOLVING, 1))
        if in_doubt or (not can_wait_for_the_solver(budget) and is_quick_to_solve(position)):
            self._notes.append(
                say(
                    "budget_changed_method",
                    "With this budget the moves were played out. Without a time limit, and from {samples:,} "
                    "samples on, the ending is solved.",
                    samples=FULL_SAMPLES,
                )
            )
        budget.report(1)
        return valuation

    def _entry(self, valued: Valued) -> MoveValue:
        entry = valued.entry(self._best)
        if valued.guarantee and (valued is self._close or valued is self._open):
            sure = as_guaranteed(valued, self._valuation.belief.worlds)
            return replace(entry, plan=plan_in_words(sure, self._position.trump))
        return entry

    def _best_moves(self) -> tuple[Move, ...]:
        """The moves that tie with the best. Among equal floors, those that the blind values do not rule out."""
        best = self._best
        level = [v for v in self.valued if best.utility - v.utility <= TIE]
        if self._valuation.floor_first:
            level = [
                v
                for v in level
                if best.blind_utility - v.blind_utility <= max(TIE, best.blind_error_against(v))
            ]
        return tuple(v.move for v in level)

    def _pair(self, about_closing: bool) -> tuple[Valued, Valued]:
        """The moves to explain: those that the user named, else the two sides of the question."""
        best, asked = self._best, self._valuation.asked
        if against := next((v for v in self.valued if v.move == self._against), None):
            return asked or best, against
        if asked and asked is not best:
            return best, asked
        if about_closing and self._close and self._open:
            return self._close, self._open
        others = [v for v in self.valued if v is not best]
        ideas = (
            v
            for v in others
            if (v.move.card, v.move.close) != (best.move.card, best.move.close)
            and not are_level(best.entry(best), v.entry(best), NEGLIGIBLE)
        )
        return best, next(ideas, others[0] if others else best)

    def analysis(self, about_closing: bool = False) -> Analysis:
        valuation, best, asked = self._valuation, self._best, self._valuation.asked
        judgement, comment = judge(asked, self.valued, best) if asked else (None, None)
        notes = method_notes(self._position, valuation, self._method, self._budget.out_of_time())
        one, other = (v.entry(best) for v in self._pair(about_closing))
        return Analysis(
            position=self._position,
            moves=tuple(map(self._entry, self.valued)),
            best=best.move,
            best_moves=self._best_moves(),
            notes=(*self._notes, *notes),
            asked=self._entry(asked) if asked else None,
            judgement=judgement,
            comment=comment,
            opp_cards={card: rounded(chance) for card, chance in valuation.belief.opp_cards().items()},
            read=reads_of(valuation.belief),
            explain=partial(
                explain, valuation.belief.worlds, best.entry(best), (one, other), self._budget.seed
            ),
        )

    def close_advice(self) -> CloseAdvice:
        analysis, verdict = self.analysis(about_closing=True), verdict_of(self.valued)
        notes = [*analysis.notes, *self._other_rule_notes(verdict)]
        if self._position.closed_by == "me":
            notes.append(
                say(
                    "judging_my_close",
                    "To judge a close that you made, give the position just before it, without closed_by, "
                    "and the move that you made, such as 'close AS'.",
                )
            )
        return CloseAdvice(
            **vars(replace(analysis, notes=tuple(notes))),
            verdict=verdict,
            close=analysis[self._close.move] if self._close else None,
            open=analysis[self._open.move] if self._open else None,
            deciding=self._deciding(),
        )

    def _deciding(self) -> DecidingCards | None:
        close = self._close
        if close is None or close.results is None or (self._brief and close.method == "rollout"):
            return None
        sure = close.guarantee and as_guaranteed(close, self._valuation.belief.worlds)
        premise: Premise = "right guesses"
        if close.blind and close.method != "guaranteed":  # its value is against another opponent
            premise = "open cards"
        elif sure and sure.open_card_utility - sure.utility <= TIE:
            premise = None
        return deciding_cards(self._valuation.belief.worlds, close, premise, self._budget.seed)

    def _other_rule_notes(self, verdict: str) -> list[Sentence]:
        """A note if the other failed-close rule gives another verdict.

        With open cards nobody makes a close that fails, so open moves keep their determinization values. Their
        other values can count on a later, risky close, and are worked out again before a change is claimed.
        """
        if self._close is None or self._open is None:
            return []
        (rule,) = set(FAILED_CLOSE_RULES) - {self._position.rules.failed_close}
        position = replace(self._position, rules=replace(self._position.rules, failed_close=rule))
        valued = [with_failed_close_rule(v, position) if v.move.close else v for v in self.valued]
        played_out = self._open.method == "rollout" or (self._method == "auto" and position.trick_number == 4)
        # Between blind values, a verdict that only loses its edge is not worth a note.
        same = {verdict, "either", "unclear"} if played_out else {verdict}
        if verdict_of(valued) not in same and self._open.method != "determinization":
            moves, quiet = [v.move for v in valued], replace(self._budget, progress=None)
            if self._method == "auto":
                valued = deciding_values(position, moves, quiet).valued
            else:
                valued = value_position(position, moves, None, self._method, quiet).valued
        other, close = verdict_of(valued), best_of([v for v in valued if v.move.close])
        if other in same or close is None:
            return []
        verdicts = {
            "close": trc("the verdict would be", "to close"),
            "open": trc("the verdict would be", "to keep the stock open"),
            "either": trc("the verdict would be", "a tie"),
            "unclear": trc("the verdict would be", "unclear"),
        }
        return [
            say(
                "other_failed_close_rule",
                "Under the other failed-close rule ({rule}) the verdict would be {verdict}: {move} is "
                "worth {worth} there.",
                rule=rule,
                verdict=verdicts[other],
                move=close.move,
                worth=close.entry(close).worth(),
            )
        ]
