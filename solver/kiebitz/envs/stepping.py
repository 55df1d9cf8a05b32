"""Numbered actions on the readable rules: one deal stepped through, and a function as a player."""

import inspect
import operator
import random
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple, Self

import numpy as np

from kiebitz.envs.layouts import Bits, Coding, Layout
from kiebitz.errors import IllegalMove, InvalidText, KiebitzError, quoted
from kiebitz.games import game_named
from kiebitz.language import tr
from kiebitz.play.roster import name_of
from kiebitz.reading.shell import install_command


def require_extra(module: str) -> None:
    if find_spec(module) is None:
        fault = tr("this needs the extra 'rl'; install it with: {command}", command=install_command("rl"))
        raise KiebitzError(fault, code="missing_extra")


def coding_of(game: str) -> Coding:
    if game_named(game).name == "schnapsen":
        from kiebitz.envs.schnapsen import coding as schnapsen

        return schnapsen
    from kiebitz.envs.fipsen import coding as fipsen

    return fipsen


def rules_of(game: str, fields: Mapping[str, Any]) -> Any:
    """A game's rules from the arguments of its `Rules.parse`, or from `rules`, if that is the object."""
    kind = game_named(game).Rules
    if fields.keys() == {"rules"} and isinstance(fields["rules"], kind):
        return fields["rules"]
    try:
        inspect.signature(kind.parse).bind(**fields)
    except TypeError:
        known = list(vars(kind()))
        name = min(fields.keys() - known)
        fault = tr(
            "{name} is not a rule switch; they are {switches}", name=quoted(name), switches=", ".join(known)
        )
        raise InvalidText(fault) from None
    return kind.parse(**fields)


def checked(layout: Layout, action: Any, legal: Sequence[int]) -> int:
    """The number of a legal action. Anything else raises `IllegalMove`."""
    try:
        number = operator.index(action)
    except TypeError:
        number = None
    if number is not None and number in legal:
        return number

    def named(number: int) -> str:
        return f"{number} ({layout.actions[number]})" if 0 <= number < len(layout.actions) else str(number)

    fault = tr(
        "the action {action} is not legal; the mask allows {actions}",
        action=quoted(action) if number is None else named(number),
        actions=", ".join(map(named, legal)),
    )
    raise IllegalMove(fault, "action", choices=list(legal))


def mask_of(layout: Layout, legal: Sequence[int]) -> Bits:
    mask = np.zeros(len(layout.actions), np.int8)
    mask[list(legal)] = 1
    return mask


class Progress(NamedTuple):
    """A deal, and the numbered actions that have begun its mover's next action."""

    deal: Any
    begun: tuple[int, ...] = ()

    def after(self, coding: Coding, action: Any) -> "Progress":
        view = self.deal.view(self.deal.mover)
        chosen = (*self.begun, checked(coding.LAYOUT, action, coding.legal(view, self.begun)))
        text = coding.spelled(view, chosen)
        return Progress(self.deal, chosen) if text is None else Progress(self.deal.apply(text))


class FunctionPlayer:
    """A player, and its own factory: it keeps nothing from one deal to the next."""

    def __init__(self, game: str, function: Callable[[Bits, Bits], Any], name: str | None) -> None:
        if not callable(function):
            fault = tr("{word} is not a function of an observation and a mask", word=quoted(function))
            raise KiebitzError(fault, "function", code="not_a_player")
        self.game, self.__name__ = game_named(game).name, name or name_of(function)
        self.function = function

    def __call__(self) -> Self:
        return self

    def choose(self, view: Any, rng: random.Random | None = None) -> str:
        coding = coding_of(self.game)
        if not coding.is_view(view):
            fault = tr("{player} was made for {game}", player=quoted(self.__name__), game=self.game.title())
            raise KiebitzError(fault, code="not_a_player")
        chosen: list[int] = []
        while legal := coding.legal(view, chosen):
            action = self.function(coding.observe(view, chosen), mask_of(coding.LAYOUT, legal))
            chosen.append(checked(coding.LAYOUT, action, legal))
            if text := coding.spelled(view, chosen):
                return text
        raise IllegalMove(tr("this seat is not to move"))
