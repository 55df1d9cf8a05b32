import shlex
import subprocess
import sys
from pathlib import Path

import pytest

RECORDS = (Path(__file__).parents[2] / "data" / "records").as_posix()
QUESTIONS = (
    'schnapsen close --hand "AS TS KS AH QC" --trump JS',
    'schnapsen close --hand "AS TH QC AD KD" --trump JD --unseen "JH AC TC KC TD QD" --points 41 --opp-points 38',
    f'schnapsen review "{RECORDS}/match.txt" --deal 1 --samples 64',
    "schnapsen arena master heuristic --deals 2",
    'fipsen odds --hand "AS KS 9S AH 7C" --seat 1',
    'fipsen bid --hand "AH KH QH 8C 7S" --seat 2 --auction 2',
    f'fipsen review "{RECORDS}/fipsen-deal.txt" --samples 64',
    "stats schnapsen --deals 4 --out schnapsen-study",
    "stats fipsen --deals 12 --out fipsen-study",
)


@pytest.mark.slow
def test_after_prepare_no_question_compiles_anything(tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache))

    def kernels_after(line):
        command = [Path(sys.executable).with_name("kiebitz"), *shlex.split(line)]
        subprocess.run(command, cwd=tmp_path, check=True)
        return {file.name for file in cache.rglob("*.nbc")}

    prepared = kernels_after("prepare")
    assert prepared
    for line in QUESTIONS:
        assert kernels_after(line) == prepared, line
