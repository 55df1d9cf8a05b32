"""From a question's cards to the solver's masks, and from the solved ending back to an answer."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import Budget
from kiebitz.errors import ImpossiblePosition, LimitExceeded
from kiebitz.language import Sentence, say, sayn, tr
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.equilibrium.answer import Equilibrium, MixedMove, StrategyLine
from kiebitz.schnapsen.advice.equilibrium.fields import OppHabit
from kiebitz.schnapsen.beliefs.inference import Range
from kiebitz.schnapsen.beliefs.ranges import can_be_read, ranges_of
from kiebitz.schnapsen.engine.encoding import cards_of, decode_move, mask_of
from kiebitz.schnapsen.engine.state import CLOSE
from kiebitz.schnapsen.equilibrium.cost import cost_of
from kiebitz.schnapsen.equilibrium.ending import Ending, check_solvable, ending_of
from kiebitz.schnapsen.equilibrium.habits import NO_HABIT, Habit
from kiebitz.schnapsen.equilibrium.limits import GIGABYTE
from kiebitz.schnapsen.equilibrium.solved import POINTS, Solved
from kiebitz.schnapsen.equilibrium.solver import solve_ending
from kiebitz.schnapsen.game.history import SEATS
from kiebitz.schnapsen.game.position import Cards, Position
from kiebitz.schnapsen.values.match_equity import stakes_of

MOST_LINES = 1_000_000  # of a strategy
_NEVER = 0.005  # a marriage that is led in silence less often is not listed


class Question(NamedTuple):
    ending: Ending
    sources: dict[str, str]
    notes: tuple[Sentence, ...]
    gap: float
    memory: int


def reads_play(position: Position) -> bool:
    return position.read_play is not False and can_be_read(position)


def _as_range(weights: dict[Cards, float], allowed: Range, position: Position, name: str) -> Range:
    """Given hands, as far as the known cards and the hints allow them."""
    hands = np.array([mask_of(hand, position.trump) for hand in weights])
    kept = Range(hands, np.array(list(weights.values())) * allowed.weights_of(hands))
    if not kept.weights.any():
        raise ImpossiblePosition(
            tr("{name}: none of its hands fits the cards that are known", name=name), name
        )
    return kept


def question_of(
    position: Position,
    mine: dict[Cards, float] | None,
    theirs: dict[Cards, float] | None,
    gap: float,
    memory: int,
) -> Question:
    check_solvable(position)
    reads, given = reads_play(position), {"range": mine, "opp_range": theirs}
    plain = ranges_of(position, read=False)
    ranges = list(ranges_of(position) if reads and None in (mine, theirs) else plain)
    sources, notes = dict.fromkeys(given, "history" if reads else "even"), list(position.notes)
    for seat, (name, weights) in enumerate(given.items()):
        if weights is not None:
            ranges[seat], sources[name] = _as_range(weights, plain[seat], position, name), "given"
            if unfit := int((plain[seat].weights_of(ranges[seat].hands) == 0).sum()):
                notes.append(
                    sayn(
                        "range_hands_left_out",
                        "Left out of {name}, as the known cards rule them out: {n:,} hand.",
                        "Left out of {name}, as the known cards rule them out: {n:,} hands.",
                        unfit,
                        name=name,
                    )
                )
    if mine is not None and not mine.get(position.hand):
        notes.append(
            say(
                "hand_not_in_range", "Your hand is not in the range, so the opponent does not reckon with it."
            )
        )
    if set(sources.values()) == {"history"}:
        notes.append(say("ranges_from_history", "Both players' hands are weighted by their play so far."))
    elif set(sources.values()) == {"even"} and not position.hints:
        notes.append(
            say("ranges_even", "Both players may hold any hand that the known cards allow, all alike.")
        )
    return Question(ending_of(position, *ranges), sources, tuple(notes), gap, memory)


def _strategy(solved: Solved, depth: int) -> Iterator[StrategyLine]:
    """Every first move of every hand, and below it the moves that are made at all."""
    ending, trump = solved.ending, solved.ending.position.trump
    hand_text = cache(lambda mask: " ".join(cards_of(mask, trump)))
    move_of = cache(lambda code: decode_move(code, trump))
    hands, chances, moves = (
        ending.mine.hands.tolist(),
        ending.chances.round(9).tolist(),
        solved.moves.tolist(),
    )
    frequencies, values = (
        (figures.T.round(6) + 0.0).tolist() for figures in (solved.frequencies, solved.values)
    )
    for hand, move in np.argwhere(solved.game.legal.T).tolist():
        figures = frequencies[hand][move], values[hand][move]
        yield StrategyLine("me", "", hand_text(hands[hand]), chances[hand], move_of(moves[move]), *figures)
    if (lines := sum(map(len, solved.game.diaries))) > MOST_LINES:
        message = tr(
            "{depth} moves deep, the strategy has {lines:,} lines, over the limit of {limit:,}",
            depth=depth,
            lines=lines,
            limit=MOST_LINES,
        )
        raise LimitExceeded(message, "depth", limit=MOST_LINES)
    later = [(spot, mix) for spot, mix in solved.choices().items() if spot.after]
    for spot, mix in sorted(later, key=lambda entry: (len(entry[0].after), entry[0].after, entry[0].hand)):
        after = ", ".join(map(move_of, spot.after))
        for code, share in mix.items():
            if frequency := rounded(share):
                yield StrategyLine(
                    SEATS[spot.seat], after, hand_text(spot.hand), None, move_of(code), frequency, None
                )


def _moves(solved: Solved, match_win: Floats | None) -> tuple[MixedMove, ...]:
    listed = solved.ending.position.legal_moves()
    return tuple(
        MixedMove(
            move,
            rounded(frequency),
            rounded(chances @ POINTS),
            {result: rounded(chances[result + 3]) for result in (3, 2, 1, -1, -2, -3)},
            None if match_win is None else rounded(chances @ match_win),
        )
        for move, frequency, _, chances in solved.asked_moves()
        if move in listed or frequency >= _NEVER
    )


def answer_to(question: Question, habit: OppHabit | None, depth: int, budget: Budget) -> Equilibrium:
    ending, position = question.ending, question.ending.position
    utility, match_win = stakes_of(position)
    binding = NO_HABIT
    if habit is not None:
        binding = Habit(kept=mask_of([habit.kept], position.trump)) if habit.kept else Habit(shunned=CLOSE)
    solved = solve_ending(
        ending,
        budget,
        utility=utility,
        gap=question.gap,
        habit=binding,
        memory=question.memory,
        recorded=depth if depth > 1 else 0,
        measures=() if match_win is None else (POINTS, match_win),
    )

    def with_bounds(measure: Floats, lower: float, upper: float) -> list[float]:
        return [rounded(figure) for figure in (np.clip(solved.chances @ measure, lower, upper), lower, upper)]

    in_points = with_bounds(
        POINTS, *(solved.measured[0] if solved.measured else (solved.lower, solved.upper))
    )
    in_match = [None] * 3 if match_win is None else with_bounds(match_win, *solved.measured[1])
    error, cost = max(solved.upper - solved.lower, solved.regret), cost_of(ending)
    notes = [
        *question.notes,
        say(
            "one_hand_of_many",
            "One hand's value depends on which equilibrium was found. The average over all hands does not.",
        ),
    ]
    if error > question.gap and budget.out_of_time():
        notes.append(
            say(
                "equilibrium_out_of_time",
                "The time ran out at a gap of {gap:.2g}. The bounds hold, but the frequencies are rough.",
                gap=error,
            )
        )
    elif error > question.gap:
        notes.append(
            say(
                "equilibrium_out_of_rounds",
                "It stopped after {rounds:,} rounds, at a gap of {gap:.2g}. The bounds hold, but the "
                "frequencies are rough.",
                rounds=solved.rounds,
                gap=error,
            )
        )
    return Equilibrium(
        position=position,
        moves=_moves(solved, match_win),
        value=in_points[0],
        lower=in_points[1],
        upper=in_points[2],
        gap=rounded(solved.upper - solved.lower),
        regret=rounded(solved.regret),
        mix_worth=rounded(solved.mix_worth),
        match_win=in_match[0],
        match_win_lower=in_match[1],
        match_win_upper=in_match[2],
        ranges=question.sources,
        deals=cost.deals,
        rounds=solved.rounds,
        memory_gb=round(cost.memory / GIGABYTE, 2),
        strategy=tuple(_strategy(solved, depth)),
        notes=tuple(notes),
    )
