"""The OpenAPI description of the routes, from the table that serves them."""

import re
from collections.abc import Iterable
from typing import Any, TypedDict

from kiebitz import __version__
from kiebitz.language import languages
from kiebitz.results import Json
from kiebitz_web.language import HEADER
from kiebitz_web.routes import Route
from kiebitz_web.schemas import Schemas
from kiebitz_web.settings import Limits

_SERVER_LIMITS: Json = {"samples": {"maximum": Limits.samples}, "time": {"maximum": Limits.time}}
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


class Error(TypedDict):
    error: str
    reason: str
    code: str
    field: str | None
    facts: dict[str, Any]
    status: int


def _json(description: str, content: Json) -> Json:
    return {"description": description, "content": {"application/json": {"schema": content}}}


def _operation(route: Route, schemas: Schemas) -> Json:
    fields = {name: schemas.of(field) | _SERVER_LIMITS.get(name, {}) for name, field in route.fields.items()}
    answer = (
        {"description": route.summary, "content": {route.gives: _FILE}}
        if isinstance(route.gives, str)
        else _json(route.summary, schemas.of(route.gives))
    )
    operation: Json = {
        "operationId": "_".join([route.method.lower(), *re.findall(r"\w+", route.path)]),
        "summary": route.summary,
        "parameters": [_KEY, _LANGUAGE] if "{key}" in route.path else [_LANGUAGE],
        "responses": {"200": answer, "default": _json("An error", schemas.of(Error))},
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
    schemas = Schemas()
    for route in routes:
        paths.setdefault(f"/api/{route.path}", {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Kiebitz", "version": __version__, "description": _ABOUT},
        "paths": paths,
        "components": {"schemas": dict(sorted(schemas.components.items()))},
    }
