"""The one way to compile a kernel, and the bit intrinsics that all kernels share.

Importing this module imports numba, so only kernel modules do, and other code imports those lazily.

numba notices a change only in a function's own file. The cache folder is therefore keyed on a hash of all the
source that the kernel's module can reach; see `sources`.
"""

import hashlib
import logging
import os
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
import platformdirs
from numba.core import event
from numba.extending import intrinsic
from numpy.typing import NDArray

from kiebitz.compute.sources import reachable_from

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# numba compiles a function anew for each constant passed to it, and a recursive one then crashes when it is
# loaded from the cache. Constants passed to kernels go through this cast.
int64: Callable[[int], int] = np.int64  # type: ignore[assignment]

_redirecting = threading.Lock()  # numba has one cache folder for all threads
_log = logging.getLogger("kiebitz")


@cache
def _cache_folder(source: Path) -> str | None:
    """A writable folder for the kernels of one source file, or None if there is none."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for file in reachable_from(source):
        digest.update(file.read_bytes())
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("kiebitz")
    folder = Path(base, f"{source.stem}-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


def _load_lightly(dispatcher: Any) -> None:
    """Let a kernel load from the cache without numba first importing its whole compiler.

    That is a third of a short command's time, and code that allocates nothing needs none of it. It rests on
    numba's private names: where they differ, loading takes the usual way.
    """
    stored: Any = getattr(dispatcher, "_cache", None)
    if hasattr(stored, "_load_overload") and hasattr(stored, "_guard_against_spurious_io_errors"):
        stored.load_overload = stored._guard_against_spurious_io_errors()(stored._load_overload)


def _compile(function: Function, **options: Any) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    folder = _cache_folder(Path(function.__code__.co_filename))
    if folder is not None and not numba.config.DISABLE_JIT:
        with _redirecting:
            before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
            try:
                dispatcher.enable_caching()
            finally:
                numba.config.CACHE_DIR = before
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile on first use, cached on disk, without the GIL. The function may allocate arrays."""
    return _compile(function)


def hot(function: Function) -> Function:
    """Like `kernel`, for search code: it cannot allocate, and so counts no references to its arrays."""
    dispatcher = _compile(function, _nrt=False)
    _load_lightly(dispatcher)
    return dispatcher


def inline(function: Function) -> Function:
    """A small helper that allocates nothing and is compiled into each kernel that calls it."""
    return numba.njit(
        error_model="numpy", forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False
    )(function)


class _CompilationNotice(event.Listener):
    """Says once that the wait is a compilation. A load from the cache raises no such event."""

    said = False

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        if self.said or not function.__module__.startswith("kiebitz"):
            return
        self.said = True
        if _cache_folder(Path(function.__code__.co_filename)) is None:
            outlook = "No cache folder is writable: set NUMBA_CACHE_DIR to keep the result."
        else:
            outlook = "The result is cached for next time."
        _log.warning(
            "Compiling the solver for this kind of question, which can take half a minute. %s", outlook
        )

    def on_end(self, ended: Any) -> None:
        """numba requires both hooks; the end needs no notice."""


event.register("numba:compile", _CompilationNotice())


def _machine_instruction(emit: Callable[[Any, Any], Any]) -> Callable[[Function], Function]:
    """Replace a function of one integer by an instruction; its body serves when the JIT is off."""

    def replace(function: Function) -> Function:
        def typed(context: Any, bits: Any) -> Any:
            return numba.int64(numba.int64), lambda _context, builder, _sig, args: emit(builder, args[0])

        return function if numba.config.DISABLE_JIT else intrinsic(typed)

    return replace


@_machine_instruction(lambda ir, bits: ir.ctpop(bits))
def count(bits: int) -> int:
    """How many bits are set."""
    return int(bits).bit_count()


@_machine_instruction(lambda ir, bits: ir.cttz(bits, numba.core.cgutils.false_bit))
def lowest(bits: int) -> int:
    """The index of the lowest set bit; 64 if there is none."""
    return int(bits & -bits).bit_length() - 1 if bits else 64


@_machine_instruction(lambda ir, bits: ir.sub(bits.type(63), ir.ctlz(bits, numba.core.cgutils.false_bit)))
def highest(bits: int) -> int:
    """The index of the highest set bit; -1 if there is none."""
    return int(bits).bit_length() - 1


@inline
def random_below(state: Ints, bound: int) -> int:
    """A uniform integer in [0, bound), for a bound under 2**20. It advances `state[0]`, any int64 seed.

    A counter is scrambled by two rounds of multiply and shift. Each product is masked, so the stream is the
    same with the JIT off.
    """
    mask = (1 << 62) - 1
    mixed = (int(state[0]) + 0x1E3779B97F4A7C15) & mask
    state[0] = mixed
    mixed = ((mixed ^ mixed >> 30) * 0x3F58476D1CE4E5B9) & mask
    mixed = ((mixed ^ mixed >> 27) * 0x14D049BB133111EB) & mask
    return (mixed >> 20) * bound >> 42


@inline
def random_member(state: Ints, bits: int) -> int:
    """The index of a uniformly chosen set bit."""
    for _ in range(random_below(state, count(bits))):
        bits &= bits - 1
    return lowest(bits)
