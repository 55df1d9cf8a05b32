"""JSON Schema for the library's types: the `KEYS` of an answer, and the kind and bounds of a field."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints, is_typeddict

from kiebitz.fipsen import View
from kiebitz.games import GAMES, game_named
from kiebitz.play.match import Sitting
from kiebitz.reading.fields import Field
from kiebitz.records.decision import Seen
from kiebitz.results import Json, Key, Result, keys_of
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.fields import FIELD_NAMED
from kiebitz.schnapsen.rough.remembered import Remembered

_PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}
# What code for both games cannot name.
_STANDS_FOR: dict[Any, Any] = {
    Seen: Position | View,
    Sitting: reduce(or_, (game_named(game).Sitting for game in GAMES)),
    Result: reduce(or_, (question.gives for game in GAMES for question in game_named(game).questions)),
}

Keys = dict[str, tuple[Any, bool]]  # of each key its type, and whether it is always there


def _annotation(kind: type, name: str) -> Any:
    if isinstance(member := getattr(kind, name, None), property):
        return get_type_hints(member.fget)["return"]
    if isinstance(member, cached_property):
        return get_type_hints(member.func)["return"]
    return next(found[name] for found in map(inspect.get_annotations, kind.__mro__) if name in found)


def _alternatives(kind: Any) -> tuple[Any, ...]:
    kind = _STANDS_FOR.get(kind, kind)
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _shapes(kind: Any) -> Iterator[Keys]:
    """The keys of an object: once, or once for each class that one of its parts may be."""
    if kind in (Position, Remembered):
        declared = {name: (field, name in ("hand", "trump")) for name, field in FIELD_NAMED.items()}
        yield declared | {"waiting": (bool, False)}
        return
    if is_typeddict(kind):
        yield {name: (inner, name in kind.__required_keys__) for name, inner in get_type_hints(kind).items()}
        return
    owner = get_origin(kind) or kind
    shapes: list[Keys] = [{}]
    for entry in keys_of(owner):
        if isinstance(entry, Key):
            inner = entry.kind or _annotation(owner, entry.name)
            inner = get_args(kind)[0] if isinstance(inner, TypeVar) else inner
            omitted = getattr(owner, "OMITS_NULL", False) and NoneType in _alternatives(inner)
            added = [{entry.name: (inner, not entry.when and not omitted)}]
        else:
            parts = _alternatives(entry.kind)
            added = [
                {
                    name: (inner | None if NoneType in parts else inner, required)
                    for name, (inner, required) in shape.items()
                    if name in (entry.only or shape) and name not in entry.without
                }
                for part in parts
                if part is not NoneType
                for shape in _shapes(part)
            ]
        shapes = [shape | more for shape in shapes for more in added]
    yield from shapes


def _described(kind: Any) -> Json:
    """A class's docstring says what its keys mean. Python makes one up from the fields where there is none."""
    owner = get_origin(kind) or kind
    text = inspect.cleandoc(vars(owner).get("__doc__") or "")
    return {"description": text} if text and not text.startswith(f"{owner.__name__}(") else {}


def _name(kind: Any) -> str:
    """Both games have a `Review`, so each game's classes begin with its name."""
    owner = get_origin(kind) or kind
    game = next((game.title() for game in GAMES if game in owner.__module__.split(".")), "")
    return "".join([game, owner.__name__, *(f"Of{_name(inner)}" for inner in get_args(kind))])


def _one_of(schemas: list[Json]) -> Json:
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


class Schemas:
    """Objects are collected in `components`, and referred to."""

    def __init__(self) -> None:
        self.components: dict[str, Json] = {}
        self._kinds: dict[str, Any] = {}

    def of(self, kind: Any) -> Json:
        if isinstance(kind, Field):
            return self._field(kind)
        if len(alternatives := _alternatives(kind)) > 1:
            return _one_of([self.of(one) for one in alternatives])
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Literal:
            return {"type": "string", "enum": list(arguments)}
        if origin in (tuple, list, Sequence):
            return {"type": "array", "items": self.of(arguments[0])}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(arguments[1])}
        if kind is Any:
            return {}
        for plain, name in _PLAIN.items():
            if origin is None and issubclass(kind, plain):
                return {"type": name}
        return _one_of([self._object(kind, number, keys) for number, keys in enumerate(_shapes(kind))])

    def _field(self, field: Field) -> Json:
        schema = self.of(field.kind)
        if field.choices and field.metavar == "|".join(field.choices):  # else they may be combined
            schema["enum"] = list(field.choices)
        if field.bounds:
            low, high = field.bounds
            schema |= {"exclusiveMinimum" if field.kind is float else "minimum": low, "maximum": high}
        return schema

    def _object(self, kind: Any, number: int, keys: Keys) -> Json:
        name = _name(kind) + (str(number + 1) if number else "")
        while self._kinds.setdefault(name, kind) != kind:  # a namesake in another module
            name += "_"
        if name not in self.components:
            properties = {key: self.of(inner) for key, (inner, _) in keys.items()}
            required = [key for key, (_, always) in keys.items() if always]
            self.components[name] = {
                "type": "object",
                "properties": properties,
                "required": required,
            } | _described(kind)
        return {"$ref": f"#/components/schemas/{name}"}
