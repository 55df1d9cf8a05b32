"""`kiebitz schnapsen`: the questions about one position."""

from collections.abc import Sequence
from typing import Any

import click

from kiebitz import schnapsen as game
from kiebitz.compute.work import BudgetOptions
from kiebitz.results import Json
from kiebitz.schnapsen.asking import DEFAULT_POSITIONS
from kiebitz.schnapsen.declaration import SCHNAPSEN
from kiebitz_cli.batch import Question, answer
from kiebitz_cli.dataset import dataset
from kiebitz_cli.options import batch_options, budget_options, field_options, threads_option, together
from kiebitz_cli.records.leaks import leaks_command
from kiebitz_cli.schnapsen import network, tools
from kiebitz_cli.schnapsen.equilibrium import equilibrium
from kiebitz_cli.schnapsen.fields import MOVE_FIELD, POSITION_FIELDS, ROUGH_FIELDS
from kiebitz_cli.schnapsen.play import play
from kiebitz_cli.schnapsen.records import (
    method_option,
    record_options,
    review,
    soft_hints_option,
    with_record,
)
from kiebitz_cli.schnapsen.text import show_advice, show_solution

_ADVICE_FIELDS = (*POSITION_FIELDS, *ROUGH_FIELDS, MOVE_FIELD)
_FIGURES = ("move", "value", "ci95", "method", "win", "determinization", "guaranteed", "match_win")
_ADVICE_COLUMNS = (
    *("best", "value", "ci95", "best_moves", "move", "loss", "judgement"),
    *("rough", "flip_text", "moves", "notes", "read"),
)
_CLOSE_COLUMNS = ("verdict", *(f"{kind}_{name}" for kind in ("close", "open") for name in _FIGURES))

_advice_options = together(
    field_options(_ADVICE_FIELDS),
    record_options,
    soft_hints_option,
    method_option,
    click.option(
        "--positions",
        metavar="N",
        help=f"Complete positions to try for a rough one, at most. [default: {DEFAULT_POSITIONS}, fewer early on]",
    ),
    budget_options,
    batch_options,
)


@click.group(
    commands=[
        equilibrium,
        review,
        play,
        leaks_command(SCHNAPSEN),
        dataset,
        *tools.COMMANDS,
        *network.COMMANDS,
    ]
)
def schnapsen() -> None:
    """Should I close, and what should I play?

    Cards are rank and suit: A T K Q J of S H C D, so "TH" or "10h" is the ten of hearts. A position is given
    from the side of the player to move.
    """


def _advise(flags: dict[str, Any], columns: Sequence[str], close: bool) -> None:
    options = {name: flags[name] for name in ("method", "positions", "closing_only") if name in flags}

    def ask(fields: Json, budget: BudgetOptions) -> game.Analysis | game.RoughAdvice:
        facts = {name: value for name, value in fields.items() if name != "move"}
        facts["notation"] = flags["notation"]
        return game.advise(facts, close=close, move=fields.get("move"), **options, **budget)

    answer(Question(_ADVICE_FIELDS, ask, show_advice, columns), with_record(flags, _ADVICE_FIELDS))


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
    After the game, give what you remember and the move that you made, or a record:
      kiebitz schnapsen close --hand "AS TS QS AH KC" --trump S \\
        --tricks 2 --points 28 --opp-points 25-40 --move "close AS"
      kiebitz schnapsen close --record game.txt --trick 4
    """
    _advise(flags, (*_CLOSE_COLUMNS, *_ADVICE_COLUMNS), close=True)


@schnapsen.command(short_help="What should I play? Values every move.")
@_advice_options
def analyze(**flags: Any) -> None:
    """Value every move, leading or following, from what you can see.

    \b
      kiebitz schnapsen analyze --hand "AS TH QC AD KD" --trump JD --led QH
      kiebitz schnapsen analyze --record game.txt --trick 4

    As for close, a position that you remember only roughly will do.
    """
    _advise(flags, _ADVICE_COLUMNS, close=False)


@schnapsen.command(short_help="Solve a position with all cards face up.")
@field_options(POSITION_FIELDS)
@record_options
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
    answer(
        Question(POSITION_FIELDS, ask, show_solution, columns),
        with_record(flags, POSITION_FIELDS, open_cards=True),
    )
