"""Why the advised call is not simply the best contract."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kiebitz.fipsen.advice.call_words import call_in_words
from kiebitz.fipsen.advice.calls import CallValue
from kiebitz.fipsen.advice.rating import Rating
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.advice.standing import Standings
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, parse_word
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.policy.bidding import hand_worth, ranks_under
from kiebitz.fipsen.values.sampling import NEGLIGIBLE
from kiebitz.language import capital, joined, say

_RARELY = 0.15  # a share of auctions
_CLEARLY = 1.0  # points


class Departure(NamedTuple):
    """An answer's `reason`. `played_as` is the contract, if any, that the text says the call can be played as."""

    code: str
    text: str
    played_as: str | None = None


def _keeps_choice(call: CallValue, top: Rating) -> Departure:
    if call.call == HOLD:
        text = say(
            "fipsen_hold_keeps_choice",
            "Holding keeps a choice open: it can still be played as {name}.",
            name=top.name,
        )
    else:
        text = say(
            "fipsen_keeps_choice",
            "Saying {call} keeps a choice open: it can still be played as {name}.",
            call=call.call,
            name=top.name,
        )
    return Departure("keeps_choice", text, top.contract)


def _level(own: Rating, top: Rating) -> Departure:
    text = say(
        "fipsen_level",
        "It can be played as {name}, which scores about as much as {best}.",
        name=_short_name(own),
        best=_short_name(top),
    )
    return Departure("level", text, own.contract)


def _can_go_up(top: Rating) -> Departure:
    text = say(
        "fipsen_can_go_up",
        "It keeps a choice open: you can still go up to {contract} if somebody bids against you.",
        contract=top.contract,
    )
    return Departure("keeps_choice", text)


def reason_by_standings(
    situation: Situation, calls: Sequence[CallValue], standings: Standings
) -> Departure | None:
    """The reason for the first of `calls`, from what they score if they stand. None where it needs none."""
    auction, advised, word = situation.auction, calls[0], parse_word(calls[0].call)
    rivals = [parse_word(call.call) for call in calls[1:] if call.call != PASS]
    rival = max(rivals, key=lambda rival: standings.of(rival).score, default=None)
    if word == PASS:
        return _for_passing(auction, advised, standings.against(rival, 0.0)) if rival else None
    own, after = standings.of(word), auction.after(word)
    if own.score <= 0:
        return _for_a_sacrifice(advised)
    if rival and standings.of(rival).contract != own.contract:
        top = standings.against(rival, own.score)
        lead = top.score - own.score if top.contract != own.contract else 0.0
        if 0 < lead <= max(NEGLIGIBLE, math.hypot(top.score_ci95, own.score_ci95)):
            return _level(own, top)
        if lead > 0 and auction.after(rival).rank > after.rank:
            return _can_go_up(top)
        if lead > 0 and auction.after(rival).rank < after.rank:
            text = say(
                "fipsen_leaves_room",
                "{call} would score {score:+.1f} if it stood, but it leaves the others more room to bid.",
                call=capital(call_in_words(str(rival))),
                score=top.score,
            )
            return Departure("shuts_out", text)
    if _is_outbid(situation):
        return Departure(
            "outbid", say("fipsen_too_low", "Your best contract is too low after {bid}.", bid=auction.bid)
        )
    if own.contract != str(after.bid):
        return Departure(
            "keeps_choice",
            say("fipsen_binds_less", "It promises less than you mean to play, which keeps a choice open."),
        )
    return None


def _is_outbid(situation: Situation) -> bool:
    """Whether the table rates a contract that is too low by now clearly above all the rest."""
    auction = situation.auction
    worth = hand_worth(situation.hand, situation.seat, auction.rules)
    reachable = ranks_under(auction.rules) >= auction.rank + (not auction.may_hold)
    return bool(worth.max() > worth[reachable].max() + _CLEARLY)


def _short_name(game: Rating) -> str:
    """Without the Ruten that the skat may yet bring."""
    return game.contract if game.alternative else game.name


