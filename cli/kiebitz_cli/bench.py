"""`kiebitz bench`: the speed of the open-card solvers."""

from types import ModuleType

import click

from kiebitz.compute.work import Budget
from kiebitz.errors import KiebitzError
from kiebitz.language import tr
from kiebitz.reading.rows import MAX_ROWS, read_rows
from kiebitz_cli.formats import print_json
from kiebitz_cli.options import budget_from, seed_option
from kiebitz_cli.terminal import note

_DEALS = {"schnapsen": 1000, "fipsen": 10_000}


def _bench_of(game: str) -> ModuleType:
    """Imported late, because a game's bench loads its kernels."""
    from kiebitz.fipsen import bench as of_fipsen
    from kiebitz.schnapsen import bench as of_schnapsen

    return of_schnapsen if game == "schnapsen" else of_fipsen


@click.command()
@click.argument("game", type=click.Choice(list(_DEALS)))
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option("--deals", type=click.IntRange(1, MAX_ROWS), help="How many deals to draw if there is no FILE.")
@seed_option
@click.option("--json", "_as_json", is_flag=True, hidden=True, expose_value=False)
def bench(game: str, file: str | None, deals: int | None, seed: str | None) -> None:
    """Solve open-card deals on one thread, and print deals, seconds, nodes and checksum as JSON.

    The seconds are CPU time in the search alone, and nothing is remembered from one deal to the next. The
    checksum is the sum of the answers.
    """
    solver = _bench_of(game)
    if file is None:
        print_json(solver.run(solver.draw(deals or _DEALS[game], Budget(**budget_from({"seed": seed})).seed)))
        return
    rows = read_rows(file, solver.FIELDS)
    for text in rows.notes:
        note(text)
    for row in rows:
        if row.error:
            raise KiebitzError(tr("row {number}: {fault}", number=row.number, fault=row.error))
    print_json(solver.run([row.fields for row in rows]))
