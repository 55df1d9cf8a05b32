"""Where a hand stands in an auction: who may call what, and which contracts could still take up the skat."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kiebitz.cards import CardList
from kiebitz.errors import ImpossiblePosition, blaming
from kiebitz.fipsen.game.auction import PASS, Auction, Call
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import Cards, courts_in, has_siebener_fips, in_order, parse_seat, read_cards
from kiebitz.fipsen.reading.fields import SETTING, Calls, Seat, read, read_dealt_hand
from kiebitz.fipsen.rules import Rules
from kiebitz.language import capital, tr, trn
from kiebitz.reading.fields import is_blank
from kiebitz.results import Json, Keyed, listed, spaced

Phase = Literal["auction", "declaring", "defending", "passed_out", "fips"]  # a Fips ends the deal at once


class SkatContract(NamedTuple):
    contract: str
    draws: int


@dataclass(frozen=True)
class Prospects(Keyed):
    """`options` are the calls open to the seat on `turn`. `contracts` are those that are left for `discard`."""

    hand: Cards
    seat: int
    auction: Auction
    skat: Cards
    phase: Phase
    turn: int | None
    options: list[str]
    contracts: list[SkatContract]
    summary: str

    KEYS = (*SETTING, spaced("skat"), "phase", "turn", "options", "contracts", "summary")


def _skat_contracts(hand: Cards, seat: int, auction: Auction) -> list[Contract]:
    if Call(seat, PASS) in auction.calls:
        return []
    contracts = auction.commitments() if auction.turn is None else USUAL_CONTRACTS
    lowest = auction.bid.level if auction.bid else 0
    return [c for c in contracts if c.level >= lowest and not c.hand and not (c.kieker and courts_in(hand))]


def _phase(hand: Cards, seat: int, auction: Auction) -> Phase:
    if has_siebener_fips(hand):
        return "fips"
    if auction.turn:
        return "auction"
    if auction.declarer is None:
        return "passed_out"
    return "declaring" if auction.declarer == seat else "defending"


def _read_skat(skat: CardList | None, hand: Cards, notation: str | None) -> Cards:
    """The cards taken up so far, which may be too few yet."""
    with blaming("skat"):
        cards = () if is_blank(skat) else in_order(read_cards(skat, notation))
        if both := [card for card in cards if card in hand]:
            raise ImpossiblePosition(
                trn(
                    "{cards} cannot be in two places",
                    "{cards} cannot be in two places",
                    len(both),
                    cards=listed(both),
                ),
                code="card_twice",
            )
    return cards


def _how_it_stands(auction: Auction, seat: int) -> str:
    if auction.holder != seat:
        return f"{capital(auction.outcome)}."
    return (
        tr("You stand at {bid}.", bid=auction.bid)
        if auction.turn
        else tr("You won it at {bid}.", bid=auction.bid)
    )


def prospects(
    hand: CardList,
    seat: Seat,
    auction: Calls = None,
    *,
    skat: CardList | None = None,
    notation: str | None = None,
    first_lead: str | None = None,
    option_ranking: str | None = None,
) -> Json:
    """The JSON of a hand's `Prospects`."""
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place = read("seat", parse_seat, seat)
    cards = read_dealt_hand(hand, place, calls, notation)
    phase = _phase(cards, place, calls)
    turn = calls.turn if phase == "auction" else None
    contracts = [] if phase == "fips" else _skat_contracts(cards, place, calls)
    return Prospects(
        cards,
        place,
        calls,
        _read_skat(skat, cards, notation),
        phase,
        turn,
        [str(word) for word in calls.legal_calls(cards if turn == place else ())] if turn else [],
        [SkatContract(str(contract), contract.draws) for contract in contracts],
        tr("A Siebener Fips needs no call.") if phase == "fips" else _how_it_stands(calls, place),
    ).to_dict()
