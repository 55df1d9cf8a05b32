"""Players by name: `expert`, `vu-rdeep(num_samples=16)`, `my_module:MyClass(level=2)`, `bots/mine.py:Bot`."""

import ast
import difflib
import inspect
import random
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from kiebitz.errors import InvalidText, KiebitzError, quoted
from kiebitz.language import tr
from kiebitz.play import loading

PlayerSpec = str | Callable[..., Any]  # a name with any arguments, a class, or a function that makes a player

_SPEC = re.compile(r"\s*([^\n]+?\.py:\w+|[\w.:-]+)\s*(\(.*\))?\s*", re.DOTALL)
_WORDS = {"true": True, "yes": True, "false": False, "no": False}
_GENERATORS = ("rand", "rng")
_class_signature = lru_cache(maxsize=64)(inspect.signature)  # reading it takes as long as a few moves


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
    fault = tr(
        "{word} is not a list of plain arguments, such as (samples=64, hints=False)", word=quoted(text)
    )
    if re.search(r"\b(rand|rng)\s*=|Random\s*\(", text):
        fault += "; " + tr(
            "leave the generator out: an argument called rand or rng is supplied, seeded for each deal"
        )
    raise InvalidText(fault, code="bad_player_arguments", word=text[:60])


def _wants_path(parameter: inspect.Parameter) -> bool:
    """Whether its annotation, which may itself be text, allows a path and no plain text."""
    kinds = set(re.findall(r"\w+", str(parameter.annotation).replace("PathLike[str]", "PathLike")))
    return "str" not in kinds and not kinds.isdisjoint({"Path", "PurePath", "PathLike"})


@dataclass(frozen=True)
class Roster:
    """A game's players. `built_in` has, by name, where the class is and its default arguments.

    A constructor that takes `rand` or `rng` is given a seeded generator; with `gives_seed`, one that takes
    `seed` is given that.
    """

    built_in: Mapping[str, tuple[str, Mapping[str, Any]]]
    gives_seed: bool = False

    def _split(self, spec: str) -> tuple[str, Mapping[str, Any], str]:
        """Where the class is, its default arguments, and the text of those given."""
        match = _SPEC.fullmatch(spec[:2000])
        if match and (match[1].lower() in self.built_in or ":" in match[1]):
            return *self.built_in.get(match[1].lower(), (match[1], {})), match[2] or "()"
        close = difflib.get_close_matches(spec[:60].lower(), self.built_in, n=1)
        raise InvalidText(
            tr(
                "{word} is not a player; use {choices}, module:Class or file.py:Class",
                word=quoted(spec),
                choices=", ".join(self.built_in),
            ),
            code="not_a_player",
            word=spec[:60],
            choices=list(self.built_in),
            suggestion=close[0] if close else None,
        )

    def path_of(self, spec: PlayerSpec) -> str | None:
        """A named player's `module:Class`, without loading it; None for a class or function."""
        if not isinstance(spec, str):
            return None
        path, _, arguments = self._split(spec)
        _parse_arguments(arguments)
        return path

    def is_guest(self, spec: PlayerSpec) -> bool:
        """Whether a player is a user's own, and so may do anything."""
        return self.path_of(spec) not in {path for path, _ in self.built_in.values()}

    def in_hand(self, spec: PlayerSpec) -> bool:
        """Whether a player exists in this process only: a class, or a name for one in a script or notebook."""
        if (path := self.path_of(spec)) is None:
            return True
        module = sys.modules.get(path.rpartition(":")[0])
        return module is not None and (module.__name__ == "__main__" or module.__spec__ is None)

    def load(self, spec: PlayerSpec) -> Callable[..., Any]:
        """A player's class or factory."""
        return self._resolve(spec)[0]

    def _resolve(self, spec: PlayerSpec) -> tuple[Callable[..., Any], list[Any], dict[str, Any]]:
        if not isinstance(spec, str):
            return spec, [], {}
        path, defaults, given = self._split(spec)
        arguments, keywords = _parse_arguments(given)
        return loading.load(path), arguments, dict(list(defaults.items())[len(arguments) :]) | keywords

    def make(self, spec: PlayerSpec, seed: int = 0) -> Any:
        """A new instance, not yet checked for being a player."""
        factory, arguments, keywords = self._resolve(spec)
        name = quoted(name_of(spec))
        if not callable(factory):
            fault = tr(
                "{player} is not a class; pass a player's class or a function that makes one", player=name
            )
            raise KiebitzError(fault, code="not_a_player")
        try:
            signature = (_class_signature if isinstance(factory, type) else inspect.signature)(factory)
            unfilled = signature.parameters.keys() - signature.bind_partial(*arguments, **keywords).arguments
            keywords |= {key: random.Random(seed) for key in _GENERATORS if key in unfilled}
            keywords |= {"seed": seed} if self.gives_seed and "seed" in unfilled else {}
            given = signature.bind(*arguments, **keywords).arguments
        except (TypeError, ValueError) as error:
            fault = tr("{player} cannot take these arguments: {cause}", player=name, cause=error)
            raise InvalidText(fault, code="bad_player_arguments") from None
        for place, (key, value) in enumerate(given.items()):
            if isinstance(value, str) and _wants_path(signature.parameters[key]):
                if key in keywords:
                    keywords[key] = Path(value).expanduser()
                else:
                    arguments[place] = Path(value).expanduser()
        try:
            return factory(*arguments, **keywords)
        except (Exception, SystemExit) as error:
            fault = tr(
                "{player} could not be set up: {cause}", player=name, cause=str(error) or type(error).__name__
            )
            raise KiebitzError(fault, code="player_not_set_up") from error
