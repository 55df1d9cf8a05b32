"""What an answer says beside its figures: what they mean, and what to think of a move that was played."""

from collections.abc import Iterator, Sequence

from kiebitz.estimate import percent
from kiebitz.language import Sentence, number, say, sayn, tr
from kiebitz.results import listed
from kiebitz.schnapsen.advice.answers import MISTAKE, TIE
from kiebitz.schnapsen.advice.blind_values import GAP
from kiebitz.schnapsen.advice.figures import Valued, best_of, verdict_of
from kiebitz.schnapsen.advice.open_values import MOST_FACE_DOWN
from kiebitz.schnapsen.advice.valuation import Valuation
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.sampling import RESULTS

_WORTH_A_RISK = 0.1
_BAD_LUCK = 1 / 3  # a likelier loss is no bad luck


def on_determinization() -> Sentence:
    return say(
        "determinization_peeks",
        "Determinization lets both players peek. The real game can differ by far more than the intervals.",
    )


def margin(best: Valued, other: Valued) -> float:
    """How far apart two moves must be for the difference to be more than noise."""
    return max(TIE, best.error_against(other))


def full_margin(best: Valued, other: Valued) -> float:
    """The same, with the model's error: what a judgement has to clear."""
    return max(TIE, best.error_against(other) + best.model_error_against(other))


def _on_the_model(valued: Valued) -> Sentence:
    entry = valued.entry(valued)
    if entry.match_win_model_error is None:
        error = tr("{figure} game points", figure=number(entry.model_error, ".2f"))
    else:
        error = tr("{figure} percentage points", figure=number(100 * entry.match_win_model_error, ".1f"))
    return say(
        "played_out",
        "The values are played out blind by computer players. Against other strong play, that of {move} can "
        "be off by {error}, beyond the error of sampling.",
        move=valued.move,
        error=error,
    )


def _on_the_method(position: Position, valuation: Valuation, method: str) -> Iterator[Sentence]:
    """What the figures in front mean, and how far to trust them beyond their intervals."""
    methods = {v.method for v in valuation.valued}
    if valuation.floor_first:
        yield (
            say(
                "floor_in_front",
                "The play so far was not given, so the values are the exact floor: what you get even if "
                "the opponent sees your cards. With a history, the blind values stand in front.",
            )
        )
    elif "rollout" in methods:
        yield _on_the_model(next(v for v in valuation.valued if v.method == "rollout"))
    elif "equilibrium" in methods:
        yield (
            say(
                "by_equilibrium",
                "The values are against an equilibrium in which nobody peeks. One hand's value can "
                "depend on which equilibrium is found.",
            )
        )
    elif method == "guaranteed" and "determinization" in methods:
        yield (
            say(
                "no_floor_yet",
                "Open moves have guaranteed values with at most {limit} cards face down, so they are "
                "valued by determinization here.",
                limit=MOST_FACE_DOWN,
            )
        )
    if "determinization" in methods:
        yield on_determinization()
    if (
        method in ("auto", "equilibrium")
        and not position.has_history
        and not valuation.floor_first
        and not position.hints
    ):
        yield say(
            "no_history",
            "The play so far was not given, so every hand that the opponent can hold counts alike.",
        )


def _on_other_figures(valuation: Valuation) -> Iterator[Sentence]:
    """Where the figures beside the values tell another story."""
    valued, best = valuation.valued, valuation.best
    peeking = max(valued, key=lambda v: (v.open_card_utility, v.utility))
    if peeking.guarantee and peeking.open_cards:
        shortfall = peeking.open_card_utility - peeking.guarantee.chances @ peeking.stakes.utility
        if shortfall > (TIE if peeking.utility < best.utility - TIE else MISTAKE):
            yield (
                say(
                    "must_guess",
                    "Seeing the opponent's cards from the next move on, {move} would be worth {value:+.2f} "
                    "(determinization). You cannot see them: different hands need different play, so you "
                    "must guess, and only {floor:+.2f} is guaranteed.",
                    move=peeking.move,
                    value=peeking.open_cards.chances @ RESULTS,
                    floor=peeking.guarantee.lower,
                )
            )
    bold = max(valued, key=lambda v: v.blind_utility)
    if (
        valuation.floor_first
        and bold.blind
        and best.blind
        and bold.blind_utility - best.blind_utility >= _WORTH_A_RISK
    ):
        yield (
            say(
                "better_blind",
                "Against an opponent who cannot see your cards, {move} does better than {best}: "
                "{value:+.2f} against {best_value:+.2f}.",
                move=bold.move,
                best=best.move,
                value=bold.blind.chances @ RESULTS,
                best_value=best.blind.chances @ RESULTS,
            )
        )


