"""Reading a record under the flags' rules, and `--record`, which gives a question its position."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from kiebitz import KiebitzError
from kiebitz.language import tr
from kiebitz.reading.fields import RECORD
from kiebitz.reading.files import read_text
from kiebitz.reading.lines import MAX_RECORD_BYTES
from kiebitz_cli.help import option
from kiebitz_cli.options import Decorator, rules_from, together, typed

if TYPE_CHECKING:
    from kiebitz.declarations import Game

RECORD_FILE = click.Path(allow_dash=True, readable=False)


def record_options(record_help: str, trick_help: str) -> Decorator:
    return together(
        option("--record", type=RECORD_FILE, help=record_help, group=RECORD),
        option("--trick", metavar="N", help=trick_help, group=RECORD),
        option("--deal", metavar="N", help="This deal. [default: the last]", group=RECORD),
    )


def read_record(game: "Game", path: str, flags: dict[str, Any]) -> Any:
    return parse_record(game, read_text(path, MAX_RECORD_BYTES), flags)


def parse_record(game: "Game", text: str, flags: dict[str, Any]) -> Any:
    """The flags say how to read a record that does not; they may not contradict one that does."""
    rules = rules_from(game, flags)
    record = game.Record.parse(text, notation=flags["notation"], rules=rules)
    names = [field.name for field in game.rule_fields]
    # A preset is no attribute of the rules, and stands for all of them.
    if stray := typed(
        [name for name in names if getattr(record.rules, name, record.rules) != getattr(rules, name, rules)]
    ):
        raise KiebitzError(
            tr(
                "the record gives its own rules ({rules}); edit them, or drop {flag}",
                rules=record.rules,
                flag=stray[0],
            )
        )
    return record


def refuse_without_a_record(names: Sequence[str]) -> None:
    if stray := typed(names):
        raise click.UsageError(tr("{flag} needs --record", flag=stray[0]))


def refuse_beside_a_record(names: Sequence[str]) -> None:
    if stray := typed(names):
        raise click.UsageError(
            tr("--record gives the whole position, so {flag} cannot go with it", flag=stray[0])
        )
