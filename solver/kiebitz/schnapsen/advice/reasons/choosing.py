"""From all that is true of two moves, the one or two things that make the difference."""

from collections.abc import Iterator

from kiebitz.explanation import (
    GOOD_PART,
    MOST_REASONS,
    REPRODUCED,
    WORTH_ADDING,
    Reason,
    are_level,
    level,
    unexplained,
)
from kiebitz.language import say
from kiebitz.schnapsen.advice.answers import NEGLIGIBLE, TIE, MoveValue
from kiebitz.schnapsen.advice.explained import Explained
from kiebitz.schnapsen.advice.figures import MATTERS
from kiebitz.schnapsen.advice.reasons.closing import about_the_close
from kiebitz.schnapsen.advice.reasons.comparison import DECISIVE, Candidate, Comparison
from kiebitz.schnapsen.advice.reasons.later import final_counts, hidden_card, later_in_the_deal
from kiebitz.schnapsen.advice.reasons.lines import likely_line, parting
from kiebitz.schnapsen.advice.reasons.this_trick import in_this_trick
from kiebitz.schnapsen.beliefs.worlds import Worlds

_MOST_SHARE = 1.1  # of the gap
_ARITHMETIC = 0.25  # what a fact of this trick counts for more than a statistic


def _compared(worlds: Worlds, better: MoveValue, worse: MoveValue, seed: int) -> tuple[Comparison, bool]:
    """By the play behind the values, and whether it shows their gap. Exact methods have no players: try both."""
    first = better.method in ("rollout", "equilibrium") or better.blind is not None
    exact = "rollout" not in (better.method, worse.method) and worlds.position.face_down
    for blind in (first, not first) if exact else (first,):
        found = Comparison(worlds, better.move, worse.move, blind, seed)
        if found.gap > max(TIE, REPRODUCED * (worse.loss - better.loss)):
            return found, True
    return found, False


def _the_score(c: Comparison, better: MoveValue, worse: MoveValue) -> Iterator[Reason]:
    """Only the match score puts the better move ahead."""
    position = c.position
    if position.game_points and worse.value > better.value + TIE:
        code, needs = "match_score", {"need": position.game_points, "opp_need": position.opp_game_points}
        if better.win > worse.win:
            yield Reason.of(
                code,
                lambda **f: say(
                    "safety_at_the_score",
                    "You need {need} and he {opp_need}, so winning the deal counts for more than its size: "
                    "{move} wins it more often than {other}.",
                    **f,
                ),
                move=better.move,
                other=worse.move,
                **needs,
                cards=[],
            )
        else:
            yield Reason.of(
                code,
                lambda **f: say(
                    "size_at_the_score",
                    "You need {need} and he {opp_need}, so the size of the result decides. Outside a match, "
                    "{other} would be better than {move}.",
                    **f,
                ),
                move=better.move,
                other=worse.move,
                **needs,
                cards=[],
            )


def _weightiest(c: Comparison) -> list[Candidate]:
    """A second reason must account for more, and must not say the first again."""
    later = [*later_in_the_deal(c), *filter(None, [final_counts(c), hidden_card(c)])]
    weighed = [(min(found.share, _MOST_SHARE) + _ARITHMETIC, found) for found in in_this_trick(c)]
    weighed += [(min(found.share, 1.0), found) for found in later]
    ranked = [found for _, found in sorted(weighed, key=lambda pair: -pair[0]) if found.share >= GOOD_PART]
    if decisive := [found for found in ranked if found.share == DECISIVE]:
        return decisive[:1]
    return ranked[:1] + [
        found
        for found in ranked[1:]
        if found.share >= WORTH_ADDING
        and found.reason.code not in (ranked[0].reason.code, "high_card")
        and found.reason.facts.get("card") not in ranked[0].reason.facts["cards"]
    ]


def explain(worlds: Worlds, best: MoveValue, pair: tuple[MoveValue, MoveValue], seed: int) -> Explained:
    """The reasons why one of the `pair` is the better, and the likely line after the `best` of all moves."""
    better, worse = sorted(pair, key=lambda entry: entry.loss)
    c, shows_gap = _compared(worlds, better, worse, seed)
    line = likely_line(c, c.first if best.move == better.move else c.played(best.move))
    if better.move == worse.move:
        return Explained((), line, None)
    of_close = list(about_the_close(c)) if better.move.close != worse.move.close else []
    if are_level(better, worse, NEGLIGIBLE):
        unsure = max(better.loss_ci95, worse.loss_ci95) > MATTERS
        return Explained((level(better.move, worse.move, unsure), *of_close[:1]), line, None)
    found = _weightiest(c) if shows_gap else []
    reasons = [candidate.reason for candidate in found]
    if of_close:
        # A close that is wrong because it fails is explained by that. Else what it gains or gives up comes second.
        fails = worse.move.close and worse.win < better.win - NEGLIGIBLE
        others = [reason for reason in reasons if reason.code != "count"]
        reasons = of_close + others if fails else [of_close[0], *others, *of_close[1:]]
    reasons = [*_the_score(c, better, worse), *reasons] or [unexplained(better.move, worse.move)]
    return Explained(tuple(reasons[:MOST_REASONS]), line, parting(c, found[0].worlds if found else None))
