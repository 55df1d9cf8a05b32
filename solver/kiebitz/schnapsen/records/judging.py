"""Judging one move, and saying what kind of choice it was."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from kiebitz.compute.work import BudgetOptions
from kiebitz.records.decision import MOST_OPTIONS, Decision, Option, Scale
from kiebitz.results import Json
from kiebitz.schnapsen.advice.analyze import analyze
from kiebitz.schnapsen.advice.answers import BLUNDER, MISTAKE, Analysis, MoveValue
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import beats, couple
from kiebitz.schnapsen.game.position import Position

SCALE = Scale("game points", mistake=MISTAKE, blunder=BLUNDER)


def read_position(fields: Mapping[str, Any]) -> Position:
    """A decision's position, from its JSON."""
    return Position.parse(**fields)


def judge(
    position: Position, move: Move | str, *, method: str = "auto", **budget: Unpack[BudgetOptions]
) -> Decision[Position]:
    """One move, as `analyze` judges it."""
    return decision_of(analyze(position, method=method, move=move, **budget))


def decision_of(analysis: Analysis) -> Decision[Position]:
    """The same, from an analysis that was asked with a `move`."""
    played = analysis.asked
    assert played is not None
    best = played if played.move in analysis.best_moves else analysis[analysis.best]
    decision = decision_from(
        analysis.position, played, best, analysis.moves, analysis.judgement, analysis.comment
    )
    return decision if best is played else replace(decision, explanation=analysis.explanation)


def decision_from(
    position: Position,
    played: MoveValue,
    best: MoveValue,
    entries: Sequence[MoveValue],
    judgement: str | None,
    comment: str | None,
) -> Decision[Position]:
    options = [Option(entry.move, entry.value, entry.loss, entry.loss_ci95) for entry in entries]
    return Decision(
        deal=1,
        trick=position.trick_number,
        seat="me",
        phase="reply" if position.led else "lead",
        played=played.move,
        best=best.move,
        loss=played.loss,
        ci95=played.loss_ci95,
        value=best.value,
        value_ci95=best.ci95,
        played_value=played.value,
        played_value_ci95=played.ci95,
        **SCALE.marks(
            played.loss, played.loss_ci95 + played.loss_model_error, excused=judgement in ("right", "gamble")
        ),
        forced=len(entries) == 1,
        judgement=judgement,
        comment=comment,
        facts=_facts(position, played.move, best.move),
        options=tuple(sorted(options, key=lambda option: option.loss)[:MOST_OPTIONS]),
        plan=best.plan,
        position=position,
    )


def _facts(position: Position, played: Move, best: Move) -> Json:
    stage = "open" if position.stock_is_open else "closed" if position.closed_by else "exhausted"
    could = sorted({tag for move in position.legal_moves() for tag in _tags(position, move)})
    return {"stage": stage, "could": could, "played": _tags(position, played), "best": _tags(position, best)}


def _tags(position: Position, move: Move) -> list[str]:
    """What a move does. To `trump` is to lead a trump, or to play one on a card of another suit."""
    card, led, trump = move.card, position.led, position.trump
    pair = couple(card[1])
    holds_pair = card in pair and set(pair) <= set(position.hand_after(move.exchange))
    does: dict[str, Any] = {
        "break_marriage": holds_pair and not move.marry,
        "close": move.close,
        "exchange": move.exchange,
        "marry": move.marry,
        "take": led and beats(card, led, trump),
        "trump": card[1] == trump and not (led and led[1] == trump),
    }
    return [tag for tag, holds in does.items() if holds]
