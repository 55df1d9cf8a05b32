"""Putting deals on the stack: those of two ranges, and those after a draw."""

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest
from kiebitz.schnapsen.equilibrium.workspace import (
    ANY_OUTCOME,
    CARDS,
    DROPPED,
    HOLDING,
    LINK,
    MERGED,
    NUMBER,
    OUTCOMES_WIDTH,
    REPORT,
    SEQUENCE_SHIFT,
    Node,
    Workspace,
    add_leaf,
    add_sequence,
    group_by_hand,
    has_room,
    holding_of,
)
from kiebitz.schnapsen.game.pack import HAND_SIZE

# With three cards face down, one player draws one of three and the other one of two. Only the product counts.
DRAW_CHANCES = (1 / 3, 1 / 2)
_MOST_DRAWN_HANDS = 462


@inline
def _own_report(deal: int) -> int:
    return deal * OUTCOMES_WIDTH + OUTCOMES_WIDTH - 1


@inline
def _pair_up(work: Workspace, mine: int, theirs: int, end: int, top: int) -> int:
    """Stack from `top` a deal for every two hands that share no card, and return the new top.

    Seat 0's hands are stacked from `mine`, and seat 1's from `theirs` to `end`.
    """
    for hand in range(mine, theirs):
        for other in range(theirs, end):
            holdings = work.hands[hand, HOLDING], work.hands[other, HOLDING]
            if not holdings[0] & holdings[1] & CARDS:
                work.deals[top, 0], work.deals[top, 1] = holdings
                work.deals[top, REPORT] = _own_report(top)
                top += 1
    return top


@hot
def deal_ranges(work: Workspace, hands: Ints, opp_hands: Ints, pool: int) -> Node:
    """The first node. The first sequences stand for the hands: seat 0's, and then seat 1's."""
    zero, end = int64(0), len(hands) + len(opp_hands)
    for place in range(end):
        seat = int(place >= len(hands))
        slot = place - seat * len(hands)
        cards = opp_hands[slot] if seat else hands[slot]
        work.hands[place, HOLDING] = holding_of(add_sequence(work, zero, seat), slot, cards)
    return Node(zero, _pair_up(work, zero, len(hands), end, zero), zero, pool, zero)


@inline
def _draw_for(work: Workspace, node: Node, seat: int, top: int) -> int:
    """Stack from `top` the seat's hands after a draw, and return the new top.

    Hands that meet after different draws merge: which card was drawn says nothing about the other's hand that
    the five cards do not say.
    """
    first = top + _MOST_DRAWN_HANDS
    end = group_by_hand(work, Node(node.first, node.end, first, node.pool, node.depth), seat)
    cards, slot = node.pool, 0
    while cards:
        if count(cards) == HAND_SIZE:
            merged = 0
            for before in range(first, end):
                holding = work.hands[before, HOLDING]
                if not holding & CARDS & ~cards:
                    merged = merged or add_sequence(work, int64(0), seat | MERGED | DROPPED)
                    work.sequences[add_sequence(work, holding >> SEQUENCE_SHIFT, seat | LINK), NUMBER] = (
                        merged
                    )
            if merged:
                work.hands[top + slot, HOLDING] = holding_of(merged, slot, cards)
                slot += 1
        cards = cards - 1 & node.pool
    return top + slot


@hot
def draw(work: Workspace, node: Node) -> Node:
    """The deals after both have drawn from three cards face down. Those before report that anything may happen."""
    for deal in range(node.first, node.end):
        work.outcomes[work.deals[deal, REPORT]] = ANY_OUTCOME
    end = node.end
    if has_room(work, 2 * _MOST_DRAWN_HANDS * (HAND_SIZE + 1)):
        theirs = top = node.first_hand
        for seat in range(2):
            theirs, top = top, _draw_for(work, node, seat, top)
        end = _pair_up(work, node.first_hand, theirs, top, node.end)
    return Node(node.end, end, node.first_hand, node.pool, node.depth)


@hot
def add_settled(work: Workspace, node: Node) -> None:
    """A leaf for each deal of a grown node that has one outcome, where no node above would add it."""
    if has_room(work, node.end - node.first):
        for deal in range(node.first, node.end):
            outcomes = int64(work.outcomes[_own_report(deal)])
            if count(outcomes) == 1:
                mine, theirs = work.deals[deal, 0] >> SEQUENCE_SHIFT, work.deals[deal, 1] >> SEQUENCE_SHIFT
                add_leaf(work, int64(0), mine, theirs, lowest(outcomes))
