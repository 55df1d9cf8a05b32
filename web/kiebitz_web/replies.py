"""Answers and errors as HTTP responses."""

import json

from starlette.requests import Request
from starlette.responses import Response

from kiebitz.errors import KiebitzError
from kiebitz.keeping import StaleState, StorageError, UnknownGame, UnknownPuzzle
from kiebitz.results import Json

_STATUSES = {UnknownGame: 404, UnknownPuzzle: 404, StaleState: 409, StorageError: 503}


class Refused(KiebitzError):
    """An error of the server's own, with its HTTP status."""

    def __init__(self, status: int, message: str, code: str) -> None:
        super().__init__(message, code=code)
        self.status = status


def _status_of(error: KiebitzError) -> int:
    if isinstance(error, Refused):
        return error.status
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def json_reply(answer: Json, status: int = 200) -> Response:
    return Response(json.dumps(answer, allow_nan=False), status, media_type="application/json")


def error_reply(request: Request, error: KiebitzError) -> Response:
    """The pages ask for status 200: a half-built position is routine there, and browsers log every 4xx."""
    status = _status_of(error)
    quiet = request.headers.get("kiebitz-errors") == "200" and status != 403
    return json_reply(error.to_dict() | {"status": status}, 200 if quiet else status)
