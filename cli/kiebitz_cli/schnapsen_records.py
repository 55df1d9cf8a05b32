"""Game records on the command line: `--record` for the questions about one position, and `review`."""

from collections.abc import Sequence
from typing import Any

import click
from click.core import ParameterSource

from kiebitz import KiebitzError
from kiebitz import schnapsen as game
from kiebitz.schnapsen.advice.analyze import METHODS
from kiebitz_cli.formats import CsvTable, print_json
from kiebitz_cli.options import (
    Field,
    budget_from,
    budget_options,
    check_one_format,
    csv_option,
    field_options,
    json_option,
    notation_option,
    together,
)
from kiebitz_cli.schnapsen_fields import MOVE_FIELD, RULE_FIELDS
from kiebitz_cli.schnapsen_text import show_review
from kiebitz_cli.schnapsen_tools import rules_from
from kiebitz_cli.terminal import Screen, progress_line

RECORD_FILE = click.Path(allow_dash=True, readable=False)
_SEAT = click.Choice(("me", "opp"), case_sensitive=False)

method_option = click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default="auto",
    help="How hidden cards are handled. The default is the best available, which may change.",
)
soft_hints_option = click.option(
    "--soft-hints",
    is_flag=True,
    help="In a record, take it that an opponent who did not exchange or marry probably could not.",
)
record_options = together(
    click.option("--record", type=RECORD_FILE, help="Take the position from a game record, where it stops."),
    click.option("--trick", metavar="N", help="With --record: your turn in this trick instead."),
    click.option("--deal", metavar="N", help="With --record: this deal. [default: the last]"),
    click.option("--seat", type=_SEAT, help="With --record: whose turn, if it has all cards."),
)


def typed(names: Sequence[str]) -> list[str]:
    """Those of these flags that were given on the command line, as they are spelled there."""
    source = click.get_current_context().get_parameter_source
    return [f"--{name.replace('_', '-')}" for name in names if source(name) is ParameterSource.COMMANDLINE]


def read_record(path: str, flags: dict[str, Any]) -> game.Record:
    """The flags say how to read a record that does not; they may not contradict one that does."""
    rules = rules_from(flags)
    record = game.Record.read(path, notation=flags["notation"], rules=rules)
    if (given := typed([field.name for field in RULE_FIELDS])) and record.rules != rules:
        raise KiebitzError(f"the record gives its own rules ({record.rules}); edit them, or drop {given[0]}")
    return record


def with_record(flags: dict[str, Any], fields: Sequence[Field], open_cards: bool = False) -> dict[str, Any]:
    """The flags as if the position of `--record`, and the move made in it, had been typed."""
    if flags["record"] is None:
        if stray := typed(("trick", "deal", "seat", "soft_hints")):
            hint = "; for the number of tricks that you had, use --tricks" * (stray[0] == "--trick")
            raise click.UsageError(f"{stray[0]} needs --record{hint * (not open_cards)}")
        return flags
    if stray := typed(["file", *(field.name for field in fields if field not in (*RULE_FIELDS, MOVE_FIELD))]):
        raise click.UsageError(f"--record gives the whole position, so {stray[0]} cannot go with it")
    where = {name: flags[name] for name in ("deal", "trick", "seat")}
    turn = read_record(flags["record"], flags).turn(
        **where, open_cards=open_cards, soft_hints=flags.get("soft_hints", False)
    )
    side = ", from the opponent's side" * (turn.seat == "opp")
    click.echo(f"Deal {turn.deal}, trick {turn.trick} of the record{side}.", err=True)
    judged = turn.played if turn.played and (turn.played.close or not flags.get("closing_only")) else None
    no_rules = dict.fromkeys(field.name for field in RULE_FIELDS)
    return flags | no_rules | turn.position.to_dict() | {"move": flags.get("move") or judged}


@click.command(short_help="Where did I go wrong? Judges a recorded game.")
@click.argument("file", type=RECORD_FILE)
@click.option("--deal", metavar="N", help="Only this deal.")
@click.option("--seat", type=_SEAT, help="Only this player's moves.")
@field_options(RULE_FIELDS)
@soft_hints_option
@method_option
@budget_options
@json_option
@csv_option
@notation_option
def review(file: str, **flags: Any) -> None:
    """Judge every move in a game record, on what its player could see.

    \b
    `play` saves records, and you can type one. After each trick, note the card that you drew:
      dealer: opp
      trump: JS
      hand: AS TS KH QH JC
      1. marry KH, AH, draw TD
      2. JD, TD, draw KS

    docs/records.md has the whole format.
    """
    check_one_format(flags)
    record = read_record(file, flags)
    options: dict[str, Any] = {name: flags[name] for name in ("deal", "seat", "method", "soft_hints")}
    options |= budget_from(flags)
    with progress_line("Reviewing") as progress:
        result = game.review(record, **options, progress=progress)
    if flags["as_json"]:
        print_json(result.to_dict())
    elif flags["as_csv"]:
        rows = [d.to_row() | {"position": d.position.to_dict()} for d in result.decisions]
        table = CsvTable(list(rows[0]))
        for row in rows:
            table.add(row)
    else:
        show_review(Screen(flags["notation"]), result)
