"""When Hand, Ruten and Kieker pay, and what the skat is worth. Each is set against the alternative on the same deal."""

from math import comb

import numpy as np
import pandas as pd

from kiebitz.fipsen import Rules
from kiebitz.fipsen.game.codes import COURTS, DIAMONDS, HAND, KIEKER, RUTEN
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidding import CODES
from kiebitz.study.findings import (
    FEWEST,
    PERCENT,
    SIGNED,
    SIGNED_PERCENT,
    Column,
    Finding,
    cited,
    exhibit,
    measured,
    shown,
    tested,
)
from kiebitz.study.fipsen.frames import NAMES, SEAT, Frames, Trials, by_seat
from kiebitz.study.fipsen.hands import masks_of
from kiebitz.study.tally import Summary, Tally, bands, cases, first_of

_BID = "the bid is"
_GAIN, _MADE = Column("gain", "Points gained"), Column("made", "Made", PERCENT)


def measure(frames: Frames, rules: Rules, tally: Tally) -> None:
    trials, shapes = frames.trials, frames.trials.shapes
    _measure_skat(trials, rules, tally)
    ruten, other = trials.best(CODES & (RUTEN | KIEKER) == RUTEN), trials.best(CODES & (RUTEN | KIEKER) == 0)
    sure = {
        f"you {verb} the 7 of diamonds and have": cases(
            np.where(shapes.diamond == held, shapes.top_cards, -1),
            ["no ace", "1 top card", "2 top cards", "3 or more top cards"],
        )
        for held, verb in enumerate(("lack", "hold"))
    }
    tally.add("ruten", trials.rows, {"gain": ruten.score - other.or_pass(), "made": ruten.made}, sure)

    kieker, other = trials.best(CODES & KIEKER != 0), trials.best(CODES & KIEKER == 0)
    gain = kieker.score - other.or_pass()
    splits = {
        "your aces are": cases(shapes.aces, ["none", "one", "two or three"]),
        "your longest suit has": cases(shapes.length - 2, ["2 cards", "3 cards", "4 or 5 cards"]),
        "you hold": first_of(
            {
                "four sevens": shapes.sevens == 4,
                "three sevens and an ace": (shapes.sevens == 3) & (shapes.aces > 0),
                "less of a Siebener Fips": shapes.sevens < 4,
            }
        ),
        "the table rates it": first_of(
            {
                "best": kieker.pick > other.pick.clip(0),
                "above 0, but not best": kieker.pick > 0,
                "lower": kieker.pick <= 0,
            }
        ),
        SEAT: by_seat(trials.rows["seat"]),
    }
    measures = {"gain": gain, "score": kieker.score, "made": kieker.made}
    dealt_fips = (shapes.sevens == 4) & (shapes.aces > 0)  # it is shown at once, and nobody bids
    tally.add(
        "kieker",
        trials.rows,
        {name: pd.Series(own).mask(dealt_fips) for name, own in measures.items()},
        splits,
    )
    deals = frames.deals
    may_bid = np.column_stack([masks_of(deals[f"hand_{seat}"]) & COURTS == 0 for seat in (1, 2, 3, 4)])
    won = deals["bid"].fillna("").str.startswith("kieker")
    happened = {"possible": may_bid.any(axis=1), "won": won, "made": deals["made"].where(won)}
    tally.add("kieker in play", deals, happened)


def _measure_skat(trials: Trials, rules: Rules, tally: Tally) -> None:
    table, offsets = tables.trick_table(), policy.lead_offsets(rules)[trials.rows["seat"] - 1]
    odds = table.chances[table.classes[tables.hand_numbers(trials.hands), :DIAMONDS], offsets[:, None]].max(
        axis=1
    )
    bids, extra_tricks = [], np.zeros(len(trials.rows))
    for number in range(2, 6):
        taken, left = trials.at(NAMES.index(str(number))), trials.at(NAMES.index(f"{number} hand"))
        help_given = taken.made.astype(float) - left.made.astype(float)
        measures = {"with": taken.made, "without": left.made, "difference": help_given}
        tally.add("skat", trials.rows, measures, {_BID: str(number)}, overall=False)
        extra_tricks += help_given.to_numpy()
        bid = trials.rows.assign(
            number=number, gain=left.score - taken.score, made=left.made, odds=odds[:, number]
        )
        bids.append(bid[np.maximum(taken.pick, left.pick) > 0])
    tally.add("skat", trials.rows, {"tricks": extra_tricks})
    rows = pd.concat(bids)
    splits = {
        "your chance without the skat is": bands(100 * rows["odds"], [50, 70, 80, 90], "%"),
        _BID: cases(rows["number"] - 2, list("2345")),
    }
    tally.add("hand", rows, {"gain": rows["gain"], "made": rows["made"]}, splits)
    free, bound = trials.best(CODES & KIEKER == 0), trials.best(CODES & HAND != 0)
    tally.add("skat", trials.rows, {"points": free.or_pass() - bound.or_pass()})


