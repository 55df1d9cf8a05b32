"""The flags that commands share. Values reach the library as typed, and the library validates them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from kiebitz.cards import NOTATIONS
from kiebitz.compute.work import BudgetOptions
from kiebitz.language import tr
from kiebitz.questions import BUDGET, NOTATION, SEED, Question
from kiebitz.reading.fields import EFFORT, OUTPUT, Field
from kiebitz_cli.help import option

if TYPE_CHECKING:
    from kiebitz.declarations import Game

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]


def together(*decorators: Decorator) -> Callable[[Command], Command]:
    """Several click options as one decorator, in this order in the help."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _option(field: Field) -> Decorator:
    """A metavar such as `me|opp` also feeds shell completion. A switch without one takes no value."""
    if not field.metavar:
        return option(flag_of(field.name), is_flag=True, help=field.help, group=field.group)
    words = field.metavar.split("|") if "|" in field.metavar else []
    bare_means_yes: Any = {"is_flag": False, "flag_value": "yes"} if field.kind is bool else {}
    return option(
        flag_of(field.name),
        metavar=field.metavar,
        help=field.help,
        group=field.group,
        envvar=field.envvar,
        show_envvar=field.envvar is not None,
        **bare_means_yes,
        shell_complete=lambda _context, _flag, start: [w for w in words if w.startswith(start)],
    )


def field_options(fields: Sequence[Field]) -> Callable[[Command], Command]:
    return together(*map(_option, fields))


notation_option = option(
    flag_of(NOTATION.name),
    type=click.Choice(NOTATIONS, case_sensitive=False),
    default="standard",
    envvar=NOTATION.envvar,
    show_envvar=True,
    help=NOTATION.help,
    group=NOTATION.group,
)
json_option = option("--json", "as_json", is_flag=True, help="Print one JSON object a line.", group=OUTPUT)
csv_option = option(
    "--csv", "as_csv", is_flag=True, help="Print a flat table, one line an answer.", group=OUTPUT
)
seed_option = _option(SEED)
threads_option = option("--threads", metavar="N", help="Threads to use. [default: all cores]", group=EFFORT)
out_option = option(
    "--out",
    "table_out",
    metavar="FILE",
    help="Save the table for a spreadsheet, as FILE.csv or FILE.xlsx.",
    group=OUTPUT,
)
budget_options = together(field_options(BUDGET), threads_option)


def question_options(question: Question) -> Callable[[Command], Command]:
    """All that `batch.answer` reads, but for `out_option`."""
    return together(
        field_options((*question.fields, *question.options, *question.budget)),
        threads_option,
        option(
            "--file",
            type=click.Path(allow_dash=True, readable=False),
            help="Answer every row of a CSV, TSV, JSON, JSON Lines or .xlsx file; - reads standard input.",
            group=OUTPUT,
        ),
        json_option,
        csv_option,
        notation_option,
    )


def given(fields: Sequence[Field], flags: dict[str, Any]) -> dict[str, Any]:
    """The values of those fields whose flags are set, as keyword arguments for the library."""
    return {field.name: flags[field.name] for field in fields if flags[field.name] is not None}


def rules_from(game: "Game", flags: dict[str, Any]) -> Any:
    """The rules that the flags give, or None if none of them is set."""
    changes = given(game.rule_fields, flags)
    return game.Rules.parse(**changes) if changes else None


def typed(names: Sequence[str]) -> list[str]:
    """Those of these flags that were given on the command line, as they are spelled there."""
    source = click.get_current_context().get_parameter_source
    return [flag_of(name) for name in names if source(name) is ParameterSource.COMMANDLINE]


def check_one_format(flags: dict[str, Any]) -> None:
    if flags["as_json"] and flags["as_csv"]:
        raise click.UsageError(tr("--json and --csv exclude each other; give one"))


def budget_from(flags: dict[str, Any]) -> BudgetOptions:
    """The budget flags that were given, as keyword arguments for the library."""
    names = (*(field.name for field in BUDGET), "threads")
    budget: Any = {name: flags[name] for name in names if flags.get(name) is not None}
    return budget
