"""`--record` in Schnapsen: a turn of a game record, or a diagram."""

from dataclasses import replace
from typing import Any

import click

from kiebitz.errors import blaming
from kiebitz.language import tr
from kiebitz.reading.fields import RECORD, Field, is_blank, parse_bool
from kiebitz.reading.files import read_text
from kiebitz.results import Json
from kiebitz.schnapsen.fields import FIELD_NAMED, RULE_FIELDS
from kiebitz_cli.help import option
from kiebitz_cli.options import together, typed
from kiebitz_cli.records.reading import (
    parse_record,
    record_options,
    refuse_beside_a_record,
    refuse_without_a_record,
)
from kiebitz_cli.terminal import note

SOFT_HINTS = Field(
    "soft_hints",
    "",
    "In a record, take it that an opponent who did not exchange or marry probably could not.",
    kind=bool,
    group=RECORD,
)
_WHERE = ("trick", "deal", "seat", "soft_hints")
_BESIDE_A_RECORD = (*(field.name for field in RULE_FIELDS), "hints", "read_play")

turn_options = together(
    record_options(
        "Take the position from a game record, where it stops, or from a diagram.",
        "Your turn in this trick instead.",
    ),
    option(
        "--seat",
        type=click.Choice(("me", "opp"), case_sensitive=False),
        help="Whose turn, if the record has all cards.",
        group=RECORD,
    ),
)


def from_record(flags: dict[str, Any], open_cards: bool = False) -> Json:
    """The arguments that `--record` gives: a `position` and the `move` made in it, or a diagram's fields."""
    if flags["record"] is None:
        if typed(["trick"]) and not open_cards:
            raise click.UsageError(
                tr("--trick needs --record; for the number of tricks that you had, use --tricks")
            )
        refuse_without_a_record(_WHERE)
        return {}
    from kiebitz.reading.lines import MAX_RECORD_BYTES
    from kiebitz.schnapsen.declaration import SCHNAPSEN
    from kiebitz.schnapsen.reading.diagram import read_diagram

    refuse_beside_a_record(["file"])
    text = read_text(flags["record"], MAX_RECORD_BYTES)
    if diagram := read_diagram(text, [name for name in (*FIELD_NAMED, "move") if typed([name])]):
        if stray := typed([*diagram, *_WHERE]):
            raise click.UsageError(
                tr("the diagram gives one whole position, so {flag} cannot go with it", flag=stray[0])
            )
        return diagram
    refuse_beside_a_record([name for name in FIELD_NAMED if name not in _BESIDE_A_RECORD])
    where = {name: flags[name] for name in (*_WHERE, "hints") if name in flags}
    turn = parse_record(SCHNAPSEN, text, flags).turn(**where, open_cards=open_cards)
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
    position = turn.position
    if not is_blank(flags["read_play"]):
        with blaming("read_play"):
            position = replace(position, read_play=parse_bool(flags["read_play"]))
    if "move" not in flags:
        return {"position": position}
    judged = turn.played if turn.played and (turn.played.close or not flags.get("closing_only")) else None
    return {"position": position, "move": flags["move"] or judged}
