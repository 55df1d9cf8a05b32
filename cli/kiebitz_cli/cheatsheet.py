"""The `kiebitz fipsen cheatsheet` command."""

from collections.abc import Sequence

import click

from kiebitz.fipsen import Rules
from kiebitz.language import tr
from kiebitz_cli.options import Field, field_options
from kiebitz_cli.terminal import Screen


def cheatsheet_command(rule_fields: Sequence[Field]) -> click.Command:
    @click.command(short_help="One printable page for the table.")
    @click.option(
        "--out",
        metavar="FILE",
        default="fipsen-cheatsheet.pdf",
        show_default=True,
        help="A .pdf, .svg, .png or .html file.",
    )
    @field_options(rule_fields)
    def cheatsheet(out: str, first_lead: str | None, option_ranking: str | None) -> None:
        """Write one A4 page: the pack, bids, scores, break-even odds, and nine bidding rules with their cost."""
        from kiebitz.study.fipsen.cheatsheet import write_cheatsheet

        rules = Rules.parse(first_lead, option_ranking)
        write_cheatsheet(out, rules)
        Screen().verbatim(tr("Wrote {file}. Rules: {rules}.", file=out, rules=rules))

    return cheatsheet
