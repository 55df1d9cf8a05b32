"""The application: the pages, the routes, and the guard round both."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from kiebitz.errors import KiebitzError, quoted
from kiebitz.keeping import Games
from kiebitz.language import speaking, tr
from kiebitz_web.api import Api
from kiebitz_web.guards import Guard
from kiebitz_web.jobs import Jobs
from kiebitz_web.language import Speaking, language_of
from kiebitz_web.replies import Refused, error_reply
from kiebitz_web.settings import Settings

STATIC = Path(__file__).parent / "static"
PAGES = ("/", "/fipsen", "/play", "/review", "/games", "/leaks", "/trainer", "/sheet")
# Browsers refuse a script or a style of any other type, and the Windows registry often has another.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
    ".txt": "text/plain",
}


def create_app(settings: Settings, jobs: Jobs, games: Games) -> FastAPI:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = FastAPI(openapi_url=None)  # its documentation pages would load from a CDN
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(Speaking)
    app.include_router(Api(settings, jobs, games).router())
    app.mount("/static", StaticFiles(directory=STATIC))

    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    for path in PAGES:
        app.api_route(path, methods=["GET", "HEAD"])(page)

    @app.exception_handler(KiebitzError)
    async def bad_input(request: Request, error: KiebitzError) -> Response:
        return error_reply(request, error)

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> Response:
        message = f"{request.method} {quoted(request.url.path)}: {error.detail.lower()}"
        return error_reply(request, Refused(error.status_code, message, "no_route"))

    @app.exception_handler(Exception)
    async def own_fault(request: Request, error: Exception) -> Response:
        with speaking(language_of(request.scope)):  # this handler runs outside all middleware
            message = tr("Kiebitz failed at this request; the terminal that runs it shows where")
        return error_reply(request, Refused(500, message, "internal"))

    @app.exception_handler(ClientDisconnect)
    async def nobody_listens(request: Request, error: ClientDisconnect) -> Response:
        return Response(status_code=204)

    return app
