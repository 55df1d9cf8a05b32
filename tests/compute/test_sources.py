"""A cached kernel is compiled anew when a helper changes, however the helper was imported."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kiebitz
from kiebitz.compute.sources import NO_KERNEL_INPUT, module_of

IMPORTS = {
    "exported": "from kiebitz.toy import helper",
    "relative": "from .inner.helpers import helper",
    "sibling": "from .inner import helpers\nhelper = helpers.helper",
    "dotted": "import kiebitz.toy.inner.helpers\nhelper = kiebitz.toy.inner.helpers.helper",
    "guarded": "try:\n    from kiebitz.toy.inner import helper\nexcept ImportError:\n    raise",
}
KERNEL = "from kiebitz.compute.compiled import hot\n{}\n\n@hot\ndef answer():\n    return helper()\n"
HELPER = "from kiebitz.compute.compiled import inline\n\n@inline\ndef helper():\n    return {}\n"
ASK = f"""
from importlib import import_module
for name in {list(IMPORTS)}:
    kernel = import_module("kiebitz.toy." + name).answer
    print(kernel(), "cached" if kernel.stats.cache_hits else "compiled")
"""


@pytest.mark.slow
def test_a_changed_helper_renews_the_cache(tmp_path):
    toy = shutil.copytree(Path(kiebitz.__file__).parent, tmp_path / "kiebitz") / "toy"
    (toy / "inner").mkdir(parents=True)
    (toy / "__init__.py").write_text("from .inner import helper\n")
    (toy / "inner" / "__init__.py").write_text("from kiebitz.toy.inner.helpers import *\n")
    for name, statement in IMPORTS.items():
        (toy / f"{name}.py").write_text(KERNEL.format(statement))
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def answers(value):
        (toy / "inner" / "helpers.py").write_text(HELPER.format(value))
        command = [sys.executable, "-B", "-c", ASK]
        return subprocess.check_output(command, env=environment, text=True).splitlines()

    assert answers(1) == ["1 compiled"] * len(IMPORTS)
    assert answers(1) == ["1 cached"] * len(IMPORTS)
    assert answers(2) == ["2 compiled"] * len(IMPORTS)


def test_no_kernel_module_takes_a_value_from_the_files_that_the_cache_ignores():
    """Their functions and classes cannot be compiled, so only a constant could get into a kernel unnoticed."""
    package = Path(kiebitz.__file__).parent
    taken = {}
    for file in package.rglob("*.py"):
        tree = ast.parse(file.read_text(encoding="utf-8"))
        imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
        if any(node.module == "kiebitz.compute.compiled" for node in imports):
            assert not module_of(file).startswith(NO_KERNEL_INPUT)
            kernels = [
                node
                for node in ast.walk(tree)
                if {"hot", "kernel", "inner", "inline", "fitting"}
                & {*map(ast.unparse, getattr(node, "decorator_list", ()))}
            ]
            used = {name.id for node in kernels for name in ast.walk(node) if isinstance(name, ast.Name)}
            names = {
                a.asname or a.name
                for node in imports
                if node.module.startswith(NO_KERNEL_INPUT)
                for a in node.names
            }
            taken[file] = used & names
    assert len(taken) > 10 and not any(taken.values())
