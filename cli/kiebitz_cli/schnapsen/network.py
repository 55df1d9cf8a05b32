"""`kiebitz schnapsen` on the network: training one, and probing it."""

from pathlib import Path
from typing import Any

import click

from kiebitz.compute.work import Budget
from kiebitz.language import number, tr
from kiebitz.reading.files import check_writable, write_atomically
from kiebitz.results import flatten
from kiebitz.schnapsen.advice import exploit
from kiebitz.schnapsen.declaration import SCHNAPSEN
from kiebitz.schnapsen.fields import RULE_FIELDS
from kiebitz_cli.formats import CsvTable, print_json
from kiebitz_cli.help import command
from kiebitz_cli.options import (
    budget_from,
    budget_options,
    check_one_format,
    csv_option,
    field_options,
    json_option,
    rules_from,
    seed_option,
    threads_option,
)
from kiebitz_cli.terminal import Screen, progress_line

_FILE = click.Path(dir_okay=False, path_type=Path)


@command(short_help="What does a best response gain against the network?")
@click.option(
    "--weights", metavar="FILE", help="A file from train, or network2 (the default), network1 or expert."
)
@click.option("--deals", metavar="N", default=str(exploit.DEFAULT_DEALS), show_default=True, help="How many.")
@field_options(RULE_FIELDS)
@budget_options
@json_option
@csv_option
def exploitability(**flags: Any) -> None:
    """Play a probe that knows the network exactly, reads its play and searches, and say what that gains.

    The gain is a floor: a stronger probe may find more.
    """
    check_one_format(flags)
    with progress_line(tr("Probing")) as progress:
        budget: Any = budget_from(flags) | {"progress": progress}
        result = exploit.exploitability(
            flags["weights"], deals=flags["deals"], rules=rules_from(SCHNAPSEN, flags), **budget
        )
    if flags["as_json"]:
        print_json(result.to_dict())
    elif flags["as_csv"]:
        CsvTable(
            ["gain", "ci95", "deals", "samples", "seed", *(f"by_trick_{s}" for s in result.by_trick)]
        ).add(flatten(result.to_dict()))
    else:
        screen = Screen()
        screen.say(result.summary, "bold")
        screen.say()
        roles = {"closer": tr("As closer"), "defender": tr("As defender")}
        rows = [
            (
                roles.get(stage) or tr("Trick {number}", number=stage),
                f"{number(gain, '+.3f')} ±{number(result.by_trick_ci95[stage], '.3f')}",
            )
            for stage, gain in result.by_trick.items()
        ]
        screen.table([tr("Where"), tr("Gain")], rows)
        screen.say()
        screen.say(tr("Rules: {rules}. Seed: {seed}.", rules=result.rules, seed=result.seed), "dim")


@command(short_help="Train the network anew, by self-play.")
@click.option(
    "--decisions",
    type=click.IntRange(1, 10**10),
    default=64_000_000,
    show_default=True,
    help="To learn from.",
)
@click.option("--out", type=_FILE, required=True, help="The weights file, such as network.npz.")
@click.option(
    "--checkpoint", type=_FILE, help="Save the training here as it goes, and go on from it if it exists."
)
@seed_option
@threads_option
def train(**flags: Any) -> None:
    """Learn the network behind the blind values by self-play and from solved endings.

    It learns to play for game points and to a match score. The defaults take about 40 minutes of one core, and give
    a weaker network than the shipped one, which was trained further on a GPU. Try the result with
    exploitability --weights FILE, or in the arena as "network(weights='FILE')".
    """
    from kiebitz.schnapsen.training import course

    for path in filter(None, (flags["out"], flags["checkpoint"])):
        check_writable(path)
    with progress_line(tr("Training")) as progress:
        budget = Budget(**budget_from(flags) | {"progress": progress})
        weights = course.train(flags["decisions"], budget, flags["checkpoint"])
    write_atomically(flags["out"], weights)
