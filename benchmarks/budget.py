"""Where master's rollouts pay: its moves under several budgets, priced against the network whose hands are known.

All budgets choose in the same positions, from the network's self-play. Each move is then played out on fresh worlds.
"""

import random
from time import thread_time

import click
import numpy as np

from kiebitz import schnapsen
from kiebitz.compute.work import subseed
from kiebitz.estimate import mean_of
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.values.blind import played_out, table_facts
from kiebitz.schnapsen.values.luck import exact_worlds

_STAGES = ("tricks 1 and 2", "trick 3", "trick 4", "trick 5", "closed")
_PRICING_WORLDS = 2048


def _deal(players: tuple[str, ...], seed: int) -> np.ndarray:
    """By stage and player, for one seat: the gain on the first player's move, and the seconds."""
    deal, rng, network = schnapsen.Deal.shuffled(seed), random.Random(seed), schnapsen.make_player("network")
    rows = np.zeros((len(_STAGES), len(players), 2))
    while deal.outcome is None and deal.face_up:
        view, own_seed = deal.view(), subseed(seed, len(deal.history))
        stage, moves = rows[max(view.trick_number - 2, 0) if view.stock_is_open else -1], []
        for row, name in zip(stage, players, strict=True):
            started = thread_time()
            moves.append(schnapsen.make_player(name).choose(view, random.Random(own_seed)))
            row[1] += (thread_time() - started) / 2
        codes, places = np.unique(encode_moves(moves, view.trump), return_inverse=True)
        if len(codes) > 1:
            worlds = exact_worlds(view, network.model).sample(_PRICING_WORLDS, subseed(own_seed, "price"))
            values = played_out(worlds, table_facts(view), codes, own_seed).mean(axis=0)[places]
            stage[:, 0] += (values - values[0]) / 2
        deal = deal.play(network.choose(view, rng))
    return rows


@click.command(help=__doc__)
@click.argument("players", nargs=-1, required=True)
@click.option("--deals", default=200, show_default=True)
@click.option("--seed", default=2026, show_default=True)
def main(players: tuple[str, ...], deals: int, seed: int) -> None:
    _deal(players, seed)  # loads the kernels
    found = np.array([_deal(players, subseed(seed, number)) for number in range(deals)])
    for place, name in enumerate(players):
        print(f"{name}: its gain on {players[0]}, and its time, a deal")
        stages = dict(zip(_STAGES, found[:, :, place].transpose(1, 0, 2), strict=True))
        for stage, rows in (stages | {"all": found[:, :, place].sum(axis=1)}).items():
            gain = mean_of(rows[:, 0])
            print(f"  {stage:15} {gain.mean:+.4f} ± {gain.ci95:.4f} {1000 * rows[:, 1].mean():5.0f} ms")


if __name__ == "__main__":
    main()
