"""Judging a move that was made with cards which the record has forgotten."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.language import Sentence, say
from kiebitz.records.decision import Decision
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.answers import TIE, MoveValue, with_interval
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.records.judging import SCALE, decision_from

if TYPE_CHECKING:
    from kiebitz.schnapsen.rough.answers import RoughMove

MOST_POSITIONS = 32


def judge_roughly(
    positions: Sequence[Position], exhaustive: bool, move: Move, method: str, **budget: Unpack[BudgetOptions]
) -> Decision[Position]:
    """One move, on average over equally likely positions: all that fit if `exhaustive`, else a random sample.

    It is compared only with the moves that are legal in every one, since its player may not have had the others.
    """
    from kiebitz.schnapsen.rough.averaging import Survey, affordable
    from kiebitz.schnapsen.rough.fitting import Fits

    counts = Counter(positions)
    if exhaustive and len(counts) <= MOST_POSITIONS:
        fits = Fits(list(counts), list(map(float, counts.values())), exhaustive=True)
    else:
        drawn = list(positions[:MOST_POSITIONS])
        fits = Fits(drawn, [1.0] * len(drawn), exhaustive=False)
    survey = Survey(affordable(fits), False, move, method, Budget(**budget))
    valued, asked = {entry.move: entry for entry in survey.moves()}, survey.judged().asked
    sure = (_throughout(other, valued) for other in valued if other != move and _is_sure(other, counts))
    others = [entry for entry in sure if entry]
    best = min(others, key=lambda entry: entry.loss, default=asked)
    best = asked if asked.loss - best.loss <= TIE else best
    entries = {entry.move: _against(best, entry) for entry in (best, asked, *others)}
    judgement, comment = _judged(entries[move], best.move)
    decision = decision_from(
        positions[0], entries[move], entries[best.move], [*entries.values()], judgement, comment
    )
    return replace(decision, rough=True, forced=all(len(position.legal_moves()) == 1 for position in counts))


def _is_sure(move: Move, positions: Iterable[Position]) -> bool:
    return all({move, _married(move)} & set(position.legal_moves()) for position in positions)


def _married(move: Move) -> Move:
    return Move.of(move.card, exchange=move.exchange, close=move.close, marry=True)


def _throughout(move: Move, valued: Mapping[Move, "RoughMove"]) -> "RoughMove | None":
    """A move's figures over all positions. Where the forgotten card is its partner, it is led as a marriage."""
    plain, married = valued[move], valued.get(_married(move))
    if plain.legal == 1:
        return plain
    if married is None or married is plain or not math.isclose(plain.legal + married.legal, 1, abs_tol=1e-5):
        return None
    means = {
        name: rounded(plain.legal * getattr(plain, name) + married.legal * getattr(married, name))
        for name in ("value", "ci95", "loss", "loss_ci95")
    }
    return replace(plain, **means)  # type: ignore[arg-type]


def _against(best: MoveValue, entry: MoveValue) -> MoveValue:
    """Both losses are against the best move of each position, so their difference is that of the two moves."""
    ci95 = 0.0 if entry is best else math.hypot(entry.loss_ci95, best.loss_ci95)
    return replace(entry, loss=rounded(max(0.0, entry.loss - best.loss)), loss_ci95=rounded(ci95))


def _judged(played: MoveValue, best: Move) -> tuple[str, Sentence]:
    from kiebitz.schnapsen.advice.remarks import (
        cost_in_words,
    )  # it loads numba, which help screens do without

    move = played.move
    if move == best:
        return "right", say(
            "forgotten_right",
            "On average over the cards that fit, no move that you surely had was better than {move}.",
            move=move,
        )
    figure = with_interval(played.loss, played.loss_ci95, ".2f", " ")
    cost = cost_in_words(figure, played.match_win is not None)
    if played.loss <= played.loss_ci95 + played.loss_model_error or played.loss < SCALE.mistake:
        return "right", say(
            "forgotten_level",
            "On average over the cards that fit, {move} loses {cost} against {best}, the best move that you surely "
            "had. That is too little or too unsure to call a mistake.",
            move=move,
            cost=cost,
            best=best,
        )
    if move.close:
        judgement = "wrong lead" if best.close else "wrong close"
    else:
        judgement = "missed close" if best.close else "wrong card"
    return judgement, say(
        "forgotten_loss",
        "On average over the cards that fit, {move} loses {cost} against {best}, the best move that you surely had.",
        move=move,
        cost=cost,
        best=best,
    )
