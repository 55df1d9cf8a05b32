"""Match play: what each result of a deal is worth at a match score, from a table built by self-play."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from kiebitz.compute.work import Budget, map_all, subseed
from kiebitz.results import Json
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH, PRESETS, Rules

if TYPE_CHECKING:
    from kiebitz.compute.compiled import Floats, Ints

TABLE_FILE = Path(__file__).with_name("match_table.json")
_RESULTS = range(-3, 4)
_BATCHES = 100
_LEADS = ("following", "leading")
_COUNTING_ON = ", count-after-close"
RULE_SETS = PRESETS | {
    name + _COUNTING_ON: replace(rules, count_after_close=True)
    for name, rules in PRESETS.items()
    if rules.closing
}


class Stakes(NamedTuple):
    """Arrays over the results -3 to 3. `match_win` is None outside a match.

    `utility` ranks the moves. It is game points, or in a match the expected match score stretched to the same
    range, so that tolerances and losses mean about the same at every score.
    """

    utility: "Floats"
    match_win: "Floats | None"


@cache
def shipped_tables() -> Json:
    return json.loads(TABLE_FILE.read_text(encoding="utf-8"))


def _chance(tables: Json, leading: bool, need: int, opp_need: int, shutout: int = 0) -> float:
    """My chance, before a deal, to win the match; with its length as `shutout`, to win it to nil."""
    if opp_need <= 0 or opp_need < shutout:
        return 0.0
    if need <= 0:
        return 1.0
    if shutout:
        return tables["shutout"][_LEADS[leading]][need - 1]
    return tables["win"][_LEADS[leading]][need - 1][opp_need - 1]


def _score_after(need: int, opp_need: int, result: int) -> tuple[int, int]:
    return need - max(result, 0), opp_need + min(result, 0)


def _table_for(rules: Rules) -> Json:
    """The table of the nearest preset, counting on after a close or not: other switches hardly move it."""
    name = rules.to_dict()["rules"]
    counts_on = rules.count_after_close and rules.closing and PRESETS[name].closing
    return shipped_tables()["rules"][name + _COUNTING_ON * counts_on]


def stakes_of(position: Position) -> Stakes:
    """This deal's dealer leads the next. If the dealer is not known, both cases count alike.

    A shutout is still open to a player whose opponent needs 7 or more, and no less than that player.
    """
    if position.game_points is None or position.opp_game_points is None:
        return Stakes(np.arange(-3.0, 4.0), None)
    tables = _table_for(position.rules)
    leads = {"me": [True], "opp": [False], None: [True, False]}[position.dealer]
    scores = [_score_after(position.game_points, position.opp_game_points, result) for result in _RESULTS]

    def mean_chance(mine: bool, shutout: int) -> "Floats":
        sides = [score if mine else score[::-1] for score in scores]
        return np.mean(
            [[_chance(tables, lead == mine, *side, shutout) for side in sides] for lead in leads], axis=0
        )

    win = mean_chance(mine=True, shutout=0)
    worth = 2 * win - 1
    if position.rules.shutout_doubles:
        length = max(MATCH_LENGTH, position.game_points, position.opp_game_points)
        worth += mean_chance(mine=True, shutout=length) - mean_chance(mine=False, shutout=length)
    return Stakes(6 * (worth - worth[0]) / (worth[-1] - worth[0]) - 3, win)


def tables_from(chances: "Floats") -> Json:
    """The tables, when every deal gives its first leader the results -3 to 3 with these chances."""
    size = range(LONGEST_MATCH)
    tables: Json = {
        "win": {lead: [[0.0 for _ in size] for _ in size] for lead in _LEADS},
        "shutout": {lead: [0.0 for _ in size] for lead in _LEADS},
    }
    for mine, theirs, leading in np.ndindex(LONGEST_MATCH, LONGEST_MATCH, 2):
        results = [(r if leading else -r, p) for r, p in zip(_RESULTS, chances.tolist(), strict=True) if r]
        scores = [(_score_after(mine + 1, theirs + 1, result), chance) for result, chance in results]
        win, shutout = (
            sum(p * _chance(tables, not leading, *s, only) for s, p in scores) for only in (0, LONGEST_MATCH)
        )
        tables["win"][_LEADS[leading]][mine][theirs] = round(win, 5)
        if theirs + 1 == LONGEST_MATCH:
            tables["shutout"][_LEADS[leading]][mine] = round(shutout, 5)
    return tables


def build_tables(deals: int, budget: Budget) -> Json:
    """Play about `deals` deals by instinct under each rule set. `ci95` is the widest interval in its table."""
    from kiebitz.estimate import mean_of
    from kiebitz.schnapsen.engine.encoding import encode_rules
    from kiebitz.schnapsen.engine.transpositions import thread_memory
    from kiebitz.schnapsen.policy.instinct import shipped_network
    from kiebitz.schnapsen.policy.selfplay import count_results

    size = -(-deals // _BATCHES)

    def play(job: tuple[str, int]) -> "Ints":
        counts, rng = np.zeros(len(_RESULTS), dtype=np.int64), np.array([subseed(budget.seed, *job)])
        count_results(shipped_network(), thread_memory(), rng, encode_rules(RULE_SETS[job[0]]), size, counts)
        return counts

    jobs = [(name, batch) for name in RULE_SETS for batch in range(_BATCHES)]
    shares = np.reshape(map_all(play, jobs, budget), (len(RULE_SETS), _BATCHES, -1)) / size
    tables = {}
    for name, batches in zip(RULE_SETS, shares, strict=True):
        cells = np.array([np.ravel(tables_from(batch)["win"]["leading"]) for batch in batches])
        widest = round(max(mean_of(cell).ci95 for cell in cells.T), 5)
        results = {
            str(r): round(p, 6) for r, p in zip(_RESULTS, batches.mean(axis=0).tolist(), strict=True) if r
        }
        tables[name] = {"leader_results": results, "ci95": widest, **tables_from(batches.mean(axis=0))}
    return {"format": 1, "deals": size * _BATCHES, "seed": budget.seed, "rules": tables}
