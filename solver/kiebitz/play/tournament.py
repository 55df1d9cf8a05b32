"""A round robin: every pair of players plays duplicate games on the same shuffles.

A pair's margin on a shuffle is half the difference of their results in the compared seat. A player's rating is
the mean of its margins against all players, itself included. Those are the ratings, adding up to 0, whose
differences fit the margins best by least squares. Intervals are taken over the shuffles, which are independent.
"""

import hashlib
import inspect
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from kiebitz.compute.work import Budget
from kiebitz.errors import InvalidText, LimitExceeded, quoted
from kiebitz.language import tr, tr_later, trn
from kiebitz.play.archive import Entry, file_name, save_records
from kiebitz.play.arena import MAX_DEALS, Arena, count_shuffles, duplicates, hosting, shuffle_seed
from kiebitz.play.referee import Referee
from kiebitz.play.roster import PlayerSpec, name_of
from kiebitz.play.watch import Watch
from kiebitz.records.decision import unit_in_words
from kiebitz.results import Json, Result, Summary, listed, rounded

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from kiebitz.estimate import Estimate

_KIND = tr_later("tournament")
MAX_PLAYERS = 64
_GAMES_A_CHUNK = 120
_COLUMNS = {"shuffle": "int64", "seed": "int64", "seat": "int8", "player": "string", "others": "string"}
_COLUMNS |= {"result": "float64", "ending": "string", "moves": "string"}


class Rating(NamedTuple):
    player: str
    rating: float
    ci95: float


class Pair(NamedTuple):
    """What `a`, the higher rated, gains on `b` a deal."""

    a: str
    b: str
    margin: float
    ci95: float
    p_value: float


@dataclass(frozen=True)
class Tournament(Result):
    """`players` are best first. Each pair played `deals`. `lead` is the first rating less the second."""

    table: Referee = field(repr=False)
    seed: int
    deals: int
    players: tuple[Rating, ...]
    pairs: tuple[Pair, ...]
    lead: "Estimate"
    rows: "pa.Table" = field(repr=False, compare=False)

    @property
    def rules(self) -> Any:
        return self.table.rules

    @property
    def summary(self) -> Summary:
        (best, rating, ci95), second = self.players[0], self.players[1].player
        if self.lead.mean > self.lead.ci95:
            lead = tr_later("Its lead over {second}, {lead:.3f} ± {ci95:.3f}, is clear.")
        else:
            lead = tr_later("Its lead over {second}, {lead:.3f} ± {ci95:.3f}, could be chance.")
        headline = trn(
            "{best} comes first of {players}: {rating:+.3f} ± {ci95:.3f} {unit} "
            "a deal above the average, over {n:,} deal a pair.",
            "{best} comes first of {players}: {rating:+.3f} ± {ci95:.3f} {unit} "
            "a deal above the average, over {n:,} deals a pair.",
            self.deals,
            best=best,
            players=len(self.players),
            rating=rating,
            ci95=ci95,
            unit=unit_in_words(self.table.unit),
        )
        return Summary.of(headline, tr(lead, second=second, lead=self.lead.mean, ci95=self.lead.ci95))

    def to_dict(self) -> Json:
        key = f"{self.table.unit.replace(' ', '_')}_per_deal"
        pairs = [
            {"a": a, "b": b, key: margin, "ci95": ci95, "p_value": p} for a, b, margin, ci95, p in self.pairs
        ]
        rules = self.rules.to_dict()
        settings = {"deals": self.deals, "seed": self.seed, "rules": str(self.rules), **rules}
        return settings | {"players": self._table(), "pairs": pairs} | self.summary.to_dict()

    def _table(self) -> list[Json]:
        return [rating._asdict() for rating in self.players]

    def margins(self) -> dict[str, dict[str, tuple[float, float]]]:
        """By player and opponent, both best first: the margin and its `ci95`."""
        found = {(p.a, p.b): (p.margin, p.ci95) for p in self.pairs}
        found |= {(p.b, p.a): (0.0 - p.margin, p.ci95) for p in self.pairs}
        names = [rating.player for rating in self.players]
        return {a: {b: found[a, b] for b in names if b != a} for a in names}

    def cross_table(self) -> "pd.DataFrame":
        """What each row's player gains a deal on each column's."""
        import pandas as pd

        margins = self.margins()
        rows = [[row[b][0] if b in row else None for b in margins] for row in margins.values()]
        return pd.DataFrame(rows, index=list(margins), columns=list(margins), dtype=float)

    def games(self) -> "pd.DataFrame":
        """A row for each game, from the side of `player`, who had `seat` against `others`."""
        return self.rows.to_pandas()

    def save_records(self, folder: str | os.PathLike[str]) -> None:
        """A folder for each player, with the games in which it was alone on its side, as `me`."""
        entries: dict[str, list[Entry]] = defaultdict(list)
        for row in self.rows.to_pylist():
            entry = Entry(*(row[name] for name in Entry._fields))
            entries[entry.player].append(entry)
            rest = [seat for seat in self.table.seats if seat != entry.seat]
            if len(rest) == 1:
                entries[entry.others].append(
                    entry._replace(seat=rest[0], player=entry.others, others=entry.player)
                )
        taken: list[str] = []
        for player in sorted(entries):
            name = file_name(player)
            taken.append(name.lower())
            twins = taken.count(name.lower())
            save_records(self.table, entries[player], Path(folder, name if twins == 1 else f"{name}.{twins}"))


