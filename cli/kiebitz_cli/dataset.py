"""The `dataset` command of each game."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from kiebitz.language import tr
from kiebitz.play.dataset import SAMPLES, Dataset
from kiebitz.reading.fields import Field
from kiebitz_cli.formats import print_json
from kiebitz_cli.help import command
from kiebitz_cli.options import budget_from, field_options, json_option, seed_option, threads_option
from kiebitz_cli.terminal import Screen, progress_line


def dataset_command(
    make: Callable[..., Dataset],
    fields: Sequence[Field],
    arguments: Callable[[dict[str, Any]], dict[str, Any]],
) -> click.Command:
    """`arguments` turns the flags of the game's own `fields` into those of `make`."""

    @command(short_help="Write labelled positions, to train a bot on.")
    @click.option("--count", metavar="N", required=True, help="How many positions.")
    @click.option("--out", metavar="FILE", required=True, help="FILE.parquet or FILE.csv.")
    @click.option(
        "--samples", metavar="N", help=f"Deals of the hidden cards to try in each. [default: {SAMPLES}]"
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Label the positions on this Dask cluster.")
    @field_options(fields)
    @seed_option
    @threads_option
    @json_option
    def dataset(count: Any, out: str, scheduler: str | None, **flags: Any) -> None:
        """Write positions from play, with one row for each legal move and its values as plain numbers.

        Until it is done, the rows lie in the folder FILE.chunks, and the same command goes on from there.
        """
        budget: Any = budget_from(flags)
        with progress_line(tr("Labelling")) as progress:
            made = make(count, out, scheduler=scheduler, progress=progress, **arguments(flags), **budget)
        if flags["as_json"]:
            print_json(made.to_dict())
        else:
            Screen().verbatim(made.summary)

    return dataset
