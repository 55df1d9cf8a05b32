"""A mixed strategy in a player's words: lead the ten two times in three, else the king."""

from collections.abc import Sequence
from fractions import Fraction

from kiebitz.results import listed
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position

RARE = 0.03  # a move that is made less often goes unmentioned: rounds leave traces of that size
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CLOSE_ENOUGH = 0.01


def how_often(share: float) -> str:
    """The simplest fraction near a share: "two times in three", "about one time in 20"."""
    if not 0.09 < share < 0.91:
        times = 5 * round(1 / min(share, 1 - share) / 5)
        return f"about one time in {times}" if share < 0.5 else f"about {times - 1} times in {times}"
    fraction = Fraction(share).limit_denominator(len(_NUMBERS) - 1)
    about = "about " if abs(fraction - share) > _CLOSE_ENOUGH else ""
    if fraction == Fraction(1, 2):
        return f"{about}half the time"
    noun = "time" if fraction.numerator == 1 else "times"
    return f"{about}{_NUMBERS[fraction.numerator]} {noun} in {_NUMBERS[fraction.denominator]}"


def _doing(move: Move, position: Position) -> tuple[str, str]:
    """The verbs of a move, and what they are done with."""
    if position.led is not None:
        return "play", move.card
    verbs = listed(["exchange"] * move.exchange + ["close"] * move.close + ["marry"] * move.marry + ["lead"])
    in_silence = move not in position.legal_moves()
    return verbs, move.card + " without announcing the marriage" * in_silence


def mix_in_words(mix: Sequence[tuple[Move, float]], position: Position) -> str:
    """One sentence for moves and their frequencies, the most frequent first."""
    mix = [(move, share) for move, share in mix if share >= RARE] or mix[:1]
    total, clauses, verbs_before = sum(share for _, share in mix), list[str](), None
    for number, (move, share) in enumerate(mix, 1):
        verbs, card = _doing(move, position)
        # Only a plain verb carries over: "close and lead AS, else KS" would leave the close in doubt.
        doing = card if verbs == verbs_before and " " not in verbs else f"{verbs} {card}"
        last = f"else {doing}" if clauses else doing
        clauses.append(last if number == len(mix) else f"{doing} {how_often(share / total)}")
        verbs_before = verbs
    sentence = ("; " if any("," in clause for clause in clauses) else ", ").join(clauses)
    return f"{sentence[0].upper()}{sentence[1:]}."
