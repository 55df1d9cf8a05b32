"""`kiebitz serve`: the web board."""

import threading
import webbrowser

import click

from kiebitz.cards import NOTATIONS
from kiebitz.language import tr
from kiebitz.schnapsen.rules import PRESETS
from kiebitz_web.settings import Settings


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8066,
    help="The port to listen on; 0 takes any free one. [default: 8066]",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    default=Settings.host,
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets in everybody on your network.",
)
@click.option("--allow-host", metavar="NAME", multiple=True, help="Answer under this host name too.")
@click.option("--no-browser", is_flag=True, help="Print the address, but open no browser.")
@click.option(
    "--rules",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    default=Settings.rules,
    envvar="KIEBITZ_RULES",
    show_envvar=True,
    help="The Schnapsen rules that the pages start with.",
)
@click.option(
    "--notation",
    type=click.Choice(NOTATIONS, case_sensitive=False),
    default=Settings.notation,
    envvar="KIEBITZ_NOTATION",
    show_envvar=True,
    help="The card names in records. doppeldeutsch and hungarian also start the pages with that deck.",
)
def serve(
    port: int, host: str, allow_host: tuple[str, ...], no_browser: bool, rules: str, notation: str
) -> None:
    """Open the web board: click a position together, play, review, see your leaks and train.

    It runs on this computer, needs no internet, and stops on Ctrl-C.
    """
    from kiebitz_web.server import Server

    server = Server(Settings(host, allow_host, rules, notation), port)
    server.start()
    click.echo(tr("Kiebitz is at {url}/ (Ctrl-C stops it)", url=server.url))
    if server.trouble:
        click.echo(tr("Note: {trouble}.", trouble=server.trouble), err=True)
    if host not in (Settings.host, "localhost", "::1"):
        click.echo(
            tr("There is no password: everybody who can reach {host} can use it.", host=host), err=True
        )
    if not no_browser:  # a text-mode browser would block this thread
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    server.wait()
