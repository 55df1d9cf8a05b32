import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import kiebitz
from kiebitz.compute import ahead, caching
from kiebitz.compute.ahead import Ahead
from kiebitz.compute.caching import awaits_compiling
from kiebitz.compute.stopping import stop_when

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

KERNEL = """
from kiebitz.compute.compiled import hot

@hot
def triple(number):
    return 3 * number
"""


@pytest.fixture
def kernels(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(ahead, "all_cores", lambda: 2)
    monkeypatch.syspath_prepend(tmp_path)
    source = tmp_path / "tripling.py"
    source.write_text(KERNEL)

    def with_program(text):
        (tmp_path / "warm_up.py").write_text(text)
        monkeypatch.setattr(ahead, "_PROGRAM", "warm_up")
        return Ahead("any", source), source

    yield with_program
    sys.modules.pop("tripling", None)


@pytest.mark.parametrize(("program", "hits"), [("import tripling; tripling.triple(1)", 1), ("1 / 0", 0)])
def test_the_second_process_fills_the_cache_and_its_failure_costs_no_answer(kernels, program, hits):
    later, source = kernels(program)
    later.start(None)
    later.wait()
    assert awaits_compiling(source) != bool(hits)
    triple = importlib.import_module("tripling").triple
    assert triple(14) == 42 and len(triple.stats.cache_hits) == hits


def test_no_process_starts_for_one_thread_or_a_full_cache(kernels, tmp_path):
    later, _ = kernels(f"open({str(tmp_path / 'started')!r}, 'w')")
    later.start(1)
    later.wait()
    importlib.import_module("tripling").triple(1)
    later.start(2)
    later.wait()
    assert not (tmp_path / "started").exists()


def test_the_wait_can_be_stopped_and_has_an_end(kernels, monkeypatch):
    def stop():
        raise KeyboardInterrupt

    later, _ = kernels("import time; time.sleep(600)")
    later.start(None)
    with pytest.raises(KeyboardInterrupt), stop_when(stop):
        later.wait()
    monkeypatch.setattr(ahead, "_PATIENCE_SECONDS", 0.2)
    later.wait()
    assert later._process.poll() is not None


def shipped():
    """Each `Ahead` of the library."""
    package = Path(kiebitz.__file__).parent
    for file in sorted(package.rglob("*.py")):
        for name in re.findall(r"^(\w+) = Ahead\(", file.read_text(encoding="utf-8"), re.MULTILINE):
            yield pytest.param(
                ".".join(file.relative_to(package.parent).with_suffix("").parts), name, id=name
            )


@pytest.mark.slow
@pytest.mark.parametrize(("module", "name"), list(shipped()))
def test_each_shipped_question_caches_its_kernels(module, name, tmp_path, monkeypatch):
    """The copy of the cache lacks just those kernels, so that little has to be compiled."""
    later = getattr(importlib.import_module(module), name)
    folder = Path(caching._cache_folder(later._source))
    shutil.copytree(folder.parent, tmp_path / "cache", ignore=shutil.ignore_patterns(folder.name))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    subprocess.run([sys.executable, "-m", ahead._PROGRAM, later._question], check=True)
    assert later._source.is_file() and any((tmp_path / "cache" / folder.name).glob("*.nbc"))
