"""Generated "close or not?" puzzles: positions from play where closing is tempting and the answer is clear."""

from dataclasses import dataclass
from itertools import count

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress, subseed
from kiebitz.errors import KiebitzError
from kiebitz.results import Json
from kiebitz.schnapsen.advice.analyze import should_close
from kiebitz.schnapsen.advice.answers import CloseAdvice
from kiebitz.schnapsen.beliefs.samples import positions
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.play.board import table_of
from kiebitz.schnapsen.rules import Rules

MARGIN = 0.25  # in game points, beyond the sampling error
TEMPTING = 0.5  # the best close is made at least this often
_TRICKS = (2, 3, 4, 5)
_BATCH = 40
_SIEVE_WORLDS = 64


@dataclass(frozen=True)
class Puzzle:
    """`advice` is what `should_close` says of the position by default. `to_dict` leaves it out."""

    seed: int
    advice: CloseAdvice

    @property
    def position(self) -> Position:
        return self.advice.position

    def to_dict(self) -> Json:
        return {"seed": self.seed, "position": self.position.to_dict(), "table": table_of(self.position)}


def _lead_of(advice: CloseAdvice, answer: str) -> float:
    """By how much the answer is right, on the figures least kind to it; 0 if the close tempts nobody."""
    close, keep_open = advice.close, advice.open
    if close is None or keep_open is None or close.win < TEMPTING:
        return 0.0
    if answer == "open":
        return keep_open.value - close.value
    return (close.value if close.guaranteed is None else close.guaranteed) - keep_open.value


def _clear_advice(position: Position, answer: str) -> CloseAdvice | None:
    """The advice, if it is clearly `answer`. A cheap estimate sieves out most positions first."""
    if position.why_no_close():
        return None
    rough = should_close(position, method="determinization", samples=_SIEVE_WORLDS, threads=1)
    if _lead_of(rough, answer) < MARGIN:
        return None
    advice = should_close(position)
    doubt = advice.open.ci95 if advice.open else 0.0
    return advice if advice.verdict == answer and _lead_of(advice, answer) >= MARGIN + doubt else None


def puzzle(
    seed: int = DEFAULT_SEED, *, rules: Rules | str | None = None, progress: Progress | None = None
) -> Puzzle:
    """The puzzle of a seed. Either answer is equally likely, and so is each trick from the second to the fifth."""
    budget, rules = Budget(seed=seed, progress=progress), Rules.parse(rules)
    if not rules.closing:
        raise KiebitzError("these rules have no closing, so there is nothing to puzzle over", "rules")
    answer = ("close", "open")[subseed(budget.seed, "answer") % 2]
    tricks = _TRICKS if rules.late_close else _TRICKS[:-1]
    trick = tricks[subseed(budget.seed, "trick") % len(tricks)]
    for batch in count():
        for position in positions(_BATCH, trick=trick, rules=rules, seed=subseed(budget.seed, batch)):
            budget.report(0)
            if advice := _clear_advice(position, answer):
                return Puzzle(budget.seed, advice)
    raise AssertionError("the batches never end")
