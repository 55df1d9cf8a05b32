"""Long work of every kind ends when it is no longer wanted, on all its threads and processes."""

import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import count

import pytest

from kiebitz import fipsen, schnapsen
from kiebitz.compute.processes import process_map
from kiebitz.compute.stopping import checkpoint, stop_when
from kiebitz.compute.work import ordered_map

ENDLESS = {"samples": 1_000_000, "threads": 2}
FIRST_TRICK = {"hand": "AS KH TC QD JD", "trump": "JS"}
FIPSEN_HAND = "AS KS 9S AH 7C"
RECORD = "dealer: opp\ntrump: JS\nhand: AS TS KH QH JC\n1. marry KH, AH, draw TD\n2. JD, TD, draw KS"
WORK = {
    **{
        f"analyze by {method}": lambda method=method: schnapsen.advise(FIRST_TRICK, method=method, **ENDLESS)
        for method in ("auto", "determinization", "rollout")
    },
    "rough close": lambda: schnapsen.advise(FIRST_TRICK | {"trump": "S"}, close=True, **ENDLESS),
    "fitting": lambda: schnapsen.advise(FIRST_TRICK | {"tricks": "?"}, positions=2000, **ENDLESS),
    "review": lambda: schnapsen.review(schnapsen.Record.parse(RECORD), **ENDLESS),
    "arena": lambda: schnapsen.arena("random", "heuristic", deals=1_000_000, threads=1),
    "odds": lambda: fipsen.odds(FIPSEN_HAND, seat=1, **ENDLESS),
    "bid": lambda: fipsen.bid(FIPSEN_HAND, seat=1, **ENDLESS),
    "discard": lambda: fipsen.discard(FIPSEN_HAND, skat="JS 8H", seat=1, contract="3", **ENDLESS),
    "fipsen analyze": lambda: fipsen.analyze(
        FIPSEN_HAND, seat=1, declarer=1, contract="3", trump="S", **ENDLESS
    ),
}


class Stopped(Exception):
    pass


def after(checkpoints):
    passed = count()

    def check():
        if next(passed) >= checkpoints:
            raise Stopped

    return check


@pytest.mark.slow
@pytest.mark.parametrize("kind", WORK)
def test_every_kind_of_work_stops_and_leaves_no_thread_behind(kind):
    """Each would take many minutes, and is given no `progress` by which to be told."""
    before = set(threading.enumerate())
    with pytest.raises(Stopped), stop_when(after(12)):
        WORK[kind]()
    for thread in set(threading.enumerate()) - before:
        thread.join(120)
        assert not thread.is_alive()


def test_a_stop_reaches_the_threads_of_a_map_and_maps_within_them():
    stop, ended = threading.Event(), threading.Semaphore(0)

    def check():
        if stop.is_set():
            raise Stopped

    def endless(_):
        try:
            for _ in ordered_map(lambda _: stop.set(), count()):
                pass
        finally:
            ended.release()

    with pytest.raises(Stopped), stop_when(check):
        list(ordered_map(endless, range(2), threads=2))
    assert ended.acquire(timeout=60)
    checkpoint()  # outside, it holds no more


def test_waiting_for_processes_can_be_stopped():
    with pytest.raises(Stopped), stop_when(after(3)), closing(process_map(time.sleep, [3600] * 2, 2)) as naps:
        list(naps)


ORPHANS = """
import os, sys, time
from kiebitz.compute.processes import process_map

def nap(_):
    print("started", flush=True)
    time.sleep(3600)

list(process_map(nap, range(2), 2))
"""


def test_workers_end_with_their_parent_where_getppid_never_changes(tmp_path):
    """Windows keeps the value. The output ends only when the last process that shares it has."""
    (tmp_path / "sitecustomize.py").write_text(
        "import os\nparent = os.getppid()\nos.getppid = lambda: parent\n"
    )
    path = os.pathsep.join([str(tmp_path), *sys.path])
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [sys.executable, "-c", ORPHANS], env=os.environ | {"PYTHONPATH": path}, **pipes
    ) as parent:
        assert parent.stdout.readline().startswith(b"started")
        parent.kill()
        parent.communicate(timeout=60)
