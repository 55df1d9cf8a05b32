"""Game records: the deals of a game as they were played, and their text. docs/records.md gives the format."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kiebitz.errors import IllegalMove, InvalidText, blaming
from kiebitz.reading.fields import is_blank, parse_int
from kiebitz.reading.files import read_text
from kiebitz.reading.lines import MAX_RECORD_BYTES
from kiebitz.records.record import GameRecord
from kiebitz.results import counted
from kiebitz.schnapsen.game.deal import SEATS, Deal, Outcome, parse_seat
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import Rules

_SIDES = ("you", "the opponent")


class Turn(NamedTuple):
    """One moment of a record: who was to move, what that player could see, and the move if one followed."""

    deal: int
    trick: int
    seat: str
    position: Position
    played: Move | None


@dataclass(frozen=True)
class RecordedDeal:
    """`states` holds the deal before each move, and after the last.

    Without `all_cards`, the cards that seat 0 could not see are stand-ins, and only its views mean anything.
    `conceded` is the result of a deal that was not recorded to its end.
    """

    states: tuple[Deal, ...] = field(repr=False)
    all_cards: bool
    conceded: Outcome | None = None

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        return self.states[-1].history

    @property
    def outcome(self) -> Outcome | None:
        return self.states[-1].outcome or self.conceded

    def needs_after(self) -> tuple[int, int] | None:
        """In a match, the game points that each seat still needs, with this deal's result if it has one."""
        mine, theirs = (seat.game_points for seat in self.states[0].seats)
        if mine is None or theirs is None:
            return None
        result = self.outcome.for_seat(0) if self.outcome else 0
        return max(0, mine - max(result, 0)), max(0, theirs + min(result, 0))

    def trick_lines(self) -> list[str]:
        lines = []
        for first in range(0, len(self.history), 2):
            words = [f"{SEATS[seat]} {move}" for seat, move in self.history[first : first + 2]]
            if len(words) == 2:
                before, after = (state.seats[0].hand for state in self.states[first + 1 : first + 3])
                words += [f"draw {card}" for card in after if card not in before]
            lines.append(f"{first // 2 + 1}. {', '.join(words)}")
        return lines

    def opening_lines(self) -> list[str]:
        start = self.states[0]
        lines = [f"dealer: {SEATS[1 - start.turn]}", f"trump: {start.face_up}"]
        lines.append(f"hand: {' '.join(start.seats[0].hand)}")
        if self.all_cards:
            lines += [f"opp hand: {' '.join(start.seats[1].hand)}", f"stock: {' '.join(start.stock)}"]
        return lines

    def closing_lines(self) -> list[str]:
        return [f"result: {SEATS[self.outcome.winner]} {self.outcome.game_points}"] if self.outcome else []

    @property
    def version(self) -> int:
        return 1

    def continues(self, earlier: "RecordedDeal") -> bool:
        """Whether this says all that `earlier` does."""
        views = [[state.view(0) for state in deal.states[: len(earlier.states)]] for deal in (self, earlier)]
        return (
            views[0] == views[1]
            and set(earlier.opening_lines()) <= set(self.opening_lines())
            and earlier.outcome in (None, self.outcome)
        )


