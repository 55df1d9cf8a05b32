"""What the first lead and the reply to it give away, counted from the cards that the players really held."""

import numpy as np
import pandas as pd

from kiebitz.schnapsen.engine.bits import ABOVE, KINGS, QUEENS, SUIT_OF, TRUMPS
from kiebitz.study.findings import PERCENT, PLAIN, Column, Finding, cited, exhibit, measured, shown
from kiebitz.study.schnapsen.frames import ACE, JACK, TEN, Frames, masks, numbers, sizes
from kiebitz.study.tally import Summary, Tally, first_of

_LEAD, _REPLY = "the first lead is", "the reply"
_SPARES_HIGH, _THROWS = "lets an ace or ten go", "throws another suit on a lower card"
_COLUMNS = (
    Column("trump", "Holds a trump", PERCENT),
    Column("marriage", "Holds a marriage", PERCENT),
    Column("suit ace", "Holds the ace of the suit led", PERCENT),
    Column("higher", "Holds a higher card of the suit led", PERCENT),
    Column("trumps", "Trumps held", PLAIN),
)


def _holdings(rest: np.ndarray, led: np.ndarray) -> dict[str, np.ndarray]:
    """Of the four cards that are left."""
    return {
        "trump": rest & TRUMPS != 0,
        "marriage": (rest & KINGS) >> 1 & rest & QUEENS != 0,
        "suit ace": rest & SUIT_OF[led] & QUEENS << 3 != 0,
        "higher": rest & ABOVE[led] != 0,
        "trumps": sizes(rest & TRUMPS),
    }


def _played(frames: Frames, decision: int) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """The plain moves, which announce nothing: their rows, their cards, and the rest of the hand."""
    rows = frames.decisions[frames.decisions["decision"] == decision]
    rows = rows[rows["stock_open"] & (rows["played_move"].str.len() == 2)]
    card = numbers(rows["played_move"])
    return rows, card, masks(rows["hand"]) & ~(1 << card)


def measure(frames: Frames, tally: Tally) -> None:
    rows, card, rest = _played(frames, 1)
    rank = card % 5
    leads = {"a trump": card < 5, "a side jack": rank == JACK, "a side king or queen": rank < TEN}
    leads |= {"a side ten": rank == TEN, "a side ace": rank == ACE}
    tally.add("tells of leads", rows, _holdings(rest, card), {_LEAD: first_of(leads)})

    rows, card, rest = _played(frames, 2)
    led = numbers(rows["led"])
    high, follows = led % 5 >= TEN, card // 5 == led // 5
    replies = {
        "wins by following suit": follows & (card > led),
        "trumps an ace or ten": (card < 5) & high,
        "trumps a lower card": card < 5,
        _SPARES_HIGH: high,
        "follows under a lower card": follows,
        _THROWS: ~follows,
    }
    side = led >= 5
    split = {_REPLY: first_of({name: met[side] for name, met in replies.items()})}
    tally.add("tells of replies", rows[side], _holdings(rest[side], led[side]), split)


def finding(summary: Summary) -> Finding:
    usual, spared = (
        summary.figure("tells of replies", "trump", *case) for case in ((), (_REPLY, _SPARES_HIGH))
    )
    ten = summary.figure("tells of leads", "suit ace", _LEAD, "a side ten")
    thrown = summary.figure("tells of replies", "higher", _REPLY, _THROWS)
    answer = (
        f"Whoever lets a side ace or ten go at the first trick holds a trump in {shown(spared, PERCENT)} of "
        f"cases, against {shown(usual, PERCENT)} after any reply."
    )
    reasons = (
        "These are the four cards left after a move that announces nothing. Whoever opens with a side ten holds "
        f"its ace in {cited(ten, PERCENT, 'lead')}. Whoever throws another suit on a low lead could have won by "
        f"following in {cited(thrown, PERCENT, 'trick')}."
    )
    exhibits = [
        exhibit(summary, "tells of leads", "What the first lead tells", _COLUMNS, None),
        exhibit(summary, "tells of replies", "What the reply to a side lead tells", _COLUMNS, None),
    ]
    return measured("tells", "What does the first trick give away?", spared, answer, reasons, exhibits)
