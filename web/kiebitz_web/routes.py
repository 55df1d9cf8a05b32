"""What a route under /api is: the fields that it takes, and one call of the library that answers them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kiebitz.keeping import Games
from kiebitz.results import Json


@dataclass(frozen=True)
class Asked:
    """One request. `budget` holds the keyword arguments that were among its `fields`, and `key` its path's."""

    fields: Json
    budget: Json
    file: bytes
    key: str
    games: Games

    def take(self, *names: str) -> Json:
        """Remove these from the fields, and return those that were given."""
        return {name: self.fields.pop(name) for name in names if name in self.fields}


class Download(NamedTuple):
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Route:
    """Fields come as a JSON `body`. Where that is a file, or there is none, they come in the query."""

    method: str
    path: str
    summary: str
    answer: Callable[[Asked], Json | Download]
    fields: tuple[str, ...] = ()
    body: Literal["json", "file"] | None = None


def post(path: str, summary: str, answer: Callable[[Asked], Json], *fields: str) -> Route:
    return Route("POST", path, summary, answer, fields, "json")


def upload(path: str, summary: str, answer: Callable[[Asked], Json], *fields: str) -> Route:
    return Route("POST", path, summary, answer, fields, "file")


def get(path: str, summary: str, answer: Callable[[Asked], Json | Download], *fields: str) -> Route:
    return Route("GET", path, summary, answer, fields)
