"""What a player remembers of a position: its fields, of which the counts may be ranges and the tricks partial."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kiebitz.cards import suit_name
from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.language import Sentence, tr
from kiebitz.reading.fields import is_blank, parse_int, tidy
from kiebitz.results import Json
from kiebitz.schnapsen.fields import FIELD_NAMED, MOST_POINTS, MOST_TRICKS, ROUGH_FIELDS
from kiebitz.schnapsen.game.hints import hints_text
from kiebitz.schnapsen.game.position import labelled
from kiebitz.schnapsen.reading.fields import (
    CARD_LISTS,
    Facts,
    read_facts,
    with_lead_on_the_table,
)
from kiebitz.schnapsen.rules import GOAL

TRICK_FIELDS = tuple(field.name for field in ROUGH_FIELDS)
_MOST = dict.fromkeys(("points", "opp_points", "points_at_close", "opp_points_at_close"), GOAL - 1)
_MOST |= dict.fromkeys(TRICK_FIELDS, MOST_TRICKS)
_BETWEEN = re.compile(r"([0-9]{1,3}) *(?:-|\.\.\.?|to|bis) *([0-9]{1,3})")
_BEYOND = re.compile(r"(<=|>=|<|>|under|over) *([0-9]{1,3})|([0-9]{1,3}) *\+")


class Span(NamedTuple):
    """The whole numbers from `low` to `high`."""

    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def _parse_span(value: object, most: int) -> Span:
    """One number, a pair of them, or text: `25-40`, `33+`, `<33`, or `?` for anything."""
    text = "-".join(map(tidy, value)) if isinstance(value, list | tuple) else tidy(value).lower()
    if text == "?":
        return Span(0, most)
    if match := _BETWEEN.fullmatch(text):
        span = Span(int(match[1]), int(match[2]))
    elif match := _BEYOND.fullmatch(text):
        sign, bound = {"under": "<", "over": ">"}.get(match[1], match[1] or ">="), int(match[2] or match[3])
        span = Span(0, bound - (sign == "<")) if "<" in sign else Span(bound + (sign == ">"), MOST_POINTS)
    else:
        try:
            number = parse_int(value, 0, MOST_POINTS if most == GOAL - 1 else most)
        except InvalidText as error:
            advice = "25-40" if most > MOST_TRICKS else "1..3"  # a spreadsheet turns 1-3 into a date
            raise error.reworded(
                tr("{reason}, or a range such as {example}", reason=error.reason, example=advice)
            ) from None
        return Span(number, number)
    if not span.low <= min(span.high, most):
        raise InvalidText(
            tr(
                "{value} holds no number from 0 to {most}; write the smaller one first",
                value=quoted(value),
                most=most,
            ),
            code="empty_range",
        )
    return Span(span.low, min(span.high, most))


@dataclass(frozen=True)
class Remembered:
    """`facts` are as in `read_facts`, but each count is a `Span`, and marriages are () if there were none."""

    facts: Facts
    notes: tuple[Sentence, ...] = field(default=(), compare=False)  # on how the fields were read

    @classmethod
    def parse(cls, fields: Mapping[str, Any]) -> "Remembered":
        facts = read_facts({name: value for name, value in fields.items() if name not in _MOST})
        for name, most in _MOST.items():
            if not is_blank(fields.get(name)):
                with blaming(name):
                    facts[name] = _parse_span(fields[name], most)
        for name in ("marriages", "opp_marriages"):
            if not is_blank(fields.get(name)):
                facts.setdefault(name, ())
        return cls(*with_lead_on_the_table(facts))

    def exact(self, name: str) -> bool:
        """Whether a count is given as one number."""
        return name in self.facts and self.facts[name].low == self.facts[name].high

    @property
    def has_ranges(self) -> bool:
        return any(name in self.facts and not self.exact(name) for name in _MOST)

    @property
    def has_tricks(self) -> bool:
        return any(name in self.facts for name in TRICK_FIELDS)

    def changed(self, **facts: Any) -> "Remembered":
        """With other facts; None forgets one."""
        return Remembered({name: value for name, value in (self.facts | facts).items() if value is not None})

    def to_dict(self) -> Json:
        """The fields that give these facts again."""
        fields: Json = {}
        for name, value in self.facts.items():
            if name in (*CARD_LISTS, "marriages", "opp_marriages"):
                fields[name] = " ".join(value) or "none"
            elif name in _MOST:
                fields[name] = value.low if self.exact(name) else str(value)
            elif name == "hints":
                fields[name] = hints_text(value)
            elif name == "history":
                fields[name] = "; ".join(map(str, value))
            elif name not in ("rules", "face_up"):
                fields[name] = value
        fields["trump"] = self.facts.get("face_up", self.facts["trump"])
        return fields | self.facts["rules"].to_dict()

    def __str__(self) -> str:
        lines = {name: text for name, text in self.to_dict().items() if name in self.facts}
        trump = self.facts.get("face_up") or suit_name(self.facts["trump"])
        lines |= {"rules": self.facts["rules"], "trump": trump}
        order = sorted(lines, key=lambda name: (name != "hand", name != "trump", name == "rules"))
        return labelled({tr(FIELD_NAMED[name].label): str(lines[name]) for name in order})
