"""`kiebitz schnapsen`: the questions about one position."""

from typing import Any

import click

from kiebitz import schnapsen as game
from kiebitz.errors import blaming
from kiebitz.results import Json
from kiebitz.schnapsen.analysis import METHODS
from kiebitz.work import BudgetOptions
from kiebitz_cli import schnapsen_tools
from kiebitz_cli.batch import Question, answer
from kiebitz_cli.options import batch_options, budget_options, field_options, threads_option, together
from kiebitz_cli.schnapsen_fields import MOVE_FIELD, POSITION_FIELDS
from kiebitz_cli.schnapsen_text import show_analysis, show_solution

_ADVICE_FIELDS = (*POSITION_FIELDS, MOVE_FIELD)
_FIGURES = ("move", "value", "ci95", "method", "win", "determinization", "guaranteed", "match_win")
_ADVICE_COLUMNS = ("best", "value", "ci95", "best_moves", "move", "loss", "judgement", "moves", "notes")
_CLOSE_COLUMNS = ("verdict", *(f"{kind}_{name}" for kind in ("close", "open") for name in _FIGURES))

_advice_options = together(
    field_options(_ADVICE_FIELDS),
    click.option(
        "--method",
        type=click.Choice(METHODS, case_sensitive=False),
        default="auto",
        help="How hidden cards are handled. The default is the best available, which may change.",
    ),
    budget_options,
    batch_options,
)


@click.group(commands=schnapsen_tools.COMMANDS)
def schnapsen() -> None:
    """Should I close, and what should I play?

    Cards are rank and suit: A T K Q J of S H C D, so "TH" or "10h" is the ten of hearts. A position is given
    from the side of the player to move.
    """


def _position_and_move(fields: Json, notation: str) -> tuple[game.Position, game.Move | None]:
    facts = {name: value for name, value in fields.items() if name != "move"}
    position = game.Position.parse(**facts, notation=notation)
    with blaming("move"):
        return position, game.Move.parse(fields["move"], notation) if "move" in fields else None


@schnapsen.command(short_help="Should I close the stock here?")
@click.option("--closing-only", is_flag=True, help="Value just the closing moves.")
@_advice_options
def close(**flags: Any) -> None:
    """Should I close the stock here, and with which card?

    \b
    At the first trick, the hand and the face-up card are enough:
      kiebitz schnapsen close --hand "AS TS KS AH QC" --trump JS
    Later, add the unseen cards and the points, or both players' tricks:
      kiebitz schnapsen close --hand "AS TH QC AD KD" --trump JD \\
        --unseen "JH AC TC KC TD QD" --points 41 --opp-points 38
    """

    def ask(fields: Json, budget: BudgetOptions) -> game.CloseAdvice:
        position, move = _position_and_move(fields, flags["notation"])
        return game.should_close(
            position, method=flags["method"], move=move, closing_only=flags["closing_only"], **budget
        )

    answer(Question(_ADVICE_FIELDS, ask, show_analysis, (*_CLOSE_COLUMNS, *_ADVICE_COLUMNS)), flags)


@schnapsen.command(short_help="What should I play? Values every move.")
@_advice_options
def analyze(**flags: Any) -> None:
    """Value every move, leading or following, from what you can see.

    \b
      kiebitz schnapsen analyze --hand "AS TH QC AD KD" --trump JD --led QH
    """

    def ask(fields: Json, budget: BudgetOptions) -> game.Analysis:
        position, move = _position_and_move(fields, flags["notation"])
        return game.analyze(position, method=flags["method"], move=move, **budget)

    answer(Question(_ADVICE_FIELDS, ask, show_analysis, _ADVICE_COLUMNS), flags)


@schnapsen.command(short_help="Solve a position with all cards face up.")
@field_options(POSITION_FIELDS)
@threads_option
@batch_options
def solve(**flags: Any) -> None:
    """Every move's exact value and the best line, with all cards face up.

    \b
      kiebitz schnapsen solve --hand "AS TH QC AD KD" --trump JD \\
        --opp-hand "AC TC KC TD QD" --stock JH --points 41 --opp-points 38
    """

    def ask(fields: Json, budget: BudgetOptions) -> game.Solution:
        return game.solve(game.Position.parse(**fields, notation=flags["notation"]))

    columns = ("value", "best", "best_moves", "line", "ending", "moves", "notes")
    answer(Question(POSITION_FIELDS, ask, show_solution, columns), flags)
