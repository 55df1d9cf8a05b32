"""`tournament`: a round robin of Schnapsen players."""

import os
from collections.abc import Sequence
from functools import partial

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress
from kiebitz.play.roster import PlayerSpec
from kiebitz.play.tournament import Tournament, round_robin
from kiebitz.schnapsen.play.referee import SchnapsenReferee, referee_for
from kiebitz.schnapsen.rules import Rules


def tournament(
    players: Sequence[PlayerSpec],
    *,
    deals: int = 200,
    rules: Rules | str | None = None,
    out: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    move_time: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Every pair plays the `deals` that `arena` would give it, under one rule set.

    The folder `out` keeps the games, so that the same call resumes or extends the tournament. `scheduler` is the
    address of a Dask cluster to play on.
    """
    budget = Budget(seed=seed, threads=threads, progress=progress)
    return round_robin(
        SchnapsenReferee,
        partial(referee_for, rules),
        players,
        deals,
        budget,
        out=out,
        scheduler=scheduler,
        move_time=move_time,
    )
