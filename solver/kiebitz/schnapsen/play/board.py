"""Playing on from a position with hidden cards, as its player would see it happen.

A step is a move, by either player, or `draw CARD` for the card that I draw. As in a record of one seat's view,
the cards that I cannot see are stand-ins, and nothing that comes out depends on them.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, ClassVar, Literal, NamedTuple

from kiebitz.cards import Card, parse_card
from kiebitz.compute.work import DEFAULT_SEED
from kiebitz.errors import IllegalMove, KiebitzError, blaming, quoted
from kiebitz.language import say, sayn, tr, trc
from kiebitz.reading.fields import is_blank, tidy
from kiebitz.results import Json, Key, Keyed, Keys, spaced
from kiebitz.schnapsen.game.deal import SEATS, Deal
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.game.position import Cards, Position
from kiebitz.schnapsen.game.stand_ins import arranged_for
from kiebitz.schnapsen.rough.completing import find_positions
from kiebitz.schnapsen.rough.remembered import Remembered

_DRAW = "draw "
_ALL_MOVES = tuple(
    Move.of(card, exchange=exchange, close=close, marry=marry)
    for exchange, close, marry in product((False, True), repeat=3)
    for card in PACK
)


@dataclass(frozen=True)
class OnTheTable(Keyed):
    """What lies on the table, beyond the position's own fields."""

    position: Position

    KEYS: ClassVar[Keys] = (
        Key("played", str, lambda table: " ".join(table.position.played)),
        Key("opp_cards", int, lambda table: table.position.opp_hand_size),
        Key("face_down", int, lambda table: table.position.face_down),
    )


@dataclass(frozen=True)
class AfterSteps(OnTheTable):
    won: Cards
    lost: Cards
    reply: Move | None

    KEYS = (*OnTheTable.KEYS, spaced("won"), spaced("lost"), "reply")


class Step(NamedTuple):
    seat: str  # "me" or "opp"
    step: str


@dataclass(frozen=True)
class RoughBoard(Keyed):
    position: Remembered

    KEYS = (Key("rough", bool, lambda _: True), "position")


@dataclass(frozen=True)
class Line(Keyed):
    """The steps from a position, and the tricks `won` and `lost` in them.

    While my draw is still to be named, `reply` is the card that ends the trick, and `position` is from before it.
    """

    deal: Deal
    steps: tuple[Step, ...] = ()
    reply: Move | None = None
    won: Cards = ()
    lost: Cards = ()

    KEYS = (
        Key("rough", bool, lambda _: False),
        "position",
        Key("table", AfterSteps, lambda line: AfterSteps(line.position, line.won, line.lost, line.reply)),
        "steps",
        Key("turn", Literal["me", "opp", "draw"] | None),
        Key("options", list[str], lambda line: line.options()),
        "summary",
    )

    @classmethod
    def parse(cls, start: Position, steps: object = None) -> "Line":
        """Follow steps with commas between them: `QC, KC, draw JH`."""
        size = start.opp_hand_size
        line = cls(
            Deal.from_position(replace(start, opp_hand=start.unseen[:size], stock=start.unseen[size:]))
        )
        for number, step in enumerate([] if is_blank(steps) else tidy(steps).split(","), 1):
            try:
                line = line.after(step)
            except KiebitzError as error:
                raise error.within(tr("step {number}", number=number), step=number) from None
        return line

    @property
    def position(self) -> Position:
        return self.deal.view(0)

    @property
    def turn(self) -> str | None:
        """What comes next: a move by `me` or `opp`, or my `draw`. None once the deal is over."""
        if self.deal.outcome:
            return None
        return "draw" if self.reply else SEATS[self.deal.turn]

    def options(self) -> list[str]:
        """Every step that can come next, as far as I can tell."""
        if self.reply:
            return [_DRAW + card for card in self._draws(self.reply)]
        if self.turn != "opp":
            return list(self.position.legal_moves())
        moves: list[str] = []
        for move in _ALL_MOVES:
            with suppress(IllegalMove):
                self._playing(move)
                moves.append(move)
        return moves

    def after(self, step: str) -> "Line":
        """The line after one more step. A draw that leaves no doubt needs no step of its own."""
        step = tidy(step)
        if self.deal.outcome:
            raise IllegalMove(tr("{step} comes too late: the deal is over", step=quoted(step)))
        if self.reply:
            card = parse_card(step[len(_DRAW) :], pack=PACK) if step.lower().startswith(_DRAW) else None
            if card not in self._draws(self.reply):
                raise IllegalMove(
                    tr(
                        "{step} is not one of: {options}",
                        step=quoted(step),
                        options=", ".join(self.options()),
                    )
                )
            return replace(self, steps=(*self.steps, Step("me", f"{_DRAW}{card}")))._playing(self.reply, card)
        move = Move.parse(step, None, self.deal.trump)
        line = replace(self, steps=(*self.steps, Step(SEATS[self.deal.turn], move)))
        return replace(line, reply=move) if len(self._draws(move)) > 1 else line._playing(move)

    def _draws(self, move: Move) -> Cards:
        """The face-down cards that I may draw after this move."""
        position, deal = self.position, arranged_for(self.deal, move, None)
        if not set(deal.play(move).seats[0].hand) & set(deal.stock):
            return ()
        if len(position.not_held) == position.face_down:
            return position.not_held
        return tuple(card for card in position.unseen if card not in (*position.known, move.card))

    def _playing(self, move: Move, drawn: Card | None = None) -> "Line":
        deal = arranged_for(self.deal, move, drawn).play(move)
        line, trick = (
            replace(self, deal=deal, reply=None),
            (self.deal.led, move.card) if self.deal.led else (),
        )
        return replace(line, lost=self.lost + trick) if deal.turn else replace(line, won=self.won + trick)

    @property
    def summary(self) -> str:
        if outcome := self.deal.outcome:
            reasons = {
                "last trick": trc("schnapsen", "last trick"),
                "close made": tr("close made"),
                "close failed": tr("close failed"),
            }
            reason = reasons.get(outcome.reason, outcome.reason)
            if outcome.winner:
                return sayn(
                    "board_deal_lost",
                    "The deal is over ({reason}): you lose {n} game point.",
                    "The deal is over ({reason}): you lose {n} game points.",
                    outcome.game_points,
                    reason=reason,
                )
            return sayn(
                "board_deal_won",
                "The deal is over ({reason}): you win {n} game point.",
                "The deal is over ({reason}): you win {n} game points.",
                outcome.game_points,
                reason=reason,
            )
        if self.turn == "opp":
            return (
                say("board_opp_answers", "What does the opponent answer?")
                if self.deal.led
                else say("board_opp_leads", "What does the opponent lead?")
            )
        return (
            say("board_your_draw", "Which card do you draw?")
            if self.reply
            else say("board_your_move", "It is your move.")
        )


def board(fields: Mapping[str, Any], steps: object = None) -> Json:
    """Where a position stands after some steps. A rough one can be looked at, but not played on from."""
    remembered = Remembered.parse(fields)
    found = find_positions(remembered, 2, DEFAULT_SEED, open_stock=True)
    with blaming("line"):
        if isinstance(found, Position):
            return Line.parse(found, steps).to_dict()
        if not is_blank(steps):
            raise IllegalMove(tr("moves can be played only from a complete position"))
    return RoughBoard(remembered).to_dict()
