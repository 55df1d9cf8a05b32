"""A mixed strategy in a player's words: lead the ten two times in three, else the king."""

from collections.abc import Sequence
from fractions import Fraction

from kiebitz.language import capital, joined, say, tr, trc
from kiebitz.results import listed
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position

RARE = 0.03  # a move that is made less often goes unmentioned: rounds leave traces of that size
_FINEST = 10  # the largest denominator
_CLOSE_ENOUGH = 0.01


def _spelled(count: int) -> str:
    words = (
        trc("number", "one"),
        trc("number", "two"),
        trc("number", "three"),
        trc("number", "four"),
        trc("number", "five"),
        trc("number", "six"),
        trc("number", "seven"),
        trc("number", "eight"),
        trc("number", "nine"),
        trc("number", "ten"),
    )
    return words[count - 1]


def _times(count: int, total: int) -> str:
    part, whole = (_spelled(count), _spelled(total)) if total <= _FINEST else (count, total)
    if count == 1:
        return tr("one time in {whole}", whole=whole)
    return tr("{part} times in {whole}", part=part, whole=whole)


def how_often(share: float) -> str:
    """The simplest fraction near a share: "two times in three", "about one time in 20"."""
    if 0.09 < share < 0.91:
        fraction = Fraction(share).limit_denominator(_FINEST)
        words = tr("half the time") if fraction == Fraction(1, 2) else _times(*fraction.as_integer_ratio())
        if abs(fraction - share) <= _CLOSE_ENOUGH:
            return words
    else:
        times = 5 * round(1 / min(share, 1 - share) / 5)
        words = _times(1 if share < 0.5 else times - 1, times)
    return tr("about {how_often}", how_often=words)


def _doing(move: Move, position: Position) -> tuple[str, str]:
    """What a move does, in words, and its card alone if that needs no more than a plain verb."""
    if position.led is not None:
        return trc("mix", "play {card}", card=move.card), move.card
    card = move.card
    if move not in position.legal_moves():
        card = tr("{card} without announcing the marriage", card=card)
    done = {
        trc("mix", "exchange"): move.exchange,
        trc("mix", "close"): move.close,
        trc("mix", "marry"): move.marry,
    }
    deeds = [deed for deed in done if done[deed]]
    return listed([*deeds, trc("mix", "lead {card}", card=card)]), "" if deeds else card


def mix_in_words(mix: Sequence[tuple[Move, float]], position: Position) -> str:
    """One sentence for moves and their frequencies, the most frequent first."""
    mix = [(move, share) for move, share in mix if share >= RARE] or mix[:1]
    total, clauses, plain_before = sum(share for _, share in mix), list[str](), ""
    for place, (move, share) in enumerate(mix, 1):
        doing, plain = _doing(move, position)
        # Only a plain verb carries over: "close and lead AS, else KS" would leave the close in doubt.
        doing, plain_before = plain if plain and plain_before else doing, plain
        if place < len(mix):
            clauses.append(tr("{doing} {how_often}", doing=doing, how_often=how_often(share / total)))
        else:
            clauses.append(tr("else {doing}", doing=doing) if clauses else doing)
    between = "; " if any("," in clause for clause in clauses) else ", "
    return say("equilibrium_play", "{play}.", play=capital(joined(clauses, between)))
