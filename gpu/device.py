"""Compiling the kernels, for a GPU or as C++, and the sizes that they share with Python."""

import ctypes
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

Launch = Callable[..., None]  # takes a kernel's name, its number of rows, and its other arguments as integers

DEAL_WORDS, NEEDS_WORD = 32, 30  # the size of a `Deal`, and where its needs are
VIEW_BITS, CRITIC_BITS = 576, 640
ROWS, NO_ROW, INPUTS, STACKS = 7561, 7568, 37, 12
MOVES, VALUE, OUTPUTS = 40, 40, 48  # 20 cards, 20 cards with closing, the position's value, and padding
_THREADS = 128  # in a block


def _source() -> str:
    return "\n".join(
        Path(__file__).with_name(f"{part}.cu").read_text() for part in ("rules", "inputs", "kernels")
    )


def on_the_gpu() -> Launch:
    import cupy
    import numpy as np

    module = cupy.RawModule(code=_source(), options=("--std=c++17",))

    def launch(name: str, rows: int, *arguments: int) -> None:
        blocks = -(-rows // _THREADS)
        module.get_function(name)((blocks,), (_THREADS,), tuple(map(np.int64, (rows, *arguments))))

    return launch


def on_the_cpu(optimizing: str = "-O2") -> Launch:
    with TemporaryDirectory() as folder:
        built = str(Path(folder, "kernels.so"))
        command = ["g++", optimizing, "-std=c++17", "-shared", "-fPIC", "-x", "c++", "-", "-o", built]
        subprocess.run(command, input=_source(), text=True, check=True)
        library = ctypes.CDLL(built)

    def launch(name: str, rows: int, *arguments: int) -> None:
        getattr(library, name)(*map(ctypes.c_int64, (rows, *arguments)))

    return launch
