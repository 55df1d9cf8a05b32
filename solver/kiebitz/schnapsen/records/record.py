"""Game records: the deals of a game as they were played, and their text. docs/records.md gives the format."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from kiebitz.errors import IllegalMove, InvalidText, blaming
from kiebitz.language import tr, trn
from kiebitz.reading.fields import is_blank, parse_int
from kiebitz.reading.files import read_text
from kiebitz.reading.lines import MAX_RECORD_BYTES
from kiebitz.records.record import GameRecord, checked_names
from kiebitz.schnapsen.game.deal import SEATS, Deal, Outcome, parse_seat
from kiebitz.schnapsen.game.hints import Hints, hints_text
from kiebitz.schnapsen.game.history import trick_texts
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.reading.fields import parse_hints
from kiebitz.schnapsen.reading.tricks import Trick
from kiebitz.schnapsen.records.revokes import Revoke
from kiebitz.schnapsen.rules import MATCH_LENGTH, Rules

_NEWER_SWITCHES = ("count_after_close", "close_needs_trick")


class Turn(NamedTuple):
    """One moment of a record: who was to move, what that player could see, and the move if one followed."""

    deal: int
    trick: int
    seat: str
    position: Position
    played: Move | None


@dataclass(frozen=True)
class Memory:
    """A deal that was written with gaps, played on past 66 or revoked: its lines, and the `ways` to fill gaps.

    Each way is like a deal's `states`. They are all that fit if `exhaustive`, and else a sample. The moves before
    `first_gap` were made knowing only what is written. `cut_short` says that the ways stop before the tricks do.
    """

    trump: str
    hand: str
    tricks: tuple[Trick, ...] = field(hash=False)
    ways: tuple[tuple[Deal, ...], ...] = field(repr=False)
    exhaustive: bool
    first_gap: int
    forgotten_moves: frozenset[int]
    late: bool
    cut_short: bool
    revoke: Revoke | None = None  # the ways stop with the lead before it


@dataclass(frozen=True)
class RecordedDeal:
    """`states` holds the deal before each move, and after the last; with a `memory`, in one of its ways.

    Without `all_cards`, the cards that seat 0 could not see are stand-ins, and only its views mean anything.
    Without `own_cards`, all are. `conceded` is a written result that the tricks do not give. `hints` has each
    such line, with the number of tricks before it. `opens_match` marks the first deal of each match but the first.
    """

    states: tuple[Deal, ...] = field(repr=False)
    all_cards: bool
    conceded: Outcome | None = None
    own_cards: bool = True
    hints: tuple[tuple[int, Hints], ...] = ()
    memory: Memory | None = None
    dealer_is_known: bool = True
    opens_match: bool = False

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        return self.states[-1].history

    @property
    def ways(self) -> tuple[tuple[Deal, ...], ...]:
        return self.memory.ways if self.memory else (self.states,)

    @property
    def outcome(self) -> Outcome | None:
        """The written result, or else the one that the tricks give however the gaps are filled."""
        endings = {way[-1].outcome and way[-1].outcome[:2] for way in self.ways}
        return self.conceded or (self.states[-1].outcome if len(endings) == 1 else None)

    def needs_after(self) -> tuple[int, int] | None:
        """In a match, the game points that each seat still needs, with this deal's result if it has one."""
        mine, theirs = (seat.game_points for seat in self.states[0].seats)
        if mine is None or theirs is None:
            return None
        result = self.outcome.for_seat(0) if self.outcome else 0
        return max(0, mine - max(result, 0)), max(0, theirs + min(result, 0))

    def is_certain(self, step: int) -> bool:
        """Whether the position before a move is the same however the gaps are filled."""
        if self.memory is None or step < self.memory.first_gap:
            return True
        return self.memory.exhaustive and len({way[step].view(hints=False) for way in self.ways}) == 1

    def is_forgotten(self, step: int) -> bool:
        """Whether the record leaves open which move was made."""
        if self.memory is None or step not in self.memory.forgotten_moves:
            return False
        return not self.memory.exhaustive or len({way[-1].history[step] for way in self.ways}) > 1

    @property
    def version(self) -> int:
        if self.opens_match or (self.memory and self.memory.revoke):
            return 3
        start = self.states[0]
        new_rules = any(getattr(start.rules, switch) for switch in _NEWER_SWITCHES)
        long_match = any((seat.game_points or 0) > MATCH_LENGTH for seat in start.seats)
        return 2 if self.memory or self.hints or not self.own_cards or new_rules or long_match else 1

    def opening_lines(self) -> list[str]:
        start, memory = self.states[0], self.memory
        lines = [f"dealer: {SEATS[1 - start.turn]}"] if self.dealer_is_known else []
        if self.own_cards:
            lines.append(f"trump: {memory.trump if memory else start.face_up}")
            lines.append(f"hand: {memory.hand if memory else ' '.join(start.seats[0].hand)}")
        if self.all_cards:
            lines += [f"opp hand: {' '.join(start.seats[1].hand)}", f"stock: {' '.join(start.stock)}"]
        return lines + self._hint_lines(0)

    def trick_lines(self) -> list[str]:
        tricks = self.memory.tricks if self.memory else trick_texts(self.states[-1].view(0).history)
        return ["\n".join([f"{n}. {trick}", *self._hint_lines(n)]) for n, trick in enumerate(tricks, 1)]

    def _hint_lines(self, tricks: int) -> list[str]:
        return [f"hints: {hints_text(hints)}" for before, hints in self.hints if before == tricks]

    def closing_lines(self) -> list[str]:
        return [f"result: {SEATS[self.outcome.winner]} {self.outcome.game_points}"] if self.outcome else []

    def facts(self) -> set[str]:
        start = self.states[0]
        facts = {"opens a match" if self.opens_match else "begun", *self.closing_lines()}
        facts |= {line for line in self.opening_lines() if not line.startswith(("trump", "hand", "hints"))}
        facts |= {f"hints after trick {tricks}: {hints_text(hints)}" for tricks, hints in self.hints}
        if start.seats[0].game_points:
            facts.add(f"needs: {[seat.game_points for seat in start.seats]}")
        if self.own_cards:
            face_up, hand = self._dealt()
            facts |= {f"dealt: {card}" for card in hand if card != "?"}
            facts |= {f"trumps: {start.trump}"} if face_up != "?" else set()
            facts |= {f"face up: {face_up}"} if "?" not in face_up else set()
        for number, trick in enumerate(self._known_tricks(), 1):
            facts |= {f"trick {number}: {fact}" for fact in trick.facts()}
        return facts

    def outline(self) -> list[str]:
        if not self.own_cards:
            return []
        face_up, hand = self._dealt()
        words = [SEATS[1 - self.states[0].turn], face_up, " ".join(hand)]
        for trick in self._known_tricks():
            words += [*(move for _, move in trick.plays), *filter(None, [trick.drawn])]
        return list(takewhile(lambda word: "?" not in word, words))

    def _dealt(self) -> tuple[str, list[str]]:
        """The face-up card and my hand, with a `?` for what is forgotten."""
        if self.memory:
            return self.memory.trump, self.memory.hand.split()
        return str(self.states[0].face_up), list(self.states[0].seats[0].hand)

    def _known_tricks(self) -> list[Trick]:
        """The tricks as written. Up to the first gap they are complete, with their seats and draws."""
        events = self.states[-1].view(0).history[: self.memory.first_gap if self.memory else None]
        played = [
            Trick(None, [(event.seat, event.move) for event in pair], pair[-1].drawn)
            for pair in (events[at : at + 2] for at in range(0, len(events), 2))
        ]
        if self.memory is None:
            return played
        written = self.memory.tricks
        return [*map(Trick.completed, written, played), *written[len(played) :]]

    def continues(self, earlier: "RecordedDeal") -> bool:
        """Whether this says all that `earlier` does."""
        return earlier.facts() <= self.facts()