def _for_passing(auction: Auction, passing: CallValue, top: Rating) -> Departure | None:
    facts = {"name": _short_name(top), "score": top.score}
    if top.score > 0 and auction.bid and passing.value > 0:
        text = say(
            "fipsen_others_fail",
            "{name} would score {score:+.1f} if your bid stood, but against your cards the others often fail.",
            **facts,
        )
        return Departure("others_fail", text)
    if top.score > 0:
        text = say(
            "fipsen_others_bid_on",
            "{name} would score {score:+.1f} if your bid stood, but as the others may bid on, it does no better "
            "than a pass.",
            **facts,
        )
        return Departure("others_strong", text)
    if auction.bid is None:
        return None
    text = say(
        "fipsen_nothing_high_enough",
        "Nothing that is high enough after {bid} pays: the best, {name}, would score {score:+.1f} if your bid stood.",
        bid=auction.bid,
        **facts,
    )
    return Departure("outbid", text)


def _for_a_sacrifice(call: CallValue) -> Departure:
    if call.wins < _RARELY:
        text = say(
            "fipsen_pushes_up",
            "It does not pay in itself, but somebody nearly always bids on, and has to bid higher.",
        )
        return Departure("pushes_up", text)
    text = say("fipsen_costs_less", "It does not pay in itself, but a pass would let the others score more.")
    return Departure("shuts_out", text)


def reason_for(auction: Auction, call: CallValue, ratings: Sequence[Rating]) -> Departure | None:
    """The reason for a call among a method's own bidders, given the hand's contracts by score."""
    top, floor = ratings[0], auction.rank + (not auction.may_hold)
    reachable = [row for row in ratings if Contract.parse(row.contract).rank(auction.rules) >= floor]
    outbid = Departure(
        "outbid",
        say(
            "fipsen_outbid",
            "Your best contract, {name}, is too low after {bid}.",
            name=top.name,
            bid=auction.bid,
        ),
    )
    if call.call == PASS:
        if reachable and reachable[0].score > 0:
            text = say(
                "fipsen_others_strong",
                "On its own {name} scores {score:+.1f}, but once the others have bid it does no better than a pass.",
                **reachable[0].words,
            )
            return Departure("others_strong", text)
        return outbid if top.score > 0 else None
    after = auction.after(parse_word(call.call))
    honouring = set(map(str, after.commitments()))
    own = next((row for row in ratings if row.contract in honouring), None)
    if own is None:  # it announces Durch, which the usual contracts leave out
        return None
    if own.score <= 0:
        return _despite_the_score(call, own, after)
    if own is top:
        if str(after.bid) == top.contract:
            return None
        return _keeps_choice(call, top)
    if top not in reachable:
        return outbid
    if own.loss <= max(NEGLIGIBLE, own.loss_ci95):
        return _level(own, top)
    if after.rank >= Contract.parse(top.contract).rank(auction.rules):
        return Departure(
            "shuts_out",
            say(
                "fipsen_shuts_out",
                "{name} would score more, but this call shuts out more of the others' bids.",
                name=top.name,
            ),
        )
    return _can_go_up(top)


def _despite_the_score(call: CallValue, own: Rating, after: Auction) -> Departure:
    """The reason to stay in with a contract that loses on its own."""
    declaring = call.score / (call.wins or 1)
    if call.wins < _RARELY:
        text = say(
            "fipsen_bluff",
            "On its own {name} scores {score:+.1f}, but somebody nearly always bids higher, and then scores "
            "less. It is a bluff.",
            **own.words,
        )
        return Departure("pushes_up", text)
    if declaring <= own.score / 2 or declaring <= own.score + NEGLIGIBLE:
        text = say(
            "fipsen_sacrifice",
            "On its own {name} scores {score:+.1f}, but the call shuts somebody out: passing would give the "
            "others more.",
            **own.words,
        )
        return Departure("shuts_out", text)
    then = say("fipsen_if_won", "If you do win it, you score {score:+.1f} on average.", score=declaring)
    if own.trump == "D" and any(not contract.ruten for contract in after.commitments()):
        text = say(
            "fipsen_keeps_trumps_open",
            "On its own {name} scores {score:+.1f}, but the call keeps the choice of trumps open, and wins "
            "the auction only when the others are weak.",
            **own.words,
        )
        return Departure("keeps_choice", joined([text, then]))
    text = say(
        "fipsen_others_weak",
        "On its own {name} scores {score:+.1f}, but the call wins the auction only when the others are weak.",
        **own.words,
    )
    return Departure("others_weak", joined([text, then]))