def hand(summary: Summary) -> Finding:
    reasons = (
        "Over all bids that a hand could sensibly make, leaving the skat in place of taking it is worth "
        f"{cited(summary.figure('hand', 'gain'), SIGNED, 'bid', ' points')}. The chance without the skat is that "
        "of the shipped table, with open cards."
    )
    table = exhibit(summary, "hand", "Hand, against the same number with the skat", [_GAIN, _MADE])
    return tested("hand", "Hand pays.", summary, "hand", reasons, [table])


def skat(summary: Summary) -> Finding:
    tricks, points = summary.figure("skat", "tricks"), summary.figure("skat", "points")
    three = [summary.figure("skat", name, _BID, "3") for name in ("without", "with")]
    answer = f"The skat adds {cited(tricks, SIGNED, 'hand', ' tricks')} to the average hand."
    reasons = (
        f"That counts the second to the fifth trick. It lifts the chance of three tricks from "
        f"{shown(three[0], PERCENT)} to {shown(three[1], PERCENT)}. But Hand doubles the score, so the right to take "
        f"the skat is worth {shown(points)} points a hand."
    )
    columns = [
        Column("with", "With the skat", PERCENT),
        Column("without", "Without", PERCENT),
        Column("difference", "Difference", SIGNED_PERCENT),
    ]
    exhibits = [
        exhibit(
            summary,
            "skat",
            "The average hand, with and without the skat",
            columns,
            series=2,
            axis="Chance to make",
        ),
        exhibit(
            summary,
            "skat",
            "What the skat adds",
            [Column("tricks", "Tricks"), Column("points", "Points")],
            None,
        ),
    ]
    return measured("skat", "What is the skat worth?", tricks, answer, reasons, exhibits)


def ruten(summary: Summary) -> Finding:
    reasons = (
        "With diamonds as trumps there is only one trump, so aces and the cards that run down from them (top cards) "
        "take the tricks. Over all hands, the best Ruten is worth "
        f"{cited(summary.figure('ruten', 'gain'), SIGNED, 'hand', ' points')} against the best other contract or "
        "a pass."
    )
    table = exhibit(summary, "ruten", "The best Ruten, against the best other choice", [_GAIN, _MADE])
    return tested("ruten", "Ruten pays.", summary, "ruten", reasons, [table])


def kieker(summary: Summary) -> Finding:
    possible, won, made = (summary.figure("kieker in play", name) for name in ("possible", "won", "made"))
    always, gain = summary.figure("kieker", "made"), summary.figure("kieker", "gain")
    allowed = int((tables.all_hands() & COURTS == 0).sum())
    reasons = (
        f"Exactly {allowed:,} of the {comb(25, 5):,} hands may bid it, and somebody holds one in "
        f"{cited(possible, PERCENT, 'deal', ' of deals')}. Played with every such hand, it is made in "
        f"{cited(always, PERCENT, 'hand', ' of tries')} and is worth {shown(gain)} points against the best other "
        f"contract or a pass. In the auctions it won {shown(won, PERCENT)} of deals, and was made in "
        f"{cited(made, PERCENT, 'bid', ' of those')}. A Siebener Fips from the five cards counts as made."
        + "".join(
            f" With {case} it scores {cited(score, SIGNED, 'hand')}."
            for case, score in summary.by_case("kieker", "score", "you hold").items()
            if "sevens" in case and score.n >= FEWEST
        )
    )
    columns = [
        Column("possible", "Somebody may bid it", PERCENT),
        Column("won", "It wins the auction", PERCENT),
        _MADE,
    ]
    exhibits = [
        exhibit(
            summary,
            "kieker",
            "Kieker, against the best other choice",
            [_GAIN, Column("score", "Score"), _MADE],
        ),
        exhibit(summary, "kieker in play", "Kieker in the auctions", columns, None),
    ]
    return tested("kieker", "Kieker pays.", summary, "kieker", reasons, exhibits)
