"""Strategy studies: play and analyse seeded deals, store their rows, and put questions to them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kiebitz.study.studies import Study, load, run

if TYPE_CHECKING:
    from kiebitz.study.asking import Answer, ask
    from kiebitz.study.findings import Finding
    from kiebitz.study.means import compare, mean

__all__ = ["Answer", "Finding", "Study", "ask", "compare", "load", "mean", "run"]
_NEED_PANDAS = {
    "Answer": "asking",
    "ask": "asking",
    "Finding": "findings",
    "compare": "means",
    "mean": "means",
}


def __getattr__(name: str) -> Any:
    if name not in _NEED_PANDAS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_NEED_PANDAS[name]}"), name)


def __dir__() -> list[str]:
    return __all__
