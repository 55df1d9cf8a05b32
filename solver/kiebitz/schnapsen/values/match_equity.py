"""Match play: what each result of a deal is worth at a match score, from a table built by self-play.

Each shipped network has the table that it was shipped with.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import Budget, map_all, subseed
from kiebitz.estimate import mean_of
from kiebitz.results import Json
from kiebitz.schnapsen.engine.encoding import encode_rules
from kiebitz.schnapsen.engine.public import packed_needs
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.game.score import score_after
from kiebitz.schnapsen.policy.features import MOST_NEED
from kiebitz.schnapsen.policy.network import policy_of
from kiebitz.schnapsen.policy.weights import name_in_use
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH, PRESETS, Rules
from kiebitz.schnapsen.values.blind import count_results

_RESULTS = range(-3, 4)
_BATCHES = 40
_SCORES = [(0, 0), *product(range(1, MOST_NEED + 1), repeat=2)]  # the first stands for no match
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

    utility: Floats
    match_win: Floats | None


@cache
def _tables_of(network: str) -> Json:
    return json.loads(Path(__file__).with_name(f"match_table_{network}.json").read_text(encoding="utf-8"))


def shipped_tables(network: str | None = None) -> Json:
    """Those of a network, by default the one in use."""
    return _tables_of(network or name_in_use())


def _chance(tables: Json, leading: bool, need: int, opp_need: int, shutout: int = 0) -> float:
    """My chance, before a deal, to win the match; with its length as `shutout`, to win it to nil."""
    if opp_need <= 0 or opp_need < shutout:
        return 0.0
    if need <= 0:
        return 1.0
    if shutout:
        return tables["shutout"][_LEADS[leading]][need - 1]
    return tables["win"][_LEADS[leading]][need - 1][opp_need - 1]


def _table_for(rules: Rules, network: str | None) -> Json:
    """The table of the nearest preset, counting on after a close or not: other switches hardly move it."""
    name = rules.to_dict()["rules"]
    counts_on = rules.count_after_close and rules.closing and PRESETS[name].closing
    return shipped_tables(network)["rules"][name + _COUNTING_ON * counts_on]


def chance_before(need: int, opp_need: int, rules: Rules) -> float:
    """My chance to win the match from a score, if either player may lead first."""
    return sum(_chance(_table_for(rules, None), leading, need, opp_need) for leading in (True, False)) / 2


def chances_after(need: int, opp_need: int, rules: Rules, dealing: bool) -> Floats:
    """My chance to win the match after each result of a deal. Whoever is `dealing` it leads the next."""
    tables = _table_for(rules, None)
    return np.array([_chance(tables, dealing, *score_after(need, opp_need, result)) for result in _RESULTS])


def stakes_of(position: Position, network: str | None = None) -> Stakes:
    """What the results of a position's deal are worth, by the table of a network."""
    return stakes_at(position.game_points, position.opp_game_points, position.rules, position.dealer, network)


def stakes_at(
    need: int | None,
    opp_need: int | None,
    rules: Rules,
    dealer: str | None = None,
    network: str | None = None,
) -> Stakes:
    """This deal's dealer leads the next. If the dealer is not known, both cases count alike.

    A shutout is still open to a player whose opponent needs 7 or more, and no less than that player.
    """
    if need is None or opp_need is None:
        return Stakes(np.arange(-3.0, 4.0), None)
    tables = _table_for(rules, network)
    leads = {"me": [True], "opp": [False], None: [True, False]}[dealer]
    scores = [score_after(need, opp_need, result) for result in _RESULTS]

    def mean_chance(mine: bool, shutout: int) -> Floats:
        sides = [score if mine else score[::-1] for score in scores]
        return np.mean(
            [[_chance(tables, lead == mine, *side, shutout) for side in sides] for lead in leads], axis=0
        )

    win = mean_chance(mine=True, shutout=0)
    worth = 2 * win - 1
    if rules.shutout_doubles:
        length = max(MATCH_LENGTH, need, opp_need)
        worth += mean_chance(mine=True, shutout=length) - mean_chance(mine=False, shutout=length)
    return Stakes(6 * (worth - worth[0]) / (worth[-1] - worth[0]) - 3, win)


