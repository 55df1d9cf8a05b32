"""A deal that ended in a revoke: a reply that neglected the duty to follow suit, to beat or to trump."""

from collections.abc import Sequence
from typing import NamedTuple

from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.move import ruled_out_by
from kiebitz.schnapsen.reading.tricks import Trick

Way = tuple[Deal, ...]


class Revoke(NamedTuple):
    trick: int
    seat: int


def find_revoke(
    ways: Sequence[Way], tricks: Sequence[Trick], all_cards: bool
) -> tuple[Revoke, list[Way]] | None:
    """The first revoke in tricks of which the last cannot be played, and the ways up to the lead before it.

    The opponent's may show only later, when a card falls that was owed before.
    """
    for number in range(1, len(tricks) + 1):
        cut = [way[: 2 * number] for way in ways if len(way) >= 2 * number]
        if guilty := [way for way in cut if _is_revoke(way[-1], tricks[number - 1 :], all_cards)]:
            seat = guilty[0][-1].turn
            return Revoke(number, seat), [way for way in guilty if way[-1].turn == seat]
    return None


def _is_revoke(deal: Deal, tricks: Sequence[Trick], all_cards: bool) -> bool:
    """Whether the reply in the first of these tricks is one."""
    view = deal.view(0, hints=False)
    if deal.led is None or view.stock_is_open or len(tricks[0].plays) < 2:
        return False
    seat, reply = tricks[0].plays[1]
    is_open = all_cards or deal.turn == 0
    possible = set(deal.seats[deal.turn].hand if is_open else view.unseen)
    if seat not in (None, deal.turn) or reply.card not in possible:
        return False
    owed = possible & ruled_out_by(deal.led, reply.card, deal.trump)
    if is_open:
        return bool(owed)
    held = {*view.known, *(move.card for trick in tricks[1:] for _, move in trick.plays)}
    return bool(owed & held) or len(owed.union(view.not_held)) > view.face_down
