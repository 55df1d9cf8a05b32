"""What things are worth: marriages, the first lead, the exchange, and each card of the opening hand."""

import numpy as np
import pandas as pd

from kiebitz.results import Json
from kiebitz.schnapsen.engine.bits import KINGS, QUEENS, TRUMPS
from kiebitz.study import findings as say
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
from kiebitz.study.means import best_picks, compare
from kiebitz.study.schnapsen import matches
from kiebitz.study.schnapsen.frames import RANK_NAMES, Frames, by_trick, masks
from kiebitz.study.tally import Summary, Tally, cases

_CARDS = [f"{kind} {rank}" for kind in ("trump", "side") for rank in reversed(RANK_NAMES)]
_RESULTS = [Column("result", "Game points a deal"), Column("win", "Deals won", PERCENT)]
_NEGLIGIBLE = 0.05  # game points a deal
_MARRIAGE, _DEALT, _LEAD = "the marriage is a", "you are dealt a", "the first lead is a"


def _kind_of(cards: np.ndarray) -> pd.Categorical:
    return cases(5 * (cards >= 5) + 4 - cards % 5, _CARDS)


def measure(frames: Frames, tally: Tally) -> None:
    moves, deals = frames.moves, frames.deals
    for points, suits in (("20", ~moves["is_trump"]), ("40", moves["is_trump"])):
        shown_now = best_picks(moves[moves["marry"] & ~moves["close"] & suits & moves["stock_open"]])
        worth = {
            "gain": shown_now["value"] - shown_now["silent_value"],
            "win": shown_now["win"] - shown_now["silent_win"],
        }
        splits: Json = {_MARRIAGE: points, f"a {points} comes at trick": by_trick(shown_now)}
        tally.add("marriages", shown_now, worth, splits, overall=False)

    first = {"result": deals["result"], "win": deals["result"] > 0, "open cards": deals["result_open_cards"]}
    tally.add("first lead", deals, first)

    # The shuffle is a randomized experiment, so the mean result with a card is that card's effect.
    hands = np.append(masks(deals["leader_hand"]), masks(deals["dealer_hand"]))
    seats = pd.DataFrame(
        {"deal": np.tile(deals["deal"], 2), "result": np.append(deals["result"], -deals["result"])}
    )
    holders, cards = np.nonzero(hands[:, None] >> np.arange(20) & 1)
    pairs = (hands & KINGS) >> 1 & hands & QUEENS
    for table, rows, kinds in (
        ("opening cards", seats.iloc[holders], _kind_of(cards)),
        ("dealt marriages", seats[pairs & ~TRUMPS != 0], "20"),
        ("dealt marriages", seats[pairs & TRUMPS != 0], "40"),
    ):
        tally.add(
            table, rows, {"result": rows["result"], "win": rows["result"] > 0}, {_DEALT: kinds}, overall=False
        )

    leads = frames.ordinary[frames.ordinary["decision"] == 1]
    kinds = _kind_of(leads["rank"].to_numpy() + 5 * ~leads["is_trump"].to_numpy())
    for kind in _CARDS:
        own = compare(leads, np.asarray(kinds == kind))
        tally.add("opening leads", own, {"gain": own["gain"]}, {_LEAD: kind}, overall=False)


