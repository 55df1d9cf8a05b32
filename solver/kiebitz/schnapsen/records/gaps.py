"""Playing a deal's tricks through in every way that fits, where the record has `?` for forgotten cards.

A *way* is the deal's states under one filling of the gaps, and all ways count alike. A record without gaps has
one. Each move replaces the ways by those of their continuations that are legal: all of them while they are few,
else a seeded sample. Cards that the later lines rule out are not tried, so that the sample does not die out.
"""

import random
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from kiebitz.cards import Card
from kiebitz.compute.stopping import checkpoint
from kiebitz.errors import IllegalMove, ImpossiblePosition, KiebitzError
from kiebitz.language import tr
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.hints import Hints
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK, beats, couple
from kiebitz.schnapsen.reading.tricks import FORGOTTEN, Trick, check_draw, check_place, play_move
from kiebitz.schnapsen.rules import GOAL

Way = tuple[Deal, ...]
Choice = TypeVar("Choice")

MOST_WAYS = 120
_MOST_TRIES = 8 * MOST_WAYS


class TooManyGaps(Exception):
    """No way of a sample could go on, though one that was not drawn might."""


class Ways:
    """`exhaustive` while no way that fits has been left out; `late` once play has gone on past 66."""

    def __init__(self, tricks: Sequence[Trick], all_cards: bool) -> None:
        self._tricks, self._all_cards = tricks, all_cards
        self._rng = random.Random(0)  # of its methods, only random() is the same in every Python version
        self.ways: list[Way] = []
        self.exhaustive, self.late = True, False

    def start(
        self, hand: Sequence[Card], face_ups: Sequence[Card], deal: Callable[[Sequence[Card], Card], Deal]
    ) -> None:
        """`hand` holds the remembered cards, and `face_ups` those that may have lain face up."""
        choices = [
            ((*hand, *rest), face_up)
            for face_up in face_ups
            for rest in combinations([c for c in PACK if c not in (*hand, face_up)], HAND_SIZE - len(hand))
        ]
        self._advance(choices, lambda c: _suits(*c, self._tricks), lambda c: (deal(*c),))

    def hint(self, hints: Hints) -> None:
        self.ways = [(*way[:-1], way[-1].with_hints(hints)) for way in self.ways]

    def play(self, number: int) -> None:
        """Go on with the trick of this number."""
        trick = self._tricks[number - 1]
        for place, (seat, move) in enumerate(trick.plays):
            going = [way for way in self.ways if way[-1].outcome is None]
            if not going and any(seat.points >= GOAL for seat in self.ways[0][-1].seats):
                self.late = True
                return
            if place == 0:
                check_place((going or self.ways)[0][-1], trick, number)
            self._move(going, seat, move, trick.drawn if place else None, number, reply=place == 1)

    def _move(
        self, going: list[Way], seat: int | None, move: Move, drawn: Card | None, number: int, reply: bool
    ) -> None:
        later = self._tricks[number:]
        named = {m.card for trick in self._tricks for _, m in trick.plays} if move.card == FORGOTTEN else ()

        def promising(choice: tuple[Way, Card, Card | None]) -> bool:
            (*_, deal), card, draw = choice
            if card in named:
                return False
            if not (reply and later and deal.led):
                return True
            winner = deal.turn if beats(card, deal.led, deal.trump) else 1 - deal.turn
            hand = {*deal.seats[0].hand, draw} - {card, None}
            return later[0].plays[0][0] in (None, winner) and _suits(hand, deal.face_up, later)

        def after(choice: tuple[Way, Card, Card | None]) -> Way:
            way, card, draw = choice
            played = Move.of(card, exchange=move.exchange, close=move.close, marry=move.marry)
            deal = play_move(way[-1], seat, played, draw, self._all_cards)
            if reply:
                check_draw(way[-1], deal, draw, self._all_cards)
            return (*way, deal)

        def ended(choice: tuple[Way, Card]) -> Way:
            way = after((*choice, None))
            if way[-1].outcome is None or not way[-2].view().stock_is_open:
                raise IllegalMove("")  # never shown: the fault of the draw is raised instead
            return way

        plays = [(way, card) for way in going for card in self._cards(way[-1], move)]
        choices = [(way, card, draw) for way, card in plays for draw in self._draws(way[-1], drawn)]
        try:
            self._advance(choices, promising, after)
        except KiebitzError as fault:
            if drawn is None:
                raise
            try:  # a draw after the trick that made 66 shows that nobody claimed
                self._advance(plays, lambda _: True, ended)
            except KiebitzError:
                raise fault from None
            self.late = True

    def _cards(self, deal: Deal, move: Move) -> Sequence[Card]:
        if move.card != FORGOTTEN:
            return (move.card,)
        held = deal.seats[deal.turn].hand
        unseen = deal.stock if deal.turn and not self._all_cards else ()
        return sorted({*held, *unseen, *([deal.face_up] if move.exchange and deal.face_up else [])})

    def _draws(self, deal: Deal, drawn: Card | None) -> Sequence[Card | None]:
        """None stands for a draw that is certain."""
        if drawn != FORGOTTEN:
            return (drawn,)
        if self._all_cards or deal.closer is not None or deal.face_up is None:
            return (None,)
        return [*sorted(deal.seats[1].hand + deal.stock), *[None] * (len(deal.stock) == 1)]

    def _advance(
        self, choices: list[Choice], promising: Callable[[Choice], bool], after: Callable[[Choice], Way]
    ) -> None:
        """Keep the ways that the choices lead to. If none is promising, the fault lies further on, and shows there."""
        if len(choices) > 1:
            choices = sorted(choices, key=lambda _: self._rng.random())
        faults: list[KiebitzError] = []
        for hopeful in (True, False) if len(choices) > 1 else (None,):
            found: list[Way] = []
            complete = True
            for tries, choice in enumerate(c for c in choices if hopeful is None or promising(c) == hopeful):
                if len(found) == MOST_WAYS or tries == _MOST_TRIES:
                    complete = False
                    break
                checkpoint()
                try:
                    found.append(after(choice))
                except KiebitzError as fault:
                    faults.append(fault)
            self.exhaustive &= complete
            if found:
                self.ways = found
                return
        if not self.exhaustive:
            raise TooManyGaps
        if len({str(fault) for fault in faults}) == 1:
            raise faults[0]
        if faults:
            message = tr(
                "whichever cards the ? stand for, this cannot be; with one choice, {reason}",
                reason=faults[0].reason,
            )
        else:
            message = tr("whichever cards the ? stand for, this cannot be")
        raise ImpossiblePosition(message, code="nothing_fits")


def _suits(hand: Collection[Card | None], face_up: Card | None, later: Iterable[Trick]) -> bool:
    """Whether my hand can lead to the later tricks, as far as they name their players."""
    movable = {face_up, face_up and "J" + face_up[1], FORGOTTEN}
    supply, unnamed = set(hand), 0
    for trick in later:
        for seat, move in trick.plays:
            cards = (
                set(couple(move.card[1]) if move.marry and move.card != FORGOTTEN else [move.card]) - movable
            )
            if seat == 1 and cards & supply:
                return False
            if seat == 0:
                unnamed -= len(cards - supply)
                supply |= cards
        if unnamed < 0 or (trick.drawn in supply and trick.drawn not in movable):
            return False
        unnamed += trick.drawn == FORGOTTEN
        supply |= {trick.drawn} - {None}
    return True
