"""Whether a position can arise. Each check raises `ImpossiblePosition` with the cause."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kiebitz.cards import SUIT_NAMES, SUITS, Suit
from kiebitz.errors import ImpossiblePosition
from kiebitz.results import counted, listed
from kiebitz.schnapsen.game.pack import HAND_SIZE, POINTS, card_points, couple, marriage_points
from kiebitz.schnapsen.game.position import Cards, Position
from kiebitz.schnapsen.rules import GOAL

_ME, _OPP = 0, 1


class Past(NamedTuple):
    """What the user said of the past. The tricks are both given or both None."""

    won: Cards | None = None
    lost: Cards | None = None
    marriages: tuple[Suit, ...] = ()
    opp_marriages: tuple[Suit, ...] = ()


def check_layout(position: Position) -> None:
    """The sizes of the hands and the stock, and what is known of the opponent's hand."""
    _check_sizes(position)
    _check_closing(position)
    _check_knowledge(position)


def check_hand_size(held: int, stock_is_open: bool) -> None:
    if held > HAND_SIZE or (stock_is_open and held < HAND_SIZE):
        rule = "at most 5" if held > HAND_SIZE else "5 while the stock is open"
        hint = (
            "" if held > HAND_SIZE else "; if it is closed, give closed_by, and if exhausted, trump as a suit"
        )
        raise ImpossiblePosition(f"the hand has {counted(held, 'card')}, but a hand has {rule}{hint}", "hand")


def _check_sizes(position: Position) -> None:
    check_hand_size(len(position.hand), position.stock_is_open)
    theirs, unseen = position.opp_hand_size, len(position.unseen)
    if position.opp_hand is not None and len(position.opp_hand) != theirs:
        besides = " beside the card led" if position.led else ""
        message = f"opp_hand has {counted(len(position.opp_hand), 'card')}, but should have {theirs}{besides}"
        raise ImpossiblePosition(message, "opp_hand")
    have = f"{counted(unseen, 'card')} unseen and {theirs} in the opponent's hand"
    if position.face_up is None and position.face_down:
        raise ImpossiblePosition(
            f"trump is a bare suit, which means that the stock is exhausted, but with {have} it is not so; "
            "give the face-up card, or correct the unseen or played cards",
            "trump",
        )
    if position.face_up is not None and position.face_down not in range(1, 10, 2):
        raise ImpossiblePosition(
            f"with {have}, the face-down stock cannot have 1, 3, 5, 7 or 9 cards, as it must while "
            f"{position.face_up} lies face up; correct the unseen or played cards, "
            "or give trump as a suit if the stock is exhausted",
            "unseen" if position.stock is None else "stock",
        )


def _check_closing(position: Position) -> None:
    if position.closed_by is None:
        return
    if position.face_up is None:
        fault = "a closed stock still has its face-up card, so give that card as trump"
    elif not position.rules.closing:
        fault = "these rules have no closing"
    elif position.face_down == 1 and not position.rules.late_close:
        fault = "these rules allow no closing with two cards left in the stock"
    elif position.face_down == 9 and position.rules.close_needs_trick:
        fault = "these rules allow no closing before the player has a trick"
    elif len(position.hand) == HAND_SIZE and (position.closed_by == "opp") != (position.led is not None):
        fault = "with five cards in hand it was closed this trick, and only the leader can close"
    else:
        return
    raise ImpossiblePosition(f"closed_by is '{position.closed_by}', but {fault}", "closed_by")


def _check_knowledge(position: Position) -> None:
    known, not_held = position.known, position.not_held
    if both := [card for card in known if card in not_held]:
        raise ImpossiblePosition(f"the opponent is known to hold {listed(both)}, and also not to", "not_held")
    if len(known) > position.opp_hand_size:
        message = (
            f"the opponent is known to hold {listed(known)}, but has only {position.opp_hand_size} cards"
        )
        raise ImpossiblePosition(message, "known")
    if len(not_held) > position.face_down:
        room = counted(position.face_down, "card")
        raise ImpossiblePosition(f"not_held names {listed(not_held)}, but the stock hides {room}", "not_held")
    if position.opp_hand is not None:
        for card in known + not_held:
            if (card in known) != (card in position.opp_hand):
                raise ImpossiblePosition(f"what is known of {card} contradicts opp_hand", "opp_hand")


def check_not_won(name: str, points: int) -> None:
    if points >= GOAL:
        raise ImpossiblePosition(f"{name} is {points}, so the deal is already won: it ends at 66", name)


def check_points(position: Position, past: Past) -> None:
    """The counts, against each other and against the cards that were played."""
    for name, points in (("points", position.points), ("opp_points", position.opp_points)):
        check_not_won(name, points)
    _check_pending(position)
    _check_sums(position, past)
    leader, name = ("you", "points") if position.led is None else ("the opponent", "opp_points")
    if position.played and not getattr(position, name):
        hint = "; if you are following, give led" if position.led is None else ""
        message = f"{name} is 0, but to be on lead {leader} must have won the last trick{hint}"
        raise ImpossiblePosition(message, name)
    if position.closed_by:
        _check_points_at_close(position)


