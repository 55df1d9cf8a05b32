"""A whole deal with all its cards: the readable rules of play. The kernels are tested against it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kiebitz.cards import Card, CardList, Suit, parse_cards
from kiebitz.errors import IllegalMove, ImpossiblePosition, blaming
from kiebitz.reading.fields import parse_choice, parse_int
from kiebitz.schnapsen.game.hints import Hints, about, after_draw, after_lead
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import (
    HAND_SIZE,
    PACK,
    beats,
    card_points,
    in_order,
    marriage_points,
)
from kiebitz.schnapsen.game.position import Cards, Position
from kiebitz.schnapsen.game.revealing import ruled_out_by, shown_by
from kiebitz.schnapsen.rules import GOAL, LONGEST_MATCH, Rules, game_points_against

SEATS = ("me", "opp")
_SEAT_OF = {"me": 0, "opp": 1, None: None}


def parse_seat(value: object) -> int:
    """0 for `me`, and 1 for `opp` or `opponent`."""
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
            raise ImpossiblePosition(f"a deal needs all 20 cards, not {len(pack)}")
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
            raise ImpossiblePosition("this needs all cards face up: give opp_hand and stock", "opp_hand")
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
            position.hints,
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
        )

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
            hints=about(other.hints, unseen) if hints else (),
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
            raise IllegalMove(f"'{move}' cannot be played: the deal is over")
        view = self.view(hints=False)
        move = view.check_move(move)
        deal = replace(self, history=(*self.history, (self.turn, move)))
        return deal._lead(move, view) if self.led is None else deal._follow(move.card, self.led)

    def _with_seat(self, number: int, seat: Seat) -> "Deal":
        return replace(self, seats=(seat, self.seats[1]) if number == 0 else (self.seats[0], seat))

    def _lead(self, move: Move, view: Position) -> "Deal":
        deal, leader = self, self.seats[self.turn]
        hand = view.hand_after(move.exchange)
        leader = replace(leader, hand=_without(hand, move.card), hints=_hints_after(leader.hints, move, view))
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
        if move.close or (self.closer is not None and len(hand) == HAND_SIZE):  # the closing lead
            first, second = (replace(seat, points_at_close=seat.points) for seat in deal.seats)
            deal = replace(deal, closer=self.turn, seats=(first, second))
        return deal._ended_by(self.turn) if leader.points >= GOAL else replace(deal, turn=1 - self.turn)

    def _follow(self, card: Card, led: Card) -> "Deal":
        follower = self.seats[self.turn]
        drawing = self.face_up is not None and self.closer is None
        follower = replace(follower, hand=_without(follower.hand, card))
        if not drawing:
            follower = replace(follower, ruled_out=follower.ruled_out | ruled_out_by(led, card, self.trump))
        winner = self.turn if beats(card, led, self.trump) else 1 - self.turn
        deal = replace(self._with_seat(self.turn, follower), led=None, turn=winner)
        taker = deal.seats[winner]
        taker = replace(taker, points=taker.points + taker.pending + card_points((led, card)), pending=0)
        deal = deal._with_seat(winner, taker)
        if taker.points >= GOAL or not taker.hand:
            return deal._ended_by(winner)
        return deal._draw(winner)._draw(1 - winner) if drawing else deal

    def _draw(self, number: int) -> "Deal":
        seat = self.seats[number]
        card = self.stock[0] if self.stock else self.face_up
        assert card is not None
        seat = replace(
            seat,
            hand=in_order((*seat.hand, card)),
            ruled_out=frozenset(),  # what was not held may just have been drawn
            hints=after_draw(seat.hints),
        )
        return replace(
            self._with_seat(number, seat), stock=self.stock[1:], face_up=self.face_up if self.stock else None
        )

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


def _without(hand: Cards, card: Card) -> Cards:
    return tuple(other for other in hand if other != card)


def _hints_after(hints: Hints, move: Move, view: Position) -> Hints:
    if not view.stock_is_open:
        return hints
    rules, has_trick = view.rules, view.points > 0
    return after_lead(
        hints,
        move,
        view.trump,
        could_exchange=(has_trick or not rules.exchange_needs_trick)
        and (rules.late_exchange or view.face_down > 1),
        could_marry=has_trick or not rules.marriage_needs_trick,
    )
