"""Fipsen records on the command line: `--record` for a question about one position, and `review`."""

from collections.abc import Sequence
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz import fipsen as game
from kiebitz.compute.work import Progress
from kiebitz.language import tr
from kiebitz_cli.fipsen.fields import METHOD_FIELD, RULE_FIELDS, rules_from
from kiebitz_cli.options import (
    Field,
    budget_from,
    budget_options,
    csv_option,
    field_options,
    json_option,
    notation_option,
    out_option,
    together,
    typed,
)
from kiebitz_cli.records.review import RECORD_FILE, paths_argument, review_paths

_RULE_NAMES = [field.name for field in RULE_FIELDS]
_BESIDE_A_RECORD = (*_RULE_NAMES, "seat", "move", "method")

record_options = together(
    click.option("--record", type=RECORD_FILE, help="Take the position from a game record, where it stops."),
    click.option(
        "--trick", metavar="N", help="With --record: your turn in this trick instead, or that of --seat."
    ),
    click.option("--deal", metavar="N", help="With --record: this deal. [default: the last]"),
)


def read_record(path: str, flags: dict[str, Any]) -> game.Record:
    """The flags say how to read a record that does not; they may not contradict one that does."""
    rules = rules_from(flags)
    record = game.Record.read(path, notation=flags["notation"], rules=rules)
    if given := typed([name for name in _RULE_NAMES if getattr(record.rules, name) != getattr(rules, name)]):
        raise KiebitzError(
            tr(
                "the record gives its own rules ({rules}); edit them, or drop {flag}",
                rules=record.rules,
                flag=given[0],
            )
        )
    return record


def with_record(flags: dict[str, Any], fields: Sequence[Field]) -> dict[str, Any]:
    """The flags of `analyze`, as if the position of `--record`, and the card played in it, had been typed."""
    if flags["record"] is None:
        if stray := typed(("trick", "deal")):
            raise click.UsageError(tr("{flag} needs --record", flag=stray[0]))
        return flags
    if stray := typed(["file", *(field.name for field in fields if field.name not in _BESIDE_A_RECORD)]):
        raise click.UsageError(
            tr("--record gives the whole position, so {flag} cannot go with it", flag=stray[0])
        )
    turn = read_record(flags["record"], flags).turn(
        **{name: flags[name] for name in ("deal", "trick", "seat")}
    )
    view = turn.position
    if view.play is None:
        command = "bid" if view.phase == "auction" else "discard"
        raise KiebitzError(
            tr(
                "the record stops before the first trick; ask `kiebitz fipsen {command}` instead",
                command=command,
            )
        )
    trick = len(view.play.winners) + (view.phase == "play")
    click.echo(
        tr(
            "Deal {deal}, trick {trick} of the record, from seat {seat}.",
            deal=turn.deal,
            trick=trick,
            seat=view.seat,
        ),
        err=True,
    )
    seen = view.to_dict()
    given = {field.name: seen[field.name] for field in fields if field.name in seen}
    return flags | given | {"move": flags.get("move") or turn.played}


@click.command(short_help="Where did I go wrong? Judges a recorded game.")
@paths_argument
@click.option("--deal", metavar="N", help="Only this deal.")
@click.option("--seat", metavar="WHO", help="Only this player: me, left, across or right; or seat 1 to 4.")
@field_options((*RULE_FIELDS, METHOD_FIELD))
@budget_options
@json_option
@csv_option
@out_option
@notation_option
def review(paths: Sequence[str], **flags: Any) -> None:
    """Judge every call, skat decision, discard and card in game records, on what its player could see.

    \b
    PATH is a record, or a folder of them. `play` saves records, and you can type one:
      seat: 1
      hand: AS KS 9S AH 7C
      auction: 2, 3, hold, pass, pass, pass
      skat: QS 8H
      discard: 8H 7C
      contract: 3
      trump: S
      1. AS 7S 8S JS

    docs/records.md has the whole format.
    """

    def review_file(file: str, progress: Progress) -> game.Review:
        options: dict[str, Any] = {name: flags[name] for name in ("deal", "seat", "method")} | dict(
            budget_from(flags)
        )
        return game.review(read_record(file, flags), **options, progress=progress)

    review_paths(paths, review_file, flags)
