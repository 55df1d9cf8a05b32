"""What an answer says beside its figures: what they mean, and what to think of a move that was played."""

from collections.abc import Iterator, Sequence

from kiebitz.estimate import percent
from kiebitz.results import listed
from kiebitz.schnapsen.advice.answers import TIE
from kiebitz.schnapsen.advice.blind_values import GAP
from kiebitz.schnapsen.advice.figures import Valued, best_of, verdict_of
from kiebitz.schnapsen.advice.open_values import MOST_FACE_DOWN
from kiebitz.schnapsen.advice.valuation import Valuation
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.sampling import RESULTS

_WORTH_SAYING = 0.05
_WORTH_A_RISK = 0.1
_BAD_LUCK = 1 / 3  # a likelier loss is no bad luck


def margin(best: Valued, other: Valued) -> float:
    """How far apart two moves must be for the difference to be more than noise."""
    return max(TIE, best.doubt_against(other))


def _on_the_method(position: Position, valuation: Valuation, method: str) -> Iterator[str]:
    """What the figures in front mean, and how far to trust them beyond their intervals."""
    methods = {v.method for v in valuation.valued}
    if valuation.floor_first:
        yield (
            "The play so far was not given, so the values are the exact floor: what you get even if the opponent "
            "sees your cards. With a history, the blind values stand in front."
        )
    elif "rollout" in methods:
        yield (
            "The values are played out blind by computer players. Against other strong players they can be off by "
            "about 0.1, which the intervals do not cover."
        )
    elif "equilibrium" in methods:
        yield (
            "The values are against an equilibrium in which nobody peeks. "
            "One hand's value can depend on which equilibrium is found."
        )
    elif method == "guaranteed" and "determinization" in methods:
        yield (
            f"Open moves have guaranteed values with at most {MOST_FACE_DOWN} cards face down, "
            "so they are valued by determinization here."
        )
    if "determinization" in methods:
        yield "Determinization lets both players peek. The real game can differ by far more than the intervals."
    if (
        method in ("auto", "equilibrium")
        and not position.has_history
        and not valuation.floor_first
        and not position.hints
    ):
        yield "The play so far was not given, so every hand that the opponent can hold counts alike."


def _on_other_figures(valuation: Valuation) -> Iterator[str]:
    """Where the figures beside the values tell another story."""
    valued, best, read = valuation.valued, valuation.best, valuation.belief.reading is not None
    hoped = max(valued, key=lambda v: (v.hope, v.merit))
    if hoped.guarantee and hoped.open_cards and not read:
        shortfall = hoped.hope - hoped.guarantee.chances @ hoped.stakes.utility
        if shortfall > (TIE if hoped.merit < best.merit - TIE else _WORTH_SAYING):
            yield (
                f"Seeing the opponent's cards from the next move on, {hoped.move} would be worth "
                f"{hoped.open_cards.chances @ RESULTS:+.2f} (determinization). You cannot see them: different hands "
                f"need different play, so you must guess, and only {hoped.guarantee.lower:+.2f} is guaranteed."
            )
    bold = max(valued, key=lambda v: v.blind_merit)
    if (
        valuation.floor_first
        and bold.blind
        and best.blind
        and bold.blind_merit - best.blind_merit >= _WORTH_A_RISK
    ):
        yield (
            f"Against an opponent who cannot see your cards, {bold.move} does better than {best.move}: "
            f"{bold.blind.chances @ RESULTS:+.2f} against {best.blind.chances @ RESULTS:+.2f}."
        )
    if read and any(v.guarantee for v in valued):
        yield "Guaranteed values count every hand as equally likely, or go by your hints. The others follow the play."


def method_notes(position: Position, valuation: Valuation, method: str, timed: bool) -> list[str]:
    valued, best = valuation.valued, valuation.best
    notes = [*_on_the_method(position, valuation, method), *_on_other_figures(valuation)] * bool(
        position.face_down
    )
    if near := [v.move for v in valued if TIE < best.merit - v.merit <= margin(best, v)]:
        notes.append(
            f"{listed(near)} may be as good as {best.move}: the difference is within the sampling error."
        )
    cause = "Time ran out" if timed else "The solver reached its limit of rounds"
    if any(v.guarantee and v.guarantee.gap > TIE for v in valued):
        notes.append(f"{cause} before the bounds on the guaranteed values met.")
    if valuation.gap is not None and valuation.gap > GAP:
        notes.append(f"{cause} with the equilibrium still {valuation.gap:.3f} game points away.")
    if position.game_points and not position.dealer:
        notes.append(
            "dealer was not given, so either player is taken as equally likely to lead the next deal."
        )
    return notes


def _on_a_right_move(asked: Valued, best: Valued) -> str:
    move, loss, risk = asked.move, best.merit - asked.merit, asked.risk
    if loss <= TIE:
        standing = f"{move} was right"
    elif loss <= margin(best, asked):
        standing = f"{move} was as good as {best.move}, as far as the sample can tell"
    else:
        standing = f"{move} was all but as good as {best.move}"
    if risk > 1 - 1e-6:
        return f"{standing}, though against best play the deal was lost anyway."
    if risk < 1e-6:
        return f"{standing}, and wins with correct play afterwards."
    if risk >= _BAD_LUCK:
        return f"{standing}. Even so, the deal is lost {percent(risk)} of the time from here."
    failed = "If the close failed" if move.close else "If you lost"
    return (
        f"{standing}. {failed} after correct play, that was bad luck: it happens {percent(risk)} of the time."
    )


def judge(asked: Valued, valued: Sequence[Valued], best: Valued) -> tuple[str, str]:
    """The judgement of a move, and a comment that tells a wrong decision from a wrong card and from bad luck."""
    move, loss = asked.move, best.merit - asked.merit
    cost = f"{loss:.2f} game points" + (
        " (scaled to the match score)" if asked.stakes.match_win is not None else ""
    )
    if loss <= margin(best, asked) or loss < _WORTH_SAYING:
        return "right", _on_a_right_move(asked, best)
    alike = best_of([v for v in valued if v.move.close == move.close]) or asked
    right_kind = best.merit - alike.merit <= max(margin(best, alike), _WORTH_SAYING)
    if move.close and right_kind:
        return (
            "wrong lead",
            f"Closing was right, but the lead was wrong: {move} loses {cost} against {best.move}.",
        )
    if move.close and best.method == "determinization" and verdict_of(valued) == "unclear":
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
