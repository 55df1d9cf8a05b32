import math

import pytest

from kiebitz.compute import cores

V1 = "sys/fs/cgroup/cpu,cpuacct/docker/7/cpu.cfs_"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, math.inf),
        ({"proc/self/cgroup": "0::/", "sys/fs/cgroup/cpu.max": "max 100000"}, math.inf),
        ({"proc/self/cgroup": "0::/", "sys/fs/cgroup/cpu.max": "150000 100000\n"}, 1.5),
        (
            {
                "proc/self/cgroup": "0::/a/b",
                "sys/fs/cgroup/a/cpu.max": "2 1",
                "sys/fs/cgroup/a/b/cpu.max": "8 1",
            },
            2,
        ),
        ({"proc/self/cgroup": "3:cpu,cpuacct:/docker/7", f"{V1}quota_us": "300", f"{V1}period_us": "100"}, 3),
        (
            {"proc/self/cgroup": "3:cpu,cpuacct:/docker/7", f"{V1}quota_us": "-1", f"{V1}period_us": "100"},
            math.inf,
        ),
    ],
)
def test_the_quota_is_the_least_of_the_groups(tmp_path, files, expected):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cores.quota(tmp_path) == expected


@pytest.mark.parametrize(("quota", "expected"), [(0.5, 1), (2.5, 3), (100, 64), (math.inf, 64)])
def test_no_more_workers_than_the_quota_feeds(monkeypatch, quota, expected):
    monkeypatch.setattr(cores.os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(cores, "quota", lambda: quota)
    assert cores.all_cores() == expected
