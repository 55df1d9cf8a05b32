"""The errors that input can cause. Each message quotes the text at fault and says what would be right.

A message is for people, and its words may change. Programs read `code`, `field` and `facts`.
"""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from kiebitz.language import ENGLISH, current, tr, tr_later

_CAUSES = {
    errno.ENOENT: tr_later("No such file or directory"),
    errno.EACCES: tr_later("Permission denied"),
    errno.EEXIST: tr_later("File exists"),
    errno.EISDIR: tr_later("Is a directory"),
    errno.ENOTDIR: tr_later("Not a directory"),
    errno.ENOSPC: tr_later("No space left on device"),
    errno.EROFS: tr_later("Read-only file system"),
    errno.ENAMETOOLONG: tr_later("File name too long"),
}


class KiebitzError(ValueError):
    """Bad input.

    `code` names the kind of fault, and `field` the field at fault, where there is one. `facts` are plain JSON
    values, among them `line`, `word` (the text at fault), `suggestion`, `choices`, `limit`, and `options`:
    fields and values to try again with. The message is the `places`, from the outside in, and the `reason`.
    """

    code = "bad_input"

    def __init__(
        self, message: str, field: str | None = None, *, code: str | None = None, **facts: Any
    ) -> None:
        super().__init__(message)
        self.code = code or self.code
        self.field = field
        self.facts = facts
        self.places: tuple[str, ...] = ()
        self.reason = message

    def within(self, place: str, field: str | None = None, **facts: Any) -> Self:
        """The same error, led by the place where it arose: `error.within("line 3", "record", line=3)`."""
        return self._changed((place, *self.places), self.reason, field, facts)

    def reworded(self, reason: str, field: str | None = None, **facts: Any) -> Self:
        """The same error, with another reason and further facts."""
        return self._changed(self.places, reason, field, facts)

    def _changed(
        self, places: tuple[str, ...], reason: str, field: str | None, facts: dict[str, Any]
    ) -> Self:
        error = type(self).__new__(type(self), ": ".join((*places, reason)))
        vars(error).update(vars(self), places=places, reason=reason)
        error.field, error.facts = field or self.field, self.facts | facts
        return error

    @property
    def beside_field(self) -> str:
        """The message without the field's name in front, for showing where the field is plain to see."""
        return ": ".join((*(place for place in self.places if place != self.field), self.reason))

    def to_dict(self) -> dict[str, Any]:
        """The error as JSON, the same for a bad row of a file and a bad request."""
        said = {"error": str(self), "reason": self.beside_field}
        return said | {"code": self.code, "field": self.field, "facts": self.facts}


class InvalidText(KiebitzError):
    """Text that cannot be read as what it should be: a card, a number, a move, a file."""

    code = "invalid_text"


class ImpossiblePosition(KiebitzError):
    """Readable facts that no deal can produce."""

    code = "impossible_position"


class IllegalMove(KiebitzError):
    """A readable move or call that the rules do not allow here."""

    code = "illegal_move"


class LimitExceeded(KiebitzError):
    """Input past a documented limit."""

    code = "limit_exceeded"


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Attribute errors raised inside to `field`, and name it in their message."""
    try:
        yield
    except KiebitzError as error:
        if error.field is not None:
            raise
        raise error.within(field, field) from None


def cause_of(error: OSError) -> str:
    """What the system refused. Python has that in English, so the usual causes are translated here."""
    if current() != ENGLISH and error.errno in _CAUSES:
        return tr(_CAUSES[error.errno])
    return str(error.strerror or error)


def quoted(value: object) -> str:
    """A user's value for a message: in quotes, control characters escaped, cut if long."""
    try:
        text = str(value)
    except ValueError:  # an integer too long to print
        text = tr("a huge number")
    return repr(text if len(text) <= 60 else text[:57] + "...")
