"""What computer players lose in a deal, as a review judges them, and how many of their mistakes get a reason.

Each player has the same deals and seats against `network`, in Fipsen `honest`. `--samples` is the review's.
The losses define the rating's levels.
"""

import json
import random
from collections import Counter
from functools import partial
from typing import TextIO

import click

from kiebitz.compute.processes import process_map
from kiebitz.compute.work import subseed
from kiebitz.estimate import Share, mean_of
from kiebitz.games import GAMES, game_named
from kiebitz.records.rating import PerDeal
from kiebitz.results import Json

_SEATS = {"schnapsen": (0, 1), "fipsen": (1, 2, 3, 4)}
_OTHERS = {"schnapsen": "network", "fipsen": "honest"}
_NO_REASON = ("level", "unexplained")


def _decisions(game: str, name: str, seed: int, samples: int | None, number: int) -> list[Json]:
    """The player's choices in one deal."""
    own, seed = game_named(game), subseed(seed, number)
    seat, rng = _SEATS[game][number % len(_SEATS[game])], random.Random(subseed(seed, "moves"))
    deal, player, others = (
        own.Deal.shuffled(seed),
        own.roster.make(name, seed),
        own.roster.make(_OTHERS[game], seed),
    )
    while deal.mover is not None:
        deal = deal.apply((player if deal.mover == seat else others).choose(deal.view(deal.mover), rng))
    if all(mover != seat for mover, _ in deal.history):
        return []
    review = own.review(own.Record.from_deal(deal, seat), seat="me", samples=samples, threads=1)
    return [decision.to_dict() for decision in review.decisions if not decision.forced]


def _on_reasons(mistakes: list[Json]) -> str:
    codes = Counter(next((r["code"] for r in m["explanation"]), "unexplained") for m in mistakes)
    specific = Share.of(len(mistakes) - sum(codes[code] for code in _NO_REASON), len(mistakes))
    return f"  {specific} of {len(mistakes)} mistakes have a specific reason: {dict(codes.most_common())}"


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(GAMES))
@click.argument("players", nargs=-1, required=True)
@click.option("--deals", default=150, show_default=True)
@click.option("--samples", type=int)
@click.option("--seed", default=2026, show_default=True)
@click.option("--threads", type=int)
@click.option("--mistakes", type=click.File("w"), help="Write them here, as JSON Lines.")
def main(
    game: str,
    players: tuple[str, ...],
    deals: int,
    samples: int | None,
    seed: int,
    threads: int | None,
    mistakes: TextIO | None,
) -> None:
    before: list[float | None] = []
    for name in players:
        reviewed = list(process_map(partial(_decisions, game, name, seed, samples), range(deals), threads))
        losses = [sum(decision["loss"] for decision in deal) if deal else None for deal in reviewed]
        judged = [loss for loss in losses if loss is not None]
        line = f"{name}: {PerDeal.of(judged)} in {len(judged)} deals"
        if gaps := [a - b for a, b in zip(before, losses, strict=False) if a is not None and b is not None]:
            gap = mean_of(gaps)
            line += f"; {gap.mean:.3f} ± {gap.ci95:.3f} less than the player before"
        print(line, flush=True)
        if marked := [decision for deal in reviewed for decision in deal if decision["mistake"]]:
            print(_on_reasons(marked), flush=True)
        if mistakes:
            mistakes.writelines(f"{json.dumps(decision)}\n" for decision in marked)
        before = losses


if __name__ == "__main__":
    main()
