"""Where a hand stands in an auction: who may call what, and which contracts could still take up the skat."""

from kiebitz.cards import CardList
from kiebitz.errors import ImpossiblePosition, blaming
from kiebitz.fipsen.game.auction import PASS, Auction, Call
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import Cards, courts_in, has_siebener_fips, in_order, parse_seat, read_cards
from kiebitz.fipsen.reading.fields import Calls, Seat, read, read_dealt_hand, setting
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr, trn
from kiebitz.reading.fields import is_blank
from kiebitz.results import Json, listed


def _skat_contracts(hand: Cards, seat: int, auction: Auction) -> list[Contract]:
    if Call(seat, PASS) in auction.calls:
        return []
    contracts = auction.commitments() if auction.turn is None else USUAL_CONTRACTS
    lowest = auction.bid.level if auction.bid else 0
    return [c for c in contracts if c.level >= lowest and not c.hand and not (c.kieker and courts_in(hand))]


def _phase(hand: Cards, seat: int, auction: Auction) -> str:
    if has_siebener_fips(hand):
        return "fips"
    if auction.turn:
        return "auction"
    return {seat: "declaring", None: "passed_out"}.get(auction.declarer, "defending")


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
    """`options` are the calls open to the seat on `turn`. `contracts` are those that are left for `discard`.

    `phase` is `auction`, `declaring`, `defending`, `passed_out`, or `fips` for a hand that ends the deal at once.
    """
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place = read("seat", parse_seat, seat)
    cards = read_dealt_hand(hand, place, calls, notation)
    phase = _phase(cards, place, calls)
    turn = calls.turn if phase == "auction" else None
    contracts = [] if phase == "fips" else _skat_contracts(cards, place, calls)
    outcome = calls.outcome
    return setting(cards, place, calls) | {
        "skat": " ".join(_read_skat(skat, cards, notation)),
        "phase": phase,
        "turn": turn,
        "options": [str(word) for word in calls.legal_calls(cards if turn == place else ())] if turn else [],
        "contracts": [{"contract": str(contract), "draws": contract.draws} for contract in contracts],
        "summary": tr("A Siebener Fips needs no call.")
        if phase == "fips"
        else f"{outcome[0].upper()}{outcome[1:]}.",
    }
