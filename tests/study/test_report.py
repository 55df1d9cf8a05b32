"""The findings, the report, the command, and the figures that the guide quotes."""

import json
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pandas as pd
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from kiebitz import study
from kiebitz.estimate import Estimate
from kiebitz.fipsen import Rules
from kiebitz.study.findings import shown
from kiebitz.study.fipsen import thumb
from kiebitz.study.settings import GAMES

ROOT = Path(__file__).parents[2]


def verdicts(found):
    return {finding.key: finding.verdict for finding in found.findings()}


@pytest.mark.slow
def test_verdicts_come_from_the_rows(tmp_path):
    schnapsen = study.run("schnapsen", tmp_path / "plain", 120, seed=7, players="released", threads=1)
    assert verdicts(schnapsen)["winning-high"] == verdicts(schnapsen)["jack-discards"] == "holds"
    for file in Path(shutil.copytree(schnapsen.folder, tmp_path / "reversed"), "moves").iterdir():
        moves = pq.read_table(file)
        place = moves.schema.get_field_index("value")
        pq.write_table(moves.set_column(place, "value", pc.negate(moves["value"])), file)
    reversed_verdicts = verdicts(study.load(tmp_path / "reversed"))
    assert reversed_verdicts["winning-high"] == reversed_verdicts["jack-discards"] == "fails"


@pytest.mark.slow
def test_a_figure_of_the_report_can_be_found_by_hand(schnapsen):
    moves = schnapsen.table("moves").merge(schnapsen.decisions).query("stock_open")
    replies = moves[moves["led"].notna()]
    same_suit = (replies["card"].str[1] == replies["led"].str[1]) & (replies["card"].str[1] != "S")
    high = (replies["card"].str[0] == "A") | (
        (replies["card"].str[0] == "T") & (replies["led"].str[0] != "A")
    )
    by_hand = study.mean(study.compare(replies, same_suit & high), "gain").iloc[0]
    reported = schnapsen.summary().query("table == 'winning high' and split == 'all'").iloc[0]
    assert reported[["mean", "n", "deals"]].tolist() == pytest.approx(
        by_hand[["mean", "n", "deals"]].tolist()
    )


def test_fipsen_figures_can_be_found_by_hand(fipsen):
    figures = {(row.table, row.case, row.measure): row.mean for row in fipsen.summary().itertuples()}
    trials, replays, deals = fipsen.table("trials"), fipsen.table("replays"), fipsen.deals
    assert figures["skat", "3", "without"] == pytest.approx(
        study.mean(trials.query("contract == '3 hand'"), "made")["mean"].item()
    )
    other = replays.query("variant == 'other lead'")
    shift = other.query("declarer == 1")["score"].sum() - deals.query("declarer == 1")["score"].sum()
    assert figures["first lead", "1", "shift"] == pytest.approx(shift / len(deals))
    assert figures["durch", "top cards safe from a ruff", "wins"] == 1
    assert verdicts(fipsen)["ruten"] == "holds only when"


def test_the_size_of_a_batch_changes_no_figure(fipsen, monkeypatch):
    monkeypatch.setitem(GAMES, "fipsen", GAMES["fipsen"]._replace(batch=1000))
    pd.testing.assert_frame_equal(study.load(fipsen.folder).summary(), fipsen.summary(), atol=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "claims"), [("schnapsen", 16), ("fipsen", 10), ("fipsen_by_network", 12)])
def test_the_report_stands_alone(request, game, claims):
    found = request.getfixturevalue(game)
    page = found.write_report().read_text(encoding="utf-8")
    assert len(found.findings()) == claims
    assert all(f'<section id="{finding.key}">' in page for finding in found.findings())
    players = " --players released" * (found.players == "released")
    assert f"kiebitz stats {found.game} --deals {len(found)} --seed 7{players} --out DIR" in page
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:src|href)="([^"]*)"', page))
    plots = {b64decode(text) for text in re.findall(r'base64,([^"]*)"', page)}
    assert len(plots) >= 5 and plots == {file.read_bytes() for file in (found.folder / "plots").iterdir()}
    assert not re.search(r"\bnan\b", re.sub(r'src="[^"]*"', "", page))
    assert not re.search(r"(?<![+−.0-9])[0-9.]+% ±", page)  # only a difference of shares has a ±
    saved = pd.read_csv(found.folder / "summary.csv")
    assert saved["mean"].tolist() == pytest.approx(found.summary()["mean"].tolist(), rel=1e-5, abs=1e-9)
    assert saved[["ci95", "n", "deals"]].gt(0).all(axis=None)
    assert {"mean", "ci95", "n"} < set(found.findings()[0].to_frame())


@pytest.mark.slow
def test_the_command(run, ask, tmp_path):
    command = f"stats fipsen --deals 1 --first-lead declarer --out {tmp_path}"
    text = run(command).stdout
    assert "Fipsen, 1 deal. Rules: the declarer leads first" in text and "too few cases" in text
    assert text.rstrip().endswith("report.html")
    [answer] = ask(command)
    assert (answer["deals"], answer["first_lead"], Path(answer["report"])) == (
        1,
        "declarer",
        tmp_path / "report.html",
    )
    assert set(answer["findings"][0]) == {"key", "claim", "verdict", "answer", "reasons"}
    assert json.loads((tmp_path / "manifest.json").read_text())["format"] == 3
    refused = run(f"stats fipsen --out {tmp_path}")
    assert refused.exit_code == 2 and "holds another study" in refused.stderr


@pytest.mark.parametrize(
    ("flags", "closing"), [("--rules vu", False), ("--rules sharp --failed-close closer-points", True)]
)
def test_other_rule_sets(ask, tmp_path, flags, closing):
    [answer] = ask(f"stats schnapsen --deals 1 {flags} --out {tmp_path}")
    assert ("closing" in [finding["key"] for finding in answer["findings"]]) == closing
    assert f"--deals 1 {flags} --out" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_help_imports_nothing_heavy():
    code = "import sys, kiebitz_cli.stats; print({'numba', 'pandas', 'matplotlib', 'pyarrow'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("game", GAMES)
def test_the_guide_quotes_the_delivered_study(game):
    data, figure = ROOT / "data" / "studies", re.compile(r"[0-9.]+%? ± [0-9.]*[0-9]")
    known = [
        str(json.loads(file.read_text(encoding="utf-8"))) for file in data.glob(f"{game}-*findings.json")
    ]
    for row in pd.concat(map(pd.read_csv, data.glob(f"{game}-*summary.csv"))).itertuples():
        known += [shown(Estimate(row.mean, row.ci95, row.n), unit) for unit in ("+", "+%")]
    known.append(f"{thumb.shipped(Rules())['cost'][0]:.2f} ± {thumb.shipped(Rules())['cost'][1]:.2f}")
    known.append(str(json.loads((data / "schnapsen-score.json").read_text(encoding="utf-8"))))
    quoted = figure.findall((ROOT / "docs" / f"strategy-{game}.md").read_text(encoding="utf-8"))
    assert len(quoted) > 20
    assert set(quoted) <= set(figure.findall(" ".join(known)))
