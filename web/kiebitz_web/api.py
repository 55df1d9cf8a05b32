"""Serving the routes under /api. docs/web.md lists them."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial

from fastapi import APIRouter, Request, Response

from kiebitz import __version__
from kiebitz.cards import as_typed
from kiebitz.fipsen.game.pack import CARDS, in_order
from kiebitz.keeping import Games
from kiebitz.results import Json
from kiebitz.schnapsen import LEVELS
from kiebitz.schnapsen.game.pack import POINTS
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH, PRESETS
from kiebitz_web.games import KEPT
from kiebitz_web.jobs import Jobs
from kiebitz_web.questions import POSITION, QUESTIONS
from kiebitz_web.reading import checked_fields, parse_object, read_body, take_budget
from kiebitz_web.replies import json_reply
from kiebitz_web.routes import Asked, Download, Route
from kiebitz_web.settings import Settings

ROUTES = (*QUESTIONS, *KEPT)


def _answer(route: Route, asked: Asked) -> Json | Download:
    with as_typed():
        return route.answer(asked)


class Api:
    """Requests are read on the event loop. Whatever computes, or touches the disk, goes to `jobs`."""

    def __init__(self, settings: Settings, jobs: Jobs, games: Games) -> None:
        self._settings, self._limits, self._jobs, self._games = settings, settings.limits, jobs, games

    def router(self) -> APIRouter:
        router = APIRouter(prefix="/api")
        router.get("/status")(self.status)
        for route in ROUTES:
            router.add_api_route(f"/{route.path}", self._handler(route), methods=[route.method])
        return router

    def _handler(self, route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def handle(request: Request) -> Response:
            body = await read_body(request, self._limits.body_bytes)
            given = parse_object(body) if route.body == "json" else dict(request.query_params)
            fields = checked_fields(given, route.fields) if route.fields or route.body else {}
            budget = take_budget(fields, self._limits)
            asked = Asked(fields, budget, body, request.path_params.get("key", ""), self._games)
            answer = await self._jobs.run(request, partial(_answer, route, asked))
            if not isinstance(answer, Download):
                return json_reply(answer)
            headers = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
            return Response(answer.content, headers=headers, media_type=answer.media_type)

        return handle

    async def status(self) -> Response:
        schnapsen = {
            "pack": POINTS,
            "rules": {name: asdict(rules) for name, rules in PRESETS.items()},
            "levels": list(LEVELS),
            "match": {"usual": MATCH_LENGTH, "longest": LONGEST_MATCH},
            "fields": POSITION,
        }
        return json_reply(
            {
                "version": __version__,
                "ready": not self._jobs.warming.is_set(),
                "running": self._jobs.running,
                "limits": asdict(self._limits) | {"games": None},  # any number is kept
                "defaults": {"rules": self._settings.rules, "notation": self._settings.notation},
                "schnapsen": schnapsen,
                "fipsen": {"pack": in_order(CARDS)},
            }
        )
