"""A batch of rows, with the facts that a player at the table would notice added to each analysed move."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from kiebitz.compute.compiled import Ints
from kiebitz.schnapsen.engine.bits import ABOVE, BEATERS, TRUMP_JACK, TRUMPS
from kiebitz.schnapsen.engine.encoding import mask_of
from kiebitz.study.means import best_picks
from kiebitz.study.tally import cases

JACK, QUEEN, KING, TEN, ACE = range(5)
RANK_NAMES = ("jack", "queen", "king", "ten", "ace")
DECISION = ["deal", "decision"]


class Frames(NamedTuple):
    """`moves` leaves out those that decline an exchange. `ordinary` are the ones that habits are about."""

    deals: pd.DataFrame
    decisions: pd.DataFrame
    all_moves: pd.DataFrame
    moves: pd.DataFrame
    ordinary: pd.DataFrame


def masks(texts: Iterable[object]) -> Ints:
    """Cards as bit masks. In a study, spades are trumps."""
    read = cache(lambda text: mask_of(text.split(), "S") if isinstance(text, str) else 0)
    return np.array([read(text) for text in texts], dtype=np.int64)


def numbers(cards: Iterable[object]) -> Ints:
    """Single cards as their bit's number, or -1."""
    return np.array([mask.bit_length() - 1 for mask in masks(cards).tolist()], dtype=np.int64)


def sizes(sets: Ints) -> Ints:
    return (sets[:, None] >> np.arange(20) & 1).sum(axis=1)


def by_trick(rows: pd.DataFrame) -> pd.Categorical:
    """While the stock is open."""
    return cases(rows["trick"] - 1, list("12345"))


def prepare(tables: Mapping[str, pd.DataFrame]) -> Frames:
    all_moves = tables["moves"].merge(tables["decisions"], on=DECISION)
    usual_exchange = all_moves["exchange"] == all_moves.groupby(DECISION)["exchange"].transform("max")
    moves = _with_facts(all_moves[usual_exchange].reset_index(drop=True))
    # A habit is no guide where the lead is a marriage or a close anyway.
    favourites = best_picks(moves)
    special = pd.concat([favourites[favourites["close"]], moves[moves["marry"]]])
    usual = ~moves.set_index(DECISION).index.isin(special.set_index(DECISION).index)
    ordinary = moves[usual & moves["stock_open"] & ~moves["close"]]
    return Frames(tables["deals"], tables["decisions"], all_moves, moves, ordinary)


def _with_facts(moves: pd.DataFrame) -> pd.DataFrame:
    card, led, unseen = numbers(moves["card"]), numbers(moves["led"]), masks(moves["unseen"])
    face_up = masks(moves["trump"].where(moves["stock_open"]))
    hand = masks(moves["hand"]) ^ np.where(moves["exchange"], TRUMP_JACK | face_up, 0)
    rank, is_court = card % 5, np.isin(card % 5, (QUEEN, KING))
    partner = np.where(is_court, 1 << card - rank + (QUEEN + KING - rank) % 5, 0)
    within_reach = unseen & ~masks(moves["known"])
    return moves.assign(
        hand_mask=hand,
        unseen_mask=unseen,
        rank=rank,
        is_trump=card < 5,
        leading=led < 0,
        led_rank=np.where(led < 0, -1, led % 5),
        takes=(led >= 0) & (BEATERS[led] >> card & 1 == 1),
        follows_suit=(led >= 0) & (led // 5 == card // 5),
        suit_length=sizes(hand & TRUMPS << card - rank),
        beatable=unseen & ABOVE[card] != 0,
        hopeful=within_reach & partner != 0,  # a lone king or queen whose partner may yet be drawn
        widowed=is_court & ((within_reach | hand | face_up) & partner == 0),
        trumps=sizes(hand & TRUMPS),
        trumps_out=sizes(unseen & TRUMPS),
    )
