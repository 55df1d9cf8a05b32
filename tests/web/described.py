"""Checking an answer against the OpenAPI description. The tests' clients do that with every one."""

import re
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from kiebitz_web.api import ROUTES
from kiebitz_web.openapi import describe


def closed(description):
    """The same with no room for further keys, so that one which is not described is found."""
    shapes = description["components"]["schemas"]
    strict = {name: shape | {"additionalProperties": False} for name, shape in shapes.items()}
    return description | {"components": {"schemas": strict}}


@cache
def _description():
    return closed(describe(ROUTES))


def faults(description, method, path, answer, status="200"):
    """What is wrong with a JSON answer; None if the description has no such route."""
    for pattern, operations in description["paths"].items():
        if re.fullmatch(pattern.replace("{key}", "[^/]+"), path) and method.lower() in operations:
            schema = operations[method.lower()]["responses"][status]["content"]["application/json"]["schema"]
            found = Draft202012Validator(schema | {"components": description["components"]}).iter_errors(
                answer
            )
            return [_explained(fault) for fault in found]
    return None


def _explained(fault):
    """Among several possible shapes, the one that comes nearest tells most."""
    while fault.context:
        by_shape = {}
        for inner in fault.context:
            by_shape.setdefault(inner.relative_schema_path[0], []).append(inner)
        fault = best_match(
            min(by_shape.values(), key=lambda found: (found[0].validator == "type", len(found)))
        )
    return f"{fault.json_path}: {fault.message[:200]}"


def check_shape(response):
    if response.headers.get("content-type") == "application/json":
        response.read()
        answer, request = response.json(), response.request
        status = "default" if "error" in answer else "200"
        found = faults(_description(), request.method, request.url.path, answer, status)
        assert not found, f"{request.url.path} does not answer as its KEYS or its TypedDict say: {found[:5]}"
