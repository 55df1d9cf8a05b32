"""Players by name: `expert`, `vu-rdeep(num_samples=16,depth=4)`, `my_module:MyClass(level=2)`."""

import ast
import inspect
import random
import re
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from kiebitz.errors import InvalidText, KiebitzError, quoted

PlayerSpec = str | Callable[..., Any]

# name: (where the class is, default arguments)
_BUILT_IN: dict[str, tuple[str, dict[str, int]]] = {
    "random": ("kiebitz.schnapsen.players.simple:RandomPlayer", {}),
    "heuristic": ("kiebitz.schnapsen.players.simple:HeuristicPlayer", {}),
    "determinization": ("kiebitz.schnapsen.players.expert:DeterminizationPlayer", {}),
    "expert": ("kiebitz.schnapsen.players.expert:Expert", {}),
    "vu-rand": ("schnapsen.bots.rand:RandBot", {}),
    "vu-rdeep": ("schnapsen.bots.rdeep:RdeepBot", {"num_samples": 16, "depth": 4}),
}
_SPEC = re.compile(r"\s*([\w.:-]+)\s*(\(.*\))?\s*", re.DOTALL)
_WORDS = {"true": True, "yes": True, "false": False, "no": False}


def name_of(spec: PlayerSpec) -> str:
    return spec.strip() if isinstance(spec, str) else getattr(spec, "__name__", type(spec).__name__)


def _parse_arguments(text: str) -> tuple[list[Any], dict[str, Any]]:
    def value(node: ast.expr) -> Any:
        return _WORDS.get(node.id.lower(), node.id) if isinstance(node, ast.Name) else ast.literal_eval(node)

    try:
        call = ast.parse(f"player{text[:1000]}", mode="eval").body
        if (
            isinstance(call, ast.Call)
            and isinstance(call.func, ast.Name)
            and all(k.arg for k in call.keywords)
        ):
            return [value(node) for node in call.args], {str(k.arg): value(k.value) for k in call.keywords}
    except (SyntaxError, ValueError, TypeError, RecursionError):
        pass
    raise InvalidText(f"{quoted(text)} is not a list of plain arguments, such as (samples=64, hints=False)")


def _load(path: str) -> Callable[..., Any]:
    module, _, name = path.partition(":")
    if module.startswith("schnapsen.bots.") and find_spec("schnapsen") is None:
        raise KiebitzError("the vu bots need the extra 'vu': install Kiebitz with pip install '.[vu]'")
    try:
        return getattr(import_module(module), name)
    except Exception as error:  # a user's module can fail in any way
        raise KiebitzError(f"cannot load {quoted(path)}: {type(error).__name__}: {error}") from error


def _resolve(spec: PlayerSpec) -> tuple[Callable[..., Any], list[Any], dict[str, Any]]:
    if not isinstance(spec, str):
        return spec, [], {}
    match = _SPEC.fullmatch(spec)
    if not match or (match[1].lower() not in _BUILT_IN and ":" not in match[1]):
        raise InvalidText(f"{quoted(spec)} is not a player; use {', '.join(_BUILT_IN)}, or module:Class")
    path, defaults = _BUILT_IN.get(match[1].lower(), (match[1], {}))
    arguments, keywords = _parse_arguments(match[2] or "()")
    return _load(path), arguments, dict(list(defaults.items())[len(arguments) :]) | keywords


def is_vu_bot(player: object) -> bool:
    return any(
        kind.__module__ == "schnapsen.game" and kind.__name__ == "Bot" for kind in type(player).__mro__
    )


def make_player(spec: PlayerSpec, seed: int = 0) -> Any:
    """A player from its name and arguments, or from a class or factory.

    A constructor that takes `rand` or `rng`, as the VU engine's bots do, gets a generator with this seed.
    """
    factory, arguments, keywords = _resolve(spec)
    name = quoted(name_of(spec))
    if not callable(factory):
        raise KiebitzError(f"{name} is not a class; pass a player's class or a function that makes one")
    try:
        signature = inspect.signature(factory)
        given = signature.bind_partial(*arguments, **keywords).arguments
        generators = {
            key: random.Random(seed) for key in ("rand", "rng") if key in signature.parameters.keys() - given
        }
        signature.bind(*arguments, **keywords, **generators)
    except (TypeError, ValueError) as error:
        raise InvalidText(f"{name} cannot take these arguments: {error}") from None
    try:
        player = factory(*arguments, **keywords, **generators)
    except Exception as error:
        raise KiebitzError(f"{name} could not be set up: {error or type(error).__name__}") from error
    if not callable(getattr(player, "choose", None)) and not is_vu_bot(player):
        raise KiebitzError(
            f"{name} is no player: it needs choose(view, rng), or must be a Bot of the VU engine"
        )
    return player
