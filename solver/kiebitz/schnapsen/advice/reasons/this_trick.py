"""Reasons in the trick on the table: its points, the card that is kept, and who leads and draws next."""

from collections.abc import Iterator

from kiebitz.language import Sentence, say
from kiebitz.schnapsen.advice.reasons.comparison import DECISIVE, Candidate, Comparison
from kiebitz.schnapsen.engine.bits import SUIT_OF
from kiebitz.schnapsen.engine.state import CARD, EXCHANGE, MARRY
from kiebitz.schnapsen.game.pack import POINTS, beats, couple, marriage_points
from kiebitz.schnapsen.rules import GOAL
from kiebitz.schnapsen.values.traces import ME, OPP, Flags, Trace

_OFTEN = 0.25
_WORTH_SAYING = 0.08


def _going_out(c: Comparison) -> Iterator[Candidate]:
    """A deal that ends with this trick needs no other reason."""

    def ends(trace: Trace, seat: int) -> Flags:
        return trace.points(seat)[:, c.next_lead] >= GOAL

    mine, his = c.first.points(ME)[:, c.next_lead], c.second.points(OPP)[:, c.next_lead]
    if ends(c.first, ME).all() and not ends(c.second, ME).all():
        reason = c.reason(
            "count",
            lambda **f: say("move_goes_out", "{move} brings you to at least {total} at once.", **f),
            total=int(mine.min()),
            cards=[c.move.card],
        )
        yield Candidate(reason, DECISIVE)
    elif c.position.led and ends(c.second, OPP).all() and not ends(c.first, OPP).all():
        reason = c.reason(
            "count",
            lambda **f: say("move_lets_him_out", "{other} lets him reach {total} with this trick.", **f),
            total=int(his.min()),
            cards=[c.other.card, c.position.led],
        )
        yield Candidate(reason, DECISIVE)
    elif lets_out := c.event(
        "count",
        lambda **f: say(
            "lead_lets_him_out",
            "After {other} he goes out with this trick {other_chance}; after {move}, {chance}.",
            **f,
        ),
        lambda trace: ends(trace, OPP),
        good=False,
        cards=[c.other.card],
    ):
        yield lets_out


def _points_of_a_reply(c: Comparison, led: str) -> Iterator[Candidate]:
    takes, other_takes = (beats(move.card, led, c.position.trump) for move in (c.move, c.other))
    points, other_points = (POINTS[led] + POINTS[move.card] for move in (c.move, c.other))

    def words(**f: object) -> Sentence:
        if takes and other_takes:
            return say("takes_more", "{move} takes {points} points, and {other} only {other_points}.", **f)
        if not takes:
            return say(
                "gives_less", "{move} gives him {points} points, and {other} gives him {other_points}.", **f
            )
        if not c.position.points:
            return say(
                "takes_first_trick",
                "{move} takes {points} points and your first trick. {other} gives him {other_points}.",
                **f,
            )
        return say("takes_the_trick", "{move} takes {points} points. {other} gives him {other_points}.", **f)

    if (points if takes else -points) > (other_points if other_takes else -other_points):
        facts = {"points": points, "other_points": other_points, "takes": takes, "other_takes": other_takes}
        reason = c.reason("trick", words, **facts, cards=[c.move.card, c.other.card, led])
        yield Candidate(reason, c.share_of_points)


def _shows(trace: Trace, c: Comparison, suit: str) -> Flags:
    in_suit = SUIT_OF[(trace.moves & CARD) % len(SUIT_OF)] & c.bits(couple(suit)) != 0
    return (trace.made(ME, MARRY) & in_suit).any(axis=1)


def _points_of_a_lead(c: Comparison) -> Iterator[Candidate]:
    share = c.share_of_points
    if c.move.marry and not (c.other.marry and c.other.card[1] == c.move.card[1]):
        suit = c.move.card[1]
        reason = c.reason(
            "marriage",
            lambda **f: say(
                "show_the_marriage",
                "Show the marriage now, for {points}. After {other} you get to show it {other_chance}.",
                **f,
            ),
            points=marriage_points(suit, c.position.trump),
            other_chance=c.mean(_shows(c.second, c, suit)),
            cards=list(couple(suit)),
        )
        if reason.facts["other_chance"] < 1 - _WORTH_SAYING:
            yield Candidate(reason, 1.1)
    lost, other_lost = (c.mean(trace.tricks_of(OPP)[:, 1] != 0) for trace in (c.first, c.second))
    points, other_points = POINTS[c.move.card], POINTS[c.other.card]
    cards = [c.move.card, c.other.card]
    if other_lost * other_points > lost * points + 1 and other_lost >= _OFTEN / 2:
        trumped = c.mean(c.second.trumped(ME) & c.bits([c.other.card]) != 0)

        def words(**f: object) -> Sentence:
            if trumped > other_lost - _WORTH_SAYING / 2:
                return say(
                    "lead_is_trumped", "He trumps {card} {other_chance}, and gets its {points} points.", **f
                )
            return say("lead_is_taken", "He takes {card} {other_chance}, and gets its {points} points.", **f)

        yield Candidate(
            c.reason(
                "trick", words, card=c.other.card, other_chance=other_lost, points=other_points, cards=cards
            ),
            share,
        )
    elif other_lost > lost + _WORTH_SAYING:
        reason = c.reason(
            "trick",
            lambda **f: say(
                "lead_wins_more_often", "{move} takes the trick {chance}; {other}, {other_chance}.", **f
            ),
            chance=1 - lost,
            other_chance=1 - other_lost,
            cards=cards,
        )
        yield Candidate(reason, share)
    elif points > other_points and lost < 0.5:
        reason = c.reason(
            "trick",
            lambda **f: say("lead_cashes_more", "{move} brings home its {points} points now, {chance}.", **f),
            points=points,
            chance=1 - lost,
            cards=cards,
        )
        yield Candidate(reason, share)


