"""The answers of `analyze` and `should_close`."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from kiebitz.cards import Card
from kiebitz.estimate import Share, percent
from kiebitz.explanation import Reason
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
from kiebitz.schnapsen.advice.explained import Explained, Parting
from kiebitz.schnapsen.advice.mixes import RARE, mix_in_words
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Cards, Position

TIE = 0.005
NEGLIGIBLE = 0.03  # game points
MATTERS = 0.1  # between moves that surely differ by less, either will do
_SAME_CHANCE = 0.001
MISTAKE, BLUNDER = 0.05, 0.5  # the least losses that are called so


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
    `model_error` is how far a rollout's value may lie from that of other strong play, beyond `ci95`.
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
    model_error: float = 0.0
    loss_model_error: float = 0.0
    match_win_model_error: float | None = None
    blind_match_win: float | None = None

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

    def worth(self, with_unit: bool = False) -> str:
        """The move's worth for a sentence, with both errors in one. A floor comes with the blind value."""
        if self.match_win is not None:
            error = (self.match_win_ci95 or 0.0) + (self.match_win_model_error or 0.0)
            worth = tr("{chance} to win the match", chance=Share.around(self.match_win, error).text(1))
            chance = self.match_win if self.blind_match_win is None else self.blind_match_win
            blind, differs = percent(chance, 1), abs(chance - self.match_win) > _SAME_CHANCE
        else:
            worth = with_interval(self.value, self.ci95 + self.model_error, gap=" ")
            worth = tr("{figure} game points", figure=worth) if with_unit else worth
            blind = with_interval(self.blind or 0.0, self.blind_ci95 or 0.0, gap=" ")
            differs = self.blind is not None and abs(self.blind - self.value) > TIE
        if self.method == "guaranteed" and differs:
            return tr(
                "at worst {floor} ({blind} if the opponent cannot see your cards)", floor=worth, blind=blind
            )
        return worth


def alike(moves: Sequence[Move]) -> list[Move]:
    """The moves that differ from the first only in the card. "Exchange KC or AH" would read as two exchanges."""
    kinds = [(move.exchange, move.close, move.marry) for move in moves]
    return [move for move, kind in zip(moves, kinds, strict=True) if kind == kinds[0]]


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
    explain: Callable[[], Explained] = field(default=Explained, repr=False, compare=False)

    KEYS: ClassVar[Keys] = (
        "best",
        Part(MoveValue, lambda answer: answer[answer.best], ("value", "ci95", "model_error")),
        "best_moves",
        SUMMARY,
        *ASKED,
        "opp_cards",
        "read",
        "moves",
        "notes",
        "note_codes",
        "position",
        "explanation",
        "likely_line",
        "parting",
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

    @cached_property
    def _explained(self) -> Explained:
        return self.explain()

    @property
    def explanation(self) -> tuple[Reason, ...]:
        """Why one move is better than another, the weightiest reason first. It is worked out when first wanted."""
        return self._explained.reasons

    @property
    def likely_line(self) -> str:
        """The likeliest next moves after the best, as a board's `line`."""
        return self._explained.likely_line

    @property
    def parting(self) -> Parting | None:
        """One deal of the hidden cards in which the two moves of the explanation end differently."""
        return self._explained.parting

    @property
    def loss(self) -> float | None:
        """What the move asked about loses against the best."""
        return None if self.asked is None else self.asked.loss

    @property
    def summary(self) -> Summary:
        return Summary.of(self._advice(), self._on_the_choice())

    def _as_good(self) -> list[Move]:
        """The best move first, then those that only the luck of the sample keeps from it."""
        level = [e.move for e in self.moves if 0 < e.loss <= min(e.loss_ci95 + TIE, MATTERS)]
        return list(dict.fromkeys([self.best, *self.best_moves, *level]))

    def _mix(self) -> list[tuple[Move, float]]:
        """The moves to choose among at random, if that earns something."""
        mix = [(e.move, e.frequency) for e in self.moves if e.frequency and e.frequency >= RARE]
        return sorted(mix, key=lambda part: -part[1]) if len(mix) > 1 else []

    def _on_the_choice(self) -> str:
        if mix := self._mix():
            return say(
                "mix_earns",
                "Vary your play, so as not to be read. {mix}",
                mix=mix_in_words(mix, self.position),
            )
        cards = len(alike(self._as_good()))
        if cards == 1 or len(self.best_moves) == len(self.moves):
            return ""
        return (
            say("either_card", "Either card will do.")
            if cards == 2
            else say("any_card", "Any of them will do.")
        )

    def _advice(self) -> str:
        worth = self[self.best].worth(with_unit=True)
        if len(self.moves) == 1:
            return say("only_move", "{move}, the only move, is worth {worth}.", move=self.best, worth=worth)
        if len(self.best_moves) == len(self.moves) and not self._mix():
            return say("all_moves_level", "Every move is worth {worth}.", worth=worth)
        return say(
            "best_move",
            "Play {moves}: worth {worth}.",
            moves=listed(alike(self._as_good()), "or"),
            worth=worth,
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
                self._on_the_choice(),
            )
        close, moves = self.close, listed(alike(self._as_good()), "or")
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
        return Summary.of(self._verdict_in_words(close, self.open), self._on_the_choice(), figures, floor)

    def _verdict_in_words(self, close: MoveValue, keep_open: MoveValue) -> str:
        moves = listed(alike(self._as_good()), "or")
        if self.verdict == "close" and self.best.exchange:  # that comes first
            return say("exchange_and_close", "Close the stock: play {moves}.", moves=moves)
        if self.verdict == "close":
            leads = [Move.of(move.card, marry=move.marry) for move in alike(self._as_good())]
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
        if self.verdict == "either":
            return say(
                "close_hardly_matters", "It hardly matters whether you close: play {moves}.", moves=moves
            )
        return say("close_unclear", "There is no clear answer; the best bet is {moves}.", moves=moves)
