"""The methods, a function each: which figures it asks for, and which of them stands in front."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from kiebitz.compute.work import MAX_SAMPLES, Budget
from kiebitz.errors import blaming
from kiebitz.schnapsen.advice.answers import TIE
from kiebitz.schnapsen.advice.blind_values import (
    by_equilibrium,
    by_rollouts,
    held_to_its_floor,
    prepare_for_endings,
    quick_ending,
)
from kiebitz.schnapsen.advice.figures import Valued, best_of, best_of_each_kind, ranked
from kiebitz.schnapsen.advice.open_values import (
    FLOORS,
    draws,
    has_floor,
    over_a_sample,
    over_all_worlds,
    with_floors,
)
from kiebitz.schnapsen.beliefs.ranges import Belief, belief_of, ranges_of
from kiebitz.schnapsen.equilibrium.ending import Ending, check_solvable, ending_of
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.match_equity import stakes_of
from kiebitz.schnapsen.values.sampling import DETERMINIZATION

# The worlds of determinization beside blind values: at most, at least, and one for so many `samples`.
_SIDE_WORLDS, _SIDE_FEWEST, _SIDE_SHARE = 512, 16, 8
_SIDE_WORK = 0.4  # the side figures' share of the progress
_LEADING = 5  # the moves that a short answer may list
FULL_SAMPLES = 1024  # from here on, the budget changes only the precision


class Valuation(NamedTuple):
    """`valued` has the best move first. All its figures are over the worlds of `belief`."""

    valued: list[Valued]
    asked: Valued | None
    belief: Belief
    floor_first: bool  # whether `auto` put the guaranteed values in front
    gap: float | None  # of the equilibrium, if one was solved

    @property
    def best(self) -> Valued:
        return self.valued[0]


class _Task(NamedTuple):
    """The moves to value. The one `asked` about may not be among them: a marriage led in silence."""

    position: Position
    moves: Sequence[Move]
    asked: Move | None
    reads: bool  # whether the play weights the hands
    belief: Belief
    budget: Budget
    brief: bool = False  # whether only the figures of the leading moves are wanted, with none beside them

    def unvalued(self) -> list[Valued]:
        stakes = stakes_of(self.position)
        return [Valued(move, stakes) for move in dict.fromkeys([*self.moves, *filter(None, [self.asked])])]

    def valuation(
        self, valued: list[Valued], gap: float | None = None, floor_first: bool = False
    ) -> Valuation:
        listed = ranked(_with_frequencies(valued[: len(self.moves)]))
        played = next((v for v in (*listed, valued[-1]) if v.move == self.asked), None)
        return Valuation(listed, played, self.belief, floor_first, gap)


def _task(
    position: Position, moves: Sequence[Move], asked: Move | None, reads: bool, budget: Budget
) -> _Task:
    """`reads` is the method's habit, which the position may overrule."""
    reads = reads if position.read_play is None else position.read_play
    return _Task(position, moves, asked, reads, belief_of(position, reads), budget)


def _merged(valued: Sequence[Valued], changed: Sequence[Valued]) -> list[Valued]:
    by_move = {v.move: v for v in changed}
    return [by_move.get(v.move, v) for v in valued]


def _with_frequencies(valued: list[Valued]) -> list[Valued]:
    """Only an equilibrium can show that a mix earns something. Among other blind values, the best is always played."""
    if valued[0].blind is None or valued[0].method == "equilibrium":
        return valued
    best = best_of(valued)
    return [replace(v, frequency=float(v is best)) for v in valued]


def _with_open_cards(task: _Task, floors: Collection[Move]) -> list[Valued]:
    """Exactly where that is possible, and with the guaranteed value in front for the moves in `floors`."""
    position, worlds, budget, valued = task.position, task.belief.worlds, task.budget, task.unvalued()
    few = len(worlds) <= (budget.samples or DETERMINIZATION.samples)
    whole = [v for v in valued if few or v.move in floors or not draws(position, v.move)]
    end = 1.0 if len(whole) == len(valued) else 0.05
    whole = over_all_worlds(worlds, whole, budget.part(0, end / 10 if floors else end))
    floored = with_floors(worlds, [v for v in whole if v.move in floors], budget.part(end / 10, end))
    whole = _merged(whole, [replace(v, method="guaranteed") for v in floored])
    rivals = [max(v.utility for v in whole), max(v.open_card_utility for v in whole)] if whole else []
    valued = _merged(valued, whole)
    rest = [v for v in valued if v.open_cards is None]
    return _merged(valued, over_a_sample(worlds, rest, rivals, budget.part(end, 1)))


