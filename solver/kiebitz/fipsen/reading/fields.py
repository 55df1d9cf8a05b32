"""Reading the fields that several questions share. Errors name the field at fault."""

from collections.abc import Callable
from typing import Any, TypeVar

from kiebitz.cards import CardList, Suit, parse_suit
from kiebitz.errors import InvalidText, blaming
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import Cards, read_hand
from kiebitz.reading.fields import is_blank
from kiebitz.results import Json

Value = TypeVar("Value")
Seat = int | str
Calls = str | list[str] | None


def read(field: str, parse: Callable[..., Value], *arguments: Any) -> Value:
    with blaming(field):
        return parse(*arguments)


def read_optional(field: str, parse: Callable[..., Value], value: object, *arguments: Any) -> Value | None:
    return None if is_blank(value) else read(field, parse, value, *arguments)


def read_dealt_hand(hand: CardList | None, seat: int, auction: Auction, notation: str | None) -> Cards:
    """Five cards as dealt, which must allow the seat's calls."""
    with blaming("hand"):
        cards = read_hand(hand, notation)
        auction.check_hand(seat, cards)
    return cards


def read_trump(value: object, contract: Contract | None, notation: str | None) -> Suit:
    """The trumps of a deal in play. A Ruten needs none given."""
    with blaming("trump"):
        if not is_blank(value):
            return parse_suit(value, notation)
        if contract is None or not contract.ruten:
            raise InvalidText("none is given; write S, H, C or D")
        return "D"


def setting(hand: Cards, seat: int, auction: Auction) -> Json:
    """The JSON keys that say what was asked."""
    return {"hand": " ".join(hand), "seat": seat, "auction": str(auction), **auction.rules.to_dict()}
