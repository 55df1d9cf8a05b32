"""The answer for a position that is remembered only roughly."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kiebitz import estimate
from kiebitz.results import Json, Result, Summary, counted, listed
from kiebitz.schnapsen.advice.answers import MoveValue
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rough.remembered import Remembered

VERDICT_WORDS = {
    "close": "close the stock",
    "open": "keep the stock open",
    "either": "it makes no difference",
    "unclear": "there is no clear answer",
}
_HOW_OFTEN = {
    "close": "closing is right",
    "open": "playing on is right",
    "either": "it is a tie",
    "unclear": "it is unclear",
}


class Share(NamedTuple):
    """A share of the positions that fit, and the wider side of its interval, which is Wilson's."""

    share: float
    ci95: float

    @property
    def interval(self) -> estimate.Share:
        """With its bounds. In odds, they lie the same factor below and above the share."""
        share, ci95 = self
        if not ci95:
            return estimate.Share.around(share)
        small = min(share, 1 - share)
        far = small + ci95
        near = small**2 * (1 - far) / (small**2 * (1 - far) + (1 - small) ** 2 * far)
        return estimate.Share(share, ci95, *((near, far) if share <= 0.5 else (1 - far, 1 - near)))

    def to_dict(self) -> Json:
        return self._asdict() | self.interval.bounds("share")

    def __str__(self) -> str:
        return str(self.interval)


class Branch(NamedTuple):
    """The commonest answer on one side of a fact, and in what share of those positions it is right."""

    answer: str
    share: float
    ci95: float

    @property
    def often(self) -> Share:
        return Share(self.share, self.ci95)

    def how_often(self) -> str:
        return "" if self.often == (1, 0) else f", which is right in {self.often} of those cases"

    def to_dict(self) -> Json:
        return {"answer": self.answer, **self.often.to_dict()}


class Flip(NamedTuple):
    """The forgotten `fact`, about `field`, on which the answer depends most."""

    field: str
    fact: str
    then: Branch
    otherwise: Branch
    text: str

    def to_dict(self) -> Json:
        return self._asdict() | {"then": self.then.to_dict(), "otherwise": self.otherwise.to_dict()}


@dataclass(frozen=True, kw_only=True)
class RoughMove(MoveValue):
    """A move's figures, averaged over the positions in which it is `legal`; in `best_share` it is best."""

    guaranteed_ci95: float | None
    legal: float
    best_share: float
    best_share_ci95: float

    @property
    def share(self) -> Share:
        """How often the move is best."""
        return Share(self.best_share, self.best_share_ci95)

    def to_dict(self) -> Json:
        return super().to_dict() | self.share.interval.bounds("best_share")


class Judged(NamedTuple):
    """The move asked about, over all positions. `shares` has its judgements, the commonest first."""

    asked: RoughMove
    judgement: str
    shares: Mapping[str, Share]
    comment: str


@dataclass(frozen=True, kw_only=True)
class RoughAdvice(Result):
    """Advice over the complete `positions` that fit: all of them if `exhaustive`, else so many draws.

    `best` loses least on average. `verdict`, `verdicts`, `close` and `open` are filled for the question of
    closing, and `asked`, `judgement`, `judgements` and `comment` if a move was given. `examples` has a complete
    position for each verdict, or else for each best move.
    """

    position: Remembered
    positions: int
    exhaustive: bool
    moves: tuple[RoughMove, ...]
    best_moves: tuple[Move, ...]
    flip: Flip | None
    notes: tuple[str, ...]
    examples: Mapping[str, Position] = field(repr=False)
    verdict: str | None = None
    verdicts: Mapping[str, Share] = field(default_factory=dict)
    close: RoughMove | None = None
    open: RoughMove | None = None
    asked: RoughMove | None = None
    judgement: str | None = None
    judgements: Mapping[str, Share] = field(default_factory=dict)
    comment: str | None = None

    @property
    def best(self) -> Move:
        return self.moves[0].move

    @property
    def loss(self) -> float | None:
        """What the move asked about loses on average against each position's best."""
        return None if self.asked is None else self.asked.loss

    @property
    def summary(self) -> Summary:
        best, moves = self.moves[0], listed(self.best_moves, "or")
        fit = counted(self.positions, "position")
        among = f"the {fit} that fit" if self.exhaustive else f"{fit} drawn to fit"
        if self.close is None or self.open is None:
            if self.verdict is None:
                opening = "Play"
            else:
                opening = "You cannot close. Play" if self.close is None else "If you close, play"
            sentences = [
                f"{opening} {moves}: worth {best.worth()} on average.",
                f"It is best in {best.share} of {among}.",
            ]
        else:
            opening = VERDICT_WORDS[self.verdict or "unclear"].capitalize()
            both = self.verdicts["close"].share and self.verdicts["open"].share
            if self.verdict == "unclear" and (self.flip or both):
                opening = "It depends on what you have forgotten"
            shares = [
                f"{_HOW_OFTEN[name]} in {share}" for name, share in self.verdicts.items() if share.share
            ]
            sentences = [
                f"{opening}; the best move on average is {moves}.",
                f"Of {among}, {listed(shares)}.",
            ]
        return Summary.of(*sentences, self.flip.text if self.flip else "")

    def to_dict(self) -> Json:
        answer: Json = {"rough": True}
        if self.verdict is not None:
            answer |= {"verdict": self.verdict, "verdicts": _shares(self.verdicts)}
        answer |= {"best": self.best, "value": self.moves[0].value, "ci95": self.moves[0].ci95}
        answer |= {"best_moves": list(self.best_moves), **self.summary.to_dict()}
        answer |= {"flip": self.flip and self.flip.to_dict(), "positions": self.positions}
        if self.asked is not None:
            answer |= {"move": self.asked.move, "loss": self.loss, "judgement": self.judgement}
            answer |= {"judgements": _shares(self.judgements), "comment": self.comment}
        if self.verdict is not None:
            answer |= {
                "close": self.close and self.close.to_dict(),
                "open": self.open and self.open.to_dict(),
            }
        return answer | {
            "exhaustive": self.exhaustive,
            "moves": self._table(),
            "notes": list(self.notes),
            "position": self.position.to_dict(),
            "examples": {name: position.to_dict() for name, position in self.examples.items()},
        }

    def _table(self) -> list[Json]:
        return [entry.to_dict() for entry in self.moves]


def _shares(shares: Mapping[str, Share]) -> Json:
    return {name: share.to_dict() for name, share in shares.items()}
