"""A player's class from `module:Class` or `file.py:Class`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from kiebitz.compute.work import subseed
from kiebitz.errors import KiebitzError, quoted
from kiebitz.language import tr

_VU_BOTS = "schnapsen.bots"


def _vu_clone_above(file: Path) -> Path | None:
    """The folder of bots in a student's clone of the VU engine, if the file lies in one and the engine is another."""
    bots = next((folder for folder in file.parents if ".".join(folder.parts[-2:]) == _VU_BOTS), None)
    engine = bots and find_spec("schnapsen")
    if bots is None or not engine or not engine.origin or Path(engine.origin).resolve().parent == bots.parent:
        return None
    return bots


@contextmanager
def _as_installed_bots(folder: Path) -> Iterator[None]:
    """Let a clone's files be the modules of `schnapsen.bots`. Afterwards they only add to those that are there."""
    package = import_module(_VU_BOTS)
    names = tuple(f"{_VU_BOTS}.{file.stem}." for file in folder.iterdir())
    hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if f"{name}.".startswith(names)}
    attributes = {name: value for name, value in vars(package).items() if f"{_VU_BOTS}.{name}" in hidden}
    for name in attributes:
        delattr(package, name)
    package.__path__.insert(0, str(folder))
    try:
        yield
    finally:
        package.__path__.append(package.__path__.pop(0))
        sys.modules.update(hidden)
        vars(package).update(attributes)


def _run(name: str, file: Path) -> None:
    found = spec_from_file_location(name, file)
    assert found is not None and found.loader is not None
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    sys.modules[name] = module_from_spec(found)
    try:
        found.loader.exec_module(sys.modules[name])
    except BaseException:
        del sys.modules[name]
        raise


def _package_of(folder: Path) -> str:
    """The name of a package that is made up for a folder, so that `from .helper import x` works in it."""
    name = f"players_{subseed(0, str(folder)):x}"
    if name not in sys.modules:
        sys.modules[name] = module_from_spec(ModuleSpec(name, None, is_package=True))
        sys.modules[name].__path__ = [str(folder)]
    return name


def _module_in(file: Path) -> ModuleType:
    """A file's module, run once. Like a script, it can import what lies beside it."""
    if not file.is_file():
        raise FileNotFoundError(tr("there is no file {file!r}", file=str(file)))
    own = f"{file.stem.replace('.', '_')}_{subseed(0, str(file)):x}"  # files of one name in several folders are common
    if bots := _vu_clone_above(file):
        name = ".".join([_VU_BOTS, *file.parent.relative_to(bots).parts, own])
        if name not in sys.modules:
            with _as_installed_bots(bots):
                _run(name, file)
    elif (name := f"{_package_of(file.parent)}.{own}") not in sys.modules:
        _run(name, file)
    return sys.modules[name]


def load(path: str) -> Callable[..., Any]:
    place, _, name = path.rpartition(":")
    file = None
    try:
        if place.endswith(".py"):
            file = Path(place).expanduser().resolve()
        return getattr(_module_in(file) if file else import_module(place), name)
    except (Exception, SystemExit) as error:  # a user's module can fail in any way
        fault = tr(
            "cannot load {player}: {kind}: {cause}",
            player=quoted(path),
            kind=type(error).__name__,
            cause=error,
        )
        if isinstance(error, ImportError) and file and (bots := _vu_clone_above(file)):
            fault = tr(
                "{fault}. If it needs your clone's own engine, put PYTHONPATH={folder} before the command",
                fault=fault,
                folder=bots.parents[1],
            )
        raise KiebitzError(fault, code="player_not_loaded", word=path) from error
