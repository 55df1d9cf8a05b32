"""JSON Schema from the library's own classes.

An answer is mostly its class's fields, so a `Shape` takes its keys and their types from the annotations, and
names only what `to_dict` adds or changes. Besides annotations and other shapes, a type can be written as
`[X]` for a list, `{str: X}` for a map, `(X, Y)` for one or the other, and `{"a", "b"}` for one of these texts.
"""

import inspect
from collections.abc import Collection, Mapping
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from kiebitz.results import Json

_PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


class Shape:
    """An object with the fields or keys of its `sources`, less those it is `without`, and with `keys`.

    `optional` keys may be missing. So may, in a `sparse` one, all that would be null.
    """

    of_class: dict[type, "Shape"] = {}

    def __init__(
        self,
        name: str,
        /,
        *sources: "type | Shape | Mapping[str, Any]",
        without: Collection[str] = (),
        optional: Collection[str] = (),
        sparse: bool = False,
        **keys: Any,
    ) -> None:
        self.name, self.optional = name, set(optional)
        self.keys: Json = {}
        for source in sources:
            if isinstance(source, Shape):
                self.keys |= source.keys
                self.optional |= source.optional
            elif isinstance(source, type):
                Shape.of_class.setdefault(source, self)
                for base in reversed(source.__mro__):
                    self.keys |= inspect.get_annotations(base)
            else:
                self.keys |= source
        self.keys = {key: kind for key, kind in self.keys.items() if key not in without} | keys
        if sparse:
            self.optional |= {key for key, kind in self.keys.items() if NoneType in get_args(kind)}


def schema(kind: Any, components: dict[str, Json]) -> Json:
    """The schema of a type. Those of the shapes in it are added to `components`, and referred to."""
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, Shape):
        if kind.name not in components:
            properties = {key: schema(inner, components) for key, inner in kind.keys.items()}
            required = [key for key in properties if key not in kind.optional]
            components[kind.name] = {"type": "object", "properties": properties, "required": required}
        return {"$ref": f"#/components/schemas/{kind.name}"}
    if isinstance(kind, set):
        return {"type": "string", "enum": sorted(kind)}
    if isinstance(kind, tuple) or origin in (Union, UnionType):
        return {"anyOf": [schema(one, components) for one in arguments or kind]}
    if isinstance(kind, list) or origin in (tuple, list):
        return {"type": "array", "items": schema((arguments or kind)[0], components)}
    if isinstance(kind, dict) or origin in (dict, Mapping):
        values = arguments[1] if arguments else kind[str]
        return {"type": "object", "additionalProperties": schema(values, components)}
    if kind is Any:
        return {}
    kind = NoneType if kind is None else kind
    for plain, name in _PLAIN.items():
        if issubclass(kind, plain):
            return {"type": name}
    return schema(Shape.of_class[kind], components)
