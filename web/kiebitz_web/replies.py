"""Answers and errors as HTTP responses."""

import json

from starlette.requests import Request
from starlette.responses import Response

from kiebitz.errors import KiebitzError
from kiebitz.results import Json


class Refused(KiebitzError):
    """An error that has an HTTP status of its own; any other `KiebitzError` is a 400."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def json_reply(answer: Json, status: int = 200) -> Response:
    return Response(json.dumps(answer, allow_nan=False), status, media_type="application/json")


def error_reply(request: Request, error: KiebitzError) -> Response:
    """The pages ask for status 200: a half-built position is routine there, and browsers log every 4xx."""
    status = error.status if isinstance(error, Refused) else 400
    quiet = request.headers.get("kiebitz-errors") == "200" and status != 403
    return json_reply({"error": str(error), "field": error.field}, 200 if quiet else status)
