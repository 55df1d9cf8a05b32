"""`make bench`: every speed figure in docs/measurements.md. Name sections to run only those."""

import random

import click

import blind
import commands
import fipsen_play
import solvers

SECTIONS = {
    "yardstick": solvers.against_the_yardstick,
    "blind": blind.against_the_trial,
    "fipsen-blind": fipsen_play.speed,
    "endgames": solvers.against_the_vu_engine,
    "threads": solvers.thread_scaling,
    "labelling": solvers.labelling,
    "commands": commands.whole_processes,
    "cold": commands.first_answers,
}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--seed", type=int, help="Draw the deals of an earlier run. [default: fresh ones]")
def main(sections: tuple[str, ...], seed: int | None) -> None:
    seed = random.randrange(10**6) if seed is None else seed
    print(f"Seed {seed}")
    for name in sections or SECTIONS:
        print(f"\n{SECTIONS[name].__doc__}")
        for line in SECTIONS[name](seed):
            print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
