"""The routes under /api. docs/web.md lists them."""

import secrets
from collections.abc import Awaitable, Callable, Collection
from dataclasses import asdict
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse

from kiebitz import __version__
from kiebitz.compute.work import MAX_SEED, Progress
from kiebitz.errors import blaming
from kiebitz.fipsen.game.pack import CARDS, in_order
from kiebitz.reading.fields import parse_choice, tidy
from kiebitz.results import Json
from kiebitz.schnapsen import LEVELS
from kiebitz.schnapsen.game.pack import POINTS
from kiebitz.schnapsen.rules import PRESETS
from kiebitz_web.games import KINDS, Shelf
from kiebitz_web.jobs import Jobs
from kiebitz_web.questions import QUESTIONS, REVIEW_FIELDS, Question, review
from kiebitz_web.reading import BUDGET_FIELDS, checked_fields, parse_object, read_body, take_budget
from kiebitz_web.replies import json_reply
from kiebitz_web.settings import Settings


class Api:
    """Handlers run on the event loop, which alone touches the shelf. Whatever computes goes to `jobs`."""

    def __init__(self, settings: Settings, jobs: Jobs) -> None:
        self._settings, self._limits, self._jobs = settings, settings.limits, jobs
        self._shelf = Shelf(settings.limits.games)

    def router(self) -> APIRouter:
        router = APIRouter(prefix="/api")
        router.get("/status")(self.status)
        for path, question in QUESTIONS.items():
            router.post(f"/{path}")(self._answering(question))
        router.post("/schnapsen/review")(self.review)
        router.post("/games")(self.new_game)
        router.get("/games/{key}")(self.game)
        router.post("/games/{key}")(self.act)
        router.post("/games/{key}/hint")(self.hint)
        router.get("/games/{key}/record")(self.record)
        return router

    async def _object(self, request: Request) -> Json:
        return parse_object(await read_body(request, self._limits.body_bytes))

    async def _run(
        self, request: Request, given: Json, allowed: Collection[str], ask: Callable[[Json, Json], Json]
    ) -> Response:
        fields = checked_fields(given, allowed)
        budget = take_budget(fields, self._limits)

        def work(progress: Progress) -> Json:
            return ask(fields, budget | {"progress": progress})

        return json_reply(await self._jobs.run(request, work))

    def _answering(self, question: Question) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            return await self._run(request, await self._object(request), *question)

        return answer

    async def status(self) -> Response:
        presets = {name: asdict(rules) for name, rules in PRESETS.items()}
        return json_reply(
            {
                "version": __version__,
                "ready": not self._jobs.warming.is_set(),
                "running": self._jobs.running,
                "limits": asdict(self._limits),
                "defaults": {"rules": self._settings.rules, "notation": self._settings.notation},
                "schnapsen": {"pack": POINTS, "rules": presets, "levels": list(LEVELS)},
                "fipsen": {"pack": in_order(CARDS)},
            }
        )

    async def review(self, request: Request) -> Response:
        body = await read_body(request, self._limits.body_bytes)
        return await self._run(request, dict(request.query_params), REVIEW_FIELDS, partial(review, body))

    async def new_game(self, request: Request) -> Response:
        given = await self._object(request)
        with blaming("game"):
            kind = KINDS[parse_choice(given.pop("game", ""), KINDS)]
        fields = checked_fields(given, (*kind.fields, "seed"))
        seed = take_budget(fields, self._limits).get("seed", secrets.randbelow(MAX_SEED))
        return await self.game(self._shelf.add(kind(fields, seed)))

    async def game(self, key: str) -> Response:
        return json_reply({"id": key} | self._shelf.get(key).view)

    async def act(self, key: str, request: Request) -> Response:
        game = self._shelf.get(key)

        def ask(fields: Json, _budget: Json) -> Json:
            with blaming("action"):
                return {"id": key} | game.act(tidy(fields.get("action", "")))

        return await self._run(request, await self._object(request), ("action",), ask)

    async def hint(self, key: str, request: Request) -> Response:
        game = self._shelf.get(key)
        given = await self._object(request)
        return await self._run(request, given, BUDGET_FIELDS, lambda _fields, budget: game.hint(budget))

    async def record(self, key: str) -> Response:
        text = await run_in_threadpool(self._shelf.get(key).record)
        return PlainTextResponse(
            text, headers={"Content-Disposition": 'attachment; filename="schnapsen.txt"'}
        )
