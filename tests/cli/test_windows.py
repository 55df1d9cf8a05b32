"""What Windows' shells need, simulated."""

import os
import sys
from types import SimpleNamespace

import click
import pytest

from kiebitz import KiebitzError
from kiebitz.reading import shell
from kiebitz_cli.main import _message, kiebitz
from kiebitz_cli.saving import Saving
from kiebitz_cli.terminal import Screen


@pytest.fixture
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr(shell, "ON_WINDOWS", True)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.chdir(tmp_path)


def test_a_question_mark_stays_one_and_a_star_still_finds_files(windows, tmp_path, monkeypatch):
    for name in ("a", "one.txt", "two.txt"):
        (tmp_path / name).touch()
    words = ["fipsen", "score", "--contract", "3", "--tricks", "?"]
    monkeypatch.setattr(sys, "argv", ["kiebitz", *words])
    with pytest.raises(click.ClickException, match=r"'\?'"):
        kiebitz.main(standalone_mode=False)
    assert shell.expanded(["review", "*.txt", "*.csv"]) == ["review", "one.txt", "two.txt", "*.csv"]


def test_suggested_flags_are_in_double_quotes(windows):
    command = click.Command("close", params=[click.Option(["--move"]), click.Option(["--tricks"])])
    error = KiebitzError("no", options={"move": "close AS", "tricks": 2})
    assert _message(error, command).endswith('--move "close AS" --tricks 2')


def test_the_way_to_a_review_needs_neither_single_quotes_nor_a_pipe(windows):
    saving = Saving("schnapsen", Screen())
    saving.path = r"C:\My games\one & two.txt"
    assert saving.farewell(True)[-1].endswith(r'review "C:\My games\one & two.txt"')
    saving.path, saving._kept = None, SimpleNamespace(id="k3")
    export, review = saving.farewell(True)
    assert export.endswith("kiebitz games export k3 --out game-k3") and review.endswith("review game-k3")


@pytest.mark.parametrize(
    ("has_pip", "start"), [(True, "/py -m pip install"), (False, "uv pip install --python /py")]
)
def test_a_missing_extra_is_named_by_packages_that_are_on_an_index(monkeypatch, has_pip, start):
    monkeypatch.setattr(shell, "find_spec", lambda _: has_pip)
    monkeypatch.setattr(sys, "executable", "/py")
    assert shell.install_command("vu") == f"{start} schnapsen==0.0.5"
    assert shell.install_command("cluster").startswith(f"{start} 'dask[distributed]>=")
