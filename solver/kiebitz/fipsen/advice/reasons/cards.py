"""Why one card is better than another, and why to stop or to play on for Durch."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from kiebitz.cards import Card
from kiebitz.compute.work import subseed
from kiebitz.explanation import Reason, are_level, how_often, level, unexplained, widest_ci95
from kiebitz.fipsen.advice.rating import MoveValue
from kiebitz.fipsen.advice.reasons.traces import WORLDS, Candidate, Trace, Traces, weightiest
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import CARDS, Cards, bit_of
from kiebitz.fipsen.game.tricks import PLAY_ON, Play, without
from kiebitz.fipsen.values.sampling import NEGLIGIBLE, Source
from kiebitz.language import joined, say
from kiebitz.results import rounded


def _this_trick(both: Traces, play: Play, move: Card, other: Card) -> Iterator[Candidate | None]:
    now, declares, cards = len(play.winners), play.turn == play.declarer, [move, other]
    ours = [(trace.winner[:, now] == 0) == declares for trace in (both.first, both.second)]

    def words(**f: object) -> str:
        if ours[0].all() and not ours[1].any():
            return say(
                "fipsen_wins_the_trick", "{move} wins this trick for your side, and {other} does not.", **f
            )
        return say(
            "fipsen_wins_more_often",
            "After {move} this trick goes to your side {chance}; after {other}, {other_chance}.",
            **f,
        )

    yield both.event("trick", words, *ours, cards=cards)


def _kept_cards(both: Traces, play: Play, hand: Cards, move: Card, other: Card) -> Iterator[Candidate | None]:
    def words(**f: object) -> str:
        if not both.second.takes_a_trick([move]).any():
            return say("fipsen_keeps", "{move} keeps {other}, which takes a later trick {chance}.", **f)
        return say(
            "fipsen_keeps_the_better",
            "{move} keeps {other}, which takes a later trick {chance}. {move}, if kept, does so {other_chance}.",
            **f,
        )

    kept = both.first.takes_a_trick([other]), both.second.takes_a_trick([move])
    yield both.event("keep", words, *kept, cards=[other])
    for card in without(hand, (move, other)):
        if play.trick and card[1] == other[1] != move[1] and bit_of(card) > bit_of(other):
            yield guard(both, other, card)


def guard(both: Traces, low: Card, high: Card) -> Candidate | None:
    return both.event(
        "guard",
        lambda **f: say(
            "fipsen_guards",
            "{low} guards your {card}: with it, {card} takes a trick {chance}; without it, {other_chance}.",
            low=low,
            card=high,
            **f,
        ),
        both.first.takes_a_trick([high]),
        both.second.takes_a_trick([high]),
        card=high,
        cards=[low, high],
    )


def winner(both: Traces, card: Card) -> Candidate | None:
    return both.event(
        "winner",
        lambda **f: say(
            "fipsen_card_wins",
            "After {move} your {card} takes a trick {chance}; after {other}, {other_chance}.",
            card=card,
            **f,
        ),
        both.first.takes_a_trick([card]),
        both.second.takes_a_trick([card]),
        card=card,
        cards=[card],
    )


def _as_declarer(both: Traces, play: Play, move: Card, other: Card) -> Iterator[Candidate | None]:
    def words(**f: object) -> str:
        if not play.trick and move[1] == play.trump != other[1]:
            return say(
                "fipsen_draw_trumps",
                "Draw trumps first: after {other} a defender trumps a trick {other_chance}; after {move}, {chance}.",
                **f,
            )
        return say(
            "fipsen_is_trumped",
            "After {other} a defender trumps a trick {other_chance}; after {move}, {chance}.",
            **f,
        )

    now = len(play.winners)
    first, second = ((t.trumped & (t.winner > 0))[:, now:].any(axis=1) for t in (both.first, both.second))
    yield both.event("trumps", words, first, second, good=False, cards=[move, other])


def _as_defender(both: Traces, play: Play, move: Card) -> Iterator[Candidate | None]:
    now, traces = len(play.winners), (both.first, both.second)
    if not play.trick:
        first, second = (trace.trumped[:, now] & (trace.winner[:, now] == 0) for trace in traces)
        yield both.event(
            "force",
            lambda **f: say(
                "fipsen_forces", "{move} costs the declarer a trump {chance}; {other}, {other_chance}.", **f
            ),
            first,
            second,
            cards=[move],
        )


def _in_the_end(both: Traces, play: Play) -> Iterator[Candidate | None]:
    yield both.event(
        "durch",
        lambda **f: say(
            "fipsen_durch_follows",
            "After {move} the deal ends in a Durch, which doubles it, {chance}; after {other}, {other_chance}.",
            **f,
        ),
        both.first.late_durch,
        both.second.late_durch,
        good=play.turn == play.declarer,
        cards=[],
    )
    if me := (play.turn - play.declarer) % 4:
        later = (trace.winner[:, len(play.winners) + 1 :] for trace in (both.first, both.second))
        first, second = (((winners > 0) & (winners != me)).any(axis=1) for winners in later)
        yield both.event(
            "partner",
            lambda **f: say(
                "fipsen_partner_wins",
                "After {move} another defender takes a later trick {chance}; after {other}, {other_chance}.",
                **f,
            ),
            first,
            second,
            cards=[],
        )


def _about_durch(trace: Trace, contract: Contract, **compared: str) -> Reason:
    """The arithmetic, and the card that is beaten most often."""
    value, fails = contract.value, trace.score < 0
    parts = [
        say(
            "fipsen_durch_odds",
            "Durch wins {gain} more if it makes, and costs you {loss} if it fails.",
            gain=value,
            loss=5 * value,
        )
    ]
    facts = {**compared, "gain": value, "loss": 5 * value, "chance": rounded(fails.mean()), "cards": []}
    lost = (trace.seats == 0) & (trace.winner > 0)[:, :, None]
    if fails.any():
        card = CARDS[np.bincount(trace.cards[lost]).argmax()]
        facts |= {"card": card, "cards": [card]}
        parts.append(
            say(
                "fipsen_durch_fails",
                "It fails {chance}, most often because {card} is beaten.",
                chance=how_often(float(fails.mean()), 100),
                card=card,
            )
        )
    return Reason("durch", joined(parts), facts | {"worlds": len(fails), "ci95": widest_ci95(WORLDS)})


def between_cards(
    worlds: Source,
    seed: int,
    hand: Cards,
    play: Play,
    contract: Contract,
    said: int,
    better: MoveValue,
    worse: MoveValue,
) -> tuple[Reason, ...]:
    move, other = better.move, worse.move
    if PLAY_ON not in (move, other) and are_level(better, worse, NEGLIGIBLE):
        return (level(move, other),)
    trace = partial(Trace, worlds.draw(WORLDS, subseed(seed, "reasons")), said=said)
    if PLAY_ON in (move, other):
        played_on = trace(play, replace(contract, durch=True))
        return (_about_durch(played_on, contract, move=move, other=other),)
    declares = play.turn == play.declarer
    first, second = (trace(play.after(card), contract) for card in (move, other))
    both = Traces(first, second, 1 if declares else -1, move=move, other=other)
    if not both.show(worse.loss - better.loss):
        return (unexplained(move, other),)
    candidates = [
        *_this_trick(both, play, move, other),
        *(_as_declarer(both, play, move, other) if declares else ()),
        *_kept_cards(both, play, hand, move, other),
        *(() if declares else _as_defender(both, play, move)),
        *(winner(both, card) for card in without(hand, (move, other))),
        *_in_the_end(both, play),
    ]
    return tuple(weightiest(candidates)) or (unexplained(move, other),)
