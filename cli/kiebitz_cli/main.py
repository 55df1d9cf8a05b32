"""The `kiebitz` command. A subcommand's module is imported only when it is used."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from kiebitz import KiebitzError, __version__

# name: (module, one line of help). The module holds a click command of that name.
_COMMANDS = {
    "schnapsen": ("kiebitz_cli.schnapsen", "Should I close, and what should I play?"),
    "fipsen": ("kiebitz_cli.fipsen", "What are this hand's odds, and what should I bid?"),
    "stats": ("kiebitz_cli.stats", "Which strategies really pay, and by how much?"),
    "serve": ("kiebitz_cli.serve", "Open the web board: click a position, play and review."),
    "bench": ("kiebitz_cli.bench", "Time the open-card solvers."),
}
_INTERRUPTED = 130


class _BadInput(click.ClickException):
    exit_code = 2


class _Kiebitz(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        return getattr(import_module(_COMMANDS[cmd_name][0]), cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KiebitzError as error:
            raise _BadInput(str(error)) from None
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nStopped.", err=True)
        gc.collect()  # the exit is abrupt, and workers' semaphores would be reported as leaked
        raise click.exceptions.Exit(_INTERRUPTED)


@click.group("kiebitz", cls=_Kiebitz, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="kiebitz")
def kiebitz() -> None:
    """Solve and analyse the card games Schnapsen and Fipsen.

    \b
    Try:
      kiebitz schnapsen close --hand "AS TS KS AH QC" --trump JS
      kiebitz fipsen odds --hand "AS KS 9S AH 7C" --seat 1
    """


def main() -> None:
    """The entry point."""
    # Nothing here multiplies large matrices, and idle BLAS threads would spin beside the kernels.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading numba makes many objects that last. Searching them for garbage would be a fifth of a short run.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        kiebitz()
    except SystemExit as leaving:
        if leaving.code != _INTERRUPTED:
            raise
        # Ctrl-C. A normal exit would wait for threads that are still compiling.
        sys.stdout.flush()
        os._exit(_INTERRUPTED)
