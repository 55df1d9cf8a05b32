"""What computer players lose in a deal, as `leaks` judges them. The figures define the levels in docs/games.md.

Each player has the same deals and seats against `network`. `--samples` is the review's.
"""

import random
from functools import partial
from importlib import import_module

import click

from kiebitz.compute.processes import process_map
from kiebitz.compute.work import subseed
from kiebitz.estimate import mean_of
from kiebitz.games import GAMES
from kiebitz.records.rating import PerDeal

_SEATS = {"schnapsen": (0, 1), "fipsen": (1, 2, 3, 4)}


def _loss(game: str, name: str, seed: int, samples: int | None, number: int) -> float | None:
    """None for a deal that offered no choice."""
    library, make_player = (
        import_module(f"kiebitz.{game}"),
        import_module(f"kiebitz.{game}.roster").make_player,
    )
    seed, seat = subseed(seed, number), _SEATS[game][number % len(_SEATS[game])]
    deal, rng = library.Deal.shuffled(seed), random.Random(subseed(seed, "moves"))
    player, others = make_player(name, seed), make_player("network", seed)
    while deal.mover is not None:
        deal = deal.apply((player if deal.mover == seat else others).choose(deal.view(deal.mover), rng))
    rating = library.leaks(library.Record.from_deal(deal, seat), samples=samples, threads=1).rating
    return rating and rating.loss_per_deal


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(GAMES))
@click.argument("players", nargs=-1, required=True)
@click.option("--deals", default=100, show_default=True)
@click.option("--samples", type=int)
@click.option("--seed", default=2026, show_default=True)
@click.option("--threads", type=int)
def main(
    game: str, players: tuple[str, ...], deals: int, samples: int | None, seed: int, threads: int | None
) -> None:
    before: list[float | None] = []
    for name in players:
        losses = list(process_map(partial(_loss, game, name, seed, samples), range(deals), threads))
        judged = [loss for loss in losses if loss is not None]
        line = f"{name}: {PerDeal.of(judged)} in {len(judged)} deals"
        if gaps := [a - b for a, b in zip(before, losses, strict=False) if a is not None and b is not None]:
            gap = mean_of(gaps)
            line += f"; {gap.mean:.3f} ± {gap.ci95:.3f} less than the player before"
        print(line, flush=True)
        before = losses


if __name__ == "__main__":
    main()
