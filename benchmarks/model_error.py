"""The error of Schnapsen's rollouts: `measure` gives the shares of advice/model_error.py, and `check` tests them.

The reference is the equilibrium from trick 4 on and in small closed deals. Elsewhere nothing perfect is in reach, and
it is a playout by the network of `expert`, which was trained apart. Every other position forgets its history.
"""

import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click
import numpy as np

from endings import from_play
from kiebitz import schnapsen
from kiebitz.compute.work import Budget, subseed
from kiebitz.estimate import Share
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.advice.blind_values import is_quick_to_solve
from kiebitz.schnapsen.advice.model_error import SHARES, class_of, spread_of
from kiebitz.schnapsen.advice.valuation import value_position
from kiebitz.schnapsen.beliefs.ranges import belief_of
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.values.rollout import rollout_judge

_SAMPLES = 8192
_PLAUSIBLE = 0.5  # moves that lose more by the rollouts are not measured
_REVERSAL = 0.1
_GAP = 0.01  # to which the reference is solved
_TEMPTING = 0.5  # a close that is at most so far behind the best move

_store_option = click.option(
    "--store", type=click.Path(path_type=Path), required=True, help="Keeps solved endings."
)


@click.group(help=__doc__)
def main() -> None:
    pass


def _positions(stage: str, leading: bool, seed: int) -> Iterator[Position]:
    def wanted(view: Position) -> bool:
        return (view.led is None) == leading and class_of(view, view.legal_moves()[0])[0] == stage

    for number, view in enumerate(from_play(wanted, subseed(seed, stage, leading))):
        yield replace(view, history=()) if number % 2 and view.played else view


def _kept(store: Path, name: str, view: Position, work: Callable[[], dict]) -> dict:
    """Empty the store when the network changes: it weights the ranges."""
    file = store / f"{name}-{hashlib.sha256(json.dumps(view.to_dict()).encode()).hexdigest()[:16]}.json"
    if not file.exists():
        store.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(work()))
    return json.loads(file.read_text())


def _equilibrium(view: Position, store: Path) -> dict[str, float]:
    def solve() -> dict[str, float]:
        return {e.move: e.value for e in schnapsen.solve_equilibrium(view, gap=_GAP, threads=1).moves}

    return _kept(store, "solved", view, solve)


def _other_network(view: Position, moves: list[str]) -> dict[str, float]:
    worlds = belief_of(view, read=True).worlds.sample(_SAMPLES, 1)
    results = rollout_judge(view).results(worlds, encode_moves(moves, view.trump))
    return dict(zip(moves, results.mean(axis=0).tolist(), strict=True))


def _errors(view: Position, store: Path) -> dict[str, list[float]]:
    """Each plausible move's value by rollouts, its error and its spread, the best first."""
    budget = Budget(samples=_SAMPLES, threads=1)
    valued = value_position(replace(view, read_play=True), view.legal_moves(), None, "rollout", budget).valued
    valued = [v for v in valued if valued[0].utility - v.utility <= _PLAUSIBLE]
    solvable = (view.stock_is_open and view.trick_number >= 4) or is_quick_to_solve(view)
    truth = _equilibrium(view, store) if solvable else _other_network(view, [v.move for v in valued])
    return {
        v.move: [v.utility, v.utility - truth[v.move], spread_of(v.average.chances, v.stakes.utility)]
        for v in valued
    }


@main.command()
@click.option("--positions", default=60, show_default=True, help="For each stage, leading and following.")
@click.option(
    "--fourth", default=36, show_default=True, help="The same for trick 4, which takes seconds to solve."
)
@click.option("--seed", default=1, show_default=True)
@_store_option
def measure(positions: int, fourth: int, seed: int, store: Path) -> None:
    """The share of the spread that covers 19 errors in 20: among all plausible moves, and among each kind's best.

    The best is partly the one that the network defends worst, so its errors are often the larger.
    """
    underrated = []
    for stage, leading in dict.fromkeys((stage, kind != "reply") for stage, kind in SHARES):
        found = defaultdict(list)
        for view in islice(_positions(stage, leading, seed), fourth if stage == "trick 4" else positions):
            rows = defaultdict(list)
            for move, (_, error, spread) in _kept(
                store, "errors", view, lambda v=view: _errors(v, store)
            ).items():
                rows[class_of(view, schnapsen.Move(move))].append(abs(error) / spread)
                if "close" in move and view.trick_number <= 4:
                    underrated.append(-error / spread)
            for name, shares in rows.items():
                found[name].append(shares)
        for name, lists in sorted(found.items()):
            share = max(
                np.quantile(np.concatenate(lists), 0.95), np.quantile([each[0] for each in lists], 0.95)
            )
            print(f"{name}: {share:.2f},  # {len(lists)} positions", flush=True)
    print(f"UNDERRATED_CLOSE = {np.quantile(underrated, 0.95):.2f}  # {len(underrated)} moves")


def _answer(view: Position) -> dict:
    start = time.process_time()
    return schnapsen.should_close(view, threads=1).to_dict() | {"seconds": time.process_time() - start}


@main.command()
@click.option("--positions", default=100, show_default=True)
@click.option("--seed", default=2026, show_default=True)
@_store_option
def check(positions: int, seed: int, store: Path) -> None:
    """Default answers to fresh leads to trick 4, against the equilibrium."""
    covered, bands, seconds, tempting, reversed_verdicts = [], [], [], [], 0
    for view in islice(_positions("trick 4", True, seed), positions):
        answer = _kept(store, "answer", view, lambda v=view: _answer(v))
        if "solved_in_doubt" in answer["note_codes"]:
            seconds.append(answer["seconds"])
        if answer["moves"][0]["method"] == "equilibrium":
            truth = {entry["move"]: entry["value"] for entry in answer["moves"]}
        else:
            truth = _equilibrium(view, store)
            bands.append(answer["ci95"] + answer["model_error"])
            covered.append(abs(answer["value"] - max(truth.values())) <= bands[-1] + _GAP)
        closing, staying = (
            max(v for m, v in truth.items() if ("close" in m) == kind) for kind in (True, False)
        )
        reversed_verdicts += {"close": staying - closing, "open": closing - staying}.get(
            answer["verdict"], 0
        ) >= _REVERSAL
        if answer["close"]["loss"] <= _TEMPTING:
            tempting.append(answer["verdict"])
    print(
        f"Solved: {len(seconds)} of {positions}, in {np.median(seconds):.1f} s of one core, at most {max(seconds):.1f}"
    )
    print(
        f"The others are covered in {Share.of(sum(covered), len(covered))}; median band {np.median(bands):.2f}"
    )
    print(f"Verdicts reversed by {_REVERSAL}: {reversed_verdicts}")
    print(f"Unclear: {tempting.count('unclear')} of {len(tempting)} tempting closes")


if __name__ == "__main__":
    main()
