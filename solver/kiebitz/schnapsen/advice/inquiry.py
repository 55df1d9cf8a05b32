"""One question about one position: its moves are valued once, and the answer is put together from them."""

from collections.abc import Sequence
from dataclasses import replace

from kiebitz.compute.work import Budget
from kiebitz.schnapsen.advice.answers import TIE, Analysis, CloseAdvice, DecidingCards, MoveValue
from kiebitz.schnapsen.advice.deciding_cards import deciding_cards
from kiebitz.schnapsen.advice.plan import plan_in_words
from kiebitz.schnapsen.advice.remarks import judge, method_notes
from kiebitz.schnapsen.advice.valuation import (
    Valued,
    best_of,
    ranked,
    value_moves,
    value_with_asked,
    verdict_of,
    with_failed_close_rule,
)
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import FAILED_CLOSE_RULES
from kiebitz.schnapsen.values.match_equity import stakes_of

_VERDICTS = {"close": "to close", "open": "to keep the stock open", "either": "a tie", "unclear": "unclear"}


class Inquiry:
    def __init__(
        self, position: Position, moves: Sequence[Move], asked: Move | None, method: str, budget: Budget
    ) -> None:
        self._position, self._method, self._budget = position.view(), method, budget
        self._notes = list(position.notes)
        if position.opp_hand is not None and position.face_down:
            self._notes.append(
                "opp_hand and stock were treated as unseen; solve answers with all cards face up."
            )
        self._worlds, self._stakes = Worlds(self._position), stakes_of(position)
        valued, self._asked = value_with_asked(self._worlds, moves, asked, self._stakes, method, budget)
        self._valued = ranked(valued)
        self._open = best_of([v for v in self._valued if not v.move.close])
        self._best = best_of(self._valued) or self._valued[0]
        self._close = next((v for v in (self._best, *self._valued) if v.move.close), None)

    def _entry(self, valued: Valued) -> MoveValue:
        entry = valued.entry(self._best)
        if valued is self._close or valued is self._open:
            return replace(entry, plan=plan_in_words(valued, self._position.trump))
        return entry

    def analysis(self) -> Analysis:
        best = self._best
        ties = [v.move for v in self._valued if v is not best and best.merit - v.merit <= TIE]
        judgement, comment = judge(self._asked, self._valued, best) if self._asked else (None, None)
        return Analysis(
            position=self._position,
            moves=tuple(map(self._entry, self._valued)),
            best=best.move,
            best_moves=(best.move, *ties),
            notes=(*self._notes, *method_notes(self._position, self._valued, best, self._method)),
            asked=self._entry(self._asked) if self._asked else None,
            judgement=judgement,
            comment=comment,
        )

    def close_advice(self) -> CloseAdvice:
        analysis, verdict = self.analysis(), verdict_of(self._valued)
        notes = [*analysis.notes, *self._other_rule_notes(verdict)]
        if self._position.closed_by == "me":
            notes.append(
                "To judge a close that you made, give the position just before it, without closed_by, "
                "and your move, as in --move 'close AS'."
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
        if close is None or close.results is None:
            return None
        if close.method == "rollout":
            subject = "Played out blind, closing"
        elif close.guarantee and close.hope - close.merit <= TIE:
            subject = "Closing"
        else:
            subject = "If you always guess right, closing"
        extras = " and its marriage" * close.move.marry + " after the exchange" * close.move.exchange
        return deciding_cards(self._worlds, close.results, f"{subject} with {close.move.card}{extras}")

    def _other_rule_notes(self, verdict: str) -> list[str]:
        """A note if the other failed-close rule gives another verdict.

        With open cards nobody makes a close that fails, so open moves keep their determinization values. Their
        guaranteed values can count on a later, risky close, and are worked out again before a change is claimed.
        """
        if self._close is None or self._open is None:
            return []
        (rule,) = set(FAILED_CLOSE_RULES) - {self._position.rules.failed_close}
        position = replace(self._position, rules=replace(self._position.rules, failed_close=rule))
        valued = [with_failed_close_rule(v, position) if v.move.close else v for v in self._valued]
        if verdict_of(valued) != verdict and self._open.guarantee:
            quiet = replace(self._budget, progress=None)
            valued = value_moves(
                Worlds(position), [v.move for v in valued], self._stakes, self._method, quiet
            )
        other, close = verdict_of(valued), best_of([v for v in valued if v.move.close])
        if other == verdict or close is None:
            return []
        shown = replace(close, method="guaranteed") if close.guarantee else close
        return [
            f"Under the other failed-close rule ({rule}) the verdict would be {_VERDICTS[other]}: "
            f"{close.move} is worth {shown.entry(close).worth()} there."
        ]
