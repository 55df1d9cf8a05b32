"""The main commands as a user meets them: whole processes, with a warm compilation cache."""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from kiebitz import schnapsen
from kiebitz.fipsen.game.pack import CARDS
from solvers import KIEBITZ

_QUESTIONS = 20
_MATCH = Path(__file__).parents[1] / "data" / "records" / "match.txt"
# A child starts with its parent's peak memory, so a small process of its own launches and measures it.
_LAUNCHER = (
    "import resource, subprocess, sys, time; started = time.perf_counter(); "
    "subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL); "
    "print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
)


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def _run(arguments: Sequence[str], **environment: str) -> Run:
    command = [sys.executable, "-c", _LAUNCHER, KIEBITZ, *arguments]
    environment |= {"PYTHONDONTWRITEBYTECODE": ""}  # an installed package has its bytecode
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True)
    seconds, peak = map(float, done.stderr.split())
    return Run(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), done.stdout)


def _flags(command: str, fields: dict[str, Any]) -> list[str]:
    return [
        *command.split(),
        "--json",
        *(f"--{key.replace('_', '-')}={value}" for key, value in fields.items()),
    ]


def _closing_questions(trick: int, seed: int) -> list[list[str]]:
    found = schnapsen.positions(10 * _QUESTIONS, trick=trick, seed=seed)
    leads = [position for position in found if position.why_no_close() is None]
    return [_flags("schnapsen close", position.to_dict()) for position in leads[:_QUESTIONS]]


def _rough_positions(seed: int) -> list[dict[str, Any]]:
    """Leads at tricks 2 to 5, with only the hand, the trump suit and both counts to within 8 remembered."""
    found = schnapsen.positions(20 * _QUESTIONS, seed=seed)
    leads = [position for position in found if position.why_no_close() is None and position.played]
    return [
        {"hand": " ".join(position.hand), "trump": position.trump}
        | {
            name: f"{max(0, points - 8)}-{min(65, points + 8)}"
            for name, points in (("points", position.points), ("opp_points", position.opp_points))
        }
        for position in leads[:_QUESTIONS]
    ]


def _fipsen_questions(command: str, seed: int, **more: Any) -> list[list[str]]:
    rng, questions = random.Random(seed), []
    for number in range(_QUESTIONS):
        cards, seat = rng.sample(CARDS, 7), number % 4 + 1
        fields = {"hand": " ".join(cards[:5]), "seat": seat, **more}
        fields |= {"skat": " ".join(cards[5:]), "contract": 3} if command == "discard" else {}
        fields |= {"auction": ["", "2", "2, pass", "pass, 2, pass"][seat - 1]} if command == "bid" else {}
        questions.append(_flags(f"fipsen {command}", fields))
    return questions


def _interval(answer: dict[str, Any]) -> float | None:
    """That of the best open move, contract or discard."""
    best = answer.get("open") or next(iter(answer.get("contracts") or answer.get("choices") or ()), {})
    return best.get("ci95")


def _groups(seed: int) -> dict[str, list[list[str]]]:
    return {
        "--help": [["--help"]] * 5,
        **{f"close, trick {trick}": _closing_questions(trick, seed) for trick in range(1, 6)},
        **{f"fipsen {command}": _fipsen_questions(command, seed) for command in ("odds", "discard", "bid")},
        "close, rough": [_flags("schnapsen close", fields) for fields in _rough_positions(seed)],
        "review, one deal": [["schnapsen", "review", str(_MATCH), f"--deal={n}"] for n in range(1, 5)],
    }


def whole_processes(seed: int) -> Iterator[str]:
    """Whole processes: median and longest time, peak memory, median and widest interval of the best choice"""
    for name, questions in _groups(seed).items():
        _run(questions[0])
        runs = [_run(question) for question in questions]
        seconds, peak = [run.seconds for run in runs], max(run.megabytes for run in runs)
        line = f"{name}: {median(seconds):.2f} s, {max(seconds):.2f} s, {peak:.0f} MB"
        intervals = [_interval(json.loads(run.output)) for run in runs if run.output.startswith("{")]
        sampled = [interval for interval in intervals if interval]
        yield line + (f", ±{median(sampled):.3f}, ±{max(sampled):.3f}" if sampled else "")


def first_answers(seed: int) -> Iterator[str]:
    """The first answer of each kind, with an empty cache"""
    groups = _groups(seed)
    for name in ("close, trick 1", "close, trick 5", "review, one deal", "fipsen odds", "fipsen discard"):
        with tempfile.TemporaryDirectory() as empty:
            cold = _run(groups[name][0], NUMBA_CACHE_DIR=empty)
        yield f"{name}: {cold.seconds:.1f} s, {cold.megabytes:.0f} MB"
