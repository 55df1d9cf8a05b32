"""What each part of master adds: several players meet one opponent on the same deals, with the same luck.

They are compared shuffle by shuffle with the first of them. The figures are in docs/measurements.md.
"""

import random
from functools import partial
from time import thread_time

import click
import numpy as np

from kiebitz import schnapsen
from kiebitz.compute.processes import process_map
from kiebitz.compute.work import subseed
from kiebitz.estimate import mean_of
from kiebitz.schnapsen.players.network import known_model
from kiebitz.schnapsen.values.luck import luck_adjusted


def _shuffle(opponent: str, players: tuple[str, ...], seed: int) -> np.ndarray:
    """For each player, over both seats: the plain and the adjusted result, and its seconds and moves."""
    rows, replies = np.zeros((len(players), 4)), {}
    for seat, (row, name) in ((seat, entry) for seat in (0, 1) for entry in zip(rows, players, strict=True)):
        deal, player, other = schnapsen.Deal.shuffled(seed), *map(schnapsen.make_player, (name, opponent))
        while deal.outcome is None:
            rng, started = random.Random(subseed(seed, len(deal.history))), thread_time()
            if deal.turn == seat:
                move = player.choose(deal.view(), rng)
                row[2:] += thread_time() - started, 1
            else:  # the opponent need not think twice about one position
                move = replies[deal.history] = replies.get(deal.history) or other.choose(deal.view(), rng)
            deal = deal.play(move)
        row[:2] += deal.payoff(seat) / 2, luck_adjusted(deal, seat, seed, {1 - seat: known_model(other)}) / 2
    return rows


def _in_the_arena(opponent: str, name: str, deals: int, seed: int, threads: int | None) -> np.ndarray:
    """The bots of the VU engine play only there, and it keeps only each game's plain result."""
    games = schnapsen.arena(
        name, opponent, deals=deals, seed=seed, threads=threads, luck_adjusted=False
    ).games
    pairs = np.reshape([(g.game_points / 2, np.nan, g.seconds, g.decisions) for g in games], (-1, 2, 4))
    return pairs.sum(axis=1)


def _figures(results: np.ndarray) -> str:
    plain, adjusted = map(mean_of, results.T[:2])
    return f"{plain.mean:+.3f} ± {plain.ci95:.3f}, without luck {adjusted.mean:+.3f} ± {adjusted.ci95:.3f}"


@click.command(help=__doc__)
@click.argument("opponent")
@click.argument("players", nargs=-1, required=True)
@click.option("--deals", default=1000, show_default=True)
@click.option("--seed", default=2026, show_default=True)
@click.option("--threads", type=int)
def main(opponent: str, players: tuple[str, ...], deals: int, seed: int, threads: int | None) -> None:
    if opponent.startswith("vu-"):
        results = np.array([_in_the_arena(opponent, name, deals, seed, threads) for name in players])
    else:
        seeds = [subseed(seed, number) for number in range(deals // 2)]
        results = np.stack(list(process_map(partial(_shuffle, opponent, players), seeds, threads)), axis=1)
    for name, rows in zip(players, results, strict=True):
        milliseconds = 1000 * rows[1:, 2].sum() / rows[1:, 3].sum()
        print(f"{name} against {opponent}: {_figures(rows)}; {milliseconds:.0f} ms a move")
    for name, rows in zip(players[1:], results[1:], strict=True):
        print(f"{players[0]} gains on {name}: {_figures(results[0] - rows)}")


if __name__ == "__main__":
    main()