@dataclass(frozen=True, kw_only=True)
class Record(GameRecord[RecordedDeal]):
    """A deal or matches between `me` and `opp`, checked against the rules. `str(record)` is its text."""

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

    @classmethod
    def from_deal(cls, deal: Deal, seat: int = 0, *, all_cards: bool = True, **names: str | None) -> "Record":
        """The record of a deal from its first move, as far as it has been played. `seat` becomes `me`.

        Without `all_cards` it holds only what that seat saw. `names` are `name` and `opp_name`.
        """
        return cls.from_deals([deal], seat, all_cards=all_cards, **names)

    @classmethod
    def from_deals(
        cls, deals: Iterable[Deal], seat: int = 0, *, all_cards: bool = True, **names: str | None
    ) -> "Record":
        """`from_deal` for a match, in which the deal alternates and each result counts."""
        with blaming("seat"):
            seat = parse_int(seat, 0, 1)
        recorded = tuple(RecordedDeal(_states_from(deal, seat), all_cards) for deal in deals)
        if len({deal.states[0].rules for deal in recorded}) != 1:
            raise InvalidText(tr("a record needs at least one deal, and the same rules in all"), "deals")
        record = cls(deals=recorded, **checked_names(**names))
        return cls.parse(str(record))  # by way of its text, which leaves hidden cards behind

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
        """Of several matches: who won more, once the last is decided."""
        ends = [needs for deal in self.deals if (needs := deal.needs_after()) and 0 in needs]
        mine, theirs = (sum(needs[seat] == 0 for needs in ends) for seat in (0, 1))
        is_decided = 0 in (self.deals[-1].needs_after() or ())
        return SEATS[theirs > mine] if is_decided and mine != theirs else None

    def _lines_above(self, deal: int) -> list[str]:
        if not self.deals[deal - 1].opens_match:
            return []
        return [f"match {1 + sum(earlier.opens_match for earlier in self.deals[:deal])}"]

    def _settings(self) -> Mapping[str, Any]:
        me, opponent = self.deals[0].states[0].seats
        return self.rules.to_dict() | {"game_points": me.game_points, "opp_game_points": opponent.game_points}

    def _read_like(self, text: str) -> "Record":
        return Record.parse(text, rules=self.rules)

    def turns(self, *, soft_hints: bool = False) -> list[Turn]:
        """Every move made by a player whose cards the record holds, in order, unless a gap hides its position."""
        return [
            self._turn(number, index, soft_hints)
            for number, deal in enumerate(self.deals, 1)
            for index, (seat, _) in enumerate(deal.history)
            if (seat == 0 or deal.all_cards) and deal.is_certain(index)
        ]

    def turn(
        self,
        *,
        deal: int | None = None,
        trick: int | None = None,
        seat: str | None = None,
        open_cards: bool = False,
        soft_hints: bool = False,
        hints: str | None = None,
    ) -> Turn:
        """The turn of `seat` (by default `me`) in a trick, or else the turn with which the deal stops.

        `deal` is by default the last. The position holds all that the play has shown to that player, and with
        `open_cards` the hidden cards too. `soft_hints` adds the `hints` of `Deal.view`, and `hints`
        that player's own, as if they were a line of the record there.
        """
        number = self.deal_numbers(deal)[-1]
        recorded = self.deals[number - 1]
        if not recorded.own_cards:
            raise InvalidText(
                tr("deal {deal} of the record holds only its result", deal=number), "record", code="no_cards"
            )
        with blaming("seat"):
            wanted = None if is_blank(seat) else parse_seat(seat)
        with blaming("trick"):
            index = _last_turn(recorded) if trick is None else _turn_in(recorded, trick, wanted or 0)
        state = recorded.states[index]
        if state.turn != wanted and (wanted is not None or (state.turn and not recorded.all_cards)):
            if state.turn:
                fault = tr("the record stops with the opponent to move; add that move, or choose a trick")
            else:
                fault = tr("the record stops with you to move; add that move, or choose a trick")
            raise IllegalMove(fault, "trick")
        if not recorded.all_cards and (state.turn or (open_cards and state.stock)):
            raise InvalidText(
                tr("deal {deal} of the record does not hold the opponent's cards", deal=number), "record"
            )
        if not recorded.is_certain(index):
            fault = tr(
                "the position at trick {trick} depends on a forgotten card; a review can judge it",
                trick=index // 2 + 1,
            )
            raise InvalidText(fault, "record", code="forgotten_card")
        if not is_blank(hints):
            with blaming("hints"):
                state = state.with_hints(parse_hints(hints, trump=state.trump), state.turn)
        position = state.open_cards() if open_cards else state.view(hints=soft_hints)
        return self._turn(number, index, soft_hints)._replace(position=position)

    def position(
        self, *, deal: int | None = None, trick: int | None = None, seat: str | None = None
    ) -> Position:
        """The position of `turn`, ready for `analyze` and `should_close`."""
        return self.turn(deal=deal, trick=trick, seat=seat).position

    def _turn(self, number: int, index: int, soft_hints: bool) -> Turn:
        deal = self.deals[number - 1]
        state = deal.states[index]
        played = (
            deal.history[index][1] if index < len(deal.history) and not deal.is_forgotten(index) else None
        )
        return Turn(number, index // 2 + 1, SEATS[state.turn], state.view(hints=soft_hints), played)


def _states_from(deal: Deal, seat: int) -> tuple[Deal, ...]:
    """The deal's states, dealt and played again so that `seat` is seat 0."""
    start = deal.start
    if start.face_up is None or len(start.stock) < 9 or start.led or start.closer is not None:
        raise InvalidText(tr("a record needs a deal that was played from its first move"), "deal")
    mine, theirs = start.seats[seat], start.seats[1 - seat]
    needs = (mine.game_points, theirs.game_points) if mine.game_points and theirs.game_points else None
    cards = [*mine.hand, *theirs.hand, *start.stock, start.face_up]
    states = [Deal.from_cards(cards, start.rules, leader=start.turn ^ seat, game_points=needs)]
    for _, move in deal.history:
        states.append(states[-1].play(move))
    return tuple(states)


def _last_turn(deal: RecordedDeal) -> int:
    if deal.memory and deal.memory.cut_short:
        raise InvalidText(
            tr("too many cards are forgotten to tell where the deal stands"), code="forgotten_card"
        )
    if deal.states[-1].outcome is None:
        return len(deal.history)
    parts = [
        trn(
            "the deal is over, so choose one of its {n} trick",
            "the deal is over, so choose one of its {n} tricks",
            _tricks_of(deal),
        )
    ]
    for index, (seat, move) in enumerate(deal.history):
        trick = index // 2 + 1
        if move.close:
            parts.append(
                tr("the opponent closed at trick {trick}", trick=trick)
                if seat
                else tr("you closed at trick {trick}", trick=trick)
            )
    raise IllegalMove("; ".join(parts))


def _turn_in(deal: RecordedDeal, trick: object, seat: int) -> int:
    number = parse_int(trick, 1, 10)
    for index, state in list(enumerate(deal.states))[2 * number - 2 : 2 * number]:
        if state.turn == seat and state.outcome is None:
            return index
    if seat:
        raise IllegalMove(
            trn(
                "the opponent had no turn in trick {trick}; the deal has {n} trick",
                "the opponent had no turn in trick {trick}; the deal has {n} tricks",
                _tricks_of(deal),
                trick=number,
            )
        )
    raise IllegalMove(
        trn(
            "you had no turn in trick {trick}; the deal has {n} trick",
            "you had no turn in trick {trick}; the deal has {n} tricks",
            _tricks_of(deal),
            trick=number,
        )
    )


def _tricks_of(deal: RecordedDeal) -> int:
    return (len(deal.history) + 1) // 2
