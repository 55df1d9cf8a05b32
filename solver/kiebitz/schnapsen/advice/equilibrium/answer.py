"""The answer of `solve_equilibrium`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from kiebitz.language import Sentence, say, tr
from kiebitz.results import SUMMARY, Json, Keyed, Result, Summary, as_text, rounded
from kiebitz.schnapsen.advice.equilibrium.fields import OppHabit
from kiebitz.schnapsen.advice.mixes import RARE, mix_in_words
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position

if TYPE_CHECKING:
    import pandas as pd

_NO_GAIN = 0.005


@dataclass(frozen=True)
class MixedMove(Keyed):
    """How often to make a move, and what it is worth against the opponent's equilibrium strategy."""

    move: Move
    frequency: float
    value: float
    outcomes: Mapping[int, float] = field(repr=False)
    match_win: float | None = None

    KEYS = (..., "win")
    OMITS_NULL = True

    @property
    def win(self) -> float:
        """The chance to win the deal."""
        return rounded(sum(chance for result, chance in self.outcomes.items() if result > 0))


class StrategyLine(NamedTuple):
    """One line of the strategies. Only the first move has `chance`, that of the hand, and `value`."""

    player: str
    after: str
    hand: str
    chance: float | None
    move: Move
    frequency: float
    value: float | None


@dataclass(frozen=True)
class HabitGain(Keyed):
    """What the opponent's habit is worth to the whole range and to the hand, and the answer without it."""

    habit: OppHabit
    gain: float
    hand_gain: float
    match_gain: float | None  # in the range's chance to win the match
    usual_best: Move
    usual_value: float

    KEYS = (..., as_text("habit"))


@dataclass(frozen=True, kw_only=True)
class Equilibrium(Result):
    """`value` is the mover's game points over the whole range, proven to lie from `lower` to `upper`.

    In a match, both play for `match_win`. Then `gap`, `regret` and `mix_worth` are in the match score, stretched
    to run from -3 to 3.
    """

    position: Position
    moves: tuple[MixedMove, ...]  # of the position's own hand, the most frequent first
    value: float
    lower: float
    upper: float
    gap: float
    regret: float
    mix_worth: float  # what keeping to one move would cost the hand, if the opponent knew
    match_win: float | None
    match_win_lower: float | None
    match_win_upper: float | None
    habit: HabitGain | None = None
    ranges: Mapping[str, str]  # where each came from: `given`, `history` or `even`
    deals: int
    rounds: int
    memory_gb: float
    strategy: tuple[StrategyLine, ...] = field(repr=False)
    notes: tuple[Sentence, ...]

    KEYS = (
        *("value", "lower", "upper", "gap", "regret", "mix_worth"),
        *("match_win", "match_win_lower", "match_win_upper"),
        *("best", "mixed", "hand_value", "moves", "habit", "ranges", "deals", "rounds", "memory_gb"),
        SUMMARY,
        "notes",
        "note_codes",
        "position",
    )

    def __getitem__(self, move: str) -> MixedMove:
        """The entry of one move: `equilibrium["close AS"]`."""
        wanted = self.position.check_move(move)
        for entry in self.moves:
            if entry.move == wanted:
                return entry
        raise KeyError(move)

    @property
    def best(self) -> Move:
        """The most frequent move."""
        return self.moves[0].move

    @property
    def note_codes(self) -> list[str]:
        return [note.code for note in self.notes]

    @property
    def mixed(self) -> bool:
        return sum(entry.frequency >= RARE for entry in self.moves) > 1

    @property
    def hand_value(self) -> float:
        """The game points of the position's own hand. Another equilibrium may give it others."""
        return rounded(sum(entry.frequency * entry.value for entry in self.moves))

    @property
    def summary(self) -> Summary:
        earns = self.mixed and self.mix_worth > _NO_GAIN
        played = self.moves if earns else self.moves[:1]
        play = mix_in_words([(entry.move, entry.frequency) for entry in played], self.position)
        if self.match_win is None:
            worth = say(
                "hand_and_range_value",
                "This hand is worth {hand_value:+.2f}. All the hands that you might hold average "
                "{value:+.3f}, proven between {lower:+.3f} and {upper:+.3f}.",
                hand_value=self.hand_value,
                value=self.value,
                lower=self.lower,
                upper=self.upper,
            )
        else:
            own = sum(entry.frequency * (entry.match_win or 0) for entry in self.moves)
            worth = say(
                "hand_and_range_match_win",
                "This hand wins the match {own:.1%} of the time. All the hands that you might hold "
                "average {value:.2%}, proven between {lower:.2%} and {upper:.2%}.",
                own=own,
                value=self.match_win,
                lower=self.match_win_lower,
                upper=self.match_win_upper,
            )
        reason = say(
            "mix_worth",
            "Keeping to one move would cost {cost:.2f} against an opponent who knew it.",
            cost=self.mix_worth,
        )
        return Summary.of(play, reason if earns else "", worth, self._habit_in_words())

    def _habit_in_words(self) -> str:
        if self.habit is None:
            return ""
        kept, gain, hand_gain = self.habit.habit.kept, self.habit.gain, self.habit.hand_gain
        if kept:
            against = tr("Against an opponent who keeps {card} as long as he may", card=kept)
        else:
            against = tr("Against an opponent who never closes")
        if self.habit.match_gain is not None:
            return say(
                "habit_match_gain",
                "{against}, your hands win the match {gain:.1%} more often on average.",
                against=against,
                gain=self.habit.match_gain,
            )
        if gain < _NO_GAIN and abs(hand_gain) < _NO_GAIN:
            return say("habit_no_gain", "{against}, you gain nothing here.", against=against)
        others = (entry for entry in self.moves if entry.value < self.hand_value - _NO_GAIN)
        if self.habit.usual_best in (entry.move for entry in others):
            return say(
                "habit_changes_move",
                "{against}, you gain {gain:.2f} on average and {hand_gain:+.2f} with this hand, which "
                "would otherwise play {move}.",
                against=against,
                gain=gain,
                hand_gain=hand_gain,
                move=self.habit.usual_best,
            )
        return say(
            "habit_gain",
            "{against}, you gain {gain:.2f} on average and {hand_gain:+.2f} with this hand.",
            against=against,
            gain=gain,
            hand_gain=hand_gain,
        )

    def strategy_frame(self) -> "pd.DataFrame":
        """Every hand's strategy as a DataFrame, one row a move."""
        import pandas as pd

        return pd.DataFrame(self.strategy, columns=list(StrategyLine._fields))

    def _table(self) -> list[Json]:
        return [entry.to_dict() for entry in self.moves]