@dataclass(frozen=True, kw_only=True)
class Record(GameRecord[RecordedDeal]):
    """One deal or a match between `me` and `opp`, checked against the rules. `str(record)` is its text."""

    game = "schnapsen"

    opp_name: str | None = None

    @classmethod
    def parse(cls, text: str, *, notation: str | None = None, rules: Rules | str | None = None) -> "Record":
        """Read a record. `notation` and `rules` apply if it names none. An error names the line at fault."""
        from kiebitz.schnapsen.records.parsing import parse_record

        return parse_record(text, notation, rules)

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], *, notation: str | None = None, rules: Rules | str | None = None
    ) -> "Record":
        """`parse` for a file in any usual encoding; "-" is standard input."""
        return cls.parse(read_text(path, MAX_RECORD_BYTES), notation=notation, rules=rules)

    @property
    def rules(self) -> Rules:
        return self.deals[0].states[0].rules

    @property
    def names(self) -> Mapping[str, str | None]:
        return {"me": self.name, "opp": self.opp_name}

    @property
    def totals(self) -> tuple[int, ...]:
        outcomes = [deal.outcome for deal in self.deals if deal.outcome]
        return tuple(sum(won.game_points for won in outcomes if won.winner == seat) for seat in (0, 1))

    @property
    def winner(self) -> str | None:
        needs = self.deals[-1].needs_after()
        return SEATS[needs.index(0)] if needs and 0 in needs else None

    def _settings(self) -> Mapping[str, Any]:
        me, opponent = self.deals[0].states[0].seats
        return self.rules.to_dict() | {"game_points": me.game_points, "opp_game_points": opponent.game_points}

    def _read_like(self, text: str) -> "Record":
        return Record.parse(text, rules=self.rules)

    def turns(self, *, soft_hints: bool = False) -> list[Turn]:
        """Every move made by a player whose cards the record holds, in order."""
        return [
            self._turn(number, index, soft_hints)
            for number, deal in enumerate(self.deals, 1)
            for index, (seat, _) in enumerate(deal.history)
            if seat == 0 or deal.all_cards
        ]

    def turn(
        self,
        *,
        deal: int | None = None,
        trick: int | None = None,
        seat: str | None = None,
        open_cards: bool = False,
        soft_hints: bool = False,
    ) -> Turn:
        """The turn of `seat` (by default `me`) in a trick, or else the turn with which the deal stops.

        `deal` is by default the last. The position holds all that the play has shown to that player, and with
        `open_cards` the hidden cards too. `soft_hints` adds the `hints` of `Deal.view`.
        """
        number = self.deal_numbers(deal)[-1]
        recorded = self.deals[number - 1]
        with blaming("seat"):
            wanted = None if is_blank(seat) else parse_seat(seat)
        with blaming("trick"):
            index = _last_turn(recorded) if trick is None else _turn_in(recorded, trick, wanted or 0)
        state = recorded.states[index]
        if state.turn != wanted and (wanted is not None or (state.turn and not recorded.all_cards)):
            fault = f"the record stops with {_SIDES[state.turn]} to move; add that move, or choose a trick"
            raise IllegalMove(fault, "trick")
        if not recorded.all_cards and (state.turn or (open_cards and state.stock)):
            raise InvalidText(f"deal {number} of the record does not hold the opponent's cards", "record")
        turn = self._turn(number, index, soft_hints)
        return turn._replace(position=state.open_cards()) if open_cards else turn

    def position(
        self, *, deal: int | None = None, trick: int | None = None, seat: str | None = None
    ) -> Position:
        """The position of `turn`, ready for `analyze` and `should_close`."""
        return self.turn(deal=deal, trick=trick, seat=seat).position

    def _turn(self, number: int, index: int, soft_hints: bool) -> Turn:
        deal = self.deals[number - 1]
        state = deal.states[index]
        played = deal.history[index][1] if index < len(deal.history) else None
        return Turn(number, index // 2 + 1, SEATS[state.turn], state.view(hints=soft_hints), played)


def _last_turn(deal: RecordedDeal) -> int:
    if deal.states[-1].outcome is None:
        return len(deal.history)
    closes = [
        f"; {_SIDES[seat]} closed at trick {index // 2 + 1}"
        for index, (seat, move) in enumerate(deal.history)
        if move.close
    ]
    raise IllegalMove(f"the deal is over, so choose one of its {_tricks_of(deal)}{''.join(closes)}")


def _turn_in(deal: RecordedDeal, trick: object, seat: int) -> int:
    number = parse_int(trick, 1, 10)
    for index, state in list(enumerate(deal.states))[2 * number - 2 : 2 * number]:
        if state.turn == seat and state.outcome is None:
            return index
    raise IllegalMove(f"{_SIDES[seat]} had no turn in trick {number}; the deal has {_tricks_of(deal)}")


def _tricks_of(deal: RecordedDeal) -> str:
    return counted((len(deal.history) + 1) // 2, "trick")
