"""A match in progress between a person (`me`) and the computer (`opp`), free of any screen."""

import secrets
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

from kiebitz.compute.work import Budget, BudgetOptions, subseed
from kiebitz.errors import IllegalMove, blaming
from kiebitz.language import tr, trc, trn
from kiebitz.play import match
from kiebitz.protocols import Player
from kiebitz.reading.fields import parse_choice, parse_int
from kiebitz.results import Json, Key
from kiebitz.schnapsen.advice.analyze import analyze
from kiebitz.schnapsen.advice.answers import Analysis
from kiebitz.schnapsen.game.deal import SEATS, Deal, Outcome
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.records.record import Record, RecordedDeal
from kiebitz.schnapsen.roster import make_player
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH, SWITCHES, Rules

LEVELS = {
    "beginner": "heuristic",
    "club": "determinization(samples=8)",
    "strong": "expert(samples=0)",
    "expert": "expert",
    "master": "master",
}
DEFAULT_LEVEL = "club"


def _ending_in_words(outcome: Outcome) -> str:
    match outcome.reason, SEATS[outcome.winner]:
        case "66", "me":
            return tr("You reached 66")
        case "66", "opp":
            return tr("The opponent reached 66")
        case "close made", "me":
            return tr("You closed and reached 66")
        case "close made", "opp":
            return tr("The opponent closed and reached 66")
        case "close failed", "me":
            return tr("The opponent closed and did not reach 66 first")
        case "close failed", "opp":
            return tr("You closed and did not reach 66 first")
    return tr("Nobody reached 66, so the last trick decides")


def _dealt(seed: int, number: int, rules: Rules, needs: tuple[int, int]) -> Deal:
    leader = (subseed(seed, "leader") + number) % 2
    return Deal.shuffled(subseed(seed, "deal", number), rules, leader=leader, game_points=needs)


class Play(NamedTuple):
    seat: str
    move: str


class Trick(NamedTuple):
    plays: list[Play]
    winner: str


