"""Reading what an equilibrium takes beside its position: ranges, a habit, and limits."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kiebitz.cards import Card, parse_card, parse_cards
from kiebitz.errors import ImpossiblePosition, InvalidText, LimitExceeded, quoted
from kiebitz.language import tr, tr_later, trn
from kiebitz.reading.fields import is_blank, parse_positive, tidy
from kiebitz.schnapsen.equilibrium.limits import DEFAULT_GAP, LEAST_GAP
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK, in_order
from kiebitz.schnapsen.game.position import Cards, Position

RangeText = Mapping[str, float] | Iterable[str] | str
MOST_HANDS = math.comb(len(PACK), HAND_SIZE)
_MOST_WEIGHT = 10**15
_RANGE_FORM = tr_later(
    'write hands with weights, such as "AS TH QC AD KD: 2, AS TH QC AD QD: 1", or a JSON object'
)


class OppHabit(NamedTuple):
    """`never close`, or with a card, `keep` it as long as another may be played."""

    kept: Card | None

    def __str__(self) -> str:
        return f"keep {self.kept}" if self.kept else "never close"


def parse_gap(value: object) -> float:
    gap = DEFAULT_GAP if is_blank(value) else parse_positive(value, 6)
    if gap < LEAST_GAP:
        raise LimitExceeded(
            tr("{value} is under the limit of {limit}", value=quoted(value), limit=LEAST_GAP), limit=LEAST_GAP
        )
    return gap


def _parse_weight(value: object) -> float:
    return 0.0 if re.fullmatch(r"0+([.,]0*)?", tidy(value)) else parse_positive(value, _MOST_WEIGHT, "weight")


def _entries(value: object) -> Iterator[tuple[object, object]]:
    """Each hand with its weight, both still unread."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError) as error:
            raise InvalidText(
                tr("this is not valid JSON ({error}); {form}", error=error, form=tr(_RANGE_FORM)),
                code="bad_json",
            ) from None
    if isinstance(value, str):
        # A comma between the digits of a weight is a decimal comma.
        for part in filter(str.strip, re.split(r"[;\n]|(?<!\d),|,(?!\d+\s*(?:[,;\n]|$))", value)):
            hand, colon, weight = part.partition(":")
            yield hand, weight if colon else 1
    elif isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, Iterable):
        yield from ((hand, 1) for hand in value)
    else:
        raise InvalidText(
            tr("{value} is not a range; {form}", value=quoted(value), form=tr(_RANGE_FORM)),
            code="not_a_range",
        )


def parse_range(value: object, position: Position, size: int) -> dict[Cards, float] | None:
    """Hands of `size` cards from `hand` and `unseen` together, with their weights; None if it is blank."""
    if is_blank(value):
        return None
    pool, weights = {*position.hand, *position.unseen}, dict[Cards, float]()
    for text, weight in _entries(value):
        if len(weights) == MOST_HANDS:
            raise LimitExceeded(tr("a range has at most {limit:,} hands", limit=MOST_HANDS), limit=MOST_HANDS)
        hand = in_order(parse_cards(text, pack=PACK, trump=position.trump))
        fault = None
        if len(hand) != size:
            fault = trn(
                "the hand {hand} has {n} card, and this player holds {size}",
                "the hand {hand} has {n} cards, and this player holds {size}",
                len(hand),
                hand=quoted(text),
                size=size,
            )
        elif gone := [card for card in hand if card not in pool]:
            fault = tr(
                "the hand {hand} holds {card}, which is neither in your hand nor unseen",
                hand=quoted(text),
                card=gone[0],
            )
        elif hand in weights:
            fault = tr("the hand {hand} is there twice", hand=quoted(text))
        if fault:
            raise ImpossiblePosition(fault, code="bad_hand", word=str(text))
        weights[hand] = _parse_weight(weight)
    if not any(weights.values()):
        raise InvalidText(
            tr("no hand has a weight above 0; {form}", form=tr(_RANGE_FORM)), code="not_a_range"
        )
    return weights


def parse_habit(value: object, position: Position) -> OppHabit | None:
    if is_blank(value):
        return None
    if re.fullmatch(r"never[\s_-]*closes?", tidy(value), re.IGNORECASE):
        return OppHabit(None)
    if not (keeping := re.fullmatch(r"keeps?[\s_-]+(.+)", tidy(value), re.IGNORECASE)):
        message = tr(
            "{value} is not a habit; write 'never close', or 'keep' and a card, such as 'keep TH'",
            value=quoted(value),
        )
        raise InvalidText(message, code="not_a_choice", choices=["never close", "keep CARD"])
    card = parse_card(keeping[1], pack=PACK, trump=position.trump)
    if card in position.played or card == position.led:
        raise ImpossiblePosition(tr("{card} has been played, so nobody can keep it", card=card), card=card)
    return OppHabit(card)
