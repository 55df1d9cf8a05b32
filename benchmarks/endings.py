"""The figures of docs/measurements.md: `endings.py times`, `losses` and `mixing`, on positions from play."""

import argparse
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice
from statistics import median

from commands import _flags, _run
from kiebitz import schnapsen
from kiebitz.compute.work import subseed
from kiebitz.estimate import Share, mean_of
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.players.network import NetworkPlayer

Wanted = Callable[[Position], bool]
_METHODS = ("guaranteed", "determinization", "rollout")
_WORTH_COUNTING = 0.05  # a loss of so many game points is a mistake


def from_play(wanted: Wanted, seed: int) -> Iterator[Position]:
    """Real choices in the network's own play, one from a deal, so that they are independent."""
    player = NetworkPlayer()
    for number in count():
        rng, deal, found = (
            random.Random(subseed(seed, number)),
            schnapsen.Deal.shuffled(subseed(seed, number)),
            [],
        )
        while deal.outcome is None and deal.face_up is not None:
            view = deal.view(hints=False)
            found += [view] * (len(view.legal_moves()) > 1 and wanted(view))
            deal = deal.play(player.choose(view, rng))
        if found:
            yield rng.choice(found)


def _leading(trick: int) -> Wanted:
    return lambda view: view.stock_is_open and view.led is None and view.trick_number == trick


def _with_full_ranges(view: Position) -> dict[str, object]:
    return replace(view, history=(), known=(), not_held=(), shown=()).to_dict()


def times(rows: list[str], positions: int, seed: int) -> None:
    """Whole processes, always for the leader: the follower's game is a part of it."""
    kinds: dict[str, tuple[int, float, dict[str, str]]] = {
        "trick-5": (5, 0.005, {}),
        "closed-at-4": (4, 0.005, {"closed_by": "me"}),
        "trick-4": (4, 0.01, {}),
        "closed-at-3": (3, 0.005, {"closed_by": "me"}),
    }
    for name in rows or kinds:
        trick, gap, closing = kinds[name]
        views = islice(from_play(_leading(trick), seed), positions)
        runs = [
            _run(_flags("schnapsen equilibrium", _with_full_ranges(v) | closing | {"gap": gap}))
            for v in views
        ]
        seconds = [run.seconds for run in runs]
        peak = max(run.megabytes for run in runs)
        print(
            f"{name}: median {median(seconds):.2f} s, longest {max(seconds):.2f} s, {peak:.0f} MB", flush=True
        )


def _small_endings() -> dict[str, Wanted]:
    return {
        "trick 5, leading": _leading(5),
        "trick 5, following": lambda view: (
            view.stock_is_open and view.led is not None and view.trick_number == 5
        ),
        "closed": lambda view: view.closed_by is not None and len(view.hand) + view.face_down <= 9,
    }


def mixing(positions: int, seed: int) -> None:
    """How often the equilibrium mixes, and what keeping to one move would cost the hand then."""
    for name, wanted in _small_endings().items():
        views = islice(from_play(wanted, seed), positions)
        costs = [schnapsen.solve_equilibrium(view, threads=1).mix_worth for view in views]
        mixed = [cost for cost in costs if cost > 0]
        cost = mean_of(mixed)
        worth = f", worth {cost.mean:.2f} ± {cost.ci95:.2f}" if len(mixed) > 1 else ""
        print(f"{name}: mixes in {Share.of(len(mixed), positions)}{worth}")


def losses(positions: int, seed: int) -> None:
    """What each method's move is worth less than the best, against the opponent's equilibrium strategy."""
    for name, wanted in _small_endings().items():
        lost: dict[tuple[str, bool], list[float]] = {
            (m, read): [] for read in (False, True) for m in _METHODS
        }
        for view in islice(from_play(wanted, seed), positions):
            for read in (False, True):
                position = replace(view, read_play=read)
                solved = schnapsen.solve_equilibrium(position, threads=1)
                best = max(entry.value for entry in solved.moves)
                for method in _METHODS:
                    move = schnapsen.analyze(position, method=method, threads=1).best
                    lost[method, read].append(best - solved[move].value)
        for (method, read), each in lost.items():
            loss, mistakes = mean_of(each), sum(one > _WORTH_COUNTING for one in each)
            ranges = "from the play" if read else "even"
            print(
                f"{name}, ranges {ranges}, {method}: {loss.mean:.3f} ± {loss.ci95:.3f}, {mistakes} mistakes",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", choices=("times", "mixing", "losses"))
    parser.add_argument("rows", nargs="*", help="with times: only these")
    parser.add_argument("--positions", type=int)
    parser.add_argument("--seed", type=int, default=2026)
    asked = parser.parse_args()
    if asked.figures == "times":
        times(asked.rows, asked.positions or 10, asked.seed)
    elif asked.figures == "mixing":
        mixing(asked.positions or 300, asked.seed)
    else:
        losses(asked.positions or 400, asked.seed)
