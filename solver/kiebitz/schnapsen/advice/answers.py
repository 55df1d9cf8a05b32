"""The answers of `analyze` and `should_close`."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from kiebitz.cards import Card
from kiebitz.estimate import Share
from kiebitz.language import Sentence, joined, number, say, tr
from kiebitz.results import (
    SUMMARY,
    Json,
    Key,
    Keyed,
    Keys,
    Part,
    Result,
    Summary,
    bounds,
    listed,
    rounded,
)
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Cards, Position

TIE = 0.005
NEGLIGIBLE = 0.03  # game points


def with_interval(value: float, ci95: float, spec: str = "+.2f", gap: str = "") -> str:
    """A figure, and its interval unless it is exact: "+1.20 ±0.03". `gap` follows the sign ±."""
    if not ci95:
        return number(value, spec)
    return joined((number(value, spec), number(max(ci95, 0.01), ".2f")), f" ±{gap}")


@dataclass(frozen=True)
class MoveValue(Keyed):
    """One move's `value` in game points by `method`; `ci95` is 0 if it is exact.

    `outcomes` are the chances of the results from 3 to -3, and `outcomes_ci95` the widest interval of those
    and of `win`. `loss` is how much worse the move is than the best.
    `blind` is the value when nobody peeks, and `frequency` how often to play the move.
    `plan` is filled for the leading moves that have a guaranteed value.
    """

    move: Move
    value: float
    method: str
    ci95: float
    worlds: int
    exhaustive: bool
    outcomes: Mapping[int, float] = field(repr=False)
    outcomes_ci95: float = 0.0
    loss: float = 0.0
    loss_ci95: float = 0.0
    determinization: float | None = None
    guaranteed: float | None = None
    guaranteed_upper: float | None = None
    match_win: float | None = None
    match_win_ci95: float | None = None
    plan: tuple[str, ...] = field(default=(), repr=False)
    blind: float | None = None
    blind_ci95: float | None = None
    frequency: float | None = None
    determinization_ci95: float | None = None

    KEYS: ClassVar[Keys] = (
        ...,
        Key(
            "outcomes", get=lambda move: {result: rounded(chance) for result, chance in move.outcomes.items()}
        ),
        Key("plan", when=lambda move: move.plan),
        "win",
        *bounds("win", lambda move: Share.around(move.win, move.outcomes_ci95)),
        *bounds(
            "match_win",
            lambda move: Share.around(move.match_win, move.match_win_ci95 or 0.0),
            when=lambda move: move.match_win is not None,
        ),
    )
    OMITS_NULL = True

    @property
    def win(self) -> float:
        """The chance to win the deal."""
        return rounded(sum(chance for result, chance in self.outcomes.items() if result > 0))

    def worth(self) -> str:
        """The move's worth, for a sentence."""
        if self.match_win is not None:
            return tr(
                "{chance} to win the match",
                chance=Share.around(self.match_win, self.match_win_ci95 or 0.0).text(1),
            )
        return with_interval(self.value, self.ci95, gap=" ")


@dataclass(frozen=True)
class Read(Keyed):
    """Something that the play says about the opponent's hand: a `fact`, and its chance with and without reading.

    The fact is `trump`, `marriage` or `card`, and `cards` are those that it concerns. `trick` said most about it.
    """

    text: str
    fact: str
    cards: Cards
    chance: float
    even_chance: float
    trick: int


def was_asked(answer: Any) -> bool:
    return answer.asked is not None


# The keys about the move that was asked about.
ASKED = (
    Key("move", str, lambda answer: answer.asked.move, was_asked),
    Key("loss", float, when=was_asked),
    Key("judgement", str, when=was_asked),
    Key("comment", str, when=was_asked),
)


