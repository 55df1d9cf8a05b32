"""Replaying a deal of which one seat's view is known.

The cards that seat 0 cannot see are stand-ins. Before each move they are rearranged to suit it, so that `Deal`
alone applies the rules and gathers what the play shows. A move that no arrangement suits is illegal.
"""

from collections.abc import Set
from dataclasses import replace

from kiebitz.cards import Card
from kiebitz.errors import IllegalMove
from kiebitz.language import tr, trn
from kiebitz.results import listed
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.move import Move, ruled_out_by, shown_by
from kiebitz.schnapsen.game.pack import beats, in_order
from kiebitz.schnapsen.game.position import Position


def arranged_for(deal: Deal, move: Move, drawn: Card | None) -> Deal:
    """The deal with stand-ins that allow `move`, after which seat 0 draws `drawn`."""
    view = deal.view(0)
    needed = _needed(move, view) if deal.turn == 1 else set()
    held, lacking = needed | set(view.known), set(view.not_held)
    if deal.turn == 1 and view.led and not view.stock_is_open:
        lacking |= _better_replies(move, view.led, view, held)
    stocked = drawn if drawn in view.unseen and view.stock_is_open and view.led else None
    if stocked in held:
        raise IllegalMove(tr("you cannot have drawn {card}: the opponent has shown that card", card=stocked))
    if len(held) > view.opp_hand_size:
        raise IllegalMove(
            trn(
                "the opponent would have to hold {cards}, but has only {n} card",
                "the opponent would have to hold {cards}, but has only {n} cards",
                view.opp_hand_size,
                cards=listed(in_order(held)),
            )
        )
    free = [card for card in view.unseen if card not in {*held, *lacking, stocked}]
    hand = in_order([*held, *free[: view.opp_hand_size - len(held)]])
    stock = [card for card in view.unseen if card not in hand]
    if stocked and view.led:
        i_won = beats(move.card, view.led, view.trump) == (deal.turn == 0)
        stock.remove(stocked)
        stock.insert(0 if i_won else 1, stocked)
    return replace(deal, seats=(deal.seats[0], replace(deal.seats[1], hand=hand)), stock=tuple(stock))


def _needed(move: Move, view: Position) -> set[Card]:
    """The cards that the opponent must hold for a move."""
    needed = {move.card, *(shown_by(move, None) if move.card[0] in "KQ" else ())}
    if move.exchange:
        needed = needed - {view.face_up} | {"J" + view.trump}
    for card in in_order(needed):
        if card in view.not_held:
            fault = tr("an earlier reply showed that the opponent does not hold {card}", card=card)
        elif card in view.hand:
            fault = tr("{card} is in your hand", card=card)
        elif card == view.face_up:
            fault = tr("{card} lies face up", card=card)
        elif card not in view.unseen:
            fault = tr("{card} has been played", card=card)
        else:
            continue
        raise IllegalMove(tr("the opponent cannot have played '{move}': {fault}", move=move, fault=fault))
    return needed


def _better_replies(move: Move, led: Card, view: Position, held: Set[Card]) -> set[Card]:
    """The cards that strict play would have called for, and that the opponent therefore lacks."""
    owed = set(view.unseen) & ruled_out_by(led, move.card, view.trump)
    if owed & held or len(owed.union(view.not_held)) > view.face_down:
        cards = listed(in_order(owed & held or owed.difference(view.not_held)), "or")
        raise IllegalMove(
            tr(
                "the opponent cannot have played '{move}': with the stock closed or exhausted, {led} had "
                "to be answered with {cards}",
                move=move,
                led=led,
                cards=cards,
            )
        )
    return owed