def marriages(summary: Summary) -> Finding:
    (twenty, twenty_win), (forty, forty_win) = (
        [summary.figure("marriages", name, _MARRIAGE, points) for name in ("gain", "win")]
        for points in ("20", "40")
    )
    dealt = [summary.figure("dealt marriages", "result", _DEALT, points) for points in ("20", "40")]
    answer = f"A 20 is worth {cited(twenty, SIGNED, 'lead', ' game points')}, and a 40 {cited(forty, SIGNED, 'lead')}."
    reasons = (
        "That is the announcement against leading the same card in silence, with the stock open. The chance to win "
        f"moves by {shown(twenty_win, SIGNED_PERCENT)} for a 20 and {shown(forty_win, SIGNED_PERCENT)} for a 40. "
        f"A hand that is dealt a 20 scores {cited(dealt[0], SIGNED, 'hand')}, and one with the 40 "
        f"{cited(dealt[1], SIGNED, 'hand')}, against 0 for the average hand."
    )
    columns = [Column("gain", "Game points gained"), Column("win", "Chance to win gained", SIGNED_PERCENT)]
    splits = [_MARRIAGE, "a 20 comes at trick", "a 40 comes at trick"]
    exhibits = [
        exhibit(summary, "marriages", "Announcing a marriage", columns, splits=splits),
        exhibit(summary, "dealt marriages", "A marriage in the opening hand", _RESULTS, None),
    ]
    return measured("marriages", "What are a 20 and a 40 worth?", twenty, answer, reasons, exhibits)


def first_lead(summary: Summary) -> Finding:
    result, win, open_cards = (summary.figure("first lead", name) for name in ("result", "win", "open cards"))
    most = result.mean + result.ci95
    if say.sign_of(result) > 0:
        verdict, answer = say.HOLDS, "Holds."
    elif say.sign_of(result) < 0:
        verdict, answer = say.FAILS, "Fails: the dealer has the edge."
    else:
        verdict = say.FAILS if most < _NEGLIGIBLE and result.n >= say.FEWEST else say.UNCLEAR
        answer = f"{verdict.title()}: if there is one, it is at most {most:.2f} game points."
    reasons = (
        f"The first leader scores {cited(result, SIGNED, 'deal', ' game points')} and wins {shown(win, PERCENT)}. "
        f"With open cards the same deals are worth {shown(open_cards)} to the leader."
    )
    if result.n < say.FEWEST:
        answer, reasons = say.TOO_FEW, ""
    table = exhibit(
        summary, "first lead", "The first leader", [*_RESULTS, Column("open cards", "With open cards")], None
    )
    return Finding("first-lead", "The first lead is an advantage.", verdict, answer, reasons, [table])


def exchange(summary: Summary) -> Finding:
    worth = summary.figure("exchange", "worth")
    figure = cited(worth, SIGNED, "game", " game points")
    answer = f"An exchange is worth {figure}, against never exchanging in that deal."
    exhibits = [
        exhibit(
            summary,
            "exchange",
            "Exchanging the trump jack, against never doing so",
            [Column("worth", "Game points gained")],
        ),
        matches.exhibit(summary, matches.NO_EXCHANGE),
    ]
    reasons = matches.outcome(summary, matches.NO_EXCHANGE)
    return measured("exchange", "What is the exchange worth?", worth, answer, reasons, exhibits)


def opening_cards(summary: Summary) -> Finding:
    ace, jack, side_ace, side_jack = (
        summary.figure("opening cards", "result", _DEALT, card)
        for card in ("trump ace", "trump jack", "side ace", "side jack")
    )
    answer = (
        f"A hand with the trump ace scores {cited(ace, SIGNED, 'hand', ' game points')}, and one with a side jack "
        f"{cited(side_jack, SIGNED, 'card')}."
    )
    leads = summary.by_case("opening leads", "gain", _LEAD)
    good, bad = (
        say.either([c for c, gain in leads.items() if say.sign_of(gain, len(leads)) == sign])
        for sign in (1, -1)
    )
    reasons = (
        f"The average hand scores 0, and the shuffle hands the cards out at random, so these are causes. The trump "
        f"jack is worth {shown(jack)} and a side ace {shown(side_ace)}."
    )
    reasons += f" As the first lead, a {good} beats the best other card." * bool(good)
    reasons += f" Leading a {bad} loses to the best other card." * bool(bad)
    exhibits = [
        exhibit(summary, "opening cards", "A card in the opening hand", _RESULTS),
        exhibit(
            summary,
            "opening leads",
            "The first lead, against the best other card",
            [Column("gain", "Game points gained")],
        ),
    ]
    return measured("opening-cards", "What is each opening card worth?", ace, answer, reasons, exhibits)
