"""Reading a request: its body within the limit, its fields, and the budget among them."""

import json
from collections.abc import Mapping
from typing import Any, get_args, get_origin

from starlette.requests import Request

from kiebitz.compute.work import Budget
from kiebitz.errors import InvalidText, LimitExceeded, quoted
from kiebitz.language import tr
from kiebitz.questions import BUDGET
from kiebitz.reading.fields import Field, is_blank
from kiebitz.reading.files import decode
from kiebitz.results import Json
from kiebitz_web.replies import Refused
from kiebitz_web.settings import Limits


async def read_body(request: Request, limit: int) -> bytes:
    too_large = Refused(
        413, tr("the request is over the limit of {limit:,} bytes", limit=limit), "request_too_large"
    )
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return body


def parse_object(body: bytes) -> Json:
    """A JSON object. An empty body is one without keys."""
    text = decode(body).strip() or "{}"
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InvalidText(tr("{text} is not a JSON object", text=quoted(text)), code="not_an_object")
    return fields


def checked_fields(fields: Json, allowed: Mapping[str, Field]) -> Json:
    """The fields that are not blank. Each must be allowed, and be a plain value, a list of texts, or of its kind."""
    for name, value in fields.items():
        if name not in allowed:
            message = (
                tr(
                    "{name} is not a field here; they are {fields}",
                    name=quoted(name),
                    fields=", ".join(allowed),
                )
                if allowed
                else tr("{name} is not a field here; there are none", name=quoted(name))
            )
            raise InvalidText(message, name, code="unknown_field", choices=list(allowed))
        is_texts = isinstance(value, list) and all(isinstance(item, str) for item in value)
        takes_objects = any(get_origin(kind) is dict for kind in get_args(allowed[name].kind))
        if isinstance(value, dict | list) and not is_texts and not takes_objects:
            message = tr("{value} should be text, a number or a list of texts", value=quoted(value))
            raise InvalidText(message).within(name, name)
    return {name: value for name, value in fields.items() if not is_blank(value)}


def take_budget(fields: Json, limits: Limits) -> dict[str, Any]:
    """Remove `samples`, `time` and `seed` from the fields, and return them validated."""
    given = {field.name: fields.pop(field.name) for field in BUDGET if field.name in fields}
    budget = Budget(**given)
    for name, most in (("samples", limits.samples), ("time", limits.time)):
        if name in given and getattr(budget, name) > most:
            message = tr(
                "{value} is over this server's limit of {limit:,}; the command line allows more",
                value=quoted(given[name]),
                limit=most,
            )
            raise LimitExceeded(message, limit=most).within(name, name)
    return {name: getattr(budget, name) for name in given}
