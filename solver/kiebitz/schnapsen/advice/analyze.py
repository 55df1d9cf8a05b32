"""Advice with hidden cards: `analyze` and `should_close`, for one position or many."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, Unpack

from kiebitz.compute.work import Budget, BudgetOptions, map_all
from kiebitz.errors import IllegalMove, blaming
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, parse_choice
from kiebitz.results import Result
from kiebitz.schnapsen.advice.answers import Analysis, CloseAdvice
from kiebitz.schnapsen.advice.solve import Solution, require_turn, solve
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position

METHODS = ("auto", "determinization", "guaranteed", "rollout", "equilibrium")
Answer = TypeVar("Answer", bound=Result)


def _checked(position: Position, method: str, move: Move | str | None) -> tuple[str, Move | None]:
    require_turn(position)
    with blaming("method"):
        method = parse_choice(method, METHODS)
    with blaming("move"):
        return method, None if move is None else position.check_move(move)


def moves_to_value(position: Position, move: Move | None, closing_only: bool) -> list[Move]:
    moves = [legal for legal in position.legal_moves() if legal.close or not closing_only]
    if not moves:
        raise IllegalMove(
            tr("there are no closing moves to value: {reason}", reason=position.why_no_close()),
            "closing_only",
        )
    if closing_only and move and not move.close:
        raise IllegalMove(tr("'{move}' is not a closing move, and only those are valued", move=move), "move")
    return moves


def _among(moves: list[Move], position: Position, against: Move | str | None) -> Move | None:
    """The move to compare with. A card that can be led with its marriage is listed, and so meant, that way."""
    if is_blank(against):
        return None
    with blaming("against"):
        move = position.check_move(against)
        for listed in (move, Move.of(move.card, exchange=move.exchange, close=move.close, marry=True)):
            if listed in moves:
                return listed
        raise IllegalMove(tr("'{move}' is not a closing move, and only those are valued", move=move))


def analyze(
    position: Position,
    *,
    method: str = "auto",
    move: Move | str | None = None,
    against: Move | str | None = None,
    details: bool = True,
    **budget: Unpack[BudgetOptions],
) -> Analysis:
    """Value every move from what the player can see; `opp_hand` and `stock` are turned face down first.

    `method` is one of `METHODS`. `move` asks for a judgement of that move. The explanation compares that move, or
    else the best, with the one `against`. Without `details` the answer comes sooner: the leading moves have
    the same values, but the figures by other methods may be missing.
    """
    method, move = _checked(position, method, move)
    limits, moves = Budget(**budget), position.legal_moves()
    against = _among(moves, position, against)
    from kiebitz.schnapsen.advice.inquiry import Inquiry

    return Inquiry(position, moves, move, method, limits, against, not details).analysis()


def should_close(
    position: Position,
    *,
    method: str = "auto",
    move: Move | str | None = None,
    against: Move | str | None = None,
    closing_only: bool = False,
    details: bool = True,
    **budget: Unpack[BudgetOptions],
) -> CloseAdvice:
    """Like `analyze`, with a verdict on closing and the reasons. `closing_only` skips the open moves."""
    method, move = _checked(position, method, move)
    limits = Budget(**budget)
    moves = moves_to_value(position, move, closing_only)
    against = _among(moves, position, against)
    from kiebitz.schnapsen.advice.inquiry import Inquiry

    return Inquiry(position, moves, move, method, limits, against, not details).close_advice()


def _for_each(
    ask: Callable[..., Answer], positions: Iterable[Position], options: dict[str, Any]
) -> list[Answer]:
    """`progress` belongs to the whole batch; the other options go to each question."""
    whole = Budget(threads=options.get("threads"), progress=options.pop("progress", None))
    return map_all(lambda position: ask(position, **options), list(positions), whole)


def solve_many(positions: Iterable[Position], *, threads: int | None = None) -> list[Solution]:
    """`solve` for each position, in order, on all cores."""
    return map_all(solve, list(positions), Budget(threads=threads))


def analyze_many(
    positions: Iterable[Position], *, method: str = "auto", **budget: Unpack[BudgetOptions]
) -> list[Analysis]:
    """`analyze` for each position, in order, on all cores. `samples` and `time` apply to each."""
    return _for_each(analyze, positions, {"method": method, **budget})


def should_close_many(
    positions: Iterable[Position],
    *,
    method: str = "auto",
    closing_only: bool = False,
    **budget: Unpack[BudgetOptions],
) -> list[CloseAdvice]:
    """`should_close` for each position, in order, on all cores. `samples` and `time` apply to each."""
    return _for_each(should_close, positions, {"method": method, "closing_only": closing_only, **budget})
