"""What a route under /api is: the fields that it takes, and one call of the library that answers them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from kiebitz.keeping import Games
from kiebitz.reading.fields import Field
from kiebitz.results import Json
from kiebitz_web.review_jobs import ReviewJobs
from kiebitz_web.settings import Limits


@dataclass(frozen=True)
class Asked:
    """One request. `budget` holds the keyword arguments that were among its `fields`, and `key` its path's."""

    fields: Json
    budget: Json
    file: bytes
    key: str
    games: Games
    limits: Limits
    reviews: ReviewJobs

    def take(self, *names: str) -> Json:
        """Remove these from the fields, and return those that were given."""
        return {name: self.fields.pop(name) for name in names if name in self.fields}


class Download(NamedTuple):
    name: str
    content: bytes


Answer = Callable[[Asked], Json | Download]


@dataclass(frozen=True)
class Route:
    """Fields come as a JSON `body`. Where that is a file, or there is none, they come in the query.

    It `gives` the JSON of a type, or a file of that media type. An `instant` one needs no thread, and one that
    is not `timed` has no deadline.
    """

    method: str
    path: str
    summary: str
    answer: Answer
    gives: Any
    fields: Mapping[str, Field] = field(default_factory=dict)
    body: Literal["json", "file"] | None = None
    instant: bool = False
    timed: bool = True
    needs: tuple[str, ...] = ()

    def needing(self, *fields: str) -> "Route":
        """The same route, described as refusing a request that lacks one of these fields."""
        return replace(self, needs=fields)


def _by_name(fields: tuple[Field | str, ...]) -> dict[str, Field]:
    """A bare name is a field of plain text."""
    declared = (Field(each) if isinstance(each, str) else each for each in fields)
    return {each.name: each for each in declared}


def post(path: str, summary: str, answer: Answer, gives: Any, *fields: Field | str) -> Route:
    return Route("POST", path, summary, answer, gives, _by_name(fields), "json")


def upload(path: str, summary: str, answer: Answer, gives: Any, *fields: Field | str) -> Route:
    return Route("POST", path, summary, answer, gives, _by_name(fields), "file")


def get(path: str, summary: str, answer: Answer, gives: Any, *fields: Field | str) -> Route:
    return Route("GET", path, summary, answer, gives, _by_name(fields))
