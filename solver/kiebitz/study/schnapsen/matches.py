"""Duplicate matches on fresh deals: what it costs never to break a habit."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd

from kiebitz.compute.compiled import Ints
from kiebitz.compute.work import Budget, ordered_map, subseed
from kiebitz.schnapsen import Rules
from kiebitz.schnapsen.engine.encoding import encode_rules
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.policy.network import policy_of
from kiebitz.study.findings import PERCENT, SIGNED, Column, Exhibit, Line, cited, shown
from kiebitz.study.schnapsen import styles
from kiebitz.study.schnapsen.frames import RANK_NAMES
from kiebitz.study.schnapsen.styles import Style
from kiebitz.study.tally import Summary, Tally, cases

LOW_LEADS = "never leads an ace or ten by choice"
KEEPS_COURTS = "never gives up a lone king or queen by choice"
SHEDS_JACKS = "always leads or throws a side jack first"
NO_EXCHANGE = "never exchanges"
HABITS = {
    LOW_LEADS: Style(styles.LOW_LEADS),
    KEEPS_COURTS: Style(styles.KEEPS_COURTS),
    SHEDS_JACKS: Style(styles.SHEDS_JACKS),
    NO_EXCHANGE: Style(styles.NO_EXCHANGE),
}
PLAYER, BY_FACE_UP = "a player who", "the face-up card is the"
_SHUFFLES_A_DEAL, _MOST_SHUFFLES, _PIECE = 20, 100_000, 5000
_COLUMNS = (
    Column("gain", "Game points a deal"),
    Column("mattered", "Deals in which it changes a move", PERCENT),
    Column("gain if it mattered", "Game points in those deals"),
)


def fresh_pieces(deals: int) -> list[range]:
    """The shuffles of an experiment on fresh deals, in pieces. A larger study gets more, up to a limit."""
    shuffles = range(min(_SHUFFLES_A_DEAL * deals, _MOST_SHUFFLES))
    return [shuffles[first : first + _PIECE] for first in shuffles[::_PIECE]]


def play(tally: Tally, players: Mapping[str, tuple[Style, Rules]], deals: int, budget: Budget) -> None:
    """Each player takes both seats of the same shuffles against the network."""
    pieces = list(product(players, fresh_pieces(deals)))

    def play_piece(piece: tuple[str, range]) -> Ints:
        (style, rules), shuffles = players[piece[0]], piece[1]
        games = np.zeros((len(shuffles), 2, 3), np.int64)
        rng = np.array([subseed(budget.seed, "match", shuffles.start)])
        styles.play_match(policy_of(), thread_memory(), rng, encode_rules(rules), style, games)
        return games.reshape(-1, 3)

    for done, games in enumerate(ordered_map(play_piece, pieces, budget.threads)):
        player, rows = pieces[done][0], pd.DataFrame({"deal": np.arange(len(games)) // 2})
        gain, mattered = games[:, styles.GAIN], games[:, styles.MATTERED] == 1
        measures = {
            "gain": gain,
            "mattered": mattered,
            "gain if it mattered": np.where(mattered, gain, np.nan),
        }
        tally.add("matches", rows, measures, {PLAYER: player}, overall=False)
        if player == NO_EXCHANGE:
            face_up = cases(games[:, styles.FACE_UP] - 1, RANK_NAMES[1:])
            tally.add("exchange", rows[mattered], {"worth": -gain[mattered]}, {BY_FACE_UP: face_up[mattered]})
        budget.report((done + 1) / len(pieces))


def outcome(summary: Summary, player: str) -> str:
    """A match as a sentence."""
    gain, mattered = (summary.figure("matches", measure, PLAYER, player) for measure in ("gain", "mattered"))
    return (
        f"In a duplicate match against an equal without the habit, a player who {player} scores "
        f"{cited(gain, SIGNED, 'game', ' game points a deal')}. "
        f"The habit changes a move in {shown(mattered, PERCENT)} of deals."
    )


def exhibit(summary: Summary, *players: str) -> Exhibit:
    lines = [
        Line(
            PLAYER,
            player,
            tuple(summary.figure("matches", column.measure, PLAYER, player) for column in _COLUMNS),
        )
        for player in players
    ]
    return Exhibit("matches", "Duplicate match", _COLUMNS, [line for line in lines if line.figures[0].n])
