"""What other systems would install, by the markers in pyproject.toml."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def wanted(requirements, **system):
    return [one for one in map(Requirement, requirements) if not one.marker or one.marker.evaluate(system)]


@pytest.mark.parametrize(
    ("system", "machine", "has_wheels"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_an_intel_mac_gets_a_numba_that_has_wheels(system, machine, has_wheels):
    chosen = wanted(PROJECT["dependencies"], sys_platform=system, platform_machine=machine)
    for version, allowed in (("0.62.1", True), ("0.63", has_wheels)):
        assert all(version in one.specifier for one in chosen if one.name == "numba") == allowed


@pytest.mark.parametrize(("python", "has_vu"), [("3.11", True), ("3.14", False)])
def test_the_tests_do_without_the_vu_engine_where_its_pins_have_no_wheels(python, has_vu):
    chosen = wanted(PROJECT["optional-dependencies"]["dev"], python_version=python)
    assert any("vu" in one.extras for one in chosen) == has_vu
