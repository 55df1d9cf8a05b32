"""The answers of `analyze` and `should_close`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kiebitz.results import Json, Result, listed, rounded
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Cards, Position

TIE = 0.005
_NEGLIGIBLE = 0.03  # game points


@dataclass(frozen=True)
class MoveValue:
    """One move's `value` in game points by `method`; `ci95` is 0 if it is exact.

    `outcomes` are the chances of the results from 3 to -3, and `outcomes_ci95` the widest interval of those
    and of `win`. `loss` is how much worse the move is than the best, by the figure that chose the best.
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

    @property
    def win(self) -> float:
        """The chance to win the deal."""
        return rounded(sum(chance for result, chance in self.outcomes.items() if result > 0))

    def to_dict(self) -> Json:
        outcomes = {str(result): rounded(chance) for result, chance in self.outcomes.items()}
        entry = vars(self) | {"outcomes": outcomes, "plan": list(self.plan) or None, "win": self.win}
        return {name: value for name, value in entry.items() if value is not None}

    def worth(self) -> str:
        """The move's worth, for a sentence."""
        if self.match_win is not None:
            interval = f" ± {max(self.match_win_ci95, 0.001):.1%}" if self.match_win_ci95 else ""
            return f"{self.match_win:.1%}{interval} to win the match"
        return f"{self.value:+.2f}" + (f" ± {max(self.ci95, 0.01):.2f}" if self.ci95 else "")


@dataclass(frozen=True, kw_only=True)
class Analysis(Result):
    """Every legal move, highest value first. `asked` is the move that was passed as `move`, if any."""

    position: Position
    moves: tuple[MoveValue, ...]
    best: Move
    best_moves: tuple[Move, ...]
    notes: tuple[str, ...]
    asked: MoveValue | None = None
    judgement: str | None = None  # of the move asked about: one of the keys in docs/schnapsen.md
    comment: str | None = None  # the same in words

    def __getitem__(self, move: str) -> MoveValue:
        """The entry of one move: `analysis["close AS"]`."""
        wanted = self.position.check_move(move)
        for entry in (*self.moves, self.asked):
            if entry is not None and entry.move == wanted:
                return entry
        raise KeyError(move)

    @property
    def loss(self) -> float | None:
        """What the move asked about loses against the best."""
        return None if self.asked is None else self.asked.loss

    @property
    def summary(self) -> str:
        best = self[self.best]
        worth = best.worth() + (" game points" if best.match_win is None else "")
        if len(self.best_moves) == len(self.moves):
            return f"{'Every move is' if len(self.moves) > 1 else f'{self.best}, the only move, is'} worth {worth}."
        return f"Play {listed(self.best_moves, 'or')}: worth {worth}."

    def to_dict(self) -> Json:
        best = self[self.best]
        answer: Json = {"best": self.best, "value": best.value, "ci95": best.ci95}
        answer |= {"best_moves": list(self.best_moves), "summary": self.summary}
        if self.asked is not None:
            answer |= {"move": self.asked.move, "loss": self.loss, "judgement": self.judgement}
            answer["comment"] = self.comment
        moves = [entry.to_dict() for entry in self.moves]
        return answer | {"moves": moves, "notes": list(self.notes), "position": self.position.to_dict()}

    def _table(self) -> list[Json]:
        return [{name: value for name, value in e.to_dict().items() if name != "plan"} for e in self.moves]


@dataclass(frozen=True)
class DecidingCards:
    """Of the opponent's possible `hands`, those that beat the best close even if the closer guesses right."""

    text: str
    hands: int
    failing: tuple[Cards, ...] = field(repr=False)

    def to_dict(self) -> Json:
        examples = [" ".join(hand) for hand in self.failing[:: 1 + (len(self.failing) - 1) // 30 or 1]]
        return {"text": self.text, "hands": self.hands, "failing": len(self.failing), "examples": examples}


@dataclass(frozen=True, kw_only=True)
class CloseAdvice(Analysis):
    """An analysis with a `verdict`: `close`, `open`, `either` for a tie, or `unclear`.

    `close` and `open` are the best moves of each kind, or None where there is none.
    """

    verdict: str
    close: MoveValue | None
    open: MoveValue | None
    deciding: DecidingCards | None

    @property
    def summary(self) -> str:
        if self.close is None:
            return f"You cannot close: {self.position.why_no_close()}. {super().summary}"
        close, moves = self.close, listed(self.best_moves, "or")
        if self.open is None:
            return f"If you close, play {moves}: worth {close.worth()}. Open moves were not valued."
        closing = close.worth()
        if (
            close.guaranteed is not None
            and close.method != "guaranteed"
            and close.value - close.guaranteed > TIE
        ):
            closing = f"{closing} only if you always guess right, and {close.guaranteed:+.2f} for sure"
        figures = (
            f"Closing ({close.move}) is worth {closing}; playing on ({self.open.move}), {self.open.worth()}."
        )
        best_needs_exchange = any(move.exchange for move in self.best_moves)  # which comes before closing
        leads = moves.replace("close ", "")
        opening = {
            "close": f"Close the stock: play {moves}."
            if best_needs_exchange
            else f"Close the stock and play {leads}.",
            "open": f"Keep the stock open: play {moves}.",
            "either": f"It makes no difference whether you close: play {moves}.",
            "unclear": f"There is no clear answer; the best bet is {moves}.",
        }
        values = [close.value, self.open.value, close.value if close.guaranteed is None else close.guaranteed]
        if max(values) - min(values) + self.open.ci95 < _NEGLIGIBLE and close.match_win is None:
            opening["unclear"] = f"It hardly matters whether you close: play {moves}."
        return f"{opening[self.verdict]} {figures}"

    def to_dict(self) -> Json:
        parts = {"close": self.close, "open": self.open, "deciding": self.deciding}
        shown = {name: None if part is None else part.to_dict() for name, part in parts.items()}
        return {"verdict": self.verdict} | super().to_dict() | shown
