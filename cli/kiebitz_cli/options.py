"""The flags that commands share. Values reach the library as typed, and the library validates them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import click
from click.core import ParameterSource

from kiebitz.cards import NOTATIONS
from kiebitz.compute.work import BudgetOptions
from kiebitz.language import tr

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]


class Field(NamedTuple):
    """One fact of a question: a flag, a CSV column and a JSON key.

    An empty cell leaves a field to its flag, unless the field `may_be_empty`: a list of no cards.
    """

    name: str
    metavar: str
    help: str
    may_be_empty: bool = False
    envvar: str | None = None


def together(*decorators: Decorator) -> Callable[[Command], Command]:
    """Several click options as one decorator, in this order in the help."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def field_options(fields: Sequence[Field]) -> Callable[[Command], Command]:
    """A flag for each field. A metavar such as `me|opp` also feeds shell completion."""

    def option(field: Field) -> Decorator:
        words = field.metavar.split("|") if "|" in field.metavar else []
        bare_means_yes: Any = {"is_flag": False, "flag_value": "yes"} if words == ["yes", "no"] else {}
        return click.option(
            f"--{field.name.replace('_', '-')}",
            metavar=field.metavar,
            help=field.help,
            envvar=field.envvar,
            show_envvar=field.envvar is not None,
            **bare_means_yes,
            shell_complete=lambda _context, _flag, start: [w for w in words if w.startswith(start)],
        )

    return together(*map(option, fields))


notation_option = click.option(
    "--notation",
    type=click.Choice(NOTATIONS, case_sensitive=False),
    default="standard",
    envvar="KIEBITZ_NOTATION",
    show_envvar=True,
    help="Card names to print. All are read.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print a flat table, one line an answer.")
seed_option = click.option("--seed", metavar="N", help="The same seed gives the same numbers. [default: 0]")
threads_option = click.option("--threads", metavar="N", help="Threads to use. [default: all cores]")

out_option = click.option(
    "--out",
    "table_out",
    metavar="FILE",
    help="Save the table for a spreadsheet, as FILE.csv or FILE.xlsx.",
)
rows_options = together(
    click.option(
        "--file",
        type=click.Path(allow_dash=True, readable=False),
        help="Answer every row of a CSV, TSV, JSON, JSON Lines or .xlsx file; - reads standard input.",
    ),
    json_option,
    csv_option,
    notation_option,
)
batch_options = together(rows_options, out_option)
budget_options = together(
    click.option("--samples", metavar="N", help="Deals of the hidden cards to try, at most."),
    click.option("--time", metavar="SECONDS", help="Keep working for this long, at most."),
    seed_option,
    threads_option,
)


def typed(names: Sequence[str]) -> list[str]:
    """Those of these flags that were given on the command line, as they are spelled there."""
    source = click.get_current_context().get_parameter_source
    return [f"--{name.replace('_', '-')}" for name in names if source(name) is ParameterSource.COMMANDLINE]


def check_one_format(flags: dict[str, Any]) -> None:
    if flags["as_json"] and flags["as_csv"]:
        raise click.UsageError(tr("--json and --csv exclude each other; give one"))


def budget_from(flags: dict[str, Any]) -> BudgetOptions:
    """The budget flags that were given, as keyword arguments for the library."""
    given: Any = {name: flags.get(name) for name in ("samples", "time", "seed", "threads")}
    budget: Any = {name: value for name, value in given.items() if value is not None}
    return budget
