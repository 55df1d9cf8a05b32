import itertools
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from kiebitz_cli.main import kiebitz

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED_CASES = Path(__file__).parents[2] / "shared" / "cases"
_TESTS = itertools.count()


@pytest.fixture(autouse=True, scope="session")
def no_user_data(tmp_path_factory):
    """Fixtures that outlive a test, such as servers, keep out of the user's data folder and language too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KIEBITZ_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("LANGUAGE", "en")  # goes before the locale, and leaves its encoding alone
        patch.delenv("KIEBITZ_LANG", raising=False)
        yield


@pytest.fixture(autouse=True)
def no_user_defaults(monkeypatch, tmp_path_factory):
    """No test sees the settings of whoever runs it, and each has an empty data folder of its own."""
    monkeypatch.setenv("KIEBITZ_DATA", str(tmp_path_factory.getbasetemp() / f"data-{next(_TESTS)}"))
    monkeypatch.delenv("KIEBITZ_NOTATION", raising=False)
    monkeypatch.delenv("KIEBITZ_RULES", raising=False)


@pytest.fixture
def shared_cases():
    """Reads a file of reference cases kept beside the checkout, and skips the test where there is none."""

    def read(name):
        path = SHARED_CASES / f"{name}.jsonl"
        if not path.exists():
            pytest.skip(f"the reference cases {path.name} are not beside this checkout")
        return [json.loads(line) for line in path.read_text().splitlines()]

    return read


@pytest.fixture
def run():
    """Runs a command line (without the word `kiebitz`) in this process. A traceback fails the test."""

    def invoke(arguments, **options):
        separate_stderr = {"mix_stderr": False} if hasattr(CliRunner(), "mix_stderr") else {}
        return CliRunner(**separate_stderr).invoke(kiebitz, arguments, catch_exceptions=False, **options)

    return invoke


@pytest.fixture
def ask(run):
    """Runs a command line with `--json`, expects success, and returns its objects."""

    def invoke(arguments, **options):
        result = run(f"{arguments} --json", **options)
        assert result.exit_code == 0, result.stderr + result.stdout
        return [json.loads(line) for line in result.stdout.splitlines()]

    return invoke
