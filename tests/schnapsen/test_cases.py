"""Reference answers from a separate solver: a sample kept here, and the whole sets where they are at hand."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from kiebitz import schnapsen
from kiebitz.schnapsen import bench


def sample(name):
    text = (Path(__file__).with_name("cases") / f"{name}.jsonl").read_text()
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture(params=["sample", "all"])
def cases(request, shared_cases):
    return sample if request.param == "sample" else shared_cases


def fields_of(row):
    return {name: value for name, value in row.items() if name not in ("expect", "id", "source")}


def position_of(row):
    return schnapsen.Position.parse(**fields_of(row))


def test_openings(cases):
    rows = cases("schnapsen_openings")
    assert schnapsen.open_card_values(map(position_of, rows)).tolist() == [row["expect"] for row in rows]


def test_every_move_with_open_cards(cases):
    rows = cases("schnapsen_open_cards")
    solutions = schnapsen.solve_many(map(position_of, rows))
    assert [dict(solution.moves) for solution in solutions] == [row["expect"] for row in rows]


def test_exhaustive_determinization(cases):
    rows = cases("schnapsen_hidden")
    for row, analysis in zip(
        rows, schnapsen.analyze_many(map(position_of, rows), method="determinization"), strict=True
    ):
        assert {entry.move: entry.value for entry in analysis.moves} == pytest.approx(row["expect"], abs=1e-4)
        assert all(entry.exhaustive and entry.ci95 == 0 for entry in analysis.moves)


def test_closing_moves(cases):
    rows = cases("schnapsen_closing")
    answers = schnapsen.should_close_many(map(position_of, rows), method="guaranteed", closing_only=True)
    for row, advice in zip(rows, answers, strict=True):
        assert {entry.move for entry in advice.moves} == row["expect"].keys()
        for entry in advice.moves:
            expected = row["expect"][entry.move]
            assert entry.determinization == pytest.approx(expected["determinization"], abs=1e-4)
            assert entry.value == pytest.approx(expected["guaranteed"], abs=0.003)
            assert entry.guaranteed - 0.001 <= expected["guaranteed"] <= entry.guaranteed_upper + 0.001


@pytest.mark.parametrize("method", ["auto", "determinization"])
def test_published_endgames(method, shared_cases):
    for row in shared_cases("published"):
        analysis = schnapsen.analyze(position_of(row), method=method)
        if accepted := row["expect"].get("best"):
            names = {("close " if move.close else "") + move.card for move in analysis.best_moves}
            names |= {"close" for move in analysis.best_moves if move.close}
            assert names & set(accepted), row["id"]
        for name, value in row["expect"].get("values", {}).items():
            ours = [e.value for e in analysis.moves if e.move == name or (name == "close" and e.move.close)]
            assert max(ours) == pytest.approx(float(Fraction(value))), row["id"]


def test_node_count_is_pinned():
    """More nodes mean a slower search. Lower the figure when the search improves."""
    rows = sample("schnapsen_openings")
    result = bench.run([fields_of(row) for row in rows])
    assert (result["deals"], result["checksum"]) == (100, sum(row["expect"] for row in rows))
    assert result["nodes"] == 272_096


def test_the_benchmark_remembers_nothing_between_deals():
    rows = bench.draw(3, seed=1)
    assert bench.run(rows * 2)["nodes"] == 2 * bench.run(rows)["nodes"]
