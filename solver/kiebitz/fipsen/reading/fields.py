"""Reading the fields that several questions share. Errors name the field at fault."""

from collections.abc import Callable
from typing import Any, TypeVar

from kiebitz.cards import CardList, Suit, parse_card, parse_suit
from kiebitz.errors import IllegalMove, InvalidText, blaming
from kiebitz.fipsen.game.auction import Auction, parse_word
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.pack import CARDS, Cards, in_order, read_cards, read_hand
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, tidy
from kiebitz.results import Key, Part, as_text, spaced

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
            raise InvalidText(tr("none is given; write S, H, C or D"))
        return "D"


def read_action(value: object, view: View, notation: str | None = None) -> str:
    """One of the view's legal actions, spelled as it lists them."""
    if view.phase == "auction":
        action = str(parse_word(value))
    elif view.phase == "discard":
        action = " ".join(in_order(read_cards(str(value), notation, len(view.drawn))))
    elif view.phase == "play" and view.play:
        action = parse_card(str(value), notation, CARDS)
        view.play.after(action, view.hand)
    else:
        action = tidy(value).lower()
        if view.phase == "trumps":
            suit, *rest = action.split() or [""]
            action = " ".join([parse_suit(suit, notation), *rest])
    view.require_legal(action, value)
    return action


def require_turn(view: View) -> None:
    if view.turn != view.seat:
        raise IllegalMove(tr("it is not seat {seat}'s turn", seat=view.seat), code="out_of_turn")


# The keys that say what was asked, of an answer that has a `hand`, a `seat` and an `auction`.
SETTING = (spaced("hand"), Key("seat"), as_text("auction"), Part(Rules, lambda answer: answer.auction.rules))
