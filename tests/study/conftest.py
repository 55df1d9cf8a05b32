import pytest

from kiebitz import study
from kiebitz.study.settings import GAMES


@pytest.fixture(scope="session")
def schnapsen(tmp_path_factory):
    return study.run("schnapsen", tmp_path_factory.mktemp("schnapsen"), 60, seed=7, threads=1)


@pytest.fixture(scope="session")
def fipsen(tmp_path_factory):
    return study.run("fipsen", tmp_path_factory.mktemp("fipsen"), 1040, seed=7, threads=1, players="released")


@pytest.fixture(scope="session")
def fipsen_by_network(tmp_path_factory):
    return study.run("fipsen", tmp_path_factory.mktemp("network"), 1040, seed=7, threads=1)


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setitem(GAMES, "schnapsen", GAMES["schnapsen"]._replace(chunk=3))


@pytest.fixture
def assert_prefix():
    """Checks that a study has exactly the first `deals` deals of a larger one, in every table."""

    def check(found, larger, deals):
        assert len(found) == deals
        for name in found._folder.tables:
            rows, expected = (
                found._folder.read(name, found._chunks),
                larger._folder.read(name, larger._chunks),
            )
            assert rows.to_pylist() == [row for row in expected.to_pylist() if row["deal"] < deals], name

    return check
