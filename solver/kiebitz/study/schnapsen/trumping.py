"""When to trump a side card, with the stock open."""

from kiebitz.study.findings import SIGNED, Column, Finding, cited, exhibit, shown, tested
from kiebitz.study.means import compare
from kiebitz.study.schnapsen.frames import RANK_NAMES, TEN, Frames, by_trick, numbers
from kiebitz.study.tally import Summary, Tally, bands, cases, first_of

_LED = "the card led is a"


def measure(frames: Frames, tally: Tally) -> None:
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


def finding(summary: Summary) -> Finding:
    ace, ten, jack = (summary.figure("trumping", "gain", _LED, rank) for rank in ("ace", "ten", "jack"))
    reasons = (
        "That is against the best card that gives up the trick, where following suit cannot win it. Trumping an "
        f"ace is worth {cited(ace, SIGNED, 'trick', ' game points')}, a ten {shown(ten)}, and a jack {shown(jack)}."
    )
    table = exhibit(summary, "trumping", "Trumping a side card", [Column("gain", "Game points gained")])
    return tested("trumping", "Trump what you cannot beat.", summary, "trumping", reasons, [table])
