"""Why the advised call is not simply the best contract."""

from collections.abc import Sequence
from typing import NamedTuple

from kiebitz.fipsen.advice.calls import CallValue
from kiebitz.fipsen.advice.rating import Rating
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, parse_word
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.values.sampling import NEGLIGIBLE
from kiebitz.language import tr, tr_later

_RARELY = 0.15


class Reason(NamedTuple):
    """`played_as` is the contract, if any, that the text says the call can be played as."""

    code: str
    text: str
    played_as: str | None = None


def reason_for(auction: Auction, call: CallValue, ratings: Sequence[Rating]) -> Reason | None:
    """The reason for a call, given the hand's contracts by score. None where it needs none."""
    top, floor = ratings[0], auction.rank + (not auction.may_hold)
    reachable = [row for row in ratings if Contract.parse(row.contract).rank(auction.rules) >= floor]
    outbid = Reason(
        "outbid", tr("Your best contract, {name}, is too low after {bid}.", name=top.name, bid=auction.bid)
    )
    if call.call == PASS:
        if reachable and reachable[0].score > 0:
            text = tr(
                "On its own {name} scores {score:+.1f}, but once the others have bid it does no better than a pass.",
                **reachable[0].words,
            )
            return Reason("others_strong", text)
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
        text = (
            tr_later("Holding keeps a choice open: it can still be played as {name}.")
            if call.call == HOLD
            else tr_later("Saying {call} keeps a choice open: it can still be played as {name}.")
        )
        return Reason("keeps_choice", tr(text, call=call.call, name=top.name), top.contract)
    if top not in reachable:
        return outbid
    if own.loss <= max(NEGLIGIBLE, own.loss_ci95):
        return Reason(
            "level",
            tr(
                "It can be played as {name}, which scores about as much as {best}.",
                name=own.name,
                best=top.name,
            ),
            own.contract,
        )
    if after.rank >= Contract.parse(top.contract).rank(auction.rules):
        return Reason(
            "shuts_out",
            tr("{name} would score more, but this call shuts out more of the others' bids.", name=top.name),
        )
    return Reason(
        "keeps_choice",
        tr(
            "It keeps a choice open: you can still go up to {contract} if somebody bids against you.",
            contract=top.contract,
        ),
    )


def _despite_the_score(call: CallValue, own: Rating, after: Auction) -> Reason:
    """The reason to stay in with a contract that loses on its own."""
    declaring = call.score / (call.wins or 1)
    if call.wins < _RARELY:
        text = tr(
            "On its own {name} scores {score:+.1f}, but somebody nearly always bids higher, and then scores "
            "less. It is a bluff.",
            **own.words,
        )
        return Reason("pushes_up", text)
    if declaring <= own.score / 2 or declaring <= own.score + NEGLIGIBLE:
        text = tr(
            "On its own {name} scores {score:+.1f}, but the call shuts somebody out: passing would give the "
            "others more.",
            **own.words,
        )
        return Reason("shuts_out", text)
    then = tr("If you do win it, you score {score:+.1f} on average.", score=declaring)
    if own.trump == "D" and any(not contract.ruten for contract in after.commitments()):
        text = tr(
            "On its own {name} scores {score:+.1f}, but the call keeps the choice of trumps open, and wins "
            "the auction only when the others are weak.",
            **own.words,
        )
        return Reason("keeps_choice", f"{text} {then}")
    text = tr(
        "On its own {name} scores {score:+.1f}, but the call wins the auction only when the others are weak.",
        **own.words,
    )
    return Reason("others_weak", f"{text} {then}")
