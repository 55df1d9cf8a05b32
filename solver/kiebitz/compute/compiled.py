"""The one way to compile a kernel, and the bit intrinsics that all kernels share.

Importing this module imports numba, so only kernel modules do, and other code imports those lazily.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from kiebitz.compute.caching import enable_cache
from kiebitz.compute.linking import Kernel, part

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
_ALWAYS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba compiles a function anew for each constant passed to it, and a recursive one then crashes when it is
# loaded from the cache. Constants passed to kernels go through this cast.
int64: Callable[[int], int] = np.int64  # type: ignore[assignment]


def _without_reference_counts() -> dict[str, bool]:
    """numba's private option for code that allocates nothing. Without it, kernels are only slower."""
    options = getattr(getattr(numba.core, "cpu", None), "CPUTargetOptions", None)
    return {"_nrt": False} if hasattr(options, "_nrt") else {}


def _compile(function: Function, **options: Any) -> Function:
    if numba.config.DISABLE_JIT:
        return function
    dispatcher: Any = Kernel(function, targetoptions={**_ALWAYS, "nogil": True, **options})
    enable_cache(dispatcher, light="_nrt" in options)
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile on first use, cached on disk, without the GIL. The function may allocate arrays."""
    return _compile(function)


def hot(function: Function) -> Function:
    """Like `kernel`, for search code: it cannot allocate, and so counts no references to its arrays."""
    return _compile(function, **_without_reference_counts())


def fitting(function: Function) -> Function:
    """Like `hot`, for training: real sums may be taken in any order, so no answer may rest on it."""
    return _compile(function, fastmath=True, **_without_reference_counts())


def inner(function: Function) -> Function:
    """Like `hot`, for a part of one kernel, which Python cannot call."""
    return part(function, **_ALWAYS, **_without_reference_counts())


def inline(function: Function) -> Function:
    """A small helper that allocates nothing and is compiled into each kernel that calls it."""
    return part(function, forceinline=True, **_ALWAYS, **_without_reference_counts())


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
