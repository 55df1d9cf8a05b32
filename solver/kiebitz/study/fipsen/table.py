"""The table as a whole: rare deals, and what the first-lead rule changes."""

import numpy as np
import pandas as pd

from kiebitz.fipsen import Rules
from kiebitz.fipsen.advice.rating import SIEBENER_FIPS
from kiebitz.fipsen.game.codes import ACES, SEVENS
from kiebitz.fipsen.policy import tables
from kiebitz.study.findings import (
    PERCENT,
    SIGNED,
    SIGNED_PERCENT,
    Column,
    Finding,
    cited,
    exhibit,
    measured,
    shown,
)
from kiebitz.study.fipsen.experiments import OTHER_LEAD
from kiebitz.study.fipsen.frames import SEAT, Frames
from kiebitz.study.tally import Summary, Tally


def measure(frames: Frames, rules: Rules, tally: Tally) -> None:
    deals = frames.deals
    dealt, any_fips = deals["bid"] == SIEBENER_FIPS, deals["contract"] == SIEBENER_FIPS
    rare = {"dealt": dealt, "from the skat": any_fips & ~dealt, "redeal": deals["declarer"].isna()}
    tally.add("rare deals", deals, rare)

    other = frames.replays[frames.replays["variant"] == OTHER_LEAD].reset_index(drop=True)
    forehand, declarer = (other, deals) if rules.declarer_leads else (deals, other)
    for seat in (1, 2, 3, 4):
        declares = [rows["declarer"] == seat for rows in (forehand, declarer)]
        scores = [own * rows["score"] for own, rows in zip(declares, (forehand, declarer), strict=True)]
        measures = {"forehand": scores[0], "declarer": scores[1], "shift": scores[1] - scores[0]}
        measures |= {"declares, forehand": declares[0], "declares, declarer": declares[1]}
        tally.add("first lead", deals, measures, {SEAT: str(seat)}, overall=False)
    made = [rows["made"].astype("Float64") for rows in (forehand, declarer)]
    whole = {
        "score": declarer["score"] - forehand["score"],
        "made": made[1] - made[0],
        "other bid": _differs(deals, other, "bid") | _differs(deals, other, "declarer"),
        "other score": _differs(deals, other, "score") | _differs(deals, other, "declarer"),
    }
    tally.add("first lead overall", deals, whole)


def _differs(one: pd.DataFrame, other: pd.DataFrame, column: str) -> pd.Series:
    return (one[column] != other[column]) & (one[column].notna() | other[column].notna())


def rare_deals(summary: Summary) -> Finding:
    dealt, found, redeal = (
        summary.figure("rare deals", name) for name in ("dealt", "from the skat", "redeal")
    )
    hands = tables.all_hands()
    one_in = len(hands) / 4 / np.count_nonzero((hands & SEVENS == SEVENS) & (hands & ACES != 0))
    answer = (
        f"A Siebener Fips is dealt in {shown(dealt, PERCENT)} of {dealt.n:,} deals, and comes from the skat in "
        f"{shown(found, PERCENT)}. All four pass in {shown(redeal, PERCENT)}."
    )
    reasons = (
        f"By counting, a Siebener Fips is dealt once in {one_in:,.1f} deals ({1 / one_in:.4%}). The other two figures "
        "depend on the bidders."
    )
    columns = [
        Column("dealt", "Siebener Fips as dealt", PERCENT),
        Column("from the skat", "From the skat", PERCENT),
        Column("redeal", "Redeal", PERCENT),
    ]
    table = exhibit(summary, "rare deals", "Rare deals", columns, None)
    return measured(
        "rare-deals", "How often do a Siebener Fips and a redeal occur?", dealt, answer, reasons, [table]
    )


def first_lead(summary: Summary) -> Finding:
    first, last = (summary.figure("first lead", "shift", SEAT, seat) for seat in "14")
    columns = [
        Column("other score", "The deal ends otherwise", PERCENT),
        Column("other bid", "The auction ends otherwise", PERCENT),
        Column("score", "Change in the declarer's score"),
        Column("made", "Change in bids made", SIGNED_PERCENT),
    ]
    ends, bids, score, made = (summary.figure("first lead overall", column.measure) for column in columns)
    answer = (
        "If the declarer leads in place of forehand, seat 1's score moves by "
        f"{cited(first, SIGNED, 'deal', ' points a deal')} and the dealer's by {shown(last)}."
    )
    reasons = (
        f"Each deal was bid and played under both rules. The auction ends otherwise in {shown(bids, PERCENT)} of "
        f"deals, and the score in {shown(ends, PERCENT)}. The declarer's score moves by {shown(score)}, and the "
        f"share of bids made by {shown(made, SIGNED_PERCENT)}."
    )
    by_seat = [
        Column("forehand", "Forehand leads"),
        Column("declarer", "The declarer leads"),
        Column("shift", "Difference"),
        Column("declares, forehand", "Declares if forehand leads", PERCENT),
        Column("declares, declarer", "Declares if the declarer leads", PERCENT),
    ]
    exhibits = [
        exhibit(
            summary, "first lead", "Each seat under the two rules", by_seat, series=2, axis="Own score a deal"
        )._replace(level=None),
        exhibit(summary, "first lead overall", "The same deals under both rules", columns, None),
    ]
    return measured(
        "first-lead", "How much does the first-lead rule change?", first, answer, reasons, exhibits
    )
