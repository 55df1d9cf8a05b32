"""Traces as lines that the board can play through: moves, and `draw CARD` for each card of mine that was hidden."""

from collections import Counter

import numpy as np

from kiebitz.cards import Suit
from kiebitz.schnapsen.advice.explained import Parting, PlayedOut
from kiebitz.schnapsen.advice.reasons.comparison import Comparison
from kiebitz.schnapsen.engine.encoding import card_of, cards_of, decode_move, decode_stock
from kiebitz.schnapsen.values.traces import COLUMN, ME, NO_MOVE, OPP, SHOWN, Flags, Trace

_LIKELY_MOVES = 6
_FEWEST_WORLDS = 3  # that must share a step for it to be called likely


def _steps(trace: Trace, world: int, step: int, trump: Suit) -> tuple[str, ...]:
    """The move at a step, and my draw after it. A card that I could have named is no step of its own."""
    rows = trace.steps[world].tolist()
    before, after = rows[step], rows[min(step + 1, len(rows) - 1)]
    if before[-1] == NO_MOVE:
        return ()
    move = decode_move(before[-1], trump)
    mine, held = (row[COLUMN["hand" if row[COLUMN["turn"]] == ME else "other"]] for row in (before, after))
    his = before[COLUMN["other" if before[COLUMN["turn"]] == ME else "hand"]]
    face_down = decode_stock(before[COLUMN["stock"]], trump)[0]
    drawn = card_of((held & ~mine).bit_length() - 1, trump) if held & ~mine else None
    could_draw = {*face_down, *cards_of(his & ~before[SHOWN], trump)} - {move.card}
    return (move, f"draw {drawn}") if drawn in face_down and len(could_draw) > 1 else (move,)


def likely_line(c: Comparison, trace: Trace) -> str:
    """At each step what happens most often in the worlds that are left."""
    worlds, line = list(range(len(c.states))), list[str]()
    for step in range(_LIKELY_MOVES):
        kinds: dict[tuple[int, int], list[int]] = {}
        hands = trace.of_seat(ME, "hand", "other")[:, step + 1].tolist()
        moves: Counter[int] = Counter()
        for world in worlds:
            move = int(trace.moves[world, step])
            moves[move] += c.chances[world]
            kinds.setdefault((move, hands[world]), []).append(world)
        likeliest = moves.most_common(1)[0][0]
        if (
            not c.exhaustive
            and sum(len(w) for (move, _), w in kinds.items() if move == likeliest) < _FEWEST_WORLDS
        ):
            break
        alike = (members for (move, _), members in kinds.items() if move == likeliest)
        worlds = max(alike, key=lambda members: c.chances[members].sum())
        line += _steps(trace, worlds[0], step, c.position.trump)
    return ", ".join(line)


def parting(c: Comparison, showing: Flags | None) -> Parting | None:
    """Of the worlds in which the better move gains, one with the usual gain that shows the reason."""
    gains = c.gaps > 0
    if showing is not None and (gains & showing).any():
        gains &= showing
    if not gains.any():
        return None
    usual = Counter(c.gaps[gains].tolist()).most_common(1)[0][0]
    world, trump = int(np.argmax(c.chances * (gains & (c.gaps == usual)))), c.position.trump

    def played_out(move: str, trace: Trace) -> PlayedOut:
        steps = (words for step in range(trace.moves.shape[1]) for words in _steps(trace, world, step, trump))
        return PlayedOut(move, ", ".join(steps), int(trace.results[world]))

    return Parting(
        " ".join(cards_of(int(c.first.of_seat(OPP, "hand", "other")[world, 0]), trump)),
        " ".join(decode_stock(int(c.states[world, COLUMN["stock"]]), trump)[0]),
        [played_out(c.move, c.first), played_out(c.other, c.second)],
    )
