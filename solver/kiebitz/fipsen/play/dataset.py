"""Fipsen's training data."""

import os
import random
from functools import partial
from itertools import count as counting

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress, subseed
from kiebitz.errors import blaming
from kiebitz.fipsen.advice.hint import weigh_actions
from kiebitz.fipsen.advice.solve import solve
from kiebitz.fipsen.game.deal import Deal
from kiebitz.fipsen.game.opponents import BIDDERS, HONEST
from kiebitz.fipsen.roster import make_player
from kiebitz.fipsen.rules import Rules
from kiebitz.play.dataset import KIND, SAMPLES, Dataset, parse_count, parse_out, schema_of, write
from kiebitz.reading.fields import is_blank, parse_choice
from kiebitz.results import Json

FORMAT = 1
_CHUNK = 100
_FIGURES = ("value", "ci95", "loss", "loss_ci95", "make")
_COLUMNS = (
    ("int64", "position"),
    ("string", "phase"),
    ("int32", "seat declarer"),
    ("string", "hand drawn discard auction bid contract trump plays"),
    ("bool", "took_skat"),
    ("string", "move"),
    ("bool", "best played"),
    ("float32", " ".join(_FIGURES)),
    ("int32", "open_tricks"),
    ("float32", "result"),
    ("string", "true_hands true_skat true_spare"),
)


def _played_out(rules: Rules, opponents: str, seed: int) -> Deal:
    """A deal among four such players. One that is over as it is dealt has no decision, and is dealt again."""
    deals = (Deal.shuffled(subseed(seed, attempt), rules) for attempt in counting())
    deal, player = next(deal for deal in deals if deal.turn), make_player(opponents, seed)
    while deal.turn:
        deal = deal.apply(player.choose(deal.view(deal.turn), random.Random(seed)))
    return deal


def _open_tricks(deal: Deal, card: str) -> int | None:
    """The declarer's tricks after this card, with all cards face up."""
    if deal.phase != "play" or deal.play is None:
        return None
    hands, plays = [" ".join(hand) for hand in deal.hands], " ".join((*deal.play.cards, card))
    return solve(
        hands, trump=deal.play.trump, seat=deal.play.declarer, plays=plays, **deal.rules.to_dict()
    ).tricks


def _rows_of(rules: Rules, opponents: str, seed: int, samples: int | None) -> list[Json]:
    """One deal gives one of its real choices, each as likely as another. Advice leaves some moves unvalued."""
    deal = _played_out(rules, opponents, seed)
    steps = [
        step for step in zip(deal.states(), deal.history, strict=False) if len(step[0].legal_actions()) > 1
    ]
    state, (seat, played) = steps[subseed(seed, "choice") % len(steps)]
    view = state.view(seat)
    valued = weigh_actions(view, played, opponents=opponents, samples=samples, seed=seed, threads=1)
    figures = {entry.action: {name: getattr(entry, name) for name in _FIGURES} for entry in valued}
    facts = {name: value if value != "" else None for name, value in view.to_dict().items()}
    facts |= {
        "opponents": opponents,
        "result": deal.payoff(seat),
        "true_hands": " / ".join(map(" ".join, state.hands)),
        "true_skat": " ".join(state.skat),
        "true_spare": " ".join(state.spare),
    }
    return [
        facts
        | figures.get(move, {})
        | {"move": move, "best": move == valued[0].action, "played": move == played}
        | {"open_tricks": _open_tricks(state, move)}
        for move in view.legal_actions()
    ]


def _play(
    rules: Rules, opponents: str, seed: int, samples: int | None, numbers: range
) -> dict[str, list[Json]]:
    rows = ((n, _rows_of(rules, opponents, subseed(seed, "dataset", n), samples)) for n in numbers)
    return {"moves": [row | {"position": number} for number, own in rows for row in own]}


def dataset(
    count: int,
    out: str | os.PathLike[str] | None = None,
    *,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    opponents: str | None = None,
    samples: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Dataset:
    """`count` positions from play, one row a legal action, in memory or in the file `out`: .parquet or .csv.

    `opponents` names the one kind of player who sits at all four seats, and whom the labels expect. The rest is as
    in `schnapsen.dataset`.
    """
    from kiebitz.compute.chunks import Job

    count, path, rules = parse_count(count), parse_out(out), Rules.parse(first_lead, option_ranking)
    with blaming("opponents"):
        players = HONEST if is_blank(opponents) else parse_choice(opponents, BIDDERS)
    budget = Budget(
        samples=SAMPLES if samples is None else samples, seed=seed, threads=threads, progress=progress
    )
    table = rules.to_dict() | {"opponents": players}
    job = Job(
        kind=KIND,
        settings={"format": FORMAT, "dataset": "fipsen", "seed": budget.seed, "samples": budget.samples}
        | table,
        tables={"moves": schema_of(_COLUMNS, table)},
        size=_CHUNK,
        play=partial(_play, rules, players, budget.seed, budget.samples),
        checked=2,
    )
    return write(job, count, path, budget, scheduler)