def _checked(players: Sequence[PlayerSpec]) -> list[PlayerSpec]:
    specs = [players] if isinstance(players, str) else list(players)
    names = [name_of(spec) for spec in specs]
    if len(specs) < 2:
        raise InvalidText(tr("a tournament needs at least two players"), "players")
    if len(specs) > MAX_PLAYERS:
        raise LimitExceeded(
            tr("{players:,} players are over the limit of {limit}", players=len(specs), limit=MAX_PLAYERS),
            "players",
            limit=MAX_PLAYERS,
        )
    if twice := sorted({quoted(name) for name in names if names.count(name) > 1}):
        raise InvalidText(
            tr("each player needs a name of its own, but {names} is given twice", names=listed(twice)),
            "players",
        )
    return sorted(specs, key=name_of)  # the order in which they are given changes nothing


def _fingerprints(referee: Referee, specs: Sequence[PlayerSpec], watch: Watch) -> dict[str, str]:
    """A digest of each guest's source file: the games of a changed player must not join the earlier ones."""
    digests = {}
    with hosting(referee.roster, specs, watch):
        for spec in specs:
            referee.make_player(spec, 0)
        for spec in filter(referee.roster.is_guest, specs):
            with suppress(TypeError, OSError):  # it has no file
                source = Path(inspect.getfile(referee.roster.load(spec))).read_bytes()
                digests[f"source of {name_of(spec)}"] = hashlib.sha256(source).hexdigest()[:16]
    return digests


def _play(
    referee: Referee, specs: Sequence[PlayerSpec], seed: int, arena: Arena, shuffles: range
) -> dict[str, list[Json]]:
    numbered = [
        (number, fixture)
        for number in shuffles
        for a, b in combinations(specs, 2)
        for fixture in duplicates(a, b, [shuffle_seed(seed, number)])
    ]
    games = arena.play(referee, [fixture for _, fixture in numbered])
    rows = [
        {"shuffle": number, "player": name_of(fixture.player), "others": name_of(fixture.others)}
        | game._asdict()
        for (number, fixture), game in zip(numbered, games, strict=True)
    ]
    return {"games": rows}


def _play_on_a_worker(
    referee: Referee, specs: Sequence[PlayerSpec], seed: int, move_time: float | None, shuffles: range
) -> dict[str, list[Json]]:
    """Guests play apart: a worker's threads would share the global generators, and a death would lose the name."""
    with Arena(referee.roster, specs, 1, move_time, apart=True) as arena:
        return _play(referee, specs, seed, arena, shuffles)