def _check_pending(position: Position) -> None:
    rules = position.rules
    for name, pending, points in (
        ("pending", position.pending, position.points),
        ("opp_pending", position.opp_pending, position.opp_points),
    ):
        if not pending:
            continue
        if pending % 20 or pending > (60 if rules.marriage_waits else 40):
            fault = "a marriage is worth 20 or 40"
        elif points and not rules.marriage_waits:
            fault = "that player has a trick, so a marriage counts at once and belongs in the points"
        elif not points and rules.marriage_needs_trick:
            fault = "these rules allow no marriage before the player has a trick"
        elif name == "pending" and position.led is None:
            fault = "you are on lead, so any marriage that you have announced already counts"
        else:
            continue
        raise ImpossiblePosition(f"{name} is {pending}, but {fault}", name)


def _check_points_at_close(position: Position) -> None:
    for name, now in (("points_at_close", position.points), ("opp_points_at_close", position.opp_points)):
        then = getattr(position, name)
        of_closer = (name == "points_at_close") == (position.closed_by == "me")
        if then > now:
            fault = f"the count is {now} now, and points are never lost"
        elif 0 < then < 2 * min(POINTS.values()):
            fault = "the smallest trick is worth 4"
        elif then and position.face_down == 9:
            fault = "the stock was closed at the first trick, when no points counted"
        elif of_closer and not then and position.face_down < 9:
            fault = "the closer had won the trick before closing"
        else:
            continue
        raise ImpossiblePosition(f"{name} is {then}, but {fault}", name)


def _could_have_announced(position: Position, suit: Suit, side: int) -> bool:
    """A marriage leads one of its cards, and the other stays in that hand until it is played."""
    if side == _ME:
        gone, kept = set(position.played), set(position.hand)
    else:
        theirs = position.unseen if position.opp_hand is None else position.opp_hand
        gone, kept = {*position.played, position.led or ""}, set(theirs) - set(position.not_held)
    return bool(gone.intersection(couple(suit))) and (gone | kept).issuperset(couple(suit))


def _marriage_totals(position: Position, past: Past) -> Iterator[tuple[int, int]]:
    """Every pair of totals that the two players' marriages can have come to."""
    choices: list[list[tuple[int, int]]] = []
    for suit in SUITS:
        worth = marriage_points(suit, position.trump)
        outcomes = {_ME: (worth, 0), _OPP: (0, worth)}
        possible = [side for side in outcomes if _could_have_announced(position, suit, side)]
        stated = [side for side in outcomes if suit in (past.marriages, past.opp_marriages)[side]]
        if len(stated) > 1 or (stated and stated[0] not in possible):
            who, name = (("you", "marriages"), ("the opponent", "opp_marriages"))[stated[-1]]
            raise ImpossiblePosition(
                f"{who} cannot have announced the marriage in {SUIT_NAMES[suit]}: one of "
                f"{listed(couple(suit))} would have been led, and the other be played or in the same hand",
                name,
            )
        choices.append([outcomes[side] for side in stated or possible] + ([] if stated else [(0, 0)]))
    for choice in product(*choices):
        yield sum(mine for mine, _ in choice), sum(theirs for _, theirs in choice)


def _trick_totals(played: Cards) -> int:
    """Bit n is set if some whole number of tricks among these cards is worth n points."""
    even, odd = 1, 0
    for card in played:
        even, odd = even | odd << POINTS[card], odd | even << POINTS[card]
    return even


def _check_sums(position: Position, past: Past) -> None:
    played = position.played
    total = card_points(played)
    my_totals = _trick_totals(played) if past.won is None else 1 << card_points(past.won)
    for mine, theirs in _marriage_totals(position, past):
        my_cards = position.points + position.pending - mine
        their_cards = position.opp_points + position.opp_pending - theirs
        if (
            min(my_cards, their_cards, mine - position.pending, theirs - position.opp_pending) >= 0
            and (bool(my_cards), bool(their_cards)) == (bool(position.points), bool(position.opp_points))
            and my_cards + their_cards == total
            and my_totals >> my_cards & 1
        ):
            return
    counts = f"{position.points} and {position.opp_points} points"
    if position.pending or position.opp_pending:
        counts += f" with {position.pending} and {position.opp_pending} pending"
    if not played:
        cards = "no trick has been played; if one has, give unseen, played, or won and lost"
    elif past.won is not None:
        mine = card_points(past.won)
        cards = (
            f"your tricks hold {mine} and the opponent's {total - mine}, and no marriage explains the rest"
        )
    else:
        cards = (
            f"the played cards ({' '.join(played)}) hold {total}, and no split into tricks, with the marriages "
            "that were possible, gives those counts; check points and opp_points"
        )
    raise ImpossiblePosition(f"{counts} cannot be right: {cards}", "points")
