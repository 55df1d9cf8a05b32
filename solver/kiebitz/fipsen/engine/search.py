"""The open-card search: does the declarer take so many tricks when everybody sees all cards?

One call plays a whole trick in four nested loops, so the bounds in `bounds` are tried once a trick.
Seats are counted from the declarer, who is 0. Nothing is remembered from one call to the next.
"""

from kiebitz.compute.compiled import Ints, count, highest, hot, inline, inner, int64, lowest
from kiebitz.fipsen.engine.bounds import Hands, cashable, losers, waiting
from kiebitz.fipsen.game.codes import PACK, SEVENS

LOST, MADE, OPEN = 0, 1, 2


@inline
def suit_of(card: int) -> int:
    """All cards of a card's suit."""
    return 255 << (card & 24)


@inline
def beaters(card: int, trumps: int) -> int:
    """The cards that would take a trick from `card`."""
    suit = suit_of(card)
    return suit & -2 << card | trumps & ~suit


@inline
def playable(hand: int, suit: int) -> int:
    """The cards of a hand that may follow to a suit."""
    return hand & suit if hand & suit else hand


@inline
def distinct(cards: int, live: int) -> int:
    """The lowest of each run of `cards` that no other live card separates; the others play alike.

    Adding the gaps carries each card's bit up to the next live card. The sevens stop it at a suit's end.
    """
    gaps = PACK & ~live & ~SEVENS
    return cards & ~((cards << 1 & ~SEVENS) + gaps & ~SEVENS)


@inline
def _up_to_top(cards: int) -> int:
    """In each suit, every card from the seven up to the highest of `cards`."""
    cards |= cards >> 1 & 0x7F7F7F
    cards |= cards >> 2 & 0x3F3F3F
    return cards | cards >> 4 & 0x0F0F0F


@inline
def _suits_held(cards: int) -> int:
    """All cards of the suits that occur in `cards`."""
    return (_up_to_top(cards) & SEVENS) * 255


@inline
def _unbeaten(rivals: int, trumps: int) -> int:
    """The cards that none of `rivals`, all playable to this trick, can beat."""
    return ~_up_to_top(rivals) & (trumps if rivals & trumps else PACK)


@inline
def _queue(moves: int, preferred: int) -> int:
    """Moves in the order to try them, lowest bit first: the preferred ones, then the rest 32 bits up."""
    return moves & preferred | (moves & ~preferred) << 32


@inline
def _leads(hands: Hands, trumps: int, leader: int, moves: int) -> int:
    """The leads to try, highest bit first: the promising ones, 32 bits up, then the rest."""
    defence = hands[1] | hands[2] | hands[3]
    if leader == 0:
        good = moves & ~_up_to_top(defence)
        good = good & trumps if good & trumps else good
        good = good if good else moves & trumps
    else:
        held, covered = _suits_held(hands[0]), _up_to_top(hands[0])
        winning = _suits_held(defence & ~covered) & (held if hands[0] & trumps else PACK)
        good = moves & winning & ~covered
        good = good if good else moves & winning
        good = good if good else moves & ~trumps
    return good << 32 | moves & ~good


@inline
def _replies(moves: int, seat: int, winner: int, beat: int, later: int, own: int, trumps: int) -> int:
    """A follower's moves in the order to try them.

    `beat` would take the trick from `winner`; `later` are the cards that the other side can still play to
    it, and `own` is the declarer's hand.
    """
    safe = moves & beat & _unbeaten(later, trumps)
    contested = (seat == 0) | (winner == 0) | (later & beat != 0)
    idle = moves & ~trumps & ~_suits_held(own)
    spare = idle if idle else moves & ~trumps
    return _queue(moves, safe if contested & (safe != 0) else spare)


@inline
def _rivals(seat: int, after: int, declarer: int) -> int:
    """What the other side can still play: all of `after` for the declarer, his part of it for a defender."""
    return after if seat == 0 else after & declarer


@inline
def _options(hand: int, suit: int, table: int) -> int:
    """What a hand may play: its card on the table if it has played, else any legal card."""
    return hand & table if hand & table else playable(hand, suit)


@inline
def _last_trick(hands: Hands, trumps: int, leader: int) -> bool:
    """Does the declarer win the trick made of everybody's only card?"""
    live = hands[0] | hands[1] | hands[2] | hands[3]
    counting = live & trumps if live & trumps else live & suit_of(lowest(hands[leader]))
    return 1 << highest(counting) == hands[0]


