"""A real Dask cluster on this machine, with workers in processes of their own."""

import os
import signal
import socket

import numpy as np
import pytest

from kiebitz import KiebitzError, study
from kiebitz.compute import cluster

distributed = pytest.importorskip("distributed")


@pytest.fixture
def workers():
    quiet = {
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
        "silence_logs": 50,
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **quiet) as running,
        distributed.Client(running, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.slow
def test_killing_a_worker_halfway_changes_no_row(tmp_path, workers, small_chunks, schnapsen, assert_prefix):
    pids, killed = workers.run(os.getpid), []

    def kill_a_busy_worker(done):
        if done >= 0.5 and not killed:
            busy = [address for address, tasks in workers.processing().items() if tasks]
            killed.append(pids[busy[0] if busy else min(pids)])
            os.kill(killed[0], signal.SIGKILL)

    found = study.run(
        "schnapsen", tmp_path, 48, seed=7, scheduler=workers.scheduler.address, progress=kill_a_busy_worker
    )
    assert killed and killed[0] not in workers.run(os.getpid, on_error="ignore").values()
    assert_prefix(found, schnapsen, 48)


@pytest.mark.slow
def test_a_worker_of_another_version_or_with_other_random_numbers_is_refused(tmp_path, workers, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0.1")
    with pytest.raises(KiebitzError, match="a worker runs Kiebitz .*, but this machine runs 0.0.1"):
        study.run("fipsen", tmp_path, 5, scheduler=workers.scheduler.address)
    assert len(study.load(tmp_path)) == 0
    monkeypatch.undo()
    monkeypatch.setattr(np.random, "default_rng", lambda seed: np.random.Generator(np.random.Philox(seed)))
    with pytest.raises(KiebitzError, match="a worker with numpy .* draws other random numbers"):
        study.run("fipsen", tmp_path, 5, scheduler=workers.scheduler.address)
    assert len(study.load(tmp_path)) == 0


def test_an_absent_scheduler_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf, pytest.raises(KiebitzError, match="no Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        study.run("fipsen", tmp_path / "new", 5, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not list(tmp_path.iterdir())
