"""What moves are worth when nobody peeks: by the equilibrium where that is quick, else by rollouts."""

from collections.abc import Sequence
from dataclasses import replace

from kiebitz.compute.work import Budget
from kiebitz.schnapsen.advice.answers import TIE
from kiebitz.schnapsen.advice.figures import Valued
from kiebitz.schnapsen.advice.model_error import share_of
from kiebitz.schnapsen.beliefs.ranges import ranges_of
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.equilibrium.cost import cost_of
from kiebitz.schnapsen.equilibrium.ending import Ending, can_solve, ending_of
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.blind import blind_judge
from kiebitz.schnapsen.values.sampling import Average, sample

GAP = 0.002
_QUICK_VISITS = 3_000_000  # about half a second
_VISITS_A_SAMPLE = 150  # as much work as one world played out
_MOST_PAIRS = 2_000_000  # of hands; with more, even counting the deals takes a while


def _small_ending(position: Position, visits: int) -> Ending | None:
    """The ending over even ranges, if it takes no more visits than these."""
    if not can_solve(position):
        return None
    mine, theirs = ranges_of(position, read=False)
    if len(mine.hands) * len(theirs.hands) > _MOST_PAIRS:
        return None
    ending = ending_of(position, mine, theirs)
    return ending if cost_of(ending).visits <= visits else None


def is_quick_to_solve(position: Position) -> bool:
    """Whether the default budget solves it."""
    return position.face_down > 0 and _small_ending(position, _QUICK_VISITS) is not None


def quick_ending(position: Position, read: bool, samples: int | None) -> Ending | None:
    """The ending to solve, if that is about as quick as playing out so many worlds, or the default number."""
    ending = _small_ending(position, _QUICK_VISITS if samples is None else _VISITS_A_SAMPLE * samples)
    return ending_of(position, *ranges_of(position)) if ending and read else ending


def prepare_for_endings(threads: int | None) -> None:
    """With an empty cache, have the solver of endings compiled beside the others."""
    from kiebitz.schnapsen.equilibrium.solver import KERNELS

    KERNELS.start(threads)


def by_equilibrium(ending: Ending, valued: Sequence[Valued], budget: Budget) -> tuple[list[Valued], float]:
    """The moves against the opponent's equilibrium strategy, and how far from an equilibrium it may be."""
    from kiebitz.schnapsen.equilibrium.solver import solve_ending

    solved = solve_ending(ending, budget, utility=valued[0].stakes.utility, gap=GAP)
    found, hands = {entry.move: entry for entry in solved.asked_moves()}, int(ending.meetings[ending.asked])

    def frequency(move: Move) -> float:
        """Lists have a marriage's cards only with the marriage, which then stands for the silent lead too."""
        silent = Move.of(move.card, exchange=move.exchange, close=move.close)
        return sum(found[alike].frequency for alike in {move, silent} if alike in found)

    moves = [
        replace(
            v, method="equilibrium", blind=Average(found[v.move].chances, hands), frequency=frequency(v.move)
        )
        for v in valued
    ]
    if solved.mix_worth <= TIE:  # a mix that earns nothing is not worth a player's trouble
        usual = max(moves, key=lambda v: v.frequency or 0.0)
        moves = [replace(v, frequency=float(v is usual and bool(v.frequency))) for v in moves]
    return moves, max(solved.upper - solved.lower, solved.regret)


def by_rollouts(worlds: Worlds, valued: Sequence[Valued], budget: Budget) -> list[Valued]:
    moves, utility = [v.move for v in valued], valued[0].stakes.utility
    averages = sample(blind_judge(worlds.position), worlds, moves, utility, [], budget)
    return [
        replace(v, method="rollout", blind=average, error_share=share_of(worlds.position, v.move))
        for v, average in zip(valued, averages, strict=True)
    ]


def held_to_its_floor(valued: Valued, position: Position) -> Valued:
    """The network may misplay, and a sample may be unlucky, but the guaranteed plan can always be had."""
    floor, blind, utility = valued.guarantee, valued.blind, valued.stakes.utility
    if floor is None or blind is None or blind.blocks is None:
        return valued
    closing = valued.move.close or position.closed_by == "me"
    most = position.close_stakes(valued.move if valued.move.close else None)[0] if closing else 3
    if floor.chances[most + 3] > 1 - 1e-9:
        return replace(valued, method="guaranteed", blind=Average(floor.chances, blind.worlds))
    if floor.chances @ utility <= blind.chances @ utility:
        return valued
    return replace(
        valued, blind=Average(floor.chances, blind.worlds, blind.blocks + floor.chances - blind.chances)
    )
