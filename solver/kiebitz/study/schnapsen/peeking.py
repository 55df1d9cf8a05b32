"""How determinization, which peeks after the first move, misjudges a close."""

from kiebitz.study.findings import PERCENT, SIGNED, Column, Finding, cited, exhibit, measured, shown
from kiebitz.study.means import best_picks, compare
from kiebitz.study.schnapsen.frames import DECISION, Frames, by_trick
from kiebitz.study.tally import Summary, Tally

_MARGIN = 0.05


def measure(frames: Frames, tally: Tally) -> None:
    """Where a close tempts, what determinization would do, judged by the guarantee and by blind play."""
    moves = frames.all_moves
    tempting = moves[moves.groupby(DECISION)["guaranteed"].transform("count") > 0]
    floors = tempting.groupby(DECISION, as_index=False).agg(floor=("guaranteed", "max"))
    peeking = tempting.assign(pick=tempting["determinization"])
    hopes = best_picks(peeking[~peeking["close"]])[[*DECISION, "pick"]]
    closes = (
        compare(peeking, peeking["close"])
        .merge(floors, on=DECISION)
        .merge(hopes, on=DECISION, suffixes=("", " open"))
    )
    # A blind player's own verdict comes from the picking worlds, so `gain` is a fair judge of both.
    own = compare(tempting, tempting["close"]).merge(best_picks(tempting[~tempting["close"]]), on=DECISION)
    blind = closes[DECISION].merge(own, on=DECISION, how="left")
    advised, wanted = closes["pick"] > closes["pick open"] + 0.005, blind["pick_x"] > blind["pick_y"] + 0.005
    excess = closes["determinization"] - closes["floor"]
    measures = {
        "overstated": excess > _MARGIN,
        "excess": excess,
        "false close": advised & ~wanted,
        "gain of a false close": blind["gain"].where(advised & ~wanted),
        "missed close": wanted & ~advised,
        "gain of a missed close": blind["gain"].where(wanted & ~advised),
    }
    tally.add("determinization", closes, measures, {"the trick is": by_trick(closes)})


def finding(summary: Summary) -> Finding:
    columns = [
        Column("overstated", "Overstated", PERCENT),
        Column("false close", "Closes wrongly", PERCENT),
        Column("missed close", "Misses a close", PERCENT),
        Column("excess", "Excess over the guarantee"),
        Column("gain of a false close", "Gain of a wrong close"),
        Column("gain of a missed close", "Gain of a missed close"),
    ]
    over, false, missed, excess, loss, chance = (
        summary.figure("determinization", c.measure) for c in columns
    )
    answer = f"It overstates {shown(over, PERCENT)} of {over.n:,} tempting closes by more than {_MARGIN} game points."
    reasons = (
        "Determinization solves each possible deal with open cards and averages. A close tempts if that average "
        f"is above 0. It exceeds what the closer can guarantee by {shown(excess)} on average. "
        f"In {shown(false, PERCENT)} of these positions it closes and the blind player does not; closing there "
        f"is worth {cited(loss, SIGNED, 'lead')}. In {shown(missed, PERCENT)} it is the other way round, "
        f"and closing is worth {cited(chance, SIGNED, 'lead')}."
    )
    table = exhibit(
        summary,
        "determinization",
        "Determinization on tempting closes",
        columns,
        series=3,
        axis="Share of tempting closes",
    )
    return measured(
        "determinization", "How often does determinization misjudge a close?", over, answer, reasons, [table]
    )
