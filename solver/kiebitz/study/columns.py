"""The tables of a study and their columns, which docs/studies.md explains.

A change of meaning or type needs a new `settings.FORMAT`.
"""

from typing import TYPE_CHECKING

import pyarrow as pa

from kiebitz.study.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


def _schema(*groups: tuple[pa.DataType, str]) -> pa.Schema:
    return pa.schema([(name, kind) for kind, names in groups for name in names.split()])


_DEAL, _INT, _REAL, _TEXT, _FLAG = pa.int64(), pa.int32(), pa.float32(), pa.string(), pa.bool_()

_COMMON = {
    "schnapsen": {
        "deals": _schema(
            (_DEAL, "deal"),
            (_TEXT, "leader_hand dealer_hand stock trump moves ending closed_by"),
            (_INT, "result result_open_cards"),
        ),
        "decisions": _schema(
            (_DEAL, "deal"),
            (_INT, "decision"),
            (_TEXT, "player"),
            (_INT, "trick"),
            (_FLAG, "stock_open"),
            (_TEXT, "hand trump unseen led known not_held shown hints closed_by"),
            (_INT, "points opp_points pending opp_pending points_at_close opp_points_at_close"),
            (_TEXT, "played_move"),
            (_FLAG, "analysed"),
            (_INT, "result"),
        ),
        "moves": _schema(
            (_DEAL, "deal"),
            (_INT, "decision"),
            (_TEXT, "move card"),
            (_FLAG, "exchange close marry"),
            (_REAL, "pick value ci95 win"),
            (_INT, "worlds"),
            (_REAL, "silent_value silent_win other_rule_value determinization guaranteed"),
        ),
    },
    "fipsen": {
        "deals": _schema(
            (_DEAL, "deal"),
            (_TEXT, "hand_1 hand_2 hand_3 hand_4 skat spare auction"),
            (_INT, "declarer"),
            (_TEXT, "bid contract trump discard plays"),
            (_FLAG, "made durch_wins"),
            (_INT, "score"),
        ),
        "decisions": _schema(
            (_DEAL, "deal"),
            (_INT, "decision seat"),
            (_TEXT, "phase"),
            (_INT, "trick"),
            (_TEXT, "hand choice"),
        ),
        "trials": _schema(
            (_DEAL, "deal"),
            (_INT, "seat"),
            (_TEXT, "hand"),
            (_REAL, "weight"),
            (_TEXT, "contract"),
            (_REAL, "pick"),
            (_FLAG, "made"),
            (_INT, "score"),
        ),
        "replays": _schema(
            (_DEAL, "deal"),
            (_TEXT, "variant"),
            (_INT, "seat declarer"),
            (_TEXT, "bid"),
            (_FLAG, "made"),
            (_INT, "score"),
        ),
    },
}

# What a study by the networks has besides.
_ADDED = {
    "schnapsen": {"decisions": _schema((_TEXT, "history"))},
    "fipsen": {
        "decisions": _schema((_TEXT, "calls_so_far plays_so_far"), (_FLAG, "analysed")),
        "moves": _schema(
            (_DEAL, "deal"), (_INT, "decision"), (_TEXT, "move"), (_REAL, "pick value ci95 make")
        ),
    },
}


def tables_of(settings: Settings) -> dict[str, pa.Schema]:
    tables = _COMMON[settings.game]
    added = _ADDED[settings.game] if settings.by_network else {}
    return {name: pa.schema([*tables.get(name, ()), *added.get(name, ())]) for name in tables | added}


# The whole numbers and flags that a row may lack. Each other one is there in every row.
_WITH_GAPS = {
    ("schnapsen", "decisions"): ("points_at_close", "opp_points_at_close"),
    ("fipsen", "deals"): ("declarer", "made", "durch_wins"),
    ("fipsen", "decisions"): ("trick",),
    ("fipsen", "trials"): ("made",),
    ("fipsen", "replays"): ("seat", "declarer", "made"),
}


def to_frame(game: str, name: str, rows: pa.Table, numbers: str = "Int32") -> "pd.DataFrame":
    """Types depend on the table alone, never on whether a value happens to be missing.

    `numbers` is the type of whole numbers that may have gaps.
    """
    gappy = [column for column in rows.schema if column.name in _WITH_GAPS.get((game, name), ())]
    kinds = {column.name: "boolean" if column.type == _FLAG else numbers for column in gappy}
    return rows.to_pandas().astype(kinds)