@inline
def _verdict(hands: Hands, trump: int, leader: int, need: int, nodes: Ints) -> int:
    """What the bounds say between tricks: MADE, LOST or OPEN."""
    nodes[0] += 1
    left = count(hands[0])
    if need <= 0:
        return MADE
    if need > left:
        return LOST
    if left == 1:
        return MADE if _last_trick(hands, 255 << 8 * trump, leader) else LOST
    if (cashable(hands, trump) if leader == 0 else waiting(hands, trump)) >= need:
        return MADE
    if (leader == 0 and need == left) or left - losers(hands, trump) < need:
        return LOST
    return OPEN


@inner
def _play_trick(hands: Hands, trump: int, leader: int, table: int, need: int, nodes: Ints) -> bool:
    """`makes`, by trying the cards. Each seat stops at the first that gives its side the answer it wants."""
    trumps = 255 << 8 * trump
    own, live = hands[0], hands[0] | hands[1] | hands[2] | hands[3]
    seat2, seat3, seat4 = leader + 1 & 3, leader + 2 & 3, leader + 3 & 3
    made = False
    leads = _leads(hands, trumps, leader, distinct(_options(hands[leader], PACK, table), live))
    while leads:
        lead = highest(leads) & 31
        leads ^= 1 << highest(leads)
        suit, beat1 = suit_of(lead), beaters(lead, trumps)
        moves2 = distinct(_options(hands[seat2], suit, table), live)
        legal3, legal4 = _options(hands[seat3], suit, table), _options(hands[seat4], suit, table)
        moves3, moves4 = distinct(legal3, live), distinct(legal4, live)
        legal3, legal4 = legal3 & (suit | trumps), legal4 & (suit | trumps)
        seconds = _replies(moves2, seat2, leader, beat1, _rivals(seat2, legal3 | legal4, own), own, trumps)
        while seconds:
            second = lowest(seconds) & 31
            seconds &= seconds - 1
            winner2, beat2 = (seat2, beaters(second, trumps)) if beat1 >> second & 1 else (leader, beat1)
            thirds = _replies(moves3, seat3, winner2, beat2, _rivals(seat3, legal4, own), own, trumps)
            while thirds:
                third = lowest(thirds) & 31
                thirds &= thirds - 1
                winner3, beat3 = (seat3, beaters(third, trumps)) if beat2 >> third & 1 else (winner2, beat2)
                fourths = _replies(moves4, seat4, winner3, beat3, 0, own, trumps)
                while fourths:
                    fourth = lowest(fourths) & 31
                    fourths &= fourths - 1
                    winner = seat4 if beat3 >> fourth & 1 else winner3
                    kept = ~(1 << lead | 1 << second | 1 << third | 1 << fourth)
                    after = hands[0] & kept, hands[1] & kept, hands[2] & kept, hands[3] & kept
                    still = need - (winner == 0)
                    verdict = _verdict(after, trump, winner, still, nodes)
                    made = verdict == MADE
                    if verdict == OPEN:
                        made = _play_trick(after, trump, winner, int64(0), still, nodes)
                    if made == (seat4 == 0):
                        break
                if made == (seat3 == 0):
                    break
            if made == (seat2 == 0):
                break
        if made == (leader == 0):
            break
    return made


@hot
def makes(hands: Hands, trump: int, leader: int, table: int, need: int, nodes: Ints) -> bool:
    """Does the declarer take `need` more tricks against best defence?

    `hands` are as at the start of the trick, and `table` marks the cards already played to it.
    `nodes[0]` counts the positions between tricks that are looked at.
    """
    in_doubt = table != 0 and 0 < need <= count(hands[0])
    verdict = OPEN if in_doubt else _verdict(hands, trump, leader, need, nodes)
    return _play_trick(hands, trump, leader, table, need, nodes) if verdict == OPEN else verdict == MADE


@hot
def best_tricks(hands: Hands, trump: int, leader: int, table: int, floor: int, nodes: Ints) -> int:
    """The tricks that the declarer takes from here, or `floor` if that is more.

    It counts down, because a refutation follows one defence while a proof must meet them all.
    """
    tricks = count(hands[0])
    while tricks > floor and not makes(hands, trump, leader, table, tricks, nodes):
        tricks -= 1
    return tricks


@hot
def solve_all(deals: Ints, floor: int, tricks: Ints, nodes: Ints) -> None:
    """Fill `tricks` with `best_tricks` for each row of (four hands, trump, leader)."""
    for row in range(len(deals)):
        hands = deals[row, 0], deals[row, 1], deals[row, 2], deals[row, 3]
        tricks[row] = best_tricks(hands, deals[row, 4], deals[row, 5], int64(0), floor, nodes)
