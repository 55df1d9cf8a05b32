"""The report: one HTML file that needs nothing else, with its figures and plots beside it as files of their own."""

import re
from base64 import b64encode
from html import escape
from itertools import groupby
from pathlib import Path

from kiebitz import __version__
from kiebitz.errors import KiebitzError
from kiebitz.reading.files import write_atomically
from kiebitz.results import counted
from kiebitz.study import findings as say
from kiebitz.study.charts import draw, heading
from kiebitz.study.findings import Exhibit, Finding
from kiebitz.study.settings import Settings
from kiebitz.study.tally import ALL, Summary

_KINDS = {say.HOLDS: "holds", say.FAILS: "fails", say.HOLDS_ONLY: "partly", say.HOLDS_EXCEPT: "partly"}
_VERDICT = re.compile(r"^(Holds only|Holds, except|(?:Holds|Fails|Unclear)[.:]?)")
_READING = (
    "Every figure is followed by the half-width of its 95% interval, which allows for rows that share a deal. "
    f"A verdict names a case only if it has {say.FEWEST} rows and stays clear of 0 after allowing for the number of "
    "cases examined. The intervals cover sampling error, and not the difference between these players and people."
)


def command_of(settings: Settings, deals: int) -> str:
    """The command that makes the same study."""
    words = {True: "yes", False: "no"}
    usual = Settings.parse(settings.game, 0, {}).to_dict()
    changed = {name: value for name, value in settings.to_dict().items() if value != usual.get(name)}
    flags = "".join(
        f" --{name.replace('_', '-')} {words[value] if isinstance(value, bool) else value}"
        for name, value in changed.items()
    )
    return f"kiebitz stats {settings.game} --deals {deals}{flags} --out DIR"


def _answer(finding: Finding) -> str:
    return _VERDICT.sub(
        rf'<span class="verdict {_KINDS.get(finding.verdict, "")}">\1</span>', escape(finding.answer)
    )


def _table(exhibit: Exhibit) -> str:
    rows = []
    for split, lines in groupby(exhibit.lines, lambda line: line.split):
        if split != ALL:
            rows.append(f'<tr><th colspan="{len(exhibit.columns) + 1}">{escape(heading(split))}</th></tr>')
        for line in lines:
            cells = "".join(
                f'<td>{say.shown(own, column.unit)}<span class="count">n = {own.n:,}</span></td>'
                if own.n
                else "<td></td>"
                for column, own in zip(exhibit.columns, line.figures, strict=True)
            )
            rows.append(
                f'<tr><th scope="row">{"Overall" if split == ALL else escape(line.case)}</th>{cells}</tr>'
            )
    headings = "".join(f'<th scope="col">{escape(column.heading)}</th>' for column in exhibit.columns)
    return (
        f'<details><summary>Table: {escape(exhibit.title)}</summary><div class="scroll"><table class="figures">'
        f"<thead><tr><td></td>{headings}</tr></thead><tbody>{''.join(rows)}</tbody></table></div></details>"
    )


def _section(finding: Finding, plots: dict[str, bytes]) -> str:
    """A finding as HTML. Its charts are added to `plots`."""
    parts = [
        f"<h2>{escape(finding.claim)}</h2>",
        f'<p class="answer">{_answer(finding)}</p>',
        f"<p>{escape(finding.reasons)}</p>",
    ]
    for exhibit in finding._exhibits:
        if svg := draw(exhibit):
            plots[f"{exhibit.name}.svg"] = svg
            words = escape(f"Chart: {exhibit.title}. The table below has its figures.")
            parts.append(f'<img alt="{words}" src="data:image/svg+xml;base64,{b64encode(svg).decode()}">')
        if exhibit.lines:
            parts.append(_table(exhibit))
    return f'<section id="{finding.key}">{"".join(parts)}</section>\n'


def write_report(
    folder: Path, settings: Settings, deals: int, summary: Summary, findings: list[Finding]
) -> Path:
    plots: dict[str, bytes] = {}
    title = f"{settings.game.title()}: what really pays"
    overview = "".join(
        f'<tr><td><a href="#{one.key}">{escape(one.claim)}</a></td><td>{_answer(one)}</td></tr>'
        for one in findings
    )
    page = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{Path(__file__).with_name("report.css").read_text(encoding="utf-8")}</style>
</head>
<body>
<h1>{title}</h1>
<p class="lede">{counted(deals, "deal")}, seed {settings.seed}. Rules: {escape(str(settings.rules))}.
± marks a 95% interval; see <a href="#method">the method</a>.</p>
<table class="verdicts">{overview}</table>
{"".join(_section(finding, plots) for finding in findings)}
<section id="method"><h2>Method</h2>
<p>{escape(settings.module("questions").METHOD)}</p>
<p>{escape(_READING)}</p>
<p>Made by Kiebitz {__version__} with:</p>
<pre>{escape(command_of(settings, deals))}</pre>
</section>
</body>
</html>
"""
    try:
        (folder / "plots").mkdir(exist_ok=True)
    except OSError as error:
        raise KiebitzError(f"cannot write into {str(folder)!r}: {error.strerror}") from None
    for name, svg in plots.items():
        write_atomically(folder / "plots" / name, svg)
    write_atomically(
        folder / "summary.csv",
        summary.frame.to_csv(index=False, float_format="%.6g", lineterminator="\n").encode(),
    )
    write_atomically(folder / "report.html", page.encode())
    return folder / "report.html"
