"""Why one call is better than another. A call's value is your own score less the others', so the gap lies in either."""

from collections.abc import Callable, Iterator

from kiebitz.explanation import GOOD_PART, MOST_REASONS, Reason, how_often, level, unexplained
from kiebitz.fipsen.advice.call_words import call_in_words
from kiebitz.fipsen.advice.calls import CallValue
from kiebitz.fipsen.advice.rating import Rating
from kiebitz.fipsen.advice.reasons.games import Way, between_ways, count, doubled_by_hand
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.game.auction import PASS, Word, parse_word
from kiebitz.fipsen.values.sampling import NEGLIGIBLE
from kiebitz.language import capital, say
from kiebitz.results import rounded

Standing = Callable[[Word], Rating]  # the contract to play if the others all pass after a call
_NOTICEABLE = 0.05  # between two shares of auctions


class _Calls:
    def __init__(self, situation: Situation, standing: Standing, better: CallValue, worse: CallValue) -> None:
        self._auction, self._better, self._worse = situation.auction, better, worse
        self._way, self._other_way = (
            None if call.call == PASS else Way(standing(parse_word(call.call)), situation.hand)
            for call in (better, worse)
        )
        self._facts = {"move": better.call, "other": worse.call}
        self._said = {"move": capital(call_in_words(better.call)), "other": call_in_words(worse.call)}

    def counted(self) -> list[Reason]:
        """The count of the one call that is no pass."""
        ways = [way for way in (self._way, self._other_way) if way]
        return [count(ways[0], **self._facts)] if len(ways) == 1 else []

    def gamble(self) -> list[Reason]:
        if (way := self._other_way) is None:
            return []
        text = say(
            "fipsen_is_a_gamble",
            "{other} is a gamble: if the others all pass, {name} makes {chance}.",
            other=capital(self._said["other"]),
            name=way.name,
            chance=way.chance,
        )
        return [Reason("gamble", text, {**self._facts, **way.facts("other_"), "cards": []})]

    def in_own_score(self, gap: float) -> Iterator[Reason]:
        way, other = self._way, self._other_way
        standing, other_standing = (w.rating.score if w else 0.0 for w in (way, other))
        if standing - other_standing >= GOOD_PART * gap:
            yield from between_ways(way, other, **self._facts) if way and other else self.counted()
            if way and not other and way.contract.hand:
                yield doubled_by_hand(way, **self._facts)
            return
        wins, other_wins = self._better.wins, self._worse.wins
        if abs(wins - other_wins) >= _NOTICEABLE and way and other:
            text = say(
                "fipsen_wins_the_auction",
                "{move} makes you the declarer {chance}; {other}, {other_chance}.",
                chance=how_often(wins),
                other_chance=how_often(other_wins),
                **self._said,
            )
            chances = {"chance": rounded(wins), "other_chance": rounded(other_wins)}
            yield Reason("auction", text, {**self._facts, **chances, "cards": []})

    def in_their_scores(self) -> Iterator[Reason]:
        calls = self._better, self._worse
        theirs, other_theirs = (rounded(3 * (call.score - call.value)) for call in calls)
        rank, other_rank = (
            0 if c.call == PASS else self._auction.after(parse_word(c.call)).rank for c in calls
        )
        scores = {"their_score": theirs, "other_their_score": other_theirs}
        if rank > other_rank:
            code = "shuts_out"
            text = say(
                "fipsen_holds_them_down",
                "{move} makes it harder for the others: together they score about {their_score:+.1f}, where "
                "{other} leaves them {other_their_score:+.1f}.",
                **self._said,
                **scores,
            )
        else:
            code = "others_fail"
            text = say(
                "fipsen_lets_them_play",
                "{move} lets the others play against your cards: together they score about {their_score:+.1f}, "
                "where {other} leaves them {other_their_score:+.1f}.",
                **self._said,
                **scores,
            )
        yield Reason(code, text, {**self._facts, **scores, "cards": []})


def between_calls(
    situation: Situation, standing: Standing, better: CallValue, worse: CallValue
) -> tuple[Reason, ...]:
    """`worse` may have the higher value, where it is not advised for being a gamble."""
    calls, gap = _Calls(situation, standing, better, worse), better.value - worse.value
    words = call_in_words(better.call), call_in_words(worse.call)
    if abs(gap) <= max(NEGLIGIBLE, better.loss_ci95, worse.loss_ci95):
        return (*calls.counted(), level(better.call, worse.call, words=words))
    if gap < 0:
        return tuple(calls.gamble())
    own = better.score - worse.score
    parts = [(own, calls.in_own_score(own)), (gap - own, calls.in_their_scores())]
    parts.sort(key=lambda part: -part[0])
    reasons = [reason for part, found in parts if part >= GOOD_PART * gap for reason in found]
    return tuple(reasons[:MOST_REASONS]) or (unexplained(better.call, worse.call, words=words),)
