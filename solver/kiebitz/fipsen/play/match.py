"""A person against three computer players, deal after deal, with the deal passing to the left."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kiebitz.compute.work import Budget, subseed
from kiebitz.errors import IllegalMove, blaming
from kiebitz.fipsen.advice.hint import Hint, hint
from kiebitz.fipsen.game.deal import Deal, View
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.records.record import PLAYERS, Record, RecordedDeal, SheetLine
from kiebitz.fipsen.roster import make_player
from kiebitz.fipsen.rules import DEFAULT_RULES, Rules
from kiebitz.language import tr
from kiebitz.play import match
from kiebitz.protocols import Player
from kiebitz.reading.fields import parse_choice
from kiebitz.results import Json, Key, Part

LEVELS = ("timid", "honest", "bold", "table", "network")  # each is a player of the roster
DEFAULT_LEVEL = "network"


class Seated(NamedTuple):
    seat: int
    cards: int
    total: int


@dataclass(frozen=True, kw_only=True)
class Sitting(match.Sitting[Deal]):
    """The players are numbered clockwise from the person, who is 0."""

    KEYS = (
        Part(View, lambda sitting: sitting.view()),
        "level",
        Key("deal", int, lambda sitting: sitting.number),
        "players",
        Key("sheet", list[SheetLine], lambda sitting: sitting.sheet()),
        Key("result", SheetLine | None, lambda sitting: sitting.sheet()[-1] if sitting.deal.ending else None),
        Key("summary", str, lambda sitting: sitting.deal.summary),
    )

    @classmethod
    def start(cls, seed: int, rules: Rules = DEFAULT_RULES, level: str = DEFAULT_LEVEL) -> "Sitting":
        """The person begins as forehand."""
        with blaming("level"):
            level = parse_choice(level, LEVELS)
        seed = Budget(seed=seed).seed
        return cls(seed=seed, level=level, deals=(Deal.shuffled(subseed(seed, "deal", 1), rules),))

    @classmethod
    def from_settings(cls, settings: Json) -> "Sitting":
        rules = Rules.parse(settings.get("first_lead"), settings.get("option_ranking"))
        return cls.start(settings["seed"], rules, settings.get("level") or DEFAULT_LEVEL)

    def settings(self) -> Json:
        return {"seed": self.seed, "level": self.level, **self.rules.to_dict()}

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    def seat_in(self, number: int, player: int = 0) -> int:
        return SEATS[(player + 1 - number) % 4]

    @property
    def seats(self) -> tuple[int, ...]:
        """Each player's seat in this deal."""
        return tuple(self.seat_in(self.number, player) for player in range(4))

    def _next_deal(self) -> Deal:
        return Deal.shuffled(subseed(self.seed, "deal", self.number + 1), self.rules)

    def _new_player(self) -> Player:
        return make_player(self.level, subseed(self.seed, "player", self.number))

    def _recorded(self, number: int) -> RecordedDeal:
        return RecordedDeal(self.deals[number - 1].states(), self.seat_in(number), all_cards=True)

    def _blank_record(self) -> Record:
        return Record(deals=())

    @classmethod
    def _settings_in(cls, record: Record) -> Json:
        return record.rules.to_dict()

    def _following(self, recorded: RecordedDeal) -> "Sitting":
        """A record of one seat's view lacks another's discard. The computer's choice is tried first."""
        actions = [action for _, action in recorded.history]
        at = next((n for n, state in enumerate(recorded.states[:-1]) if state.phase == "discard"), None)
        if at is None or recorded.shows(recorded.history[at][0]):
            return self.replayed(actions)
        before = self.replayed(actions[:at])
        for discard in (before.advance().log[-1], *before.deal.legal_actions()):
            with suppress(IllegalMove):
                return before.replayed([discard, *actions[at + 1 :]])
        raise IllegalMove(tr("no discard fits the play"))

    def sheet(self) -> list[Json]:
        """The record's score sheet for the finished deals, with how each ended."""
        ends = [RecordedDeal((deal,), self.seat_in(n), True) for n, deal in enumerate(self.deals, 1)]
        lines = zip(Record(deals=tuple(ends)).sheet(), self.deals, strict=True)
        return [line | {"ending": deal.ending} for line, deal in lines if deal.ending]

    @property
    def totals(self) -> tuple[int, ...]:
        sheet = self.sheet()
        return tuple(sheet[-1]["totals"].values()) if sheet else (0,) * len(PLAYERS)

    def view(self) -> View:
        return replace(super().view(), opponents=Opponents.parse(self.level))

    def hint(self, **budget: Any) -> Hint:
        return hint(self.view(), **budget)

    @property
    def players(self) -> list[Seated]:
        seated = zip(self.seats, self.totals, strict=True)
        return [Seated(seat, len(self.deal.hands[seat - 1]), total) for seat, total in seated]
