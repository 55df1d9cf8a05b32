"""The `kiebitz schnapsen dataset` command."""

from typing import Any

import click

from kiebitz.language import tr
from kiebitz.schnapsen.declaration import SCHNAPSEN
from kiebitz.schnapsen.fields import RULE_FIELDS
from kiebitz.schnapsen.play.dataset import SAMPLES
from kiebitz.schnapsen.play.dataset import dataset as make_dataset
from kiebitz_cli.formats import print_json
from kiebitz_cli.help import command
from kiebitz_cli.options import (
    budget_from,
    field_options,
    json_option,
    rules_from,
    seed_option,
    threads_option,
)
from kiebitz_cli.terminal import Screen, progress_line


@command(short_help="Write labelled positions, to train a bot on.")
@click.option("--count", metavar="N", required=True, help="How many positions.")
@click.option("--out", metavar="FILE", required=True, help="FILE.parquet or FILE.csv.")
@click.option(
    "--samples", metavar="N", help=f"Deals of the hidden cards to try in each. [default: {SAMPLES}]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Label the positions on this Dask cluster.")
@field_options(RULE_FIELDS)
@seed_option
@threads_option
@json_option
def dataset(count: Any, out: str, scheduler: str | None, **flags: Any) -> None:
    """Write positions from play, with one row for each legal move and its values as plain numbers.

    Until it is done, the rows lie in the folder FILE.chunks, and the same command goes on from there.
    """
    budget: Any = budget_from(flags)
    with progress_line(tr("Labelling")) as progress:
        made = make_dataset(
            count, out, rules=rules_from(SCHNAPSEN, flags), scheduler=scheduler, progress=progress, **budget
        )
    if flags["as_json"]:
        print_json(made.to_dict())
    else:
        Screen().verbatim(made.summary)
