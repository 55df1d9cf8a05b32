"""Compiling a function that only other kernels call, without making machine code of it.

numba optimises every function together with all that it calls, and makes machine code of the whole. A kernel five
calls deep would have its innermost parts treated so five times. Here a part stays as LLVM's intermediate code, and only
the kernel that Python calls is optimised, once and as fully as before.

This rests on numba's private names. Where those differ, parts are compiled in the usual, slower way.
"""

from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numba
from numba.core import codegen, compiler, registry, types

_STEPS = ("_optimize_final_module", "_finalize_final_module")


class _Unfinished(codegen.JITCodeLibrary):
    # numba would tell the function's machine code where its Python objects are. A part has neither.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _PartCompiler(compiler.Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, library or _Unfinished(target.codegen(), "part"), *others)


def part(function: Any, **options: Any) -> Any:
    """A function that kernels can call, and Python cannot."""
    if all(hasattr(codegen.JITCodeLibrary, step) for step in _STEPS):
        options["pipeline_class"] = _PartCompiler
    return numba.jit(**options | {"no_cpython_wrapper": True})(function)


class Kernel(registry.CPUDispatcher):
    """What Python calls. Other kernels that name it get the same function `as_part`."""

    @cached_property
    def as_part(self) -> Any:
        return part(self.py_func, **self.targetoptions)

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self if self.is_compiling else self.as_part)
