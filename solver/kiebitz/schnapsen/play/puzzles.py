"""Generated puzzles, "close or not?" and "which card?": positions from play that tempt, and have a clear answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress, subseed
from kiebitz.declarations import Solved
from kiebitz.errors import KiebitzError, blaming
from kiebitz.language import tr
from kiebitz.reading.fields import parse_choice
from kiebitz.results import Json, Key, Keyed, rounded
from kiebitz.schnapsen.advice.analyze import analyze, should_close
from kiebitz.schnapsen.advice.answers import Analysis, CloseAdvice
from kiebitz.schnapsen.beliefs.samples import positions
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.play.board import OnTheTable
from kiebitz.schnapsen.players.simple import HeuristicPlayer
from kiebitz.schnapsen.records.judging import SCALE, decision_of, read_position
from kiebitz.schnapsen.rules import Rules

MARGIN = 0.25  # in game points, beyond the errors of sampling and of the model
PLAIN = 0.7  # from this lead on, a puzzle is a plain one
TEMPTING = 0.5  # the best close is made at least this often
_TRICKS = (2, 3, 4, 5)
_CARD_TRICKS = (2, 3, 4, 5, 6)
_VERDICTS = ("close", "open")
_BATCH = 40
_SIEVE_WORLDS = 64


@dataclass(frozen=True)
class Puzzle(Keyed):
    """`advice` is what `should_close` says of the position by default. `to_dict` leaves it out."""

    seed: int
    advice: CloseAdvice

    KEYS = ("seed", "position", Key("table", OnTheTable, lambda puzzle: OnTheTable(puzzle.position)))

    @property
    def position(self) -> Position:
        return self.advice.position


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
    error = advice.open.ci95 + advice.open.model_error if advice.open else 0.0
    return advice if advice.verdict == answer and _lead_of(advice, answer) >= MARGIN + error else None


def puzzle(
    seed: int = DEFAULT_SEED, *, rules: Rules | str | None = None, progress: Progress | None = None
) -> Puzzle:
    """The puzzle of a seed. Either answer is equally likely, and so is each trick from the second to the fifth."""
    budget, rules = Budget(seed=seed, progress=progress), Rules.parse(rules)
    if not rules.closing:
        raise KiebitzError(tr("these rules have no closing, so there is nothing to puzzle over"), "rules")
    answer = _VERDICTS[subseed(budget.seed, "answer") % 2]
    tricks = _TRICKS if rules.late_close else _TRICKS[:-1]
    trick = tricks[subseed(budget.seed, "trick") % len(tricks)]
    return Puzzle(
        budget.seed, next(filter(None, (_clear_advice(one, answer) for one in _stream(trick, rules, budget))))
    )


def _stream(trick: int, rules: Rules, budget: Budget) -> Iterator[Position]:
    for batch in count():
        for position in positions(_BATCH, trick=trick, rules=rules, seed=subseed(budget.seed, batch)):
            budget.report(0)
            yield position


def _obvious(position: Position) -> Move:
    return HeuristicPlayer().choose(position, Random(0))


def _is_a_trap(analysis: Analysis, obvious: Move) -> bool:
    """Whether the obvious card is clearly wrong, and at most two others are right."""
    right = [
        entry
        for entry in analysis.moves
        if entry.loss < SCALE.mistake + entry.loss_ci95 + entry.loss_model_error
    ]
    trap = analysis[obvious]
    return (
        trap.loss >= MARGIN + trap.loss_ci95 + trap.loss_model_error
        and len(right) <= 2
        and not any(e.move.close for e in right)
    )


def _card_position(seed: int, rules: Rules, progress: Progress | None) -> Position:
    """A position in which the card that rules of thumb would play is a mistake."""
    budget = Budget(seed=seed, progress=progress)
    for position in _stream(_CARD_TRICKS[subseed(budget.seed, "trick") % len(_CARD_TRICKS)], rules, budget):
        moves, obvious = position.legal_moves(), _obvious(position)
        if len(moves) < 3 or obvious.close or any(move.exchange for move in moves):
            continue
        rough = analyze(position, method="determinization", samples=_SIEVE_WORLDS, threads=1)
        if rough[obvious].loss >= MARGIN and _is_a_trap(analyze(position, details=False), obvious):
            return position
    raise AssertionError("the positions never end")


def pose(kind: str, seed: int, rules: Rules | str | None, progress: Progress | None) -> Json:
    """The position of a `close` or `card` puzzle."""
    if kind == "close":
        return puzzle(seed, rules=rules, progress=progress).position.to_dict()
    return _card_position(seed, Rules.parse(rules), progress).to_dict()


def question(kind: str, fields: Json) -> Json:
    """What is asked in a position, and what may be answered. A `mistake` allows every move."""
    position = read_position(fields)
    asked = {"close": tr("Close or not?"), "card": tr("Which card?")}.get(kind, tr("What do you play?"))
    moves = [str(move) for move in position.legal_moves() if kind != "card" or not move.close]
    return {
        "question": asked,
        "choices": list(_VERDICTS) if kind == "close" else moves,
        "table": OnTheTable(position).to_dict(),
    }


def solution(kind: str, fields: Json, progress: Progress | None) -> Solved:
    """A card is compared with the obvious one."""
    position = read_position(fields)
    if kind == "close":
        advice = should_close(position, progress=progress)
        wrong = advice.open if advice.verdict == "close" else advice.close
        return Solved(advice.headline, advice.explanation, wrong.loss if wrong else 0.0)
    analysis = analyze(position, against=(obvious := _obvious(position)), progress=progress)
    return Solved(analysis.headline, analysis.explanation, analysis[obvious].loss)


def check(kind: str, fields: Json, choice: str, progress: Progress | None) -> Json:
    """Mark an answer as `close`, or a review, would."""
    position = read_position(fields)
    if kind == "close":
        with blaming("choice"):
            choice = parse_choice(choice, _VERDICTS)
        advice = should_close(position, progress=progress)
        chosen = advice.close if choice == "close" else advice.open
        marked = {"right": choice == advice.verdict, "choice": choice, "best": advice.verdict}
        loss = rounded(chosen.loss if chosen else 0)
        return marked | {"loss": loss, "summary": advice.summary, "answer": advice.to_dict()}
    analysis = analyze(position, move=choice, progress=progress)
    decision = decision_of(analysis)
    marked = {"right": not decision.mistake, "choice": decision.played, "best": decision.best}
    return marked | {"loss": decision.loss, "summary": analysis.summary, "answer": analysis.to_dict()}
