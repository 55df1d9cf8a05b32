"""The sentences that advise a call. `reasons` has those that say why."""

from kiebitz.fipsen.advice.calls import CallValue
from kiebitz.fipsen.advice.rating import Rating
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Word
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.policy.bidding import ranks_under
from kiebitz.language import Sentence, capital, say, tr


def call_in_words(call: str) -> str:
    """A call as the subject of a sentence."""
    return {PASS: tr("passing"), HOLD: tr("holding")}.get(call) or tr("bidding {bid}", bid=call)


def advice(auction: Auction, word: Word, limit: str | None) -> Sentence:
    """To make a bid or to hold, and how far to go."""
    after = auction.after(word)
    bid = str(after.bid)
    if after.turn is None:
        return say("fipsen_say_and_win", "Say {bid}, which wins the auction.", bid=bid)
    holds, can_be_outbid = (
        word == HOLD,
        Contract.parse(limit).rank(auction.rules) < ranks_under(auction.rules).max(),
    )
    if limit == bid:
        if holds and can_be_outbid:
            return say("fipsen_hold", "Hold {bid}, and pass above that.", bid=bid)
        if can_be_outbid:
            return say("fipsen_say", "Say {bid}, and pass above that.", bid=bid)
        return (
            say("fipsen_hold_top", "Hold {bid}.", bid=bid)
            if holds
            else say("fipsen_say_top", "Say {bid}.", bid=bid)
        )
    facts = {"bid": bid, "limit": limit}
    if holds and can_be_outbid:
        return say("fipsen_hold_up_to", "Hold {bid}, stay in up to {limit}, and pass above that.", **facts)
    if can_be_outbid:
        return say("fipsen_say_up_to", "Say {bid}, stay in up to {limit}, and pass above that.", **facts)
    if holds:
        return say("fipsen_hold_up_to_top", "Hold {bid}, and stay in up to {limit}.", **facts)
    return say("fipsen_say_up_to_top", "Say {bid}, and stay in up to {limit}.", **facts)


def played_as(contract: str, after: Auction) -> Sentence:
    if after.turn is None:
        return say("fipsen_play_as", "Play it as {contract}.", contract=contract)
    return say("fipsen_then_play_as", "If the others all pass, play it as {contract}.", contract=contract)


def if_it_stands(game: Rating, after: Auction) -> Sentence:
    """How to play the call, and what that scores."""
    facts = {"name": game.name, "score": game.score}
    if game.trump and after.turn:
        return say(
            "fipsen_if_it_stands",
            "If the others all pass, play it as {name}, for {score:+.1f} on average.",
            **facts,
        )
    if game.trump:
        return say("fipsen_play_for", "Play it as {name}, for {score:+.1f} on average.", **facts)
    if after.turn:
        return say(
            "fipsen_if_it_stands_skat",
            "If the others all pass, take the skat, for {score:+.1f} on average.",
            **facts,
        )
    return say("fipsen_skat_for", "Take the skat, for {score:+.1f} on average.", **facts)


def gamble(call: CallValue, advised: CallValue) -> Sentence:
    """A call that is worth more than the advised one, and its price."""
    facts = {
        "call": capital(call_in_words(call.call)),
        "gain": call.value - advised.value,
        "score": call.if_it_stands,
    }
    if call.gamble:
        return say(
            "fipsen_gamble",
            "{call} would gain {gain:.1f} more on average, but it is a gamble: if the others all pass, you score "
            "{score:+.1f}.",
            **facts,
        )
    return say(
        "fipsen_near_gamble",
        "{call} would gain {gain:.1f} more on average, but it may be a gamble: if the others all pass, you score "
        "about {score:+.1f}.",
        **facts,
    )
