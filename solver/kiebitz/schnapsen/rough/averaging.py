"""Valuing the moves in each of the positions that fit, and putting one answer together from them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from kiebitz.compute.work import Budget, ordered_map, subseed
from kiebitz.estimate import chance_of, mean_of, percent
from kiebitz.language import Sentence, joined, say, tr, tr_later
from kiebitz.results import listed, rounded
from kiebitz.schnapsen.advice.analyze import moves_to_value
from kiebitz.schnapsen.advice.answers import NEGLIGIBLE, TIE, MoveValue, with_interval
from kiebitz.schnapsen.advice.figures import verdict_of
from kiebitz.schnapsen.advice.remarks import cost_in_words, judge, margin, on_determinization
from kiebitz.schnapsen.advice.valuation import value_position
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rough.answers import VERDICT_WORDS, Judged, RoughAdvice, RoughMove, Share
from kiebitz.schnapsen.rough.deciding_fact import find_flip
from kiebitz.schnapsen.rough.fitting import Fits
from kiebitz.schnapsen.rough.remembered import Remembered

_WORLDS = 512  # for each position
_NEARLY_ALWAYS, _RARELY = 0.75, 0.1
_UNLUCKY = 1 / 3  # what happens more often is no bad luck
# The work of valuing one move with so many cards face down in an open stock, in a hard position.
_WORK = {9: 50, 7: 16, 5: 6, 3: 10}
_DEFAULT_WORK = 5000
_JUDGEMENTS = {
    "right": tr_later("it was right in {share}"),
    "wrong close": tr_later("closing was wrong whatever the lead in {share}"),
    "wrong lead": tr_later("the lead was wrong rather than the close in {share}"),
    "gamble": tr_later("it was a gamble in {share}"),
    "missed close": tr_later("you should have closed in {share}"),
    "wrong card": tr_later("another card was better in {share}"),
}


class _Finding(NamedTuple):
    """The analysis of one position. `good` holds the moves that cannot be told from the best, the best first."""

    position: Position
    entries: dict[Move, MoveValue]
    good: list[Move]
    verdict: str
    judgement: str | None
    risk: float  # the chance that the move asked about loses the deal
    floor_first: bool


def _examine(
    position: Position, closing_only: bool, asked: Move | None, method: str, budget: Budget
) -> _Finding:
    moves = moves_to_value(position, asked, closing_only)
    valuation = value_position(position, moves, asked, method, budget)
    valued, played, best = valuation.valued, valuation.asked, valuation.best
    return _Finding(
        position,
        {v.move: v.entry(best) for v in (*valued, played) if v},
        [
            best.move,
            *(v.move for v in valued if v is not best and best.utility - v.utility <= margin(best, v)),
        ],
        verdict_of(valued),
        judge(played, valued, best)[0] if played else None,
        played.risk if played else 0.0,
        valuation.floor_first and position.face_down > 0,
    )


def affordable(fits: Fits) -> Fits:
    """The first positions, as many as the default budget pays for: early ones with many moves cost most."""
    seen, work = set(), 0
    for number, position in enumerate(fits.positions):
        if position not in seen and position.stock_is_open:
            work += len(position.legal_moves()) * _WORK.get(position.face_down, 1)
        if work > _DEFAULT_WORK:
            return Fits(fits.positions[:number], fits.weights[:number], exhaustive=False)
        seen.add(position)
    return fits


class Survey:
    """With a time limit it examines positions until the time is up, and at least two."""

    def __init__(
        self, fits: Fits, closing_only: bool, asked: Move | None, method: str, budget: Budget
    ) -> None:
        def examine(job: tuple[int, Position]) -> _Finding:
            own = replace(budget, samples=budget.samples or _WORLDS, progress=None)
            return _examine(
                job[1], closing_only, asked, method, replace(own, seed=subseed(budget.seed, job[0]))
            )

        distinct = list(dict.fromkeys(fits.positions))
        found: dict[Position, _Finding] = {}
        budget.report(0)
        for finding in ordered_map(examine, list(enumerate(distinct)), budget.threads):
            if len(found) >= 2 and budget.out_of_time():
                break
            found[finding.position] = finding
            budget.report(len(found) / len(distinct))
        done = next((n for n, position in enumerate(fits.positions) if position not in found), None)
        self._findings = [found[position] for position in fits.positions[:done]]
        self._weights = np.array(fits.weights[:done]) / sum(fits.weights[:done])
        self._exhaustive = fits.exhaustive and done is None
        self._asked = asked

    def _share(self, holds: Callable[[_Finding], bool]) -> Share:
        share = min(1.0, float(self._weights @ [holds(finding) for finding in self._findings]))
        size = 1 / float(self._weights @ self._weights)
        return Share(rounded(share), 0.0 if self._exhaustive else rounded(chance_of(share * size, size).ci95))

    def _entry(self, move: Move) -> RoughMove:
        legal = np.array([move in finding.entries for finding in self._findings])
        findings = [finding for finding in self._findings if move in finding.entries]
        entries, weights = (
            [f.entries[move] for f in findings],
            self._weights[legal] / self._weights[legal].sum(),
        )

        def column(name: str) -> list[Any]:
            return [getattr(entry, name) for entry in entries]

        def mean(name: str) -> Any:
            return None if None in column(name) else rounded(weights @ column(name))

        def interval(values: Sequence[Any], errors: Sequence[Any], widest: float) -> Any:
            """From the sampling within each position, and from the drawing of positions."""
            if None in errors:
                return None
            within: dict[Position, float] = {}
            for finding, part in zip(findings, weights * errors, strict=True):
                within[finding.position] = within.get(finding.position, 0.0) + part
            between = 0.0 if self._exhaustive else mean_of(values, widest / 6).ci95
            return rounded(min(widest, math.hypot(between, *within.values())))

        methods = set(column("method"))
        chances = {result: [entry.outcomes[result] for entry in entries] for result in entries[0].outcomes}
        best = self._share(lambda finding: move in finding.good)
        return RoughMove(
            move=move,
            method=methods.pop() if len(methods) == 1 else "auto",
            ci95=interval(column("value"), column("ci95"), 6),
            worlds=sum({f.position: f.entries[move].worlds for f in findings}.values()),
            exhaustive=self._exhaustive and all(entry.exhaustive for entry in entries),
            outcomes={result: float(weights @ each) for result, each in chances.items()},
            outcomes_ci95=max(
                interval(each, column("outcomes_ci95"), 1) for each in (*chances.values(), column("win"))
            ),
            guaranteed_ci95=None
            if mean("guaranteed") is None
            else interval(column("guaranteed"), [0.0] * len(entries), 6),
            match_win_ci95=interval(column("match_win"), column("match_win_ci95"), 1),
            loss_ci95=interval(column("loss"), column("loss_ci95"), 6),
            legal=rounded(self._weights[legal].sum()),
            best_share=best.share,
            best_share_ci95=best.ci95,
            **{name: mean(name) for name in ("value", "loss", "determinization", "guaranteed", "match_win")},
            **{name: mean(name) for name in ("guaranteed_upper", "blind", "blind_match_win", "frequency")},
            **{name: mean(name) for name in ("model_error", "loss_model_error", "match_win_model_error")},
            blind_ci95=interval(column("blind"), column("blind_ci95"), 6),
            determinization_ci95=interval(column("determinization"), column("determinization_ci95"), 6),
        )

    def moves(self) -> list[RoughMove]:
        """Every move that was valued, the best first."""
        valued = {move for f in self._findings for move in f.position.legal_moves() if move in f.entries}
        return sorted(
            map(self._entry, sorted(valued)),
            key=lambda e: (-e.legal, e.loss, -e.value, e.move.close, not e.move.marry, not e.move.exchange),
        )

    def advice(self, remembered: Remembered, notes: Sequence[Sentence], close: bool) -> RoughAdvice:
        findings, moves = self._findings, self.moves()
        ties = [e.move for e in moves if e.legal == moves[0].legal and e.loss - moves[0].loss <= TIE]
        closing, staying = (next((e for e in moves if e.move.close == kind), None) for kind in (True, False))
        answers: list[Sequence[str]] = [f.good if len(f.good) < len(f.entries) else () for f in findings]
        if by_verdict := close and closing and staying:
            answers = [() if f.verdict in ("either", "unclear") else (f.verdict,) for f in findings]
        positions = [finding.position for finding in findings]
        advice = RoughAdvice(
            position=remembered,
            positions=len(findings),
            exhaustive=self._exhaustive,
            moves=tuple(moves),
            best_moves=tuple(ties),
            flip=find_flip(positions, self._weights.tolist(), answers, self._exhaustive, _in_words),
            notes=(*notes, *self._on_the_methods(moves)),
            examples={f.verdict if by_verdict else f.good[0]: f.position for f in reversed(findings)},
        )
        if close:
            verdicts = {name: self._share_of("verdict", name) for name in VERDICT_WORDS}
            verdict = _overall(verdicts, moves[0], closing, staying)
            never_flips = (
                by_verdict and verdict != "unclear" and not min(verdicts["close"], verdicts["open"]).share
            )
            flip = None if never_flips else advice.flip
            advice = replace(
                advice, verdict=verdict, verdicts=verdicts, close=closing, open=staying, flip=flip
            )
        if self._asked is None:
            return advice
        asked, judgement, shares, comment = self.judged()
        return replace(advice, asked=asked, judgement=judgement, judgements=shares, comment=comment)

    def _on_the_methods(self, moves: Sequence[RoughMove]) -> Iterator[Sentence]:
        """What the values mean, and how far to trust them beyond their intervals."""
        methods = {entry.method for finding in self._findings for entry in finding.entries.values()}
        if any(finding.floor_first for finding in self._findings):
            yield (
                say(
                    "rough_floor_in_front",
                    "Where the stock is closed or one card is face down, the values are the exact floor: "
                    "what you get even if the opponent sees your cards.",
                )
            )
        if "rollout" in methods:
            error = next((entry.model_error for entry in moves if entry.model_error), 0.0)
            yield say(
                "rough_played_out",
                "Values that are played out blind can be off by {error:.2f} game points against other "
                "strong play, and sampling makes the losses a little too large.",
                error=error,
            )
        if "determinization" in methods:
            yield on_determinization()

    def _share_of(self, kind: str, name: str) -> Share:
        return self._share(lambda finding: getattr(finding, kind) == name)

    def judged(self) -> Judged:
        """The judgement of the move that was asked about."""
        assert self._asked is not None
        asked = self._entry(self._asked)
        seen = [name for name in _JUDGEMENTS if any(f.judgement == name for f in self._findings)]
        shares = {name: self._share_of("judgement", name) for name in seen}
        shares = dict(sorted(shares.items(), key=lambda item: -item[1].share))
        cases = listed([tr(_JUDGEMENTS[name], share=share.text()) for name, share in shares.items()])
        cost = cost_in_words(
            with_interval(asked.loss, asked.loss_ci95, ".2f", " "), asked.match_win is not None
        )
        comment: str = say(
            "rough_loss",
            "{move} loses {cost} on average: {cases} of the positions.",
            move=asked.move,
            cost=cost,
            cases=cases,
        )
        right = self._weights * [finding.judgement == "right" for finding in self._findings]
        if right.any() and 0.005 < (risk := right @ [f.risk for f in self._findings] / right.sum()) < 0.995:
            if risk < _UNLUCKY:
                luck = say(
                    "rough_right_bad_luck",
                    "Where it was right, only bad luck loses the deal: about {risk} of the time.",
                    risk=percent(risk),
                )
            else:
                luck = say(
                    "rough_right_but_risky",
                    "Where it was right, the deal is still lost about {risk} of the time.",
                    risk=percent(risk),
                )
            comment = joined((comment, luck))
        return Judged(asked, next(iter(shares)), shares, comment)


def _in_words(answer: str) -> str:
    """A verdict or a move, as advice."""
    return tr(VERDICT_WORDS[answer]) if answer in VERDICT_WORDS else tr("play {move}", move=answer)


def _overall(
    verdicts: dict[str, Share], best: RoughMove, closing: RoughMove | None, staying: RoughMove | None
) -> str:
    """A verdict is given for all if it holds nearly always, ties included, and its opposite rarely.

    If it is itself as rare as that, the ties are the answer. Nor may it contradict the move that is best on average.
    """
    ties = verdicts["either"].share
    rarer, commoner = sorted(("close", "open"), key=lambda name: verdicts[name].share)
    if verdicts[rarer].share > _RARELY or verdicts[commoner].share + ties < _NEARLY_ALWAYS:
        return "unclear"
    if verdicts[commoner].share <= _RARELY:
        return "either"
    if closing and staying and best.move.close != (commoner == "close"):
        return "either" if abs(closing.loss - staying.loss) <= NEGLIGIBLE else "unclear"
    return commoner
