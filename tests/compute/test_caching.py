"""A kernel in a file of its own is defined anew for each "run", so that each one starts from the disk."""

import errno
import importlib.util
import logging
import os
import sys

import numba
import pytest
from numba.core.caching import IndexDataCacheFile
from numba.core.cpu import CPUTargetOptions

from kiebitz.compute import caching
from kiebitz.compute.clock import CLOCK

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

SOURCE = """
from kiebitz.compute.compiled import hot, inline, kernel

@inline
def twice(number):
    return 2 * number

@{decorator}
def double(number):
    return twice(number)
"""


@pytest.fixture(params=["hot", "kernel"])
def fresh(request, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    caching._say_once.cache_clear()
    source = tmp_path / "doubling.py"
    source.write_text(SOURCE.format(decorator=request.param))

    def load(source=source):
        spec = importlib.util.spec_from_file_location("doubling", source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "doubling", module)
        spec.loader.exec_module(module)
        return module.double

    return load


def comes_from_the_cache(double):
    assert double(21) == 42
    return bool(double.stats.cache_hits)


DAMAGES = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "a hole": lambda data: data[: len(data) // 3] + bytes(64) + data[len(data) // 3 + 64 :],
    "other text": lambda data: b"not a pickle\n",
}


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_compiled_again_and_replaced(fresh, tmp_path, suffix, caplog):
    assert not comes_from_the_cache(fresh())
    for name, damage in DAMAGES.items():
        (file,) = tmp_path.rglob(f"*.{suffix}")
        file.write_bytes(damage(file.read_bytes()))
        assert not comes_from_the_cache(fresh()), name
        assert comes_from_the_cache(fresh()), name
    assert caplog.text.count("damaged") == 1


def test_the_code_of_another_signature_is_never_run(fresh, tmp_path):
    double = fresh()
    double(1), double(1.5)
    first, second = sorted(tmp_path.rglob("*.nbc"))
    second.write_bytes(first.read_bytes())
    assert fresh()(1.25) == 2.5


def test_a_full_disk_costs_a_note(fresh, monkeypatch, caplog):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    double = fresh()
    with caplog.at_level(logging.WARNING):
        assert (double(21), double(0.5)) == (42, 1.0)
    assert caplog.text.count("No space left on device") == 1


def test_kernels_work_without_numbas_private_option(fresh, monkeypatch):
    assert "_nrt" in fresh().py_func.__globals__["twice"].targetoptions
    (owner,) = (kind for kind in CPUTargetOptions.__mro__ if "_nrt" in vars(kind))
    monkeypatch.delattr(owner, "_nrt")
    assert not comes_from_the_cache(fresh())
    assert comes_from_the_cache(fresh())


def test_the_clock_stands_still_while_compiling_only(fresh):
    before = CLOCK.paused()
    fresh()(1)
    compiled = CLOCK.paused()
    fresh()(1)
    assert before < compiled == CLOCK.paused()


def test_another_install_of_the_same_source_compiles_nothing(fresh, tmp_path):
    assert not comes_from_the_cache(fresh())
    (tmp_path / "elsewhere").mkdir()
    copy = tmp_path / "elsewhere" / "doubling.py"
    copy.write_text((tmp_path / "doubling.py").read_text())
    assert comes_from_the_cache(fresh(copy))


def test_kernels_that_nobody_has_used_for_long_are_pruned_and_nothing_else(fresh, tmp_path):
    old, recent, foreign = (f"{name}-0123456789abcdef" for name in ("old", "recent", "foreign"))
    for name, file in ((old, "a.nbi"), (recent, "a.nbi"), (foreign, "thesis.txt"), ("other", "a.nbi")):
        (folder := tmp_path / "cache" / name).mkdir(parents=True)
        (folder / file).touch()
        if name != recent:
            os.utime(folder, (0, 0))
    fresh()
    left = {folder.name for folder in (tmp_path / "cache").iterdir() if "doubling" not in folder.name}
    assert left == {recent, foreign, "other"}


def test_nothing_is_cached_beside_the_source(fresh, tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(caching.platformdirs, "user_cache_dir", lambda name: tmp_path / "home" / name)
    fresh()(1)
    assert {file.parents[1] for file in tmp_path.rglob("*.nb[ic]")} == {tmp_path / "home" / "kiebitz"}
