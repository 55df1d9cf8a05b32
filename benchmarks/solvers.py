"""The open-card solvers, each timed in turn with what it is compared to. The best of a few rounds counts."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter

import numpy as np

from kiebitz import fipsen, schnapsen
from kiebitz.compute.work import all_cores
from kiebitz.fipsen import bench as fipsen_bench
from kiebitz.schnapsen import bench as schnapsen_bench
from kiebitz.schnapsen.engine.encoding import encode
from kiebitz.schnapsen.engine.search import value_states
from kiebitz.schnapsen.engine.transpositions import thread_memory

KIEBITZ = Path(sys.executable).with_name("kiebitz")
_YARDSTICK = Path(__file__).with_name("yardstick") / "run"
_ROUNDS = 5


def race(*jobs: Callable[[], object], rounds: int = _ROUNDS) -> list[float]:
    """Each job's shortest time. The first round also compiles."""

    def seconds(job: Callable[[], object]) -> float:
        started = perf_counter()
        job()
        return perf_counter() - started

    return np.min([[seconds(job) for job in jobs] for _ in range(rounds)], axis=0).tolist()


def against_the_yardstick(seed: int) -> Iterator[str]:
    """One thread, against tuned C++"""
    if not shutil.which("g++"):
        yield "skipped: the yardstick needs g++"
        return
    drawn = {"schnapsen": schnapsen_bench.draw(2000, seed), "fipsen": fipsen_bench.draw(50_000, seed)}
    for game, rows in drawn.items():
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "deals.jsonl")
            file.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
            programs = [[sys.executable, _YARDSTICK, game, file], [KIEBITZ, "bench", game, file]]
            runs = [json.loads(subprocess.check_output(program)) for program in programs * _ROUNDS]
        if len({run["checksum"] for run in runs}) > 1:
            raise SystemExit(f"{game}: the checksums differ: {runs}")
        theirs, ours = (min(run["seconds"] for run in runs[side::2]) for side in (0, 1))
        yield (
            f"{game}: {theirs / ours:.1f} times as fast ({len(rows):,} deals in {ours:.3f} s against "
            f"{theirs:.3f} s, checksum {runs[0]['checksum']})"
        )


def against_the_vu_engine(seed: int) -> Iterator[str]:
    """Five-card endgames from Python, against the alpha-beta bot of the PyPI package schnapsen"""
    from schnapsen import game
    from schnapsen.bots import AlphaBetaBot

    from kiebitz.schnapsen.vu import THEIR_CARDS

    found = schnapsen.positions(600, trick=6, open_cards=True, rules="vu", seed=seed)
    endgames = [position for position in found if position.led is None][:200]
    bot, engine, values = AlphaBetaBot(), game.SchnapsenGamePlayEngine(), {}

    def their_value(position: schnapsen.Position) -> float:
        leader, follower = (
            game.BotState(bot, game.Hand([THEIR_CARDS[card] for card in hand]), game.Score(points, pending))
            for hand, points, pending in (
                (position.hand, position.points, position.pending),
                (position.unseen, position.opp_points, position.opp_pending),
            )
        )
        talon = game.Talon([], THEIR_CARDS["J" + position.trump].suit)
        state = game.GameState(leader=leader, follower=follower, talon=talon, previous=None)
        return bot.value(state, engine, leader_move=None, maximizing=True)[0]

    theirs, ours = race(
        lambda: values.update(theirs=[their_value(position) for position in endgames]),
        lambda: values.update(ours=schnapsen.open_card_values(endgames, threads=1)),
    )
    yield (
        f"{theirs / ours:,.0f} times as fast ({1e6 * ours / len(endgames):.1f} µs a position against "
        f"{1e3 * theirs / len(endgames):.1f} ms; {(values['ours'] == values['theirs']).sum()} of "
        f"{len(endgames)} values agree)"
    )


def thread_scaling(seed: int) -> Iterator[str]:
    """All cores against one thread, on long jobs"""
    deals = [schnapsen.Deal.shuffled(seed + number).open_cards() for number in range(8000)]
    leads = schnapsen.positions(50, trick=4, seed=seed)
    ending = next(position for position in leads if position.why_no_close() is None)
    jobs = {
        "open_card_values": lambda threads: schnapsen.open_card_values(deals, threads=threads),
        "close": lambda threads: schnapsen.should_close(deals[0], samples=400_000, threads=threads),
        "equilibrium": lambda threads: schnapsen.solve_equilibrium(ending, gap=0.01, threads=threads),
        "fipsen odds": lambda threads: fipsen.odds("AS KS 9S AH 7C", 2, samples=100_000, threads=threads),
    }
    for name, job in jobs.items():
        one, every = race(lambda job=job: job(1), lambda job=job: job(all_cores()), rounds=2)
        yield f"{name}: {one / every:.2f} times as fast on {all_cores()} threads ({one:.1f} s on one)"


def labelling(seed: int) -> Iterator[str]:
    """Labelling 100,000 open-card positions from Python, against the bare search, on one thread"""
    positions = list(schnapsen.positions(100_000, open_cards=True, seed=seed))
    states, values = encode(positions), np.zeros(len(positions), dtype=np.int64)
    bare, whole = race(
        lambda: value_states(thread_memory(), states, False, values),
        lambda: schnapsen.open_card_values(positions, threads=1),
    )
    yield f"{whole / bare - 1:+.0%} ({whole:.2f} s against {bare:.2f} s)"
