"""A close, counted as a player counts it: the winners, what is missing, where it can come from, what beats it."""

from collections.abc import Iterator

from kiebitz.cards import SUITS, Card
from kiebitz.explanation import Reason
from kiebitz.language import joined, say, sayn
from kiebitz.schnapsen.advice.reasons.comparison import Comparison
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import POINTS, card_points, couple, marriage_points
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import GOAL
from kiebitz.schnapsen.values.traces import ME, OPP, Trace

_RISK_WORTH_SAYING = 0.025
_OFTEN_MADE = 0.2


def winners_of(position: Position, close: Move) -> list[Card]:
    """The cards that no card of their suit in his hand can top. He may still trump those of a side suit."""
    possible = set(position.unseen) - set(position.not_held)
    return [
        card
        for card in position.hand_after(close.exchange)
        if not any(rival[1] == card[1] and POINTS[rival] > POINTS[card] for rival in possible)
    ]


def _count(c: Comparison, close: Move, trace: Trace) -> Reason:
    position, winners = c.position, winners_of(c.position, close)
    hand, made = position.hand_after(close.exchange), trace.results > 0
    pairs = [suit for suit in SUITS if set(couple(suit)) <= set(hand)]
    if not close.marry:  # a pair that is led in silence is broken, and one that waits needs the lead again
        pairs = [suit for suit in pairs if winners and close.card not in couple(suit)]
    marriages = sum(marriage_points(suit, position.trump) for suit in pairs)
    total = position.points + position.pending + marriages + card_points(winners)
    missing = max(0, GOAL - total)
    least = sum(sorted(POINTS[card] for card in position.unseen)[: len(winners)])
    helpers = [
        card
        for card in hand
        if card not in winners and c.mean(made & (trace.taken(ME) & c.bits([card]) != 0)) > c.mean(made) / 2
    ]

    def start(**f: object) -> str:
        if not winners:
            return say("count_without_winners", "You have {total}, and no sure winner.", **f)
        if marriages:
            return say(
                "count_with_marriage",
                "With {marriages} for marriages, your winners ({winners}) bring you to {total}.",
                **f,
            )
        return sayn(
            "count_of_winners",
            "Your winner {winners} brings you to {total}.",
            "Your winners {winners} bring you to {total}.",
            len(winners),
            **f,
        )

    def rest(**f: object) -> str:
        if not missing:
            return ""
        if missing <= least:
            return say("missing_is_sure", "You need {missing} more, and his cards add at least {least}.", **f)
        if helpers and c.mean(made) >= _OFTEN_MADE:
            return say(
                "missing_from_tricks",
                "You need {missing} more, from his cards and tricks with {helpers}.",
                **f,
            )
        return say("missing_from_him", "You need {missing} more.", **f)

    facts = {"marriages": marriages, "total": total, "missing": missing, "least": least, "helpers": helpers}
    return c.reason(
        "count",
        lambda **f: joined((start(**f), rest(**f))),
        close=close,
        winners=winners,
        **facts,
        cards=winners,
    )


def _threat(c: Comparison, close: Move, trace: Trace) -> Reason | None:
    fails = trace.results < 0
    if (risk := c.mean(fails)) < _RISK_WORTH_SAYING:
        return None
    winners = winners_of(c.position, close)
    others = [card for card in c.position.hand_after(close.exchange) if card not in winners]
    trumped = c.mean(fails & (trace.trumped(ME) & c.bits(winners) != 0))
    if trumped > risk / 2:
        card = max(winners, key=lambda card: c.mean(fails & (trace.trumped(ME) & c.bits([card]) != 0)))
        return c.reason(
            "trumps",
            lambda **f: say(
                "close_is_trumped",
                "The close fails {chance}, mostly because he trumps a winner, such as {card}.",
                **f,
            ),
            close=close,
            chance=risk,
            card=card,
            cards=[card],
        )
    beaten = [card for card in others if c.mean(fails & (trace.taken(OPP) & c.bits([card]) != 0)) > risk / 2]

    def words(**f: object) -> str:
        if beaten:
            return say(
                "close_is_beaten", "The close fails {chance}, mostly when he takes your {beaten}.", **f
            )
        return say("close_falls_short", "The close falls short {chance}.", **f)

    return c.reason("risk", words, close=close, chance=risk, beaten=beaten, cards=beaten)


def about_the_close(c: Comparison) -> Iterator[Reason]:
    """The count of the one move that closes, and then what can beat it, if that is worth saying."""
    close, trace = (c.move, c.first) if c.move.close else (c.other, c.second)
    yield _count(c, close, trace)
    if threat := _threat(c, close, trace):
        yield threat