def _with_side_figures(task: _Task, valued: list[Valued], budget: Budget) -> list[Valued]:
    """The floors and the open-card values that stand beside blind ones."""
    worlds = task.belief.worlds
    exact = over_all_worlds(
        worlds, [v for v in valued if has_floor(task.position, v.move)], budget.part(0, 0.1)
    )
    valued = _merged(valued, with_floors(worlds, exact, budget.part(0.1, 0.6)))
    samples = budget.samples or MAX_SAMPLES
    size = min(_SIDE_WORLDS, max(samples // _SIDE_SHARE, min(samples, _SIDE_FEWEST)))
    rest = [v for v in valued if v.open_cards is None]
    return _merged(valued, over_a_sample(worlds, rest, [], replace(budget.part(0.6, 1), samples=size)))


def _with_floors_that_matter(task: _Task, valued: list[Valued], leading: int) -> list[Valued]:
    """Floors for just those moves that are, or by them might be, among the `leading` or the best of their kind."""
    quiet, worlds = replace(task.budget, progress=None), task.belief.worlds
    last = sorted((v.utility for v in valued), reverse=True)[:leading][-1]
    bars = {best.move.close: min(last, best.utility) for best in best_of_each_kind(valued) if best}
    exact = over_all_worlds(worlds, [v for v in valued if has_floor(task.position, v.move)], quiet)
    hopeful = [
        v
        for v in exact
        if v.move == task.asked or max(v.utility, v.open_card_utility) >= bars[v.move.close] - TIE
    ]
    return _merged(valued, with_floors(worlds, hopeful, quiet))


def _held_to_floors(task: _Task, valued: list[Valued]) -> list[Valued]:
    return [held_to_its_floor(v, task.position) for v in valued]


def _solved(task: _Task, ending: Ending) -> tuple[list[Valued], float]:
    prepare_for_endings(task.budget.threads)
    valued = _with_side_figures(task, task.unvalued(), task.budget.part(0, _SIDE_WORK))
    return by_equilibrium(ending, valued, task.budget.part(_SIDE_WORK, 1))


def _exhausted(task: _Task) -> list[Valued]:
    """With the stock gone no card is hidden, so all figures are one."""
    valued = _with_side_figures(task, task.unvalued(), task.budget)
    return [replace(v, method="guaranteed", blind=v.open_cards) for v in valued]


def _floor_stands_in_front(position: Position) -> bool:
    """Late in a deal the play says much about the hands. Where it is not known, blind values would mislead."""
    late = not position.stock_is_open or position.face_down == 1
    return not position.face_down or (late and not position.has_history)


def _scant_samples(budget: Budget) -> int | None:
    """The number of samples, if it is too small to pay for the endings that the default budget solves."""
    return budget.samples if budget.samples and budget.samples < FULL_SAMPLES else None


def _determinization(task: _Task) -> Valuation:
    return task.valuation(_with_open_cards(task, floors=()))


def _guaranteed(task: _Task) -> Valuation:
    floors = [v.move for v in task.unvalued() if has_floor(task.position, v.move)]
    return task.valuation(_with_open_cards(task, floors))


def _rollout(task: _Task) -> Valuation:
    """No figures stand beside these, but a close is explained by its results with open cards."""
    valued = task.unvalued()
    closes = over_all_worlds(
        task.belief.worlds, [v for v in valued if v.move.close], task.budget.part(0, _SIDE_WORK)
    )
    valued = _merged(valued, [replace(v, open_cards=None) for v in closes])
    return task.valuation(by_rollouts(task.belief.worlds, valued, task.budget.part(_SIDE_WORK, 1)))


def _equilibrium(task: _Task) -> Valuation:
    with blaming("method"):
        check_solvable(task.position)
    if not task.position.face_down:
        return task.valuation(_exhausted(task))
    return task.valuation(*_solved(task, ending_of(task.position, *ranges_of(task.position, task.reads))))


def _auto(task: _Task) -> Valuation:
    """The equilibrium where that is quick, else rollouts."""
    position, gap = task.position, None
    if not position.face_down:
        valued = _exhausted(task)
    elif ending := quick_ending(position, task.reads, _scant_samples(task.budget)):
        valued, gap = _solved(task, ending)
    else:
        FLOORS.start(task.budget.threads)
        valued = by_rollouts(task.belief.worlds, task.unvalued(), task.budget.part(0, 1 - _SIDE_WORK))
        if task.brief and not _floor_stands_in_front(position):
            valued = _with_floors_that_matter(task, valued, _LEADING)
        else:
            valued = _with_side_figures(task, valued, task.budget.part(1 - _SIDE_WORK, 1))
        valued = _held_to_floors(task, valued)
    if _floor_stands_in_front(position):
        return task.valuation(
            [replace(v, method="guaranteed", frequency=None) for v in valued], gap, floor_first=True
        )
    return task.valuation(valued, gap)


_METHODS = {
    "auto": _auto,
    "determinization": _determinization,
    "guaranteed": _guaranteed,
    "rollout": _rollout,
    "equilibrium": _equilibrium,
}
_READING_METHODS = ("auto", "equilibrium")


def value_position(
    position: Position,
    moves: Sequence[Move],
    asked: Move | None,
    method: str,
    budget: Budget,
    brief: bool = False,
) -> Valuation:
    """Value the moves by a method, and the one asked about."""
    return _METHODS[method](
        _task(position, moves, asked, method in _READING_METHODS, budget)._replace(brief=brief)
    )


def deciding_values(position: Position, moves: Sequence[Move], budget: Budget) -> Valuation:
    """As `auto`, but sooner: figures that cannot change the best move may be left out."""
    task = _task(position, moves, None, True, budget)
    if _floor_stands_in_front(position):
        return _auto(task)
    if ending := quick_ending(position, task.reads, _scant_samples(budget)):
        return task.valuation(*by_equilibrium(ending, task.unvalued(), budget))
    valued = _with_floors_that_matter(task, by_rollouts(task.belief.worlds, task.unvalued(), budget), 1)
    return task.valuation(_held_to_floors(task, valued))


def can_wait_for_the_solver(budget: Budget) -> bool:
    """A lead to trick 4 takes seconds to solve, and no time limit can cut that short."""
    return budget.time is None and _scant_samples(budget) is None


def solved_instead(position: Position, valuation: Valuation, budget: Budget) -> Valuation:
    """The same moves by the equilibrium, however long that takes. The side figures stay."""
    listed, asked, reads = valuation.valued, valuation.asked, valuation.belief.inference is not None
    valued = [*listed, asked] if asked and all(asked is not v for v in listed) else listed
    task = _Task(
        position, [v.move for v in listed], asked.move if asked else None, reads, valuation.belief, budget
    )
    return task.valuation(*by_equilibrium(ending_of(position, *ranges_of(position, reads)), valued, budget))
