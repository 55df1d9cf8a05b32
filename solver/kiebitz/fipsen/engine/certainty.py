"""What the declarer is sure of without seeing a card: however the `unseen` cards lie, even all in one hand."""

from kiebitz.compute.compiled import count, inline, lowest
from kiebitz.fipsen.engine.bounds import SURE_TRUMPS, holding, top_run
from kiebitz.fipsen.engine.public import Public, still_needed
from kiebitz.fipsen.engine.search import beaters


@inline
def sure_run(hand: int, unseen: int, trump: int) -> int:
    """The tricks that he can cash from the lead: top trumps, and side winners if those draw all others."""
    tricks = top_run(holding(hand, trump), holding(unseen, trump))
    if tricks >= count(holding(unseen, trump)):
        for step in range(1, 4):
            tricks += top_run(holding(hand, trump + step & 3), holding(unseen, trump + step & 3))
    return tricks


@inline
def safe_cards(seen: Public, hand: int, unseen: int, moves: int) -> int:
    """Those of the declarer's `moves` that leave his contract certain, and all tricks if he is sure of them."""
    trump, need, trick, safe = seen.terms.trump, still_needed(seen), seen.trick, 0
    if not trick.cards and sure_run(hand, unseen, trump) == count(hand):
        need = count(hand)
    while moves:
        card = lowest(moves)
        moves &= moves - 1
        rest, others = hand ^ 1 << card, unseen
        wins = trick.beat >> card & 1 and (
            count(trick.cards) == 3 or not unseen & beaters(card, 255 << 8 * trump)
        )
        if wins and not trick.cards:
            following = unseen & 255 << (card & 24)
            others ^= following & -following  # whoever holds the suit must follow, at worst with its lowest
        tricks = int(SURE_TRUMPS[holding(rest, trump), holding(others, trump)])
        if wins:
            tricks = 1 + max(tricks, sure_run(rest, others, trump))
        safe |= (tricks >= need) << card
    return safe
