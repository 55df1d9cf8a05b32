"""Schnapsen's training data."""

import os
import random
from functools import partial

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress, subseed
from kiebitz.play.dataset import KIND, SAMPLES, Dataset, chunks_of, parse_count, parse_out, schema_of, write
from kiebitz.results import Json
from kiebitz.schnapsen.advice.analyze import analyze
from kiebitz.schnapsen.advice.solve import solve
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.roster import make_player
from kiebitz.schnapsen.rules import Rules

_CHUNK = 100
_FIGURES = ("value", "ci95", "loss", "frequency", "blind", "blind_ci95", "guaranteed", "determinization")
_COLUMNS = (
    ("int64", "position"),
    ("int32", "trick"),
    ("string", "hand trump unseen led known not_held shown closed_by history"),
    ("int32", "points opp_points pending opp_pending points_at_close opp_points_at_close"),
    ("string", "move card"),
    ("bool", "exchange close marry best played"),
    ("float32", f"{' '.join(_FIGURES)} policy"),
    ("int32", "open_cards result"),
    ("string", "true_opp_hand true_stock"),
)


def _policy(view: Position) -> dict[str, float] | None:
    """The network's chance of each move. It has no say once the stock is exhausted."""
    from kiebitz.schnapsen.engine.encoding import decode_move
    from kiebitz.schnapsen.values.blind import opinion

    if not view.face_down:
        return None
    codes, _, chances = opinion(view)
    return {
        decode_move(code, view.trump): chance
        for code, chance in zip(codes.tolist(), chances.tolist(), strict=True)
    }


def _rows_of(rules: Rules, seed: int, samples: int | None) -> list[Json]:
    """One deal between two `network` players gives one of its real choices, each as likely as another."""
    deal, player, rng = Deal.shuffled(seed, rules), make_player("network"), random.Random(seed)
    choices = []
    while deal.outcome is None:
        view = deal.view(hints=False)
        move = player.choose(view, rng)
        if len(view.legal_moves()) > 1:
            choices.append((deal, view, move))
        deal = deal.play(move)
    state, view, played = choices[subseed(seed, "choice") % len(choices)]
    analysis, truth = analyze(view, samples=samples, seed=seed, threads=1), state.open_cards()
    open_values, policy = dict(solve(truth).moves), _policy(view)
    facts = {"pending": 0, "opp_pending": 0} | view.to_dict() | {"trick": view.trick_number}
    facts |= {"true_opp_hand": " ".join(truth.opp_hand or ()), "true_stock": " ".join(truth.stock or ())}
    return [
        facts
        | {
            "move": str(move),
            **{part: getattr(move, part) for part in ("card", "exchange", "close", "marry")},
        }
        | {name: getattr(analysis[move], name) for name in _FIGURES}
        | {
            "best": move == analysis.best,
            "played": move == played,
            "policy": policy and policy.get(move, 0.0),
        }
        | {"open_cards": open_values[move], "result": deal.outcome.for_seat(state.turn)}
        for move in view.legal_moves()
    ]


def _play(
    rules: Rules, seed: int, samples: int | None, weights: str, numbers: range
) -> dict[str, list[Json]]:
    from kiebitz.schnapsen.policy.weights import using

    with using(weights):
        rows = ((n, _rows_of(rules, subseed(seed, "dataset", n), samples)) for n in numbers)
        return {"moves": [row | {"position": number} for number, own in rows for row in own]}


def dataset(
    count: int,
    out: str | os.PathLike[str] | None = None,
    *,
    rules: Rules | str | None = None,
    samples: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Dataset:
    """`count` positions from play, one row a legal move, in memory or in the file `out`: .parquet or .csv.

    The seed, the rules and `samples` fix every row, and a larger `count` extends the same series. With `out`, the
    same call goes on after an interruption. `scheduler` is the address of a Dask cluster.
    """
    from kiebitz.compute.chunks import Job, format_and_weights
    from kiebitz.schnapsen.policy.weights import NETWORKS

    count = parse_count(count)
    budget = Budget(
        samples=SAMPLES if samples is None else samples, seed=seed, threads=threads, progress=progress
    )
    rules, path = Rules.parse(rules), parse_out(out)
    settings, weights = format_and_weights(path and chunks_of(path), KIND, NETWORKS)
    settings |= {"dataset": "schnapsen", "seed": budget.seed, "samples": budget.samples}
    play = partial(_play, rules, budget.seed, budget.samples, weights)
    job = Job(
        kind=KIND,
        settings=settings | rules.to_dict(),
        tables={"moves": schema_of(_COLUMNS, rules.to_dict())},
        size=_CHUNK,
        play=play,
        checked=2,
    )
    return write(job, count, path, budget, scheduler)
