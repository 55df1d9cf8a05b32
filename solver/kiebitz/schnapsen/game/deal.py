"""A whole deal with all its cards: the readable rules of play. The kernels are tested against it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from kiebitz.cards import Card, CardList, Suit, parse_cards
from kiebitz.errors import IllegalMove, ImpossiblePosition, blaming
from kiebitz.language import tr
from kiebitz.reading.fields import parse_choice, parse_int, tidy
from kiebitz.schnapsen.game.hints import Hints, about, after_draw, after_lead, after_parting
from kiebitz.schnapsen.game.history import SEATS, Event, History
from kiebitz.schnapsen.game.move import Move, ruled_out_by, shown_by
from kiebitz.schnapsen.game.pack import (
    HAND_SIZE,
    PACK,
    beats,
    card_points,
    in_order,
    marriage_points,
)
from kiebitz.schnapsen.game.position import Cards, Position
from kiebitz.schnapsen.rules import GOAL, LONGEST_MATCH, Rules, game_points_against

_SEAT_OF = {"me": 0, "opp": 1, None: None}
_OTHER_WORDS = dict.fromkeys(("i", "you", "ich", "én"), 0) | dict.fromkeys(
    ("he", "she", "er", "gegner", "ellenfél"), 1
)


def parse_seat(value: object) -> int:
    """0 for `me`, and 1 for `opp` or `opponent`; also in other words."""
    if isinstance(value, str) and (word := tidy(value).lower()) in _OTHER_WORDS:
        return _OTHER_WORDS[word]
    return int(parse_choice(value, (*SEATS, "opponent")) != "me")


class Outcome(NamedTuple):
    """How a deal ended. `reason` is `66`, `last trick`, `close made` or `close failed`."""

    winner: int
    game_points: int
    reason: str

    def for_seat(self, seat: int) -> int:
        """Game points won by a seat, negative if lost."""
        return self.game_points if seat == self.winner else -self.game_points


@dataclass(frozen=True, slots=True)
class Seat:
    """One player's cards and counts, and what the play has told the other about them."""

    hand: Cards
    points: int = 0
    pending: int = 0
    points_at_close: int = 0
    game_points: int | None = None
    shown: frozenset[Card] = frozenset()
    ruled_out: frozenset[Card] = frozenset()
    hints: Hints = ()
    read: Hints = ()  # the other player's own hints about this hand


