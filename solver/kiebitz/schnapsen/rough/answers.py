"""The answer for a position that is remembered only roughly."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kiebitz import estimate
from kiebitz.explanation import Reason
from kiebitz.language import Sentence, capital, say, tr, tr_later, trn
from kiebitz.results import SUMMARY, Json, Key, Keyed, Part, Result, Summary, bounds, listed
from kiebitz.schnapsen.advice.answers import ASKED, MoveValue, alike, was_asked
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rough.remembered import Remembered

VERDICT_WORDS = {
    "close": tr_later("close the stock"),
    "open": tr_later("keep the stock open"),
    "either": tr_later("either way will do"),
    "unclear": tr_later("there is no clear answer"),
}
_HOW_OFTEN = {
    "close": tr_later("closing is right in {share}"),
    "open": tr_later("playing on is right in {share}"),
    "either": tr_later("it is a tie in {share}"),
    "unclear": tr_later("it is unclear in {share}"),
}


@dataclass(frozen=True, order=True)
class Share(Keyed):
    """A share of the positions that fit, and the wider side of its interval, which is Wilson's."""

    share: float
    ci95: float

    KEYS = (..., *bounds("share", lambda share: share.interval))

    @property
    def interval(self) -> estimate.Share:
        """With its bounds. In odds, they lie the same factor below and above the share."""
        share, ci95 = self.share, self.ci95
        if not ci95:
            return estimate.Share.around(share)
        small = min(share, 1 - share)
        far = small + ci95
        near = small**2 * (1 - far) / (small**2 * (1 - far) + (1 - small) ** 2 * far)
        return estimate.Share(share, ci95, *((near, far) if share <= 0.5 else (1 - far, 1 - near)))

    def text(self) -> str:
        return self.interval.text()

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True)
class Branch(Keyed):
    """The commonest answer on one side of a fact, and in what share of those positions it is right."""

    answer: str
    share: float
    ci95: float

    KEYS = ("answer", Part(Share, lambda branch: branch.often))

    @property
    def often(self) -> Share:
        return Share(self.share, self.ci95)

    def how_often(self) -> str:
        return (
            ""
            if self.often == (1, 0)
            else tr(", which is right in {share} of those cases", share=self.often.text())
        )


@dataclass(frozen=True)
class Flip(Keyed):
    """The forgotten `fact`, about `field`, on which the answer depends most."""

    field: str
    fact: str
    then: Branch
    otherwise: Branch
    text: str


@dataclass(frozen=True, kw_only=True)
class RoughMove(MoveValue):
    """A move's figures, averaged over the positions in which it is `legal`; in `best_share` it is best."""

    guaranteed_ci95: float | None
    legal: float
    best_share: float
    best_share_ci95: float

    KEYS = (*MoveValue.KEYS, *bounds("best_share", lambda move: move.share.interval))

    @property
    def share(self) -> Share:
        """How often the move is best."""
        return Share(self.best_share, self.best_share_ci95)


class Judged(NamedTuple):
    """The move asked about, over all positions. `shares` has its judgements, the commonest first."""

    asked: RoughMove
    judgement: str
    shares: Mapping[str, Share]
    comment: str


def _has_verdict(advice: "RoughAdvice") -> bool:
    return advice.verdict is not None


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

    KEYS = (
        Key("rough", bool, lambda _: True),
        Key("verdict", str, when=_has_verdict),
        Key("verdicts", when=_has_verdict),
        "best",
        Part(RoughMove, lambda advice: advice.moves[0], ("value", "ci95", "model_error")),
        "best_moves",
        SUMMARY,
        "flip",
        "positions",
        *ASKED,
        Key("judgements", when=was_asked),
        Key("close", when=_has_verdict),
        Key("open", when=_has_verdict),
        "exhaustive",
        "moves",
        "notes",
        "note_codes",
        "position",
        "examples",
        "explanation",
    )

    @property
    def explanation(self) -> tuple[Reason, ...]:
        """The forgotten fact that the answer hangs on, if there is one."""
        return (Reason("forgotten", self.flip.text, {"cards": []}),) if self.flip else ()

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
        best, moves = self.moves[0], listed(alike(self.best_moves), "or")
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

    def _table(self) -> list[Json]:
        return [entry.to_dict() for entry in self.moves]