def method_notes(position: Position, valuation: Valuation, method: str, timed: bool) -> list[Sentence]:
    valued, best = valuation.valued, valuation.best
    notes = []
    if position.face_down:
        notes += [*_on_the_method(position, valuation, method), *_on_other_figures(valuation)]
    if near := [v.move for v in valued if TIE < best.utility - v.utility <= margin(best, v)]:
        notes.append(
            sayn(
                "within_sampling_error",
                "{moves} may be as good as {best}: the difference is within the sampling error.",
                "{moves} may be as good as {best}: the difference is within the sampling error.",
                len(near),
                moves=listed(near),
                best=best.move,
            )
        )
    if any(v.guarantee and v.guarantee.gap > TIE for v in valued):
        notes.append(
            say("floor_out_of_time", "Time ran out before the bounds on the guaranteed values met.")
            if timed
            else say(
                "floor_out_of_rounds",
                "The solver reached its limit of rounds before the bounds on the guaranteed values met.",
            )
        )
    if valuation.gap is not None and valuation.gap > GAP:
        notes.append(
            say(
                "ending_out_of_time",
                "Time ran out with the equilibrium still {gap:.3f} game points away.",
                gap=valuation.gap,
            )
            if timed
            else say(
                "ending_out_of_rounds",
                "The solver reached its limit of rounds with the equilibrium still {gap:.3f} game points away.",
                gap=valuation.gap,
            )
        )
    if position.game_points and not position.dealer:
        notes.append(
            say(
                "no_dealer",
                "dealer was not given, so either player is taken as equally likely to lead the next deal.",
            )
        )
    return notes


def _on_a_right_move(asked: Valued, best: Valued) -> Sentence:
    move, loss, risk = asked.move, best.utility - asked.utility, asked.risk
    if loss <= TIE:
        standing = say("move_right", "{move} was right", move=move)
    elif loss <= margin(best, asked):
        standing = say(
            "move_level",
            "{move} was as good as {best}, as far as the sample can tell",
            move=move,
            best=best.move,
        )
    elif loss >= MISTAKE:
        cost = cost_in_words(number(loss, ".2f"), asked.stakes.match_win is not None)
        return say(
            "within_model_error",
            "{move} seems to lose {cost} against {best}, but that is within the error of the values.",
            move=move,
            cost=cost,
            best=best.move,
        )
    else:
        standing = say("move_nearly_right", "{move} was all but as good as {best}", move=move, best=best.move)
    if risk > 1 - 1e-6:
        return say(
            "right_but_lost",
            "{standing}, though against best play the deal was lost anyway.",
            standing=standing,
        )
    if risk < 1e-6:
        return say("right_and_wins", "{standing}, and wins with correct play afterwards.", standing=standing)
    if risk >= _BAD_LUCK:
        return say(
            "right_but_risky",
            "{standing}. Even so, the deal is lost {risk} of the time from here.",
            standing=standing,
            risk=percent(risk),
        )
    if move.close:
        return say(
            "right_close_bad_luck",
            "{standing}. If the close failed after correct play, that was bad luck: it happens "
            "{risk} of the time.",
            standing=standing,
            risk=percent(risk),
        )
    return say(
        "right_bad_luck",
        "{standing}. If you lost after correct play, that was bad luck: it happens {risk} of the time.",
        standing=standing,
        risk=percent(risk),
    )


def cost_in_words(figure: str, in_match: bool) -> str:
    """A loss with its unit."""
    if in_match:
        return tr("{figure} game points (scaled to the match score)", figure=figure)
    return tr("{figure} game points", figure=figure)


def judge(asked: Valued, valued: Sequence[Valued], best: Valued) -> tuple[str, Sentence]:
    """The judgement of a move, and a comment that tells a wrong decision from a wrong card and from bad luck."""
    move, loss = asked.move, best.utility - asked.utility
    cost = cost_in_words(number(loss, ".2f"), asked.stakes.match_win is not None)
    if loss <= full_margin(best, asked) or loss < MISTAKE:
        return "right", _on_a_right_move(asked, best)
    alike = best_of([v for v in valued if v.move.close == move.close]) or asked
    right_kind = best.utility - alike.utility <= max(full_margin(best, alike), MISTAKE)
    if move.close and right_kind:
        return (
            "wrong lead",
            say(
                "wrong_lead",
                "Closing was right, but the lead was wrong: {move} loses {cost} against {best}.",
                move=move,
                cost=cost,
                best=best.move,
            ),
        )
    if move.close and best.method == "determinization" and verdict_of(valued) == "unclear":
        if asked.open_card_utility >= best.utility:
            return "gamble", say(
                "close_gamble",
                "{move} was a gamble: it pays if you guess right, and else loses up to {cost}.",
                move=move,
                cost=cost,
            )
        return (
            "wrong lead",
            say(
                "close_gamble_wrong_lead",
                "Closing was a gamble, and the lead was wrong: {move} loses {cost} against {best}.",
                move=move,
                cost=cost,
                best=best.move,
            ),
        )
    if move.close:
        return (
            "wrong close",
            say(
                "wrong_close",
                "Closing was wrong, whatever the lead: {move} loses {cost} against {best}.",
                move=move,
                cost=cost,
                best=best.move,
            ),
        )
    if not right_kind:
        return "missed close", say(
            "missed_close",
            "You should have closed: {move} loses {cost} against {best}.",
            move=move,
            cost=cost,
            best=best.move,
        )
    return "wrong card", say(
        "wrong_card", "{move} loses {cost} against {best}.", move=move, cost=cost, best=best.move
    )
