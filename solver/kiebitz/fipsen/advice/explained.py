"""What Fipsen's answers share in giving their reasons."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from kiebitz.explanation import Priced, Reason, are_level
from kiebitz.fipsen.values.sampling import NEGLIGIBLE
from kiebitz.results import Result

Choice = TypeVar("Choice", bound=Priced)


def next_idea(choices: Sequence[Choice]) -> Choice | None:
    """The best choice that is not level with the first, or else the second."""
    others = (choice for choice in choices if not are_level(choices[0], choice, NEGLIGIBLE))
    return next(others, choices[1] if choices[1:] else None)


def _no_reasons(better: object, worse: object) -> tuple[Reason, ...]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Explained(Result, Generic[Choice]):
    """An answer that can say why its best choice is better than the one `against`, or than the next idea."""

    against: Choice | None = field(default=None, repr=False)
    explain: Callable[[Choice, Choice], tuple[Reason, ...]] = field(
        default=_no_reasons, repr=False, compare=False
    )

    @abstractmethod
    def _two_sides(self) -> tuple[Choice | None, Choice | None]:
        """The choice to explain, and the one to compare it with unless another is named."""

    @cached_property
    def explanation(self) -> tuple[Reason, ...]:
        """The weightiest reason first. It is worked out when first wanted."""
        one, usual = self._two_sides()
        other = usual if self.against in (None, one) else self.against
        if one is None or other is None:
            return ()
        return self.explain(*sorted((one, other), key=lambda choice: choice.loss))
