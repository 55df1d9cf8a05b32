"""The report: one HTML file that needs nothing else, with its figures and plots beside it as files of their own."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kiebitz import __version__
from kiebitz.errors import KiebitzError, cause_of
from kiebitz.language import ENGLISH, speaking, tr, trn
from kiebitz.reading.files import write_atomically
from kiebitz.study import findings as say
from kiebitz.study.charts import draw, heading
from kiebitz.study.columns import columns_of
from kiebitz.study.findings import Finding
from kiebitz.study.parts import questions_of
from kiebitz.study.settings import NETWORK, Settings
from kiebitz.study.tally import ALL, Summary

_STYLES = {say.HOLDS: "holds", say.FAILS: "fails", say.HOLDS_ONLY: "partly", say.HOLDS_EXCEPT: "partly"}


def command_of(settings: Settings, deals: int) -> str:
    """The command that makes the same study."""
    words = {True: "yes", False: "no"}
    usual = Settings.parse(settings.game, 0, {}, settings.players).to_dict() | {"players": NETWORK}
    changed = {name: value for name, value in settings.to_dict().items() if value != usual.get(name)}
    flags = "".join(
        f" --{name.replace('_', '-')} {words[value] if isinstance(value, bool) else str(value).replace(' ', '')}"
        for name, value in changed.items()
    )
    return f"kiebitz stats {settings.game} --deals {deals}{flags} --out DIR"


def _page(settings: Settings, deals: int, findings: list[Finding], plots: dict[str, bytes]) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    templates.filters |= {
        "shown": say.shown,
        "heading": heading,
        "base64": lambda data: b64encode(data).decode(),
    }
    return templates.get_template("report.html.j2").render(
        game=settings.game.title(),
        deals=trn("{n:,} deal", "{n:,} deals", deals),
        settings=settings,
        findings=findings,
        plots=plots,
        styles=_STYLES,
        method=questions_of(settings).method(settings),
        tables=columns_of(settings),
        fewest=say.FEWEST,
        version=__version__,
        command=command_of(settings, deals),
        ALL=ALL,
    )


def write_report(
    folder: Path, settings: Settings, deals: int, summary: Summary, findings: list[Finding]
) -> Path:
    exhibits = [exhibit for finding in findings for exhibit in finding._exhibits]
    plots = {exhibit.name: svg for exhibit in exhibits if (svg := draw(exhibit))}
    with speaking(ENGLISH):
        page = _page(settings, deals, findings, plots)
    try:
        (folder / "plots").mkdir(exist_ok=True)
    except OSError as error:
        raise KiebitzError(
            tr("cannot write into {folder}: {cause}", folder=repr(str(folder)), cause=cause_of(error))
        ) from None
    for name, svg in plots.items():
        write_atomically(folder / "plots" / f"{name}.svg", svg)
    write_atomically(
        folder / "summary.csv",
        summary.frame.to_csv(index=False, float_format="%.6g", lineterminator="\n").encode(),
    )
    write_atomically(folder / "report.html", page.encode())
    return folder / "report.html"
