"""Exact answers with all cards face up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from kiebitz.compute.work import Budget, Progress, map_all
from kiebitz.errors import IllegalMove, ImpossiblePosition
from kiebitz.language import say, sayn, tr
from kiebitz.results import SUMMARY, Json, Key, Result, Summary, listed
from kiebitz.schnapsen.game.deal import Deal, Outcome
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position

if TYPE_CHECKING:
    from kiebitz.compute.compiled import Ints

_POSITIONS_A_CALL = 250


class SolvedMove(NamedTuple):
    move: Move
    value: int


@dataclass(frozen=True)
class Solution(Result):
    """Every move's game points with best play on both sides, best first, and one best `line` to the end."""

    position: Position
    moves: tuple[SolvedMove, ...]
    line: tuple[Move, ...]
    outcome: Outcome

    KEYS = (
        "value",
        "best",
        "best_moves",
        "moves",
        "line",
        Key("ending", str, lambda solved: solved.outcome.reason),
        SUMMARY,
        Key("notes", list[str], lambda solved: solved.position.notes),
        Key("note_codes", list[str], lambda solved: [note.code for note in solved.position.notes]),
        "position",
    )

    @property
    def value(self) -> int:
        return self.moves[0].value

    @property
    def best(self) -> Move:
        return self.moves[0].move

    @property
    def best_moves(self) -> tuple[Move, ...]:
        return tuple(entry.move for entry in self.moves if entry.value == self.value)

    @property
    def summary(self) -> Summary:
        moves = listed(self.best_moves, "or")
        all_alike = len(self.best_moves) == len(self.moves) > 1
        points = abs(self.value)
        if self.value > 0 and all_alike:
            result = sayn(
                "open_win_any_move",
                "With all cards face up you win {n} game point, whatever you play.",
                "With all cards face up you win {n} game points, whatever you play.",
                points,
            )
        elif self.value > 0:
            result = sayn(
                "open_win",
                "With all cards face up you win {n} game point, with {moves}.",
                "With all cards face up you win {n} game points, with {moves}.",
                points,
                moves=moves,
            )
        elif all_alike:
            result = sayn(
                "open_loss_any_move",
                "With all cards face up you lose {n} game point, whatever you play.",
                "With all cards face up you lose {n} game points, whatever you play.",
                points,
            )
        else:
            result = sayn(
                "open_loss",
                "With all cards face up you lose {n} game point, with {moves}.",
                "With all cards face up you lose {n} game points, with {moves}.",
                points,
                moves=moves,
            )
        return Summary.of(result, self._ending_in_words())

    def _ending_in_words(self) -> str:
        match self.outcome.reason:
            case "last trick":
                return say(
                    "line_last_trick", "In the line shown, nobody reaches 66, so the last trick decides."
                )
            case "close made":
                return say("line_close_made", "In the line shown, the close is made.")
            case "close failed":
                return say("line_close_fails", "In the line shown, the close fails.")
        if self.value > 0:
            return say("line_you_go_out", "In the line shown, you are first to 66.")
        return say("line_opp_goes_out", "In the line shown, the opponent is first to 66.")

    def _table(self) -> list[Json]:
        return [entry._asdict() for entry in self.moves]


def require_turn(position: Position) -> None:
    if not isinstance(position, Position):
        raise TypeError(
            f"expected a Position, from Position.parse or Deal.view, not {type(position).__name__}"
        )
    if position.waiting:
        raise IllegalMove(tr("this seat has no move: it is the opponent's turn, or the deal is over"))


def with_open_cards(position: Position) -> Position:
    """The position with `opp_hand` and `stock`, which are no secret once the stock is exhausted."""
    require_turn(position)
    if position.opp_hand is not None:
        return position
    if position.face_down:
        raise ImpossiblePosition(
            tr("solve needs all cards face up: give opp_hand and stock, or use analyze for hidden cards"),
            "opp_hand",
        )
    return replace(position, opp_hand=position.unseen, stock=())


def open_card_moves(position: Position) -> list[SolvedMove]:
    """Every move's value, best first. Among equals the simplest move comes first."""
    import numpy as np

    from kiebitz.schnapsen.engine.encoding import encode, encode_moves
    from kiebitz.schnapsen.engine.search import value_moves
    from kiebitz.schnapsen.engine.transpositions import thread_memory

    moves = position.legal_moves()
    values = np.zeros((1, len(moves)), dtype=np.int64)
    value_moves(thread_memory(), encode([position]), encode_moves(moves, position.trump), values)
    solved = map(SolvedMove, moves, values[0].tolist())
    return sorted(solved, key=lambda entry: (-entry.value, entry.move.close, not entry.move.marry))


def solve(position: Position) -> Solution:
    """Solve a position with all cards face up."""
    position = with_open_cards(position)
    moves = open_card_moves(position)
    deal = Deal.from_position(position).play(moves[0].move)
    while deal.outcome is None:
        deal = deal.play(open_card_moves(deal.open_cards())[0].move)
    return Solution(position, tuple(moves), tuple(move for _, move in deal.history), deal.outcome)


def open_card_values(
    positions: Iterable[Position], *, threads: int | None = None, progress: Progress | None = None
) -> "Ints":
    """Just the value of each open-card position, as an array, on all cores: the fast way to label many."""
    import numpy as np

    from kiebitz.schnapsen.engine.encoding import encode
    from kiebitz.schnapsen.engine.search import value_states
    from kiebitz.schnapsen.engine.transpositions import thread_memory

    batch = positions if isinstance(positions, Sequence) else list(positions)
    values = np.zeros(len(batch), dtype=np.int64)

    def label(first: int) -> None:
        states = encode([with_open_cards(position) for position in batch[first : first + _POSITIONS_A_CALL]])
        value_states(thread_memory(), states, False, values[first:])

    map_all(label, range(0, len(batch), _POSITIONS_A_CALL), Budget(threads=threads, progress=progress))
    return values
