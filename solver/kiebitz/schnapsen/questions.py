"""The questions about one position."""

from collections.abc import Callable
from typing import Any

from kiebitz.errors import blaming
from kiebitz.questions import TIME, Question
from kiebitz.reading.fields import EFFORT, Field, parse_bool
from kiebitz.schnapsen.advice.analyze import METHODS
from kiebitz.schnapsen.advice.answers import Analysis, CloseAdvice
from kiebitz.schnapsen.advice.equilibrium import solve_equilibrium
from kiebitz.schnapsen.advice.equilibrium.answer import Equilibrium
from kiebitz.schnapsen.advice.range_view import SOURCES, view_ranges
from kiebitz.schnapsen.advice.range_view.answer import RangeView
from kiebitz.schnapsen.advice.solve import Solution, solve
from kiebitz.schnapsen.advice.what_if import VARIED, what_if
from kiebitz.schnapsen.advice.what_if.answer import WhatIf
from kiebitz.schnapsen.asking import DEFAULT_POSITIONS, MAX_POSITIONS, advise
from kiebitz.schnapsen.equilibrium.limits import DEFAULT_GAP
from kiebitz.schnapsen.fields import FIELD_NAMED, OPEN_FIELDS, POSITION_FIELDS, ROUGH_FIELDS
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rough.answers import RoughAdvice

METHOD = Field.choice(
    "method",
    METHODS,
    "How hidden cards are handled. The default is the best available, which may change.",
    group=EFFORT,
)
_ADVICE = (
    *POSITION_FIELDS,
    *ROUGH_FIELDS,
    Field("move", "MOVE", 'Judge this move too, such as "close AS" or "marry KH".'),
    Field(
        "against",
        "MOVE",
        "Say why the best move, or the one to judge, differs from this one.",
        fits=Move.parse,
    ),
)
_ADVICE_OPTIONS = (
    METHOD,
    Field.number(
        "positions",
        2,
        MAX_POSITIONS,
        f"Complete positions to try for a rough one, at most. [default: {DEFAULT_POSITIONS}, fewer early on]",
        group=EFFORT,
    ),
)
_ADVICE_COLUMNS = (
    *("best", "value", "ci95", "best_moves", "move", "loss", "judgement"),
    *("rough", "flip_text", "moves", "notes", "read"),
)
_LATER_COLUMNS = ("note_codes",)
_FIGURES = ("move", "value", "ci95", "method", "win", "determinization", "guaranteed", "match_win")
# The notes that may change what to do: another move, a fact that was assumed, or work that was cut short.
WEIGHTY_NOTES = (
    *("asking_about_my_close", "judging_my_close", "better_blind", "other_failed_close_rule"),
    *("count_at_close_assumed", "current_count_used", "exchanged_card_assumed", "led_card_moved"),
    *("open_cards_ignored", "filled_in_at_trick", "filled_in_at_tricks"),
    *("determinization_peeks", "budget_changed_method"),
    *(
        f"{work}_out_of_{limit}"
        for work in ("floor", "ending", "equilibrium")
        for limit in ("time", "rounds")
    ),
)
_HANDS = dict[str, float] | str


def _about_a_position(function: Callable[..., Any], may_be_rough: bool = False) -> Callable[..., Any]:
    """The function with the position's fields among its keyword arguments, or with a `position` in their place."""

    def ask(position: Position | None = None, **given: Any) -> Any:
        facts = {name: given.pop(name) for name in (*FIELD_NAMED, "notation") if name in given}
        return function(position or (facts if may_be_rough else Position.parse(**facts)), **given)

    return ask


def _close(position: Any, closing_only: object = False, **options: Any) -> Analysis | RoughAdvice:
    with blaming("closing_only"):
        only = parse_bool(closing_only)
    return advise(position, close=True, closing_only=only, **options)


CLOSE = Question(
    "close",
    "Whether to close",
    _about_a_position(_close, may_be_rough=True),
    CloseAdvice | RoughAdvice,
    _ADVICE,
    needs=("hand", "trump"),
    options=(Field("closing_only", "", "Value just the closing moves.", kind=bool), *_ADVICE_OPTIONS),
    columns=(
        "verdict",
        *(f"{kind}_{name}" for kind in ("close", "open") for name in _FIGURES),
        *_ADVICE_COLUMNS,
    ),
    later_columns=(*_LATER_COLUMNS, "model_error", "close_model_error", "open_model_error"),
)
ANALYZE = Question(
    "analyze",
    "The value of every move",
    _about_a_position(advise, may_be_rough=True),
    Analysis | RoughAdvice,
    _ADVICE,
    needs=("hand", "trump"),
    options=_ADVICE_OPTIONS,
    columns=_ADVICE_COLUMNS,
    later_columns=(*_LATER_COLUMNS, "model_error"),
)
SOLVE = Question(
    "solve",
    "Every move's value with all cards face up",
    _about_a_position(solve),
    Solution,
    tuple(field.but(group="") if field in OPEN_FIELDS else field for field in POSITION_FIELDS),
    needs=("hand", "trump"),
    budget=(),
    columns=("value", "best", "best_moves", "line", "ending", "moves", "notes"),
    later_columns=_LATER_COLUMNS,
)
EQUILIBRIUM = Question(
    "equilibrium",
    "An ending, solved blind",
    _about_a_position(solve_equilibrium),
    Equilibrium,
    (
        *POSITION_FIELDS,
        Field(
            "range",
            "HANDS",
            'The hands that the opponent thinks you may hold: "AS TH QC AD KD: 2, ...", or JSON.',
            kind=_HANDS,
        ),
        Field(
            "opp_range",
            "HANDS",
            "The opponent's. [default for both: from the history, else all alike]",
            kind=_HANDS,
        ),
        Field("opp_habit", "HABIT", 'Bind the opponent: "never close", or "keep TH" as long as he may.'),
        Field(
            "gap",
            "G",
            f"Stop when the bounds are this close, in game points. [default: {DEFAULT_GAP}]",
            kind=float,
            group=EFFORT,
        ),
    ),
    needs=("hand", "trump"),
    columns=(
        *("value", "lower", "upper", "best", "mixed", "hand_value", "headline", "match_win"),
        *("habit_gain", "habit_hand_gain", "moves", "notes"),
    ),
    later_columns=_LATER_COLUMNS,
)
RANGES = Question(
    "ranges",
    "What each hand holds and does",
    _about_a_position(view_ranges),
    RangeView,
    POSITION_FIELDS,
    needs=("hand", "trump"),
    options=(Field.choice("method", SOURCES),),
    budget=(TIME,),
)
WHAT_IF = Question(
    "what-if",
    "The verdict on closing, with one fact changed",
    _about_a_position(what_if),
    WhatIf,
    POSITION_FIELDS,
    needs=("hand", "trump"),
    options=(Field.choice("vary", VARIED, "The fact to change. [default: points]"),),
    columns=("vary", "change", "verdict", "best", "margin", "ci95", "model_error", "samples", "headline"),
    lines="cases",
)
QUESTIONS = (CLOSE, ANALYZE, SOLVE, EQUILIBRIUM, RANGES, WHAT_IF)