def _kept_card(c: Comparison) -> Iterator[Candidate]:
    """What the card that the worse move spends would go on to do."""
    kept, trump, share = c.other.card, c.position.trump, c.share_of_card
    if share <= 0:
        return
    wins = c.mean(c.first.taken(ME) & c.bits([kept]) != 0)
    exchanges = c.mean(c.first.made(ME, EXCHANGE)[:, 1:].any(axis=1))
    shows = c.mean(_shows(c.first, c, kept[1])) if kept in couple(kept[1]) and not c.other.marry else 0.0
    ten = "T" + kept[1]
    if kept == "J" + trump and exchanges >= _OFTEN:
        reason = c.reason(
            "exchange",
            lambda **f: say(
                "keeps_the_jack", "{move} keeps {card}, which you exchange for {face_up} {chance}.", **f
            ),
            card=kept,
            face_up=c.position.face_up,
            chance=exchanges,
            cards=[kept, c.position.face_up],
        )
    elif shows >= _WORTH_SAYING and not (c.move.marry and c.move.card[1] == kept[1]):
        reason = c.reason(
            "marriage",
            lambda **f: say(
                "keeps_the_marriage",
                "{move} keeps {card} for its marriage: you show it, for {points}, {chance}.",
                **f,
            ),
            card=kept,
            points=marriage_points(kept[1], trump),
            chance=shows,
            cards=list(couple(kept[1])),
        )
    elif kept[1] == trump and c.move.card[1] != trump and wins >= _OFTEN:
        reason = c.reason(
            "trumps",
            lambda **f: say(
                "keeps_the_trump", "{move} keeps the trump {card}, which takes a later trick {chance}.", **f
            ),
            card=kept,
            chance=wins,
            cards=[kept],
        )
    elif wins >= _OFTEN and wins > c.mean(c.second.taken(ME) & c.bits([c.move.card]) != 0) + _WORTH_SAYING:
        reason = c.reason(
            "keep",
            lambda **f: say(
                "keeps_a_winner", "{move} keeps {card}, which takes a later trick {chance}.", **f
            ),
            card=kept,
            chance=wins,
            cards=[kept],
        )
    elif ten in set(c.position.hand) - {kept, c.move.card} and (
        guard := c.event(
            "keep",
            lambda **f: say(
                "keeps_a_guard",
                "{card} guards your {ten}: with it he catches the ten {chance}; without it, {other_chance}.",
                **f,
            ),
            lambda trace: trace.taken(OPP) & c.bits([ten]) != 0,
            good=False,
            card=kept,
            ten=ten,
            cards=[kept, ten],
        )
    ):
        reason = guard.reason
    else:
        return
    yield Candidate(reason, share)


def _exchange_now(c: Comparison) -> Iterator[Candidate]:
    if c.move.exchange and not c.other.exchange:
        jack, face_up = "J" + c.position.trump, c.position.face_up
        later = c.mean(c.second.made(ME, EXCHANGE).any(axis=1))
        reason = c.reason(
            "exchange",
            lambda **f: say(
                "exchange_now",
                "Exchange {card} for {face_up} now. After {other} you get to do so {other_chance}.",
                **f,
            ),
            card=jack,
            face_up=face_up,
            other_chance=later,
            cards=[jack, face_up],
        )
        if later < 1 - _WORTH_SAYING:
            yield Candidate(reason, 1.0 if c.move.card == c.other.card or c.other.card == jack else 1 - later)


def _lead_and_draw(c: Comparison) -> Iterator[Candidate]:
    """What is left of the gap beside the points and the card lies in who leads next, and who draws first."""
    leads, other_leads = (c.mean(trace.turn[:, c.next_lead] == ME) for trace in (c.first, c.second))
    if abs(leads - other_leads) < _OFTEN or c.move.close != c.other.close:
        return
    share = 1 - c.share_of_points - c.share_of_card
    draws_last = c.position.stock_is_open and c.position.face_down == 1 and not c.move.close
    if draws_last and leads < other_leads and c.move.exchange == c.other.exchange:
        face_up = "J" + c.position.trump if c.move.exchange else c.position.face_up
        reason = c.reason(
            "draw",
            lambda **f: say(
                "draws_the_trump",
                "The loser of this trick draws {card}: you, {chance} after {move}, and {other_chance} after {other}.",
                **f,
            ),
            card=face_up,
            chance=1 - leads,
            other_chance=1 - other_leads,
            cards=[face_up],
        )
        yield Candidate(reason, share + 0.3)  # the points that it gives up count against it
        return

    def words(**f: object) -> Sentence:
        if c.position.led and leads > other_leads:
            return say("gains_the_lead", "{move} wins you the lead, and {other} leaves it to him.", **f)
        if c.position.led:
            return say("leaves_the_lead", "{move} makes him lead next; after {other} you would have to.", **f)
        if leads < other_leads:
            return say(
                "gives_up_the_lead",
                "After {other} you must lead again {other_chance}; after {move}, {chance}.",
                **f,
            )
        return say(
            "keeps_the_lead", "After {move} you lead again {chance}; after {other}, {other_chance}.", **f
        )

    reason = c.reason("lead", words, chance=leads, other_chance=other_leads, cards=[c.move.card])
    yield Candidate(reason, min(share, 0.5))  # what the lead is good for says more


def in_this_trick(c: Comparison) -> Iterator[Candidate]:
    yield from _going_out(c)
    if c.move.close == c.other.close:
        yield from _points_of_a_reply(c, c.position.led) if c.position.led else _points_of_a_lead(c)
        yield from _kept_card(c)
    yield from _exchange_now(c)
    yield from _lead_and_draw(c)
