"""How many cores this process may use: those that it may run on, and no more than its container's quota."""

import math
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path


def _words(file: Path) -> list[str]:
    try:
        return file.read_text().split()
    except OSError:
        return []


def _groups(root: Path) -> Iterator[Path]:
    """The folders of this process's control groups and of those above, each of which can set a quota."""
    for line in ["::/", *_words(root / "proc/self/cgroup")]:
        controllers, _, path = line.partition(":")[2].partition(":")
        if not controllers or "cpu" in controllers.split(","):
            own = Path(path.lstrip("/"))
            for folder in (own, *own.parents):
                yield from (root / "sys/fs/cgroup" / mount / folder for mount in {controllers, "cpu"})


@cache
def quota(root: Path = Path("/")) -> float:
    """The cores' worth of time that Linux grants, under either version of control groups. Else infinite."""
    least = math.inf
    for group in _groups(root):
        old = _words(group / "cpu.cfs_quota_us") + _words(group / "cpu.cfs_period_us")
        for words in (_words(group / "cpu.max"), old):
            if len(words) == 2 and all(word.isdecimal() and int(word) for word in words):
                least = min(least, int(words[0]) / int(words[1]))
    return least


def all_cores() -> int:
    """The number of threads or processes to work on by default."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return math.ceil(min(cores, quota()))
