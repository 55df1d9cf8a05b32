"""`tournament`: a round robin of Fipsen players."""

import os
from collections.abc import Sequence

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress
from kiebitz.fipsen.play.referee import FipsenReferee
from kiebitz.fipsen.rules import Rules
from kiebitz.play.roster import PlayerSpec
from kiebitz.play.tournament import Tournament, round_robin


def tournament(
    players: Sequence[PlayerSpec],
    *,
    deals: int = 1000,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    out: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    move_time: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """On each of `deals` shuffles, each player sits alone among three of every other, in the same seat.

    The folder `out` keeps the games, so that the same call resumes or extends the tournament. `scheduler` is the
    address of a Dask cluster to play on.
    """
    table = FipsenReferee(Rules.parse(first_lead, option_ranking))
    budget = Budget(seed=seed, threads=threads, progress=progress)
    return round_robin(
        FipsenReferee,
        lambda *_: table,
        players,
        deals,
        budget,
        out=out,
        scheduler=scheduler,
        move_time=move_time,
    )
