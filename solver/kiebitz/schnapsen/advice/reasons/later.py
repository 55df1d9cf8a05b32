"""Reasons in the rest of the deal: what happens more often after one move than after the other."""

from collections.abc import Callable, Iterator

import numpy as np

from kiebitz.cards import Card
from kiebitz.language import Sentence, say
from kiebitz.schnapsen.advice.reasons.comparison import Candidate, Comparison
from kiebitz.schnapsen.engine.state import EXCHANGE, MARRY
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.values.traces import ME, OPP, Flags, Trace

_HIGH_CARDS = tuple(card for card in PACK if card[0] in "AT")
_DECIDES = 0.9  # of the gap


def _margin(
    c: Comparison, code: str, words: Callable[..., Sentence], least: int, seat: int
) -> Candidate | None:
    """That the seat wins at least so many game points by going out. It explains only deals with the same winner."""
    sign = 1 if seat == ME else -1

    def happens(trace: Trace) -> Flags:
        return (sign * trace.results >= least) & (sign * trace.closer >= 0)

    if not (found := c.event(code, words, happens, good=seat == ME, game_points=sign * least, cards=[])):
        return None
    same_winner = c.first.results * c.second.results > 0
    return found._replace(
        share=c.mean(c.gaps * same_winner * (happens(c.first) != happens(c.second))) / c.gap
    )


def _margins(c: Comparison) -> Iterator[Candidate | None]:
    yield _margin(
        c,
        "first_trick",
        lambda **f: say(
            "no_trick",
            "After {other} you lose 3 for having no trick {other_chance}; after {move}, {chance}.",
            **f,
        ),
        3,
        OPP,
    )
    yield _margin(
        c,
        "first_trick",
        lambda **f: say(
            "he_has_no_trick",
            "After {move} you win 3, as he has no trick, {chance}; after {other}, {other_chance}.",
            **f,
        ),
        3,
        ME,
    )
    yield _margin(
        c,
        "schneider",
        lambda **f: say(
            "under_33", "After {other} he catches you under 33 {other_chance}; after {move}, {chance}.", **f
        ),
        2,
        OPP,
    )
    yield _margin(
        c,
        "schneider",
        lambda **f: say(
            "he_is_under_33",
            "After {move} you catch him under 33 {chance}; after {other}, {other_chance}.",
            **f,
        ),
        2,
        ME,
    )


def _options(c: Comparison) -> Iterator[Candidate | None]:
    def makes(seat: int, option: int) -> Callable[[Trace], Flags]:
        return lambda trace: np.any(trace.made(seat, option), axis=1)

    yield c.event(
        "marriage",
        lambda **f: say(
            "marriage_follows",
            "After {move} you show a marriage {chance}; after {other}, {other_chance}.",
            **f,
        ),
        makes(ME, MARRY),
        good=True,
        cards=[card for card in c.position.hand if card[0] in "KQ"],
    )
    yield c.event(
        "opp_marriage",
        lambda **f: say(
            "his_marriage_follows",
            "After {other} he shows a marriage {other_chance}; after {move}, {chance}.",
            **f,
        ),
        makes(OPP, MARRY),
        good=False,
        cards=[],
    )
    face_up = {"face_up": c.position.face_up, "cards": [c.position.face_up]}
    yield c.event(
        "exchange",
        lambda **f: say(
            "exchange_follows",
            "After {move} you exchange for {face_up} {chance}; after {other}, {other_chance}.",
            **f,
        ),
        makes(ME, EXCHANGE),
        good=True,
        **face_up,
    )
    yield c.event(
        "exchange",
        lambda **f: say(
            "his_exchange_follows",
            "After {other} he exchanges for {face_up} {other_chance}; after {move}, {chance}.",
            **f,
        ),
        makes(OPP, EXCHANGE),
        good=False,
        **face_up,
    )
    if c.position.stock_is_open and not c.move.close and not c.other.close:
        yield c.event(
            "close",
            lambda **f: say(
                "close_follows",
                "After {move} you close later and make it {chance}; after {other}, {other_chance}.",
                **f,
            ),
            lambda trace: (trace.closer > 0) & (trace.results > 0),
            good=True,
            cards=[],
        )
        yield c.event(
            "opp_close",
            lambda **f: say(
                "his_close_follows",
                "After {other} he closes and makes it {other_chance}; after {move}, {chance}.",
                **f,
            ),
            lambda trace: (trace.closer < 0) & (trace.results < 0),
            good=False,
            cards=[],
        )
    yield c.event(
        "last_trick",
        lambda **f: say(
            "last_trick_decides",
            "After {move} nobody reaches 66 and you take the last trick {chance}; after {other}, {other_chance}.",
            **f,
        ),
        lambda trace: trace.ran_out & (trace.results > 0),
        good=True,
        cards=[],
    )


