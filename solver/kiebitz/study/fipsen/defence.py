"""How to defend: each kind of card against the best other, in the decisions that were analysed."""

from collections.abc import Mapping

import pandas as pd

from kiebitz.fipsen.game.pack import CARDS
from kiebitz.study.findings import SIGNED, Column, Finding, cited, exhibit, measured, shown
from kiebitz.study.means import compare
from kiebitz.study.tally import Summary, Tally

_HABIT = "the defender"
_TRUMP_LEAD, _ACE_LEAD, _RUFF = "opens with a trump", "opens with a side ace", "trumps the declarer's card"
_HEIGHT = {card: "789TJQKA".index(card[0]) for card in CARDS}


def _facts(row: pd.Series) -> dict[str, object]:
    """What a defender sees of one card that he may play."""
    card, trump, played = row["move"], row["trump"], row["plays_so_far"].split()
    trick = played[len(played) - len(played) % 4 :]
    led = trick[0][1] if trick else card[1]

    def strength(one: str) -> int:
        return _HEIGHT[one] + 1 + 8 * (one[1] == trump) if one[1] in (led, trump) else 0

    best = max(trick, key=strength, default=None)
    leader = (int(row["seat"]) - 1 - len(trick)) % 4
    declarer_played = (int(row["declarer"]) - 1 - leader) % 4 < len(trick)
    return {
        "opening": not played,
        "leading": not trick,
        "is_trump": card[1] == trump,
        "follows": card[1] == led,
        "height": _HEIGHT[card],
        "length": sum(held[1] == card[1] for held in row["hand"].split()),
        "beats": best is not None and strength(card) > strength(best),
        "over_declarer": best is not None and (leader + trick.index(best)) % 4 + 1 == row["declarer"],
        "before_declarer": not declarer_played,
    }


def measure(tables: Mapping[str, pd.DataFrame], tally: Tally) -> None:
    deals = tables["deals"][["deal", "declarer", "trump"]]
    moves = tables["moves"].merge(tables["decisions"], on=["deal", "decision"]).merge(deals, on="deal")
    moves = moves[(moves["phase"] == "play") & (moves["seat"] != moves["declarer"])].reset_index(drop=True)
    if moves.empty:
        return
    card = pd.DataFrame([_facts(row) for _, row in moves.iterrows()])
    side, ace = ~card["is_trump"], card["height"] == _HEIGHT["AS"]
    later_lead, throws = card["leading"] & ~card["opening"], ~card["follows"] & side
    lowest = card["height"] == card["height"].where(throws).groupby(
        [moves["deal"], moves["decision"]]
    ).transform("min")
    everything = pd.Series(True, index=moves.index)
    habits = {
        _TRUMP_LEAD: (card["opening"] & card["is_trump"], everything),
        _ACE_LEAD: (card["opening"] & side & ace, everything),
        "opens with his only card of a side suit": (card["opening"] & side & (card["length"] == 1), side),
        "opens from a side suit of three or more": (card["opening"] & side & (card["length"] > 2), side),
        "leads a trump later": (later_lead & card["is_trump"], everything),
        "beats the declarer's card by following": (
            card["over_declarer"] & card["follows"] & card["beats"],
            everything,
        ),
        _RUFF: (card["over_declarer"] & ~card["follows"] & card["beats"], everything),
        "trumps before the declarer has played": (
            card["before_declarer"] & ~card["follows"] & card["beats"],
            side,
        ),
        "overtakes a partner who beats the declarer": (
            ~card["before_declarer"] & ~card["over_declarer"] & card["beats"],
            everything,
        ),
        "throws his lowest card": (throws & lowest, throws),
        "throws his only card of a side suit": (throws & (card["length"] == 1), throws),
    }
    for name, (habit, alternative) in habits.items():
        pairs = compare(moves, habit, alternative)
        tally.add("defence", pairs, {"gain": pairs["gain"]}, {_HABIT: name}, overall=False)


def finding(summary: Summary) -> Finding:
    trump, ace, ruff = (
        summary.figure("defence", "gain", _HABIT, name) for name in (_TRUMP_LEAD, _ACE_LEAD, _RUFF)
    )
    answer = f"Opening with a trump is worth {shown(trump)} points to a defender, and with a side ace {shown(ace)}."
    reasons = (
        "Each is set against the best other card. A defender bears a third of what the declarer scores. Trumping the "
        f"declarer's card, where one may, is worth {cited(ruff, SIGNED, 'trick')}."
    )
    table = exhibit(summary, "defence", "A defender's habits", [Column("gain", "Points gained")])
    return measured("defence", "How should you defend?", trump, answer, reasons, [table])
