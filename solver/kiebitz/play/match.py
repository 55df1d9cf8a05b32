"""The match loop: a person against computer players, deal after deal, free of any screen."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, Self, TypeVar

from kiebitz.compute.work import subseed
from kiebitz.errors import IllegalMove, InvalidText, KiebitzError
from kiebitz.explanation import Reason
from kiebitz.language import tr
from kiebitz.protocols import Deal, Player
from kiebitz.records.record import GameRecord
from kiebitz.results import Json, Keyed

CONTINUE = "continue"  # the action that lets a computer player act, or deals again
NEXT_DEAL = "deal"  # how a new deal stands in the log
AnyDeal = TypeVar("AnyDeal", bound=Deal)


class Advice(Protocol):
    """What either game's hint has."""

    @property
    def summary(self) -> str: ...

    @property
    def explanation(self) -> tuple[Reason, ...]: ...

    def to_dict(self) -> Json: ...


@dataclass(frozen=True, kw_only=True)
class Sitting(Keyed, ABC, Generic[AnyDeal]):
    """A match as it stands. Every step returns a new one, so one that fails changes nothing.

    The seed fixes the cards and the computer's actions. `from_settings(s.settings()).replayed(s.log) == s`,
    whatever the computer players would choose by then. `seed`, `settings`, `deals`, `log` and a resumable record
    give away hidden cards; nothing else does.
    """

    seed: int
    level: str
    deals: tuple[AnyDeal, ...]  # each as it ended, and the last as it stands
    _resumed: GameRecord[Any] | None = field(default=None, compare=False, repr=False)  # for names and remarks
    _players: dict[int, Player] = field(default_factory=dict, compare=False, repr=False)  # of this deal

    @classmethod
    @abstractmethod
    def from_settings(cls, settings: Json) -> Self:
        """The match before its first action."""

    @abstractmethod
    def settings(self) -> Json:
        """The seed, level and rules."""

    @abstractmethod
    def seat_in(self, number: int) -> int:
        """The person's seat in a deal, counted from 1."""

    @property
    @abstractmethod
    def totals(self) -> tuple[int, ...]:
        """What each player has scored, the person first."""

    @property
    def is_over(self) -> bool:
        """Whether the match is decided. Some never are."""
        return False

    @abstractmethod
    def hint(self, **budget: Any) -> Advice:
        """Advice on the person's view."""

    @abstractmethod
    def _next_deal(self) -> AnyDeal: ...

    @abstractmethod
    def _new_player(self) -> Player: ...

    @abstractmethod
    def _recorded(self, number: int) -> Any:
        """A deal for a record, with all cards."""

    @abstractmethod
    def _blank_record(self) -> Any: ...

    @classmethod
    @abstractmethod
    def _settings_in(cls, record: Any) -> Json:
        """The settings that a record gives, beside the seed and the level."""

    def _name(self, seat: int) -> str:
        return tr("seat {seat}", seat=seat)

    @property
    def deal(self) -> AnyDeal:
        return self.deals[-1]

    @property
    def number(self) -> int:
        """Which deal this is, from 1."""
        return len(self.deals)

    @property
    def seat(self) -> int:
        return self.seat_in(self.number)

    @property
    def is_my_turn(self) -> bool:
        return self.deal.mover == self.seat

    def view(self) -> Any:
        """All that the person knows of this deal."""
        return self.deal.view(self.seat)

    @property
    def actions(self) -> list[str]:
        """What `act` takes now."""
        if self.is_my_turn:
            return list(self.view().legal_actions())
        return [] if self.is_over else [CONTINUE]

    def act(self, action: str) -> Self:
        """The match after the person's action. `CONTINUE` stands for `advance`."""
        if action == CONTINUE:
            return self.advance()
        if self.deal.mover is not None and not self.is_my_turn:
            raise IllegalMove(
                tr("it is {player}'s turn, not yours", player=self._name(self.deal.mover)), code="out_of_turn"
            )
        return self._after(action)

    def advance(self) -> Self:
        """The match after one action of a computer player, or with the next deal once this one is over."""
        seat = self.deal.mover
        if seat is None:
            return self.dealt_again()
        if self.is_my_turn:
            raise IllegalMove(tr("it is your turn"), code="out_of_turn")
        if seat not in self._players:
            self._players[seat] = self._new_player()
        rng = random.Random(subseed(self.seed, "move", self.number, len(self.deal.history)))
        return self._after(self._players[seat].choose(self.deal.view(seat), rng))

    def _after(self, action: str) -> Self:
        return replace(self, deals=(*self.deals[:-1], self.deal.apply(action)))

    def dealt_again(self) -> Self:
        """The match with its next deal, once this one is over."""
        if self.is_over or self.deal.mover is not None:
            raise IllegalMove(tr("the match is over") if self.is_over else tr("this deal is not over yet"))
        return replace(self, deals=(*self.deals, self._next_deal()), _players={})

    @property
    def log(self) -> tuple[str, ...]:
        """Everybody's actions in order, with `NEXT_DEAL` between deals."""
        deals = ((NEXT_DEAL, *(str(action) for _, action in deal.history)) for deal in self.deals)
        return tuple(action for deal in deals for action in deal)[1:]

    def replayed(self, log: Iterable[str]) -> Self:
        """The match after further entries of a `log`. No computer player is asked."""
        sitting = replace(self, _players={})
        for number, action in enumerate(log, 1):
            try:
                sitting = sitting.dealt_again() if action == NEXT_DEAL else sitting._after(action)
            except KiebitzError as error:
                raise error.within(tr("action {number}", number=number), action=number) from None
        return sitting

    @property
    def may_take_back(self) -> bool:
        return any(seat == self.seat for seat, _ in self.deal.history)

    def taken_back(self) -> Self:
        """The match as it stood before the person's last action in this deal."""
        if not self.may_take_back:
            raise IllegalMove(tr("you have not acted in this deal yet"), code="nothing_to_take_back")
        seats, actions = zip(*self.deal.history, strict=True)
        last = max(place for place, seat in enumerate(seats) if seat == self.seat)
        return replace(self, deals=(*self.deals[:-1], self.deal.start)).replayed(actions[:last])

    def record(self, *, resumable: bool = False) -> Any:
        """The finished deals with all cards, and the one in progress as the person sees it.

        `resumable` adds the seed, from which a determined reader could work out the hidden cards.
        """
        *earlier, last = map(self._recorded, range(1, self.number + 1))
        deals = *earlier, replace(last, all_cards=self.deal.mover is None)
        heading, seed = self._resumed or self._blank_record(), self.seed if resumable else None
        record = replace(heading, deals=deals, level=self.level, seed=seed)
        return self._blank_record().parse(str(record))  # by way of its text, which leaves hidden cards behind

    @classmethod
    def resume(cls, record: GameRecord[Any]) -> Self:
        """Go on with a match from its `record(resumable=True)`."""
        settings = {"seed": record.seed, "level": record.level, **cls._settings_in(record)}
        if None in settings.values():
            fault = tr("only a match saved by play can be resumed; this record has no seed or level")
            raise InvalidText(fault, code="not_resumable")
        sitting = replace(cls.from_settings(settings), _resumed=record)
        for number, recorded in enumerate(record.deals, 1):
            try:
                sitting = (sitting.dealt_again() if number > 1 else sitting)._following(recorded)
                fits = sitting._recorded(number).continues(recorded)
            except (IllegalMove, InvalidText):
                fits = False
            if not fits:
                fault = tr(
                    "deal {number} is not the one that the seed gives; was the record edited?", number=number
                )
                raise InvalidText(fault, code="not_resumable", deal=number)
        return sitting

    def _following(self, recorded: Any) -> Self:
        return self.replayed(action for _, action in recorded.history)
