"""Where a hand stands in an auction: who may call what, and which contracts could still take up the skat."""

from kiebitz.cards import CardList
from kiebitz.fipsen.game.auction import PASS, Auction, Call
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import Cards, courts_in, parse_seat
from kiebitz.fipsen.reading.fields import Calls, Seat, read, read_dealt_hand, setting
from kiebitz.fipsen.rules import Rules
from kiebitz.results import Json


def _skat_contracts(hand: Cards, seat: int, auction: Auction) -> list[Contract]:
    if Call(seat, PASS) in auction.calls:
        return []
    contracts = auction.commitments() if auction.turn is None else USUAL_CONTRACTS
    lowest = auction.bid.level if auction.bid else 0
    return [c for c in contracts if c.level >= lowest and not c.hand and not (c.kieker and courts_in(hand))]


def prospects(
    hand: CardList,
    seat: Seat,
    auction: Calls = None,
    *,
    first_lead: str | None = None,
    option_ranking: str | None = None,
) -> Json:
    """`options` are the calls open to the seat on `turn`. `contracts` are those that are left for `discard`."""
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place = read("seat", parse_seat, seat)
    cards = read_dealt_hand(hand, place, calls, None)
    contracts = _skat_contracts(cards, place, calls)
    return setting(cards, place, calls) | {
        "turn": calls.turn,
        "options": [str(word) for word in calls.legal_calls(cards if calls.turn == place else ())],
        "contracts": [{"contract": str(contract), "draws": contract.draws} for contract in contracts],
        "summary": f"{calls.outcome.capitalize()}.",
    }