@dataclass(frozen=True, kw_only=True)
class Analysis(Result):
    """Every legal move, highest value first. `asked` is the move that was passed as `move`, if any."""

    position: Position
    moves: tuple[MoveValue, ...]
    best: Move
    best_moves: tuple[Move, ...]
    notes: tuple[Sentence, ...]
    asked: MoveValue | None = None
    judgement: str | None = None  # of the move asked about: one of the keys in docs/schnapsen.md
    comment: str | None = None  # the same in words
    opp_cards: Mapping[Card, float] = field(default_factory=dict, repr=False)  # the chance that each is held
    read: tuple[Read, ...] = ()

    KEYS: ClassVar[Keys] = (
        "best",
        Part(MoveValue, lambda answer: answer[answer.best], ("value", "ci95")),
        "best_moves",
        SUMMARY,
        *ASKED,
        "opp_cards",
        "read",
        "moves",
        "notes",
        "note_codes",
        "position",
    )

    def __getitem__(self, move: str) -> MoveValue:
        """The entry of one move: `analysis["close AS"]`."""
        wanted = self.position.check_move(move)
        for entry in (*self.moves, self.asked):
            if entry is not None and entry.move == wanted:
                return entry
        raise KeyError(move)

    @property
    def note_codes(self) -> list[str]:
        return [note.code for note in self.notes]

    @property
    def loss(self) -> float | None:
        """What the move asked about loses against the best."""
        return None if self.asked is None else self.asked.loss

    @property
    def summary(self) -> Summary:
        return Summary.of(self._advice())

    def _advice(self) -> str:
        best = self[self.best]
        worth = best.worth()
        if best.match_win is None:
            worth = tr("{figure} game points", figure=worth)
        if len(self.moves) == 1:
            return say("only_move", "{move}, the only move, is worth {worth}.", move=self.best, worth=worth)
        if len(self.best_moves) == len(self.moves):
            return say("all_moves_level", "Every move is worth {worth}.", worth=worth)
        return say(
            "best_move", "Play {moves}: worth {worth}.", moves=listed(self.best_moves, "or"), worth=worth
        )

    def _table(self) -> list[Json]:
        return [{name: value for name, value in e.to_dict().items() if name != "plan"} for e in self.moves]


@dataclass(frozen=True)
class DecidingCards(Keyed):
    """Of the opponent's possible `hands`, those that beat the best close even if the closer guesses right."""

    text: str
    hands: int
    failing: tuple[Cards, ...] = field(repr=False)
    chance: float = 0.0  # of those hands together, by the weights behind the values

    KEYS = ("text", "hands", Key("failing", int, lambda cards: len(cards.failing)), "chance", "examples")

    @property
    def examples(self) -> list[str]:
        """Up to thirty of the failing hands, evenly spread."""
        step = max(1, math.ceil(len(self.failing) / 30))
        return [" ".join(hand) for hand in self.failing[::step]]


@dataclass(frozen=True, kw_only=True)
class CloseAdvice(Analysis):
    """An analysis with a `verdict`: `close`, `open`, `either` for a tie, or `unclear`.

    `close` and `open` are the best moves of each kind, or None where there is none.
    """

    verdict: str
    close: MoveValue | None
    open: MoveValue | None
    deciding: DecidingCards | None

    KEYS = ("verdict", *Analysis.KEYS, "close", "open", "deciding")

    @property
    def summary(self) -> Summary:
        if self.close is None:
            return Summary.of(
                say("cannot_close", "You cannot close: {reason}.", reason=self.position.why_no_close()),
                self._advice(),
            )
        close, moves = self.close, listed(self.best_moves, "or")
        floor = ""
        if (
            close.guaranteed is not None
            and close.value - close.guaranteed > TIE
            and close.method != "guaranteed"
        ):
            floor = say(
                "close_floor",
                "If the opponent saw your cards, the close would still get {value:+.2f} game points.",
                value=close.guaranteed,
            )
        if self.open is None:
            return Summary.of(
                say(
                    "best_close",
                    "If you close, play {moves}: worth {worth}.",
                    moves=moves,
                    worth=close.worth(),
                ),
                floor,
                say("only_closes_valued", "Open moves were not valued."),
            )
        figures = say(
            "close_and_open_values",
            "Closing ({close}) is worth {close_worth}; playing on ({open}), {open_worth}.",
            close=close.move,
            close_worth=close.worth(),
            open=self.open.move,
            open_worth=self.open.worth(),
        )
        return Summary.of(self._verdict_in_words(close, self.open), figures, floor)

    def _verdict_in_words(self, close: MoveValue, keep_open: MoveValue) -> str:
        moves = listed(self.best_moves, "or")
        if self.verdict == "close" and any(move.exchange for move in self.best_moves):  # that comes first
            return say("exchange_and_close", "Close the stock: play {moves}.", moves=moves)
        if self.verdict == "close":
            leads = [Move.of(move.card, marry=move.marry) for move in self.best_moves]
            return say("close_and_play", "Close the stock and play {moves}.", moves=listed(leads, "or"))
        if self.verdict == "open":
            return say("keep_open", "Keep the stock open: play {moves}.", moves=moves)
        if (
            self.verdict == "either"
            and close.exhaustive
            and keep_open.exhaustive
            and max(close.loss, keep_open.loss) == 0
        ):
            return say(
                "close_is_a_tie", "It makes no difference whether you close: play {moves}.", moves=moves
            )
        if (
            self.verdict == "either"
            or max(close.loss, keep_open.loss) + max(close.loss_ci95, keep_open.loss_ci95) < NEGLIGIBLE
        ):
            return say(
                "close_hardly_matters", "It hardly matters whether you close: play {moves}.", moves=moves
            )
        return say("close_unclear", "There is no clear answer; the best bet is {moves}.", moves=moves)
