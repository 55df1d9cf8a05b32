"""`advise`: advice from whatever a player remembers of a position, be it all or only some."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from kiebitz.cards import as_typed
from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import ImpossiblePosition, KiebitzError, blaming
from kiebitz.language import say, tr
from kiebitz.reading.fields import is_blank, parse_choice, parse_int
from kiebitz.schnapsen.advice.analyze import METHODS, analyze, moves_to_value, should_close
from kiebitz.schnapsen.advice.answers import Analysis
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rough.answers import RoughAdvice
from kiebitz.schnapsen.rough.completing import find_positions, notes_on_filling
from kiebitz.schnapsen.rough.remembered import TRICK_FIELDS, Remembered

DEFAULT_POSITIONS = 100
MAX_POSITIONS = 2000


def _complete_or_remembered(fields: Mapping[str, Any] | Position) -> Position | Remembered:
    """Fields that make no position may still make a rough one. If not, `rough` has the better reason."""
    if isinstance(fields, Position):
        return fields
    if all(is_blank(fields.get(name)) for name in TRICK_FIELDS):
        with suppress(KiebitzError):
            return Position.parse(**{name: fields[name] for name in fields if name not in TRICK_FIELDS})
    return Remembered.parse(fields)


@as_typed()
def advise(
    fields: Mapping[str, Any] | Position,
    *,
    close: bool = False,
    method: str = "auto",
    move: Move | str | None = None,
    against: Move | str | None = None,
    closing_only: bool = False,
    positions: int | None = None,
    details: bool = True,
    **budget: Unpack[BudgetOptions],
) -> Analysis | RoughAdvice:
    """`analyze`, or with `close` `should_close`, for a `Position`, its fields, or those of a rough position.

    A complete position gets the answer of those functions. A rough one gets a `RoughAdvice` from up to
    `positions` complete ones that fit, with `samples` worlds in each; `time` applies to the whole.
    """
    limits, close = Budget(**budget), close or closing_only
    given = _complete_or_remembered(fields)
    with blaming("move"):
        trump = given.trump if isinstance(given, Position) else given.facts["trump"]
        asked = None if is_blank(move) else Move.parse(move, trump=trump)
    with blaming("positions"):
        count = DEFAULT_POSITIONS if limits.time is None else MAX_POSITIONS
        count = count if is_blank(positions) else parse_int(positions, 2, MAX_POSITIONS)

    def answer(position: Position) -> Analysis:
        options: dict[str, Any] = {"method": method, "move": asked, "against": against, "details": details}
        if close:
            return should_close(position, closing_only=closing_only, **options, **budget)
        return analyze(position, **options, **budget)

    def can_be_asked(position: Position) -> None:
        """A move that was played was legal, which is one more fact about the position."""
        with blaming("move"):
            moves_to_value(position, asked and position.check_move(asked), closing_only)

    if isinstance(given, Position):
        return answer(given)
    pointer = []
    if close and given.facts.get("closed_by") == "me":
        pointer.append(
            say(
                "asking_about_my_close",
                "To ask whether a close was right, leave out closed_by and give the move, such as 'close AS'.",
            )
        )
    try:
        found = find_positions(given, count, limits.seed, close, can_be_asked)
    except ImpossiblePosition as error:
        raise error.reworded(". ".join([error.reason, *pointer])) from None
    if isinstance(found, Position):
        return answer(replace(found, notes=given.notes + found.notes))
    if not is_blank(against):
        raise ImpossiblePosition(tr("two moves can be compared only in a complete position"), "against")
    with blaming("method"):
        method = parse_choice(method, METHODS)
    from kiebitz.schnapsen.rough.averaging import Survey, affordable

    if is_blank(positions) and limits.time is None:
        found = affordable(found)
    survey = Survey(found, closing_only, asked, method, limits)
    return survey.advice(given, [*given.notes, *pointer, *notes_on_filling(given, found)], close)