def tables_from(chances: Floats) -> Json:
    """The tables, from the first leader's chances of the results -3 to 3.

    `chances` are by that player's need and the dealer's, from 1 to `MOST_NEED`; or one row serves every score.
    """
    by_score, size = np.broadcast_to(chances, (MOST_NEED, MOST_NEED, len(_RESULTS))), range(LONGEST_MATCH)
    tables: Json = {
        "win": {lead: [[0.0 for _ in size] for _ in size] for lead in _LEADS},
        "shutout": {lead: [0.0 for _ in size] for lead in _LEADS},
    }
    for mine, theirs, leading in np.ndindex(LONGEST_MATCH, LONGEST_MATCH, 2):
        row, column = min(mine, MOST_NEED - 1), min(theirs, MOST_NEED - 1)
        own = by_score[row, column] if leading else by_score[column, row, ::-1]
        scores = [
            (score_after(mine + 1, theirs + 1, r), p)
            for r, p in zip(_RESULTS, own.tolist(), strict=True)
            if r
        ]
        win, shutout = (
            sum(p * _chance(tables, not leading, *s, only) for s, p in scores) for only in (0, LONGEST_MATCH)
        )
        tables["win"][_LEADS[leading]][mine][theirs] = round(win, 5)
        if theirs + 1 == LONGEST_MATCH:
            tables["shutout"][_LEADS[leading]][mine] = round(shutout, 5)
    return tables


def _shares_of_results(rules: Rules, pairs: Sequence[int], seed: int) -> Floats:
    """How the first leader fares at each of `_SCORES`, in so many pairs of deals."""
    counts, rng, policy = (
        np.zeros((len(_SCORES), len(_RESULTS)), dtype=np.int64),
        np.array([seed]),
        policy_of(),
    )
    for score, size, row in zip(_SCORES, pairs, counts, strict=True):
        count_results(policy, thread_memory(), rng, encode_rules(rules), packed_needs(*score), size, row)
    return counts / counts.sum(axis=1, keepdims=True)


def build_tables(deals: int, budget: Budget) -> Json:
    """Let the network play about `deals` deals under each rule set, spread over the scores.

    `ci95` is the widest interval in a table. `leader_results` are those outside a match.
    """
    weights = [1 / (sum(score) or MOST_NEED) for score in _SCORES]  # near its end, one deal decides a match
    pairs = [math.ceil(deals / (2 * _BATCHES) * weight / sum(weights)) for weight in weights]
    jobs = [(name, batch) for name in RULE_SETS for batch in range(_BATCHES)]
    played = map_all(
        lambda job: _shares_of_results(RULE_SETS[job[0]], pairs, subseed(budget.seed, *job)), jobs, budget
    )
    tables = {}
    for name, batches in zip(RULE_SETS, np.split(np.array(played), len(RULE_SETS)), strict=True):
        plain, by_score = (
            batches[:, 0].mean(axis=0),
            batches[:, 1:].reshape(_BATCHES, MOST_NEED, MOST_NEED, -1),
        )
        cells = np.array([np.ravel(tables_from(batch)["win"]["leading"]) for batch in by_score])
        widest = round(max(mean_of(cell).ci95 for cell in cells.T), 5)
        results = {str(r): round(p, 6) for r, p in zip(_RESULTS, plain.tolist(), strict=True) if r}
        tables[name] = {"leader_results": results, "ci95": widest, **tables_from(by_score.mean(axis=0))}
    return {"format": 1, "deals": 2 * _BATCHES * sum(pairs), "seed": budget.seed, "rules": tables}
