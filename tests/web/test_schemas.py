"""An answer's JSON and its schema both follow its KEYS."""

from dataclasses import dataclass

from kiebitz.language import say
from kiebitz.results import Key, Keyed, Part, spaced
from kiebitz_web.schemas import Schemas


@dataclass(frozen=True)
class Figure(Keyed):
    value: float
    error: float | None = None

    ROUNDS = OMITS_NULL = True


@dataclass(frozen=True)
class Answer(Keyed):
    hand: tuple[str, ...]
    figures: tuple[Figure, ...]
    note: str = ""

    KEYS = (
        ...,
        spaced("hand"),
        Key("note", when=lambda answer: answer.note),
        Part(Figure | None, lambda answer: next(iter(answer.figures), None), ("value",)),
        "count",
    )

    @property
    def count(self) -> int:
        return len(self.figures)


def test_the_json_follows_the_keys():
    full = Answer(("AS", "TH"), (Figure(1 / 3),), say("luck", "Luck.")).to_dict()
    assert list(full.items()) == [
        ("hand", "AS TH"), ("figures", [{"value": 0.333333}]), ("note", "Luck."), ("value", 0.333333), ("count", 1)
    ]  # fmt: skip
    assert full["note"].code == "luck"
    assert Answer((), ()).to_dict() == {"hand": "", "figures": [], "value": None, "count": 0}


def test_the_schema_follows_the_keys():
    schemas = Schemas()
    schemas.of(Answer)
    answer, figure = schemas.components["Answer"], schemas.components["Figure"]
    assert (answer["required"], figure["required"]) == (["hand", "figures", "value", "count"], ["value"])
    assert answer["properties"] == {
        "hand": {"type": "string"},
        "figures": {"type": "array", "items": {"$ref": "#/components/schemas/Figure"}},
        "note": {"type": "string"},
        "value": {"anyOf": [{"type": "number"}, {"type": "null"}]},
        "count": {"type": "integer"},
    }
