"""Work that nobody waits for any more, or that is past its deadline, stops."""

import json
import socket
import time
from contextlib import contextmanager

import httpx
import pytest

from kiebitz.compute.clock import CLOCK
from kiebitz.compute.cores import all_cores
from kiebitz.keeping import Trainer
from kiebitz_web.api import ROUTES
from kiebitz_web.app import STATIC
from kiebitz_web.settings import Limits
from tests.web.conftest import LATE, wait_until

ROOMY = {"samples": 10**6, "deadline": 10**6}
ENDLESS = {"samples": 10**6}  # far more work than any test waits for
OPENING = {"hand": "AS KH TC QD JD", "trump": "JS"}
QUICK = OPENING | {"samples": 10, "method": "determinization"}
FIPSEN = {"hand": "AS KS 9S AH 7C", "seat": 1}
RECORDS = {path.stem: path.read_bytes() for path in (STATIC / "examples").iterdir()}
SAMPLED = [
    ("schnapsen/close", OPENING | {"trump": "S"}),
    ("schnapsen/close", OPENING),
    ("schnapsen/analyze", OPENING | {"method": "determinization"}),
    (
        "schnapsen/analyze",
        OPENING | {"method": "rollout", "tricks": 1, "opp_points": "4-30", "positions": 2000},
    ),
    ("schnapsen/review", RECORDS["schnapsen"]),
    ("fipsen/odds", FIPSEN),
    ("fipsen/bid", FIPSEN),
    ("fipsen/discard", FIPSEN | {"skat": "QH 8C", "contract": 4}),
    ("fipsen/analyze", FIPSEN | {"declarer": 1, "contract": "3 hand", "trump": "S"}),
    ("schnapsen/what-if", OPENING | {"vary": "cards"}),
    ("fipsen/review", RECORDS["fipsen"]),
    ("review", RECORDS["schnapsen"]),
    ("games/{key}/hint", {}),
    ("games/{key}/check", {"action": "2"}),
]


@contextmanager
def endless_request(server, path="fipsen/odds", body=FIPSEN):
    """A request that is being worked on until the block ends and closes its connection."""
    path = path.format(key=server.games.start("fipsen", 5, level="table").id)
    if isinstance(body, bytes):
        path = f"{path}?samples={ENDLESS['samples']}"
    else:
        body = json.dumps(body | ENDLESS).encode()
    address = httpx.URL(server.url)
    with socket.create_connection((address.host, address.port)) as connection:
        head = f"POST /api/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        connection.sendall(head.encode() + body)
        wait_until(lambda: server.jobs.running == 1)
        yield


def work_done():
    """This process's CPU seconds, which the load of the machine does not change."""
    return time.process_time()


def test_every_route_that_samples_is_tried():
    """But for the review jobs, which are meant to outlast their requests, and the solver, which needs no sample."""
    sampling = {route.path for route in ROUTES if "samples" in route.fields} - {
        "reviews",
        "schnapsen/equilibrium",
    }
    assert sampling == {path for path, _ in SAMPLED}


@pytest.mark.parametrize(("path", "body"), SAMPLED, ids=[path for path, _ in SAMPLED])
def test_an_abandoned_request_stops_within_a_seconds_work(launch, path, body):
    server, _ = launch(limits=Limits(**ROOMY))
    with endless_request(server, path, body):
        compiling = None
        while compiling != (compiling := CLOCK.paused()):  # until a stretch of work needs no compiler
            started = work_done()
            wait_until(lambda started=started: work_done() > started + 0.3 or not server.jobs.running)
        assert server.jobs.running == 1
    left = work_done()
    wait_until(lambda: server.jobs.running == 0)
    assert work_done() - left < min(2, all_cores()) + CLOCK.paused() - compiling


def test_every_kind_of_request_that_computes_has_a_deadline(launch):
    """But for a computer player's one move, whose small budget is fixed."""
    server, client = launch(limits=Limits(deadline=0))
    games = server.games
    unbudgeted = [
        ("schnapsen/board", OPENING | {"tricks": 1, "opp_points": "4-30"}),
        ("schnapsen/puzzle", {}),
        ("exercise", {"kind": "close"}),
        ("schnapsen/ranges", LATE),
        ("schnapsen/equilibrium", LATE),
        *(("puzzles", {"kind": kind}) for kind in ("close", "card", "bid")),
        (f"puzzles/{Trainer(games).next('bid', seed=1).id}", {"choice": "pass"}),
        (f"games/{games.add(RECORDS['schnapsen'].decode())[0]}/review", {}),
    ]
    key = games.start("fipsen", 5, level="table").id
    for path, body in SAMPLED + unbudgeted:
        sent = {"content" if isinstance(body, bytes) else "json": body}
        assert client.post(f"/api/{path.format(key=key)}", **sent).json().get("code") == "deadline", path
    assert client.get("/api/games/export").json()["code"] == "deadline"


def test_warming_up_does_not_count_against_the_deadline(launch):
    server, client = launch(limits=Limits(deadline=0))
    assert client.post("/api/schnapsen/close", json=QUICK).json()["code"] == "deadline"
    server.jobs.warming.set()
    assert client.post("/api/schnapsen/close", json=QUICK).status_code == 200


def test_a_slow_request_blocks_no_other(launch):
    server, client = launch(limits=Limits(**ROOMY))
    with endless_request(server):
        assert client.post("/api/schnapsen/close", json=QUICK).json()["moves"]
        wait_until(lambda: client.get("/api/status").json()["running"] == 1)


def test_more_requests_than_the_limit_are_turned_away(launch):
    server, client = launch(limits=Limits(running=1, **ROOMY))
    with endless_request(server):
        assert client.post("/api/schnapsen/close", json=QUICK).status_code == 429
        assert client.get("/").status_code == 200
