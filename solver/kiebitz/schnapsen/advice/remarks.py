"""What an answer says beside its figures: why methods disagree, and what to think of a move that was played."""

from collections.abc import Sequence

from kiebitz.results import listed
from kiebitz.schnapsen.advice.answers import TIE
from kiebitz.schnapsen.advice.valuation import MOST_FACE_DOWN, Valued, best_of, verdict_of
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.sampling import RESULTS

_WORTH_SAYING = 0.05


def margin(best: Valued, other: Valued) -> float:
    """How far apart two moves must be for the difference to be more than noise."""
    return max(TIE, best.doubt_against(other))


def method_notes(position: Position, valued: Sequence[Valued], best: Valued, method: str) -> list[str]:
    notes = []
    hoped = max(valued, key=lambda v: (v.hope, v.merit))
    if hoped.guarantee and hoped.hope - hoped.merit > (
        TIE if hoped.merit < best.merit - TIE else _WORTH_SAYING
    ):
        notes.append(
            f"Seeing the opponent's cards from the next move on, {hoped.move} would be worth "
            f"{hoped.average.chances @ RESULTS:+.2f} (determinization). You cannot see them: different hands "
            f"need different play, so you must guess, and only {hoped.guarantee.lower:+.2f} is guaranteed."
        )
    near = [v.move for v in valued if TIE < best.merit - v.merit <= margin(best, v)]
    if near:
        notes.append(
            f"{listed(near)} may be as good as {best.move}: the difference is within the sampling error."
        )
    if method == "guaranteed" and not all(v.guarantee for v in valued):
        notes.append(
            f"Open moves have guaranteed values with at most {MOST_FACE_DOWN} cards face down, "
            "so they are valued by determinization here."
        )
    if any(v.guarantee and v.doubt for v in valued):
        notes.append("Time ran out before the bounds on the guaranteed values met; allow more.")
    if position.game_points and not position.dealer:
        notes.append(
            "dealer was not given, so either player is taken as equally likely to lead the next deal."
        )
    return notes


def judge(asked: Valued, valued: Sequence[Valued], best: Valued) -> tuple[str, str]:
    """The judgement of a move, and a comment that tells a wrong decision from a wrong card and from bad luck."""
    move, loss = asked.move, best.merit - asked.merit
    cost = f"{loss:.2f} game points" + (
        " (scaled to the match score)" if asked.stakes.match_win is not None else ""
    )
    if loss <= margin(best, asked):
        risk = asked.risk
        standing = (
            "was right" if loss <= TIE else f"was as good as {best.move}, as far as the sample can tell"
        )
        if risk > 1 - 1e-6:
            return "right", f"{move} {standing}, though against best play the deal was lost anyway."
        if risk < 1e-6:
            return "right", f"{move} {standing}, and wins with correct play afterwards."
        failed = "If the close failed" if move.close else "If you lost"
        return "right", (
            f"{move} {standing}. {failed} after correct play, that was bad luck: it happens {risk:.0%} of the time."
        )
    alike = best_of([v for v in valued if v.move.close == move.close]) or asked
    right_kind = best.merit - alike.merit <= margin(best, alike)
    if move.close and right_kind:
        return (
            "wrong lead",
            f"Closing was right, but the lead was wrong: {move} loses {cost} against {best.move}.",
        )
    if move.close and verdict_of(valued) == "unclear":
        if asked.hope >= best.merit:
            return "gamble", f"{move} was a gamble: it pays if you guess right, and else loses up to {cost}."
        return (
            "wrong lead",
            f"Closing was a gamble, and the lead was wrong: {move} loses {cost} against {best.move}.",
        )
    if move.close:
        return (
            "wrong close",
            f"Closing was wrong, whatever the lead: {move} loses {cost} against {best.move}.",
        )
    if not right_kind:
        return "missed close", f"You should have closed: {move} loses {cost} against {best.move}."
    return "wrong card", f"{move} loses {cost} against {best.move}."
