"""Game records on the command line: `--record` for the questions about one position, and `review`."""

from collections.abc import Sequence
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz import schnapsen as game
from kiebitz.compute.work import Progress
from kiebitz.language import tr, tr_later
from kiebitz.reading.files import read_text
from kiebitz.reading.lines import MAX_RECORD_BYTES
from kiebitz.schnapsen.advice.analyze import METHODS
from kiebitz.schnapsen.reading.diagram import read_diagram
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
from kiebitz_cli.schnapsen.fields import MOVE_FIELD, RULE_FIELDS
from kiebitz_cli.schnapsen.tools import rules_from
from kiebitz_cli.terminal import note

_BESIDE_A_RECORD = (*(field.name for field in RULE_FIELDS), MOVE_FIELD.name, "hints", "read_play")
_NOT_WITH_A_RECORD = tr_later("--record gives the whole position, so {flag} cannot go with it")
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
    click.option(
        "--record",
        type=RECORD_FILE,
        help="Take the position from a game record, where it stops, or from a diagram.",
    ),
    click.option("--trick", metavar="N", help="With --record: your turn in this trick instead."),
    click.option("--deal", metavar="N", help="With --record: this deal. [default: the last]"),
    click.option("--seat", type=_SEAT, help="With --record: whose turn, if it has all cards."),
)


def read_record(path: str, flags: dict[str, Any]) -> game.Record:
    return _parse_record(read_text(path, MAX_RECORD_BYTES), flags)


def _parse_record(text: str, flags: dict[str, Any]) -> game.Record:
    """The flags say how to read a record that does not; they may not contradict one that does."""
    rules = rules_from(flags)
    record = game.Record.parse(text, notation=flags["notation"], rules=rules)
    if (given := typed([field.name for field in RULE_FIELDS])) and record.rules != rules:
        raise KiebitzError(
            tr(
                "the record gives its own rules ({rules}); edit them, or drop {flag}",
                rules=record.rules,
                flag=given[0],
            )
        )
    return record


def with_record(flags: dict[str, Any], fields: Sequence[Field], open_cards: bool = False) -> dict[str, Any]:
    """The flags as if the position of `--record`, and the move made in it, had been typed."""
    if flags["record"] is None:
        if stray := typed(("trick", "deal", "seat", "soft_hints")):
            if stray[0] == "--trick" and not open_cards:
                raise click.UsageError(
                    tr("--trick needs --record; for the number of tricks that you had, use --tricks")
                )
            raise click.UsageError(tr("{flag} needs --record", flag=stray[0]))
        return flags
    if typed(["file"]):
        raise click.UsageError(tr(_NOT_WITH_A_RECORD, flag="--file"))
    text = read_text(flags["record"], MAX_RECORD_BYTES)
    if diagram := read_diagram(text, [field.name for field in fields if typed([field.name])]):
        if stray := typed([*diagram, "trick", "deal", "seat", "soft_hints"]):
            raise click.UsageError(
                tr("the diagram gives one whole position, so {flag} cannot go with it", flag=stray[0])
            )
        return flags | diagram
    if stray := typed([field.name for field in fields if field.name not in _BESIDE_A_RECORD]):
        raise click.UsageError(tr(_NOT_WITH_A_RECORD, flag=stray[0]))
    where = {name: flags[name] for name in ("deal", "trick", "seat", "hints")}
    soft_hints = flags.get("soft_hints", False)
    turn = _parse_record(text, flags).turn(**where, open_cards=open_cards, soft_hints=soft_hints)
    if turn.seat == "opp":
        note(
            tr(
                "Deal {deal}, trick {trick} of the record, from the opponent's side.",
                deal=turn.deal,
                trick=turn.trick,
            )
        )
    else:
        note(tr("Deal {deal}, trick {trick} of the record.", deal=turn.deal, trick=turn.trick))
    judged = turn.played if turn.played and (turn.played.close or not flags.get("closing_only")) else None
    replaced = dict.fromkeys(["hints", *(field.name for field in RULE_FIELDS)])
    return flags | replaced | turn.position.to_dict() | {"move": flags.get("move") or judged}


@click.command(short_help="Where did I go wrong? Judges a recorded game.")
@paths_argument
@click.option("--deal", metavar="N", help="Only this deal.")
@click.option("--seat", type=_SEAT, help="Only this player's moves.")
@field_options(RULE_FIELDS)
@soft_hints_option
@click.option(
    "--read-play",
    metavar="yes|no",
    help="Whether the play weights the opponent's hands. [default: by the method]",
)
@method_option
@budget_options
@json_option
@csv_option
@out_option
@notation_option
def review(paths: Sequence[str], **flags: Any) -> None:
    """Judge every move in game records, on what its player could see.

    \b
    PATH is a record, or a folder of them. `play` saves records, and you can type one.
    After each trick, note the card that you drew, or ? for a card that you forget:
      dealer: opp
      trump: JS
      hand: AS TS KH QH JC
      1. marry KH, AH, draw TD
      2. JD, TD, draw KS

    docs/records.md has the whole format.
    """

    def review_file(file: str, progress: Progress) -> game.Review:
        options: dict[str, Any] = {
            name: flags[name] for name in ("deal", "seat", "method", "soft_hints", "read_play")
        }
        options |= budget_from(flags)
        return game.review(read_record(file, flags), **options, progress=progress)

    review_paths(paths, review_file, flags)
