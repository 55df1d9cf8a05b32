"""Game records: the deals of an evening as they were played, and their text. docs/records.md gives the format."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, NotRequired, TypedDict

from kiebitz.errors import IllegalMove, InvalidText, blaming
from kiebitz.fipsen.game.deal import Deal, View
from kiebitz.fipsen.game.opponents import BIDDERS, HONEST, Opponents
from kiebitz.fipsen.game.pack import SEATS, Cards, parse_seat
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, parse_int, tidy
from kiebitz.reading.files import read_text
from kiebitz.reading.lines import MAX_RECORD_BYTES
from kiebitz.reading.vocabulary import PLAYER_WORDS, fold, meanings
from kiebitz.records.record import GameRecord, checked_names
from kiebitz.results import Json

PLAYERS = ("me", "left", "across", "right")  # clockwise; they keep their chairs while the seats go round


def next_seat(seat: int) -> int:
    """A player's seat in the next deal. Forehand is the next to deal."""
    return SEATS[seat - 2]


def seat_of(who: object, my_seat: int) -> int:
    """The seat that a number or a player's word stands for."""
    word = meanings(PLAYER_WORDS).get(fold(tidy(who)), tidy(who).lower())
    return SEATS[(my_seat - 1 + PLAYERS.index(word)) % 4] if word in PLAYERS else parse_seat(who)


class Outcome(NamedTuple):
    """Which seat scored what. Nobody does when all have passed."""

    seat: int | None
    score: int

    @classmethod
    def of(cls, deal: Deal) -> "Outcome | None":
        if deal.turn:
            return None
        return cls(deal.fips or deal.auction.declarer, sum(deal.scores))

    def __str__(self) -> str:
        return f"seat {self.seat} {self.score:+}" if self.seat else "passed"


class Turn(NamedTuple):
    """One moment of a record: who was to act, what that player could see, and the action if one followed."""

    deal: int
    step: int
    player: str
    position: View
    played: str | None


@dataclass(frozen=True)
class RecordedDeal:
    """`states` holds the deal before each action, and after the last. `seat` is that of `me`.

    Without `all_cards`, the cards that `seat` could not see are stand-ins, and without `own_cards` all are.
    `stated` is the result of a deal that was not recorded to its end. `surplus` holds the tricks that were played
    after the contract was decided, or from the one on in which a seat has `revoked`.
    """

    states: tuple[Deal, ...] = field(repr=False)
    seat: int
    all_cards: bool
    own_cards: bool = True
    stated: Outcome | None = None
    surplus: tuple[Cards, ...] = ()
    revoked: int | None = None

    @property
    def version(self) -> int:
        return 2 if self.revoked else 1

    @property
    def history(self) -> tuple[tuple[int, str], ...]:
        return self.states[-1].history

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.of(self.states[-1]) or self.stated

    def player_at(self, seat: int) -> str:
        return PLAYERS[(seat - self.seat) % 4]

    def shows(self, seat: int) -> bool:
        """Whether the record holds a seat's cards."""
        return self.all_cards or (self.own_cards and seat == self.seat)

    def opening_lines(self) -> list[str]:
        start, last = self.states[0], self.states[-1]
        lines: dict[str, object] = {"seat": self.seat}
        if self.all_cards:
            lines |= {"hands": " / ".join(map(" ".join, start.hands)), "skat": " ".join(start.skat)}
        elif self.own_cards:
            lines["hand"] = " ".join(start.hands[self.seat - 1])
        lines["auction"] = str(last.auction)
        named = next((state for state in self.states if state.play), None)
        if named is None and last.took_skat is not None:
            lines["took skat"] = "yes" if last.took_skat else "no"
        if last.auction.declarer and self.shows(last.auction.declarer):
            lines.setdefault("skat", " ".join(last.drawn))
            lines["discard"] = " ".join(last.discards)
        if named and named.play:
            lines |= {"contract": named.contract, "trump": named.play.trump}
        return [f"{key}: {value}" for key, value in lines.items() if value]

    def trick_lines(self) -> list[str]:
        tricks: list[list[str]] = []
        durch = {}
        for state, (seat, action) in zip(self.states, self.history, strict=False):
            if state.phase == "durch":
                durch[len(tricks)] = f"\ndurch: {'yes' if action == 'durch' else 'no'}"
            elif state.play:
                tricks += [] if state.play.trick else [[]]
                tricks[-1].append(f"{seat}:{action}")
        written = [*tricks, *self.surplus]
        return [f"{n}. {', '.join(trick)}{durch.get(n, '')}" for n, trick in enumerate(written, 1)]

    def closing_lines(self) -> list[str]:
        return [f"result: {self.outcome}"] if self.outcome else []

    def facts(self) -> set[str]:
        start, last = self.states[0], self.states[-1]
        facts = {f"seat: {self.seat}", *self.closing_lines()}
        facts |= {f"hand {seat}: {' '.join(start.hands[seat - 1])}" for seat in SEATS if self.shows(seat)}
        if self.all_cards:
            facts |= {f"skat: {card}" for card in start.skat}
        if last.auction.declarer and self.shows(last.auction.declarer):
            facts |= {f"drawn: {card}" for card in last.drawn} | {
                f"discard: {card}" for card in last.discards
            }
        return facts | {f"action {step}: {action}" for step, action in enumerate(self._seen_by_all())}

    def outline(self) -> list[str]:
        hand = " ".join(self.states[0].hands[self.seat - 1])
        return ["seat", str(self.seat), hand, *self._seen_by_all()] if self.own_cards else []

    def _seen_by_all(self) -> list[str]:
        steps = zip(self.states, self.history, strict=False)
        actions = ["discard" if state.phase == "discard" else str(action) for state, (_, action) in steps]
        return actions + [card for trick in self.surplus for card in trick]

    def continues(self, earlier: "RecordedDeal") -> bool:
        """Whether this says all that `earlier` does."""
        return earlier.facts() <= self.facts()


