"""The side ten whose ace is still out: what it is worth as the stock runs down, and when to lead it."""

import math

import numpy as np
import pandas as pd

from kiebitz.compute.work import Budget, ordered_map, subseed
from kiebitz.estimate import Estimate
from kiebitz.schnapsen import Rules
from kiebitz.schnapsen.engine.encoding import encode_rules
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.policy.network import policy_of
from kiebitz.study import findings as say
from kiebitz.study.findings import PERCENT, SIGNED, Column, Finding, cited, exhibit
from kiebitz.study.means import compare
from kiebitz.study.schnapsen import habits, matches
from kiebitz.study.schnapsen.frames import DECISION, Frames, by_trick
from kiebitz.study.schnapsen.styles import swap_tens
from kiebitz.study.tally import Summary, Tally, cases, first_of

_TRICK, _STAGE, _EARLY, _LATE = "the trick is", "the stock has", "8 or 10 cards", "2 or 4 cards"
_LEADING, _HOLDING, _BEST = "leading tens", "holding tens", "tens as best lead"


def _by_stage(rows: pd.DataFrame) -> dict[str, pd.Categorical]:
    return {_STAGE: first_of({_EARLY: rows["trick"] < 3, _LATE: rows["trick"] > 3})}


def measure(frames: Frames, tally: Tally) -> None:
    leads = frames.ordinary[frames.ordinary["leading"]]
    leads = leads.assign(best_pick=leads.groupby(DECISION)["pick"].transform("max"))
    kinds = habits.kinds_of(leads)
    exposed = kinds.pop("a side ten whose ace is out")
    habits.weigh(tally, _LEADING, leads, exposed)
    instead = {name: (exposed, kind) for name, kind in kinds.items()}
    habits.weigh_each(tally, _LEADING, leads, "the other card is", instead)
    pairs = compare(leads, exposed)
    splits = _by_stage(pairs) | {"the ten is": cases(pairs["suit_length"] - 1, ["bare", "guarded"])}
    tally.add(_LEADING, pairs, {"gain": pairs["gain"]}, splits, overall=False)
    # The picking worlds say whether it is the best lead, and the judging worlds what that is worth.
    is_best = pairs["pick"] >= pairs["best_pick"]
    tally.add(
        _BEST,
        pairs,
        {"best": is_best, "gain if best": pairs["gain"].where(is_best)},
        {_TRICK: by_trick(pairs)},
    )


def swap(tally: Tally, rules: Rules, deals: int, budget: Budget) -> None:
    def swap_piece(piece: range) -> pd.DataFrame:
        rows, rng = (
            np.zeros((15 * len(piece), 3), np.int64),
            np.array([subseed(budget.seed, "tens", piece.start)]),
        )
        found = swap_tens(policy_of(), thread_memory(), rng, encode_rules(rules), len(piece), rows)
        return pd.DataFrame(rows[:found], columns=["deal", "trick", "worth"])

    for rows in ordered_map(swap_piece, matches.fresh_pieces(deals), budget.threads):
        tally.add(
            _HOLDING,
            rows,
            {"worth": rows["worth"]},
            {_TRICK: by_trick(rows)} | _by_stage(rows),
            overall=False,
        )


def finding(summary: Summary) -> Finding:
    early, late = (summary.figure(_HOLDING, "worth", _STAGE, stage) for stage in (_EARLY, _LATE))
    # Both figures may draw on one deal, so the intervals are added: that is safe whatever their correlation.
    decline = Estimate(early.mean - late.mean, late.ci95 + early.ci95, min(late.n, early.n))
    if say.sign_of(late) > 0:
        verdict, answer = say.FAILS, "Fails: even late, it is worth more than the jack of its suit."
    elif say.sign_of(late) < 0 and say.sign_of(decline) > 0:
        verdict, answer = say.HOLDS, "Holds: late, it is worth less than the jack of its suit."
    else:
        verdict, answer = say.UNCLEAR, "Unclear: it is not seen to sink below the jack of its suit."
    right = say.clear_cases(summary, _LEADING, 1)
    answer += (
        f" Leading it gains when {right}." if right else " In no case here does leading it gain on average."
    )
    sooner, later = (summary.figure(_LEADING, "gain", _STAGE, stage) for stage in (_EARLY, _LATE))
    best, gain = (summary.figure(_BEST, name) for name in ("best", "gain if best"))
    reasons = (
        f"On fresh deals, holding the ten in place of the jack of its suit is worth "
        f"{cited(early, SIGNED, 'hand', ' game points')} with {_EARLY} in the stock, and {cited(late, SIGNED, 'hand')} "
        f"with {_LATE}. Against the best other lead, leading it is worth {cited(sooner, SIGNED, 'lead')} at the "
        f"first stage and {cited(later, SIGNED, 'lead')} at the second. It looks the best lead in "
        f"{cited(best, PERCENT, 'lead', ' of these positions')}"
    )
    reasons += "." if math.isnan(gain.mean) else f", and then gains {say.shown(gain)}."
    columns = [Column("best", "It is the best lead", PERCENT), Column("gain if best", "Its gain then")]
    exhibits = [
        exhibit(
            summary,
            _HOLDING,
            "Holding a side ten whose ace is out, in place of the jack",
            [Column("worth", "Game points gained")],
        ),
        exhibit(
            summary, _LEADING, "Leading a side ten whose ace is out", [Column("gain", "Game points gained")]
        ),
        exhibit(summary, _BEST, "How often the ten is the best lead", columns, None),
    ]
    if decline.n < say.FEWEST:
        answer, reasons = say.TOO_FEW, ""
    claim = "A ten whose ace is still out becomes a liability as the stock runs down."
    return Finding("exposed-tens", claim, verdict, answer, reasons, exhibits)