class DealResult(NamedTuple):
    winner: str
    game_points: int
    reason: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Sitting(match.Sitting[Deal]):
    """A match to `length` game points. The person has seat 0."""

    length: int

    KEYS = (
        "level",
        Key("deal", int, lambda sitting: sitting.number),
        Key("game_points", int, lambda sitting: sitting.needs[0]),
        Key("opp_game_points", int, lambda sitting: sitting.needs[1]),
        Key("match_length", int, lambda sitting: sitting.length),
        "turn",
        Key("position", Position, lambda sitting: sitting.view()),
        Key("opp_cards", int, lambda sitting: len(sitting.deal.seats[1].hand)),
        Key("face_down", int, lambda sitting: len(sitting.deal.stock)),
        Key("moves", list[str], lambda sitting: sitting.view().legal_moves()),
        "tricks",
        Key("lead", Play | None, lambda sitting: sitting._plays()[-1] if sitting.deal.led else None),
        "result",
        "winner",
    )

    @classmethod
    def start(
        cls,
        seed: int,
        rules: Rules | str | None = None,
        level: str = DEFAULT_LEVEL,
        game_points: int = MATCH_LENGTH,
    ) -> "Sitting":
        with blaming("level"):
            level = parse_choice(level, LEVELS)
        with blaming("game_points"):
            length = parse_int(game_points, 1, LONGEST_MATCH)
        rules, seed = Rules.parse(rules), Budget(seed=seed).seed
        return cls(seed=seed, level=level, length=length, deals=(_dealt(seed, 1, rules, (length, length)),))

    @classmethod
    def from_settings(cls, settings: Json) -> "Sitting":
        rules = Rules.parse(**{name: settings.get(name) for name in ("rules", *SWITCHES)})
        level, length = settings.get("level") or DEFAULT_LEVEL, settings.get("game_points", MATCH_LENGTH)
        return cls.start(settings["seed"], rules, level, length)

    def settings(self) -> Json:
        return {"seed": self.seed, "level": self.level, "game_points": self.length, **self.rules.to_dict()}

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    def seat_in(self, number: int) -> int:
        return 0

    def _name(self, seat: int) -> str:
        return trc("whose turn", "the opponent")

    @property
    def totals(self) -> tuple[int, ...]:
        outcomes = [deal.outcome for deal in self.deals if deal.outcome]
        return tuple(sum(end.game_points for end in outcomes if end.winner == seat) for seat in (0, 1))

    @property
    def needs(self) -> tuple[int, int]:
        """The game points that the person and the computer still need."""
        mine, theirs = (max(0, self.length - total) for total in self.totals)
        return mine, theirs

    @property
    def is_over(self) -> bool:
        return 0 in self.needs

    @property
    def turn(self) -> str | None:
        """`me` or `opp`; None once the deal is over."""
        return None if self.deal.outcome else SEATS[self.deal.turn]

    @property
    def winner(self) -> str | None:
        """`me` or `opp` once the match is over."""
        return SEATS[self.needs.index(0)] if self.is_over else None

    def _next_deal(self) -> Deal:
        return _dealt(self.seed, self.number + 1, self.rules, self.needs)

    def _new_player(self) -> Player:
        return make_player(LEVELS[self.level])

    def view(self) -> Position:
        return self.deal.view(0, hints=False)

    def hint(self, **budget: Any) -> Analysis:
        return analyze(self.view(), **budget)

    def _recorded(self, number: int) -> RecordedDeal:
        return RecordedDeal(self.deals[number - 1].states(), all_cards=True)

    def _blank_record(self) -> Record:
        return Record(deals=())

    @classmethod
    def _settings_in(cls, record: Record) -> Json:
        return {"game_points": record.deals[0].states[0].seats[0].game_points, **record.rules.to_dict()}

    def _plays(self) -> list[Play]:
        return [Play(SEATS[seat], move) for seat, move in self.deal.history]

    @property
    def tricks(self) -> list[Trick]:
        plays = self._plays()
        takers = [*(seat for seat, _ in self.deal.history[2::2]), self.deal.turn][: len(plays) // 2]
        return [Trick(plays[2 * n : 2 * n + 2], SEATS[seat]) for n, seat in enumerate(takers)]

    @property
    def result(self) -> DealResult | None:
        if self.deal.outcome is None:
            return None
        winner, points, reason = self.deal.outcome
        ending = _ending_in_words(self.deal.outcome)
        if winner:
            text = trn(
                "{ending}: you lose {n} game point.",
                "{ending}: you lose {n} game points.",
                points,
                ending=ending,
            )
        else:
            text = trn(
                "{ending}: you win {n} game point.",
                "{ending}: you win {n} game points.",
                points,
                ending=ending,
            )
        return DealResult(SEATS[winner], points, reason, text)


class Match:
    """Call `play`, `play_computer` or `next_deal`, as `turn` says, until there is a `winner`.

    The seed fixes the cards and the computer's moves; without one, each match is new. Nothing that a method
    returns holds a card that the person cannot see, apart from the records of finished deals. A match is not
    safe to change from two threads at once: it is a handle on the immutable `sitting`.
    """

    def __init__(
        self,
        level: str = DEFAULT_LEVEL,
        *,
        rules: Rules | str | None = None,
        seed: int | None = None,
        game_points: int = MATCH_LENGTH,
    ) -> None:
        seed = secrets.randbelow(10**12) if seed is None else seed
        self.sitting = Sitting.start(seed, rules, level, game_points)
        self.level, self.rules, self.length = self.sitting.level, self.sitting.rules, self.sitting.length

    @classmethod
    def resume(cls, record: Record) -> "Match":
        """Go on with a match from its `record(resumable=True)`."""
        sitting = Sitting.resume(record)
        resumed = cls(sitting.level, rules=sitting.rules, seed=sitting.seed, game_points=sitting.length)
        resumed.sitting = sitting
        return resumed

    @property
    def needs(self) -> tuple[int, int]:
        """The game points that the person and the computer still need."""
        return self.sitting.needs

    @property
    def turn(self) -> str | None:
        """`me` or `opp`; None once the deal is over."""
        return self.sitting.turn

    @property
    def winner(self) -> str | None:
        """`me` or `opp` once the match is over."""
        return self.sitting.winner

    def view(self) -> Position:
        """What the person can see."""
        return self.sitting.view()

    def hint(self, **budget: Unpack[BudgetOptions]) -> Analysis:
        """`analyze` for the person's view."""
        return self.sitting.hint(**budget)

    def play(self, move: Move | str) -> Move:
        """Make the person's move. An illegal one raises `IllegalMove` with the reason and changes nothing."""
        self._require_turn("me")
        self.sitting = self.sitting.act(Move.parse(move))
        return self.sitting.deal.history[-1][1]

    def play_computer(self) -> Move:
        """Let the computer make one move, from its own view."""
        self._require_turn("opp")
        self.sitting = self.sitting.advance()
        return self.sitting.deal.history[-1][1]

    def next_deal(self) -> None:
        """Deal again, once a deal is over and the match is not."""
        self.sitting = self.sitting.dealt_again()

    def take_back(self) -> None:
        """Go back to before the person's last move in this deal."""
        self.sitting = self.sitting.taken_back()

    def _require_turn(self, seat: str) -> None:
        if self.turn != seat:
            reasons = {
                "me": tr("it is your turn"),
                "opp": tr("it is the opponent's turn"),
                None: tr("the deal is over"),
            }
            raise IllegalMove(
                tr("no move can be made: {reason}", reason=reasons[self.turn]), code="out_of_turn"
            )

    def record(self, *, resumable: bool = False) -> Record:
        """The finished deals with all cards, and the one in progress as the person sees it.

        `resumable` adds the seed, from which a determined reader could work out the hidden cards.
        """
        return self.sitting.record(resumable=resumable)

    def to_dict(self) -> Json:
        """The table as the person sees it."""
        return self.sitting.to_dict()