@dataclass(frozen=True, slots=True, kw_only=True)
class Deal:
    """An immutable deal between seats 0 and 1. `play` returns the next one; give players only a `view`."""

    seats: tuple[Seat, Seat]
    stock: Cards  # face down, top card first
    face_up: Card | None
    trump: Suit
    rules: Rules
    dealer: int | None = None
    turn: int = 0
    led: Card | None = None
    closer: int | None = None
    outcome: Outcome | None = None
    history: tuple[tuple[int, Move], ...] = ()  # who played what
    seen: tuple[History | None, History | None] = (None, None)  # each seat's view of the whole play, if known
    read_play: bool | None = None  # for seat 0's views
    _start: "Deal | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def from_cards(
        cls,
        cards: CardList,
        rules: Rules | str | None = None,
        *,
        leader: int = 0,
        game_points: Sequence[int] | None = None,
    ) -> "Deal":
        """A fresh deal: seat 0's five cards, seat 1's five, the stock from the top, the face-up card.

        `game_points` is what each seat still needs, in a match.
        """
        pack = parse_cards(cards, pack=PACK)
        if len(pack) != len(PACK):
            raise ImpossiblePosition(tr("a deal needs all 20 cards, not {cards}", cards=len(pack)))
        with blaming("game_points"):
            needs = (
                [parse_int(need, 1, LONGEST_MATCH) for need in game_points] if game_points else [None, None]
            )
        first, second = (Seat(in_order(pack[5 * n : 5 * n + 5]), game_points=needs[n]) for n in (0, 1))
        with blaming("leader"):
            leader = parse_int(leader, 0, 1)
        return cls(
            seats=(first, second),
            stock=pack[10:-1],
            face_up=pack[-1],
            trump=pack[-1][1],
            rules=Rules.parse(rules),
            dealer=1 - leader,
            turn=leader,
            seen=((), ()),
        )

    @classmethod
    def shuffled(
        cls,
        seed: int = 0,
        rules: Rules | str | None = None,
        *,
        leader: int = 0,
        game_points: Sequence[int] | None = None,
    ) -> "Deal":
        """A fresh deal; the same seed gives the same cards."""
        rng = random.Random(seed)  # of its methods, only random() is the same in every Python version
        return cls.from_cards(
            sorted(PACK, key=lambda _: rng.random()), rules, leader=leader, game_points=game_points
        )

    @classmethod
    def from_position(cls, position: Position) -> "Deal":
        """The deal of an open-card position, whose player becomes seat 0."""
        if position.opp_hand is None or position.stock is None:
            raise ImpossiblePosition(tr("this needs all cards face up: give opp_hand and stock"), "opp_hand")
        read = position.own_hints if position.has_history else ()
        me = Seat(
            position.hand,
            position.points,
            position.pending,
            position.points_at_close,
            position.game_points,
            frozenset(position.shown),
        )
        opponent = Seat(
            position.opp_hand,
            position.opp_points,
            position.opp_pending,
            position.opp_points_at_close,
            position.opp_game_points,
            frozenset(position.known),
            frozenset(position.not_held),
            tuple(hint for hint in position.hints if hint not in read),
            read,
        )
        return cls(
            seats=(me, opponent),
            stock=position.stock,
            face_up=position.face_up,
            trump=position.trump,
            rules=position.rules,
            turn=int(position.waiting),
            led=position.led,
            closer=_SEAT_OF[position.closed_by],
            dealer=_SEAT_OF[position.dealer],
            seen=(position.history or None, None),
            read_play=position.read_play,
        )

    @property
    def start(self) -> "Deal":
        """The deal before the first move of its `history`."""
        return self._start or self

    def states(self) -> tuple["Deal", ...]:
        """The deal before each move of its `history`, and after the last."""
        return tuple(accumulate((move for _, move in self.history), Deal.play, initial=self.start))

    @property
    def mover(self) -> int | None:
        """The seat to move; None once the deal is over."""
        return None if self.outcome else self.turn

    def payoff(self, seat: int) -> int:
        """A seat's game points in a finished deal, negative if lost."""
        if self.outcome is None:
            raise ImpossiblePosition(tr("the deal has no result yet"))
        return self.outcome.for_seat(seat)

    def with_hints(self, hints: Hints, seat: int = 0) -> "Deal":
        """The deal in which a seat has these further hints about the other's hand. They fade with each draw."""
        other, renewed = self.seats[1 - seat], {hint.cards for hint in hints}
        kept = tuple(hint for hint in other.read if hint.cards not in renewed)
        return self._with_seat(1 - seat, replace(other, read=kept + hints))

    def view(self, seat: int | None = None, *, hints: bool = True) -> Position:
        """What a seat knows (by default the one to move), with all that the play has shown it.

        `hints` adds the soft evidence of exchanges and marriages that the opponent did not make.
        """
        with blaming("seat"):
            seat = self.turn if seat is None else parse_int(seat, 0, 1)
        me, other = self.seats[seat], self.seats[1 - seat]
        unseen = frozenset(other.hand + self.stock)
        who = {seat: "me", 1 - seat: "opp", None: None}
        return Position(
            hand=me.hand,
            trump=self.trump,
            face_up=self.face_up,
            unseen=in_order(unseen),
            points=me.points,
            opp_points=other.points,
            pending=me.pending,
            opp_pending=other.pending,
            led=self.led,
            closed_by=who[self.closer],
            dealer=who[self.dealer] if me.game_points else None,
            points_at_close=me.points_at_close,
            opp_points_at_close=other.points_at_close,
            known=in_order(unseen & other.shown),
            not_held=in_order(unseen & other.ruled_out),
            shown=in_order(me.shown.intersection(me.hand)),
            hints=about(other.hints + other.read if hints else other.read, unseen),
            history=self.seen[seat] or (),
            read_play=None if seat else self.read_play,
            game_points=me.game_points,
            opp_game_points=other.game_points,
            rules=self.rules,
            waiting=seat != self.turn or self.outcome is not None,
        )

    def open_cards(self) -> Position:
        """The position of the seat to move, with all cards face up."""
        return replace(self.view(hints=False), opp_hand=self.seats[1 - self.turn].hand, stock=self.stock)

    def legal_moves(self) -> list[Move]:
        """The moves of the seat to move; none once the deal is over."""
        return self.view(hints=False).legal_moves()

    def play(self, move: Move | str) -> "Deal":
        """The deal after a move by the seat to move. Raises `IllegalMove` with the reason."""
        if self.outcome is not None:
            raise IllegalMove(tr("'{move}' cannot be played: the deal is over", move=move))
        view = self.view(hints=False)
        move = view.check_move(move)
        deal = self._lead(move, view) if self.led is None else self._follow(move.card, self.led)
        seen = self._seen_by(0, move, deal), self._seen_by(1, move, deal)
        return replace(deal, history=(*self.history, (self.turn, move)), seen=seen, _start=self.start)

    def apply(self, action: str) -> "Deal":
        """`play`, under the name that both games share."""
        return self.play(action)

    legal_actions = legal_moves

    def _seen_by(self, seat: int, move: Move, after: "Deal") -> History | None:
        """A seat's history, with the move that turns this deal into `after`."""
        events, drawn = self.seen[seat], None
        if events is None and not self.history:
            events = self.view(seat).events()
        if events is None:
            return None
        if len(after.stock) < len(self.stock):
            (drawn,) = set(after.seats[seat].hand).difference(self.seats[seat].hand)
        elif self._is_closing_lead() and not move.close:  # the position was given as closed already
            move = Move.of(move.card, close=True, marry=move.marry)
        return (*events, Event(seat ^ self.turn, move, drawn, self.face_up if move.exchange else None))

    def _is_closing_lead(self) -> bool:
        return self.closer is not None and self.led is None and len(self.seats[self.turn].hand) == HAND_SIZE

    def _with_seat(self, number: int, seat: Seat) -> "Deal":
        return replace(self, seats=(seat, self.seats[1]) if number == 0 else (self.seats[0], seat))

    def _lead(self, move: Move, view: Position) -> "Deal":
        deal, leader = self, self.seats[self.turn]
        hand = view.hand_after(move.exchange)
        hints, read = leader.hints, after_parting(leader.read, move.card)
        if view.stock_is_open:
            hints = after_lead(hints, move, self.trump, self.rules, leader.points > 0, len(self.stock))
        leader = replace(leader, hand=_without(hand, move.card), hints=hints, read=read)
        if move.exchange or move.marry:
            leader = replace(leader, shown=leader.shown | shown_by(move, self.face_up))
        if move.exchange:
            deal = replace(deal, face_up="J" + self.trump)
        if move.marry:
            worth = marriage_points(move.card[1], self.trump)
            if leader.points and not self.rules.marriage_waits:
                leader = replace(leader, points=leader.points + worth)
            else:
                leader = replace(leader, pending=leader.pending + worth)
        deal = replace(deal._with_seat(self.turn, leader), led=move.card)
        if move.close or self._is_closing_lead():
            first, second = (replace(seat, points_at_close=seat.points) for seat in deal.seats)
            deal = replace(deal, closer=self.turn, seats=(first, second))
        return deal._ended_by(self.turn) if leader.points >= GOAL else replace(deal, turn=1 - self.turn)

    def _follow(self, card: Card, led: Card) -> "Deal":
        seats, follower = list(self.seats), self.seats[self.turn]
        drawing = self.face_up is not None and self.closer is None
        seats[self.turn] = replace(
            follower,
            hand=_without(follower.hand, card),
            ruled_out=follower.ruled_out
            if drawing
            else follower.ruled_out | ruled_out_by(led, card, self.trump),
            read=after_parting(follower.read, card),
        )
        winner = self.turn if beats(card, led, self.trump) else 1 - self.turn
        taker = seats[winner]
        seats[winner] = replace(
            taker, points=taker.points + taker.pending + card_points((led, card)), pending=0
        )
        is_over = seats[winner].points >= GOAL or not taker.hand
        stock, face_up = self.stock, self.face_up
        if drawing and face_up and not is_over:
            for number, drawn in zip((winner, 1 - winner), (*stock, face_up), strict=False):
                seats[number] = _having_drawn(seats[number], drawn)
            stock, face_up = stock[2:], face_up if len(stock) > 1 else None
        deal = replace(self, seats=(seats[0], seats[1]), stock=stock, face_up=face_up, led=None, turn=winner)
        return deal._ended_by(winner) if is_over else deal

    def _ended_by(self, seat: int) -> "Deal":
        """The end of the deal, when `seat` has reached 66 or taken the last trick."""
        went_out = self.seats[seat].points >= GOAL
        if self.closer is not None:
            made, failed = self.view(self.closer, hints=False).close_stakes()
            if went_out and seat == self.closer:
                outcome = Outcome(seat, made, "close made")
            else:
                outcome = Outcome(1 - self.closer, failed, "close failed")
        elif went_out:
            outcome = Outcome(seat, game_points_against(self.seats[1 - seat].points), "66")
        else:
            outcome = Outcome(seat, 1, "last trick")
        return replace(self, outcome=outcome)


def _having_drawn(seat: Seat, card: Card) -> Seat:
    return replace(
        seat,
        hand=in_order((*seat.hand, card)),
        ruled_out=frozenset(),  # what was not held may just have been drawn
        hints=after_draw(seat.hints),
        read=after_draw(seat.read),
    )


def _without(hand: Cards, card: Card) -> Cards:
    return tuple(other for other in hand if other != card)
