"""The tables of a study and their columns. Each study's report lists them, with these meanings.

A change of meaning or type needs a new `settings.FORMAT`.
"""

from typing import TYPE_CHECKING, NamedTuple

import pyarrow as pa

from kiebitz.study.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


class Columns(NamedTuple):
    """Neighbours of one type, whose `names` have spaces between them."""

    kind: pa.DataType
    names: str
    meaning: str


def _table(*groups: tuple[pa.DataType, str, str]) -> list[Columns]:
    return [Columns(pa.int64(), "deal", "The deal's number, from 0"), *(Columns(*group) for group in groups)]


_INT, _REAL, _TEXT, _FLAG = pa.int32(), pa.float32(), pa.string(), pa.bool_()
_SEEN = "What that player sees, as the fields of a position, which Position.parse takes"
_ANALYSED = (_FLAG, "analysed", "Whether the decision has rows in moves")
_SCORE = (_INT, "score", "The declarer's score")

_COMMON = {
    "schnapsen": {
        "deals": _table(
            (_TEXT, "leader_hand dealer_hand", "The hands as dealt. The leader leads to the first trick"),
            (_TEXT, "stock trump", "The face-down cards from the top, and the face-up one, always a spade"),
            (_TEXT, "moves", "All moves, with commas between them"),
            (_TEXT, "ending", "66, last trick, close made or close failed"),
            (_TEXT, "closed_by", "The player who closed, if any"),
            (_INT, "result", "The leader's game points"),
            (_INT, "result_open_cards", "The same with best play and all cards face up"),
        ),
        "decisions": _table(
            (_INT, "decision", "The move's number in the deal, from 1, forced ones included"),
            (_TEXT, "player", "leader or dealer"),
            (_INT, "trick", "The trick, from 1"),
            (_FLAG, "stock_open", "Whether cards are still drawn"),
            (_TEXT, "hand trump unseen led known not_held shown hints closed_by", _SEEN),
            (_INT, "points opp_points pending opp_pending points_at_close opp_points_at_close", _SEEN),
            (_TEXT, "played_move", "The move that was made"),
            _ANALYSED,
            (_INT, "result", "That player's game points at the end of the deal"),
        ),
        "moves": _table(
            (_INT, "decision", "An analysed decision, which has a row for each legal move"),
            (_TEXT, "move card", "The move, and its card"),
            (_FLAG, "exchange close marry", "What else the move does"),
            (
                _REAL,
                "pick",
                "The game points that the mover expects of it. Choose by this, and judge by value",
            ),
            (
                _REAL,
                "value ci95 win",
                "Its mean result, interval and chance to win in blind play on other worlds",
            ),
            (_INT, "worlds", "The number of those. Where they are all that there are, ci95 is 0"),
            (_REAL, "silent_value silent_win", "For a marriage: the same lead, unannounced"),
            (
                _REAL,
                "other_rule_value",
                "For the best close and open move: value under the other failed-close rule",
            ),
            (
                _REAL,
                "determinization",
                "For closes. If one is above 0, for open moves too, on up to 128 worlds",
            ),
            (
                _REAL,
                "guaranteed",
                "In those positions, for each close that might have the best guaranteed value",
            ),
        ),
    },
    "fipsen": {
        "deals": _table(
            (_TEXT, "hand_1 hand_2 hand_3 hand_4 skat spare", "The cards as dealt"),
            (_TEXT, "auction", "Every call"),
            (
                _INT,
                "declarer",
                "The winner's seat. It is missing after four passes, as is all that follows from it",
            ),
            (_TEXT, "bid", "His contract. A Siebener Fips that was dealt is siebener fips"),
            (
                _TEXT,
                "contract",
                "As played, with a Ruten or Durch added later. Any Siebener Fips is siebener fips",
            ),
            (_TEXT, "trump discard plays", "The declarer's choices, and the cards in order"),
            (_FLAG, "made", "Whether the bid's tricks were taken, even if a late Durch then failed"),
            (_FLAG, "durch_wins", "Where a late Durch was on offer: whether it won, or would have"),
            _SCORE,
        ),
        "decisions": _table(
            (_INT, "decision seat", "Its number in the deal, from 1, and who decides"),
            (_TEXT, "phase", "auction, skat (only with the network players), discard, trumps, play or durch"),
            (_INT, "trick", "The trick in progress or to come"),
            (_TEXT, "hand choice", "The cards held then, and the action taken"),
        ),
        "trials": _table(
            (_INT, "seat", "About one hand in seven also declares, without an auction"),
            (_TEXT, "hand", "As dealt"),
            (
                _REAL,
                "weight",
                "How many hands it stands for. Rare shapes are drawn more often: weight every mean",
            ),
            (
                _TEXT,
                "contract",
                "2 to 5 and the table's best Ruten, with and without the skat, and both Kiekers",
            ),
            (_REAL, "pick", "The shipped table's expected score. Choose by this, and judge by score"),
            (_FLAG, "made", "The result of blind play on this deal"),
            _SCORE,
        ),
        "replays": _table(
            (
                _TEXT,
                "variant",
                "The deal again, with the same random numbers. timid 10, bold 5, bold 10, bold 20, bold 30: one seat "
                "shifts every chance by so many percentage points. winners: it bids by counting winners. novice: it "
                "also chooses each card by solving a single world. advised: it bids by the best response to the "
                "table, unless that is one of networks. other lead: all play under the other first-lead rule",
            ),
            (_INT, "seat", "The seat that differs, in turn. It is missing for other lead"),
            (_INT, "declarer", "As in deals"),
            (_TEXT, "bid", "As in deals"),
            (_FLAG, "made", "As in deals"),
            _SCORE,
        ),
    },
}

# What a study by the networks has besides.
_ADDED = {
    "schnapsen": {"decisions": [Columns(_TEXT, "history", _SEEN)]},
    "fipsen": {
        "decisions": [
            Columns(_TEXT, "calls_so_far plays_so_far", "The auction and the cards up to then"),
            Columns(*_ANALYSED),
        ],
        "moves": _table(
            (_INT, "decision", "A choice in the first deal of every 400"),
            (_TEXT, "move", "An action that advice values"),
            (
                _REAL,
                "pick",
                "The mover's score less the others' mean, on 64 worlds. Choose by this, judge by value",
            ),
            (_REAL, "value ci95", "The same on 64 other worlds, and its interval"),
            (_REAL, "make", "The declarer's chance, except for calls"),
        ),
    },
}


def columns_of(settings: Settings) -> dict[str, list[Columns]]:
    tables = _COMMON[settings.game]
    added = _ADDED[settings.game] if settings.by_network else {}
    return {name: [*tables.get(name, ()), *added.get(name, ())] for name in tables | added}


def tables_of(settings: Settings) -> dict[str, pa.Schema]:
    return {
        table: pa.schema([(name, group.kind) for group in groups for name in group.names.split()])
        for table, groups in columns_of(settings).items()
    }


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
