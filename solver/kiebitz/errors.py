"""The errors that input can cause. Each message quotes the text at fault and says what would be right."""

from collections.abc import Iterator
from contextlib import contextmanager


class KiebitzError(ValueError):
    """Bad input. `field` names the field at fault, where there is one."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class InvalidText(KiebitzError):
    """Text that cannot be read as what it should be: a card, a number, a move, a file."""


class ImpossiblePosition(KiebitzError):
    """Readable facts that no deal can produce."""


class IllegalMove(KiebitzError):
    """A readable move or call that the rules do not allow here."""


class LimitExceeded(KiebitzError):
    """Input past a documented limit."""


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Attribute errors raised inside to `field`, and name it in their message."""
    try:
        yield
    except KiebitzError as error:
        if error.field is not None:
            raise
        raise type(error)(f"{field}: {error}", field) from None


def quoted(value: object) -> str:
    """A user's value for a message: in quotes, control characters escaped, cut if long."""
    try:
        text = str(value)
    except ValueError:  # an integer too long to print
        text = "a huge number"
    return repr(text if len(text) <= 60 else text[:57] + "...")
