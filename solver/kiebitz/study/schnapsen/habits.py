"""Habits with the stock open: aces and tens, lone kings and queens, and jacks."""

from collections.abc import Mapping

import pandas as pd

from kiebitz.study.findings import SIGNED, Column, Finding, cited, exhibit, shown, tested
from kiebitz.study.means import compare
from kiebitz.study.schnapsen import matches
from kiebitz.study.schnapsen.frames import ACE, JACK, RANK_NAMES, TEN, Frames, by_trick, numbers
from kiebitz.study.tally import Summary, Tally, bands, cases, first_of

_LED = "the card led is a"


def kinds_of(moves: pd.DataFrame) -> dict[str, pd.Series]:
    """The kinds of card that a player tells apart."""
    side, rank = ~moves["is_trump"], moves["rank"]
    return {
        "a side jack": side & (rank == JACK),
        "a side king or queen whose partner is gone": side & moves["widowed"],
        "a side king or queen whose partner is out": side & moves["hopeful"],
        "a side ten whose ace is out": side & (rank == TEN) & moves["beatable"],
        "a side ten whose ace is yours or gone": side & (rank == TEN) & ~moves["beatable"],
        "a side ace": side & (rank == ACE),
        "a low trump": ~side & (rank < TEN),
        "the trump ace or ten": ~side & (rank >= TEN),
    }


def weigh(tally: Tally, table: str, moves: pd.DataFrame, habit: pd.Series) -> None:
    """A habit against the best other move: overall, by trick, by the count, and by the trumps that are out."""
    pairs = compare(moves, habit)
    splits = {
        "the trick is": by_trick(pairs),
        "your count is": bands(pairs["points"], [20, 33, 50]),
        "the unseen trumps are": cases(pairs["trumps_out"], ["none", "one", "two", "three or more"]),
    }
    tally.add(table, pairs, {"gain": pairs["gain"]}, splits)


def weigh_each(
    tally: Tally,
    table: str,
    moves: pd.DataFrame,
    split: str,
    choices: Mapping[str, tuple[pd.Series, pd.Series]],
) -> None:
    """One more split, whose cases are each a habit and its alternative."""
    for case, (habit, alternative) in choices.items():
        pairs = compare(moves, habit, alternative)
        tally.add(table, pairs, {"gain": pairs["gain"]}, {split: case}, overall=False)


def measure(frames: Frames, tally: Tally) -> None:
    moves = frames.ordinary
    leads, replies = moves[moves["leading"]], moves[~moves["leading"]]
    discards = replies[~replies["takes"]]

    low = leads["rank"] < TEN
    weigh(tally, "low leads", leads, low)
    high = {name: (low, kind) for name, kind in kinds_of(leads).items()}
    weigh_each(tally, "low leads", leads, "the high card is", high)

    cashing = replies["takes"] & replies["follows_suit"] & (replies["rank"] >= TEN) & ~replies["is_trump"]
    weigh(tally, "winning high", replies, cashing)
    led = {name: (cashing & (replies["led_rank"] == rank), ~cashing) for rank, name in enumerate(RANK_NAMES)}
    weigh_each(tally, "winning high", replies, "the card led is a", led)

    plain = pd.concat([leads, discards])
    keeping = ~moves["hopeful"]
    weigh(tally, "lone courts", moves, keeping)
    uses = {"lead it": moves["leading"], "take a trick with it": moves["takes"]}
    uses["throw it"] = ~moves["leading"] & ~moves["takes"]
    weigh_each(tally, "lone courts", moves, "you would", {n: (keeping, use) for n, use in uses.items()})
    side_court = plain["hopeful"] & ~plain["is_trump"]
    instead = {name: (kind & ~plain["hopeful"], side_court) for name, kind in kinds_of(plain).items()}
    weigh_each(tally, "lone courts", plain, "you would part instead with", instead)

    for table, own in (("jack leads", leads), ("jack discards", discards)):
        kinds = kinds_of(own)
        jack = kinds.pop("a side jack")
        weigh(tally, table, own, jack)
        weigh_each(
            tally, table, own, "the other card is", {name: (jack, kind) for name, kind in kinds.items()}
        )


def _habit(
    summary: Summary, key: str, claim: str, table: str, doing: str, noun: str, player: str = ""
) -> Finding:
    gain = cited(summary.figure(table, "gain"), SIGNED, noun, " game points")
    reasons = f"{doing} is worth {gain} against the best alternative."
    exhibits = [exhibit(summary, table, doing, [Column("gain", "Game points gained")])]
    if player:
        reasons += f" {matches.outcome(summary, player)}"
        exhibits.append(matches.exhibit(summary, player))
    return tested(key, claim, summary, table, reasons, exhibits)


def findings(summary: Summary) -> list[Finding]:
    return [
        _habit(
            summary,
            "low-leads",
            "Don't lead an ace or ten while the stock is open.",
            "low leads",
            "Leading low rather than an ace or ten",
            "lead",
            matches.LOW_LEADS,
        ),
        _habit(
            summary,
            "winning-high",
            "Bring your aces and tens home by following suit with them.",
            "winning high",
            "Taking the trick with the side ace or ten of the suit led",
            "trick",
        ),
        _habit(
            summary,
            "lone-courts",
            "Keep a lone king or queen for its marriage.",
            "lone courts",
            "Keeping a king or queen whose partner is still out",
            "decision",
            matches.KEEPS_COURTS,
        ),
        _habit(
            summary, "jack-leads", "Jacks are the cheap leads.", "jack leads", "Leading a side jack", "lead"
        ),
        _habit(
            summary,
            "jack-discards",
            "Jacks are the cheap discards.",
            "jack discards",
            "Throwing a side jack on a lost trick",
            "discard",
            matches.SHEDS_JACKS,
        ),
    ]


def measure_trumping(frames: Frames, tally: Tally) -> None:
    """Where the trick cannot be won by following suit."""
    replies = frames.ordinary[numbers(frames.ordinary["led"]) >= 5]
    can_follow = (replies["takes"] & replies["follows_suit"]).groupby([replies["deal"], replies["decision"]])
    replies = replies[~can_follow.transform("any")]
    pairs = compare(replies, replies["is_trump"])
    tally.add("trumping", pairs, {"gain": pairs["gain"]}, {_LED: cases(pairs["led_rank"], RANK_NAMES)})
    for name, own in (("an ace or ten", pairs["led_rank"] >= TEN), ("a lower card", pairs["led_rank"] < TEN)):
        rows = pairs[own]
        held = {"one": rows["trumps"] == 1, "two": rows["trumps"] == 2, "three or more": rows["trumps"] > 2}
        splits = {
            f"{name} is led at trick": by_trick(rows),
            f"{name} is led and your trumps are": first_of(held),
            f"{name} is led and your count is": bands(rows["points"], [1, 33, 50]),
        }
        tally.add("trumping", rows, {"gain": rows["gain"]}, splits, overall=False)


def trumping(summary: Summary) -> Finding:
    ace, ten, jack = (summary.figure("trumping", "gain", _LED, rank) for rank in ("ace", "ten", "jack"))
    reasons = (
        "That is against the best card that gives up the trick, where following suit cannot win it. Trumping an "
        f"ace is worth {cited(ace, SIGNED, 'trick', ' game points')}, a ten {shown(ten)}, and a jack {shown(jack)}."
    )
    table = exhibit(summary, "trumping", "Trumping a side card", [Column("gain", "Game points gained")])
    return tested("trumping", "Trump what you cannot beat.", summary, "trumping", reasons, [table])
