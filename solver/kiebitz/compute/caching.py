"""Keeping compiled kernels on disk, in such a way that no accident there can cost an answer.

numba notices a change only in a function's own file. The cache folder is therefore keyed on a hash of all the
source that the kernel's module can reach; see `sources`. Nothing else is in the key, so all installs share a cache.

The guards rest on numba's private names. Where those differ, they are left out.
"""

import hashlib
import logging
import os
import pickle
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, event, serialize

from kiebitz.compute.clock import CLOCK
from kiebitz.compute.sources import fingerprint
from kiebitz.errors import cause_of
from kiebitz.language import tr

_FORMAT = 3  # of the files; see `_SealedFiles`
_KEPT_SECONDS = 30 * 86_400
_log = logging.getLogger("kiebitz")


@cache
def _say_once(note: str) -> None:
    _log.warning(note)


def _prune(base: Path) -> None:
    """Delete the kernels that no install has used for long. The folder may hold other programs' files too."""
    for folder in base.glob("*-" + "[0-9a-f]" * 16):
        with suppress(OSError):
            is_old = time.time() - folder.stat().st_mtime > _KEPT_SECONDS
            if is_old and all(".nb" in file.name for file in folder.rglob("*") if file.is_file()):
                shutil.rmtree(folder)


@cache
def _cache_folder(source: Path) -> str | None:
    """A writable folder for the kernels of one source file, or None if there is none."""
    key = f"{_FORMAT} {numba.__version__} {numba.config.BOUNDSCHECK} {fingerprint(source)}"
    digest = hashlib.sha256(key.encode())
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("kiebitz")
    folder = Path(base, f"{source.stem}-{digest.hexdigest()[:16]}")
    try:
        if not folder.exists():
            folder.mkdir(parents=True, exist_ok=True)
            _prune(folder.parent)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    with suppress(OSError):  # it may be another user's
        os.utime(folder)
    return str(folder)


def awaits_compiling(source: Path) -> bool:
    """Whether the kernels of a source file could be cached, and none of them is."""
    folder = None if numba.config.DISABLE_JIT else _cache_folder(source)
    return folder is not None and not any(Path(folder).rglob("*.nbi"))


class _Locator(caching._CacheLocator):
    """Gives a kernel its source's folder. numba's own locators would add the source's path and age to the key."""

    def __init__(self, function: Any, source: str) -> None:
        self._py_file, self._lineno = source, function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: Any, source: str) -> "_Locator":
        return cls(function, source)

    def get_cache_path(self) -> str | None:
        return _cache_folder(Path(self._py_file))

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return str(self._lineno)


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = [_Locator]


class _Cache(caching.FunctionCache):
    _impl_class = _Storage


class _SealedFiles:
    """Stands in for numba's files of one kernel, and takes whatever is damaged for missing.

    Machine code is stored with a checksum, since running damaged code would crash or mislead, and with its
    key, since an index that was written without its code can point to that of another signature.
    """

    def __init__(self, files: Any) -> None:
        self._files = files

    def __getattr__(self, name: str) -> Any:
        return getattr(self._files, name)

    def load(self, key: Any) -> Any:
        try:
            if (sealed := self._files.load(key)) is None:
                return None
            checksum, content = sealed
            if hashlib.sha256(content).digest() == checksum:
                stored_key, code = pickle.loads(content)
                return code if stored_key == key else None
        except Exception:  # unpickling damaged bytes can raise anything
            pass
        _say_once(tr("A file in the cache of compiled code was damaged, and is being replaced."))
        return None

    def save(self, key: Any, code: Any) -> None:
        content = serialize.dumps((key, code))
        sealed = hashlib.sha256(content).digest(), content
        with suppress(Exception):
            return self._files.save(key, sealed)
        self._files.flush()  # begin a new index in place of a damaged one
        return self._files.save(key, sealed)


def _guard(stored: Any) -> None:
    """Let a kernel's cache heal itself, and let a failure to write cost only a note."""
    if hasattr(stored, "_cache_file"):
        stored._cache_file = _SealedFiles(stored._cache_file)
    save = stored.save_overload

    def save_if_possible(*compiled: Any) -> None:
        try:
            save(*compiled)
        except OSError as error:
            _say_once(
                tr(
                    "The compiled code could not be cached ({cause}), so the next run "
                    "compiles again. NUMBA_CACHE_DIR names another folder for it.",
                    cause=cause_of(error),
                )
            )

    stored.save_overload = save_if_possible


def enable_cache(dispatcher: Any, *, light: bool) -> None:
    """Cache a kernel, if any folder can be written.

    A `light` one is loaded without numba first importing its whole compiler. That is a third of a short
    command's time, and code that allocates nothing needs none of it.
    """
    if _cache_folder(Path(dispatcher.py_func.__code__.co_filename)) is None:
        return
    stored = dispatcher._cache = _Cache(dispatcher.py_func)
    _guard(stored)
    if light and hasattr(stored, "_load_overload"):
        stored.load_overload = stored._load_overload


class _Compilations(event.Listener):
    """Says once that the wait is a compilation, and stops the clock. A load from the cache is no such event."""

    said = False

    def on_start(self, started: Any) -> None:
        CLOCK.pause()
        function = started.data["dispatcher"].py_func
        if self.said or not (function.__module__ or "").startswith("kiebitz"):
            return
        self.said = True
        if _cache_folder(Path(function.__code__.co_filename)) is None:
            outlook = tr("No cache folder is writable: set NUMBA_CACHE_DIR to keep the result.")
        else:
            outlook = tr("The result is cached for next time.")
        wait = tr("Compiling the solver for this kind of question, which can take half a minute.")
        _log.warning("%s %s", wait, outlook)

    def on_end(self, ended: Any) -> None:
        CLOCK.resume()


event.register("numba:compile", _Compilations())