class SheetLine(TypedDict):
    """A deal on the score sheet. A match adds its `ending`, and a review each player's `losses`."""

    deal: int
    seat: int
    declarer: str | None
    contract: str | None
    trump: str | None
    tricks: int | None
    result: int | None
    scores: dict[str, int] | None
    totals: dict[str, int]
    ending: NotRequired[str]
    losses: NotRequired[dict[str, float | None]]


@dataclass(frozen=True, kw_only=True)
class Record(GameRecord[RecordedDeal]):
    """One deal or an evening, checked against the rules. `str(record)` is its text."""

    game = "fipsen"

    left_name: str | None = None
    across_name: str | None = None
    right_name: str | None = None
    opponents: Opponents | None = None  # how the others bid, where the record says so

    @classmethod
    def parse(cls, text: str, *, notation: str | None = None, rules: Rules | None = None) -> "Record":
        """Read a record. `notation` and `rules` apply if it names none. An error names the line at fault."""
        from kiebitz.fipsen.records.parsing import parse_record

        return parse_record(text, notation, rules)

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], *, notation: str | None = None, rules: Rules | None = None
    ) -> "Record":
        """`parse` for a file in any usual encoding; "-" is standard input."""
        return cls.parse(read_text(path, MAX_RECORD_BYTES), notation=notation, rules=rules)

    @classmethod
    def from_deal(cls, deal: Deal, seat: int = 1, *, all_cards: bool = True, **names: str | None) -> "Record":
        """The record of a deal as far as it has been played, with `me` in `seat`.

        Without `all_cards` it holds only what that seat saw. `names` are `name`, `left_name` and so on.
        """
        return cls.from_deals([deal], seat, all_cards=all_cards, **names)

    @classmethod
    def from_deals(
        cls, deals: Iterable[Deal], seat: int = 1, *, all_cards: bool = True, **names: str | None
    ) -> "Record":
        """`from_deal` for an evening. `seat` is mine in the first deal, and then the deal passes to the left."""
        with blaming("seat"):
            seat = parse_seat(seat)
        recorded = []
        for deal in deals:
            recorded.append(RecordedDeal(deal.states(), seat, all_cards))
            seat = next_seat(seat)
        if len({deal.states[0].rules for deal in recorded}) != 1:
            raise InvalidText(tr("a record needs at least one deal, and the same rules in all"), "deals")
        record = cls(deals=tuple(recorded), **checked_names(**names))
        return cls.parse(str(record))  # by way of its text, which leaves hidden cards behind

    @property
    def rules(self) -> Rules:
        return self.deals[0].states[0].rules

    @property
    def names(self) -> Mapping[str, str | None]:
        return dict(zip(PLAYERS, (self.name, self.left_name, self.across_name, self.right_name), strict=True))

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(self.sheet()[-1]["totals"].values())

    @property
    def version(self) -> int:
        return 2 if self.opponents else super().version

    @property
    def real_opponents(self) -> Opponents:
        """Those that it names. Or else the computer players, known by the level or their names, and honest people."""
        if self.opponents:
            return self.opponents
        unnamed = self.level if self.level in BIDDERS else HONEST
        names = (self.left_name, self.across_name, self.right_name)
        return Opponents(tuple(name if name in BIDDERS else unnamed for name in names))

    def _settings(self) -> Mapping[str, Any]:
        return self.rules.to_dict() | ({"opponents": str(self.opponents)} if self.opponents else {})

    def assumptions(self) -> set[str]:
        return super().assumptions() | {f"against {self.real_opponents}"}

    def _read_like(self, text: str) -> "Record":
        return Record.parse(text, rules=self.rules)

    def sheet(self) -> list[Json]:
        """The score sheet: for each deal, who played what, and each player's score and total so far."""
        totals, rows = dict.fromkeys(PLAYERS, 0), []
        for number, deal in enumerate(self.deals, 1):
            last, outcome = deal.states[-1], deal.outcome
            declarer, scores = outcome.seat if outcome else last.auction.declarer, None
            if outcome:
                scores = {who: outcome.score * (seat_of(who, deal.seat) == outcome.seat) for who in PLAYERS}
                totals = {who: totals[who] + scores[who] for who in PLAYERS}
            rows.append(
                {
                    "deal": number,
                    "seat": deal.seat,
                    "declarer": declarer and deal.player_at(declarer),
                    "contract": last.contract and str(last.contract),
                    "trump": last.play and last.play.trump,
                    "tricks": last.play.taken if last.play and not last.turn else None,
                    "result": scores and scores["me"],
                    "scores": scores,
                    "totals": totals,
                }
            )
        return rows

    def turns(self, deal: int | None = None) -> list[Turn]:
        """Every action of a player whose cards the record holds, in order: those of all deals, or of one."""
        return [
            self._turn(number, step)
            for number in self.deal_numbers(deal)
            for step, (seat, _) in enumerate(self.deals[number - 1].history)
            if self.deals[number - 1].shows(seat)
        ]

    def turn(
        self, *, deal: int | None = None, trick: int | None = None, seat: int | str | None = None
    ) -> Turn:
        """The turn of `seat` (by default `me`) to play to a trick, or else the turn with which the deal stops.

        `deal` is by default the last. `seat` is a number or a player: `me`, `left`, `across` or `right`.
        """
        number = self.deal_numbers(deal)[-1]
        recorded = self.deals[number - 1]
        with blaming("seat"):
            wanted = None if is_blank(seat) else seat_of(seat, recorded.seat)
        with blaming("trick"):
            step = _last_step(recorded, wanted) if trick is None else _step_in(recorded, trick, wanted)
        if not recorded.shows(mover := recorded.states[step].turn or 0):
            raise InvalidText(
                tr(
                    "deal {deal} of the record does not hold the cards of seat {seat}",
                    deal=number,
                    seat=mover,
                ),
                "record",
            )
        return self._turn(number, step)

    def _turn(self, number: int, step: int) -> Turn:
        deal = self.deals[number - 1]
        state, played = deal.states[step], deal.history[step][1] if step < len(deal.history) else None
        assert state.turn is not None
        view = replace(state.view(state.turn), opponents=self.real_opponents.seen_from(state.turn, deal.seat))
        return Turn(number, step, deal.player_at(state.turn), view, played)


def _last_step(deal: RecordedDeal, seat: int | None) -> int:
    turn = deal.states[-1].turn
    if turn is None:
        raise IllegalMove(tr("the deal is over, so choose one of its tricks"))
    if turn != (seat or (turn if deal.all_cards else deal.seat)):
        raise IllegalMove(
            tr("the record stops with seat {seat} to act; add what it did, or choose a trick", seat=turn)
        )
    return len(deal.history)


def _step_in(deal: RecordedDeal, trick: object, seat: int | None) -> int:
    number, seat = parse_int(trick, 1, 5), seat or deal.seat
    for step, state in enumerate(deal.states):
        if (
            state.phase == "play"
            and state.turn == seat
            and state.play
            and len(state.play.winners) == number - 1
        ):
            return step
    raise IllegalMove(tr("seat {seat} had no card to play in trick {trick}", seat=seat, trick=number))