def _fate_of(c: Comparison, card: Card) -> Iterator[Candidate | None]:
    """Who gets an ace or a ten, in a later trick or in this one."""
    bit, facts = c.bits([card]), {"card": card, "cards": [card]}
    if card in c.position.hand:
        yield c.event(
            "trumps",
            lambda **f: say(
                "winner_is_trumped",
                "After {other} he trumps your {card} {other_chance}; after {move}, {chance}.",
                **f,
            ),
            lambda trace: trace.trumped(ME) & bit != 0,
            good=False,
            **facts,
        )
        yield c.event(
            "high_card",
            lambda **f: say(
                "high_card_is_lost",
                "After {other} he catches your {card} {other_chance}; after {move}, {chance}.",
                **f,
            ),
            lambda trace: trace.taken(OPP) & bit != 0,
            good=False,
            **facts,
        )
        yield c.event(
            "high_card",
            lambda **f: say(
                "high_card_comes_home",
                "After {move} you bring {card} home {chance}; after {other}, {other_chance}.",
                **f,
            ),
            lambda trace: trace.taken(ME) & bit != 0,
            good=True,
            **facts,
        )
    elif card in c.position.unseen:
        yield c.event(
            "high_card",
            lambda **f: say(
                "high_card_is_caught",
                "After {move} you win {card} {chance}; after {other}, {other_chance}.",
                **f,
            ),
            lambda trace: trace.taken(ME) & bit != 0,
            good=True,
            **facts,
        )


def later_in_the_deal(c: Comparison) -> Iterator[Candidate]:
    yield from filter(None, _margins(c))
    yield from filter(None, _options(c))
    for card in (card for card in _HIGH_CARDS if card != c.move.card):
        # Whoever wins a deal wins most of its cards, so their fate is in part the result, and not its cause.
        yield from (found._replace(share=0.7 * min(found.share, 1.0)) for found in _fate_of(c, card) if found)


def final_counts(c: Comparison) -> Candidate | None:
    """Where all cards are known, the counts at the end of both lines."""
    if len(c.states) > 1:
        return None
    mine, his, other_mine, other_his = (
        int(trace.points(seat)[0, -1]) for trace in (c.first, c.second) for seat in (ME, OPP)
    )
    reason = c.reason(
        "count",
        lambda **f: say(
            "final_counts",
            "After {move} the deal ends with you on {points} and him on {opp_points}; after {other}, on "
            "{other_points} and {other_opp_points}.",
            **f,
        ),
        points=mine,
        opp_points=his,
        other_points=other_mine,
        other_opp_points=other_his,
        cards=[c.move.card],
    )
    return Candidate(reason, 0.4)


def hidden_card(c: Comparison) -> Candidate | None:
    """One unseen card on whose place nearly the whole gap rests."""
    if c.position.stock_is_open and c.position.face_down > 1:  # among so many cards, one would fit by chance
        return None
    hands, found = c.first.of_seat(OPP, "hand", "other")[:, 0], []
    for card in c.position.unseen:
        for held in (True, False):
            worlds = (hands & c.bits([card]) != 0) == held
            chance, share = c.mean(worlds), c.mean(c.gaps * worlds) / c.gap
            if share >= _DECIDES and share > 1.3 * chance:
                found.append((share - chance, card, held, worlds))
    if not found:
        return None
    _, card, held, worlds = max(found, key=lambda entry: entry[0])

    def words(**f: object) -> Sentence:
        if held:
            return say(
                "better_if_held", "{move} gains on {other} when he holds {card}, which he does {chance}.", **f
            )
        return say(
            "better_if_not_held",
            "{move} gains on {other} when {card} is in the stock, as it is {chance}.",
            **f,
        )

    reason = c.reason("guess", words, card=card, held=held, chance=c.mean(worlds), cards=[card])
    return Candidate(reason, 0.36, np.asarray(worlds))
