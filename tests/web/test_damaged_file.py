"""Whichever page of the file of games is spoiled, a route answers or says that the file is damaged."""

import random
import shutil
from pathlib import Path

import pytest

from kiebitz.keeping import Games

SAMPLE = Path(__file__).parents[1] / "keeping" / "samples" / "format-2" / "games.sqlite"
PAGE = 4096


@pytest.mark.slow
def test_no_route_fails_on_a_damaged_file(client):
    games = Games()
    games.path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLE, games.path)
    running, data = games.list(status="running").games[0]["id"], SAMPLE.read_bytes()
    paths = [
        "games",
        "games/export",
        f"games/{running}",
        "leaks?game=schnapsen",
        "trainer",
        "puzzles/mistake-1",
    ]
    codes = set()
    for start in range(0, len(data), PAGE):
        filling = random.Random(start).randbytes(PAGE) if start // PAGE % 2 else bytes(PAGE)
        games.path.write_bytes(data[:start] + filling + data[start + PAGE :])
        for path in paths:
            answer = client.get(f"/api/{path}")
            assert answer.status_code != 500, (start, path)
            codes.add("answered" if answer.is_success else answer.json()["code"])
    assert codes == {"answered", "damaged"}
