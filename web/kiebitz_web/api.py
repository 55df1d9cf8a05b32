"""Serving the routes under /api."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypedDict

from fastapi import APIRouter, Request, Response

from kiebitz import __version__
from kiebitz.cards import as_typed
from kiebitz.fipsen.game.pack import CARDS, in_order
from kiebitz.fipsen.play.match import LEVELS as FIPSEN_LEVELS
from kiebitz.keeping import Games
from kiebitz.reading.fields import labelling
from kiebitz.results import Json
from kiebitz.schnapsen import LEVELS
from kiebitz.schnapsen.game.pack import POINTS
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH, PRESETS, Rules
from kiebitz_web.games import KEPT
from kiebitz_web.jobs import Jobs
from kiebitz_web.language import Messages, board_messages, first_known
from kiebitz_web.openapi import describe
from kiebitz_web.questions import POSITION, QUESTIONS
from kiebitz_web.reading import checked_fields, parse_object, read_body, take_budget
from kiebitz_web.replies import json_reply
from kiebitz_web.reviews import REVIEWS
from kiebitz_web.routes import Asked, Download, Route, get
from kiebitz_web.settings import Settings

_MESSAGES = get(
    "messages",
    "The pages' own texts, in the first language of `lang` that is known",
    lambda asked: board_messages(first_known(asked.fields.get("lang", ""))),
    Messages,
    "lang",
)
ROUTES = (replace(_MESSAGES, instant=True), *QUESTIONS, *KEPT, *REVIEWS)


class SchnapsenFacts(TypedDict):
    pack: dict[str, int]
    rules: dict[str, Rules]
    levels: list[str]
    match: dict[str, int]
    fields: list[str]


class Status(TypedDict):
    version: str
    ready: bool
    running: int
    limits: dict[str, float | None]
    defaults: dict[str, str]
    schnapsen: SchnapsenFacts
    fipsen: dict[str, list[str]]  # its pack and its levels


def _answer(route: Route, asked: Asked, by_labels: bool) -> Json | Download:
    with as_typed(), labelling(route.fields.values() if by_labels else ()):
        return route.answer(asked)


class Api:
    """Requests are read on the event loop. Whatever computes, or touches the disk, goes to `jobs`."""

    def __init__(self, settings: Settings, jobs: Jobs, games: Games) -> None:
        self._settings, self._limits, self._jobs, self._games = settings, settings.limits, jobs, games

    def router(self) -> APIRouter:
        routes = [
            Route("GET", "status", "The server's state and settings", self._status, Status, instant=True),
            Route(
                "GET",
                "openapi.json",
                "This description",
                lambda _: describe(routes),
                dict[str, Any],
                instant=True,
            ),
            *ROUTES,
        ]
        router = APIRouter(prefix="/api")
        for route in routes:
            router.add_api_route(f"/{route.path}", self._handler(route), methods=[route.method])
        return router

    def _handler(self, route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def handle(request: Request) -> Response:
            body = await read_body(request, self._limits.body_bytes)
            given = parse_object(body) if route.body == "json" else dict(request.query_params)
            fields = checked_fields(given, route.fields) if route.fields or route.body else {}
            budget = take_budget(fields, self._limits)
            key = request.path_params.get("key", "")
            asked = Asked(fields, budget, body, key, self._games, self._limits, self._jobs.reviews)
            work = partial(_answer, route, asked, request.headers.get("kiebitz-names") == "labels")
            answer = work() if route.instant else await self._jobs.run(request, work, route.timed)
            if not isinstance(answer, Download):
                return json_reply(answer)
            headers = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
            return Response(answer.content, headers=headers, media_type=route.gives)

        return handle

    def _status(self, _asked: Asked) -> Json:
        schnapsen = {
            "pack": POINTS,
            "rules": {name: asdict(rules) for name, rules in PRESETS.items()},
            "levels": list(LEVELS),
            "match": {"usual": MATCH_LENGTH, "longest": LONGEST_MATCH},
            "fields": [field.name for field in POSITION],
        }
        return {
            "version": __version__,
            "ready": not self._jobs.warming.is_set(),
            "running": self._jobs.running,
            "limits": asdict(self._limits) | {"games": None},  # any number is kept
            "defaults": {"rules": self._settings.rules, "notation": self._settings.notation},
            "schnapsen": schnapsen,
            "fipsen": {"pack": in_order(CARDS), "levels": list(FIPSEN_LEVELS)},
        }
