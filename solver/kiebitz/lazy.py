"""A package's public names without its whole import, which a single question would have to wait for."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def on_first_use(package: dict[str, Any]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` for a package's globals. Its `__all__` comes from its module `public`."""

    def fetch(name: str) -> Any:
        if name not in package["__all__"]:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        return package.setdefault(name, getattr(import_module(f"{package['__name__']}.public"), name))

    return fetch, lambda: sorted({*package, *package["__all__"]})
