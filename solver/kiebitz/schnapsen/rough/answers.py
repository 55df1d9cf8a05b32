"""The answer for a position that is remembered only roughly."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kiebitz import estimate
from kiebitz.language import Sentence, capital, say, tr, tr_later, trn
from kiebitz.results import Json, Result, Summary, listed
from kiebitz.schnapsen.advice.answers import MoveValue
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rough.remembered import Remembered

VERDICT_WORDS = {
    "close": tr_later("close the stock"),
    "open": tr_later("keep the stock open"),
    "either": tr_later("it makes no difference"),
    "unclear": tr_later("there is no clear answer"),
}
_HOW_OFTEN = {
    "close": tr_later("closing is right in {share}"),
    "open": tr_later("playing on is right in {share}"),
    "either": tr_later("it is a tie in {share}"),
    "unclear": tr_later("it is unclear in {share}"),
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

    def text(self) -> str:
        return self.interval.text()

    def __str__(self) -> str:
        return self.text()


class Branch(NamedTuple):
    """The commonest answer on one side of a fact, and in what share of those positions it is right."""

    answer: str
    share: float
    ci95: float

    @property
    def often(self) -> Share:
        return Share(self.share, self.ci95)

    def how_often(self) -> str:
        return (
            ""
            if self.often == (1, 0)
            else tr(", which is right in {share} of those cases", share=self.often.text())
        )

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
    notes: tuple[Sentence, ...]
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
    def note_codes(self) -> list[str]:
        return [note.code for note in self.notes]

    @property
    def loss(self) -> float | None:
        """What the move asked about loses on average against each position's best."""
        return None if self.asked is None else self.asked.loss

    @property
    def summary(self) -> Summary:
        best, moves = self.moves[0], listed(self.best_moves, "or")
        if self.exhaustive:
            among = trn("the {n:,} position that fit", "the {n:,} positions that fit", self.positions)
        else:
            among = trn("{n:,} position drawn to fit", "{n:,} positions drawn to fit", self.positions)
        opening: str
        if self.close is None or self.open is None:
            if self.verdict is None:
                opening = say(
                    "rough_best_move",
                    "Play {moves}: worth {worth} on average.",
                    moves=moves,
                    worth=best.worth(),
                )
            elif self.close is None:
                opening = say(
                    "rough_cannot_close",
                    "You cannot close. Play {moves}: worth {worth} on average.",
                    moves=moves,
                    worth=best.worth(),
                )
            else:
                opening = say(
                    "rough_best_close",
                    "If you close, play {moves}: worth {worth} on average.",
                    moves=moves,
                    worth=best.worth(),
                )
            sentences = [
                opening,
                say(
                    "rough_best_share",
                    "It is best in {share} of {positions}.",
                    share=best.share.text(),
                    positions=among,
                ),
            ]
        else:
            words = VERDICT_WORDS[self.verdict or "unclear"]
            opening = capital(tr(words))
            both = self.verdicts["close"].share and self.verdicts["open"].share
            if self.verdict == "unclear" and (self.flip or both):
                opening = tr("It depends on what you have forgotten")
            shares = [
                tr(_HOW_OFTEN[name], share=share.text())
                for name, share in self.verdicts.items()
                if share.share
            ]
            sentences = [
                say(
                    "rough_verdict",
                    "{verdict}; the best move on average is {moves}.",
                    verdict=opening,
                    moves=moves,
                ),
                say(
                    "rough_verdict_shares",
                    "Of {positions}, {shares}.",
                    positions=among,
                    shares=listed(shares),
                ),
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
            "note_codes": self.note_codes,
            "position": self.position.to_dict(),
            "examples": {name: position.to_dict() for name, position in self.examples.items()},
        }

    def _table(self) -> list[Json]:
        return [entry.to_dict() for entry in self.moves]


def _shares(shares: Mapping[str, Share]) -> Json:
    return {name: share.to_dict() for name, share in shares.items()}
