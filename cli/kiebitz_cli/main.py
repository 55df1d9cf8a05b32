"""The `kiebitz` command. A subcommand's module is imported only when it is used."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from kiebitz import KiebitzError, __version__
from kiebitz.language import speaking, tr
from kiebitz.reading.shell import expanded, shell_word
from kiebitz_cli.groups import LazyGroup
from kiebitz_cli.language import add_language_flag, language_for, translate_click
from kiebitz_cli.streams import prepare_streams, report_failure

# name: (module, one line of help). The module holds a click command of that name.
_COMMANDS = {
    "schnapsen": ("kiebitz_cli.schnapsen.commands", "Should I close, and what should I play?"),
    "fipsen": ("kiebitz_cli.fipsen.commands", "What are this hand's odds, and what should I bid?"),
    "stats": ("kiebitz_cli.stats", "Which strategies really pay, and by how much?"),
    "games": ("kiebitz_cli.games", "List, import, export and delete your kept games."),
    "serve": ("kiebitz_cli.serve", "Open the web board: click a position, play and review."),
    "prepare": ("kiebitz_cli.prepare", "Compile everything now, so that no question has to wait."),
    "bench": ("kiebitz_cli.bench", "Time the open-card solvers."),
}
_INTERRUPTED = 130


class _BadInput(click.ClickException):
    exit_code = 2


def _flag(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def _message(error: KiebitzError, command: click.Command | None) -> str:
    """The library names fields. Those that are flags of the command are named as flags here."""
    flags = {flag for parameter in command.params for flag in parameter.opts} if command else set()
    message = str(error)
    options = {_flag(name): value for name, value in error.facts.get("options", {}).items()}
    if error.field and _flag(error.field) in flags and _flag(error.field) not in options:
        flag = _flag(error.field)
        message = f"{flag}: {error.beside_field}" if error.field in error.places else f"{message} ({flag})"
    if options and flags >= options.keys():
        again = " ".join(f"{flag} {shell_word(value)}" for flag, value in options.items())
        message = tr("{message}. Try {flags}", message=message, flags=again)
    return message


class _Kiebitz(LazyGroup):
    def main(self, args: Sequence[str] | None = None, *others: Any, **settings: Any) -> Any:
        translate_click()
        args = expanded(sys.argv[1:]) if args is None else args  # click's own way would expand "?" too
        with speaking(language_for(args)):
            return super().main(args, *others, **settings)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        """Also remember the innermost command, whose context is gone by the time that an error arrives."""
        found = _, command, rest = super().resolve_command(ctx, args)
        for word in rest:
            if isinstance(command, click.Group):
                command = command.get_command(ctx, word)
        ctx.meta["kiebitz.command"] = command
        return found

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KiebitzError as error:
            raise _BadInput(_message(error, ctx.meta.get("kiebitz.command"))) from None
        except (KeyboardInterrupt, click.Abort):
            click.echo("\n" + tr("Stopped."), err=True)
        gc.collect()  # the exit is abrupt, and workers' semaphores would be reported as leaked
        raise click.exceptions.Exit(_INTERRUPTED)


@click.group(
    "kiebitz",
    cls=_Kiebitz,
    modules={name: module for name, (module, _) in _COMMANDS.items()},
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="kiebitz")
def kiebitz() -> None:
    """Solve and analyse the card games Schnapsen and Fipsen.

    \b
    Try:
      kiebitz schnapsen close --hand "AS TS KS AH QC" --trump JS
      kiebitz fipsen odds --hand "AS KS 9S AH 7C" --seat 1
    """


add_language_flag(kiebitz)


def main() -> None:
    """The entry point."""
    # Nothing here multiplies large matrices, and idle BLAS threads would spin beside the kernels.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading numba makes many objects that last. Searching them for garbage would be a fifth of a short run.
    gc.set_threshold(400_000)
    atexit.register(gc.freeze)
    prepare_streams()
    status: Any = 0
    try:
        try:
            kiebitz()
        except SystemExit as leaving:
            status = leaving.code
        sys.stdout.flush()
    except OSError as error:
        with speaking(language_for(sys.argv[1:])):
            status = report_failure(error)
    if status == _INTERRUPTED:  # a normal exit would wait for threads that are still compiling
        os._exit(_INTERRUPTED)
    sys.exit(status)
