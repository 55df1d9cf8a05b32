"""Whether a position can arise. Each check raises `ImpossiblePosition` with the cause."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kiebitz.cards import SUITS, Suit, suit_name
from kiebitz.errors import ImpossiblePosition
from kiebitz.language import tr, trn
from kiebitz.reading.fields import named
from kiebitz.results import listed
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
    if held > HAND_SIZE:
        fault = trn(
            "the hand has {n} card, but a hand has at most 5",
            "the hand has {n} cards, but a hand has at most 5",
            held,
        )
        raise ImpossiblePosition(fault, "hand")
    if stock_is_open and held < HAND_SIZE:
        fault = trn(
            "the hand has {n} card, but a hand has 5 while the stock is open; if it is closed, give "
            "{closed_by}, and if exhausted, {trump} as a suit",
            "the hand has {n} cards, but a hand has 5 while the stock is open; if it is closed, give "
            "{closed_by}, and if exhausted, {trump} as a suit",
            held,
            closed_by=named("closed_by"),
            trump=named("trump"),
        )
        raise ImpossiblePosition(fault, "hand")


def _check_sizes(position: Position) -> None:
    check_hand_size(len(position.hand), position.stock_is_open)
    theirs, unseen = position.opp_hand_size, len(position.unseen)
    if position.opp_hand is not None and len(position.opp_hand) != theirs:
        held = len(position.opp_hand)
        if position.led:
            message = trn(
                "opp_hand has {n} card, but should have {size} beside the card led",
                "opp_hand has {n} cards, but should have {size} beside the card led",
                held,
                size=theirs,
            )
        else:
            message = trn(
                "opp_hand has {n} card, but should have {size}",
                "opp_hand has {n} cards, but should have {size}",
                held,
                size=theirs,
            )
        raise ImpossiblePosition(message, "opp_hand")
    if position.face_up is None and position.face_down:
        raise ImpossiblePosition(
            trn(
                "{trump} is a bare suit, which means that the stock is exhausted, but with {n} card "
                "unseen and {held} in the opponent's hand it is not so; give the face-up card, or correct"
                " the unseen or played cards",
                "{trump} is a bare suit, which means that the stock is exhausted, but with {n} cards "
                "unseen and {held} in the opponent's hand it is not so; give the face-up card, or correct"
                " the unseen or played cards",
                unseen,
                held=theirs,
                trump=named("trump"),
            ),
            "trump",
        )
    if position.face_up is not None and position.face_down not in range(1, 10, 2):
        raise ImpossiblePosition(
            trn(
                "with {n} card unseen and {held} in the opponent's hand, the face-down stock cannot have "
                "1, 3, 5, 7 or 9 cards, as it must while {card} lies face up; correct the unseen or "
                "played cards, or give {trump} as a suit if the stock is exhausted",
                "with {n} cards unseen and {held} in the opponent's hand, the face-down stock cannot have"
                " 1, 3, 5, 7 or 9 cards, as it must while {card} lies face up; correct the unseen or "
                "played cards, or give {trump} as a suit if the stock is exhausted",
                unseen,
                held=theirs,
                card=position.face_up,
                trump=named("trump"),
            ),
            "unseen" if position.stock is None else "stock",
        )


def _check_closing(position: Position) -> None:
    if position.closed_by is None:
        return
    if position.face_up is None:
        fault = tr(
            "a closed stock still has its face-up card, so give that card as {trump}", trump=named("trump")
        )
    elif not position.rules.closing:
        fault = tr("these rules have no closing")
    elif position.face_down == 1 and not position.rules.late_close:
        fault = tr("these rules allow no closing with two cards left in the stock")
    elif position.face_down == 9 and position.rules.close_needs_trick:
        fault = tr("these rules allow no closing before the player has a trick")
    elif len(position.hand) == HAND_SIZE and (position.closed_by == "opp") != (position.led is not None):
        fault = tr("with five cards in hand it was closed this trick, and only the leader can close")
    else:
        return
    if position.closed_by == "me":
        message = tr("you cannot have closed the stock: {fault}", fault=fault)
    else:
        message = tr("the opponent cannot have closed the stock: {fault}", fault=fault)
    raise ImpossiblePosition(message, "closed_by")


def _check_knowledge(position: Position) -> None:
    known, not_held = position.known, position.not_held
    if both := [card for card in known if card in not_held]:
        raise ImpossiblePosition(
            tr("the opponent is known to hold {cards}, and also not to", cards=listed(both)), "not_held"
        )
    if len(known) > position.opp_hand_size:
        message = trn(
            "the opponent is known to hold {cards}, but has only {n} card",
            "the opponent is known to hold {cards}, but has only {n} cards",
            position.opp_hand_size,
            cards=listed(known),
        )
        raise ImpossiblePosition(message, "known")
    if len(not_held) > position.face_down:
        message = trn(
            "{not_held} names {cards}, but the stock hides {n} card",
            "{not_held} names {cards}, but the stock hides {n} cards",
            position.face_down,
            cards=listed(not_held),
            not_held=named("not_held"),
        )
        raise ImpossiblePosition(message, "not_held")
    if position.opp_hand is not None:
        for card in known + not_held:
            if (card in known) != (card in position.opp_hand):
                raise ImpossiblePosition(
                    tr("what is known of {card} contradicts opp_hand", card=card), "opp_hand"
                )


def check_not_won(name: str, points: int) -> None:
    if points >= GOAL:
        raise ImpossiblePosition(
            tr(
                "{name} is {points}, so the deal is already won: it ends at 66",
                name=named(name),
                points=points,
            ),
            name,
        )


def check_points(position: Position, past: Past) -> None:
    """The counts, against each other and against the cards that were played."""
    for name, points in (("points", position.points), ("opp_points", position.opp_points)):
        check_not_won(name, points)
    _check_pending(position)
    if not (position.free_counts and position.played):
        _check_sums(position, past)
    if position.played and position.led is None and not position.points:
        message = tr(
            "{points} is 0, but to be on lead you must have won the last trick; if you are following,"
            " give {led}",
            points=named("points"),
            led=named("led"),
        )
        raise ImpossiblePosition(message, "points")
    if position.played and position.led and not position.opp_points:
        message = tr(
            "{opp_points} is 0, but to be on lead the opponent must have won the last trick",
            opp_points=named("opp_points"),
        )
        raise ImpossiblePosition(message, "opp_points")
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
            fault = tr("a marriage is worth 20 or 40")
        elif points and not rules.marriage_waits:
            fault = tr("that player has a trick, so a marriage counts at once and belongs in the points")
        elif not points and rules.marriage_needs_trick:
            fault = tr("these rules allow no marriage before the player has a trick")
        elif name == "pending" and position.led is None:
            fault = tr("you are on lead, so any marriage that you have announced already counts")
        else:
            continue
        raise ImpossiblePosition(
            tr("{name} is {points}, but {fault}", name=named(name), points=pending, fault=fault), name
        )


def _check_points_at_close(position: Position) -> None:
    for name, now in (("points_at_close", position.points), ("opp_points_at_close", position.opp_points)):
        then = getattr(position, name)
        of_closer = (name == "points_at_close") == (position.closed_by == "me")
        if then > now:
            fault = tr("the count is {points} now, and points are never lost", points=now)
        elif 0 < then < 2 * min(POINTS.values()):
            fault = tr("the smallest trick is worth 4")
        elif then and position.face_down == 9:
            fault = tr("the stock was closed at the first trick, when no points counted")
        elif of_closer and not then and position.face_down < 9:
            fault = tr("the closer had won the trick before closing")
        else:
            continue
        raise ImpossiblePosition(
            tr("{name} is {points}, but {fault}", name=named(name), points=then, fault=fault), name
        )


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
            name, cards = suit_name(suit), listed(couple(suit))
            if stated[-1] == _ME:
                message = tr(
                    "you cannot have announced the marriage in {suit}: one of {cards} would have been led, "
                    "and the other be played or in the same hand",
                    suit=name,
                    cards=cards,
                )
            else:
                message = tr(
                    "the opponent cannot have announced the marriage in {suit}: one of {cards} would have "
                    "been led, and the other be played or in the same hand",
                    suit=name,
                    cards=cards,
                )
            raise ImpossiblePosition(message, ("marriages", "opp_marriages")[stated[-1]])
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
    if not played:
        cards = tr(
            "no trick has been played; if one has, give {unseen}, {played}, or {won} and {lost}",
            unseen=named("unseen"),
            played=named("played"),
            won=named("won"),
            lost=named("lost"),
        )
    elif past.won is not None:
        mine = card_points(past.won)
        cards = tr(
            "your tricks hold {mine} and the opponent's {theirs}, and no marriage explains the rest",
            mine=mine,
            theirs=total - mine,
        )
    else:
        cards = tr(
            "the played cards ({cards}) hold {total}, and no split into tricks, with the marriages "
            "that were possible, gives those counts; check {points} and {opp_points}",
            cards=" ".join(played),
            total=total,
            points=named("points"),
            opp_points=named("opp_points"),
        )
    mine, theirs = position.points, position.opp_points
    if position.pending or position.opp_pending:
        message = tr(
            "{mine} and {theirs} points with {pending} and {opp_pending} pending cannot be right: {reason}",
            mine=mine,
            theirs=theirs,
            pending=position.pending,
            opp_pending=position.opp_pending,
            reason=cards,
        )
    else:
        message = tr(
            "{mine} and {theirs} points cannot be right: {reason}", mine=mine, theirs=theirs, reason=cards
        )
    raise ImpossiblePosition(message, "points")
