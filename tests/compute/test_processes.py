"""What only a real process shows: the compilation cache, start-up imports, and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kiebitz.compute.cores import all_cores

KIEBITZ = str(Path(sys.executable).with_name("kiebitz"))
FIPSEN = ["fipsen", "solve", "--json", "--trump", "S", "--seat", "1", "--hands"]
FIPSEN += ["AS KS 9S AH 7C / QS 8S KH 9H AC / JS QH 7H KC 9C / TS JH QC 8C 7D"]
RECURSIVE_KERNELS = """
from kiebitz import fipsen, schnapsen

position = schnapsen.Position.parse(
    hand="AS TH QC AD KD", trump="JD", unseen="JH AC TC KC TD QD", points=41, opp_points=38
)
print(schnapsen.should_close(position).close.value)
print(schnapsen.solve_equilibrium(position).best)
print(fipsen.solve("AS KS 9S AH 7C / QS 8S KH 9H AC / JS QH 7H KC 9C / TS JH QC 8C 7D", "S", 1).tricks)
"""
SIGNATURES = """
from kiebitz.fipsen.engine.search import _play_trick
from kiebitz.schnapsen.engine.open_stock import leader_reaches
from kiebitz.schnapsen.engine.search import reaches
from kiebitz.schnapsen.engine.strict_play import leader_wins
from kiebitz.schnapsen.equilibrium.growing import grow
from kiebitz.schnapsen.values.guaranteed_tree import _grow

print(*(len(getattr(f, "as_part", f).signatures) for f in (leader_wins, leader_reaches, reaches, _grow, _play_trick)))
print(len(grow.stats.cache_hits))
"""


def run(command, **environment):
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True)


RECURSION = """
from kiebitz.compute.compiled import hot, int64

@hot
def factorial(n):
    return n * factorial(n - 1) if n > 1 else int64(1)

@hot
def of_five():
    return factorial(int64(5))

print(of_five(), factorial(4), len(of_five.stats.cache_hits), len(factorial.stats.cache_hits))
"""


def test_recursive_kernels_load_from_the_cache():
    """A second signature would crash when it is loaded. The first run compiles only if nothing has yet."""
    first = run([sys.executable, "-c", RECURSIVE_KERNELS])
    warm = run([sys.executable, "-c", RECURSIVE_KERNELS]) if first.stderr else first
    assert (warm.stdout.split(), warm.stderr) == (["0.5", "QC", "4"], "")


def test_a_kernel_serves_python_and_other_kernels_from_one_cache(tmp_path):
    (script := tmp_path / "recursion.py").write_text(RECURSION)
    cold, warm = (run([sys.executable, script], NUMBA_CACHE_DIR=str(tmp_path)).stdout for _ in range(2))
    assert (cold, warm) == ("120 24 0 0\n", "120 24 1 1\n")


@pytest.mark.slow
def test_a_second_process_loads_the_cache(tmp_path):
    script = RECURSIVE_KERNELS + SIGNATURES
    cold, warm = (run([sys.executable, "-c", script], NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    *answers, signatures, compiled_ahead = cold.stdout.splitlines()
    assert answers == warm.stdout.splitlines()[:3] == ["0.5", "QC", "4"]
    assert signatures == "1 1 1 1 1"
    assert int(compiled_ahead) == (all_cores() > 1)
    assert (cold.stderr.count("Compiling the solver"), warm.stderr) == (1, "")


@pytest.mark.slow
def test_it_works_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()  # no folder can be made under a file, not even by root
    result = run([KIEBITZ, *FIPSEN], NUMBA_CACHE_DIR=str(tmp_path / "file" / "cache"))
    assert json.loads(result.stdout)["tricks"] == 4
    assert "No cache folder is writable" in result.stderr


@pytest.mark.slow
def test_kernels_give_the_same_answers_uncompiled():
    question = [KIEBITZ, "schnapsen", "analyze", "--json", "--hand", "AS TH QC AD KD", "--trump", "JD"]
    question += ["--won", "AH KH", "--lost", "TS JS", "--samples", "3", "--method", "determinization"]
    assert run(question, NUMBA_DISABLE_JIT="1").stdout == run(question).stdout
    assert run([KIEBITZ, *FIPSEN], NUMBA_DISABLE_JIT="1").stdout == run([KIEBITZ, *FIPSEN]).stdout


@pytest.mark.parametrize(
    "command", ["", "schnapsen", "schnapsen close", "fipsen odds", "stats", "serve", "bench"]
)
def test_help_loads_no_heavy_library(command):
    imports = run([KIEBITZ, *command.split(), "--help"], PYTHONPROFILEIMPORTTIME="1").stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numba", "pandas", "matplotlib", "fastapi", "pyarrow"}


@pytest.mark.parametrize(
    ("words", "expected"),
    [("sch", "schnapsen"), ("schnapsen cl", "close"), ("schnapsen close --rules sh", "sharp")],
)
def test_shell_completion(words, expected):
    position = str(len(words.split()))
    reply = run(
        [KIEBITZ], _KIEBITZ_COMPLETE="bash_complete", COMP_WORDS=f"kiebitz {words}", COMP_CWORD=position
    )
    assert reply.stdout.splitlines() == [f"plain,{expected}"]


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
@pytest.mark.parametrize(
    "question",
    [
        ["schnapsen", "close", "--hand", "AS TH QC AD KD", "--trump", "JD", "--samples", "1000000"],
        ["fipsen", "odds", "--hand", "AS KS 9S AH 7C", "--samples", "1000000"],
        ["schnapsen", "arena", "random", "heuristic", "--deals", "1000000"],
    ],
    ids=lambda question: question[1],
)
@pytest.mark.slow
def test_long_work_shows_progress_and_ctrl_c_stops_it(question):
    def default_interrupt():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([KIEBITZ, *question], preexec_fn=default_interrupt, **pipes) as process:
        assert any("%" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (130, "")
    assert errors.splitlines()[-1] == "Stopped."
