"""When to close, and what the cost of failure changes."""

import numpy as np
import pandas as pd

from kiebitz.schnapsen import Rules
from kiebitz.schnapsen.rules import SCHNEIDER
from kiebitz.study import findings as say
from kiebitz.study.findings import PERCENT, SIGNED, Column, Finding, cited, exhibit, measured, shown
from kiebitz.study.means import best_picks, compare
from kiebitz.study.schnapsen.frames import DECISION, Frames, by_trick
from kiebitz.study.schnapsen.styles import closing_facts
from kiebitz.study.tally import Summary, Tally, bands, cases, first_of

_TRICK, _STAKES = "the trick is", "at closing"
_CHEAPER = "you have 33, and the opponent no trick"
_DEARER = "you lack 33, and the opponent has a trick"
_NUMBERS = ("0", "1", "2", "3 or more")


def closes_of(frames: Frames) -> pd.DataFrame:
    """For each analysed chance to close, the best closing move and its gain on the best open one."""
    moves = frames.moves
    staying = best_picks(moves[~moves["close"]])[[*DECISION, "pick", "other_rule_value"]]
    closes = compare(moves, moves["close"]).merge(staying, on=DECISION, suffixes=("", " open"))
    hands = zip(closes["hand_mask"], closes["unseen_mask"], strict=True)
    facts = np.array([closing_facts(*pair) for pair in hands], np.int64).reshape(-1, 4)
    in_hand, winners, tops, short = facts.T
    marriage = closes["marry"] * np.where(closes["is_trump"], 40, 20)
    return closes.assign(
        in_sight=closes["points"] + closes["pending"] + in_hand,
        with_marriage=closes["points"] + closes["pending"] + marriage,
        at_close=closes["points"] + marriage * (closes["points"] > 0),
        winners=winners,
        tops=tops,
        trumps_short=short,
        chosen=closes["pick"] > closes["pick open"],
        **{"other gain": closes["other_rule_value"] - closes["other_rule_value open"]},
    )


def measure(frames: Frames, closes: pd.DataFrame, rules: Rules, tally: Tally) -> None:
    points = bands(closes["with_marriage"], [20, 33, 45, 55])
    splits = {
        _TRICK: by_trick(closes),
        "your points, with a marriage to lead, are": points,
        "your trumps are": cases(closes["trumps"], _NUMBERS),
        "your top cards are": cases(closes["tops"], _NUMBERS),
    }
    gain, chosen = closes["gain"], closes["chosen"]
    measures = {
        "gain": gain,
        "success": closes["win"],
        "chosen": chosen,
        "gain if chosen": gain.where(chosen),
    }
    tally.add("closing", closes, measures | {"success if chosen": closes["win"].where(chosen)}, splits)
    for table, column, noun in (
        ("closing by trumps", "trumps", "trump"),
        ("closing by top cards", "tops", "top card"),
    ):
        for number, name in enumerate(_NUMBERS):
            own = (closes[column].clip(upper=3) == number).to_numpy()
            split = f"you hold {name} {noun}{'s' * (number != 1)} and your points are"
            tally.add(
                table,
                closes[own],
                {"gain": gain[own], "success": closes["win"][own]},
                {split: points[own]},
                overall=False,
            )

    played = frames.decisions[frames.decisions["played_move"].str.contains("close")]
    tally.add(
        "closes played",
        played,
        {"made": played["result"] > 0, "result": played["result"]},
        {_TRICK: by_trick(played)},
    )
    tally.add("deals closed", frames.deals, {"closed": frames.deals["closed_by"].notna()})
    # The other rule's figures are missing where the favourite declines an exchange.
    in_earnest = (closes["pick"] > closes["pick open"] - 0.5) & closes["other gain"].notna()
    _measure_stakes(closes[in_earnest], rules, tally)


def _measure_stakes(closes: pd.DataFrame, rules: Rules, tally: Tally) -> None:
    """Both rules on the same worlds, where closing is a real option."""
    standard, by_closer = closes["gain"], closes["other gain"]
    if rules.failed_close != "standard":
        standard, by_closer = by_closer, standard
    no_trick, short = closes["opp_points"] == 0, closes["at_close"] < SCHNEIDER
    stakes = first_of(
        {
            _CHEAPER: no_trick & ~short,
            _DEARER: ~no_trick & short,
            "a failure costs the same under both": no_trick == short,
        }
    )
    measures = {"standard": standard, "closer-points": by_closer, "shift": by_closer - standard}
    tally.add("failed close", closes, measures | {"flips": standard * by_closer < 0}, {_STAKES: stakes})


def when(summary: Summary) -> Finding:
    closed, made = summary.figure("deals closed", "closed"), summary.figure("closes played", "made")
    chosen, gain = (summary.figure("closing", name) for name in ("chosen", "gain if chosen"))
    pays = ", or when ".join(
        filter(None, (say.clear_cases(summary, f"closing by {n}", 1) for n in ("trumps", "top cards")))
    )
    answer = (
        f"Closing is best at {cited(chosen, PERCENT, 'lead', ' of the chances to close')}, "
        f"and then gains {shown(gain)} game points."
    )
    reasons = (
        f"The study's players closed {cited(closed, PERCENT, 'deal', ' of their deals')}, and made "
        f"{cited(made, PERCENT, 'close', ' of those')}. "
    )
    reasons += (
        f"On average, closing gains when {pays}."
        if pays
        else (
            "Points with trumps alone, or with top cards alone, mark no case in which closing clearly gains."
        )
    )
    plain = [Column("gain", "Game points gained by closing"), Column("success", "Chance to make it", PERCENT)]
    judged = [
        Column("chosen", "Closing is best", PERCENT),
        Column("gain if chosen", "Its gain then"),
        Column("success if chosen", "Its chance then", PERCENT),
    ]
    played = [Column("made", "Made", PERCENT), Column("result", "Closer's game points")]
    exhibits = [
        exhibit(summary, "closing", "How often closing is the best move", judged + plain),
        exhibit(summary, "closing by trumps", "Closing at every chance, by points and trumps", plain, "grid"),
        exhibit(
            summary, "closing by top cards", "Closing at every chance, by points and top cards", plain, "grid"
        ),
        exhibit(summary, "closes played", "The closes that were played", played, None),
    ]
    return measured("closing", "When should you close?", gain, answer, reasons, exhibits)


def stakes(summary: Summary) -> Finding:
    flips = summary.figure("failed close", "flips")
    cheaper, dearer = (summary.figure("failed close", "shift", _STAKES, case) for case in (_CHEAPER, _DEARER))
    answer = f"They disagree on {shown(flips, PERCENT)} of the {flips.n:,} positions in which closing is a real option."
    reasons = (
        "That is where closing looks at most half a game point worse than playing on. Going from standard to "
        f"closer-points changes the gain of a close by {cited(cheaper, SIGNED, 'lead')} when you have 33 and the "
        f"opponent has no trick, and by {cited(dearer, SIGNED, 'lead')} when you are under 33 and the opponent has one."
    )
    columns = [
        Column("standard", "Standard"),
        Column("closer-points", "Closer-points"),
        Column("shift", "Difference"),
        Column("flips", "The verdict changes", PERCENT),
    ]
    table = exhibit(
        summary,
        "failed close",
        "Closing under the two rules",
        columns,
        series=2,
        axis="Game points gained by closing",
    )
    return measured(
        "failed-close", "How much do the two costs of a failed close matter?", flips, answer, reasons, [table]
    )