def round_robin(
    kind: type[Referee],
    referee_for: Callable[[Arena, Sequence[PlayerSpec]], Referee],
    players: Sequence[PlayerSpec],
    deals: object,
    budget: Budget,
    *,
    out: str | os.PathLike[str] | None,
    scheduler: str | None,
    move_time: float | None,
) -> Tournament:
    """Play whatever the folder `out` still lacks, and rate the players."""
    import pyarrow as pa

    from kiebitz.compute.chunks import Job, fill, format_and_weights

    specs, shuffles = _checked(players), count_shuffles(kind, deals)
    games_a_shuffle = len(specs) * (len(specs) - 1)
    if shuffles * games_a_shuffle > 2 * MAX_DEALS:
        fault = tr(
            "that makes {games:,} games, over the limit of {limit:,}",
            games=shuffles * games_a_shuffle,
            limit=2 * MAX_DEALS,
        )
        raise LimitExceeded(fault, limit=2 * MAX_DEALS).within("deals", "deals")
    with ExitStack() as stack:
        arena = stack.enter_context(Arena(kind.roster, specs, budget.threads, move_time))
        referee = referee_for(arena, specs)
        path = Path(stack.enter_context(TemporaryDirectory()) if out is None else out)
        settings: Json = {"format": 1}
        if shipped := referee.shipped_weights():
            settings, weights = format_and_weights(path, _KIND, shipped)
            referee = replace(referee, weights=weights)
        settings |= {"game": referee.game, "seed": budget.seed, **referee.rules.to_dict()}
        settings |= {"players": list(map(name_of, specs))} | arena.run(partial(_fingerprints, referee, specs))
        here = partial(_play, referee, specs, budget.seed, arena)
        job = Job(
            kind=_KIND,
            settings=settings,
            tables={"games": pa.schema(_COLUMNS.items())},
            size=max(1, _GAMES_A_CHUNK // games_a_shuffle),
            play=here
            if scheduler is None
            else partial(_play_on_a_worker, referee, specs, budget.seed, move_time),
            checked=0 if out is None or any(map(referee.roster.is_guest, specs)) else 1,
        )
        folder = fill(path, job, shuffles, replace(budget, threads=1), scheduler)  # the arena uses the cores
        chunks = [chunk for chunk in folder.chunks() if chunk.start < shuffles]
        rows = folder.read("games", chunks).slice(0, shuffles * games_a_shuffle)
    return _rated(referee, list(map(name_of, specs)), budget.seed, rows)


def _rated(referee: Referee, names: Sequence[str], seed: int, rows: "pa.Table") -> Tournament:
    import numpy as np

    from kiebitz.estimate import mean_of

    first, second = np.triu_indices(len(names), 1)
    results = rows["result"].to_numpy().reshape(-1, len(first), 2)
    margins = np.zeros((len(results), len(names), len(names)))
    margins[:, first, second] = (results[..., 0] - results[..., 1]) / 2
    margins[:, second, first] = -margins[:, first, second]
    ratings = margins.mean(axis=2)
    order = np.argsort(-ratings.mean(axis=0), kind="stable").tolist()
    players, pairs = [], []
    for a in order:
        rating = mean_of(ratings[:, a], referee.span)
        players.append(Rating(names[a], rounded(rating.mean), rounded(rating.ci95)))
    for a, b in combinations(order, 2):
        margin = mean_of(margins[:, a, b], referee.span)
        figures = rounded(margin.mean), rounded(margin.ci95), float(f"{margin.p_value:.3g}")
        pairs.append(Pair(names[a], names[b], *figures))
    lead = mean_of(ratings[:, order[0]] - ratings[:, order[1]], referee.span)
    return Tournament(
        referee, seed, len(results) * referee.deals_a_shuffle, tuple(players), tuple(pairs), lead, rows
    )
