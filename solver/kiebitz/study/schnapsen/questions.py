"""All the questions about a Schnapsen study, in the order of the report."""

from collections.abc import Iterable, Mapping

import pandas as pd

from kiebitz.compute.work import Budget
from kiebitz.schnapsen import Rules
from kiebitz.study.findings import Finding
from kiebitz.study.schnapsen import closing, habits, matches, peeking, tells, tens, thumb, worth
from kiebitz.study.schnapsen.frames import prepare
from kiebitz.study.schnapsen.player import WORLDS
from kiebitz.study.schnapsen.rows import SHARE
from kiebitz.study.settings import Settings
from kiebitz.study.tally import Summary, Tally

READING = 0.5  # the share of the work that goes into reading rows
_METHOD = (
    "Two players who never peek played every deal. Each lets a trained network shortlist its moves, and plays "
    f"those out in {WORLDS} possible deals{{reading}}. A random {SHARE:.0%} of the real choices were analysed in "
    f"depth: the best move of each kind is picked on {WORLDS} possible deals and judged on {WORLDS} others, played "
    "out blind by the network. A gain is in game points, against the alternative in the same position. Habits are "
    "judged with the stock open, leaving out leads with a marriage in hand or where closing is best. The duplicate "
    "matches and the swaps of cards are played by two copies of the study's network, on fresh deals. A side card is "
    "one that is not a trump, and a card is out while you have not seen it."
)


def method(settings: Settings) -> str:
    return _METHOD.format(reading=", weighted by the opponent's play" if settings.by_network else "")


def examine(
    batches: Iterable[Mapping[str, pd.DataFrame]], rules: Rules, budget: Budget
) -> tuple[Summary, list[Finding]]:
    tally, fit, deals = Tally(span=1), thumb.Fit(rules), 0
    for tables in batches:
        frames = prepare(tables)
        closes = closing.closes_of(frames)
        habits.measure(frames, tally)
        habits.measure_trumping(frames, tally)
        tells.measure(frames, tally)
        tens.measure(frames, tally)
        worth.measure(frames, tally)
        closing.measure(frames, closes, rules, tally)
        peeking.measure(frames, tally)
        fit.add(closes)
        deals += len(frames.deals)
    fitted, rivals = fit.best(), fit.rivals()
    players = {name: (style, rules) for name, style in matches.HABITS.items()} | thumb.players(fitted, rivals)
    matches.play(tally, players, deals, budget.part(READING, 1))
    tens.swap(tally, rules, deals, budget)
    summary = tally.summary()
    low_leads, winning_high, *other_habits = habits.findings(summary)
    on_closing = [closing.when(summary), thumb.finding(summary, fitted, rivals), closing.stakes(summary)]
    return summary, [
        low_leads,
        winning_high,
        tens.finding(summary),
        *other_habits,
        habits.trumping(summary),
        tells.finding(summary),
        worth.marriages(summary),
        *(on_closing if rules.closing else []),
        worth.first_lead(summary),
        worth.exchange(summary),
        worth.opening_cards(summary),
        *([peeking.finding(summary)] if rules.closing else []),
    ]
