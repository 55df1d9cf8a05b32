"""One decision in depth: every move is picked on some worlds and judged on others."""

from dataclasses import replace

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import Budget, subseed
from kiebitz.estimate import mean_of
from kiebitz.results import Json
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.bits import CLOSER_POINTS
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.engine.state import CLOSE, MARRY, State
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.assessing import Assessor
from kiebitz.schnapsen.values.guaranteed import guarantee
from kiebitz.schnapsen.values.sampling import RESULTS, open_card_results
from kiebitz.study.schnapsen.player import WORLDS, opinions, weighted

_RULES = State._fields.index("rules")


def analyse(assessor: Assessor, seed: int) -> list[Json]:
    """The rows of the table `moves` for one decision."""
    view, moves, luck = assessor.view, assessor.view.legal_moves(), subseed(seed, "judge")
    codes, picks = encode_moves(moves, view.trump), opinions(assessor, moves, subseed(seed, "pick"))
    states, chances, exhaustive = assessor.worlds.at_most(WORLDS, luck)
    results = assessor.judge.results(states, codes, luck)
    rows: list[Json] = [
        {
            "move": str(move),
            "card": move.card,
            "exchange": move.exchange,
            "close": move.close,
            "marry": move.marry,
            "worlds": len(states),
            "ci95": 0.0 if exhaustive else mean_of(column, span=3).ci95,
        }
        for move, column in zip(moves, results.T, strict=True)
    ]

    def note(column: str, which: Ints, figures: Floats) -> None:
        for move, figure in zip(which, figures, strict=True):
            rows[move][column] = figure

    every, marriages = np.arange(len(moves)), np.flatnonzero(codes & MARRY)
    note("pick", every, picks)
    note("value", every, weighted(results, chances))
    note("win", every, weighted(results > 0, chances))
    silent = assessor.judge.results(states, codes[marriages] ^ MARRY, luck)
    note("silent_value", marriages, weighted(silent, chances))
    note("silent_win", marriages, weighted(silent > 0, chances))

    closing = codes & CLOSE != 0
    if closing.any():
        favourites = np.array([every[kind][picks[kind].argmax()] for kind in (closing, ~closing)])
        states[:, _RULES] ^= CLOSER_POINTS
        note(
            "other_rule_value",
            favourites,
            weighted(assessor.judge.results(states, codes[favourites], luck), chances),
        )
        for column, (which, figures) in _peeking_figures(view, codes, seed).items():
            note(column, which, figures)
    return rows


def _peeking_figures(view: Position, codes: Ints, seed: int) -> dict[str, tuple[Ints, Floats]]:
    """Determinization and guaranteed values as the `close` command finds them: (moves, figures) by column.

    Open moves and guarantees cost far more than closing moves, so they are valued only where a close tempts.
    """
    worlds, closing = Worlds(replace(view, hints=())), np.flatnonzero(codes & CLOSE)
    states, chances = worlds.enumerate(stock_orders=False)
    results = open_card_results(states, codes[closing])
    means = weighted(results, chances)
    if means.max() <= 0:
        return {"determinization": (closing, means)}
    floors: dict[int, float] = {}
    for place in np.argsort(-means, kind="stable"):
        if (
            floors and means[place] <= max(floors.values()) + 0.005
        ):  # no guarantee exceeds its open-card value
            break
        move, utility = closing[place], RESULTS.astype(float)
        floor = guarantee(states, chances, codes[move], results[:, place], utility, Budget(threads=1))
        floors[move] = round(floor.lower, 3)
    staying = np.flatnonzero(codes & CLOSE == 0)
    states, chances, _ = worlds.at_most(WORLDS, subseed(seed, "open cards"))
    open_means = weighted(open_card_results(states, codes[staying]), chances)
    return {
        "determinization": (np.append(closing, staying), np.append(means, open_means)),
        "guaranteed": (np.array(list(floors)), np.array(list(floors.values()))),
    }
