"""`kiebitz prepare`: compiling everything before it is needed."""

import sys
from contextlib import closing

import click

from kiebitz.language import tr
from kiebitz_cli.help import command


@command()
def prepare() -> None:
    """Compile everything now, so that no question has to wait for it.

    This takes a minute or two after an install or an update. The result is kept in your cache folder, or
    in NUMBA_CACHE_DIR.
    """
    from kiebitz.preparing import EVERYTHING, compile_everything

    with (
        closing(compile_everything()) as steps,
        click.progressbar(steps, len(EVERYTHING), tr("Compiling"), show_eta=False, file=sys.stderr) as bar,
    ):
        for _ in bar:
            pass
    click.echo(tr("Kiebitz is ready."))
