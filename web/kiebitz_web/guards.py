"""Keeping other web sites away from a server that has no passwords."""

import re
from collections.abc import Mapping
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kiebitz.errors import quoted
from kiebitz.language import tr
from kiebitz_web.replies import Refused, error_reply
from kiebitz_web.settings import Settings

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?")
_LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_everywhere(host: str) -> bool:
    """Whether listening on this host means listening on all of the computer's addresses."""
    return _is_address(host) and ip_address(host).is_unspecified


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


class Guard:
    """Refuses a foreign Host (a name that was rebound to this computer) and a foreign Origin (another site's page)."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._names = {name.lower() for name in (*_LOCAL_NAMES, settings.host, *settings.names)}
        self._any_address = is_everywhere(settings.host)  # only names can be rebound

    def objection(self, headers: Mapping[str, str]) -> str | None:
        """Why a request with these headers is refused, if it is."""
        host = headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        name = (match[1] or match[2]) if match else ""
        if name not in self._names and not (self._any_address and _is_address(name)):
            return tr(
                "the Host {host} is not this server's; if it should be, serve with --allow-host",
                host=quoted(host),
            )
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return tr(
                "the Origin {origin} is another site; only Kiebitz's own pages may ask", origin=quoted(origin)
            )
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = self.objection(Headers(scope=scope)) if scope["type"] == "http" else None
        app = (
            error_reply(Request(scope), Refused(403, objection, "foreign_request"))
            if objection
            else self._app
        )
        await app(scope, receive, send_with_headers)
