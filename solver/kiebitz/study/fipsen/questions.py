"""All the questions about a Fipsen study, in the order of the report."""

from collections.abc import Iterable, Mapping

import pandas as pd

from kiebitz.compute.work import Budget
from kiebitz.fipsen import Rules
from kiebitz.fipsen.selfplay import SKILL
from kiebitz.study.findings import Finding
from kiebitz.study.fipsen import chart, defence, durch, options, skill, table
from kiebitz.study.fipsen.experiments import ADVISED
from kiebitz.study.fipsen.frames import prepare
from kiebitz.study.settings import Settings
from kiebitz.study.tally import Summary, Tally

READING = 1.0  # the share of the work that goes into reading rows
_EXPERIMENTS = (
    "A random share of the hands also declared ten or twelve contracts each on the same cards, without an auction; "
    "rare shapes were drawn more often and count for less. Where a best contract is named, the shipped table of "
    "expected scores picked it and the deals only judge it. Every deal was replayed with one seat bidding or playing "
    "differently, and under the other first-lead rule."
)


def method(settings: Settings) -> str:
    if not settings.by_network:
        how = f"bid from the shipped table, and choose each card by solving {SKILL} possible deals"
    elif str(settings.opponents) == "network":
        how = "bid and play by the trained networks, which hear the auction"
    else:
        how = f"bid as Kiebitz's {settings.opponents} opponents do, and play by the card network"
    return f"Four players who never peek played every deal. They {how}. {_EXPERIMENTS}"


def examine(
    batches: Iterable[Mapping[str, pd.DataFrame]], rules: Rules, budget: Budget
) -> tuple[Summary, list[Finding]]:
    tally, with_moves, with_advised = Tally(span=6), False, False
    for tables in batches:
        frames = prepare(tables)
        chart.measure(frames, rules, tally)
        options.measure(frames, rules, tally)
        durch.measure(frames, tally)
        table.measure(frames, rules, tally)
        skill.measure(frames, tally)
        with_advised = bool((frames.replays["variant"] == ADVISED).any())
        if with_moves := "moves" in tables:
            defence.measure(tables, tally)
    budget.report(1)
    summary = tally.summary()
    asked = options.hand, options.ruten, durch.finding, options.skat, options.kieker, table.rare_deals
    return summary, [
        chart.finding(summary, rules),
        *(question(summary) for question in (*asked, skill.luck, skill.boldness, table.first_lead)),
        *([skill.advised(summary)] if with_advised else []),
        *([defence.finding(summary)] if with_moves else []),
    ]
