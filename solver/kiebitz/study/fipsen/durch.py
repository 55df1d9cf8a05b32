"""When to play on for a late Durch. The study plays every offer out, whatever the declarer chose."""

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.fipsen.game.codes import PACK
from kiebitz.fipsen.game.tricks import PLAY_ON
from kiebitz.study.findings import PERCENT, SIGNED, Column, Finding, cited, exhibit, shown, tested
from kiebitz.study.fipsen.frames import Frames
from kiebitz.study.fipsen.hands import masks_of
from kiebitz.study.tally import Summary, Tally, first_of

_BITS = np.arange(25)
_ABOVE = (255 << _BITS // 8 * 8) & (-2 << _BITS) & PACK


def measure(frames: Frames, tally: Tally) -> None:
    offers = frames.decisions[frames.decisions["phase"] == "durch"].merge(frames.deals, on="deal")
    hand, trumps = (
        masks_of(offers["hand"]),
        np.array([255 << 8 * SUITS.index(suit) for suit in offers["trump"]], np.int64),
    )
    gone = masks_of(
        " ".join(plays.split()[: 4 * int(trick) - 4])
        for plays, trick in zip(offers["plays"], offers["trick"], strict=True)
    )
    unseen = PACK & ~(hand | gone | masks_of(offers["discard"]))

    def size(cards: np.ndarray) -> np.ndarray:
        return (cards[:, None] >> _BITS & 1).sum(axis=1)

    threats = (hand[:, None] >> _BITS & 1) * (unseen[:, None] & _ABOVE)
    beatable, beaters = (threats != 0).sum(axis=1), size(np.bitwise_or.reduce(threats, axis=1))
    ruffable = (hand & ~trumps != 0) & (size(unseen & trumps) > size(hand & trumps))
    left = {
        "top cards safe from a ruff": (beatable == 0) & ~ruffable,
        "top cards open to a ruff": beatable == 0,
        "one card short, which one card beats": (beatable == 1) & (beaters == 1),
        "one card short, which several beat": beatable == 1,
        "two or more cards short": beatable > 1,
    }
    wins, risked = offers["durch_wins"], offers["choice"] == PLAY_ON
    gain = 6 * wins.astype(float) - 5  # stopping scores 1 stake; playing on scores 2 or -4
    measures = {"gain": gain, "wins": wins, "risked": risked, "wins if risked": wins.where(risked)}
    tally.add("durch", offers, measures, {"what you have left is": first_of(left)})


def finding(summary: Summary) -> Finding:
    gain, risked, wins = (summary.figure("durch", name) for name in ("gain", "risked", "wins if risked"))
    reasons = (
        "Playing on wins one more stake or loses five, so it needs a chance of 5 in 6. A top card is one that no "
        "unseen card of its suit beats, and each other card leaves you one short. Always playing on is worth "
        f"{cited(gain, SIGNED, 'offer', ' stakes')}. The study's declarers risked {shown(risked, PERCENT)} of the "
        f"offers, and won {cited(wins, PERCENT, 'offer', ' of those')}."
    )
    columns = [
        Column("wins", "Chance of all five tricks", PERCENT),
        Column("gain", "Stakes gained"),
        Column("risked", "Risked", PERCENT),
    ]
    table = exhibit(summary, "durch", "Playing on for Durch", columns)._replace(level=5 / 6)
    return tested("durch", "A late Durch pays.", summary, "durch", reasons, [table])
