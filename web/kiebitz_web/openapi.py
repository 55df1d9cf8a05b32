"""The OpenAPI description of the routes, from the table that serves them."""

import re
from collections.abc import Iterable
from typing import Any

from kiebitz import __version__
from kiebitz.cards import NOTATIONS
from kiebitz.compute.work import MAX_SEED
from kiebitz.keeping.trainer import KINDS
from kiebitz.language import languages
from kiebitz.results import Json
from kiebitz.schnapsen.asking import MAX_POSITIONS
from kiebitz_web.answers import common, fipsen, schnapsen
from kiebitz_web.answers.shapes import schema
from kiebitz_web.language import HEADER
from kiebitz_web.reading import WEIGHED_FIELDS
from kiebitz_web.routes import Route
from kiebitz_web.settings import Limits

# A field that is not named here is text.
_FIELDS: dict[str, Any] = {
    **schnapsen.ROUGH_POSITION.keys,
    **fipsen.RULES,
    **dict.fromkeys(("samples", "seed", "positions", "state", "limit", "offset"), int),
    **dict.fromkeys(("time", "gap"), float),
    **dict.fromkeys(("seat", "contract"), (int, str)),
    **dict.fromkeys(WEIGHED_FIELDS, ({str: float}, str)),
    "closing_only": bool,
    "notation": set(NOTATIONS),
    "game": common.GAME,
    "status": common.STATUS,
    "kind": set(KINDS),
}
_BOUNDS: dict[str, Json] = {
    "samples": {"minimum": 1, "maximum": Limits.samples},
    "time": {"exclusiveMinimum": 0, "maximum": Limits.time},
    "positions": {"minimum": 2, "maximum": MAX_POSITIONS},
    "limit": {"minimum": 1, "maximum": 10**9},
    "offset": {"minimum": 0, "maximum": 10**9},
    **dict.fromkeys(("seed", "state"), {"minimum": 0, "maximum": MAX_SEED}),
}
_ABOUT = (
    "The fields are those of the command line, and are read as freely: a number may be text, and cards may be "
    "a list. A blank field counts as not given. Fields that fit their schemas still get a 400 if they are no "
    "possible position. Later releases may add keys to an answer."
)
_KEY = {"name": "key", "in": "path", "required": True, "schema": {"type": "string"}}
_LANGUAGE = {
    "name": HEADER,
    "in": "header",
    "description": "The language of the sentences. Without it, or for any other, they are English.",
    "schema": {"type": "string", "examples": list(languages())},
}
_FILE = {"schema": {"type": "string", "format": "binary"}}


def _json(description: str, content: Json) -> Json:
    return {"description": description, "content": {"application/json": {"schema": content}}}


def _operation(route: Route, components: dict[str, Json]) -> Json:
    fields = {
        name: schema(_FIELDS.get(name, str), components) | _BOUNDS.get(name, {}) for name in route.fields
    }
    answer = (
        {"description": route.summary, "content": {route.gives: _FILE}}
        if isinstance(route.gives, str)
        else _json(route.summary, schema(route.gives, components))
    )
    operation: Json = {
        "operationId": "_".join([route.method.lower(), *re.findall(r"\w+", route.path)]),
        "summary": route.summary,
        "parameters": [_KEY, _LANGUAGE] if "{key}" in route.path else [_LANGUAGE],
        "responses": {"200": answer, "default": _json("An error", schema(common.ERROR, components))},
    }
    if route.body == "json":
        body = {
            "type": "object",
            "properties": fields,
            "required": list(route.needs),
            "additionalProperties": False,
        }
        return operation | {"requestBody": _json("The fields", body) | {"required": bool(route.needs)}}
    operation["parameters"] += [
        {"name": name, "in": "query", "required": name in route.needs, "schema": kind}
        for name, kind in fields.items()
    ]
    if route.body == "file":
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": _FILE}}
    return operation


def describe(routes: Iterable[Route]) -> Json:
    paths: dict[str, Json] = {}
    components: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(f"/api/{route.path}", {})[route.method.lower()] = _operation(route, components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Kiebitz", "version": __version__, "description": _ABOUT},
        "paths": paths,
        "components": {"schemas": dict(sorted(components.items()))},
    }
